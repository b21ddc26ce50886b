//! `y = tanh s = 2σ(2s) − 1`, with `ν = 1 − y²` and `f″ = −2yν`.

use super::Activation;
use crate::linalg::logistic::{sides, squash};
use crate::linalg::map_lanes;
use wide::f64x4;

pub struct Tanh;

impl Activation for Tanh {
    fn apply(&self, sums: &[f64], y: &mut [f64], nu: &mut [f64]) {
        map_lanes(sums, [y, nu], |s| {
            let [up, down, _] = sides(s * 2.0);
            // Near zero the difference loses its digits, and the series does not.
            let square = s * s;
            let series =
                s - s * square * (1.0 / 3.0 - square * (2.0 / 15.0 - square * (17.0 / 315.0)));
            [square.simd_lt(f64x4::splat(1e-4)).select(series, up - down), up * down * 4.0]
        });
    }

    fn bend(&self) -> [f64; 2] {
        [0.0, -2.0]
    }

    fn pixels(&self, mut sums: Vec<f32>) -> Vec<f32> {
        sums.iter_mut().for_each(|s| *s *= 2.0);
        let mut y = squash(sums);
        y.iter_mut().for_each(|y| *y = 2.0 * *y - 1.0);
        y
    }

    fn is_symmetric(&self) -> bool {
        true
    }
}
