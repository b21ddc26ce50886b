//! The few tuned kernels. Everything else is nalgebra's.

mod cholesky;
mod eigen;
mod elementwise;
mod factor;
mod indefinite;
pub mod logistic;
mod product;
mod sum;

pub use cholesky::Cholesky;
pub use eigen::Eigen;
pub use elementwise::{dot, exp_of_negative, map_lanes};
pub use factor::Factor;
pub use indefinite::solve_indefinite;
pub use product::{Panels, mirror_lower};
pub use sum::Sum;

/// Up to this size a factorisation takes about a millisecond, and does not pause.
const QUICK: usize = 128;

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

/// The indices of `values`, from the largest value to the smallest.
pub fn descending(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[b].total_cmp(&values[a]).then(a.cmp(&b)));
    order
}

/// The indices of the `most` terms that are largest in size, in order.
pub fn largest(terms: &[f64], most: usize) -> Vec<usize> {
    let mut chosen = vec![false; terms.len()];
    let sizes: Vec<f64> = terms.iter().map(|term| term.abs()).collect();
    descending(&sizes).into_iter().take(most).for_each(|i| chosen[i] = true);
    (0..terms.len()).filter(|&i| chosen[i]).collect()
}
