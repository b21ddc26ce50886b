//! The one door into the lab.

use crate::Result;
use crate::data::presets::Preset;
use crate::explain::plane::Plane;
use crate::scene::{Alpha, LikelihoodKind, Method, ModelSpec, Point, from_json};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[serde(deny_unknown_fields)]
pub enum Command {
    AddPoint {
        point: Point,
    },
    /// Scatters `count` points around `centre`, with one standard deviation per axis.
    Spray {
        centre: Point,
        spread: [f64; 2],
        count: usize,
    },
    MovePoint {
        index: usize,
        x1: f64,
        x2: f64,
    },
    SetClass {
        index: usize,
        class: usize,
    },
    RemovePoint {
        index: usize,
    },
    /// Removes the points inside an ellipse.
    Erase {
        centre: [f64; 2],
        radius: [f64; 2],
    },
    Clear,
    /// Takes back the held-out points, then sets aside a seeded `share` of all. The weights start
    /// again if they may have been fitted to those.
    HoldOut {
        share: f64,
    },
    /// Replaces the held-out points. Their `classes` are matched to the scene's by name.
    SetHeldOut {
        points: Vec<Point>,
        classes: Vec<String>,
    },
    /// A third class brings the softmax, and going back to two brings back the sigmoid.
    AddClass,
    /// Gives every class and both axes a name.
    Rename {
        classes: Vec<String>,
        axes: [String; 2],
    },
    /// Removes a class and its points.
    RemoveClass {
        class: usize,
    },
    /// Replaces the points and, unless `keepModel`, the model and α by those suggested.
    Preset {
        preset: Preset,
        keep_model: bool,
    },
    /// Replaces the whole scene by one in JSON.
    Open {
        json: String,
    },
    /// Replaces the scene, the timeline and the history by those that `keep` wrote.
    Resume {
        history: String,
    },
    /// Sets the model, α and the weights together, and makes these the starting weights.
    Adopt {
        model: ModelSpec,
        alpha: Alpha,
        weights: Vec<f64>,
        /// A curve keeps its own unless this is given.
        #[tsify(optional)]
        beta: Option<f64>,
    },
    SetModel {
        model: ModelSpec,
    },
    SetLikelihood {
        likelihood: LikelihoodKind,
    },
    /// Sets the precision of a curve's noise.
    SetBeta {
        beta: f64,
    },
    /// Centres and scales the axes on the points, or goes back to raw units.
    SetScaling {
        standardise: bool,
    },
    SetAlpha {
        alpha: f64,
    },
    /// `rate` is that of `method`, or of the one that is chosen already.
    SetOptimiser {
        #[tsify(optional)]
        method: Option<Method>,
        #[tsify(optional)]
        rate: Option<f64>,
        #[tsify(optional)]
        damping: Option<f64>,
        #[tsify(optional)]
        safeguard: Option<bool>,
    },
    /// Sets one method's rate or, without `rate`, gives it back its default.
    SetRate {
        method: Method,
        #[tsify(optional)]
        rate: Option<f64>,
    },
    /// Finds the rate with which a method climbs highest in `steps` steps from the starting weights.
    TuneRate {
        /// Default: the chosen one.
        #[tsify(optional)]
        method: Option<Method>,
        /// Default: 200.
        #[tsify(optional)]
        steps: Option<usize>,
    },
    /// Sets how many points a step sees: without `batch`, all of them.
    SetBatch {
        #[tsify(optional)]
        batch: Option<usize>,
    },
    /// Sets the most iterations in a Hessian-free step or, without them, leaves that to the method.
    SetIterations {
        #[tsify(optional)]
        iterations: Option<usize>,
    },
    /// Sets every weight, and makes these the starting weights.
    SetWeights {
        weights: Vec<f64>,
    },
    /// Sets one weight, by its place among the active ones, and likewise.
    SetWeight {
        place: usize,
        value: f64,
    },
    /// Moves the weights to a point of a plane, and likewise.
    MoveInPlane {
        plane: Plane,
        to: [f64; 2],
    },
    /// Splits hidden unit `unit` (from 1) into two identical halves, which leaves the outputs as they were.
    CloneUnit {
        unit: usize,
        /// From 1, which is the default.
        #[tsify(optional)]
        layer: Option<usize>,
    },
    /// Sets the weights out of a hidden unit to zero.
    SilenceUnit {
        unit: usize,
        /// From 1, which is the default.
        #[tsify(optional)]
        layer: Option<usize>,
    },
    /// Returns to the starting weights.
    Rewind,
    /// Draws new starting weights from the next seed.
    Redraw,
    Step,
    /// A step along the direction in which `ln p` curves upwards: the way off a saddle.
    Escape,
    /// Takes up to `steps` safeguarded steps of the quickest method, off the timeline.
    Fit {
        steps: usize,
    },
    /// One round of PRML 7.116, on the timeline.
    Reestimate,
    /// Learns α and the weights by sequential learning: if `warm`, from the functions now kept.
    LearnRelevance {
        warm: bool,
    },
    Back,
    /// Goes to a frame of the timeline.
    Seek {
        frame: usize,
    },
    Undo,
    Redo,
    /// Makes the present the earliest that Undo can return to.
    ForgetHistory,
}

/// A command that is nothing but its type.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bare {
    #[serde(rename = "type")]
    _type: String,
}

impl Command {
    pub fn from_json(text: &str) -> Result<Self> {
        use Command::*;
        let command = from_json(text, "command")?;
        // serde lets any field pass beside the tag of a variant that has none.
        if let Clear | AddClass | Rewind | Redraw | Step | Escape | Reestimate | Back | Undo
        | Redo | ForgetHistory = command
        {
            from_json::<Bare>(text, "command")?;
        }
        Ok(command)
    }
}
