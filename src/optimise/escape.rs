//! The way off a saddle, where the gradient gives no direction.

use super::{Outcome, Position, Step};
use crate::Result;
use crate::linalg::{Eigen, Vector};
use std::rc::Rc;

impl Position {
    /// Moves along the direction in which `ln p` curves upwards most, as far as is best.
    /// Where there is none, it takes an ordinary step.
    pub async fn escape(&mut self) -> Result<Step> {
        let from = self.at.clone();
        from.objective.check_size()?;
        // Unit diagonal, so that one weight's units cannot drown another's curvature.
        let matrix = from.minus_hessian().await;
        let scale = matrix.diagonal().map(|d| 1.0 / (d.abs() + 1.0).sqrt());
        let eigen =
            Eigen::new(&matrix.map_with_location(|i, j, x| x * scale[i] * scale[j]), true).await;
        let Some(last) = eigen.values.iter().rposition(|&value| value < 0.0) else {
            return self.step().await;
        };
        let (direction, mut rate): (Vector, _) =
            (eigen.vectors.column(last).component_mul(&scale), 0.0);
        for length in (-20..4).flat_map(|power| [1.0, -1.0].map(|sign| sign * 2f64.powi(power))) {
            if let Some(there) = from
                .moved(&direction, length)
                .await
                .filter(|t| t.log_posterior > self.at.log_posterior)
            {
                (self.at, rate) = (Rc::new(there), length.abs());
            }
        }
        if rate == 0.0 {
            return self.step().await;
        }
        self.optimiser = self.optimiser.afresh();
        let (before, after, predicted) =
            (from.log_posterior, self.at.log_posterior, -0.5 * eigen.values[last] * rate * rate);
        Ok(Step {
            outcome: Outcome::Moved,
            before,
            after,
            rate,
            damping: 0.0,
            predicted,
            guard: None,
        })
    }
}
