//! The way off a saddle, where the gradient gives no direction.

use super::system::Trial;
use super::{Outcome, Position, Step};
use crate::Result;
use crate::curvature::{self, lanczos};
use crate::linalg::{Eigen, Matrix, Vector};
use crate::objective::Evaluation;
use crate::scene::Memory;

/// The best point along the direction in which `ln p` curves upwards most, if any is higher.
pub(super) async fn way_up(from: &Evaluation, minus_hessian: &Matrix) -> Option<Trial> {
    // Unit diagonal, so that one weight's units cannot drown another's curvature.
    let scale = minus_hessian.diagonal().map(|d| 1.0 / (d.abs() + 1.0).sqrt());
    let eigen =
        Eigen::new(&minus_hessian.map_with_location(|i, j, x| x * scale[i] * scale[j]), true).await;
    let last = eigen.values.iter().rposition(|&value| value < 0.0)?;
    let direction: Vector = eigen.vectors.column(last).component_mul(&scale);
    best_along(from, &direction, eigen.values[last]).await
}

/// `curvature` is that of `−H` along `direction`.
pub(super) async fn best_along(
    from: &Evaluation,
    direction: &Vector,
    curvature: f64,
) -> Option<Trial> {
    let mut best: Option<Trial> = None;
    for length in (-20..4).flat_map(|power| [1.0, -1.0].map(|sign| sign * 2f64.powi(power))) {
        let to_beat = best.as_ref().map_or(from.log_posterior, |best| best.at.log_posterior);
        if let Some(at) =
            from.moved(direction, length).await.filter(|at| at.log_posterior > to_beat)
        {
            let predicted = -0.5 * curvature * length * length;
            best = Some(Trial {
                at,
                rate: length.abs(),
                damping: 0.0,
                predicted,
                guard: None,
                iterations: None,
            });
        }
    }
    best
}

impl Position {
    /// Leaves a saddle. Anywhere else it may take an ordinary step.
    pub async fn escape(&mut self) -> Result<Step> {
        let (at, method) = (self.at.clone(), self.optimiser.settings.method);
        curvature::check_size(&at.objective, method)?;
        let up = if curvature::is_matrix_free(&at.objective, method) && at.objective.size() > 0 {
            let least = lanczos::least(&at).await;
            if least.value < 0.0 { best_along(&at, &least.vector, least.value).await } else { None }
        } else {
            way_up(&at, &at.minus_hessian().await).await
        };
        let Some(trial) = up else { return self.step().await };
        self.optimiser.memory = Memory::default();
        Ok(self.take(trial, Outcome::Moved))
    }
}
