//! A matrix that is zero outside some diagonal blocks, so that each is solved alone.

use crate::linalg::{Cholesky, Eigen, Matrix, Vector, solve_indefinite};
use crate::objective::{Evaluation, MatrixKind};
use std::ops::Range;

pub struct Blocks {
    pub matrix: Matrix,
    blocks: Vec<Range<usize>>,
    /// Whether each block is that of `F + A`, and so has rows to refine its factor from.
    has_rows: bool,
    pub may_be_indefinite: bool,
}

impl Blocks {
    pub async fn new(at: &Evaluation, kind: MatrixKind) -> Self {
        let (objective, nature) = (&at.objective, at.objective.nature);
        let whole = || std::iter::once(0..objective.size()).collect();
        let blocks = match kind {
            MatrixKind::UnitwiseFisher => objective.units(),
            MatrixKind::Kfac => {
                objective.layers().into_iter().filter(|it| !it.is_empty()).collect()
            }
            // One point's label moves all of its outputs, even where the model's own labels do not.
            MatrixKind::EmpiricalFisher => whole(),
            _ if nature.couples_outputs => whole(),
            _ => objective.units(),
        };
        Self {
            matrix: at.curvature(kind).await,
            blocks,
            // A network's steps are damped anyway.
            has_rows: nature.is_linear
                && !matches!(kind, MatrixKind::EmpiricalFisher | MatrixKind::Kfac),
            may_be_indefinite: kind == MatrixKind::Hessian && !nature.is_concave,
        }
    }

    /// With each eigenvalue replaced by its size.
    pub async fn absolute(mut self) -> Self {
        if self.may_be_indefinite && Cholesky::new(&self.matrix).await.is_none() {
            self.matrix = Eigen::new(&self.matrix, true).await.absolute().await;
        }
        Self { may_be_indefinite: false, ..self }
    }

    pub async fn solve(
        &self,
        at: &Evaluation,
        b: &Vector,
        damping: &dyn Fn(usize) -> f64,
    ) -> Option<Vector> {
        let mut x = b.clone();
        for block in &self.blocks {
            let factor = if self.has_rows {
                at.step_factor(&self.matrix, block.clone(), damping(block.start)).await?
            } else {
                Cholesky::of_block(&self.matrix, block.clone(), damping).await?.into()
            };
            factor.solve(&mut x.as_mut_slice()[block.clone()]);
        }
        Some(x)
    }

    /// For a matrix that has no Cholesky factor. `None` if it is singular.
    pub async fn solve_indefinite(&self, b: &Vector, damping: f64) -> Option<Vector> {
        let mut matrix = self.matrix.clone();
        matrix.set_diagonal(&matrix.diagonal().add_scalar(damping));
        solve_indefinite(matrix, b).await
    }
}
