//! The safeguard's step where the gradient jumps, as a ReLU network's does.
//!
//! A kink is often a ridge. Ever shorter steps then close in on it and jam, however much is left to
//! gain along it. So steps are kept as long as will climb, and a jam is met by a wider search.

use super::safeguard::{gain, unsolvable, usable};
use super::system::{System, Trial};
use super::{Guard, noise};
use crate::job::pause;
use crate::scene::{Memory, Settings};

/// Past a kink, a step is worth taking if it gains this share of `|ln p|`.
const WORTH: f64 = 1e-5;
/// Dampings rise and fall by this factor, so a jam is the same whichever of them was tried first.
const RUNG: f64 = 4.0;
const MOST_RUNGS: usize = 40;

/// What became of a step among kinks.
pub enum Attempt {
    Climbed(Trial),
    /// A kink is in the way, and no rate or damping gains anything worth having.
    Jammed,
    /// No kink is to blame.
    Failed,
}

pub async fn climb(system: &System<'_>, settings: Settings, memory: &mut Memory) -> Attempt {
    let worth = WORTH * settings.rate.min(1.0) * (system.at.size() + 1e-3);
    let mut damping = memory.damping.max(settings.damping);
    let (mut guard, mut is_blocked) =
        ((damping > settings.damping).then_some(Guard::Caution), false);
    while damping.is_finite() {
        pause().await;
        if let Some(direction) = usable(system, damping).await {
            let least = if is_blocked { worth } else { noise(system.at) };
            if settings.rate * direction.slope <= least {
                break;
            }
            if let Some(trial) = system.attempt(&direction, settings.rate).await {
                let gained = gain(system, &trial);
                if gained > least.max(worth.min(0.25 * trial.predicted)) {
                    memory.damping = damping / RUNG;
                    return Attempt::Climbed(Trial { guard, ..trial });
                }
                is_blocked = system.at.crosses_kink(&trial.at) || (is_blocked && gained > 0.0);
            }
            guard = guard.filter(|&g| g != Guard::Caution).or(Some(Guard::Overshoot));
        } else {
            guard = unsolvable(system);
        }
        damping = (damping * RUNG).max(system.least_damping());
    }
    if !is_blocked {
        return Attempt::Failed;
    }
    let Some(trial) = best_step(system, settings, damping, worth).await else {
        return Attempt::Jammed;
    };
    memory.damping = trial.damping;
    Attempt::Climbed(trial)
}

/// The step that gains most, and more than `worth`, over many rates and dampings below `damping`.
async fn best_step(
    system: &System<'_>,
    settings: Settings,
    mut damping: f64,
    worth: f64,
) -> Option<Trial> {
    let (mut best, mut to_beat, mut last_slope) = (None, worth, 0.0);
    for _ in 0..MOST_RUNGS {
        damping = (damping / RUNG).max(settings.damping);
        let Some(direction) = usable(system, damping).await else { break };
        // Less damping no longer changes the direction.
        if direction.slope < 1.01 * last_slope {
            break;
        }
        last_slope = direction.slope;
        let mut rate = settings.rate;
        while rate * direction.slope > to_beat {
            let trial = system.attempt(&direction, rate).await;
            if let Some(trial) = trial.filter(|trial| gain(system, trial) > to_beat) {
                to_beat = gain(system, &trial);
                best = Some(Trial { guard: Some(Guard::Overshoot), ..trial });
            }
            rate = (0.5 * rate).min(4.0 * system.at.headroom() / direction.slope);
            pause().await;
        }
    }
    best
}
