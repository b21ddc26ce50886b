//! Eigenvalues of a symmetric matrix, by Householder reflections and the implicit QL algorithm.
//!
//! nalgebra's takes many seconds at the limits and cannot pause; it is the reference in the tests.

use super::{Matrix, Panels, QUICK, Vector, add_scaled, column, column_mut, dot};
use crate::job::{pause, progress};

/// From largest to smallest.
pub struct Eigen {
    pub values: Vector,
    /// As columns, if they were asked for.
    pub vectors: Matrix,
}

impl Eigen {
    pub async fn new(matrix: &Matrix, with_vectors: bool) -> Self {
        let size = matrix.nrows();
        let unit = matrix.iter().fold(f64::MIN_POSITIVE, |most, x| x.abs().max(most));
        let mut reflectors = matrix / unit;
        let (mut values, mut beside) = tridiagonalise(&mut reflectors).await;
        let mut vectors =
            if with_vectors { accumulate(&reflectors).await } else { Matrix::zeros(0, size) };
        diagonalise(&mut values, &mut beside, &mut vectors).await;
        let order = super::descending(&values);
        Self {
            values: Vector::from_iterator(size, order.iter().map(|&i| values[i] * unit)),
            vectors: vectors.select_columns(&order),
        }
    }

    /// The matrix with each eigenvalue replaced by its size.
    pub async fn absolute(&self) -> Matrix {
        let roots = self.values.map(|value| value.abs().sqrt());
        Panels::scaled(&self.vectors.transpose(), 0..roots.len(), roots.as_slice()).gram().await
    }
}

/// The diagonal and the entries beside it. Below the diagonal, column `k` is left holding the `v`
/// of its reflection `I − vvᵀ`.
async fn tridiagonalise(a: &mut Matrix) -> (Vec<f64>, Vec<f64>) {
    let size = a.nrows();
    let mut beside = vec![0.0; size];
    for (k, beside) in beside.iter_mut().enumerate().take(size.saturating_sub(1)) {
        let mut v = column(a, k)[k + 1..].to_vec();
        let length = dot(&v, &v).sqrt().copysign(v[0]);
        // The entries are scaled to at most 1, so this is far below rounding error.
        let scale =
            if length.abs() > 1e-100 { 1.0 / (length * (length + v[0])).sqrt() } else { 0.0 };
        *beside = -length;
        v[0] += length;
        v.iter_mut().for_each(|x| *x *= scale);
        column_mut(a, k)[k + 1..].copy_from_slice(&v);

        let mut p = vec![0.0; v.len()];
        for j in 0..v.len() {
            let lower = &column(a, k + 1 + j)[k + 1 + j..];
            p[j] += dot(lower, &v[j..]);
            add_scaled(&mut p[j + 1..], v[j], &lower[1..]);
        }
        let half = 0.5 * dot(&v, &p);
        add_scaled(&mut p, -half, &v);
        for j in 0..v.len() {
            let (v_j, p_j) = (v[j], p[j]);
            let lower = column_mut(a, k + 1 + j)[k + 1 + j..].iter_mut();
            lower.zip(&v[j..]).zip(&p[j..]).for_each(|((a, v), p)| *a -= v * p_j + p * v_j);
        }
        if size > QUICK {
            // This is the first half of the work, and `diagonalise` the second.
            progress(k, 2 * size).await;
        }
    }
    (a.diagonal().data.into(), beside)
}

/// The product of the reflections.
async fn accumulate(reflectors: &Matrix) -> Matrix {
    let size = reflectors.nrows();
    let mut q = Matrix::identity(size, size);
    for k in (1..size).rev() {
        let v = &column(reflectors, k - 1)[k..];
        for j in k..size {
            let rows = &mut column_mut(&mut q, j)[k..];
            add_scaled(rows, -dot(v, rows), v);
        }
        if size > QUICK {
            pause().await;
        }
    }
    q
}

/// Chases the entries `e` beside the diagonal `d` to zero, and rotates `vectors` alike.
async fn diagonalise(d: &mut [f64], e: &mut [f64], vectors: &mut Matrix) {
    let size = d.len();
    let negligible = f64::EPSILON * d.iter().chain(&*e).fold(0.0, |most: f64, x| x.abs().max(most));
    for first in 0..size {
        // Convergence is cubic; the bound only rules out a loop on NaN.
        for _ in 0..100 {
            let last = (first..size - 1).find(|&m| e[m].abs() <= negligible).unwrap_or(size - 1);
            if last == first {
                break;
            }
            // Wilkinson's shift.
            let ratio = (d[first + 1] - d[first]) / (2.0 * e[first]);
            let mut g = d[last] - d[first]
                + e[first] / (ratio + (ratio * ratio + 1.0).sqrt().copysign(ratio));
            let (mut sin, mut cos, mut carried) = (1.0, 1.0, 0.0);
            for i in (first..last).rev() {
                let (f, b) = (sin * e[i], cos * e[i]);
                let length = (f * f + g * g).sqrt();
                (sin, cos) = if length > 0.0 { (f / length, g / length) } else { (0.0, 1.0) };
                e[i + 1] = length;
                g = d[i + 1] - carried;
                let r = (d[i] - g) * sin + 2.0 * cos * b;
                carried = sin * r;
                d[i + 1] = g + carried;
                g = cos * r - b;
                let rows = vectors.nrows();
                let (left, right) =
                    vectors.as_mut_slice()[i * rows..(i + 2) * rows].split_at_mut(rows);
                left.iter_mut()
                    .zip(right)
                    .for_each(|(x, y)| (*x, *y) = (cos * *x - sin * *y, sin * *x + cos * *y));
            }
            d[first] -= carried;
            (e[first], e[last]) = (g, 0.0);
        }
        if size > QUICK {
            progress(size + first, 2 * size).await;
        }
    }
}
