//! Starts for sequential learning where functions help only in groups, as wide kernels do on a spiral.

use super::reestimate::update;
use super::search::ROUGH;
use super::spread::spread_out;
use crate::scene::State;

/// Wide kernels cancel each other, so their weights must be free to grow large.
pub const WEAK_ALPHA: f64 = 1e-4;

/// A group has no more kernels than this, and no more weights on them than three times as many.
const KERNELS: usize = 100;
const ROUNDS: usize = 40;
/// The search can bring back a weight that was pruned too soon, so these rounds do not wait long.
const LEAST_GAMMA: f64 = 1e-3;

/// Every function with this α or, of kernels, the bias and some from all over the data.
pub fn group(state: &State, alpha: f64) -> State {
    let functions = spread_out(state, KERNELS.min(3 * KERNELS / state.outputs()), f64::INFINITY);
    state.with_only(&functions, alpha)
}

/// Kernels that are fitted together, if their error is far below `error`.
pub async fn promising_group(state: &State, error: f64) -> Option<State> {
    // Few mistakes leave little to gain, but a curve gains as much whenever its error halves.
    if !state.is_curve() && error <= 0.3 * state.error_by_chance() {
        return None;
    }
    let mut group = group(state, WEAK_ALPHA);
    if group.fit(ROUGH).await.ok()?.at.error() > 0.75 * error {
        return None;
    }
    thinned(group).await
}

/// Rounds of 7.116 weigh all the functions at once, and so thin a group out without breaking it up.
/// `None` if they are too nearly dependent.
pub async fn thinned(mut group: State) -> Option<State> {
    for _ in 0..ROUNDS {
        let posterior = group.first_posterior(ROUGH).await.ok()?;
        if update(&mut group, &posterior, LEAST_GAMMA).await {
            break;
        }
    }
    Some(group)
}
