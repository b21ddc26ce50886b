//! The optimiser: the settings that the user chose, and what it has learnt along the way.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use tsify::Tsify;

/// Momentum and Adam take their direction from their memory. Each of the others is only its choice
/// of `G` in `(G + λI) d = ∇ln p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Gradient,
    Newton,
    NaturalGradient,
    Unitwise,
    SaddleFree,
    EmpiricalFisher,
    Momentum,
    Adam,
    Diagonal,
    Kfac,
    HessianFree,
}

impl Method {
    pub const ALL: [Self; 11] = [
        Self::Gradient,
        Self::Newton,
        Self::NaturalGradient,
        Self::Unitwise,
        Self::SaddleFree,
        Self::EmpiricalFisher,
        Self::Momentum,
        Self::Adam,
        Self::Diagonal,
        Self::Kfac,
        Self::HessianFree,
    ];

    /// Whether its direction comes from earlier gradients too, and so may lead downhill.
    pub fn has_inertia(self) -> bool {
        matches!(self, Self::Momentum | Self::Adam)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Settings {
    pub method: Method,
    /// η, for this method.
    pub rate: f64,
    /// λ.
    pub damping: f64,
    pub safeguard: bool,
    /// How many points a step sees, unless it is all of them.
    #[tsify(optional)]
    pub batch: Option<usize>,
    /// The most conjugate-gradient iterations in a Hessian-free step, if the user chose it.
    #[tsify(optional)]
    pub iterations: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        let method = Method::NaturalGradient;
        Self { method, rate: 1.0, damping: 0.0, safeguard: true, batch: None, iterations: None }
    }
}

impl Settings {
    /// The size of a batch, unless it would hold all of the `points`.
    pub fn batch_of(self, points: usize) -> Option<usize> {
        self.batch.filter(|&size| size < points)
    }

    pub fn is_blind(self, points: usize) -> bool {
        self.method.has_inertia() || self.batch_of(points).is_some()
    }
}

/// The rates that the user chose. A method that has none follows its default for the scene.
pub type Rates = BTreeMap<Method, f64>;

/// Adam's running averages of the gradient and of its square.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Moments {
    pub steps: u64,
    pub mean: Vec<f64>,
    pub square: Vec<f64>,
}

/// The steps that have been taken without the safeguard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Course {
    /// With the seed, it says which batch comes next.
    pub steps: u64,
    /// `ln p` before the first of them.
    pub began: f64,
}

/// It belongs to the weights: it goes back with them, and starts again with them. Its lists cover
/// the active weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    /// The damping that the safeguard tries first where `ln p` is not concave.
    pub damping: f64,
    pub course: Option<Course>,
    pub velocity: Option<Rc<Vec<f64>>>,
    pub moments: Option<Rc<Moments>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { damping: 1.0, course: None, velocity: None, moments: None }
    }
}

impl Memory {
    /// What is left when another method takes over, or the weights are moved by other means.
    pub fn at_rest(&self) -> Self {
        Self { damping: self.damping, ..Self::default() }
    }

    /// Each list, with its name in a scene.
    pub fn lists(&self) -> Vec<(&'static str, &[f64])> {
        let mut lists = vec![];
        lists.extend(self.velocity.as_ref().map(|list| ("optimiser.velocity", &list[..])));
        if let Some(moments) = &self.moments {
            lists.push(("optimiser.moments.mean", &moments.mean));
            lists.push(("optimiser.moments.square", &moments.square));
        }
        lists
    }
}

/// An optimiser at work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Optimiser", into = "Optimiser")]
pub struct Stepper {
    pub settings: Settings,
    pub rates: Rc<Rates>,
    pub memory: Memory,
}

/// A scene writes all three in one object, so that a script that replaces the settings drops the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "{ method, rate, damping, safeguard }")]
pub struct Optimiser {
    pub method: Method,
    /// Default: the method's entry in `rates`, or else its own default.
    #[tsify(type = "number")]
    pub rate: Option<f64>,
    pub damping: f64,
    pub safeguard: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iterations: Option<usize>,
    #[serde(skip_serializing_if = "Rates::is_empty")]
    #[tsify(type = "Partial<Record<Method, number>>")]
    pub rates: Rates,
    pub memory: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<Course>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<Rc<Vec<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moments: Option<Rc<Moments>>,
}

impl Default for Optimiser {
    fn default() -> Self {
        let mut written = Self::from(Stepper::default());
        written.rate = None;
        written
    }
}

impl From<Stepper> for Optimiser {
    fn from(Stepper { settings, rates, memory }: Stepper) -> Self {
        let Settings { method, rate, damping, safeguard, batch, iterations } = settings;
        let Memory { damping: memory, course, velocity, moments } = memory;
        let (rate, rates) = (Some(rate), Rc::unwrap_or_clone(rates));
        Self {
            method,
            rate,
            damping,
            safeguard,
            batch,
            iterations,
            rates,
            memory,
            course,
            velocity,
            moments,
        }
    }
}

impl From<Optimiser> for Stepper {
    /// A rate that is left to its default is 1 until the lab has looked at the scene.
    fn from(written: Optimiser) -> Self {
        let Optimiser { method, damping, safeguard, batch, iterations, mut rates, .. } = written;
        rates.extend(written.rate.map(|rate| (method, rate)));
        let rate = rates.get(&method).copied().unwrap_or(1.0);
        Self {
            settings: Settings { method, rate, damping, safeguard, batch, iterations },
            rates: rates.into(),
            memory: Memory {
                damping: written.memory,
                course: written.course,
                velocity: written.velocity.filter(|_| method == Method::Momentum),
                moments: written.moments.filter(|_| method == Method::Adam),
            },
        }
    }
}
