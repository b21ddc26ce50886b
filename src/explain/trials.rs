//! Several methods from many seeded starts: how often each succeeds, and how soon.

use super::race::{for_stretch, line_up, stretched};
use crate::Result;
use crate::error::between;
use crate::job::{pause, share_of};
use crate::objective::Evaluation;
use crate::optimise::{Outcome, Position};
use crate::random::{Random, Stream};
use crate::scene::{Alpha, Method, ModelSpec, Optimiser, Point, Scene, State};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    Classified,
    Converged,
    /// A mean squared error of 0.01, in the model's units.
    SmallError,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct TrialPlan {
    pub entrants: Vec<Optimiser>,
    pub starts: usize,
    /// The most steps from one start.
    pub steps: usize,
    pub goal: Goal,
    /// Start from U(−½, ½) rather than N(0, 1).
    pub uniform: bool,
    /// As in a race from one start.
    #[tsify(optional)]
    pub stretch: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Tally {
    pub method: Method,
    pub solved: usize,
    /// Of the steps that the solved starts took.
    #[tsify(optional)]
    pub median: Option<f64>,
}

/// Kurita's XOR experiment: scoring, unit-wise scoring and back-propagation on a 2-2-1 network.
/// His settings are in the plan alone, so that they do not outlive the experiment.
pub fn kurita() -> (State, TrialPlan) {
    let plain = |method, rate, damping| Optimiser {
        method,
        rate: Some(rate),
        damping,
        safeguard: false,
        ..Optimiser::default()
    };
    let entrants = vec![
        plain(Method::NaturalGradient, 1.0, 0.1),
        plain(Method::Unitwise, 1.0, 0.1),
        plain(Method::Gradient, 0.25, 0.0),
    ];
    let points =
        vec![Point(0.0, 0.0, 0), Point(0.0, 1.0, 1), Point(1.0, 0.0, 1), Point(1.0, 1.0, 0)];
    let scene =
        Scene { alpha: Some(Alpha::Shared(0.0)), ..Scene::new(points, ModelSpec::network(2)) };
    let mut state = State::try_from(scene).expect("the scene is valid");
    state.start_from(start(&state, state.seed, true));
    (
        state,
        TrialPlan {
            entrants,
            starts: 100,
            steps: 5000,
            goal: Goal::SmallError,
            uniform: true,
            stretch: None,
        },
    )
}

impl Goal {
    fn is_met(self, at: &Evaluation, outcome: Outcome) -> bool {
        match self {
            Self::Classified => at.mistakes() == Some(0),
            Self::Converged => matches!(outcome, Outcome::Converged | Outcome::Kink),
            Self::SmallError => {
                let targets = at.objective.points() * at.objective.outputs();
                at.squared_error() <= 0.01 * targets as f64
            }
        }
    }
}

fn start(state: &State, seed: u64, uniform: bool) -> Vec<f64> {
    let (mut weights, mut random) = (state.drawn_weights(seed), Random::new(seed, Stream::Weights));
    weights.iter_mut().filter(|w| uniform && **w != 0.0).for_each(|w| *w = random.uniform() - 0.5);
    weights
}

/// How many steps it takes from `position` to the goal, if the plan allows that many.
async fn steps_to_goal(mut position: Position, plan: &TrialPlan) -> Result<Option<usize>> {
    let (mut outcome, mut steps) = (Outcome::Moved, 0);
    while !plan.goal.is_met(&position.at, outcome) {
        if outcome != Outcome::Moved || steps == plan.steps {
            return Ok(None);
        }
        let before = position.at.clone();
        outcome = share_of(steps, plan.steps, position.step()).await?.outcome;
        steps += usize::from(!Rc::ptr_eq(&before, &position.at));
    }
    Ok(Some(steps))
}

pub async fn trials(state: &State, plan: &TrialPlan) -> Result<Vec<Tally>> {
    between("starts", plan.starts as f64, 1.0, 10_000.0)?;
    between("steps", plan.steps as f64, 1.0, 1e6)?;
    let stretch = plan.stretch.unwrap_or(1.0);
    let state = &stretched(state, stretch)?;
    let (mut tallies, runs) = (vec![], plan.entrants.len() * plan.starts);
    for entrant in line_up(state, &plan.entrants).await? {
        let mut counts = vec![];
        for n in 0..plan.starts {
            let drawn = start(state, state.seed + n as u64, plan.uniform);
            let at =
                Rc::new(entrant.at.objective.at(for_stretch(state, drawn, stretch).into()).await);
            let run = steps_to_goal(Position { at, ..entrant.clone() }, plan);
            let steps = share_of(tallies.len() * plan.starts + n, runs, run).await?;
            counts.extend(steps.map(|steps| steps as f64));
            pause().await;
        }
        let order = crate::linalg::descending(&counts);
        let middle = |n: usize| 0.5 * (counts[order[(n - 1) / 2]] + counts[order[n / 2]]);
        let median = (!counts.is_empty()).then(|| middle(counts.len()));
        tallies.push(Tally {
            method: entrant.optimiser.settings.method,
            solved: counts.len(),
            median,
        });
    }
    Ok(tallies)
}
