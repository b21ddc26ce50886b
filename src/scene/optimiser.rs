//! The optimiser: the settings that the user chose, and what it has learnt along the way.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Settings {
    pub method: Method,
    /// η.
    pub rate: f64,
    /// λ.
    pub damping: f64,
    pub safeguard: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { method: Method::NaturalGradient, rate: 1.0, damping: 0.0, safeguard: true }
    }
}

/// It belongs to the weights: it goes back with them, and starts again with them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// The damping that the safeguard tries first where `ln p` is not concave.
    pub damping: f64,
}

impl Default for Memory {
    fn default() -> Self {
        Self { damping: 1.0 }
    }
}

/// An optimiser at work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Optimiser", into = "Optimiser")]
pub struct Stepper {
    pub settings: Settings,
    pub memory: Memory,
}

impl Stepper {
    /// The same settings, with nothing learnt yet.
    pub fn afresh(self) -> Self {
        Self { settings: self.settings, memory: Memory::default() }
    }

    pub fn with_method(self, method: Method) -> Self {
        Self { settings: Settings { method, ..self.settings }, ..self }
    }
}

/// A scene writes both in one object, so that a script that replaces the settings drops the memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "{ method, rate, damping, safeguard }")]
pub struct Optimiser {
    pub method: Method,
    pub rate: f64,
    pub damping: f64,
    pub safeguard: bool,
    pub memory: f64,
}

impl Default for Optimiser {
    fn default() -> Self {
        Stepper::default().into()
    }
}

impl From<Stepper> for Optimiser {
    fn from(Stepper { settings, memory }: Stepper) -> Self {
        let Settings { method, rate, damping, safeguard } = settings;
        Self { method, rate, damping, safeguard, memory: memory.damping }
    }
}

impl From<Optimiser> for Stepper {
    fn from(Optimiser { method, rate, damping, safeguard, memory }: Optimiser) -> Self {
        let settings = Settings { method, rate, damping, safeguard };
        Self { settings, memory: Memory { damping: memory } }
    }
}
