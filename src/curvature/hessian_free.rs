//! `G = F + A`, solved by conjugate gradients from products alone (Martens, 2010).

use super::conjugate::{Ending, Limits, conjugate_gradients};
use super::{Operator, Solved};
use crate::linalg::Vector;
use crate::objective::Evaluation;

/// A step far from the top is not worth solving exactly.
const USUAL: Limits = Limits { iterations: 100, residual: 1e-3, gain: f64::INFINITY };

pub struct HessianFree {
    /// If the user chose them, they are all used unless the system is solved.
    pub iterations: Option<usize>,
}

impl HessianFree {
    pub async fn solve(
        &self,
        at: &Evaluation,
        b: &Vector,
        damping: &dyn Fn(usize) -> f64,
    ) -> Option<Solved> {
        let limits = self.iterations.map_or(USUAL, |iterations| Limits {
            iterations,
            residual: 1e-10,
            ..USUAL
        });
        let operator = Operator { at, with_residual: false, shift: damping };
        let found = conjugate_gradients(&operator, b, limits).await;
        let has_moved = found.ending != Ending::Bent || found.iterations > 0;
        has_moved.then_some(Solved { d: found.x, iterations: Some(found.iterations) })
    }
}
