//! Climbs to a maximum by whatever is quickest, whichever method the scene has chosen.

use super::{Guard, Outcome, Position, Step};
use crate::Result;
use crate::curvature::is_matrix_free;
use crate::job::pause;
use crate::scene::Method;

/// A fit that is content with gains of this size does not wait for a far point to let go.
const ROUGH: f64 = 1e-5;

impl Position {
    /// Takes at least one step and at most `most`, until one gains less than `enough`, and reports
    /// the last. The settings stay.
    pub async fn fit(&mut self, most: usize, enough: f64) -> Result<Step> {
        let chosen = std::mem::take(&mut self.optimiser.settings);
        self.optimiser.memory = self.optimiser.memory.at_rest();
        // A model that is too large for a matrix is fitted only if the chosen method could step on it.
        let objective = self.at.objective.clone();
        let is_large = objective.check_size().is_err() && is_matrix_free(&objective, chosen.method);
        let [far, near] = if is_large {
            [Method::HessianFree; 2]
        } else {
            [Method::NaturalGradient, Method::Newton]
        };
        self.optimiser.settings.method = far;
        let mut before = self.at.clone();
        let mut step = self.step().await?;
        for _ in 1..most {
            let is_slight =
                step.after - step.before < enough && step.guard.is_none_or(|g| g == Guard::Caution);
            let may_hide_more = || enough < ROUGH && before.is_let_go_at(&self.at);
            if step.outcome != Outcome::Moved || (is_slight && !may_hide_more()) {
                break;
            }
            before = self.at.clone();
            // The natural gradient is the surer far from the top, and Newton the quicker near it.
            self.optimiser.settings.method =
                if step.after - step.before < 1e-3 { near } else { far };
            pause().await;
            step = self.step().await?;
        }
        self.optimiser.settings = chosen;
        Ok(step)
    }
}
