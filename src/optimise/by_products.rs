//! What kind of point a method has stopped at, from products with `−H` alone.

use super::Outcome;
use super::escape::best_along;
use super::stationary::{COARSEST, NEGLIGIBLE, PROBE, is_peak, moves_logits};
use crate::curvature::conjugate::{Ending, Limits, conjugate_gradients};
use crate::curvature::{Operator, lanczos};
use crate::linalg::Vector;
use crate::objective::Evaluation;

const MOST_ITERATIONS: usize = 500;
/// An eigenvalue this small a share of the largest cannot be told from zero.
const SLIGHT: f64 = 1e-12;

pub async fn verdict(at: &Evaluation, gradient: &Vector) -> Outcome {
    let (objective, scale) = (&at.objective, at.size() + 1e-3);
    if gradient.is_empty() {
        return Outcome::Converged;
    }
    let is_strictly_concave = objective.has_prior() && objective.nature.is_concave;
    let rounding = if is_strictly_concave { at.cancellation().min(COARSEST) } else { 0.0 };
    let negligible = (NEGLIGIBLE * scale).max(rounding);
    // Newton's step is solved until it promises too much, or the prior bounds what is left of it.
    let settled = 1e-2 * (negligible * objective.alpha.min()).sqrt() / gradient.norm();
    let limits =
        Limits { iterations: MOST_ITERATIONS, residual: settled.max(1e-8), gain: negligible };
    // Along a flat direction, rounding error in the gradient would seem to promise any gain.
    let shift = if objective.has_prior() { 0.0 } else { NEGLIGIBLE * scale };
    let operator = Operator { at, with_residual: true, shift: &|_| shift };
    let newton = conjugate_gradients(&operator, gradient, limits).await;
    let is_stationary = match newton.ending {
        Ending::Solved => 0.5 * gradient.dot(&newton.x) <= negligible,
        Ending::Stopped => false,
        Ending::Bent => 0.5 * gradient.norm_squared() <= negligible * 1e-2 * scale,
    };
    if !is_stationary {
        return Outcome::Stalled;
    }
    if is_strictly_concave {
        let holds = at.moved(&newton.x, 1.0).await.is_some_and(|there| !at.is_let_go_at(&there));
        return if holds { Outcome::Converged } else { Outcome::Stalled };
    }
    kind_of_stationary(at, scale).await
}

async fn kind_of_stationary(at: &Evaluation, scale: f64) -> Outcome {
    let (objective, least) = (&at.objective, lanczos::least(at).await);
    let zero = SLIGHT * least.spread;
    if least.value < -zero {
        let up = best_along(at, &least.vector, least.value).await;
        let gains =
            up.is_some_and(|up| up.at.log_posterior > at.log_posterior + NEGLIGIBLE * scale);
        return if gains { Outcome::Saddle } else { Outcome::Flat };
    }
    let may_separate = objective.nature.is_linear && !objective.nature.is_curve;
    let probe = least.vector * (2.0 * PROBE * scale / least.value.max(zero).max(1e-60)).sqrt();
    if least.value > zero && (objective.has_prior() || is_peak(at, &probe, scale).await) {
        Outcome::Converged
    } else if may_separate && objective.points() > 0 && moves_logits(at, &probe).await {
        Outcome::Separable
    } else {
        Outcome::Flat
    }
}
