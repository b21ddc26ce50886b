//! One pure step of any method: `(G + λI) d = ∇ln p`, `w ← w + η d`. Looping lives elsewhere.

mod escape;
mod fit;
mod kinks;
mod safeguard;
mod stationary;
mod system;

pub use system::{System, damping_sizes};

use crate::Result;
use crate::objective::Evaluation;
use crate::scene::{Memory, Method, Settings, Stepper};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use system::Trial;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Moved,
    /// At a strict local maximum.
    Converged,
    /// The gradient is zero, but `ln p` curves upwards in some direction.
    Saddle,
    /// The gradient is zero, and in some direction so is the curvature.
    Flat,
    /// `G + λI` has no inverse. Only without the safeguard.
    Singular,
    /// There is no maximum: with no prior, `ln p` rises for ever as the weights grow.
    /// The only outcome other than `moved` with which the weights may have moved.
    Separable,
    /// The step would leave the range of numbers. Only without the safeguard.
    Overflow,
    /// Not a stationary point, but this method finds no gain larger than rounding error.
    Stalled,
    /// A ReLU unit switches on at some point just here, so the gradient and the curvature jump.
    /// No step of this method gains more than a hundred-thousandth of `ln p`.
    Kink,
}

/// Why the safeguard changed the rate or the damping.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Guard {
    /// A network's step is damped in advance, by as much as the last one needed.
    Caution,
    Overshoot,
    Singular,
    Indefinite,
    /// The curvature of a far point held the weights still, so the step was lengthened to get past it.
    FarPoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Step {
    pub outcome: Outcome,
    /// `ln p` before the step.
    pub before: f64,
    pub after: f64,
    /// η, as used.
    pub rate: f64,
    /// λ, as used.
    pub damping: f64,
    /// The gain that the method's quadratic model expected.
    pub predicted: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub guard: Option<Guard>,
}

/// Where a step ended, and what it takes to carry on.
#[derive(Clone)]
pub struct Position {
    pub at: Rc<Evaluation>,
    pub optimiser: Stepper,
}

/// A change in `ln p` no larger than this is rounding error.
fn noise(at: &Evaluation) -> f64 {
    4.0 * f64::EPSILON * (at.size() + 1e-6)
}

impl Position {
    pub async fn step(&mut self) -> Result<Step> {
        let (at, settings) = (self.at.clone(), self.optimiser.settings);
        let system = System::new(&at, settings.method, settings.damping).await?;
        let found = if settings.safeguard {
            safeguarded(&system, settings, &mut self.optimiser.memory).await
        } else {
            unguarded(&system, settings).await
        };
        let (before, Settings { rate, damping, .. }) = (at.log_posterior, settings);
        Ok(match found {
            Err(outcome) => {
                Step { outcome, before, after: before, rate, damping, predicted: 0.0, guard: None }
            }
            Ok(Trial { at, rate, damping, predicted, guard }) => {
                let outcome =
                    if stationary::separated(&at) { Outcome::Separable } else { Outcome::Moved };
                self.at = Rc::new(at);
                Step {
                    outcome,
                    before,
                    after: self.at.log_posterior,
                    rate,
                    damping,
                    predicted,
                    guard,
                }
            }
        })
    }
}

async fn unguarded(system: &System<'_>, settings: Settings) -> Result<Trial, Outcome> {
    let direction = system.solve_any(settings.damping).await.ok_or(Outcome::Singular)?;
    let trial = system.attempt(&direction, settings.rate).await.ok_or(Outcome::Overflow)?;
    let measurable = (settings.rate * direction.slope).abs() > noise(system.at);
    if measurable || polishes(system, &trial).await {
        return Ok(trial);
    }
    match stationary::verdict(system.at, &system.gradient).await {
        Outcome::Stalled | Outcome::Kink if trial.at.weights != system.at.weights => Ok(trial),
        outcome => Err(outcome),
    }
}

async fn safeguarded(
    system: &System<'_>,
    settings: Settings,
    memory: &mut Memory,
) -> Result<Trial, Outcome> {
    if system.at.objective.nature.has_kinks && system.method != Method::Gradient {
        match kinks::climb(system, settings, memory).await {
            kinks::Attempt::Climbed(trial) => return Ok(trial),
            kinks::Attempt::Jammed => {
                return Err(match stationary::verdict(system.at, &system.gradient).await {
                    Outcome::Stalled => Outcome::Kink,
                    outcome => outcome,
                });
            }
            kinks::Attempt::Failed => {}
        }
    }
    if let Some(trial) = safeguard::climb(system, settings, memory).await {
        return Ok(trial);
    }
    if let Some(direction) = system.solve(settings.damping).await {
        // A gain this small can be rounded into a loss. A step a hair shorter rounds differently.
        for hairs in 0..6 {
            let rate = settings.rate * (1.0 - f64::from(hairs) / 1024.0);
            let Some(trial) = system.attempt(&direction, rate).await else { break };
            if !polishes(system, &trial).await {
                break;
            }
            if trial.at.log_posterior >= system.at.log_posterior {
                return Ok(Trial { guard: (hairs > 0).then_some(Guard::Overshoot), ..trial });
            }
        }
    }
    Err(stationary::verdict(system.at, &system.gradient).await)
}

/// The last digits of the weights no longer show in `ln p`, but they still do in the gradient.
async fn polishes(system: &System<'_>, trial: &Trial) -> bool {
    trial.predicted.abs() > 1e-5 * noise(system.at)
        && trial.at.gradient().await.norm() < 0.5 * system.gradient.norm()
}
