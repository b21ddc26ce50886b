//! The linear system `(G + λI) d = ∇ln p` of one method at one point.

use super::Guard;
use crate::Result;
use crate::linalg::{Cholesky, Eigen, Matrix, Vector, solve_indefinite};
use crate::objective::{Evaluation, MatrixKind};
use crate::scene::Method;
use std::ops::Range;

pub struct System<'a> {
    pub at: &'a Evaluation,
    pub method: Method,
    pub gradient: Vector,
    /// `G`, unless it is the identity.
    curvature: Option<Matrix>,
    /// `G` is zero outside these diagonal blocks, so each is solved alone.
    blocks: Vec<Range<usize>>,
    /// The damping that the user chose, which is always a multiple of the identity.
    chosen: f64,
}

pub struct Direction {
    pub d: Vector,
    pub damping: f64,
    /// `∇ln p · d`.
    pub slope: f64,
}

pub struct Trial {
    pub at: Evaluation,
    pub rate: f64,
    pub damping: f64,
    pub predicted: f64,
    pub guard: Option<Guard>,
}

/// On data in large units, the same damping for every weight would freeze all but the most
/// sensitive. There the safeguard's share of it is multiplied by these, weight by weight.
pub fn damping_sizes(at: &Evaluation, method: Method) -> Option<&Vector> {
    at.objective.input_sizes.as_ref().filter(|_| method != Method::Gradient)
}

impl<'a> System<'a> {
    pub async fn new(at: &'a Evaluation, method: Method, chosen: f64) -> Result<Self> {
        at.objective.check_size()?;
        let objective = &at.objective;
        let mut curvature = match method {
            Method::Gradient => None,
            Method::Newton | Method::SaddleFree => Some(at.curvature(MatrixKind::Hessian).await),
            Method::NaturalGradient => Some(at.curvature(MatrixKind::Fisher).await),
            Method::Unitwise => Some(at.curvature(MatrixKind::UnitwiseFisher).await),
            Method::EmpiricalFisher => Some(at.curvature(MatrixKind::EmpiricalFisher).await),
        };
        if let (Method::SaddleFree, Some(matrix)) = (method, &mut curvature)
            && !objective.nature.is_concave
            && Cholesky::new(matrix).await.is_none()
        {
            *matrix = Eigen::new(matrix, true).await.absolute().await;
        }
        let blocks = match method {
            Method::Gradient => vec![],
            Method::Unitwise => objective.units(),
            _ if objective.nature.couples_outputs || method == Method::EmpiricalFisher => {
                std::iter::once(0..objective.size()).collect()
            }
            _ => objective.units(),
        };
        Ok(Self { at, method, gradient: at.gradient().await, curvature, blocks, chosen })
    }

    pub fn curvature(&self) -> Matrix {
        self.curvature
            .clone()
            .unwrap_or_else(|| Matrix::identity(self.gradient.len(), self.gradient.len()))
    }

    /// Whether `G` may have negative eigenvalues.
    pub(super) fn may_be_indefinite(&self) -> bool {
        self.method == Method::Newton && !self.at.objective.nature.is_concave
    }

    /// What `damping` adds to entry `(i, i)`.
    pub fn shift(&self, damping: f64, i: usize) -> f64 {
        let sizes = damping_sizes(self.at, self.method);
        sizes.map_or(damping, |sizes| self.chosen + (damping - self.chosen) * sizes[i])
    }

    fn direction(&self, d: Vector, damping: f64) -> Direction {
        Direction { slope: self.gradient.dot(&d), d, damping }
    }

    /// `None` unless `G + λI` is positive definite, which makes the direction one of ascent.
    pub async fn solve(&self, damping: f64) -> Option<Direction> {
        let Some(curvature) = &self.curvature else {
            return Some(self.direction(&self.gradient / (1.0 + damping), damping));
        };
        let mut d = self.gradient.clone();
        for block in &self.blocks {
            // Only `F + A` has rows to refine a factor from, and a network's steps are damped anyway.
            let factor =
                if !self.at.objective.nature.is_linear || self.method == Method::EmpiricalFisher {
                    Cholesky::of_block(curvature, block.clone(), |i| self.shift(damping, i))
                        .await?
                        .into()
                } else {
                    self.at.factor(curvature, block.clone(), damping).await?
                };
            factor.solve(&mut d.as_mut_slice()[block.clone()]);
        }
        Some(self.direction(d, damping))
    }

    /// `None` only if `G + λI` is singular.
    pub async fn solve_any(&self, damping: f64) -> Option<Direction> {
        if let Some(direction) = self.solve(damping).await {
            return Some(direction);
        }
        let mut matrix = self.curvature.clone().filter(|_| self.may_be_indefinite())?;
        matrix.set_diagonal(&matrix.diagonal().add_scalar(damping));
        Some(self.direction(solve_indefinite(matrix, &self.gradient).await?, damping))
    }

    /// Damping that is slight beside both the curvature and the gradient, but not zero.
    pub(super) fn least_damping(&self) -> f64 {
        let diagonal = self.curvature.as_ref().map_or(Vector::zeros(0), Matrix::diagonal);
        let diagonal = diagonal.map_with_location(|i, _, d| {
            d / self.at.objective.input_sizes.as_ref().map_or(1.0, |sizes| sizes[i])
        });
        let softest = diagonal.iter().map(|d| d.abs()).filter(|&d| d > 0.0).reduce(f64::min);
        1e-12 * softest.unwrap_or(0.0).max(self.gradient.amax().clamp(1e-20, 1.0))
    }

    pub(super) async fn attempt(&self, direction: &Direction, rate: f64) -> Option<Trial> {
        let Direction { ref d, damping, slope } = *direction;
        let at = self.at.moved(d, rate).await?;
        // dᵀGd, from (G + λI) d = ∇ln p.
        let damped: f64 =
            d.iter().enumerate().map(|(i, d)| self.shift(damping, i) * (rate * d).powi(2)).sum();
        let predicted = rate * slope - 0.5 * (rate * (rate * slope) - damped);
        Some(Trial { at, rate, damping, predicted, guard: None })
    }
}
