//! The linear system `(G + λI) d = ∇ln p` of one method at one point.

use super::Guard;
use crate::Result;
use crate::curvature::{self, Curvature, Solved};
use crate::linalg::Vector;
use crate::objective::Evaluation;
use crate::scene::{Method, Settings};

pub struct System<'a> {
    pub at: &'a Evaluation,
    pub method: Method,
    pub gradient: Vector,
    pub curvature: Curvature,
    /// The damping that the user chose, which is always a multiple of the identity.
    chosen: f64,
}

pub struct Direction {
    pub d: Vector,
    pub damping: f64,
    /// `∇ln p · d`.
    pub slope: f64,
    pub iterations: Option<usize>,
}

pub struct Trial {
    pub at: Evaluation,
    pub rate: f64,
    pub damping: f64,
    pub predicted: f64,
    pub guard: Option<Guard>,
    pub iterations: Option<usize>,
}

/// On data in large units, the same damping for every weight would freeze all but the most
/// sensitive. There the safeguard's share of it is multiplied by these, weight by weight. K-FAC's
/// factors allow only one damping.
pub fn damping_sizes(at: &Evaluation, method: Method) -> Option<&Vector> {
    at.objective.input_sizes.as_ref().filter(|_| !matches!(method, Method::Gradient | Method::Kfac))
}

impl<'a> System<'a> {
    pub async fn new(at: &'a Evaluation, settings: Settings) -> Result<Self> {
        let Settings { method, damping: chosen, .. } = settings;
        curvature::check_size(&at.objective, method)?;
        let curvature = Curvature::of(at, settings).await;
        Ok(Self { at, method, gradient: at.gradient().await, curvature, chosen })
    }

    /// What `damping` adds to entry `(i, i)`.
    pub fn shift(&self, damping: f64, i: usize) -> f64 {
        let sizes = damping_sizes(self.at, self.method);
        sizes.map_or(damping, |sizes| self.chosen + (damping - self.chosen) * sizes[i])
    }

    fn direction(&self, Solved { d, iterations }: Solved, damping: f64) -> Direction {
        Direction { slope: self.gradient.dot(&d), d, damping, iterations }
    }

    /// `None` unless `G + λI` is positive definite, which makes the direction one of ascent.
    pub async fn solve(&self, damping: f64) -> Option<Direction> {
        let d = self.curvature.solve(self.at, &self.gradient, &|i| self.shift(damping, i)).await?;
        Some(self.direction(d, damping))
    }

    /// `None` only if `G + λI` is singular.
    pub async fn solve_any(&self, damping: f64) -> Option<Direction> {
        if let Some(direction) = self.solve(damping).await {
            return Some(direction);
        }
        Some(
            self.direction(
                self.curvature.solve_indefinite(&self.gradient, damping).await?,
                damping,
            ),
        )
    }

    /// Damping that is slight beside both the curvature and the gradient, but not zero.
    pub(super) fn least_damping(&self) -> f64 {
        let diagonal = self.curvature.diagonal().map_with_location(|i, _, d| {
            d / self.at.objective.input_sizes.as_ref().map_or(1.0, |sizes| sizes[i])
        });
        let softest = diagonal.iter().map(|d| d.abs()).filter(|&d| d > 0.0).reduce(f64::min);
        1e-12 * softest.unwrap_or(0.0).max(self.gradient.amax().clamp(1e-20, 1.0))
    }

    pub(super) async fn attempt(&self, direction: &Direction, rate: f64) -> Option<Trial> {
        let Direction { ref d, damping, slope, iterations } = *direction;
        let at = self.at.moved(d, rate).await?;
        // dᵀGd, from (G + λI) d = ∇ln p.
        let damped: f64 =
            d.iter().enumerate().map(|(i, d)| self.shift(damping, i) * (rate * d).powi(2)).sum();
        let predicted = rate * slope - 0.5 * (rate * (rate * slope) - damped);
        Some(Trial { at, rate, damping, predicted, guard: None, iterations })
    }
}
