//! A start for sequential learning where kernels help only in groups, as wide ones do on a spiral.

use super::reestimate;
use crate::scene::State;

const KERNELS: usize = 100;
/// Wide kernels cancel each other, so their weights must be free to grow large.
const WEAK_ALPHA: f64 = 1e-4;
/// Rounds of 7.116 weigh all the kernels at once, and so thin a group out without breaking it up.
const ROUNDS: usize = 40;

/// Kernels from all over the data, fitted together, if their error is far below `error`.
pub async fn promising_group(state: &State, error: f64) -> Option<State> {
    if error <= 0.3 * state.error_by_chance() {
        return None;
    }
    let mut alphas = vec![f64::INFINITY; state.weights.len()];
    alphas[0] = WEAK_ALPHA;
    for point in spread_out(&state.inputs()) {
        alphas[point + 1] = WEAK_ALPHA;
    }
    let mut group = state.clone();
    group.weights = vec![0.0; alphas.len()].into();
    group.set_alphas(alphas);
    if group.fit(1e-2).await.ok()?.at.error() > 0.75 * error {
        return None;
    }
    for _ in 0..ROUNDS {
        let (_, is_settled) = reestimate(&mut group).await.ok()?;
        if is_settled {
            break;
        }
    }
    Some(group)
}

/// Some of the points, each the farthest from those before it.
fn spread_out(inputs: &[[f64; 2]]) -> Vec<usize> {
    let mut gaps = vec![f64::INFINITY; inputs.len()];
    let mut chosen = vec![];
    while chosen.len() < KERNELS {
        let farthest = (0..gaps.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
        let Some(next) = farthest.filter(|&next| gaps[next] > 0.0) else { break };
        for (gap, [x1, x2]) in gaps.iter_mut().zip(inputs) {
            *gap = gap.min((x1 - inputs[next][0]).powi(2) + (x2 - inputs[next][1]).powi(2));
        }
        chosen.push(next);
    }
    chosen
}
