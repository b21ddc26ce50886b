//! The few tuned kernels. Everything else is nalgebra's.

mod cholesky;
mod elementwise;
mod product;
mod sum;
mod symmetric;

pub use cholesky::Cholesky;
pub use elementwise::{dot, exp_of_negative, map_lanes};
pub use product::{Panels, mirror_lower};
pub use sum::Sum;
pub use symmetric::{Eigen, absolute, solve_indefinite};

pub type Matrix = nalgebra::DMatrix<f64>;
pub type Vector = nalgebra::DVector<f64>;

/// Column `j` as a plain slice, over which loops vectorise.
pub fn column(matrix: &Matrix, j: usize) -> &[f64] {
    let rows = matrix.nrows();
    &matrix.as_slice()[j * rows..][..rows]
}

pub fn column_mut(matrix: &mut Matrix, j: usize) -> &mut [f64] {
    let rows = matrix.nrows();
    &mut matrix.as_mut_slice()[j * rows..][..rows]
}

/// `sum += factor · values`.
pub fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    sum.iter_mut().zip(values).for_each(|(s, v)| *s += factor * v);
}
