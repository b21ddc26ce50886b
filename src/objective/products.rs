//! The gradient, and the curvature times a vector, without a matrix or a Jacobian.

use super::{Evaluation, Part};
use crate::job::pause;
use crate::linalg::{Matrix, Vector};

impl Evaluation {
    /// `Φᵀ(t − y) − Aw` (PRML 7.110); Kurita's 222 and 223.
    pub async fn gradient(&self) -> Vector {
        let objective = &self.objective;
        let mut sum = vec![0.0; self.weights.len()];
        for part in self.parts() {
            objective.model.pull_back(
                &self.weights,
                part.batch,
                part.pass,
                &part.fit.delta,
                &mut sum,
            );
            pause().await;
        }
        let entry =
            |(&i, alpha): (&usize, &f64)| objective.multiplier * sum[i] - alpha * self.weights[i];
        Vector::from_vec(
            objective.active.iter().zip(objective.alpha.as_slice()).map(entry).collect(),
        )
    }

    /// `(F + A)v` or, with the residual, `−Hv = (F + A − R)v`.
    pub async fn curvature_times(&self, v: &Vector, with_residual: bool) -> Vector {
        let (objective, w) = (&self.objective, &self.weights);
        let mut whole = vec![0.0; w.len()];
        objective.active.iter().zip(v.as_slice()).for_each(|(&i, &entry)| whole[i] = entry);
        let mut sum = vec![0.0; w.len()];
        for part in self.parts() {
            let moved = objective.model.push_forward(w, &whole, part.batch, part.pass);
            objective.model.pull_back(
                w,
                part.batch,
                part.pass,
                &self.omega_times(part, &moved),
                &mut sum,
            );
            if with_residual {
                objective.model.bend_along(
                    w,
                    &whole,
                    part.batch,
                    part.pass,
                    &-&part.fit.delta,
                    &mut sum,
                );
            }
            pause().await;
        }
        let entry = |(&i, alpha): (&usize, &f64)| objective.multiplier * sum[i] + alpha * whole[i];
        Vector::from_vec(
            objective.active.iter().zip(objective.alpha.as_slice()).map(entry).collect(),
        )
    }

    /// Each point's `Ω`, times its row of `moved`.
    fn omega_times(&self, part: Part, moved: &Matrix) -> Matrix {
        let mut product = part.fit.omega.component_mul(moved);
        let Some(coupling) = self.objective.likelihood.coupling() else { return product };
        let shares = coupling.shares(&part.pass.logits);
        for p in 0..moved.nrows() {
            for k in 0..moved.ncols() {
                let others =
                    (0..moved.ncols()).filter(|&n| n != k).map(|n| shares[(p, n)] * moved[(p, n)]);
                product[(p, k)] -= shares[(p, k)] * others.sum::<f64>();
            }
        }
        product
    }
}
