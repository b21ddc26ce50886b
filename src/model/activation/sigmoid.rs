//! `y = σ(s)`, with `ν = y(1 − y)` (PRML 4.88) and `f″ = ν(1 − 2y)`.

use super::Activation;
use crate::linalg::logistic::{sides, squash};
use crate::linalg::map_lanes;

pub struct Sigmoid;

impl Activation for Sigmoid {
    fn apply(&self, sums: &[f64], y: &mut [f64], nu: &mut [f64]) {
        map_lanes(sums, [y, nu], |s| {
            let [y, not_y, _] = sides(s);
            [y, y * not_y]
        });
    }

    fn bend(&self) -> [f64; 2] {
        [1.0, -2.0]
    }

    fn pixels(&self, sums: Vec<f32>) -> Vec<f32> {
        squash(sums)
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
