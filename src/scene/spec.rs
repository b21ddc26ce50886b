//! The choice of model and likelihood, as the scene format has it.

use super::Layers;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ModelSpec {
    /// Linear without a bias: one weight for `x1` and, if `inputs` is 2, one for `x2`.
    Slopes {
        inputs: usize,
    },
    Linear,
    Polynomial {
        degree: usize,
    },
    Gaussian {
        width: f64,
    },
    Network {
        hidden: Layers,
        #[tsify(optional)]
        activation: ActivationKind,
    },
}

impl ModelSpec {
    /// Kurita's network: one hidden layer of sigmoids.
    pub const fn network(hidden: usize) -> Self {
        Self::Network { hidden: Layers::one(hidden), activation: ActivationKind::Sigmoid }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ActivationKind {
    #[default]
    Sigmoid,
    Tanh,
    Relu,
}

impl ActivationKind {
    /// The spread of the starting weights that read this many such units. It keeps the signal
    /// about the same size from layer to layer. Sigmoids start as Kurita's network does.
    pub(super) fn spread(self, units: usize) -> f64 {
        match self {
            Self::Sigmoid => 1.0,
            Self::Tanh => (1.0 / units as f64).sqrt(),
            Self::Relu => (2.0 / units as f64).sqrt(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LikelihoodKind {
    /// One sigmoid for two classes, or one each for more.
    Bernoulli,
    /// One logit for each class.
    Softmax,
    /// A curve: the model sees `x1` alone and predicts `x2`.
    Gaussian,
}

impl LikelihoodKind {
    pub fn usual_for(classes: usize) -> Self {
        if classes > 2 { Self::Softmax } else { Self::Bernoulli }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Slopes,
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
    inputs: Option<usize>,
    degree: Option<usize>,
    width: Option<f64>,
    hidden: Option<Layers>,
    activation: Option<ActivationKind>,
}

impl<'de> Deserialize<'de> for ModelSpec {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Fields { kind, inputs, degree, width, hidden, activation } =
            Fields::deserialize(input)?;
        let missing = <D::Error as serde::de::Error>::missing_field;
        Ok(match kind {
            Kind::Slopes => Self::Slopes { inputs: inputs.ok_or_else(|| missing("inputs"))? },
            Kind::Linear => Self::Linear,
            Kind::Polynomial => {
                Self::Polynomial { degree: degree.ok_or_else(|| missing("degree"))? }
            }
            Kind::Gaussian => Self::Gaussian { width: width.ok_or_else(|| missing("width"))? },
            Kind::Network => Self::Network {
                hidden: hidden.ok_or_else(|| missing("hidden"))?,
                activation: activation.unwrap_or_default(),
            },
        })
    }
}
