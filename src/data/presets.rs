//! Seeded data sets, each with a model that fits it.

use crate::Result;
use crate::error::between;
use crate::limits::Limit;
use crate::random::{Random, Stream};
use crate::scene::{ActivationKind, Alpha, Layers, LikelihoodKind, ModelSpec, Point, Scene};
use serde::{Deserialize, Serialize};
use std::f64::consts::{PI, TAU};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Blobs,
    Xor,
    Moons,
    Circles,
    Spiral,
    Mixture,
    ThreeClasses,
    /// The curve that PRML §1.1 fits with polynomials.
    Sine,
    /// Tipping's test of the relevance vector machine.
    Sinc,
    Stairs,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub shape: Shape,
    pub size: usize,
    /// The standard deviation of the scatter around the shape.
    pub noise: f64,
    pub seed: u64,
}

impl Shape {
    pub const ALL: [Self; 10] = [
        Self::Blobs,
        Self::Xor,
        Self::Moons,
        Self::Circles,
        Self::Spiral,
        Self::Mixture,
        Self::ThreeClasses,
        Self::Sine,
        Self::Sinc,
        Self::Stairs,
    ];

    /// The suggested size, noise, seed, model and α.
    fn suggestion(self) -> (usize, f64, u64, ModelSpec, f64) {
        let network = ModelSpec::network;
        let tanh = |hidden| ModelSpec::Network {
            hidden: Layers::one(hidden),
            activation: ActivationKind::Tanh,
        };
        match self {
            Self::Blobs => (12, 0.6, 4, ModelSpec::Linear, 0.1),
            Self::Xor => (20, 0.3, 4, network(2), 0.01),
            Self::Moons => (60, 0.18, 1, ModelSpec::Polynomial { degree: 3 }, 0.01),
            Self::Circles => (60, 0.15, 1, ModelSpec::Polynomial { degree: 2 }, 0.1),
            Self::Spiral => (200, 0.02, 10, network(16), 0.001),
            Self::Mixture => (100, 0.4, 1, ModelSpec::Gaussian { width: 1.0 }, 0.1),
            Self::ThreeClasses => (45, 0.4, 1, network(2), 0.02),
            Self::Sine => (12, 0.2, 1, ModelSpec::Polynomial { degree: 3 }, 0.01),
            Self::Sinc => (100, 0.1, 1, ModelSpec::Gaussian { width: 3.0 }, 1.0),
            Self::Stairs => (40, 0.1, 1, tanh(3), 0.01),
        }
    }

    pub fn preset(self) -> Preset {
        let (size, noise, seed, ..) = self.suggestion();
        Preset { shape: self, size, noise, seed }
    }

    fn classes(self) -> usize {
        match self {
            Self::Sine | Self::Sinc | Self::Stairs => 1,
            Self::ThreeClasses => 3,
            _ => 2,
        }
    }

    pub fn is_curve(self) -> bool {
        self.classes() == 1
    }

    /// Where the `n`th of a class's `count` points lies, before noise.
    fn skeleton(self, class: usize, n: usize, count: usize) -> [f64; 2] {
        // libm gives the same digits on every machine.
        let polar = |radius: f64, angle| [radius * libm::cos(angle), radius * libm::sin(angle)];
        let along = (n as f64 + 0.5) / count as f64;
        let side = if class == 0 { -1.0 } else { 1.0 };
        let which = if n.is_multiple_of(2) { -1.0 } else { 1.0 };
        match self {
            Self::Blobs => [0.8 * side, 0.6 * side],
            Self::Xor => [which, -which * side],
            Self::Moons => {
                let [x1, x2] = polar(1.3, PI * along);
                [side * (0.65 - x1), side * (0.3 - x2)]
            }
            Self::Circles => polar(1.15 - 0.5 * side, TAU * along),
            Self::Spiral => polar(side * (0.1 + 1.9 * along), 1.75 * TAU * along),
            Self::Mixture => [1.1 * which + 0.25 * side, 0.5 * side],
            Self::ThreeClasses => polar(1.2, TAU * (0.25 + class as f64 / 3.0)),
            Self::Sine => [4.0 * along - 2.0, libm::sin(TAU * along)],
            Self::Sinc => {
                let x = 20.0 * n as f64 / (count.max(2) - 1) as f64 - 10.0;
                [x, if x == 0.0 { 1.0 } else { libm::sin(x) / x }]
            }
            Self::Stairs => {
                let x = 4.0 * along - 2.0;
                [x, 0.5 * (libm::tanh(5.0 * (x + 0.8)) + libm::tanh(5.0 * (x - 0.8)))]
            }
        }
    }
}

impl Preset {
    pub fn scene(self) -> Result<Scene> {
        Limit::Points.check(self.size)?;
        between("noise", self.noise, 0.0, 100.0)?;
        let (classes, (.., model, alpha)) = (self.shape.classes(), self.shape.suggestion());
        let is_curve = self.shape.is_curve();
        let mut random = Random::new(self.seed, Stream::Preset);
        let points = (0..self.size).map(|n| {
            let centre = self.shape.skeleton(n % classes, n / classes, self.size.div_ceil(classes));
            let scatter = [if is_curve { 0.0 } else { self.noise }, self.noise];
            // Three decimals keep worked examples and links short.
            let [x1, x2] = [0, 1]
                .map(|i| ((centre[i] + scatter[i] * random.normal()) * 1e3).round() / 1e3 + 0.0);
            Point(x1, x2, n % classes)
        });
        Ok(Scene {
            classes: Some((0..classes).map(|class| class.to_string()).collect()),
            likelihood: is_curve.then_some(LikelihoodKind::Gaussian),
            // A curve that has no noise still needs a β, and one for the rounding would be harsh.
            beta: is_curve.then(|| self.noise.max(0.01).powi(-2)),
            alpha: Some(Alpha::Shared(alpha)),
            seed: Some(self.seed),
            ..Scene::new(points.collect(), model)
        })
    }
}

/// What the page opens on: a dozen points and a boundary that is plainly wrong.
pub fn opening() -> Scene {
    let blobs = Shape::Blobs.preset().scene().expect("the suggested preset is within the limits");
    Scene { weights: Some(vec![-0.5, -0.7, 0.6]), ..blobs }
}
