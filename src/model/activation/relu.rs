//! `y = max(0, s)`, with `f′(0) = 0`. It does not bend, so its `R` lies between the layers only.

use super::Activation;

/// A pixel's product with a weight must stay finite in f32.
const BRIGHTEST: f32 = 1e18;

pub struct Relu;

impl Activation for Relu {
    fn apply(&self, sums: &[f64], y: &mut [f64], nu: &mut [f64]) {
        for ((&s, y), nu) in sums.iter().zip(y).zip(nu) {
            (*y, *nu) = if s > 0.0 { (s, 1.0) } else { (0.0, 0.0) };
        }
    }

    fn bend(&self) -> [f64; 2] {
        [0.0, 0.0]
    }

    fn pixels(&self, mut sums: Vec<f32>) -> Vec<f32> {
        sums.iter_mut().for_each(|s| *s = s.clamp(0.0, BRIGHTEST));
        sums
    }

    fn has_kink(&self) -> bool {
        true
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}
