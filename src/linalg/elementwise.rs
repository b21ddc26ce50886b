//! Loops over slices, four lanes at a time.

use wide::f64x4;

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sum = f64x4::ZERO;
    for (&a, &b) in a_lanes.iter().zip(b_lanes) {
        sum += f64x4::from(a) * f64x4::from(b);
    }
    let [s0, s1, s2, s3] = sum.to_array();
    (s0 + s1) + (s2 + s3) + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Writes `f(input)` into `outputs`, each as long as `input`.
#[inline(always)]
pub fn map_lanes<const N: usize>(
    input: &[f64],
    mut outputs: [&mut [f64]; N],
    f: impl Fn(f64x4) -> [f64x4; N],
) {
    let (lanes, rest) = input.as_chunks::<4>();
    for (i, &x) in lanes.iter().enumerate() {
        for (output, y) in outputs.iter_mut().zip(f(x.into())) {
            output[4 * i..4 * i + 4].copy_from_slice(&y.to_array());
        }
    }
    if !rest.is_empty() {
        let x: [f64; 4] = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0.0));
        for (output, y) in outputs.iter_mut().zip(f(x.into())) {
            output[4 * lanes.len()..].copy_from_slice(&y.to_array()[..rest.len()]);
        }
    }
}

/// `exp(−x)` for `x ≥ 0`, to an ulp or two, and 0 past `cutoff` (at most 708).
///
/// Sigmoids and kernels need no more, and the general `exp` spends half its time on other cases.
#[inline(always)]
pub fn exp_of_negative(x: f64x4, cutoff: f64) -> f64x4 {
    const LN_2_HIGH: f64 = 0.693_145_751_953_125;
    const LN_2_LOW: f64 = 1.428_606_820_309_417_3e-6;
    // Adding this rounds to a whole number and leaves the biased exponent in the lowest bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut n) = ([1.0; 14], 1);
        while n < 14 {
            terms[n] = terms[n - 1] / n as f64;
            n += 1;
        }
        terms
    };
    let rounded = f64x4::splat(ROUNDER) - x * std::f64::consts::LOG2_E;
    let n = rounded - ROUNDER;
    let r = -x - n * LN_2_HIGH - n * LN_2_LOW;
    // Even and odd powers are summed apart, which halves the chain of dependent operations.
    let r2 = r * r;
    let (mut even, mut odd) = (f64x4::splat(TAYLOR[12]), f64x4::splat(TAYLOR[13]));
    for i in [10, 8, 6, 4, 2] {
        even = even * r2 + TAYLOR[i];
        odd = odd * r2 + TAYLOR[i + 1];
    }
    let power_of_two = f64x4::from_bits(rounded.to_bits() << 52);
    ((1.0 + (r + r2 * (even + odd * r))) * power_of_two) & x.simd_lt(f64x4::splat(cutoff))
}
