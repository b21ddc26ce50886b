//! `G = LLᵀ`, with nearly all the arithmetic in the product kernel.

use super::product::{Panel, tile};
use super::{Matrix, QUICK, column, column_mut};
use crate::job::pause;
use std::ops::Range;
use wide::f64x4;

/// A pivot this small a share of its diagonal entry is rounding error: the matrix is singular.
/// The test is the same in any units.
const LEAST_PIVOT: f64 = 1e-13;

pub struct Cholesky {
    /// Four rows of `L` to a panel, up to the diagonal. Padding continues it as the identity.
    panels: Vec<Vec<[f64; 4]>>,
    size: usize,
}

impl Cholesky {
    /// `None` unless `matrix` is positive definite to working precision.
    pub async fn new(matrix: &Matrix) -> Option<Self> {
        Self::of_block(matrix, 0..matrix.nrows(), |_| 0.0).await
    }

    /// Factors one diagonal block of symmetric `matrix`, with `shift(i)` added to entry `(i, i)`.
    pub async fn of_block(
        matrix: &Matrix,
        block: Range<usize>,
        shift: impl Fn(usize) -> f64,
    ) -> Option<Self> {
        let (offset, size) = (block.start, block.len());
        let mut panels: Vec<Vec<[f64; 4]>> = Vec::with_capacity(size.div_ceil(4));
        for first in (0..size).step_by(4) {
            let mut panel = vec![[0.0; 4]; first + 4];
            let mut diagonal = [1.0; 4];
            for lane in 0..4.min(size - first) {
                let i = offset + first + lane;
                let row = &column(matrix, i)[offset..=i];
                panel.iter_mut().zip(row).for_each(|(entry, &value)| entry[lane] = value);
                diagonal[lane] = matrix[(i, i)] + shift(i);
            }
            substitute(&panels, &mut panel);
            factor_corner(&mut panel, diagonal)?;
            panels.push(panel);
            if first > QUICK {
                pause().await;
            }
        }
        Some(Self { panels, size })
    }

    pub fn log_determinant(&self) -> f64 {
        (0..self.size).fold(0.0, |sum, i| sum + 2.0 * self.panels[i / 4][i][i % 4].ln())
    }

    /// `L⁻¹X`. The squared length of its column `j` is `x_jᵀG⁻¹x_j`.
    pub async fn whiten(&self, x: &Matrix) -> Matrix {
        let (mut result, mut rows) = (x.clone(), vec![]);
        for first in (0..x.ncols()).step_by(4) {
            let lanes = (first..x.ncols()).zip(0..4);
            rows.clear();
            rows.resize(4 * self.panels.len(), [0.0; 4]);
            for (j, lane) in lanes.clone() {
                rows.iter_mut().zip(column(x, j)).for_each(|(row, &value)| row[lane] = value);
            }
            substitute(&self.panels, &mut rows);
            for (j, lane) in lanes {
                column_mut(&mut result, j)
                    .iter_mut()
                    .zip(&rows)
                    .for_each(|(value, row)| *value = row[lane]);
            }
            if self.size > QUICK {
                pause().await;
            }
        }
        result
    }

    /// Replaces `b` by `G⁻¹b`.
    pub fn solve(&self, b: &mut [f64]) {
        let mut x = self.padded(b);
        self.forward(&mut x);
        self.backward(&mut x);
        b.copy_from_slice(&x[..self.size]);
    }

    pub(super) fn padded(&self, b: &[f64]) -> Vec<f64> {
        let mut x = b.to_vec();
        x.resize(4 * self.panels.len(), 0.0);
        x
    }

    /// Replaces padded `x` by `L⁻¹x`.
    pub(super) fn forward(&self, x: &mut [f64]) {
        for panel in &self.panels {
            let first = panel.len() - 4;
            let known = panel[..first].iter().zip(x.iter());
            let mut sums = known.fold(f64x4::ZERO, |sum, (&l, &x)| sum + f64x4::from(l) * x);
            for i in first..first + 4 {
                x[i] = (x[i] - sums.to_array()[i - first]) / panel[i][i - first];
                sums += f64x4::from(panel[i]) * x[i];
            }
        }
    }

    /// Replaces padded `x` by `L⁻ᵀx`.
    pub(super) fn backward(&self, x: &mut [f64]) {
        for panel in self.panels.iter().rev() {
            let first = panel.len() - 4;
            let mut solved = [0.0; 4];
            for i in (0..first + 4).rev() {
                let l = panel[i];
                x[i] -= l[0] * solved[0] + l[1] * solved[1] + l[2] * solved[2] + l[3] * solved[3];
                if i >= first {
                    x[i] /= l[i - first];
                    solved[i - first] = x[i];
                }
            }
        }
    }
}

/// Replaces each of the four rows `r` in `rows` by `L⁻¹r`, as far as `factor` goes.
fn substitute(factor: &[Vec<[f64; 4]>], rows: &mut Panel) {
    for panel in factor {
        let first = panel.len() - 4;
        let sums = tile(&rows[..first], &panel[..first]);
        for c in 0..4 {
            let mut value = f64x4::from(rows[first + c]) - sums[c];
            for k in first..first + c {
                value -= f64x4::from(rows[k]) * panel[k][c];
            }
            rows[first + c] = (value * (1.0 / panel[first + c][c])).to_array();
        }
    }
}

/// Factors the 4×4 corner on the diagonal, once the rest of the panel is done.
fn factor_corner(panel: &mut Panel, diagonal: [f64; 4]) -> Option<()> {
    let first = panel.len() - 4;
    let sums = tile(&panel[..first], &panel[..first]);
    for c in 0..4 {
        panel[first + c][c] = diagonal[c];
        let mut value = f64x4::from(panel[first + c]) - sums[c];
        for done in &panel[first..first + c] {
            value -= f64x4::from(*done) * done[c];
        }
        let pivot = Some(value.to_array()[c]).filter(|&p| p > LEAST_PIVOT * diagonal[c].abs())?;
        panel[first + c] = (value / pivot.sqrt()).to_array();
        panel[first + c][..c].fill(0.0);
    }
    Some(())
}
