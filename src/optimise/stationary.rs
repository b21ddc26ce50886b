//! What kind of point a method has stopped at. The method decides only how that is found.

use super::escape::way_up;
use super::{Outcome, by_products};
use crate::curvature::is_matrix_free;
use crate::linalg::{Cholesky, Matrix, Vector};
use crate::objective::Evaluation;
use crate::scene::Method;

/// A point is stationary if Newton's step promises no more than this share of `|ln p|`.
pub const NEGLIGIBLE: f64 = 1e-9;
/// Where rounding hides more than this of `ln p`, no point counts as its top.
pub const COARSEST: f64 = 1e-4;
/// Negative curvature smaller than this share of the diagonal is taken for zero.
const SLIGHT: f64 = 1e-8;
/// Probes go as far as the quadratic model needs to lose this share of `|ln p|`.
pub const PROBE: f64 = 1e-7;

/// With no prior, once every target is all but met, scaling up the output weights always gains.
pub fn separated(at: &Evaluation) -> bool {
    let objective = &at.objective;
    !objective.nature.is_curve
        && objective.points() > 0
        && at.log_likelihood > -1e-3
        && objective.alpha.iter().all(|&a| a == 0.0)
}

pub async fn verdict(at: &Evaluation, gradient: &Vector, method: Method) -> Outcome {
    if separated(at) {
        return Outcome::Separable;
    }
    let smooth = if is_matrix_free(&at.objective, method) {
        by_products::verdict(at, gradient).await
    } else {
        by_matrix(at, gradient).await
    };
    match smooth {
        Outcome::Stalled if is_on_kink(at, gradient).await => Outcome::Kink,
        // The curvature on one side of a kink says nothing of the other.
        Outcome::Converged if touches_kink(at).await => Outcome::Kink,
        outcome => outcome,
    }
}

/// Whether the least change of the weights switches a unit, as where a prior has drawn it to zero.
async fn touches_kink(at: &Evaluation) -> bool {
    let objective = &at.objective;
    if !objective.nature.has_kinks {
        return false;
    }
    let size = |i: usize| objective.input_sizes.as_ref().map_or(1.0, |sizes| sizes[i].sqrt());
    let nudge = Vector::from_fn(objective.size(), |i, _| patternless(i) / size(i));
    for rate in [1e-6, -1e-6] {
        if at.moved(&nudge, rate).await.is_some_and(|there| at.crosses_kink(&there)) {
            return true;
        }
    }
    false
}

/// Whether a unit switches before a step up the gradient has gained anything worth having.
async fn is_on_kink(at: &Evaluation, gradient: &Vector) -> bool {
    let rate = PROBE * (at.size() + 1e-3) / gradient.norm_squared();
    at.objective.nature.has_kinks
        && at.moved(gradient, rate).await.is_some_and(|there| at.crosses_kink(&there))
}

async fn by_matrix(at: &Evaluation, gradient: &Vector) -> Outcome {
    let (objective, scale) = (&at.objective, at.size() + 1e-3);
    let has_prior = objective.has_prior();
    let may_separate = objective.nature.is_linear && !objective.nature.is_curve;
    let matrix = at.minus_hessian().await;
    if has_prior && objective.nature.is_concave {
        return concave_verdict(at, gradient, &matrix, scale).await;
    }
    let is_stationary = |d: &Vector| 0.5 * gradient.dot(d) <= NEGLIGIBLE * scale;

    if let Some(factor) = Cholesky::new(&matrix).await {
        return if !is_stationary(&solved(&factor, gradient.clone())) {
            Outcome::Stalled
        } else if has_prior || is_peak(at, &probe(&factor, &matrix.diagonal(), scale), scale).await
        {
            Outcome::Converged
        } else if may_separate {
            Outcome::Separable
        } else {
            Outcome::Flat
        };
    }
    // A curve's ln p grows with the square of its heights, and its curvature need not.
    let usual =
        if objective.nature.is_curve { scale.min(objective.points() as f64 + 1e-3) } else { scale };
    let diagonal = matrix.diagonal().map(|d| d.abs() + 1e-2 * usual);
    if !is_stationary(&gradient.component_div(&diagonal)) {
        return Outcome::Stalled;
    }
    match Cholesky::of_block(&matrix, 0..objective.size(), |i| SLIGHT * diagonal[i]).await {
        // What is left of the gradient can bend a flat direction, so a saddle must show its way up.
        None if way_up(at, &matrix)
            .await
            .is_some_and(|up| up.at.log_posterior > at.log_posterior + NEGLIGIBLE * scale) =>
        {
            // In a valley that is all but flat, a slight gradient can still have far to lead.
            match Cholesky::of_block(&matrix, 0..objective.size(), |i| 1e2 * SLIGHT * diagonal[i])
                .await
            {
                Some(factor) if !is_stationary(&solved(&factor, gradient.clone())) => {
                    Outcome::Stalled
                }
                _ => Outcome::Saddle,
            }
        }
        None if has_prior && touches_kink(at).await => Outcome::Kink,
        None => Outcome::Flat,
        Some(factor)
            if may_separate && moves_logits(at, &probe(&factor, &diagonal, scale)).await =>
        {
            Outcome::Separable
        }
        Some(_) => Outcome::Flat,
    }
}

/// `ln p` is strictly concave, so the only question is whether this is its top.
async fn concave_verdict(
    at: &Evaluation,
    gradient: &Vector,
    matrix: &Matrix,
    scale: f64,
) -> Outcome {
    let negligible = (NEGLIGIBLE * scale).max(at.cancellation().min(COARSEST));
    // The prior alone bounds what is left to gain.
    if 0.5 * gradient.dot(&gradient.component_div(&at.objective.alpha)) <= negligible {
        return Outcome::Converged;
    }
    let Some(factor) = at.step_factor(matrix, 0..gradient.len(), 0.0).await else {
        return Outcome::Stalled;
    };
    let (gain, lets_go) = at.promise(&factor, gradient).await;
    let gain = gain.max(at.gain_by_shifts());
    if gain <= negligible && !lets_go { Outcome::Converged } else { Outcome::Stalled }
}

fn solved(factor: &Cholesky, mut b: Vector) -> Vector {
    factor.solve(b.as_mut_slice());
    b
}

fn patternless(i: usize) -> f64 {
    libm::cos(1.0 + i as f64)
}

/// A displacement that is mostly along the flattest directions: one round of inverse iteration.
fn probe(factor: &Cholesky, diagonal: &Vector, scale: f64) -> Vector {
    let push = diagonal.map_with_location(|i, _, d| d.sqrt() * patternless(i));
    let direction = solved(factor, push.clone());
    let length = (2.0 * PROBE * scale / push.dot(&direction).max(f64::MIN_POSITIVE)).sqrt();
    direction * length
}

/// On a slope that levels off towards infinity, the quadratic model fails at the probes.
pub async fn is_peak(at: &Evaluation, probe: &Vector, scale: f64) -> bool {
    let (Some(ahead), Some(behind)) = (at.moved(probe, 1.0).await, at.moved(probe, -1.0).await)
    else {
        return false;
    };
    let lost = at.log_posterior - 0.5 * (ahead.log_posterior + behind.log_posterior);
    probe.is_empty() || (0.5..2.0).contains(&(lost / (PROBE * scale)))
}

/// Flat directions that change logits are flat because those points are split off and saturated.
pub async fn moves_logits(at: &Evaluation, probe: &Vector) -> bool {
    at.moved(probe, 1.0).await.is_none_or(|there| there.largest_logit_change(at) > 0.05)
}
