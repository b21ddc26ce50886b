//! A coin for each output: `l = t ln z + (1 − t) ln(1 − z)`, with `z = σ(u)` (PRML 7.109).

use super::{Fit, Likelihood};
use crate::linalg::logistic::{sides, squash};
use crate::linalg::{Matrix, Sum, map_lanes};
use crate::random::Random;

pub struct Bernoulli;

impl Likelihood for Bernoulli {
    /// `δ = t − z` and `ω = z(1 − z)`.
    fn fit(&self, logits: &Matrix, targets: &Matrix) -> Fit {
        let [mut z, mut not_z, mut softness] = std::array::from_fn(|_| vec![0.0; logits.len()]);
        map_lanes(logits.as_slice(), [&mut z[..], &mut not_z[..], &mut softness[..]], |u| {
            let [z, not_z, tail] = sides(u);
            [z, not_z, tail.ln_1p()]
        });
        let mut log_likelihood = Sum::default();
        for ((&u, &t), softness) in logits.as_slice().iter().zip(targets.as_slice()).zip(softness) {
            // ln z is min(u, 0) − ln(1 + exp(−|u|)), and ln(1 − z) is the same at −u.
            let hard = if u < 0.0 { t * u } else { (t - 1.0) * u };
            log_likelihood.add(hard - softness);
        }
        let outputs = || z.iter().zip(&not_z);
        let shaped = |values| Matrix::from_vec(logits.nrows(), logits.ncols(), values);
        let delta = shaped(
            outputs()
                .zip(targets.as_slice())
                .map(|((z, not_z), t)| t * not_z - (1.0 - t) * z)
                .collect(),
        );
        let omega = shaped(outputs().map(|(z, not_z)| z * not_z).collect());
        Fit { log_likelihood, delta, omega }
    }

    fn mean(&self, logits: &Matrix) -> Matrix {
        let mut z = logits.clone();
        map_lanes(logits.as_slice(), [z.as_mut_slice()], |u| [sides(u)[0]]);
        z
    }

    fn pixel_means(&self, logits: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        logits.into_iter().map(squash).collect()
    }

    fn draw(&self, means: &Matrix, random: &mut Random, targets: &mut Matrix) {
        for (t, &z) in targets.as_mut_slice().iter_mut().zip(means.as_slice()) {
            *t = f64::from(random.uniform() < z);
        }
    }
}
