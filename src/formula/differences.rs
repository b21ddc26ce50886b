//! Measures the derivatives in some formulas by central finite differences.

use super::evaluate::{Estimate, Evaluator, PRECISION, for_each_case};
use super::nudge::{Nudge, Rounding};
use super::terms::{Atom, Bindings, Slope, Term};
use super::{Factor, Quantity, Values};
use crate::job::pause;
use crate::scene::Weight;
use std::ops::Range;
use std::rc::Rc;

/// The shares of the usual step that are tried, until one crosses no kink.
const SHORTER: [f64; 3] = [1.0, 1.0 / 32.0, 1.0 / 1024.0];

/// One derivative that some formula holds, at some points.
struct Wanted<'a> {
    slope: &'a Slope,
    bindings: Bindings,
    points: Range<usize>,
    /// Where its values start among those of its group.
    offset: usize,
}

/// The derivatives by one weight or logit, which share their four nudged scenes.
struct Group<'a> {
    nudge: Nudge,
    wanted: Vec<Wanted<'a>>,
    measured: Vec<Estimate>,
}

impl Group<'_> {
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

    /// Says whether it could, which it cannot across a kink.
    async fn measure(&mut self, base: &Values, h: f64, rounding: &Rounding) -> bool {
        let length = self.length();
        let mut samples = vec![Estimate::default(); 4 * length];
        // A nudged scene can be large, so each is dropped before the next.
        for (steps, sample) in [2.0, -2.0, 1.0, -1.0].into_iter().zip(samples.chunks_mut(length)) {
            let there = Rc::new(self.nudge.apply(&base.at, steps * h).await);
            if base.at.crosses_kink(&there) {
                return false;
            }
            let values = &Values::new(there);
            let evaluator = Evaluator { values, base, slopes: None, logit_terms: rounding.logits };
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
        let noise = rounding.share(base.at.objective.nature.is_curve);
        let slope = |n| extrapolate([2, 3, 0, 1].map(|s| samples[s * length + n]), h, noise);
        self.measured = (0..length).map(slope).collect();
        true
    }
}

/// Told what formulas will be evaluated, it measures all their derivatives together.
pub struct Slopes<'a> {
    base: &'a Values,
    groups: Vec<Group<'a>>,
    /// Whether some derivative lies across a kink. It is then not a number.
    pub meets_kink: bool,
}

impl<'a> Slopes<'a> {
    pub fn new(base: &'a Values) -> Self {
        Self { base, groups: vec![], meets_kink: false }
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
        let Some(nudge) = self.nudge(slope, bindings).filter(|_| !points.is_empty()) else {
            return;
        };
        let known = self.groups.iter().position(|group| group.nudge == nudge);
        let n = known.unwrap_or(self.groups.len());
        if known.is_none() {
            self.groups.push(Group { nudge, wanted: vec![], measured: vec![] });
        }
        let group = &mut self.groups[n];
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
        let rounding = Rounding::new(self.base);
        'groups: for group in &mut self.groups {
            let step = group.nudge.step(self.base, &rounding);
            for share in SHORTER {
                if group.measure(self.base, share * step, &rounding).await {
                    continue 'groups;
                }
            }
            self.meets_kink = true;
        }
    }

    pub(super) fn find(
        &self,
        slope: &Slope,
        bindings: &Bindings,
        points: Range<usize>,
    ) -> Option<&[Estimate]> {
        let nudge = self.nudge(slope, bindings)?;
        let group = self.groups.iter().find(|group| group.nudge == nudge)?;
        let offset = group.offset(slope, bindings, &points)?;
        group.measured.get(offset..offset + points.len())
    }

    /// What a slope is taken by, unless that is a weight that is pruned.
    fn nudge(&self, slope: &Slope, bindings: &Bindings) -> Option<Nudge> {
        let objective = &self.base.at.objective;
        let Factor { quantity, indices: [first, second, _] } = slope.by.factor(bindings);
        let weight = match quantity {
            Quantity::A if first == 0 => return None,
            Quantity::A => Weight { layer: 0, unit: first, input: second },
            Quantity::B => Weight { layer: 1, unit: first, input: second },
            Quantity::Logit => return Some(Nudge::Logit(first)),
            _ => return Some(Nudge::Weight(first)),
        };
        objective.place(objective.layout.index(weight)).map(Nudge::Weight)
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
