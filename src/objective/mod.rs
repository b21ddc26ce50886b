//! Model, likelihood, data and prior together: `ln p(w) = l(w) − ½ wᵀAw` (PRML 7.109).
//!
//! Gradients and matrices cover the active weights, those that are not pruned.

mod derivatives;
mod evaluation;
mod fisher;
mod layers;
mod nature;
mod products;
mod sample;

pub use derivatives::MatrixKind;
pub use evaluation::{Evaluation, Part};
pub use fisher::RootRows;
pub use layers::Factors;
pub use nature::Nature;

use crate::job::pause;
use crate::likelihood::{self, Likelihood};
use crate::limits::Limit;
use crate::linalg::{Matrix, Sum, Vector};
use crate::model::{self, BATCH, Batch, Model};
use crate::scene::{LARGE, Layout, LikelihoodKind, ModelSpec, Point, State, Weight};
use std::ops::Range;
use std::rc::Rc;

/// A design matrix with more entries than this is computed again each time rather than kept.
const LARGEST_KEPT_DESIGN: usize = 8 << 20;

pub struct Objective {
    pub model: Rc<dyn Model>,
    pub likelihood: Rc<dyn Likelihood>,
    pub model_spec: ModelSpec,
    pub likelihood_kind: LikelihoodKind,
    pub layout: Layout,
    pub nature: Nature,
    /// The index of each active weight.
    pub active: Vec<usize>,
    /// The diagonal of `A`.
    pub alpha: Vector,
    /// The square of the largest input that each active weight multiplies, if a network's data is in
    /// large units such as years or salaries.
    pub input_sizes: Option<Vector>,
    pub largest_weight: f64,
    /// The derivatives' sums over the points are multiplied by this: `N/n` for a sample of `n`.
    pub multiplier: f64,
    /// No weights could make `ln p` higher than this.
    ceiling: f64,
    /// A curve's heights are multiplied by this to give the user's units.
    height_scale: f64,
    /// Where each weight stands among the active ones.
    place: Vec<Option<usize>>,
    batches: Vec<Batch>,
    targets: Vec<Matrix>,
    classes: Vec<usize>,
}

impl Objective {
    /// The model and prior of `state`, on `points`, which need not be its own.
    pub fn new(state: &State, points: &[Point]) -> Self {
        Self::with_targets(state, points, |p, k| state.target(&points[p], k))
    }

    /// `target(p, k)` stands in for the labels, and may be an average of some.
    pub fn with_targets(
        state: &State,
        points: &[Point],
        target: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let (layout, likelihood) = (state.layout(), likelihood::build(state));
        let active: Vec<usize> =
            (0..layout.count()).filter(|&i| state.alpha.is_active(i)).collect();
        let mut place = vec![None; layout.count()];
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
            model: model::build(state, |i| state.alpha.is_active(i)).into(),
            largest_weight: state.largest_weight(),
            ceiling: likelihood.ceiling() * points.len() as f64,
            height_scale: state.axes[1].scale,
            likelihood: likelihood.into(),
            multiplier: 1.0,
            model_spec: state.model,
            likelihood_kind: state.likelihood,
            layout,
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

    pub fn outputs(&self) -> usize {
        self.layout.outputs()
    }

    /// Where a weight stands among the active ones, unless it is pruned.
    pub fn place(&self, index: usize) -> Option<usize> {
        self.place[index]
    }

    pub fn weight(&self, place: usize) -> Weight {
        self.layout.weight(self.active[place])
    }

    /// The output that a weight feeds, unless it feeds a hidden unit.
    pub fn output_fed(&self, place: usize) -> Option<usize> {
        let Weight { layer, unit, .. } = self.weight(place);
        (layer == self.layout.depth()).then_some(unit)
    }

    pub fn label(&self, place: usize) -> String {
        self.layout.label(self.weight(place))
    }

    pub fn labels(&self) -> Vec<String> {
        (0..self.size()).map(|place| self.label(place)).collect()
    }

    /// The active weights, neuron by neuron.
    pub fn units(&self) -> Vec<Range<usize>> {
        self.by_unit(&self.active)
    }

    /// The same, layer by layer.
    pub fn layers(&self) -> Vec<Range<usize>> {
        let place = |index: usize| self.active.partition_point(|&i| i < index);
        self.layout.layers().iter().map(|layer| place(layer.start)..place(layer.end())).collect()
    }

    fn by_unit(&self, weights: &[usize]) -> Vec<Range<usize>> {
        let (mut runs, mut start) = (vec![], 0);
        while let Some(&first) = weights.get(start) {
            let own = self.layout.feeding(self.layout.weight(first).neuron());
            let end = start + weights[start..].partition_point(|&i| i < own.end);
            runs.push(start..end);
            start = end;
        }
        runs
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
            parts.push((self.likelihood.fit(&pass.logits, targets), pass));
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
    let layout = state.layout();
    let [first, _, ..] = layout.layers() else { return None };
    let largest = |axis: usize| {
        points.iter().fold(1.0, |most: f64, p| state.input(p.0, p.1)[axis].abs().max(most))
    };
    let sizes = [1.0, largest(0), largest(1)];
    let size = |&i: &usize| if i < first.end() { sizes[i % first.inputs].powi(2) } else { 1.0 };
    (sizes[1].max(sizes[2]) > LARGE)
        .then(|| Vector::from_iterator(active.len(), active.iter().map(size)))
}
