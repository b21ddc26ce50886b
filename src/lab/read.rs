//! The lab's numbers, computed to the end in one call.

use super::Lab;
use crate::arrays::Floats;
use crate::error::Expected;
use crate::explain::spectrum::top_eigenvalues;
use crate::explain::surface::{self, Grid};
use crate::job::finish;
use crate::limits::Limit;
use crate::objective::MatrixKind;
use crate::{Error, Result};
use crate::{likelihood, model};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LabelledMatrix {
    pub size: usize,
    /// In TeX, such as `a_{10}`.
    #[cfg_attr(target_arch = "wasm32", serde(serialize_with = "crate::wasm::words"))]
    pub labels: Vec<String>,
    /// Row by row.
    pub values: Floats,
}

impl Lab {
    /// Every weight, pruned ones as 0.
    pub fn weights(&self) -> &[f64] {
        &self.state().weights
    }

    /// `l − ½wᵀAw`.
    pub fn log_posterior(&self) -> f64 {
        finish(self.now.evaluation()).log_posterior
    }

    /// PRML 7.114 at the current weights, which should be a maximum.
    pub fn log_evidence(&self) -> Result<f64> {
        let evidence = finish(self.now.posterior()).and_then(|posterior| posterior.evidence());
        evidence
            .map(|evidence| evidence.total)
            .map_err(|e| if e == Error::NoPosterior { Error::NoEvidence } else { e })
    }

    pub fn gradient(&self) -> Vec<f64> {
        finish(finish(self.now.evaluation()).gradient()).data.into()
    }

    pub fn matrix(&self, kind: MatrixKind) -> Result<LabelledMatrix> {
        let objective = self.now.objective();
        objective.check_size()?;
        let values = Floats(finish(finish(self.now.evaluation()).matrix(kind)).data.into());
        Ok(LabelledMatrix { size: objective.size(), labels: objective.labels(), values })
    }

    /// The `count` largest eigenvalues of `−H`, however many weights there are.
    pub fn top_eigenvalues(&self, count: usize) -> Result<Vec<f64>> {
        finish(top_eigenvalues(&self.now, count))
    }

    /// The outputs at each `x1, x2` pair, given in the user's units: probabilities, or a curve's
    /// height, for which `x2` is ignored.
    pub fn predict(&self, xy: &[f64]) -> Result<Vec<f64>> {
        let (pairs, []) = xy.as_chunks::<2>() else {
            return Expected::Pairs.refuse("xy", format_args!("{} numbers", xy.len()));
        };
        Limit::Pairs.check(pairs.len())?;
        let (state, reach) = (self.state(), self.state().reach());
        let input = |(n, pair): (usize, &[f64; 2])| {
            let seen = &pair[..state.inputs_seen()];
            state.check_position(format_args!("xy[{}..{}]", 2 * n, 2 * n + 2), seen, reach)?;
            Ok(state.input(pair[0], pair[1]))
        };
        let inputs = pairs.iter().enumerate().map(input).collect::<Result<Vec<_>>>()?;
        let mut outputs = Vec::with_capacity(inputs.len() * state.outputs());
        let likelihood = likelihood::build(state);
        for logits in model::logits(state, &inputs) {
            outputs.extend_from_slice(likelihood.mean(&logits).transpose().as_slice());
        }
        if state.is_curve() {
            outputs.iter_mut().for_each(|height| *height = state.axes[1].to_user(*height));
        }
        Ok(outputs)
    }

    /// The outputs on a grid, one output after another. Much faster than `predict`, for pictures.
    pub fn surface(&self, grid: &Grid) -> Result<Vec<f32>> {
        let mut outputs = surface::means(self.state(), self.weights(), grid)?.into_iter();
        let mut all = outputs.next().unwrap_or_default();
        outputs.for_each(|next| all.extend(next));
        Ok(all)
    }
}
