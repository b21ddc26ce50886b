//! The sigmoid and the Bernoulli likelihood, without cancellation at any logit.

use crate::linalg::{Matrix, Sum, exp_of_negative, map_lanes};
use wide::{f32x4, f64x4};

/// `σ(u)` and `1 − σ(u)`, each to full relative precision, and `exp(−|u|)`.
#[inline(always)]
fn sides(u: f64x4) -> [f64x4; 3] {
    let tail = exp_of_negative(u.abs(), 708.0);
    let large = 1.0 / (1.0 + tail);
    let (small, negative) = (tail * large, u.simd_lt(f64x4::ZERO));
    [negative.select(small, large), negative.select(large, small), tail]
}

/// `σ(u)` and its slope `σ(1 − σ)` (PRML 4.88).
pub fn activate(logits: &Matrix) -> (Matrix, Matrix) {
    let (mut y, mut slope) = (logits.clone(), logits.clone());
    map_lanes(logits.as_slice(), [y.as_mut_slice(), slope.as_mut_slice()], |u| {
        let [y, not_y, _] = sides(u);
        [y, y * not_y]
    });
    (y, slope)
}

/// The sigmoid in f32, to 2·10⁻⁶: enough for a pixel.
pub fn squash(mut values: Vec<f32>) -> Vec<f32> {
    // Adding this rounds to a whole number and leaves the biased exponent in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32 + 127.0;
    let count = values.len();
    values.resize(count.next_multiple_of(4), 0.0);
    for lanes in values.as_chunks_mut::<4>().0 {
        let x = (-f32x4::from(*lanes)).fast_max(f32x4::splat(-60.0)).fast_min(f32x4::splat(60.0));
        let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
        let r = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
        // exp(r) is p/q by Padé, so the sigmoid needs just one division.
        let even = 12.0 + r * r;
        let (p, q) = (even + 6.0 * r, even - 6.0 * r);
        *lanes = (q / (q + p * f32x4::from_bits(rounded.to_bits() << 23))).to_array();
    }
    values.truncate(count);
    values
}

pub struct Bernoulli {
    /// `t ln z + (1 − t) ln(1 − z)`, summed.
    pub log_likelihood: Sum,
    /// `δ = t − z`.
    pub delta: Matrix,
    /// `ω = z(1 − z)`: PRML's `B`.
    pub omega: Matrix,
}

impl Bernoulli {
    /// Targets may lie anywhere from 0 to 1, as an average of labels does.
    pub fn new(logits: &Matrix, targets: &Matrix) -> Self {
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
        Self { log_likelihood, delta, omega }
    }
}

/// The class that row `p` of `logits` votes for. A tie goes to the first.
pub fn vote(logits: &Matrix, p: usize) -> usize {
    if logits.ncols() == 1 {
        return usize::from(logits[p] > 0.0);
    }
    (0..logits.ncols()).fold(0, |best, k| if logits[(p, k)] > logits[(p, best)] { k } else { best })
}
