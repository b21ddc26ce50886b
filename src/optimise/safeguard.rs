//! Finds a step that climbs, by shortening it or by damping it.
//!
//! A basis model is concave, and shortening keeps Newton's indifference to units, so it is tried
//! first. A network's quadratic model is only good nearby, so there damping comes first
//! (Levenberg–Marquardt). Each falls back on the other.

use super::system::{Direction, System, Trial};
use super::{Guard, noise};
use crate::job::pause;
use crate::scene::{Memory, Method, Settings};

/// A shortened step must gain this share of what its slope promises (Armijo's condition).
const SUFFICIENT: f64 = 0.1;
/// Steps are lengthened by eighths of a doubling, up to 2¹² times: enough to saturate any sigmoid.
const MOST_EIGHTHS: i32 = 96;

pub async fn climb(system: &System<'_>, settings: Settings, memory: &mut Memory) -> Option<Trial> {
    if system.method == Method::Gradient {
        return shorten(system, settings).await;
    }
    if system.at.objective.nature.is_concave {
        if let Some(trial) = shorten(system, settings).await {
            return Some(trial);
        }
        if let Some(trial) = lengthen(system, settings).await {
            return Some(trial);
        }
        return damp(system, settings, settings.damping).await;
    }
    let Some(trial) = damp(system, settings, memory.damping.max(settings.damping)).await else {
        let trial = shorten(system, settings).await?;
        memory.damping = trial.damping;
        return Some(trial);
    };
    // Nielsen's rule: trust the quadratic model more, the better it foretold the gain.
    let agreement = (gain(system, &trial) / trial.predicted).clamp(0.0, 1.0);
    memory.damping = trial.damping * (1.0 - (2.0 * agreement - 1.0).powi(3)).max(1.0 / 3.0);
    Some(trial)
}

pub fn gain(system: &System, trial: &Trial) -> f64 {
    trial.at.log_posterior - system.at.log_posterior
}

/// Dampings from `first` upwards, growing ever faster.
fn dampings(system: &System, first: f64) -> impl Iterator<Item = f64> {
    let mut factor = 1.0;
    std::iter::successors(Some(first), move |damping| {
        factor *= 2.0;
        Some((damping * factor).max(system.least_damping())).filter(|next| next.is_finite())
    })
}

pub fn unsolvable(system: &System) -> Option<Guard> {
    Some(if system.curvature.may_be_indefinite() { Guard::Indefinite } else { Guard::Singular })
}

pub async fn usable(system: &System<'_>, damping: f64) -> Option<Direction> {
    system.solve(damping).await.filter(|direction| direction.slope.is_finite())
}

async fn damp(system: &System<'_>, settings: Settings, first: f64) -> Option<Trial> {
    let mut guard = (first > settings.damping).then_some(Guard::Caution);
    for damping in dampings(system, first) {
        pause().await;
        let Some(direction) = usable(system, damping).await else {
            guard = unsolvable(system);
            continue;
        };
        if settings.rate * direction.slope <= noise(system.at) {
            break;
        }
        match system.attempt(&direction, settings.rate).await {
            Some(trial) if gain(system, &trial) > noise(system.at) => {
                return Some(Trial { guard, ..trial });
            }
            _ => guard = guard.filter(|&g| g != Guard::Caution).or(Some(Guard::Overshoot)),
        }
    }
    None
}

async fn shorten(system: &System<'_>, settings: Settings) -> Option<Trial> {
    let (mut guard, mut dampings) = (None, dampings(system, settings.damping));
    let direction = loop {
        match usable(system, dampings.next()?).await {
            Some(direction) => break direction,
            None => guard = unsolvable(system),
        }
        pause().await;
    };
    let (mut rate, slope, noise) = (settings.rate, direction.slope, noise(system.at));
    while rate * slope > noise {
        let trial = system.attempt(&direction, rate).await;
        let gained = trial.as_ref().map_or(f64::NEG_INFINITY, |trial| gain(system, trial));
        let needed = if rate == settings.rate { 0.0 } else { SUFFICIENT * rate * slope };
        if gained > needed.max(noise) {
            return trial.map(|trial| Trial { guard, ..trial });
        }
        guard = guard.or(Some(Guard::Overshoot));
        // The top of the parabola through what was seen; and no step can gain more than there is.
        let top = 0.5 / (1.0 - gained / (rate * slope));
        let share = if top > 0.1 { top.min(0.5) } else { 0.1 };
        rate = (rate * share).min(4.0 * system.at.headroom() / slope);
        pause().await;
    }
    None
}

/// The longest step that still climbs, where a far point keeps the gain of an ordinary one out of
/// sight. The slope at its end shows what `ln p` is too coarse to.
async fn lengthen(system: &System<'_>, settings: Settings) -> Option<Trial> {
    if !system.at.objective.has_prior() || system.at.objective.nature.is_curve {
        return None;
    }
    let direction = usable(system, settings.damping).await?;
    let mut longest = None;
    // Many lengths are tried, because rounding alone decides whether a gain this small is a loss.
    for rate in (-8..MOST_EIGHTHS).map(|eighths| 2f64.powf(f64::from(eighths) / 8.0)) {
        let Some(trial) = system.attempt(&direction, rate).await else { break };
        if !system.at.is_let_go_at(&trial.at) || trial.at.gradient().await.dot(&direction.d) <= 0.0
        {
            break;
        }
        if gain(system, &trial) >= 0.0 {
            longest = Some(Trial { guard: Some(Guard::FarPoint), ..trial });
        }
    }
    longest
}
