//! A checked scene, and what follows from it at once.

use super::{
    Alpha, Axis, LARGEST_BETA, LEAST_BETA, LikelihoodKind, Memory, ModelSpec, Point, Stepper,
    USUAL_NOISE,
};
use crate::random::{Random, Stream};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// Large parts are shared, so that a copy for the history costs only what changed.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub version: u32,
    pub points: Rc<Vec<Point>>,
    pub held_out: Rc<Vec<Point>>,
    pub classes: Rc<Vec<String>>,
    pub axes: Rc<[Axis; 2]>,
    pub model: ModelSpec,
    pub likelihood: LikelihoodKind,
    /// A curve has one, and nothing else does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub beta: Option<f64>,
    pub alpha: Alpha,
    pub weights: Rc<Vec<f64>>,
    pub start: Rc<Vec<f64>>,
    pub seed: u64,
    #[tsify(type = "Optimiser & Settings")]
    pub optimiser: Stepper,
}

impl State {
    /// Whether `x2` is what the model predicts, rather than one of its inputs.
    pub fn is_curve(&self) -> bool {
        self.likelihood == LikelihoodKind::Gaussian
    }

    /// How many of a point's coordinates the model is given.
    pub fn inputs_seen(&self) -> usize {
        if self.is_curve() { 1 } else { 2 }
    }

    pub fn outputs(&self) -> usize {
        match self.likelihood {
            LikelihoodKind::Gaussian => 1,
            LikelihoodKind::Bernoulli if self.classes.len() == 2 => 1,
            LikelihoodKind::Bernoulli | LikelihoodKind::Softmax => self.classes.len(),
        }
    }

    pub fn weight_count(&self) -> usize {
        self.layout().count()
    }

    /// How many weights are not pruned.
    pub fn active_count(&self) -> usize {
        match &self.alpha {
            Alpha::Shared(_) => self.weight_count(),
            Alpha::Each(alphas) => alphas.iter().filter(|alpha| alpha.is_finite()).count(),
        }
    }

    /// A position in the model's units.
    pub fn scaled(&self, x1: f64, x2: f64) -> [f64; 2] {
        [self.axes[0].to_model(x1), self.axes[1].to_model(x2)]
    }

    /// A position as the model sees it. What it does not see is 0.
    pub fn input(&self, x1: f64, x2: f64) -> [f64; 2] {
        let [x1, x2] = self.scaled(x1, x2);
        [x1, if self.is_curve() { 0.0 } else { x2 }]
    }

    pub fn inputs(&self) -> Vec<[f64; 2]> {
        self.points.iter().map(|p| self.input(p.0, p.1)).collect()
    }

    /// What output `k`, from 0, should be at a point.
    pub fn target(&self, &Point(_, x2, class): &Point, k: usize) -> f64 {
        if self.is_curve() {
            return self.axes[1].to_model(x2);
        }
        f64::from(class == if self.outputs() == 1 { 1 } else { k })
    }

    /// The standard deviation of `x2`, in the user's units.
    fn spread_of_heights(&self) -> f64 {
        let count = self.points.len().max(1) as f64;
        let mean = self.points.iter().map(|p| p.1).sum::<f64>() / count;
        let spread = (self.points.iter().map(|p| (p.1 - mean).powi(2)).sum::<f64>() / count).sqrt();
        if spread > 1e-12 * mean.abs() { spread } else { 0.0 }
    }

    /// The error of a model that ignores its inputs: the share of points outside the commonest
    /// class, or a curve's root mean square error in the user's units.
    pub fn error_by_chance(&self) -> f64 {
        if self.is_curve() {
            return self.spread_of_heights();
        }
        let count = |class| self.points.iter().filter(|point| point.2 == class).count();
        let commonest = (0..self.classes.len()).map(count).max().unwrap_or(0);
        (self.points.len() - commonest) as f64 / self.points.len().max(1) as f64
    }

    /// For a curve, that of noise a tenth of the targets' spread, or of 0.1 if they have none.
    pub(crate) fn default_beta(&self) -> Option<f64> {
        self.is_curve().then(|| {
            let spread = self.spread_of_heights() / self.axes[1].scale;
            let usual = USUAL_NOISE.recip().powi(2);
            let beta = if spread > 0.0 { usual / (spread * spread) } else { usual };
            beta.clamp(LEAST_BETA, LARGEST_BETA)
        })
    }

    /// Normal draws from `seed`, with pruned weights left at zero.
    pub fn drawn_weights(&self, seed: u64) -> Vec<f64> {
        let (mut random, mut weights) = (Random::new(seed, Stream::Weights), vec![]);
        for (n, layer) in self.layout().layers().iter().enumerate() {
            let spread = match self.model {
                ModelSpec::Network { activation, .. } if n > 0 => {
                    activation.spread(layer.inputs - 1)
                }
                _ => 1.0,
            };
            for i in layer.start..layer.end() {
                let drawn = spread * random.normal();
                weights.push(if self.alpha.is_active(i) { drawn } else { 0.0 });
            }
        }
        weights
    }

    /// Hidden units that start alike stay alike, so a network's weights are drawn.
    pub fn default_weights(&self) -> Vec<f64> {
        let layout = self.layout();
        if layout.depth() > 0 { self.drawn_weights(self.seed) } else { vec![0.0; layout.count()] }
    }

    /// Makes `weights` both the current and the starting ones.
    pub fn start_from(&mut self, weights: Vec<f64>) {
        self.weights = Rc::new(weights);
        self.start = self.weights.clone();
        self.optimiser.memory = Memory::default();
    }
}
