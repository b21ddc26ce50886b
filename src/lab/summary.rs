//! What the controls need to know after every command, without computing anything.

use super::Lab;
use super::stamps::Stamps;
use crate::arrays::Floats;
use crate::curvature;
use crate::limits::Limit;
use crate::objective::Nature;
use crate::scene::{Alpha, Axis, LikelihoodKind, Method, ModelSpec, Point, Settings};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// `x1, x2, class` for each point.
    pub points: Floats,
    pub held_out: Floats,
    /// The relevance vectors, once some weight is pruned.
    pub vectors: Vec<usize>,
    pub sparse: bool,
    pub classes: Vec<String>,
    pub axes: [Axis; 2],
    pub model: ModelSpec,
    /// The widths of the hidden layers, if there are any.
    pub hidden: Vec<usize>,
    pub likelihood: LikelihoodKind,
    #[tsify(optional)]
    pub beta: Option<f64>,
    pub nature: Nature,
    /// The name of the first derivation that suits the model and the likelihood.
    pub derivation: &'static str,
    /// Whether a race can stretch `x2`.
    pub can_stretch: bool,
    /// Absent if each weight has its own.
    #[tsify(optional)]
    pub alpha: Option<f64>,
    pub optimiser: Settings,
    /// The rates that the user chose. The other methods follow their defaults.
    pub rates: Vec<(Method, f64)>,
    /// Whether steps follow a memory or a batch, so that the safeguard does not apply.
    pub is_blind: bool,
    /// Whether the chosen method can step although the model is too large for a matrix.
    pub steps_without_matrix: bool,
    pub seed: u64,
    pub stamps: Stamps,
    pub outputs: usize,
    pub active_weights: usize,
    /// The step number of each frame of the timeline.
    pub frames: Floats,
    /// `ln p` at each frame, or nothing before the first step.
    pub log_posteriors: Floats,
    /// After each round of re-estimation, up to the cursor.
    pub log_evidences: Floats,
    /// The number of each of those rounds on the timeline.
    pub rounds: Floats,
    pub cursor: usize,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl Lab {
    pub fn summary(&self) -> Summary {
        let (state, timeline) = (self.state(), &self.history.present.timeline);
        let flat = |points: &[Point]| points.iter().flat_map(|p| [p.0, p.1, p.2 as f64]).collect();
        let (rounds, log_evidences) = timeline.frames[..=timeline.cursor]
            .iter()
            .filter_map(|frame| Some((frame.number as f64, frame.log_evidence?)))
            .unzip();
        let (layout, settings) = (state.layout(), state.optimiser.settings);
        Summary {
            points: flat(&state.points),
            held_out: flat(&state.held_out),
            vectors: if state.is_sparse() { state.vectors() } else { vec![] },
            sparse: state.is_sparse(),
            classes: state.classes.to_vec(),
            axes: (*state.axes).clone(),
            model: state.model,
            hidden: layout.layers()[..layout.depth()].iter().map(|layer| layer.units).collect(),
            likelihood: state.likelihood,
            beta: state.beta,
            nature: state.nature(),
            derivation: crate::derivation::suited(state.model, state.likelihood).name,
            can_stretch: state.can_stretch(),
            alpha: if let Alpha::Shared(alpha) = state.alpha { Some(alpha) } else { None },
            optimiser: settings,
            rates: state.optimiser.rates.iter().map(|(&method, &rate)| (method, rate)).collect(),
            is_blind: settings.is_blind(state.points.len()),
            steps_without_matrix: Limit::ActiveWeights.check(state.active_count()).is_err()
                && curvature::check_size(self.now.objective(), settings.method).is_ok(),
            seed: state.seed,
            stamps: Stamps::new(state),
            outputs: state.outputs(),
            active_weights: state.active_count(),
            frames: timeline.frames.iter().map(|frame| frame.number as f64).collect(),
            log_posteriors: timeline
                .frames
                .iter()
                .filter_map(|frame| frame.log_posterior)
                .collect(),
            log_evidences: Floats(log_evidences),
            rounds: Floats(rounds),
            cursor: timeline.cursor,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
        }
    }
}
