//! A smooth function on a fine grid, from its values at a few Chebyshev nodes.

use crate::linalg::{Matrix, column_mut};
use std::f64::consts::PI;

pub struct Nodes {
    pub at: Vec<f64>,
    /// Column `i` weights the nodes' values to give the value at `xs[i]`.
    pub weights: Matrix,
}

impl Nodes {
    /// Enough nodes to give any Gaussian of this width to 10⁻¹², if that saves half the work.
    pub fn for_gaussians(xs: &[f64], width: f64) -> Option<Self> {
        let (middle, half) = (0.5 * (xs[0] + xs[xs.len() - 1]), 0.5 * (xs[xs.len() - 1] - xs[0]));
        let count = 12.0 + 11.0 * half.abs() / width;
        if 2.0 * count > xs.len() as f64 || half.abs() <= 1e-6 * middle.abs() {
            return None;
        }
        let count = count as usize;
        let angles = (0..count).map(|n| PI * (n as f64 + 0.5) / count as f64);
        let at: Vec<f64> = angles.clone().map(|angle| middle + half * angle.cos()).collect();
        let signs: Vec<f64> = angles
            .zip([1.0, -1.0].iter().cycle())
            .map(|(angle, sign)| sign * angle.sin())
            .collect();
        // The barycentric formula. The tiny offset makes a hit on a node give that node alone.
        let mut weights = Matrix::zeros(count, xs.len());
        for (i, x) in xs.iter().enumerate() {
            let column = column_mut(&mut weights, i);
            column
                .iter_mut()
                .zip(&at)
                .zip(&signs)
                .for_each(|((w, node), sign)| *w = sign / (x - node + 1e-200));
            let share = 1.0 / column.iter().sum::<f64>();
            column.iter_mut().for_each(|w| *w *= share);
        }
        Some(Self { at, weights })
    }
}
