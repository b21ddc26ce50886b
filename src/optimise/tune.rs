//! One search for every method's rate, so that a race between them is fair.
//!
//! Each rate gets the same number of steps from the starting weights. Powers of ten are tried first,
//! and then the rates 1, 2 and 5 on either side of the best.

use super::{Outcome, Position};
use crate::Result;
use crate::error::between;
use crate::job::{pause, share_of};
use crate::objective::Objective;
use crate::scene::{Memory, Method, State};
use std::rc::Rc;

pub const USUAL_STEPS: usize = 200;
/// The powers of ten that are tried, counted from that of the method's default.
const POWERS: std::ops::RangeInclusive<i32> = -4..=2;
/// The safeguard would only shorten a longer step, and the rate would get the credit for that.
const MOST_GUARDED: f64 = 2.0;
const RUNS: usize = 11;

struct Trial {
    rate: f64,
    /// The mean of `ln p` over the second half of the steps, which one lucky step cannot decide.
    score: f64,
    steps: usize,
}

impl Trial {
    /// Of two that end equally high, the quicker is the better.
    fn beats(&self, other: &Self) -> bool {
        let is_level = (self.score - other.score).abs() <= 1e-7 * (1.0 + other.score.abs());
        if is_level { self.steps < other.steps } else { self.score > other.score }
    }
}

async fn attempt(mut position: Position, rate: f64, most: usize) -> Result<Trial> {
    position.optimiser.settings.rate = rate;
    let (mut outcome, mut steps, mut sum) = (Outcome::Moved, 0, 0.0);
    for n in 0..most {
        if outcome == Outcome::Moved {
            outcome = share_of(n, most, position.step()).await?.outcome;
            steps += 1;
            pause().await;
        }
        if n >= most / 2 {
            sum += position.at.log_posterior;
        }
    }
    let has_failed = matches!(outcome, Outcome::Diverged | Outcome::Overflow | Outcome::Singular);
    Ok(Trial {
        rate,
        score: if has_failed { f64::MIN } else { sum / (most - most / 2) as f64 },
        steps,
    })
}

pub async fn tuned_rate(state: &State, method: Method, steps: usize) -> Result<f64> {
    between("steps", steps as f64, 1.0, 100_000.0)?;
    let objective = Rc::new(Objective::new(state, &state.points));
    crate::curvature::check_size(&objective, method)?;
    let mut start = Position::new(state, Rc::new(objective.at(state.start.clone()).await));
    start.optimiser = state.stepper_for(method);
    start.optimiser.memory = Memory::default();

    let rate =
        |digit: u8, power: i32| format!("{digit}e{power}").parse::<f64>().unwrap_or(1.0).max(1e-50);
    let middle = state.default_rate(method).log10().round() as i32;
    // The default's own power comes first, so that it stays unless another does better.
    let mut best = share_of(0, RUNS, attempt(start.clone(), rate(1, middle), steps)).await?;
    let (mut best_power, mut runs) = (middle, 1..);
    let mut consider = async |rate: f64| -> Result<bool> {
        if rate > MOST_GUARDED && start.optimiser.settings.safeguard && !start.is_blind() {
            return Ok(false);
        }
        let run = attempt(start.clone(), rate, steps);
        let trial = share_of(runs.next().unwrap_or(0), RUNS, run).await?;
        let is_better = trial.beats(&best);
        if is_better {
            best = trial;
        }
        Ok(is_better)
    };
    for power in POWERS.rev().filter(|&power| power != 0).map(|power| middle + power) {
        if consider(rate(1, power)).await? {
            best_power = power;
        }
    }
    for (digit, power) in
        [(2, best_power - 1), (5, best_power - 1), (2, best_power), (5, best_power)]
    {
        consider(rate(digit, power)).await?;
    }
    Ok(best.rate)
}
