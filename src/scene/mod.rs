//! What the user set up. A [`Scene`] is the format as it is written, with optional parts;
//! a [`State`] is a checked scene with every value filled in.

mod alpha;
mod axis;
mod check;
mod json;
mod layers;
mod layout;
pub(crate) mod migrate;
mod optimiser;
mod reach;
mod spec;
mod state;

pub use alpha::Alpha;
pub use axis::{Axis, LARGE};
pub use json::from_json;
pub use layers::Layers;
pub use layout::{Layer, Layout, Neuron, Weight};
pub use optimiser::{Course, Memory, Method, Moments, Optimiser, Rates, Settings, Stepper};
pub use reach::{LARGEST_BETA, LEAST_BETA};
pub use spec::{ActivationKind, LikelihoodKind, ModelSpec};
pub use state::State;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use tsify::Tsify;

pub const VERSION: u32 = 2;
pub const DEFAULT_ALPHA: f64 = 0.01;
/// A curve's noise by default, as a share of its heights' spread.
pub const USUAL_NOISE: f64 = 0.1;

/// `[x1, x2, class]`, in the user's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "[x1, x2, class]")]
pub struct Point(pub f64, pub f64, pub usize);

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a scene object")]
pub struct Scene {
    pub version: u32,
    pub points: Vec<Point>,
    pub model: ModelSpec,
    #[tsify(optional)]
    pub classes: Option<Vec<String>>,
    /// Default: `bernoulli` for two classes, and `softmax` for more.
    #[tsify(optional)]
    pub likelihood: Option<LikelihoodKind>,
    /// The precision of a curve's noise, in the model's units.
    #[tsify(optional)]
    pub beta: Option<f64>,
    /// Default: centred and scaled if a coordinate exceeds 20 in size, and raw otherwise.
    #[serde(default, deserialize_with = "axis::read")]
    #[tsify(optional, type = "Axis[] | \"raw\"")]
    pub axes: Option<[Axis; 2]>,
    #[tsify(optional)]
    pub alpha: Option<Alpha>,
    #[tsify(optional, type = "number[] | Float64Array")]
    pub weights: Option<Vec<f64>>,
    /// Points that are scored but never fitted.
    #[tsify(optional)]
    pub held_out: Option<Vec<Point>>,
    /// The weights that Rewind returns to. Default: `weights`.
    #[tsify(optional, type = "number[] | Float64Array")]
    pub start: Option<Vec<f64>>,
    #[tsify(optional)]
    pub seed: Option<u64>,
    #[tsify(optional)]
    pub optimiser: Option<Optimiser>,
    /// Ignored, so that the result of `readPoints` can be spread into a scene.
    #[tsify(optional, type = "number[]")]
    pub skipped: Option<IgnoredAny>,
    /// What the page showed when it saved the file. The engine ignores it.
    #[tsify(optional, type = "unknown")]
    pub view: Option<IgnoredAny>,
}

impl Scene {
    pub fn new(points: Vec<Point>, model: ModelSpec) -> Self {
        Self {
            version: VERSION,
            points,
            model,
            classes: None,
            likelihood: None,
            beta: None,
            axes: None,
            alpha: None,
            weights: None,
            held_out: None,
            start: None,
            seed: None,
            optimiser: None,
            skipped: None,
            view: None,
        }
    }
}
