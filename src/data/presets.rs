//! Seeded data sets, each with a model that fits it.

use crate::Result;
use crate::error::between;
use crate::limits::Limit;
use crate::random::{Random, Stream};
use crate::scene::{Alpha, ModelSpec, Point, Scene};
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
    pub const ALL: [Self; 7] = [
        Self::Blobs,
        Self::Xor,
        Self::Moons,
        Self::Circles,
        Self::Spiral,
        Self::Mixture,
        Self::ThreeClasses,
    ];

    /// The suggested size, noise, seed, model and α.
    fn suggestion(self) -> (usize, f64, u64, ModelSpec, f64) {
        let network = |hidden| ModelSpec::Network { hidden };
        match self {
            Self::Blobs => (12, 0.6, 4, ModelSpec::Linear, 0.1),
            Self::Xor => (20, 0.3, 4, network(2), 0.01),
            Self::Moons => (60, 0.18, 1, ModelSpec::Polynomial { degree: 3 }, 0.01),
            Self::Circles => (60, 0.15, 1, ModelSpec::Polynomial { degree: 2 }, 0.1),
            Self::Spiral => (200, 0.02, 10, network(16), 0.001),
            Self::Mixture => (100, 0.4, 1, ModelSpec::Gaussian { width: 1.0 }, 0.1),
            Self::ThreeClasses => (45, 0.4, 1, network(2), 0.02),
        }
    }

    pub fn preset(self) -> Preset {
        let (size, noise, seed, ..) = self.suggestion();
        Preset { shape: self, size, noise, seed }
    }

    fn classes(self) -> usize {
        if self == Self::ThreeClasses { 3 } else { 2 }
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
        }
    }
}

impl Preset {
    pub fn scene(self) -> Result<Scene> {
        Limit::Points.check(self.size)?;
        between("noise", self.noise, 0.0, 100.0)?;
        let (classes, (.., model, alpha)) = (self.shape.classes(), self.shape.suggestion());
        let mut random = Random::new(self.seed, Stream::Preset);
        let points = (0..self.size).map(|n| {
            let centre = self.shape.skeleton(n % classes, n / classes, self.size.div_ceil(classes));
            // Three decimals keep worked examples and links short.
            let [x1, x2] =
                centre.map(|x| ((x + self.noise * random.normal()) * 1e3).round() / 1e3 + 0.0);
            Point(x1, x2, n % classes)
        });
        Ok(Scene {
            classes: Some((0..classes).map(|class| class.to_string()).collect()),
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
