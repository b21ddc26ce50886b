//! What the curvature is for: the Laplace posterior, the evidence, and learning α (PRML §7.2.3).

mod candidates;
mod group;
mod posterior;
mod reestimate;
mod sequential;

pub use posterior::{Evidence, Posterior};
pub use reestimate::{PRUNING_RATIO, next_alpha, reestimate};
pub use sequential::learn_relevance;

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
        let mut position = Position {
            at: Rc::new(objective.at(self.weights.clone()).await),
            optimiser: self.optimiser,
        };
        position.fit(500, enough).await?;
        self.weights = position.at.weights.clone();
        Ok(position)
    }
}
