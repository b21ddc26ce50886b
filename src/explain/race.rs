//! Several methods from the same starting weights.

use crate::Result;
use crate::arrays::Floats;
use crate::curvature;
use crate::error::between;
use crate::job::{pause, share_of, timed};
use crate::limits::Limit;
use crate::objective::Objective;
use crate::optimise::{Outcome, Position};
use crate::scene::{Method, ModelSpec, Optimiser, State, Weight};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tsify::Tsify;

/// In milliseconds.
const LEAST_TIME: f64 = 2.0;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct RacePlan {
    pub entrants: Vec<Optimiser>,
    pub steps: usize,
    /// For the linear model: `x2` is multiplied by this, and its starting weight divided.
    pub stretch: f64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Runner {
    pub method: Method,
    pub rate: f64,
    /// At the start and after each step.
    pub log_posteriors: Floats,
    pub milliseconds: f64,
    pub outcome: Outcome,
    /// Whether it ended lower than it began.
    pub fell: bool,
    #[tsify(optional)]
    pub mistakes: Option<usize>,
    #[tsify(optional)]
    pub rms_error: Option<f64>,
    /// Where it ended, for the data as it is without the stretch.
    pub weights: Vec<f64>,
}

impl State {
    /// Whether the logits are linear in `x2`, so that one weight can undo a change in its units.
    pub fn can_stretch(&self) -> bool {
        matches!(self.model, ModelSpec::Linear | ModelSpec::Slopes { inputs: 2 })
            && !self.is_curve()
    }
}

/// The same problem, starting from the same predictions, with `x2` multiplied by `stretch`.
pub(super) fn stretched(state: &State, stretch: f64) -> Result<State> {
    between("stretch", stretch, 1e-6, 1e6)?;
    let mut state = state.clone();
    if state.can_stretch() {
        Rc::make_mut(&mut state.axes)[1].scale /= stretch;
    }
    state.start = for_stretch(&state, state.start.to_vec(), stretch).into();
    state.check().map(|()| state)
}

/// The weights that predict on the stretched data what `weights` do on the plain.
pub(super) fn for_stretch(state: &State, mut weights: Vec<f64>, stretch: f64) -> Vec<f64> {
    if state.can_stretch() {
        let layout = state.layout();
        for unit in 1..=layout.outputs() {
            weights[layout.index(Weight { layer: 0, unit, input: 2 })] /= stretch;
        }
    }
    weights
}

/// Each entrant at the starting weights. One that could not step on this model refuses the race at once.
pub(super) async fn line_up(state: &State, entrants: &[Optimiser]) -> Result<Vec<Position>> {
    let objective = Rc::new(Objective::new(state, &state.points));
    entrants.iter().try_for_each(|entrant| curvature::check_size(&objective, entrant.method))?;
    Limit::MatrixFreeWeights.check(objective.size())?;
    let at = Rc::new(objective.at(state.start.clone()).await);
    let position = |entrant| {
        Ok(Position { at: at.clone(), optimiser: state.entrant(entrant)?, seed: state.seed })
    };
    entrants.iter().map(position).collect()
}

async fn run(
    mut position: Position,
    steps: usize,
    [nth, of]: [usize; 2],
) -> Result<(Vec<f64>, Outcome, Position)> {
    let (mut values, mut outcome) = (vec![position.at.log_posterior], Outcome::Moved);
    while outcome == Outcome::Moved && values.len() <= steps {
        let step = share_of(nth * steps + values.len() - 1, of * steps, position.step()).await?;
        outcome = step.outcome;
        values
            .extend((outcome == Outcome::Moved || step.after != step.before).then_some(step.after));
        pause().await;
    }
    Ok((values, outcome, position))
}

pub async fn race(state: &State, plan: RacePlan) -> Result<Vec<Runner>> {
    between("steps", plan.steps as f64, 1.0, 10_000.0)?;
    let state = stretched(state, plan.stretch)?;
    let starts = line_up(&state, &plan.entrants).await?;
    let run = |n: usize| run(starts[n].clone(), plan.steps, [n, starts.len()]);
    let mut runners = vec![];
    for (n, start) in starts.iter().enumerate() {
        let (result, milliseconds) = timed(run(n)).await;
        let (values, outcome, Position { at, .. }) = result?;
        runners.push(Runner {
            method: start.optimiser.settings.method,
            rate: start.optimiser.settings.rate,
            log_posteriors: Floats(values),
            milliseconds,
            outcome,
            fell: at.log_posterior < start.at.log_posterior,
            mistakes: at.mistakes(),
            rms_error: at.rms_error(),
            weights: for_stretch(&state, at.weights.to_vec(), 1.0 / plan.stretch),
        });
    }
    // A quick run is timed again, warm, and often enough for a browser's coarse clock.
    for (n, runner) in
        runners.iter_mut().enumerate().filter(|(_, runner)| runner.milliseconds < 20.0)
    {
        let (mut spent, mut repeats) = (0.0, 0.0);
        while spent < LEAST_TIME {
            spent += timed(run(n)).await.1;
            repeats += 1.0;
        }
        runner.milliseconds = spent / repeats;
    }
    Ok(runners)
}
