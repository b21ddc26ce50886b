//! One die for all the classes: `l = Σ t_k ln z_k`, with `z_k ∝ exp(u_k)` (PRML 4.104, 4.108).
//!
//! The classes share one total probability, so `Ω = diag(z) − zzᵀ` couples them (4.110).

use super::{Coupling, Fit, Likelihood, vote};
use crate::linalg::{Matrix, Sum, exp_of_negative, map_lanes};
use crate::random::Random;
use wide::f32x4;

pub struct Softmax;

/// Each point's classes, measured against its likeliest one, so that nothing overflows.
struct Odds {
    likeliest: Vec<usize>,
    /// How far each logit is below the largest.
    gaps: Matrix,
    /// `exp(−gap)`.
    ratios: Matrix,
    /// The sum of the other classes' ratios. Adding the 1 would lose it where the model is sure.
    others: Vec<f64>,
}

impl Odds {
    fn new(logits: &Matrix) -> Self {
        let (points, classes) = logits.shape();
        let likeliest: Vec<usize> = (0..points).map(|p| vote(logits, p)).collect();
        let gaps =
            Matrix::from_fn(points, classes, |p, k| logits[(p, likeliest[p])] - logits[(p, k)]);
        let mut ratios = gaps.clone();
        map_lanes(gaps.as_slice(), [ratios.as_mut_slice()], |gap| [exp_of_negative(gap, 708.0)]);
        let rest =
            |p: usize| (0..classes).filter(|&k| k != likeliest[p]).map(|k| ratios[(p, k)]).sum();
        let others = (0..points).map(rest).collect();
        Self { likeliest, gaps, ratios, others }
    }

    /// `z_k` and `1 − z_k`, each to full relative precision.
    fn sides(&self, p: usize, k: usize) -> (f64, f64) {
        let (ratio, total) = (self.ratios[(p, k)], 1.0 + self.others[p]);
        let rest = if k == self.likeliest[p] { self.others[p] } else { total - ratio };
        (ratio / total, rest / total)
    }
}

impl Likelihood for Softmax {
    /// `δ = t − z` (4.109), and `z(1 − z)` on the diagonal of `Ω`.
    fn fit(&self, logits: &Matrix, targets: &Matrix) -> Fit {
        let odds = Odds::new(logits);
        let mut ln_totals = odds.others.clone();
        map_lanes(&odds.others, [&mut ln_totals], |others| [others.ln_1p()]);
        let (mut delta, mut omega) = (logits.clone(), logits.clone());
        let mut log_likelihood = Sum::default();
        for (p, ln_total) in ln_totals.into_iter().enumerate() {
            let mut own = -ln_total;
            for k in 0..logits.ncols() {
                let ((z, not_z), t) = (odds.sides(p, k), targets[(p, k)]);
                own -= t * odds.gaps[(p, k)];
                delta[(p, k)] = t * not_z - (1.0 - t) * z;
                omega[(p, k)] = z * not_z;
            }
            log_likelihood.add(own);
        }
        Fit { log_likelihood, delta, omega }
    }

    fn mean(&self, logits: &Matrix) -> Matrix {
        let odds = Odds::new(logits);
        Matrix::from_fn(logits.nrows(), logits.ncols(), |p, k| odds.sides(p, k).0)
    }

    fn pixel_means(&self, mut fields: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        let count = fields[0].len();
        fields.iter_mut().for_each(|field| field.resize(count.next_multiple_of(4), 0.0));
        let mut lanes = vec![f32x4::ZERO; fields.len()];
        for n in 0..count.div_ceil(4) {
            let (mut top, mut total) = (f32x4::splat(f32::MIN), f32x4::ZERO);
            for (u, field) in lanes.iter_mut().zip(&fields) {
                // An infinite logit, less itself, would be NaN.
                *u = f32x4::from(field.as_chunks().0[n]).fast_min(f32x4::splat(f32::MAX));
                top = top.fast_max(*u);
            }
            for u in &mut lanes {
                *u = (*u - top).fast_max(f32x4::splat(-60.0)).exp();
                total += *u;
            }
            for (ratio, field) in lanes.iter().zip(&mut fields) {
                field.as_chunks_mut().0[n] = (*ratio / total).to_array();
            }
        }
        fields.iter_mut().for_each(|field| field.truncate(count));
        fields
    }

    fn draw(&self, means: &Matrix, random: &mut Random, targets: &mut Matrix) {
        targets.fill(0.0);
        for p in 0..means.nrows() {
            let (mut left, mut class) = (random.uniform(), 0);
            while class + 1 < means.ncols() && left >= means[(p, class)] {
                left -= means[(p, class)];
                class += 1;
            }
            targets[(p, class)] = 1.0;
        }
    }

    fn coupling(&self) -> Option<&dyn Coupling> {
        Some(self)
    }
}

impl Coupling for Softmax {
    fn shares(&self, logits: &Matrix) -> Matrix {
        self.mean(logits)
    }

    /// `S = diag(√z) − z√zᵀ`. A triangular root would have a column fewer, but its products cancel
    /// between two unlikely classes.
    fn root(&self, logits: &Matrix) -> Vec<Matrix> {
        let (odds, z) = (Odds::new(logits), self.mean(logits));
        let column = |n: usize| {
            let mut root = -&z;
            for p in 0..z.nrows() {
                root[(p, n)] = odds.sides(p, n).1;
                root.row_mut(p).scale_mut(z[(p, n)].sqrt());
            }
            root
        };
        (0..z.ncols()).map(column).collect()
    }
}
