//! Sequential learning: where its searches start, and which of them wins.

use super::Relevance;
use super::group::{WEAK_ALPHA, group, promising_group, thinned};
use super::search::{Found, Search};
use crate::Result;
use crate::job::share_of;
use crate::limits::Limit;
use crate::scene::{DEFAULT_ALPHA, ModelSpec, Point, State};
use std::rc::Rc;

/// A scene within both of these can afford a second start, and some exchanges.
const FEW_POINTS: usize = 200;
const FEW_WEIGHTS: usize = 1000;
const MOST_EXCHANGES: usize = 20;
const WORTH_EXCHANGING: f64 = 0.01;

/// Learns α, the weights and a curve's β, from nothing or, if `warm`, from the functions now in the
/// model.
pub async fn learn_relevance(state: &mut State, warm: bool) -> Result<Relevance> {
    state.check_basis()?;
    Limit::RelevancePoints.check(state.points.len())?;
    let warm = warm && state.is_sparse() && !state.alphas().contains(&0.0);
    let parts = if state.nature().couples_outputs { 1 } else { state.outputs() };
    let (mut alphas, mut weights, mut log_evidence) = (vec![], vec![], 0.0);
    for k in 0..parts {
        let part = if parts == 1 { state.clone() } else { one_against_the_rest(state, k) };
        let most_active = Limit::ActiveWeights.most() / parts;
        let found = share_of(k, parts, learn(&part, warm, most_active)).await?;
        log_evidence += found.evidence;
        alphas.extend(found.state.alphas());
        weights.extend_from_slice(&found.state.weights);
        state.beta = found.state.beta;
    }
    state.weights = weights.into();
    state.set_alphas(alphas);
    Ok(Relevance { vectors: state.vectors(), log_evidence })
}

/// Sigmoids share nothing, so each is a problem with two classes.
fn one_against_the_rest(state: &State, k: usize) -> State {
    let own = k * state.functions()..(k + 1) * state.functions();
    let points = state.points.iter().map(|p| Point(p.0, p.1, usize::from(p.2 == k)));
    let mut binary = State {
        points: Rc::new(points.collect()),
        classes: state.classes[..2].to_vec().into(),
        ..state.clone()
    };
    binary.start_from(state.weights[own.clone()].into());
    binary.set_alphas(state.alphas()[own].into());
    binary
}

/// Some functions are worth nothing alone but much together, so adding them one at a time is not
/// always enough: wide kernels need a bias and each other, as do powers.
async fn learn(state: &State, warm: bool, most_active: usize) -> Result<Found> {
    let search = |start, holds_bias| Search::new(start, holds_bias, most_active).run();
    if warm && let Ok(found) = search(state.clone(), false).await {
        return Ok(found);
    }
    let has_bias = !matches!(state.model, ModelSpec::Slopes { .. });
    // Only the prior fixes the sum of a softmax's biases, so it cannot be as faint.
    let faint = if state.outputs() > 1 { WEAK_ALPHA } else { 1e-8 };
    let mut best = search(state.with_only(&[0][..has_bias.into()], faint), has_bias).await?;
    let is_small = state.points.len() <= FEW_POINTS && state.weights.len() <= FEW_WEIGHTS;
    let has_kernels = matches!(state.model, ModelSpec::Gaussian { .. });
    let mut starts = vec![];
    if has_kernels {
        starts.extend(promising_group(state, best.error).await);
    } else if state.outputs() == 1 {
        starts.push(group(state, DEFAULT_ALPHA));
    }
    if is_small || (!has_kernels && (state.outputs() > 1 || state.is_curve())) {
        starts.extend(thinned(group(state, DEFAULT_ALPHA)).await);
    }
    for start in starts {
        best = best.or_better(search(start, false).await);
    }
    Ok(if is_small { exchange(best, most_active).await } else { best })
}

/// A search ends where no single move gains, yet a weight may stand in the way of a better one.
/// So each in turn is left out, to see what takes its place.
async fn exchange(mut best: Found, most_active: usize) -> Found {
    let mut tried = vec![false; best.state.weights.len()];
    for _ in 0..MOST_EXCHANGES {
        let is_untried = |&i: &usize| !tried[i] && best.state.alpha.is_active(i);
        let Some(index) = (0..tried.len()).find(is_untried) else { break };
        tried[index] = true;
        let search = Search::new(best.state.clone(), false, most_active);
        if let Ok(rival) = search.without(index).await
            && rival.evidence > best.evidence + WORTH_EXCHANGING
        {
            best = best.or_better(Search::new(rival.state, false, most_active).run().await);
        }
    }
    best
}
