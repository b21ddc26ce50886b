//! How large the numbers in a scene may be, so that every result stays finite.

use super::{ActivationKind, ModelSpec, State};
use crate::limits::LARGEST_NUMBER;

/// Sums of the square of a polynomial feature stay finite.
const LARGEST_FEATURE: f64 = 1e140;
/// Where sizes compound, these bound a feature or a target, and the product of one weight from each
/// layer. The square of a point's score then stays finite, with the largest β.
const LARGEST_COMPOUNDED_FEATURE: f64 = 1e30;
const LARGEST_PRODUCT: f64 = 1e40;

pub const LEAST_BETA: f64 = 1e-60;
pub const LARGEST_BETA: f64 = 1e20;

impl State {
    /// A sigmoid's error and its output are at most 1. A curve's error is not bounded, nor is a
    /// ReLU's output, and slopes multiply from one hidden layer to the next.
    fn sizes_compound(&self) -> bool {
        let is_unbounded = match self.model {
            ModelSpec::Network { hidden, activation } => {
                hidden.widths().len() > 1 || activation == ActivationKind::Relu
            }
            _ => false,
        };
        is_unbounded || self.is_curve()
    }

    /// How far from the origin each coordinate may be, in the model's units.
    pub(crate) fn reach(&self) -> [f64; 2] {
        let feature =
            if self.sizes_compound() { LARGEST_COMPOUNDED_FEATURE } else { LARGEST_FEATURE };
        let input = match self.model {
            ModelSpec::Polynomial { degree } => feature.powf(1.0 / degree as f64),
            ModelSpec::Network { .. } => feature.sqrt(),
            _ => feature,
        };
        let second = if self.is_curve() { feature } else { input };
        [input.min(LARGEST_NUMBER), second.min(LARGEST_NUMBER)]
    }

    pub(crate) fn largest_weight(&self) -> f64 {
        if !self.sizes_compound() {
            return LARGEST_NUMBER;
        }
        let power = LARGEST_PRODUCT.log10() / self.layout().layers().len() as f64;
        10f64.powi(power as i32)
    }
}
