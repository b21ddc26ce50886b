//! The Laplace approximation: a Gaussian at the weights, with `Σ = (ΦᵀBΦ + A)⁻¹` (PRML 7.113).
//! For a network, `F` stands where `ΦᵀBΦ` does.

use crate::job::pause;
use crate::linalg::{Factor, Matrix, Panels, Vector};
use crate::objective::{Evaluation, MatrixKind};
use crate::optimise::Position;
use crate::scene::Stepper;
use crate::{Error, Result};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

pub struct Posterior {
    pub at: Rc<Evaluation>,
    pub factor: Factor,
    /// The diagonal of `F`.
    pub information: Vector,
}

/// PRML 7.114, term by term.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Evidence {
    pub likelihood: f64,
    /// `½wᵀAw`.
    pub penalty: f64,
    /// `½Σ ln α`.
    pub precisions: f64,
    /// `½ ln det(F + A)`.
    pub determinant: f64,
    pub total: f64,
}

impl Posterior {
    pub async fn new(at: Rc<Evaluation>) -> Result<Self> {
        at.objective.check_size()?;
        let matrix = at.curvature(MatrixKind::Fisher).await;
        let information = (matrix.diagonal() - &at.objective.alpha).map(|f| f.max(0.0));
        let refusal =
            if at.objective.has_prior() { Error::IllConditioned } else { Error::NoPosterior };
        let factor = at.factor(&matrix, 0..matrix.nrows(), 0.0).await.ok_or(refusal)?;
        Ok(Self { at, factor, information })
    }

    pub fn evidence(&self) -> Result<Evidence> {
        let Evaluation { objective, log_likelihood: likelihood, log_posterior, .. } = &*self.at;
        if objective.alpha.iter().any(|&a| a == 0.0) {
            return Err(Error::NoEvidence);
        }
        let precisions = objective.alpha.iter().fold(0.0, |sum, a| sum + 0.5 * a.ln());
        let determinant = 0.5 * self.factor.log_determinant();
        let total = log_posterior + precisions - determinant;
        Ok(Evidence {
            likelihood: *likelihood,
            penalty: likelihood - log_posterior,
            precisions,
            determinant,
            total,
        })
    }

    /// `S` with `Σ = SᵀS`.
    pub async fn root(&self) -> Matrix {
        let size = self.information.len();
        self.factor.whiten(&Matrix::identity(size, size)).await
    }

    pub async fn covariance(&self) -> Matrix {
        let root = self.root().await;
        pause().await;
        Panels::new(&root).gram().await
    }

    /// The diagonal of `Σ`.
    pub async fn variances(&self) -> Vec<f64> {
        self.root().await.column_iter().map(|column| column.norm_squared()).collect()
    }

    /// Whether Newton's step has next to nothing left to gain.
    pub async fn is_at_maximum(&self) -> bool {
        self.is_within(1e-4).await
    }

    /// Whether it has less than `enough` left to gain.
    pub async fn is_within(&self, enough: f64) -> bool {
        let (gain, lets_go) = self.at.promise(&self.factor, &self.at.gradient().await).await;
        if gain >= enough && self.at.objective.nature.has_kinks {
            // On a kink the gradient promises what no step can have, so steps are tried.
            let mut position =
                Position { at: self.at.clone(), optimiser: Stepper::default(), seed: 0 };
            let has_stepped = position.fit(5, 0.0).await.is_ok();
            return has_stepped
                && position.at.log_posterior - self.at.log_posterior < enough.min(1e-2);
        }
        // A step that gains nothing and still changes a point's curvature is held back by that point.
        gain < enough && !(gain < 1e-9 && lets_go)
    }
}
