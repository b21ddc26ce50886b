//! `G = diag(F) + A`: each weight has a rate of its own, and ignores the others.

use crate::linalg::Vector;
use crate::objective::Evaluation;

pub struct Diagonal(pub Vector);

impl Diagonal {
    pub async fn new(at: &Evaluation) -> Self {
        Self(at.fisher_diagonal().await + &at.objective.alpha)
    }

    pub fn solve(&self, b: &Vector, damping: &dyn Fn(usize) -> f64) -> Option<Vector> {
        let mut x = b.clone();
        for (i, x) in x.iter_mut().enumerate() {
            *x /= Some(self.0[i] + damping(i)).filter(|&entry| entry > 0.0)?;
        }
        Some(x)
    }
}
