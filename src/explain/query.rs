//! The questions that a view can ask about a scene. Each answer has its question's `type`.

use super::Snapshot;
use super::derivation::{Derivation, Focus, derive};
use super::diagram::{Diagram, diagram};
use super::halos::{HaloSource, halos};
use super::heatmaps::{Heatmaps, Shown, Viewport, heatmaps};
use super::inspect::{Entry, Inspection, SymbolValues, inspect, point_row};
use super::resample::{Resampling, resample};
use super::surface::{self, Grid, Surface};
use crate::Result;
use crate::arrays::Floats;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Query {
    Score,
    Surface {
        grid: Grid,
    },
    /// With `point`, that point's own term.
    Heatmaps {
        shown: Vec<Shown>,
        viewport: Viewport,
        #[tsify(optional)]
        point: Option<usize>,
    },
    Inspect {
        entry: Entry,
        #[tsify(optional)]
        point: Option<usize>,
    },
    PointRow {
        point: usize,
    },
    Halos {
        source: HaloSource,
    },
    Derive {
        focus: Focus,
    },
    Resample {
        draws: usize,
        viewport: Viewport,
    },
    Diagram {
        grid: Grid,
        include: Vec<usize>,
    },
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Score(Score),
    Surface(Surface),
    Heatmaps(Heatmaps),
    Inspect(Inspection),
    PointRow(Vec<SymbolValues>),
    Halos(Floats),
    Derive(Derivation),
    Resample(Resampling),
    Diagram(Diagram),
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
            Query::Heatmaps { shown, viewport, point } => {
                let own = point.map(|point| self.of_point(point)).transpose()?;
                Answer::Heatmaps(heatmaps(own.as_ref().unwrap_or(self), &shown, viewport).await?)
            }
            Query::Inspect { entry, point } => {
                Answer::Inspect(inspect(&self.values().await, entry, point).await?)
            }
            Query::PointRow { point } => {
                Answer::PointRow(point_row(&self.of_point(point)?.values().await, 0)?)
            }
            Query::Halos { source } => Answer::Halos(halos(&self.values().await, source)?),
            Query::Derive { focus } => {
                self.objective().check_size()?;
                Answer::Derive(derive(&self.values().await, focus).await)
            }
            Query::Resample { draws, viewport } => {
                Answer::Resample(resample(self, draws, viewport).await?)
            }
            Query::Diagram { grid, include } => {
                Answer::Diagram(diagram(state, self.objective(), &grid, &include)?)
            }
        })
    }
}
