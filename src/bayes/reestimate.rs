//! Learning α a round at a time: `α_i ← γ_i / w_i²` with `γ_i = 1 − α_i Σ_ii` (PRML 7.116).

use super::Posterior;
use super::noise::next_noise;
use crate::Result;
use crate::limits::LARGEST_NUMBER;
use crate::scene::{DEFAULT_ALPHA, State};

/// A weight is pruned once its α exceeds `F_ii` by this factor. A ratio holds in any units.
pub const PRUNING_RATIO: f64 = 1e6;
/// Below this `γ`, a weight no longer shows in `ln p`, so no fit could follow its α any higher.
const UNSEEN: f64 = 1e-8;
/// The rounds have settled when neither β nor any α changes by more than this share.
const SETTLED: f64 = 5e-3;

/// `γ_i` and the next `α_i`, which is infinite if the weight is pruned.
pub fn next_alpha(posterior: &Posterior, place: usize, variance: f64) -> (f64, f64) {
    let at = &posterior.at;
    let gamma = (1.0 - at.objective.alpha[place] * variance).clamp(0.0, 1.0);
    let alpha = gamma / at.weights[at.objective.active[place]].powi(2);
    let keep =
        gamma > 0.0 && alpha <= (PRUNING_RATIO * posterior.information[place]).min(LARGEST_NUMBER);
    let is_lost = gamma < UNSEEN && alpha > at.objective.alpha[place];
    (gamma, if keep && !is_lost { alpha } else { f64::INFINITY })
}

/// One round: fit, re-estimate, and fit again. Gives the new posterior, and whether it has settled.
pub async fn reestimate(state: &mut State) -> Result<(Posterior, bool)> {
    state.check_basis()?;
    let mut alphas = state.alphas();
    // Without a prior there may be no maximum to start from.
    alphas.iter_mut().filter(|a| **a == 0.0).for_each(|a| *a = DEFAULT_ALPHA);
    state.set_alphas(alphas);
    let posterior = state.first_posterior(1e-9).await?;
    let settled = update(state, &posterior, 0.0).await;
    Ok((state.first_posterior(0.0).await?, settled))
}

/// Applies 7.116, and 7.88 to a curve, and says whether they have settled. A weight whose α is
/// rising is pruned early if its `γ` is below `least_gamma`.
pub async fn update(state: &mut State, posterior: &Posterior, least_gamma: f64) -> bool {
    let (mut alphas, variances) = (state.alphas(), posterior.variances().await);
    let mut settled = true;
    let mut revise = |value: &mut f64, next: f64| {
        settled &= (next / *value).ln().abs() < SETTLED;
        *value = next;
    };
    for (place, &index) in posterior.at.objective.active.iter().enumerate() {
        let (gamma, next) = next_alpha(posterior, place, variances[place]);
        let is_fading = gamma < least_gamma && next > alphas[index];
        revise(&mut alphas[index], if is_fading { f64::INFINITY } else { next });
    }
    if let (Some(next), Some(beta)) = (next_noise(state, posterior, &variances), &mut state.beta) {
        revise(beta, next.beta);
    }
    state.set_alphas(alphas);
    settled
}
