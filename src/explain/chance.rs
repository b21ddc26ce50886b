//! A fit that is no better than chance, or far worse than its noise: why, found by trying what might cure it.

use super::sweep::{best_fit, round, spread};
use crate::Result;
use crate::arrays::Floats;
use crate::linalg::column;
use crate::objective::Evaluation;
use crate::scene::{Alpha, DEFAULT_ALPHA, ModelSpec, State};
use serde::Serialize;
use tsify::Tsify;

/// A cure is tried only if one step of it takes fewer multiplications than this.
const MOST_WORK: f64 = 2e7;

/// A curve that takes away less than this share of the targets' spread has found nothing.
const SLIGHT: f64 = 0.03;

pub fn is_at_chance(state: &State, at: &Evaluation) -> bool {
    let by_chance = state.error_by_chance();
    let has_found_nothing = if state.is_curve() {
        at.error() >= (1.0 - SLIGHT) * by_chance
    } else {
        at.error() >= by_chance || (0..state.outputs()).all(|k| is_blank(at, k))
    };
    by_chance > 0.0 && has_found_nothing
}

/// Where every point gets the same answer, rounding decides which of them count as mistakes.
fn is_blank(at: &Evaluation, k: usize) -> bool {
    let mut logits = at.parts().flat_map(|part| column(&part.pass.logits, k));
    logits.next().is_some_and(|first| logits.all(|u| (u - first).abs() < 1e-3))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Obstacle {
    /// Other starting weights lead to a higher maximum.
    Start,
    /// The weights that would fit cost more under the prior than they gain.
    Prior,
    /// The model cannot draw the boundary, or the curve.
    Model,
}

/// A fit that does better than chance, and what it had to change.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Cure {
    pub obstacle: Obstacle,
    pub model: ModelSpec,
    pub alpha: f64,
    pub weights: Floats,
}

fn richer(model: ModelSpec) -> Vec<ModelSpec> {
    let polynomials =
        |from: usize| [from + 1, from + 2, from + 4].map(|degree| ModelSpec::Polynomial { degree });
    match model {
        ModelSpec::Slopes { .. } => [&[ModelSpec::Linear][..], &polynomials(1)].concat(),
        ModelSpec::Linear => polynomials(1).into(),
        ModelSpec::Polynomial { degree } => polynomials(degree).into(),
        ModelSpec::Gaussian { width } => {
            [2.0, 4.0, 8.0].map(|by| ModelSpec::Gaussian { width: width / by }).into()
        }
        ModelSpec::Network { hidden, activation } => {
            let wider =
                |by| ModelSpec::Network { hidden: hidden.map(|_, width| width * by), activation };
            [2, 4].map(wider).into()
        }
    }
}

/// The smallest change that cures the scene, if one of those tried does.
pub async fn cure(from: &State, now: &Evaluation) -> Result<Option<Cure>> {
    let own = if let Alpha::Shared(alpha) = from.alpha { alpha } else { DEFAULT_ALPHA };
    let mut tries = vec![];
    if !from.nature().is_concave {
        tries.push((Obstacle::Start, from.model, own));
    }
    for weaker in [0.1, 0.01, 1e-3, 1e-4].into_iter().filter(|&weaker| weaker < own) {
        tries.push((Obstacle::Prior, from.model, weaker));
    }
    // Where a few more powers or units are not enough, kernels can follow any shape.
    let kernels =
        [0.5, 0.2].map(|share| ModelSpec::Gaussian { width: round(share * spread(from)) });
    for model in richer(from.model).into_iter().chain(kernels) {
        tries.push((Obstacle::Model, model, own.min(DEFAULT_ALPHA)));
    }
    for (obstacle, model, alpha) in tries {
        let mut state = State { model, alpha: Alpha::Shared(alpha), ..from.clone() };
        let targets = (state.points.len() * state.outputs()) as f64;
        if state.check_setup().is_err()
            || (state.weight_count() as f64).powi(2) * targets > MOST_WORK
        {
            continue;
        }
        state.start_from(state.default_weights());
        let at = best_fit(&mut state).await?;
        let is_higher = obstacle != Obstacle::Start || at.log_posterior > now.log_posterior;
        if is_higher && is_clearly_better(&state, &at, now.error()) {
            let weights = Floats(state.weights.to_vec());
            return Ok(Some(Cure { obstacle, model, alpha, weights }));
        }
    }
    Ok(None)
}

/// A cure takes away more than half of the error, and not just a point or two by luck.
fn is_clearly_better(state: &State, at: &Evaluation, error: f64) -> bool {
    !is_at_chance(state, at) && 2.0 * at.error() < error.min(state.error_by_chance())
}
