//! A method's `G`, as something to solve with. The optimisers do not know how it is held.

mod factor;

use crate::linalg::{Cholesky, Eigen, Matrix, Vector, solve_indefinite};
use crate::objective::{Evaluation, MatrixKind};
use crate::scene::Method;
use std::ops::Range;

pub enum Curvature {
    Identity,
    Blocks(Blocks),
}

/// A matrix that is zero outside some diagonal blocks, so that each is solved alone.
pub struct Blocks {
    matrix: Matrix,
    blocks: Vec<Range<usize>>,
    /// Whether each block is that of `F + A`, and so has rows to refine its factor from.
    has_rows: bool,
    may_be_indefinite: bool,
}

impl Curvature {
    pub async fn of(at: &Evaluation, method: Method) -> Self {
        let (objective, nature) = (&at.objective, at.objective.nature);
        let kind = match method {
            Method::Gradient => return Self::Identity,
            Method::Newton | Method::SaddleFree => MatrixKind::Hessian,
            Method::NaturalGradient => MatrixKind::Fisher,
            Method::Unitwise => MatrixKind::UnitwiseFisher,
            Method::EmpiricalFisher => MatrixKind::EmpiricalFisher,
        };
        let mut matrix = at.curvature(kind).await;
        if method == Method::SaddleFree
            && !nature.is_concave
            && Cholesky::new(&matrix).await.is_none()
        {
            matrix = Eigen::new(&matrix, true).await.absolute().await;
        }
        let is_by_unit = match kind {
            MatrixKind::UnitwiseFisher => true,
            // One point's label moves all of its outputs, even where the model's own labels do not.
            MatrixKind::EmpiricalFisher => false,
            _ => !nature.couples_outputs,
        };
        let whole = || std::iter::once(0..objective.size()).collect();
        Self::Blocks(Blocks {
            matrix,
            blocks: if is_by_unit { objective.units() } else { whole() },
            // A network's steps are damped anyway.
            has_rows: nature.is_linear && kind != MatrixKind::EmpiricalFisher,
            may_be_indefinite: method == Method::Newton && !nature.is_concave,
        })
    }

    pub fn dense(&self, size: usize) -> Matrix {
        match self {
            Self::Identity => Matrix::identity(size, size),
            Self::Blocks(blocks) => blocks.matrix.clone(),
        }
    }

    /// Empty for the identity, which says nothing of the objective.
    pub fn diagonal(&self) -> Vector {
        match self {
            Self::Identity => Vector::zeros(0),
            Self::Blocks(blocks) => blocks.matrix.diagonal(),
        }
    }

    pub fn may_be_indefinite(&self) -> bool {
        matches!(self, Self::Blocks(Blocks { may_be_indefinite: true, .. }))
    }

    /// Solves with `damping(i)` added to entry `(i, i)`. `None` unless that is positive definite.
    /// The damping must be the same for every weight, unless the model is a network.
    pub async fn solve(
        &self,
        at: &Evaluation,
        b: &Vector,
        damping: impl Fn(usize) -> f64,
    ) -> Option<Vector> {
        let Self::Blocks(Blocks { matrix, blocks, has_rows, .. }) = self else {
            return Some(b.map_with_location(|i, _, b| b / (1.0 + damping(i))));
        };
        let mut x = b.clone();
        for block in blocks {
            let factor = if *has_rows {
                at.step_factor(matrix, block.clone(), damping(block.start)).await?
            } else {
                Cholesky::of_block(matrix, block.clone(), &damping).await?.into()
            };
            factor.solve(&mut x.as_mut_slice()[block.clone()]);
        }
        Some(x)
    }

    /// For a matrix that has no Cholesky factor. `None` if it is singular.
    pub async fn solve_indefinite(&self, b: &Vector, damping: f64) -> Option<Vector> {
        let Self::Blocks(Blocks { matrix, may_be_indefinite: true, .. }) = self else {
            return None;
        };
        let mut matrix = matrix.clone();
        matrix.set_diagonal(&matrix.diagonal().add_scalar(damping));
        solve_indefinite(matrix, b).await
    }
}
