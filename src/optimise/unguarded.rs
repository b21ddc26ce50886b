//! Steps that are taken as they are, even downhill: momentum's, Adam's, a batch's, and any with the
//! safeguard off.

use super::stationary::{self, NEGLIGIBLE};
use super::system::{System, Trial};
use super::{Outcome, Position, adam, momentum, noise, polishes};
use crate::Result;
use crate::linalg::Matrix;
use crate::objective::Evaluation;
use crate::scene::{Course, Memory, Method, Settings};
use std::rc::Rc;

/// A run has diverged once it is this many times further from a perfect fit than it had any need to be.
const ASTRAY: f64 = 20.0;
/// One wild step is no run. It is reported as the fall that it is.
const LEAST_STEPS: u64 = 10;

type Found = std::result::Result<Trial, Outcome>;

/// A step on all the points by a method that solves for it. Its own slope says whether there is more.
pub async fn solved(system: &System<'_>, settings: Settings) -> Found {
    let direction = system.solve_any(settings.damping).await.ok_or(Outcome::Singular)?;
    let trial = system.attempt(&direction, settings.rate).await.ok_or(Outcome::Overflow)?;
    let measurable = (settings.rate * direction.slope).abs() > noise(system.at);
    if measurable || polishes(system, &trial).await {
        return Ok(trial);
    }
    match stationary::verdict(system.at, &system.gradient, system.method).await {
        Outcome::Stalled | Outcome::Kink if trial.at.weights != system.at.weights => Ok(trial),
        outcome => Err(outcome),
    }
}

/// A step that follows its memory or a batch, and so says nothing of where the top is.
pub async fn blind(position: &Position, memory: &mut Memory) -> Result<Found> {
    let (at, settings) = (&*position.at, position.optimiser.settings);
    let sample = match position.batch() {
        Some(points) => Some(Rc::new(at.objective.sample(&points)).at(at.weights.clone()).await),
        None => None,
    };
    let system = System::new(sample.as_ref().unwrap_or(at), settings).await?;
    let (d, damping, iterations) = match settings.method {
        Method::Momentum => (momentum::direction(&system.gradient, memory), 0.0, None),
        Method::Adam => (adam::direction(&system.gradient, memory), 0.0, None),
        _ => match system.solve_any(settings.damping).await {
            Some(direction) => (direction.d, settings.damping, direction.iterations),
            None => return Ok(Err(Outcome::Singular)),
        },
    };
    let Some(there) = at.moved(&d, settings.rate).await else { return Ok(Err(Outcome::Overflow)) };
    if (there.log_posterior - at.log_posterior).abs() <= NEGLIGIBLE * (at.size() + 1e-3) {
        let verdict = stationary::verdict(at, &at.gradient().await, settings.method).await;
        let has_more = matches!(verdict, Outcome::Stalled | Outcome::Kink);
        if !has_more || (there.weights == at.weights && sample.is_none()) {
            return Ok(Err(verdict));
        }
    }
    // The gain along a straight line: these methods trust no curvature of the whole.
    let predicted = settings.rate * system.gradient.dot(&d);
    Ok(Ok(Trial { at: there, rate: settings.rate, damping, predicted, guard: None, iterations }))
}

/// Counts the step from `before` to `at`, and says whether the run has now diverged.
pub fn has_diverged(memory: &mut Memory, before: f64, at: &Evaluation) -> bool {
    let course = memory.course.get_or_insert(Course { steps: 0, began: before });
    course.steps += 1;
    let at_first = at.headroom() + (at.log_posterior - course.began);
    course.steps >= LEAST_STEPS
        && at.log_posterior < before
        && at.headroom() > ASTRAY * at_first
        && at.headroom() > ASTRAY * headroom_of_zeros(at)
}

/// That of a model whose logits are all zero. A run that began near the top may fairly stray so far.
fn headroom_of_zeros(at: &Evaluation) -> f64 {
    let likelihood = &at.objective.likelihood;
    let of_part = |targets: &Matrix| {
        let fit = likelihood.fit(&Matrix::zeros(targets.nrows(), targets.ncols()), targets);
        likelihood.ceiling() * targets.nrows() as f64 - fit.log_likelihood.value()
    };
    1.0 + at.parts().map(|part| of_part(part.targets)).sum::<f64>()
}
