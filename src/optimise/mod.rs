//! One step of any method: a direction `d`, and `w ← w + η d`. Looping lives elsewhere.

mod adam;
mod batch;
mod by_products;
mod escape;
mod fit;
mod kinks;
mod momentum;
mod rate;
mod safeguard;
mod stationary;
mod system;
pub mod tune;
mod unguarded;

pub use system::{System, damping_sizes};

use crate::Result;
use crate::objective::Evaluation;
use crate::scene::{Memory, Method, Settings, State, Stepper};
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
    /// The weights may have moved.
    Separable,
    /// The step would leave the range of numbers. Only without the safeguard.
    Overflow,
    /// Ten steps or more without the safeguard have led far below where they began. The weights moved.
    Diverged,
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
    /// Of conjugate gradients, in a Hessian-free step.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub iterations: Option<usize>,
}

/// Where a step ended, and what it takes to carry on.
#[derive(Clone)]
pub struct Position {
    pub at: Rc<Evaluation>,
    pub optimiser: Stepper,
    /// It decides the batches.
    pub seed: u64,
}

/// A change in `ln p` no larger than this is rounding error.
fn noise(at: &Evaluation) -> f64 {
    4.0 * f64::EPSILON * (at.size() + 1e-6)
}

impl Position {
    /// The scene's own optimiser, at `at`.
    pub fn new(state: &State, at: Rc<Evaluation>) -> Self {
        Self { at, optimiser: state.optimiser.clone(), seed: state.seed }
    }

    /// Whether its steps follow a memory or a batch, and so may lead downhill. No safeguard applies.
    pub fn is_blind(&self) -> bool {
        self.optimiser.settings.is_blind(self.at.objective.points())
    }

    pub async fn step(&mut self) -> Result<Step> {
        let (at, settings, is_blind) = (self.at.clone(), self.optimiser.settings, self.is_blind());
        let mut memory = self.optimiser.memory.clone();
        let found = if is_blind {
            unguarded::blind(self, &mut memory).await?
        } else if settings.safeguard {
            safeguarded(&System::new(&at, settings).await?, settings, &mut memory).await
        } else {
            unguarded::solved(&System::new(&at, settings).await?, settings).await
        };
        let trial = match found {
            Ok(trial) => trial,
            Err(outcome) => {
                let (before, Settings { rate, damping, .. }) = (at.log_posterior, settings);
                let (after, predicted) = (before, 0.0);
                return Ok(Step {
                    outcome,
                    before,
                    after,
                    rate,
                    damping,
                    predicted,
                    guard: None,
                    iterations: None,
                });
            }
        };
        let is_guarded = settings.safeguard && !is_blind;
        let outcome =
            if !is_guarded && unguarded::has_diverged(&mut memory, at.log_posterior, &trial.at) {
                Outcome::Diverged
            } else if stationary::separated(&trial.at) {
                Outcome::Separable
            } else {
                Outcome::Moved
            };
        self.optimiser.memory = memory;
        Ok(self.take(trial, outcome))
    }

    fn take(&mut self, trial: Trial, outcome: Outcome) -> Step {
        let Trial { at, rate, damping, predicted, guard, iterations } = trial;
        let (before, after) = (self.at.log_posterior, at.log_posterior);
        self.at = Rc::new(at);
        Step { outcome, before, after, rate, damping, predicted, guard, iterations }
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
                return Err(
                    match stationary::verdict(system.at, &system.gradient, system.method).await {
                        Outcome::Stalled => Outcome::Kink,
                        outcome => outcome,
                    },
                );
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
    Err(stationary::verdict(system.at, &system.gradient, system.method).await)
}

/// The last digits of the weights no longer show in `ln p`, but they still do in the gradient.
async fn polishes(system: &System<'_>, trial: &Trial) -> bool {
    trial.predicted.abs() > 1e-5 * noise(system.at)
        && trial.at.gradient().await.norm() < 0.5 * system.gradient.norm()
}
