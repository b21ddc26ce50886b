//! Measures the derivatives in some formulas by central finite differences.

use super::evaluate::{Estimate, Evaluator, PRECISION, for_each_case};
use super::terms::{Atom, Bindings, Slope, Term};
use super::{Factor, Quantity, Values};
use crate::job::pause;
use crate::linalg::Vector;
use crate::scene::Weight;
use std::ops::Range;
use std::rc::Rc;

/// A nudge changes no logit, and no hidden unit's input, by more than this.
const NUDGE: f64 = 2e-3;

/// One derivative that some formula holds, at some points.
struct Wanted<'a> {
    slope: &'a Slope,
    bindings: Bindings,
    points: Range<usize>,
    /// Where its values start among those by the same weight.
    offset: usize,
}

/// The derivatives by one weight, which share their four nudged scenes.
struct ByWeight<'a> {
    place: usize,
    wanted: Vec<Wanted<'a>>,
    measured: Vec<Estimate>,
}

impl ByWeight<'_> {
    fn length(&self) -> usize {
        self.wanted.last().map_or(0, |last| last.offset + last.points.len())
    }

    /// Where the values for these points start, if they are wanted.
    fn offset(&self, slope: &Slope, bindings: &Bindings, points: &Range<usize>) -> Option<usize> {
        let wanted = self.wanted.iter().find(|wanted| {
            wanted.slope.number == slope.number
                && slope.free.iter().all(|&index| wanted.bindings.get(index) == bindings.get(index))
                && wanted.points.start <= points.start
                && points.end <= wanted.points.end
        })?;
        Some(wanted.offset + points.start - wanted.points.start)
    }

    async fn measure(&mut self, base: &Values) {
        let (h, length) = (step_size(base, self.place), self.length());
        let size = base.at.objective.size();
        let direction = Vector::from_fn(size, |i, _| f64::from(i == self.place));
        let mut samples = vec![Estimate::default(); 4 * length];
        // A nudged scene can be large, so each is dropped before the next.
        for (steps, sample) in [1.0, -1.0, 2.0, -2.0].into_iter().zip(samples.chunks_mut(length)) {
            let there = base.at.moved(&direction, steps * h).await.map_or(base.at.clone(), Rc::new);
            let evaluator = Evaluator { values: &Values::new(there), base, slopes: None };
            for Wanted { slope, bindings, points, offset } in &self.wanted {
                evaluator.add(
                    &slope.of,
                    bindings,
                    points.start,
                    &mut sample[*offset..][..points.len()],
                );
            }
            pause().await;
        }
        let noise = 1e-13 * base.at.log_posterior.abs().max(10.0);
        let slope = |n| extrapolate([0, 1, 2, 3].map(|s| samples[s * length + n]), h, noise);
        self.measured = (0..length).map(slope).collect();
    }
}

/// Told what formulas will be evaluated, it measures all their derivatives together.
pub struct Slopes<'a> {
    base: &'a Values,
    by_weight: Vec<ByWeight<'a>>,
}

impl<'a> Slopes<'a> {
    pub fn new(base: &'a Values) -> Self {
        Self { base, by_weight: vec![] }
    }

    pub fn want(&mut self, terms: &'a [Term], bindings: &Bindings, point: usize) {
        self.want_at(terms, bindings, point..point + 1);
    }

    fn want_at(&mut self, terms: &'a [Term], bindings: &Bindings, points: Range<usize>) {
        let base = self.base;
        for term in terms {
            let points = if term.over_points { 0..base.points() } else { points.clone() };
            for atom in term.atoms.iter().filter(|atom| !matches!(atom, Atom::Value(_))) {
                for_each_case(term, bindings, base, &mut |bindings| match atom {
                    Atom::Slope(slope) => self.want_slope(slope, bindings, points.clone()),
                    _ => self.want_at(atom.inner(), bindings, points.clone()),
                });
            }
        }
    }

    fn want_slope(&mut self, slope: &'a Slope, bindings: &Bindings, points: Range<usize>) {
        let Some(place) = self.place(slope, bindings).filter(|_| !points.is_empty()) else {
            return;
        };
        let known = self.by_weight.iter().position(|group| group.place == place);
        let n = known.unwrap_or(self.by_weight.len());
        if known.is_none() {
            self.by_weight.push(ByWeight { place, wanted: vec![], measured: vec![] });
        }
        let group = &mut self.by_weight[n];
        if group.offset(slope, bindings, &points).is_none() {
            group.wanted.push(Wanted {
                slope,
                bindings: *bindings,
                points,
                offset: group.length(),
            });
        }
    }

    pub async fn measure(&mut self) {
        for group in &mut self.by_weight {
            group.measure(self.base).await;
        }
    }

    pub(super) fn find(
        &self,
        slope: &Slope,
        bindings: &Bindings,
        points: Range<usize>,
    ) -> Option<&[Estimate]> {
        let place = self.place(slope, bindings)?;
        let group = self.by_weight.iter().find(|group| group.place == place)?;
        group.measured.get(group.offset(slope, bindings, &points)?..)
    }

    /// The place of the weight that a slope is taken by, unless that is pruned.
    fn place(&self, slope: &Slope, bindings: &Bindings) -> Option<usize> {
        let objective = &self.base.at.objective;
        let Factor { quantity, indices: [first, second] } = slope.by.factor(bindings);
        let weight = match quantity {
            Quantity::A if first == 0 => return None,
            Quantity::A => Weight { layer: 0, unit: first, input: second },
            Quantity::B => Weight { layer: 1, unit: first, input: second },
            _ => return Some(first),
        };
        objective.active.binary_search(&objective.layout.index(weight)).ok()
    }
}

/// The slope from samples at `h`, `−h`, `2h` and `−2h`, each rounded to `noise` of its size.
fn extrapolate(f: [Estimate; 4], h: f64, noise: f64) -> Estimate {
    let (near, far) =
        ((f[0].value - f[1].value) / (2.0 * h), (f[2].value - f[3].value) / (4.0 * h));
    // Richardson's extrapolation.
    let value = near + (near - far) / 3.0;
    let error = 0.01 * (near - far).abs() + noise * f[2].size.max(f[3].size) / h;
    Estimate { value, size: value.abs() + error / PRECISION }
}

/// A step in one weight that suits the units of the data.
fn step_size(base: &Values, place: usize) -> f64 {
    let objective = &base.at.objective;
    let largest = |factor| base.of(factor).iter().fold(0.0, |most: f64, x| most.max(x.abs()));
    let sensitivity = match objective.weight(place) {
        _ if objective.layout.depth() == 0 => largest(Quantity::Phi.at(place)),
        Weight { layer: 1.., .. } => 1.0,
        Weight { unit: input, input: i, .. } => {
            let outgoing = (1..=objective.layout.layers()[1].units).map(|unit| {
                base.at.weights[objective.layout.index(Weight { layer: 1, unit, input })].abs()
            });
            largest(Quantity::X.at(i)) * outgoing.fold(4.0, f64::max) / 4.0
        }
    };
    NUDGE / if sensitivity > 1e-30 { sensitivity } else { 1.0 }
}
