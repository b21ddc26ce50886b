//! Noise around a curve: `l = ½ ln(β/2π) − ½β(t − u)²` (PRML §3.1, §7.2.1).

use super::{Fit, Likelihood};
use crate::linalg::{Matrix, Sum};
use crate::random::Random;
use std::f64::consts::TAU;

pub struct Gaussian {
    pub beta: f64,
}

impl Likelihood for Gaussian {
    /// `δ = β(t − u)` and `Ω = β`.
    fn fit(&self, logits: &Matrix, targets: &Matrix) -> Fit {
        let misses = targets - logits;
        let mut log_likelihood = Sum::default();
        log_likelihood.add(self.ceiling() * misses.len() as f64);
        for miss in misses.as_slice() {
            log_likelihood.add(-0.5 * self.beta * miss * miss);
        }
        let omega = Matrix::from_element(logits.nrows(), logits.ncols(), self.beta);
        Fit { log_likelihood, delta: misses * self.beta, omega }
    }

    fn mean(&self, logits: &Matrix) -> Matrix {
        logits.clone()
    }

    fn pixel_means(&self, logits: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        logits
    }

    fn draw(&self, means: &Matrix, random: &mut Random, targets: &mut Matrix) {
        let noise = self.dispersion().sqrt();
        for (t, height) in targets.as_mut_slice().iter_mut().zip(means.as_slice()) {
            *t = height + noise * random.normal();
        }
    }

    fn ceiling(&self) -> f64 {
        0.5 * (self.beta / TAU).ln()
    }

    fn dispersion(&self) -> f64 {
        1.0 / self.beta
    }
}
