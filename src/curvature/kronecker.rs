//! K-FAC with one α. Each layer's block is `S ⊗ X + αI`, whose eigenvectors are the products of those
//! of its two factors. So it is solved exactly, and is never written out.

use crate::linalg::{Eigen, Matrix, Panels, Vector};
use crate::objective::{Evaluation, Objective};

/// An eigenvalue this small a share of its layer's largest is rounding error.
const LEAST_SHARE: f64 = 1e-14;

pub struct Kronecker {
    /// For each layer, of the slopes' factor and of the inputs'.
    layers: Vec<[Eigen; 2]>,
    alpha: f64,
}

impl Kronecker {
    /// Every weight must have the same α. One output of a basis model is its own factor, and is quicker
    /// to solve as it is.
    pub fn suits(objective: &Objective) -> bool {
        let Objective { layout, alpha, .. } = objective;
        let is_uniform =
            objective.size() == layout.count() && alpha.iter().all(|&it| it == alpha[0]);
        is_uniform && (layout.depth() > 0 || layout.outputs() > 1)
    }

    pub async fn new(at: &Evaluation) -> Self {
        let mut layers = vec![];
        for factors in at.factors().await {
            layers.push([
                Eigen::new(&factors.slopes, true).await,
                Eigen::new(&factors.inputs, true).await,
            ]);
        }
        Self { layers, alpha: at.objective.alpha[0] }
    }

    pub fn solve(&self, b: &Vector, damping: f64) -> Option<Vector> {
        let shift = self.alpha + damping;
        if self.layers.is_empty() {
            return (shift > 0.0).then(|| b / shift);
        }
        let mut x = Vec::with_capacity(b.len());
        for [slopes, inputs] in &self.layers {
            let (units, width) = (slopes.values.len(), inputs.values.len());
            // A column for each unit.
            let own =
                Matrix::from_vec(width, units, b.as_slice()[x.len()..][..width * units].into());
            let mut turned = sandwich(&inputs.vectors, &own, &slopes.vectors);
            if shift <= LEAST_SHARE * slopes.values[0] * inputs.values[0]
                && is_singular(slopes, inputs)
            {
                return None;
            }
            for j in 0..units {
                for i in 0..width {
                    turned[(i, j)] /= slopes.values[j].max(0.0) * inputs.values[i].max(0.0) + shift;
                }
            }
            let back = sandwich(&inputs.vectors.transpose(), &turned, &slopes.vectors.transpose());
            x.extend_from_slice(back.as_slice());
        }
        Some(Vector::from_vec(x))
    }
}

fn is_singular(slopes: &Eigen, inputs: &Eigen) -> bool {
    let least = slopes.values.min().max(0.0) * inputs.values.min().max(0.0);
    least <= LEAST_SHARE * slopes.values[0] * inputs.values[0]
}

/// `leftᵀ · middle · right`.
fn sandwich(left: &Matrix, middle: &Matrix, right: &Matrix) -> Matrix {
    Panels::new(&Panels::new(middle).product(&Panels::new(left))).product(&Panels::new(right))
}
