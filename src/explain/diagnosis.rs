//! Why a step went as it did.

use super::chance::is_at_chance;
use crate::linalg::column;
use crate::model::activation;
use crate::objective::Evaluation;
use crate::optimise::{Guard, Outcome, Step};
use crate::scene::{LEAST_BETA, ModelSpec, Neuron, State, Weight};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cause {
    /// A maximum that does no better than always naming the commonest class, or the mean height.
    Chance,
    /// The natural gradient gains little step after step, because `F + A` leaves out `R`. Along the
    /// latest steps, `R` has been this share of it.
    Crawl {
        share: f64,
    },
    /// A maximum where there was nothing to tell apart.
    OneClass,
    /// A curve's error is `times` the noise that it assumes. This `beta` would match the error.
    Misfit {
        times: f64,
        beta: f64,
    },
    // The rest say why a matrix is singular. Hidden layers count from 1.
    /// Adding the same to every logit changes nothing.
    Shift,
    Silent {
        layer: usize,
        unit: usize,
    },
    /// A unit that is off at every point.
    Dead {
        layer: usize,
        unit: usize,
    },
    Twins {
        layer: usize,
        unit: usize,
        twin: usize,
    },
    /// Multiplying the weights into a unit, and dividing those out of it, changes nothing.
    Rescaling,
    FewPoints {
        weights: usize,
        targets: usize,
    },
    Collinear,
    Saturated,
    Dependent,
}

/// Past this many times its noise, the band of a curve leaves out a third of the points.
const MISFIT: f64 = 2.0;

pub fn diagnose(state: &State, at: &Evaluation, step: &Step) -> Option<Cause> {
    if matches!(step.outcome, Outcome::Singular | Outcome::Flat)
        || step.guard == Some(Guard::Singular)
    {
        return Some(singularity(state, at));
    }
    if !matches!(step.outcome, Outcome::Converged | Outcome::Kink) {
        return None;
    }
    if is_at_chance(state, at) {
        return Some(Cause::Chance);
    }
    let Some(beta) = state.beta else {
        let is_one_class = !state.points.is_empty() && state.error_by_chance() == 0.0;
        return is_one_class.then_some(Cause::OneClass);
    };
    let variance = at.squared_error() / state.points.len().max(1) as f64;
    let times = (variance * beta).sqrt();
    (times > MISFIT).then(|| Cause::Misfit { times, beta: variance.recip().max(LEAST_BETA) })
}

fn singularity(state: &State, at: &Evaluation) -> Cause {
    let (weights, targets) = (at.objective.size(), state.points.len() * state.outputs());
    let nature = at.objective.nature;
    let reads_both = !nature.is_curve
        && !matches!(state.model, ModelSpec::Gaussian { .. } | ModelSpec::Slopes { .. });
    let is_sure = |omega: &&f64| !nature.is_curve && **omega < 1e-13;
    let saturated = at.parts().flat_map(|part| part.fit.omega.iter()).filter(is_sure).count();
    let stuck = at.objective.layout.hidden_neurons().find(|&neuron| is_stuck(at, neuron));
    if let Some(cause) = redundant_unit(state, at) {
        cause
    } else if nature.ignores_shift && !at.objective.has_prior() {
        Cause::Shift
    } else if let (Some(Neuron { layer, unit }), true) = (stuck, nature.has_kinks) {
        Cause::Dead { layer: layer + 1, unit }
    } else if weights > targets {
        Cause::FewPoints { weights, targets }
    } else if reads_both && collinear(&state.inputs()) {
        Cause::Collinear
    } else if weights > targets - saturated || stuck.is_some() {
        Cause::Saturated
    } else if nature.has_kinks {
        Cause::Rescaling
    } else {
        Cause::Dependent
    }
}

/// Whether a hidden unit has no slope at any point.
fn is_stuck(at: &Evaluation, Neuron { layer, unit }: Neuron) -> bool {
    let mut slopes = at.parts().flat_map(|part| column(&part.pass.hidden[layer].nu, unit - 1));
    at.objective.points() > 0 && slopes.all(|&nu| nu < 1e-13)
}

fn redundant_unit(state: &State, at: &Evaluation) -> Option<Cause> {
    let ModelSpec::Network { activation, .. } = state.model else { return None };
    let layout = &at.objective.layout;
    let is_silent = |&Neuron { layer, unit: input }: &Neuron| {
        let outgoing = |unit| at.weights[layout.index(Weight { layer: layer + 1, unit, input })];
        (1..=layout.layers()[layer + 1].units).all(|unit| outgoing(unit).abs() < 1e-7)
    };
    if let Some(Neuron { layer, unit }) = layout.hidden_neurons().find(is_silent) {
        return Some(Cause::Silent { layer: layer + 1, unit });
    }
    let signs = if activation::of(activation).is_symmetric() { &[1.0, -1.0][..] } else { &[1.0] };
    for first in layout.hidden_neurons() {
        for twin in first.unit + 1..=layout.layers()[first.layer].units {
            let [a, b] =
                [first, Neuron { unit: twin, ..first }].map(|it| &at.weights[layout.feeding(it)]);
            if signs.iter().any(|sign| a.iter().zip(b).all(|(a, b)| (a - sign * b).abs() < 1e-6)) {
                return Some(Cause::Twins { layer: first.layer + 1, unit: first.unit, twin });
            }
        }
    }
    None
}

fn collinear(inputs: &[[f64; 2]]) -> bool {
    let Some(first) = inputs.first() else { return true };
    let moment = |a: usize, b: usize| {
        inputs.iter().map(|x| (x[a] - first[a]) * (x[b] - first[b])).sum::<f64>()
    };
    moment(0, 1).powi(2) >= (1.0 - 1e-10) * moment(0, 0) * moment(1, 1)
}
