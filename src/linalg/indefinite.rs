//! Solves with a symmetric matrix that is not positive definite, by nalgebra's LU.

use super::{Matrix, Vector};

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
