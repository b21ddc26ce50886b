//! What can be relied on about `ln p`, whatever the weights.

use crate::model::activation;
use crate::scene::{LikelihoodKind, ModelSpec, State};
use serde::Serialize;
use tsify::Tsify;

/// Code asks one of these, rather than which model or likelihood it has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Nature {
    /// The logits are linear in the weights.
    pub is_linear: bool,
    /// There is no saddle, and no local maximum but the highest.
    pub is_concave: bool,
    /// `R` is not always zero, so `−H` differs from `F + A`.
    pub has_residual: bool,
    /// `F` has entries between the weights of different outputs.
    pub couples_outputs: bool,
    /// Adding the same to every logit changes nothing, so `F` is singular.
    pub ignores_shift: bool,
    /// The targets are heights rather than classes, so `l` has a top at finite logits.
    pub is_curve: bool,
    /// The gradient jumps where a hidden unit switches on at a point.
    pub has_kinks: bool,
}

impl State {
    pub fn nature(&self) -> Nature {
        let activation = match self.model {
            ModelSpec::Network { activation, .. } => Some(activation::of(activation)),
            _ => None,
        };
        let is_linear = activation.is_none();
        let ignores_shift = self.likelihood == LikelihoodKind::Softmax;
        Nature {
            is_linear,
            // Each of the likelihoods is concave in the logits.
            is_concave: is_linear,
            has_residual: !is_linear,
            couples_outputs: ignores_shift || !is_linear,
            ignores_shift,
            is_curve: self.is_curve(),
            has_kinks: activation.is_some_and(|activation| activation.has_kink()),
        }
    }
}
