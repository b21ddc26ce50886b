//! Solves with a symmetric matrix that is not positive definite, by Gaussian elimination.
//!
//! nalgebra's LU cannot pause; it is the reference in the tests.

use super::{Matrix, QUICK, Vector, add_scaled, column, column_mut};
use crate::job::pause;

/// `matrix⁻¹b`, or `None` if it is singular to working precision.
pub async fn solve_indefinite(mut matrix: Matrix, b: &Vector) -> Option<Vector> {
    // Scaling rows and columns alike to a largest entry near 1 keeps units out of the test.
    let mut scale = Vector::repeat(b.len(), 1.0);
    for _ in 0..4 {
        let largest = Vector::from_iterator(b.len(), matrix.column_iter().map(|c| c.amax()));
        let factor = largest.map(|l| if l > 0.0 { 1.0 / l.sqrt() } else { 1.0 });
        matrix = matrix.map_with_location(|i, j, value| value * factor[i] * factor[j]);
        scale.component_mul_assign(&factor);
    }
    let (size, mut right) = (b.len(), b.component_mul(&scale));
    for k in 0..size {
        let pivot = k + matrix.view_range(k.., k).iamax();
        matrix.swap_rows(k, pivot);
        right.swap_rows(k, pivot);
        if matrix[(k, k)].abs() < 1e-13 {
            return None;
        }
        let multiples: Vec<f64> =
            column(&matrix, k)[k + 1..].iter().map(|x| x / matrix[(k, k)]).collect();
        let eliminate = |values: &mut [f64]| {
            let on_pivot_row = values[k];
            add_scaled(&mut values[k + 1..], -on_pivot_row, &multiples);
        };
        for j in k + 1..size {
            eliminate(column_mut(&mut matrix, j));
        }
        eliminate(right.as_mut_slice());
        if size > QUICK {
            pause().await;
        }
    }
    Some(matrix.solve_upper_triangular(&right)?.component_mul(&scale))
}
