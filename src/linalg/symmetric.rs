//! Symmetric matrices that may be indefinite, through nalgebra.

use super::{Matrix, Panels, Vector};

/// Eigenvalues from largest to smallest, with their vectors as columns.
pub struct Eigen {
    pub values: Vector,
    pub vectors: Matrix,
}

impl Eigen {
    pub fn new(matrix: &Matrix) -> Self {
        if matrix.is_empty() {
            return Self { values: Vector::zeros(0), vectors: matrix.clone() };
        }
        let eigen = matrix.clone().symmetric_eigen();
        let mut order: Vec<usize> = (0..matrix.nrows()).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        Self {
            values: eigen.eigenvalues.select_rows(&order),
            vectors: eigen.eigenvectors.select_columns(&order),
        }
    }
}

/// The matrix with each eigenvalue replaced by its size.
pub fn absolute(matrix: &Matrix) -> Matrix {
    let Eigen { values, vectors } = Eigen::new(matrix);
    let roots = values.map(|value| value.abs().sqrt());
    Panels::scaled(&vectors.transpose(), 0..matrix.ncols(), roots.as_slice()).gram()
}

/// `matrix⁻¹b`, or `None` if it is singular to working precision.
pub fn solve_indefinite(mut matrix: Matrix, b: &Vector) -> Option<Vector> {
    // Scaling rows and columns alike to a largest entry near 1 keeps units out of the test.
    let mut scale = Vector::repeat(b.len(), 1.0);
    for _ in 0..4 {
        let largest = Vector::from_iterator(b.len(), matrix.column_iter().map(|c| c.amax()));
        let factor = largest.map(|l| if l > 0.0 { 1.0 / l.sqrt() } else { 1.0 });
        matrix = matrix.map_with_location(|i, j, value| value * factor[i] * factor[j]);
        scale.component_mul_assign(&factor);
    }
    let lu = matrix.lu();
    if lu.u().diagonal().amin() < 1e-13 {
        return None;
    }
    Some(lu.solve(&b.component_mul(&scale))?.component_mul(&scale))
}
