//! Model, data and prior together: `ln p(w) = l(w) − ½ wᵀAw` (PRML 7.109).
//!
//! Gradients and matrices cover the active weights, those that are not pruned.

mod derivatives;
mod factor;
mod nature;

pub use derivatives::MatrixKind;
pub use nature::Nature;

use crate::job::pause;
use crate::limits::{LARGEST_NUMBER, Limit};
use crate::linalg::{Matrix, Sum, Vector, column};
use crate::model::logistic::{Bernoulli, vote};
use crate::model::{self, BATCH, Batch, Model, Pass, Weight};
use crate::scene::{ModelSpec, Point, State};
use std::ops::Range;
use std::rc::Rc;

/// A design matrix with more entries than this is computed again each time rather than kept.
const LARGEST_KEPT_DESIGN: usize = 8 << 20;

pub struct Objective {
    pub model: Box<dyn Model>,
    pub nature: Nature,
    /// The index of each active weight.
    pub active: Vec<usize>,
    /// The diagonal of `A`.
    pub alpha: Vector,
    /// The square of the largest input that each active weight multiplies, if a network's data is in
    /// large units such as years or salaries.
    pub input_sizes: Option<Vector>,
    /// Where each weight stands among the active ones.
    place: Vec<Option<usize>>,
    batches: Vec<Batch>,
    targets: Vec<Matrix>,
    classes: Vec<usize>,
}

impl Objective {
    /// The model and prior of `state`, on `points`, which need not be its own.
    pub fn new(state: &State, points: &[Point]) -> Self {
        let class_of = |k| if state.outputs() == 1 { 1 } else { k };
        Self::with_targets(state, points, |p, k| f64::from(points[p].2 == class_of(k)))
    }

    /// `target(p, k)` stands in for the labels, and may be anything from 0 to 1.
    pub fn with_targets(
        state: &State,
        points: &[Point],
        target: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let active: Vec<usize> =
            (0..state.weight_count()).filter(|&i| state.alpha.is_active(i)).collect();
        let mut place = vec![None; state.weight_count()];
        active.iter().enumerate().for_each(|(at, &i)| place[i] = Some(at));
        let (outputs, nature) = (state.outputs(), state.nature());
        // A network's design is only its inputs.
        let keep = !nature.is_linear
            || points.len() * active.len().div_ceil(outputs) <= LARGEST_KEPT_DESIGN;
        let batch = |(n, points): (usize, &[Point])| {
            let inputs: Vec<_> = points.iter().map(|p| state.input(p.0, p.1)).collect();
            (
                Batch::new(&inputs, keep),
                Matrix::from_fn(points.len(), outputs, |p, k| target(n * BATCH + p, k)),
            )
        };
        let (batches, targets) = points.chunks(BATCH).enumerate().map(batch).unzip();
        Self {
            model: model::build(state, |i| state.alpha.is_active(i)),
            nature,
            alpha: Vector::from_iterator(active.len(), active.iter().map(|&i| state.alpha.of(i))),
            input_sizes: input_sizes(state, points, &active),
            classes: points.iter().map(|p| p.2).collect(),
            active,
            place,
            batches,
            targets,
        }
    }

    /// The number of active weights.
    pub fn size(&self) -> usize {
        self.active.len()
    }

    /// Whatever builds a matrix asks this first.
    pub fn check_size(&self) -> crate::Result<()> {
        Limit::ActiveWeights.check(self.size())
    }

    /// Whether every weight has a prior, which makes `F + A` positive definite.
    pub fn has_prior(&self) -> bool {
        self.alpha.iter().all(|&alpha| alpha > 0.0)
    }

    pub fn points(&self) -> usize {
        self.classes.len()
    }

    pub fn weight(&self, place: usize) -> Weight {
        self.model.weight(self.active[place])
    }

    pub fn label(&self, place: usize) -> String {
        self.weight(place).label(self.model.outputs())
    }

    pub fn labels(&self) -> Vec<String> {
        (0..self.size()).map(|place| self.label(place)).collect()
    }

    /// The active weights, neuron by neuron.
    pub fn units(&self) -> Vec<Range<usize>> {
        self.by_unit(&self.active)
    }

    fn by_unit(&self, weights: &[usize]) -> Vec<Range<usize>> {
        let unit = |i: &usize| self.model.weight(*i).unit();
        let mut end = 0;
        let runs = weights.chunk_by(|a, b| unit(a) == unit(b)).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        runs.collect()
    }

    /// The terms of `−½wᵀAw`.
    pub fn log_priors(&self, weights: &[f64]) -> impl Iterator<Item = f64> {
        self.active.iter().zip(self.alpha.as_slice()).map(|(&i, a)| -0.5 * a * weights[i].powi(2))
    }

