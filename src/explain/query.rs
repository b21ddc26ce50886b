//! The questions that a view can ask about a scene. Each answer has its question's `type`.

use super::Snapshot;
use super::heatmaps::{Heatmaps, Shown, Viewport, heatmaps};
use super::surface::{self, Grid, Surface};
use crate::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Query {
    Score,
    Surface { grid: Grid },
    Heatmaps { shown: Vec<Shown>, viewport: Viewport },
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Score(Score),
    Surface(Surface),
    Heatmaps(Heatmaps),
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Score {
    pub log_posterior: f64,
    pub mistakes: usize,
}

impl Snapshot {
    pub async fn answer(&self, query: Query) -> Result<Answer> {
        let state = &self.state;
        Ok(match query {
            Query::Score => {
                let at = self.evaluation().await;
                Answer::Score(Score { log_posterior: at.log_posterior, mistakes: at.mistakes() })
            }
            Query::Surface { grid } => {
                Answer::Surface(Surface::new(surface::logits(state, &state.weights, &grid)?, grid))
            }
            Query::Heatmaps { shown, viewport } => {
                Answer::Heatmaps(heatmaps(self, &shown, viewport).await?)
            }
        })
    }
}
