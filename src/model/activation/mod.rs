//! What a hidden unit makes of the weighted sum `s` of its inputs.

mod relu;
mod sigmoid;
mod tanh;

use crate::scene::ActivationKind;

pub trait Activation {
    /// Writes `y = f(s)` and `ν = f′(s)`.
    fn apply(&self, sums: &[f64], y: &mut [f64], nu: &mut [f64]);

    /// `f″(s)/f′(s)`, as `a + b·y`.
    fn bend(&self) -> [f64; 2];

    /// `f(s)` for pixels, which need no more than f32.
    fn pixels(&self, sums: Vec<f32>) -> Vec<f32>;

    /// Whether `f′` jumps somewhere.
    fn has_kink(&self) -> bool {
        false
    }

    /// Whether `f(−s)` is a constant less `f(s)`, so that a unit and its negative say the same.
    fn is_symmetric(&self) -> bool;
}

pub fn of(kind: ActivationKind) -> &'static dyn Activation {
    match kind {
        ActivationKind::Sigmoid => &sigmoid::Sigmoid,
        ActivationKind::Tanh => &tanh::Tanh,
        ActivationKind::Relu => &relu::Relu,
    }
}
