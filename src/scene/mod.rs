//! What the user set up. A [`Scene`] is the format as it is written, with optional parts;
//! a [`State`] is a checked scene with every value filled in.

mod alpha;
mod check;
mod json;
mod spec;

pub use alpha::Alpha;
pub use json::from_json;
pub use spec::ModelSpec;

use crate::limits::LARGEST_NUMBER;
use crate::random::{Random, Stream};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::rc::Rc;
use tsify::Tsify;

pub const VERSION: u32 = 1;
pub const DEFAULT_ALPHA: f64 = 0.01;

/// `[x1, x2, class]`, in the user's units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "[x1, x2, class]")]
pub struct Point(pub f64, pub f64, pub usize);

/// The model sees `(x − centre)/scale`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "{ name, centre, scale }")]
#[tsify(type = "{ name: string; centre: number; scale: number }")]
pub struct Axis {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub centre: f64,
    #[serde(default = "one")]
    pub scale: f64,
}

fn one() -> f64 {
    1.0
}

impl Axis {
    pub fn raw(name: &str) -> Self {
        Self { name: name.into(), centre: 0.0, scale: 1.0 }
    }

    /// Axes on which `points` have mean 0 and, unless they all coincide, standard deviation 1.
    pub fn standardising([first, second]: [String; 2], points: &[Point]) -> [Self; 2] {
        let axis = |name, x: fn(&Point) -> f64| {
            let count = points.len().max(1) as f64;
            let centre = points.iter().map(x).sum::<f64>() / count + 0.0;
            let spread =
                (points.iter().map(|p| (x(p) - centre).powi(2)).sum::<f64>() / count).sqrt();
            let varies = spread > (1e-12 * centre.abs()).max(1.0 / LARGEST_NUMBER);
            Self { name, centre, scale: if varies { spread } else { 1.0 } }
        };
        [axis(first, |p| p.0), axis(second, |p| p.1)]
    }

    pub fn to_model(&self, x: f64) -> f64 {
        (x - self.centre) / self.scale
    }
}

/// A method is only its choice of `G` in `(G + λI) d = ∇ln p`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Gradient,
    Newton,
    NaturalGradient,
    Unitwise,
    SaddleFree,
    EmpiricalFisher,
}

impl Method {
    pub const ALL: [Self; 6] = [
        Self::Gradient,
        Self::Newton,
        Self::NaturalGradient,
        Self::Unitwise,
        Self::SaddleFree,
        Self::EmpiricalFisher,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "{ method, rate, damping, safeguard }")]
pub struct Optimiser {
    pub method: Method,
    /// η.
    pub rate: f64,
    /// λ.
    pub damping: f64,
    pub safeguard: bool,
    /// The damping that the safeguard tries first on a network.
    pub memory: f64,
}

impl Default for Optimiser {
    fn default() -> Self {
        let method = Method::NaturalGradient;
        Self { method, rate: 1.0, damping: 0.0, safeguard: true, memory: 1.0 }
    }
}

impl Optimiser {
    /// The same settings, without what the safeguard has learnt.
    pub fn afresh(self) -> Self {
        Self { memory: Self::default().memory, ..self }
    }
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a scene object")]
pub struct Scene {
    pub version: u32,
    pub points: Vec<Point>,
    pub model: ModelSpec,
    #[tsify(optional)]
    pub classes: Option<Vec<String>>,
    #[tsify(optional, type = "Axis[]")]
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

/// Large parts are shared, so that a copy for the history costs only what changed.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub version: u32,
    pub points: Rc<Vec<Point>>,
    pub held_out: Rc<Vec<Point>>,
    pub classes: Rc<Vec<String>>,
    pub axes: Rc<[Axis; 2]>,
    pub model: ModelSpec,
    pub alpha: Alpha,
    pub weights: Rc<Vec<f64>>,
    pub start: Rc<Vec<f64>>,
    pub seed: u64,
    #[tsify(type = "Required<Optimiser>")]
    pub optimiser: Optimiser,
}

impl State {
    /// Two classes share one output; more have one each.
    pub fn outputs(&self) -> usize {
        if self.classes.len() > 2 { self.classes.len() } else { 1 }
    }

    pub fn weight_count(&self) -> usize {
        self.model.weight_count(self.points.len(), self.outputs())
    }

    /// A position in the user's units, as the model sees it.
    pub fn input(&self, x1: f64, x2: f64) -> [f64; 2] {
        [self.axes[0].to_model(x1), self.axes[1].to_model(x2)]
    }

    pub fn inputs(&self) -> Vec<[f64; 2]> {
        self.points.iter().map(|p| self.input(p.0, p.1)).collect()
    }

    /// N(0, 1) draws from `seed`, with pruned weights left at zero.
    pub fn drawn_weights(&self, seed: u64) -> Vec<f64> {
        let mut random = Random::new(seed, Stream::Weights);
        (0..self.weight_count())
            .map(|i| (random.normal(), self.alpha.is_active(i)))
            .map(|(w, active)| if active { w } else { 0.0 })
            .collect()
    }

    pub fn default_weights(&self) -> Vec<f64> {
        match self.model {
            ModelSpec::Network { .. } => self.drawn_weights(self.seed),
            _ => vec![0.0; self.weight_count()],
        }
    }

    /// Makes `weights` both the current and the starting ones.
    pub fn start_from(&mut self, weights: Vec<f64>) {
        self.weights = Rc::new(weights);
        self.start = self.weights.clone();
        self.optimiser = self.optimiser.afresh();
    }
}
