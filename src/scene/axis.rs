//! From the user's units to the model's.

use super::Point;
use crate::limits::LARGEST_NUMBER;
use serde::de::{self, Deserializer, Unexpected, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Serialize};
use std::fmt;
use tsify::Tsify;

/// A coordinate beyond this is far from unit size, for which the priors and the starts are made.
pub const LARGE: f64 = 20.0;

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

    pub(super) fn both_raw() -> [Self; 2] {
        [Self::raw("x1"), Self::raw("x2")]
    }

    /// For a scene that names no axes.
    pub(super) fn suiting(points: &[Point]) -> [Self; 2] {
        if points.iter().any(|p| p.0.abs().max(p.1.abs()) > LARGE) {
            Self::standardising(["x1".into(), "x2".into()], points)
        } else {
            Self::both_raw()
        }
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

    pub fn to_user(&self, x: f64) -> f64 {
        self.centre + x * self.scale
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Option<[Axis; 2]>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("two axes, or \"raw\"")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        match text {
            "raw" => Ok(Some(Axis::both_raw())),
            _ => Err(E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(list)).map(Some)
    }
}

pub(super) fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Option<[Axis; 2]>, D::Error> {
    input.deserialize_any(Reader)
}
