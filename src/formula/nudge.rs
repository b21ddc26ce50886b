//! How far to nudge a scene for a finite difference, and how much rounding then blurs it.

use super::tangents::{input, largest_size, tangents};
use super::{Quantity, Values};
use crate::objective::Evaluation;
use crate::scene::Neuron;

/// A nudge changes no class's logit, and no hidden unit's sum, by more than this.
const NUDGE: f64 = 2e-3;

/// What a derivative is taken by.
#[derive(Clone, Copy, PartialEq)]
pub enum Nudge {
    /// The weight in some place.
    Weight(usize),
    /// One output's logit, at every point.
    Logit(usize),
}

impl Nudge {
    pub async fn apply(self, at: &Evaluation, step: f64) -> Evaluation {
        match self {
            Self::Weight(place) => {
                let mut weights = at.weights.to_vec();
                weights[at.objective.active[place]] += step;
                at.objective.at(weights.into()).await
            }
            Self::Logit(k) => at.with_logit_moved(k - 1, step),
        }
    }

    /// A step that suits the units of the data.
    pub fn step(self, base: &Values, rounding: &Rounding) -> f64 {
        let objective = &base.at.objective;
        // A curve's `l` is a parabola in its height, so that has only to move clear of its rounding.
        let reach = if objective.nature.is_curve {
            rounding.logits + objective.likelihood.dispersion().sqrt()
        } else {
            1.0
        };
        let sensitivity = match self {
            Self::Logit(_) => 1.0 / reach,
            Self::Weight(place) if objective.nature.is_linear => {
                largest_size(&base.of(Quantity::Phi.at(place))) / reach
            }
            Self::Weight(place) => {
                let found = tangents(&base.at, place, None);
                let mut steepest = found.steepest;
                found.logits.iter().for_each(|u| steepest = steepest.max(largest_size(u) / reach));
                // A unit that is off at every point is no reason for a long step.
                steepest.max(if objective.weight(place).layer > 0 { 1e-3 / reach } else { 0.0 })
            }
        };
        let step = NUDGE / if sensitivity > 1e-30 { sensitivity } else { 1.0 };
        step.min(NUDGE * objective.largest_weight)
    }
}

/// A sum is rounded in proportion to its terms, however they cancel. These are their sizes.
pub struct Rounding {
    /// In the sum into any hidden unit.
    hidden: f64,
    pub logits: f64,
}

impl Rounding {
    pub fn new(base: &Values) -> Self {
        let (at, layout) = (&base.at, &base.at.objective.layout);
        let mut found = Self { hidden: 0.0, logits: 0.0 };
        if at.objective.nature.is_linear {
            for k in 1..=layout.outputs() {
                found.logits = largest_size(&base.of(Quantity::LogitTerms.at(k))).max(found.logits);
            }
            return found;
        }
        for (layer, own) in layout.layers().iter().enumerate() {
            // An input is as uncertain as the sum that it came from.
            let mut sizes = vec![0.0; own.inputs];
            for part in at.parts() {
                let below = part.pass.hidden[..layer].last();
                let carried = below.map_or(0.0, |it| largest_size(it.nu.as_slice()) * found.logits);
                for (i, size) in sizes.iter_mut().enumerate() {
                    *size = (largest_size(&input(part, layer, i)) + carried).max(*size);
                }
            }
            found = Self { hidden: found.hidden.max(found.logits), logits: 0.0 };
            for unit in 1..=own.units {
                let weights = &at.weights[layout.feeding(Neuron { layer, unit })];
                let squares: f64 = weights.iter().zip(&sizes).map(|(w, x)| (w * x).powi(2)).sum();
                found.logits = squares.sqrt().max(found.logits);
            }
        }
        found
    }

    /// The share of a value that may be wrong. What passes through `exp` loses as much as its sum.
    pub fn share(&self, is_curve: bool) -> f64 {
        1e-12 + 1e-14 * self.hidden.max(if is_curve { 0.0 } else { self.logits })
    }
}
