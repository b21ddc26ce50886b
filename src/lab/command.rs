//! The one door into the lab.

use crate::bayes::Relevance;
use crate::data::presets::Preset;
use crate::explain::diagnosis::Cause;
use crate::explain::plane::Plane;
use crate::optimise::Step;
use crate::scene::{Method, ModelSpec, Point};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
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
    /// Takes back the held-out points, then sets aside a seeded `share` of all.
    HoldOut {
        share: f64,
    },
    /// Replaces the held-out points. Their `classes` are matched to the scene's by name.
    SetHeldOut {
        points: Vec<Point>,
        classes: Vec<String>,
    },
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
    SetModel {
        model: ModelSpec,
    },
    /// Centres and scales the axes on the points, or goes back to raw units.
    SetScaling {
        standardise: bool,
    },
    SetAlpha {
        alpha: f64,
    },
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
    },
    /// Sets the weights out of a hidden unit to zero.
    SilenceUnit {
        unit: usize,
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

/// What a command did.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Report {
    pub changed: bool,
    /// The step's number on the timeline.
    pub number: usize,
    #[tsify(optional)]
    pub step: Option<Step>,
    /// After a step, how many points are on the wrong side.
    #[tsify(optional)]
    pub mistakes: Option<usize>,
    #[tsify(optional)]
    pub cause: Option<Cause>,
    #[tsify(optional)]
    pub relevance: Option<Relevance>,
    /// Whether the same command again would get further.
    pub unfinished: bool,
}
