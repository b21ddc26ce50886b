//! The choice of model, as the scene format has it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ModelSpec {
    Linear,
    Polynomial { degree: usize },
    Gaussian { width: f64 },
    Network { hidden: usize },
}

impl ModelSpec {
    pub fn weight_count(self, points: usize, outputs: usize) -> usize {
        match self {
            Self::Linear => 3 * outputs,
            Self::Polynomial { degree } => (degree + 1) * (degree + 2) / 2 * outputs,
            Self::Gaussian { .. } => (points + 1) * outputs,
            Self::Network { hidden } => 3 * hidden + (hidden + 1) * outputs,
        }
    }

    pub fn is_network(self) -> bool {
        matches!(self, Self::Network { .. })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Linear,
    Polynomial,
    Gaussian,
    Network,
}

/// Read flat, because serde's tagged enums lose the name of the field at fault.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a kind")]
struct Fields {
    kind: Kind,
    degree: Option<usize>,
    width: Option<f64>,
    hidden: Option<usize>,
}

impl<'de> Deserialize<'de> for ModelSpec {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Fields { kind, degree, width, hidden } = Fields::deserialize(input)?;
        let missing = <D::Error as serde::de::Error>::missing_field;
        Ok(match kind {
            Kind::Linear => Self::Linear,
            Kind::Polynomial => Self::Polynomial { degree: degree.ok_or(missing("degree"))? },
            Kind::Gaussian => Self::Gaussian { width: width.ok_or(missing("width"))? },
            Kind::Network => Self::Network { hidden: hidden.ok_or(missing("hidden"))? },
        })
    }
}
