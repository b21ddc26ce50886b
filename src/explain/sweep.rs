//! Choosing a model: one setting is varied, and each value is fitted and scored.

use super::chance::is_at_chance;
use crate::Result;
use crate::arrays::Floats;
use crate::bayes::{Posterior, learn_relevance};
use crate::job::share_of;
use crate::limits::Limit;
use crate::objective::{Evaluation, Objective};
use crate::scene::{Alpha, Axis, DEFAULT_ALPHA, ModelSpec, State};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tsify::Tsify;

/// A network has local maxima, so the best of this many starts is scored.
const NETWORK_STARTS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    Width,
    Degree,
    Alpha,
    Hidden,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    pub value: f64,
    pub model: ModelSpec,
    /// With the weights, exactly what was scored.
    pub alpha: Alpha,
    pub weights: Floats,
    #[tsify(optional)]
    pub beta: Option<f64>,
    #[tsify(optional)]
    pub log_evidence: Option<f64>,
    /// `−2l + 2k`, for `k` active weights.
    pub aic: f64,
    /// `−l + (k/2) ln N`.
    pub mdl: f64,
    /// The share of mistakes, or a curve's root mean square error.
    pub training_error: f64,
    pub is_at_chance: bool,
    #[tsify(optional)]
    pub held_out_error: Option<f64>,
}

/// The weights on the held-out points, if there are any.
pub async fn held_out(state: &State) -> Option<Evaluation> {
    if state.held_out.is_empty() {
        return None;
    }
    Some(Rc::new(Objective::new(state, &state.held_out)).at(state.weights.clone()).await)
}

fn values(state: &State, setting: Setting) -> Vec<f64> {
    match setting {
        Setting::Degree => (1..=9).map(f64::from).collect(),
        Setting::Alpha => (-4..=2)
            .flat_map(|power| [1.0, 3.0].map(|digit| round(digit * 10f64.powi(power))))
            .collect(),
        Setting::Hidden if state.layout().depth() > 1 => vec![1.0, 2.0, 3.0, 4.0, 6.0, 8.0],
        Setting::Hidden => vec![1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0],
        Setting::Width => {
            // From a tenth of the points' spread to four times it.
            let spread = spread(state);
            (-7..=4).map(|n| round(spread * 2f64.powf(f64::from(n) / 2.0))).collect()
        }
    }
}

/// The largest standard deviation of the model's inputs.
pub(super) fn spread(state: &State) -> f64 {
    let scaled = Axis::standardising(Default::default(), &state.points);
    (0..state.inputs_seen()).map(|i| scaled[i].scale / state.axes[i].scale).fold(0.0, f64::max)
}

/// To two significant digits.
pub(super) fn round(x: f64) -> f64 {
    format!("{x:.1e}").parse().unwrap_or(x)
}

pub(super) async fn best_fit(state: &mut State) -> Result<Rc<Evaluation>> {
    // A network creeps for hundreds of steps over gains that no chart would show.
    let enough = if state.nature().is_concave { 1e-7 } else { 1e-4 };
    let mut best = state.fit(enough).await?.at;
    for n in (1..NETWORK_STARTS).filter(|_| !state.nature().is_concave) {
        let mut other = state.clone();
        other.start_from(state.drawn_weights(state.seed + n));
        best = Some(other.fit(enough).await?.at)
            .filter(|at| at.log_posterior > best.log_posterior)
            .unwrap_or(best);
    }
    state.weights = best.weights.clone();
    Ok(best)
}

/// A network keeps its depth and its activation, and every layer gets the width.
fn with_width(model: ModelSpec, width: usize) -> ModelSpec {
    match model {
        ModelSpec::Network { hidden, activation } => {
            ModelSpec::Network { hidden: hidden.map(|_, _| width), activation }
        }
        _ => ModelSpec::network(width),
    }
}

async fn candidate(from: &State, setting: Setting, value: f64) -> Result<Candidate> {
    let shared = if let Alpha::Shared(alpha) = from.alpha { Some(alpha) } else { None };
    let (model, alpha) = match setting {
        Setting::Width => (ModelSpec::Gaussian { width: value }, shared),
        Setting::Degree => (ModelSpec::Polynomial { degree: value as usize }, shared),
        Setting::Hidden => (with_width(from.model, value as usize), shared.or(Some(DEFAULT_ALPHA))),
        Setting::Alpha => (from.model, Some(value)),
    };
    let mut state =
        State { model, alpha: Alpha::Shared(alpha.unwrap_or(DEFAULT_ALPHA)), ..from.clone() };
    state.check_setup()?;
    state.start_from(state.default_weights());
    let too_many = setting == Setting::Width && state.weights.len() > Limit::ActiveWeights.most();
    let alpha = alpha.filter(|_| !too_many);
    if alpha.is_none() {
        learn_relevance(&mut state, false).await?;
    }
    let at = best_fit(&mut state).await?;
    let (count, points) = (at.objective.size() as f64, state.points.len().max(1) as f64);
    Ok(Candidate {
        value,
        model,
        alpha: state.alpha.clone(),
        weights: Floats(state.weights.to_vec()),
        beta: state.beta,
        aic: -2.0 * at.log_likelihood + 2.0 * count,
        mdl: -at.log_likelihood + 0.5 * count * points.ln(),
        is_at_chance: is_at_chance(&state, &at),
        training_error: at.error(),
        held_out_error: held_out(&state).await.map(|held| held.error()),
        log_evidence: Posterior::new(at)
            .await
            .and_then(|posterior| posterior.evidence())
            .ok()
            .map(|evidence| evidence.total),
    })
}

/// A scene whose α is learnt, or which has too many kernels for one α, learns α at each value.
pub async fn sweep(state: &State, setting: Setting) -> Result<Vec<Candidate>> {
    let (values, mut candidates) = (values(state, setting), vec![]);
    for &value in &values {
        candidates.push(
            share_of(candidates.len(), values.len(), candidate(state, setting, value)).await?,
        );
    }
    Ok(candidates)
}
