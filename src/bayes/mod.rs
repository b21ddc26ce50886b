//! What the curvature is for: the Laplace posterior, the evidence, and learning α (PRML §7.2.3).

mod candidates;
mod group;
pub mod noise;
mod posterior;
mod reestimate;
mod search;
mod sequential;
mod spread;

pub use posterior::{Evidence, Posterior};
pub use reestimate::{PRUNING_RATIO, next_alpha, reestimate};
pub use sequential::learn_relevance;

use crate::limits::LARGEST_NUMBER;
use crate::objective::Objective;
use crate::optimise::Position;
use crate::scene::{Alpha, ModelSpec, State};
use crate::{Error, Result};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Relevance {
    /// The points whose kernels survive. Other models have none.
    pub vectors: Vec<usize>,
    pub log_evidence: f64,
}

impl State {
    /// The points that have a kernel with an active weight.
    pub fn vectors(&self) -> Vec<usize> {
        let ModelSpec::Gaussian { .. } = self.model else { return vec![] };
        let per_output = self.points.len() + 1;
        let survives =
            |n: &usize| (0..self.outputs()).any(|k| self.alpha.is_active(k * per_output + n + 1));
        (0..self.points.len()).filter(survives).collect()
    }

    /// Whether any weight is pruned.
    pub fn is_sparse(&self) -> bool {
        matches!(&self.alpha, Alpha::Each(alphas) if alphas.contains(&f64::INFINITY))
    }

    pub(crate) fn alphas(&self) -> Vec<f64> {
        (0..self.weights.len()).map(|i| self.alpha.of(i)).collect()
    }

    /// Sets every α, and zeroes the weights that are pruned.
    fn set_alphas(&mut self, alphas: Vec<f64>) {
        for weights in [&mut self.weights, &mut self.start] {
            Rc::make_mut(weights)
                .iter_mut()
                .zip(&alphas)
                .filter(|(_, a)| a.is_infinite())
                .for_each(|(w, _)| *w = 0.0);
        }
        self.alpha = Alpha::Each(alphas.into());
    }

    fn check_basis(&self) -> Result<()> {
        if self.nature().is_linear { Ok(()) } else { Err(Error::NeedsBasis) }
    }

    /// Climbs until a step gains no more than `enough`; with 0, to the maximum itself.
    pub(crate) async fn fit(&mut self, enough: f64) -> Result<Position> {
        let objective = Rc::new(Objective::new(self, &self.points));
        objective.check_size()?;
        let mut position = Position::new(self, Rc::new(objective.at(self.weights.clone()).await));
        // One step solves a quadratic, and more only polish its last digits.
        let is_quadratic = objective.nature.is_linear && objective.nature.is_curve;
        position.fit(if is_quadratic && enough > 0.0 { 1 } else { 500 }, enough).await?;
        self.weights = position.at.weights.clone();
        Ok(position)
    }

    /// Fits the weights, and gives the posterior around them.
    async fn posterior(&mut self, enough: f64) -> Result<Posterior> {
        Posterior::new(self.fit(enough).await?.at).await
    }

    /// How many basis functions each output has.
    fn functions(&self) -> usize {
        self.weights.len() / self.outputs()
    }

    /// Starts from zero weights, with this α for some functions of every output, and the rest pruned.
    /// A curve's α is taken relative to the size of its heights.
    fn with_only(&self, functions: &[usize], mut alpha: f64) -> Self {
        if self.is_curve() {
            let squares: f64 = self.points.iter().map(|p| self.target(p, 0).powi(2)).sum();
            if squares > 0.0 {
                alpha = (alpha * self.points.len() as f64 / squares).min(LARGEST_NUMBER);
            }
        }
        let mut alphas = vec![f64::INFINITY; self.weights.len()];
        for output in alphas.chunks_mut(self.functions()) {
            functions.iter().for_each(|&i| output[i] = alpha);
        }
        let weights = vec![0.0; alphas.len()].into();
        let mut state = Self { weights, beta: self.default_beta(), ..self.clone() };
        state.set_alphas(alphas);
        state
    }
}