    pub async fn at(self: &Rc<Self>, weights: Rc<Vec<f64>>) -> Evaluation {
        let mut parts = Vec::with_capacity(self.batches.len());
        for (batch, targets) in self.batches.iter().zip(&self.targets) {
            if !parts.is_empty() {
                pause().await;
            }
            let pass = self.model.forward(&weights, batch);
            parts.push((Bernoulli::new(&pass.logits, targets), pass));
        }
        let mut sum = Sum::default();
        parts.iter().for_each(|(fit, _)| sum.merge(fit.log_likelihood));
        let log_likelihood = sum.value();
        self.log_priors(&weights).for_each(|term| sum.add(term));
        let log_posterior = sum.value();
        Evaluation { objective: self.clone(), weights, log_likelihood, log_posterior, parts }
    }
}

fn input_sizes(state: &State, points: &[Point], active: &[usize]) -> Option<Vector> {
    let ModelSpec::Network { hidden } = state.model else { return None };
    let largest = |axis: usize| {
        points.iter().fold(1.0, |most: f64, p| state.input(p.0, p.1)[axis].abs().max(most))
    };
    let sizes = [1.0, largest(0), largest(1)];
    let size = |&i: &usize| if i < 3 * hidden { sizes[i % 3].powi(2) } else { 1.0 };
    (sizes[1].max(sizes[2]) > 20.0)
        .then(|| Vector::from_iterator(active.len(), active.iter().map(size)))
}

/// The objective at some weights, with the forward pass that its derivatives start from.
pub struct Evaluation {
    pub objective: Rc<Objective>,
    pub weights: Rc<Vec<f64>>,
    pub log_likelihood: f64,
    pub log_posterior: f64,
    parts: Vec<(Bernoulli, Pass)>,
}

/// One batch of an evaluation.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub batch: &'a Batch,
    pub targets: &'a Matrix,
    pub pass: &'a Pass,
    pub fit: &'a Bernoulli,
}

impl Evaluation {
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let parts = self.objective.batches.iter().zip(&self.objective.targets).zip(&self.parts);
        parts.map(|((batch, targets), (fit, pass))| Part { batch, targets, pass, fit })
    }

    pub fn active_weights(&self) -> Vector {
        let active = &self.objective.active;
        Vector::from_iterator(active.len(), active.iter().map(|&i| self.weights[i]))
    }

    /// `w + rate·direction`, unless that is beyond what a scene can hold.
    pub fn shifted(&self, direction: &Vector, rate: f64) -> Option<Vec<f64>> {
        let mut weights = self.weights.to_vec();
        let mut in_range = true;
        for (&i, d) in self.objective.active.iter().zip(direction.as_slice()) {
            weights[i] += rate * d;
            in_range &= weights[i].abs() <= LARGEST_NUMBER;
        }
        in_range.then_some(weights)
    }

    pub async fn moved(&self, direction: &Vector, rate: f64) -> Option<Self> {
        Some(self.objective.at(self.shifted(direction, rate)?.into()).await)
    }

    pub fn largest_logit_change(&self, other: &Self) -> f64 {
        let changes =
            self.parts().zip(other.parts()).map(|(a, b)| (&a.pass.logits - &b.pass.logits).amax());
        changes.fold(0.0, f64::max)
    }

    /// Whether some point loses much of its curvature on the way to `there`.
    ///
    /// A far point that is on its right side adds nothing to `ln p`, yet its curvature can hold the
    /// weights still. Each Newton step then moves its logit by one, until it lets go.
    pub fn is_let_go_at(&self, there: &Self) -> bool {
        let fades = |(before, after): (&f64, &f64)| *after < 0.7 * before;
        self.parts()
            .zip(there.parts())
            .any(|(a, b)| a.fit.omega.iter().zip(b.fit.omega.iter()).any(fades))
    }

    /// How far `ln p` is uncertain, where each logit is a sum of large terms that cancel.
    pub fn cancellation(&self) -> f64 {
        let mut terms = 0.0;
        for part in self.parts() {
            for k in 0..self.objective.model.outputs() {
                let (jacobian, delta) = (self.jacobian(part, k), column(&part.fit.delta, k));
                for (j, &i) in self.objective.model.support(k).iter().enumerate() {
                    let sizes = column(&jacobian, j)
                        .iter()
                        .zip(delta)
                        .map(|(slope, delta)| (slope * delta).abs());
                    terms += self.weights[i].abs() * sizes.sum::<f64>();
                }
            }
        }
        f64::EPSILON * terms
    }

    /// How many points are not given their own class.
    pub fn mistakes(&self) -> usize {
        let votes = self
            .parts()
            .flat_map(|part| (0..part.batch.rows()).map(move |p| vote(&part.pass.logits, p)));
        votes.zip(&self.objective.classes).filter(|&(vote, &class)| vote != class).count()
    }
}
