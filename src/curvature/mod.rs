//! A method's `G`, as something to solve with. The optimisers do not know how it is held.

mod blocks;
pub mod conjugate;
mod diagonal;
mod factor;
mod hessian_free;
mod kronecker;
pub mod lanczos;

use crate::Result;
use crate::limits::Limit;
use crate::linalg::{Matrix, Vector, add_scaled, dot};
use crate::objective::{Evaluation, MatrixKind, Objective};
use crate::scene::{Method, Settings};
use blocks::Blocks;
use diagonal::Diagonal;
use hessian_free::HessianFree;
use kronecker::Kronecker;

pub enum Curvature {
    Identity,
    Blocks(Blocks),
    Diagonal(Diagonal),
    Kronecker(Kronecker),
    Products(HessianFree),
}

pub struct Solved {
    pub d: Vector,
    /// Of conjugate gradients, if they were used.
    pub iterations: Option<usize>,
}

/// Whether a method does without the whole matrix, in its steps and in judging where they end.
pub fn is_matrix_free(objective: &Objective, method: Method) -> bool {
    match method {
        Method::Momentum | Method::Adam | Method::Diagonal | Method::HessianFree => true,
        // It needs the matrix only for its verdict, which is the surer for it while there is room.
        Method::Gradient => objective.check_size().is_err(),
        Method::Kfac => Kronecker::suits(objective),
        _ => false,
    }
}

/// Refuses a model that is too large for the method.
pub fn check_size(objective: &Objective, method: Method) -> Result<()> {
    if !is_matrix_free(objective, method) {
        return objective.check_size();
    }
    if method == Method::Kfac {
        // The inputs' factor of a basis model has a row for each function.
        Limit::ActiveWeights.check(objective.layout.layers()[0].inputs)?;
    }
    Limit::MatrixFreeWeights.check(objective.size())
}

impl Curvature {
    pub async fn of(at: &Evaluation, settings: Settings) -> Self {
        let kind = match settings.method {
            Method::Gradient | Method::Momentum | Method::Adam => return Self::Identity,
            Method::Diagonal => return Self::Diagonal(Diagonal::new(at).await),
            Method::HessianFree => {
                return Self::Products(HessianFree { iterations: settings.iterations });
            }
            Method::Kfac if Kronecker::suits(&at.objective) => {
                return Self::Kronecker(Kronecker::new(at).await);
            }
            Method::Kfac => MatrixKind::Kfac,
            Method::Newton | Method::SaddleFree => MatrixKind::Hessian,
            Method::NaturalGradient => MatrixKind::Fisher,
            Method::Unitwise => MatrixKind::UnitwiseFisher,
            Method::EmpiricalFisher => MatrixKind::EmpiricalFisher,
        };
        let blocks = Blocks::new(at, kind).await;
        Self::Blocks(if settings.method == Method::SaddleFree {
            blocks.absolute().await
        } else {
            blocks
        })
    }

    /// Written out, for a model that is small enough.
    pub async fn dense(&self, at: &Evaluation) -> Matrix {
        match self {
            Self::Identity => Matrix::identity(at.objective.size(), at.objective.size()),
            Self::Blocks(blocks) => blocks.matrix.clone(),
            Self::Diagonal(diagonal) => Matrix::from_diagonal(&diagonal.0),
            Self::Kronecker(_) => at.curvature(MatrixKind::Kfac).await,
            Self::Products(_) => at.curvature(MatrixKind::Fisher).await,
        }
    }

    /// Empty unless it is at hand.
    pub fn diagonal(&self) -> Vector {
        match self {
            Self::Blocks(blocks) => blocks.matrix.diagonal(),
            Self::Diagonal(diagonal) => diagonal.0.clone(),
            _ => Vector::zeros(0),
        }
    }

    pub fn may_be_indefinite(&self) -> bool {
        matches!(self, Self::Blocks(blocks) if blocks.may_be_indefinite)
    }

    /// Solves with `damping(i)` added to entry `(i, i)`. `None` unless that is positive definite.
    /// The damping must be the same for every weight of a basis model, and for K-FAC.
    pub async fn solve(
        &self,
        at: &Evaluation,
        b: &Vector,
        damping: &dyn Fn(usize) -> f64,
    ) -> Option<Solved> {
        let d = match self {
            Self::Identity => b.map_with_location(|i, _, b| b / (1.0 + damping(i))),
            Self::Blocks(blocks) => blocks.solve(at, b, damping).await?,
            Self::Diagonal(diagonal) => diagonal.solve(b, damping)?,
            Self::Kronecker(kronecker) => kronecker.solve(b, damping(0))?,
            Self::Products(products) => return products.solve(at, b, damping).await,
        };
        Some(Solved { d, iterations: None })
    }

    /// For a matrix that may have negative eigenvalues. `None` if it is singular.
    pub async fn solve_indefinite(&self, b: &Vector, damping: f64) -> Option<Solved> {
        let Self::Blocks(blocks @ Blocks { may_be_indefinite: true, .. }) = self else {
            return None;
        };
        Some(Solved { d: blocks.solve_indefinite(b, damping).await?, iterations: None })
    }
}

/// `F + A`, or `−H`, with a shift on its diagonal, as something to multiply by.
pub struct Operator<'a> {
    pub at: &'a Evaluation,
    pub with_residual: bool,
    pub shift: &'a dyn Fn(usize) -> f64,
}

impl Operator<'_> {
    async fn times(&self, v: &Vector) -> Vector {
        let mut product = self.at.curvature_times(v, self.with_residual).await;
        product.iter_mut().enumerate().for_each(|(i, entry)| *entry += (self.shift)(i) * v[i]);
        product
    }
}

/// Makes `vector` orthogonal to some unit vectors that are orthogonal to each other.
fn remove_parts(vector: &mut Vector, units: &[Vector]) {
    for unit in units {
        let part = dot(unit.as_slice(), vector.as_slice());
        add_scaled(vector.as_mut_slice(), -part, unit.as_slice());
    }
}
