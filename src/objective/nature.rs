//! What can be relied on about `ln p`, whatever the weights.

use crate::scene::{ModelSpec, State};

/// Code asks one of these rather than which model it has. They are separate questions, although a
/// basis model and a network answer them all alike under the Bernoulli likelihood.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nature {
    /// The logits are linear in the weights.
    pub is_linear: bool,
    /// There is no saddle, and no local maximum but the highest.
    pub is_concave: bool,
    /// `R` is not always zero, so `−H` differs from `F + A`.
    pub has_residual: bool,
    /// `F` has entries between the weights of different outputs.
    pub couples_outputs: bool,
}

impl State {
    pub fn nature(&self) -> Nature {
        let is_linear = !matches!(self.model, ModelSpec::Network { .. });
        // Each output has a sigmoid of its own, whose log likelihood is concave in its logit.
        Nature {
            is_linear,
            is_concave: is_linear,
            has_residual: !is_linear,
            couples_outputs: !is_linear,
        }
    }
}
