//! The sigmoid, without cancellation at any logit.

use super::exp_of_negative;
use wide::{f32x4, f64x4};

/// `σ(u)` and `1 − σ(u)`, each to full relative precision, and `exp(−|u|)`.
#[inline(always)]
pub fn sides(u: f64x4) -> [f64x4; 3] {
    let tail = exp_of_negative(u.abs(), 708.0);
    let large = 1.0 / (1.0 + tail);
    let (small, negative) = (tail * large, u.simd_lt(f64x4::ZERO));
    [negative.select(small, large), negative.select(large, small), tail]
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
