//! The questions that a view can ask about a scene. Each answer has its question's `type`.

use super::Snapshot;
use super::chance::{Cure, cure};
use super::diagram::{Diagram, diagram};
use super::export::{self, Format, Worksheet};
use super::halos::{HaloSource, halos};
use super::heatmaps::{Heatmaps, Viewport, heatmaps};
use super::inspect::{Entry, Inspection, inspect};
use super::landscape::{Landscape, Slice, landscape};
use super::point_row::{SymbolValues, point_row};
use super::posterior::{
    Approximation, Precisions, approximation, covariance, precisions, sampled_boundaries,
};
use super::predictive::{Band, band, moderated};
use super::profile::{Profile, profile};
use super::race::{RacePlan, Runner, race};
use super::resample::{Resampling, resample};
use super::spectrum::{Mode, ModeEffect, Spectrum, mode_effect, spectrum, top_eigenvalues};
use super::steps::{Divergence, Proposal, Trail, divergence, proposals};
use super::surface::{self, Grid, Surface};
use super::sweep::{Candidate, Setting, held_out, sweep};
use super::trials::{Tally, TrialPlan, trials};
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::derivation::{self, CheckedDerivation, Focus, LineText, derive};
use crate::error::length;
use crate::job::share_of;
use crate::scene::Method;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Query {
    Score,
    /// The names of the active weights.
    Labels,
    Surface {
        grid: Grid,
    },
    /// With `point`, that point's own term.
    Heatmaps {
        shown: Vec<MatrixKind>,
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
    /// The lines of the derivation with this name, in TeX.
    DerivationText {
        name: String,
    },
    /// Those lines on the scene, at the selected point and entry.
    Derive {
        name: String,
        #[tsify(optional)]
        point: Option<usize>,
        #[tsify(optional)]
        entry: Option<Entry>,
        /// Takes a line that its source prints wrongly, as Kurita's does 226, as it is printed.
        #[serde(default)]
        misprint: bool,
    },
    Resample {
        draws: usize,
        viewport: Viewport,
    },
    Diagram {
        grid: Grid,
        include: Vec<usize>,
    },
    Landscape {
        slice: Slice,
    },
    /// The landscape of a single weight.
    Profile {
        zoom: f64,
        #[tsify(optional)]
        grid: Option<Grid>,
    },
    /// Of `−H`, then of `F + A`.
    Spectra,
    /// The largest eigenvalues of `−H`, at any size.
    TopEigenvalues {
        count: usize,
    },
    Precisions,
    Covariance {
        viewport: Viewport,
    },
    Samples {
        grid: Grid,
    },
    Moderated {
        grid: Grid,
    },
    /// Around a curve.
    Band {
        grid: Grid,
    },
    Approximation {
        weights: [usize; 2],
    },
    Sweep {
        setting: Setting,
    },
    /// Without `shown`, the covariance.
    MatrixText {
        #[tsify(optional)]
        shown: Option<MatrixKind>,
        format: Format,
    },
    /// For a fit that is no better than chance.
    Cure,
    PointsText,
    Script,
    Worksheet,
    Mode {
        mode: Mode,
        grid: Grid,
    },
    Proposals {
        methods: Vec<Method>,
        grid: Grid,
    },
    /// Of the last step, if there was one.
    Divergence,
    Race {
        plan: RacePlan,
    },
    /// The boundary that each of some other weights would give.
    Boundaries {
        weights: Vec<Vec<f64>>,
        grid: Grid,
    },
    Trials {
        plan: TrialPlan,
    },
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Score(Score),
    Cure(#[tsify(type = "Cure | undefined")] Option<Cure>),
    Labels(Vec<String>),
    Surface(Surface),
    Heatmaps(Heatmaps),
    Inspect(Inspection),
    PointRow(Vec<SymbolValues>),
    Halos(Floats),
    DerivationText(Vec<LineText>),
    Derive(CheckedDerivation),
    Resample(Resampling),
    Diagram(Diagram),
    Landscape(Landscape),
    Profile(Profile),
    Band(#[tsify(type = "Band | undefined")] Option<Band>),
    Spectra([Spectrum; 2]),
    TopEigenvalues(Floats),
    Mode(ModeEffect),
    MatrixText(String),
    PointsText(String),
    Script(String),
    Worksheet(Worksheet),
    Precisions(Precisions),
    Covariance(Heatmaps),
    Samples(Vec<Vec<Floats>>),
    Moderated(Surface),
    Approximation(Approximation),
    Sweep(Vec<Candidate>),
    Proposals(Vec<Proposal>),
    Divergence(Option<Divergence>),
    Race(Vec<Runner>),
    Boundaries(Vec<Vec<Floats>>),
    Trials(Vec<Tally>),
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Score {
    pub log_posterior: f64,
    /// A curve has no mistakes, and has a root mean square error in the user's units instead.
    #[tsify(optional)]
    pub mistakes: Option<usize>,
    #[tsify(optional)]
    pub rms_error: Option<f64>,
    pub held_out: usize,
    #[tsify(optional)]
    pub held_out_mistakes: Option<usize>,
    #[tsify(optional)]
    pub held_out_rms_error: Option<f64>,
}

impl Snapshot {
    pub async fn answer(&self, query: Query, trail: &Trail) -> Result<Answer> {
        let state = &self.state;
        Ok(match query {
            Query::Score => {
                let (at, held) = (self.evaluation().await, held_out(state).await);
                Answer::Score(Score {
                    log_posterior: at.log_posterior,
                    mistakes: at.mistakes(),
                    held_out: state.held_out.len(),
                    rms_error: at.rms_error(),
                    held_out_mistakes: held.as_ref().and_then(|held| held.mistakes()),
                    held_out_rms_error: held.and_then(|held| held.rms_error()),
                })
            }
            Query::Surface { grid } => Answer::Surface(Surface::of(state, grid)?),
            Query::Heatmaps { shown, viewport, point } => {
                let own = point.map(|point| self.of_point(point)).transpose()?;
                Answer::Heatmaps(heatmaps(own.as_ref().unwrap_or(self), &shown, viewport).await?)
            }
            Query::Inspect { entry, point } => {
                Answer::Inspect(inspect(&self.values().await, entry, point).await?)
            }
            Query::Landscape { slice } => {
                Answer::Landscape(landscape(self, &trail.weights, slice).await?)
            }
            Query::Profile { zoom, grid } => {
                Answer::Profile(profile(self, &trail.weights, zoom, grid).await?)
            }
            Query::Band { grid } => Answer::Band(band(self, grid).await?),
            Query::Spectra => Answer::Spectra([
                share_of(0, 2, spectrum(self, MatrixKind::Hessian)).await?,
                share_of(1, 2, spectrum(self, MatrixKind::Fisher)).await?,
            ]),
            Query::TopEigenvalues { count } => {
                Answer::TopEigenvalues(Floats(top_eigenvalues(self, count).await?))
            }
            Query::Mode { mode, grid } => Answer::Mode(mode_effect(self, mode, grid).await?),
            Query::Proposals { methods, grid } => {
                Answer::Proposals(proposals(self, &methods, &grid).await?)
            }
            Query::Divergence => Answer::Divergence(match &trail.last {
                Some(taken) => Some(divergence(self, taken.clone()).await?),
                None => None,
            }),
            Query::Race { plan } => Answer::Race(race(state, plan).await?),
            Query::Boundaries { weights, grid } => {
                let boundary = |weights: &Vec<f64>| {
                    length("weights", weights.len(), state.weights.len())?;
                    surface::boundary_at(state, weights, &grid)
                };
                Answer::Boundaries(weights.iter().map(boundary).collect::<Result<_>>()?)
            }
            Query::Trials { plan } => Answer::Trials(trials(state, &plan).await?),
            Query::Labels => Answer::Labels(self.objective().labels()),
            Query::Precisions => Answer::Precisions(precisions(self).await?),
            Query::Covariance { viewport } => Answer::Covariance(covariance(self, viewport).await?),
            Query::Samples { grid } => Answer::Samples(sampled_boundaries(self, &grid).await?),
            Query::Moderated { grid } => Answer::Moderated(moderated(self, grid).await?),
            Query::Approximation { weights } => {
                Answer::Approximation(approximation(self, weights).await?)
            }
            Query::Cure => Answer::Cure(cure(&self.state, &*self.evaluation().await).await?),
            Query::Sweep { setting } => Answer::Sweep(sweep(state, setting).await?),
            Query::MatrixText { shown, format } => {
                Answer::MatrixText(export::matrix(self, shown, format).await?)
            }
            Query::PointsText => Answer::PointsText(export::points(state)),
            Query::Script => Answer::Script(export::script(self).await?),
            Query::Worksheet => Answer::Worksheet(export::worksheet(self).await?),
            Query::PointRow { point } => {
                Answer::PointRow(point_row(&self.of_point(point)?.values().await, 0)?)
            }
            Query::Halos { source } => Answer::Halos(halos(&self.values().await, source)?),
            Query::DerivationText { name } => {
                Answer::DerivationText(derivation::text(derivation::named(&name)?))
            }
            Query::Derive { name, point, entry, misprint } => {
                let weights = entry.map(|entry| [entry.row, entry.column]);
                let focus = Focus { point, weights, misprint };
                self.objective().check_size()?;
                Answer::Derive(derive(derivation::named(&name)?, self.values().await, focus).await)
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
