//! Why a step went as it did.

use super::chance::is_at_chance;
use crate::model::Weight;
use crate::objective::Evaluation;
use crate::optimise::{Guard, Outcome, Step};
use crate::scene::{ModelSpec, State};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cause {
    /// A maximum that classifies no better than always naming the commonest class.
    Chance,
    // The rest say why a matrix is singular.
    Silent {
        unit: usize,
    },
    Twins {
        unit: usize,
        twin: usize,
    },
    FewPoints {
        weights: usize,
        targets: usize,
    },
    Collinear,
    Saturated,
    Dependent,
}

pub fn diagnose(state: &State, at: &Evaluation, step: &Step) -> Option<Cause> {
    if matches!(step.outcome, Outcome::Singular | Outcome::Flat)
        || step.guard == Some(Guard::Singular)
    {
        return Some(singularity(state, at));
    }
    (step.outcome == Outcome::Converged && is_at_chance(state, at)).then_some(Cause::Chance)
}

fn singularity(state: &State, at: &Evaluation) -> Cause {
    let (weights, targets) = (at.objective.size(), state.points.len() * state.outputs());
    let is_gaussian = matches!(state.model, ModelSpec::Gaussian { .. });
    let saturated =
        at.parts().flat_map(|part| part.fit.omega.iter()).filter(|&&omega| omega < 1e-13).count();
    let stuck = |j| at.parts().all(|part| part.pass.nu.column(j).max() < 1e-13);
    let units = at.parts().next().map_or(0, |part| part.pass.nu.ncols());
    redundant_unit(state, at).unwrap_or(if weights > targets {
        Cause::FewPoints { weights, targets }
    } else if !is_gaussian && collinear(&state.inputs()) {
        Cause::Collinear
    } else if weights > targets - saturated || (0..units).any(stuck) {
        Cause::Saturated
    } else {
        Cause::Dependent
    })
}

fn redundant_unit(state: &State, at: &Evaluation) -> Option<Cause> {
    let ModelSpec::Network { hidden } = state.model else { return None };
    let value = |weight| at.weights[at.objective.model.index(weight)];
    let is_silent =
        |&j: &usize| (1..=state.outputs()).all(|k| value(Weight::B { k, j }).abs() < 1e-7);
    // σ(−x) = 1 − σ(x), so a unit also coincides with its negative.
    let coincide = |&(j, m): &(usize, usize)| {
        let gap =
            |sign: f64, i| (value(Weight::A { j, i }) - sign * value(Weight::A { j: m, i })).abs();
        [1.0, -1.0].into_iter().any(|sign| (0..3).all(|i| gap(sign, i) < 1e-6))
    };
    let mut pairs = (1..=hidden).flat_map(|j| (j + 1..=hidden).map(move |m| (j, m)));
    let silent = (1..=hidden).find(is_silent).map(|unit| Cause::Silent { unit });
    silent.or_else(|| pairs.find(coincide).map(|(unit, twin)| Cause::Twins { unit, twin }))
}

fn collinear(inputs: &[[f64; 2]]) -> bool {
    let Some(first) = inputs.first() else { return true };
    let moment = |a: usize, b: usize| {
        inputs.iter().map(|x| (x[a] - first[a]) * (x[b] - first[b])).sum::<f64>()
    };
    moment(0, 1).powi(2) >= (1.0 - 1e-10) * moment(0, 0) * moment(1, 1)
}
