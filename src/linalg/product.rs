//! Products `AᵀB` from one 4×4 register kernel. No library has a good one for f64 in WebAssembly.

use super::{Matrix, column, column_mut};
use crate::job::pause;
use std::ops::Range;
use wide::f64x4;

/// This many columns of one matrix stay in the cache while all of the other passes by.
const BAND: usize = 128;

/// Four columns, interleaved.
pub(super) type Panel = [[f64; 4]];

/// `aᵀb`, column by column.
#[inline(always)]
pub(super) fn tile(a: &Panel, b: &Panel) -> [f64x4; 4] {
    let mut sums = [f64x4::ZERO; 4];
    for (&a, b) in a.iter().zip(b) {
        for (sum, &b) in sums.iter_mut().zip(b) {
            *sum += f64x4::from(a) * f64x4::splat(b);
        }
    }
    sums
}

/// A matrix packed for the kernel, padded with zero columns to a multiple of four.
pub struct Panels {
    values: Vec<[f64; 4]>,
    depth: usize,
    width: usize,
}

impl Panels {
    pub fn new(matrix: &Matrix) -> Self {
        Self::scaled(matrix, 0..matrix.ncols(), &vec![1.0; matrix.nrows()])
    }

    /// Some columns of `matrix`, with each row multiplied by its `scale`.
    pub fn scaled(matrix: &Matrix, columns: Range<usize>, scale: &[f64]) -> Self {
        let (depth, width) = (matrix.nrows(), columns.len());
        let zeros = vec![0.0; depth];
        let mut values = Vec::with_capacity(depth * width.div_ceil(4));
        for first in columns.clone().step_by(4) {
            let [a, b, c, d] = std::array::from_fn(|i| {
                if first + i < columns.end { column(matrix, first + i) } else { &zeros[..] }
            });
            let rows = a.iter().zip(b).zip(c).zip(d).zip(scale);
            values.extend(rows.map(|((((a, b), c), d), s)| [a * s, b * s, c * s, d * s]));
        }
        Self { values, depth, width }
    }

    fn panel(&self, first_column: usize) -> &Panel {
        &self.values[first_column / 4 * self.depth..][..self.depth]
    }

    /// Adds the lower triangle of `selfᵀself` to `sum`; [`mirror_lower`] completes it.
    pub async fn add_gram(&self, sum: &mut Matrix) {
        for band in (0..self.width).step_by(BAND) {
            if band > 0 {
                pause().await;
            }
            self.add_band(band, self, sum, true);
        }
    }

    /// `selfᵀother`.
    pub fn product(&self, other: &Self) -> Matrix {
        let mut sum = Matrix::zeros(self.width, other.width);
        for band in (0..self.width).step_by(BAND) {
            self.add_band(band, other, &mut sum, false);
        }
        sum
    }

    /// Of each column, with a weight for each row.
    pub fn squared_norms(&self, weights: &[f64]) -> impl Iterator<Item = f64> {
        let of_panel = move |first| {
            let rows = self.panel(first).iter().zip(weights);
            rows.fold(f64x4::ZERO, |sum, (&row, &w)| sum + f64x4::from(row) * f64x4::from(row) * w)
        };
        (0..self.width)
            .step_by(4)
            .flat_map(move |first| of_panel(first).to_array())
            .take(self.width)
    }

    pub async fn gram(&self) -> Matrix {
        let mut sum = Matrix::zeros(self.width, self.width);
        self.add_gram(&mut sum).await;
        mirror_lower(&mut sum);
        sum
    }

    /// Adds the rows of `selfᵀother` from `band` onwards, as many as a band has.
    fn add_band(&self, band: usize, other: &Self, sum: &mut Matrix, lower_only: bool) {
        for j in (0..other.width).step_by(4) {
            for i in
                (band.max(if lower_only { j } else { 0 })..self.width.min(band + BAND)).step_by(4)
            {
                let sums = tile(self.panel(i), other.panel(j));
                for (j, values) in (j..other.width).zip(sums) {
                    let rows = &mut column_mut(sum, j)[i..];
                    match rows.first_chunk_mut::<4>() {
                        Some(rows) => *rows = (f64x4::from(*rows) + values).to_array(),
                        None => rows.iter_mut().zip(values.to_array()).for_each(|(s, v)| *s += v),
                    }
                }
            }
        }
    }
}

/// Copies the lower triangle over the upper, in squares that stay in the cache.
pub fn mirror_lower(matrix: &mut Matrix) {
    const SQUARE: usize = 16;
    let size = matrix.nrows();
    let values = matrix.as_mut_slice();
    for first in (0..size).step_by(SQUARE) {
        for i in first + 1..size {
            for j in first..i.min(first + SQUARE) {
                values[i * size + j] = values[j * size + i];
            }
        }
    }
}
