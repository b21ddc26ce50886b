//! Whether the natural gradient is crawling because it leaves out `R`.

use super::diagnosis::Cause;
use crate::objective::Evaluation;
use crate::optimise::Step;
use crate::scene::{Method, Settings, State};

/// A crawl is judged on this many steps, and not before there have been three times as many.
const WATCHED: usize = 10;

/// `steps` are those that led here, the latest first.
pub fn crawl(state: &State, at: &Evaluation, steps: impl Iterator<Item = Step>) -> Option<Cause> {
    let Settings { method, rate, safeguard, batch, .. } = state.optimiser.settings;
    let nature = at.objective.nature;
    // Newton does no better among kinks, and a short step is slow by choice.
    let is_plain = safeguard && rate == 1.0 && batch.is_none() && !nature.has_kinks;
    if method != Method::NaturalGradient || !nature.has_residual || !is_plain {
        return None;
    }
    let steps: Vec<Step> = steps.take(3 * WATCHED).collect();
    let gain = |some: &[Step]| some.iter().map(|step| step.after - step.before).sum::<f64>();
    let (latest, earlier) = (steps.get(..WATCHED)?, steps.get(WATCHED..2 * WATCHED)?);
    let is_slow = gain(latest) > 0.2 * gain(earlier) && gain(latest) < 1e-2 * at.size();
    // To second order a step gains ½dᵀRd more than was predicted, and it predicts about ½dᵀ(F + A)d.
    let missed: f64 =
        latest.iter().map(|step| (step.after - step.before - step.predicted).abs()).sum();
    let share = missed / latest.iter().map(|step| step.predicted).sum::<f64>();
    let is_visible = gain(latest) > 1e-12 * at.size();
    (steps.len() == 3 * WATCHED && is_slow && is_visible && share > 0.3)
        .then_some(Cause::Crawl { share })
}
