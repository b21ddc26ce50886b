//! Several methods from many seeded starts: how often each succeeds, and how soon.

use crate::Result;
use crate::error::between;
use crate::job::progress;
use crate::objective::{Evaluation, Objective};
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
    /// A mean squared error of 0.01.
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
pub fn kurita() -> (State, TrialPlan) {
    let plain = |method, rate, damping| Optimiser {
        method,
        rate,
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
    let scene = Scene {
        alpha: Some(Alpha::Shared(0.0)),
        optimiser: Some(entrants[0]),
        ..Scene::new(points, ModelSpec::Network { hidden: 2 })
    };
    let mut state = State::try_from(scene).expect("the scene is valid");
    state.start_from(start(&state, state.seed, true));
    (state, TrialPlan { entrants, starts: 100, steps: 5000, goal: Goal::SmallError, uniform: true })
}

impl Goal {
    fn is_met(self, at: &Evaluation, outcome: Outcome) -> bool {
        match self {
            Self::Classified => at.mistakes() == 0,
            Self::Converged => outcome == Outcome::Converged,
            Self::SmallError => {
                let targets = at.objective.points() * at.objective.model.outputs();
                at.parts().map(|part| part.fit.delta.norm_squared()).sum::<f64>()
                    <= 0.01 * targets as f64
            }
        }
    }
}

fn start(state: &State, seed: u64, uniform: bool) -> Vec<f64> {
    let (mut weights, mut random) = (state.drawn_weights(seed), Random::new(seed, Stream::Weights));
    weights.iter_mut().filter(|w| uniform && **w != 0.0).for_each(|w| *w = random.uniform() - 0.5);
    weights
}

pub async fn trials(state: &State, plan: &TrialPlan) -> Result<Vec<Tally>> {
    between("starts", plan.starts as f64, 1.0, 10_000.0)?;
    let objective = Rc::new(Objective::new(state, &state.points));
    objective.check_size()?;
    let mut tallies = vec![];
    for &optimiser in &plan.entrants {
        optimiser.check()?;
        let mut counts = vec![];
        for n in 0..plan.starts {
            let at = objective.at(start(state, state.seed + n as u64, plan.uniform).into()).await;
            let (mut position, mut outcome, mut steps) =
                (Position { at: Rc::new(at), optimiser }, Outcome::Moved, 0);
            while !plan.goal.is_met(&position.at, outcome)
                && outcome == Outcome::Moved
                && steps < plan.steps
            {
                let before = position.at.clone();
                outcome = position.step().await?.outcome;
                steps += usize::from(!Rc::ptr_eq(&before, &position.at));
            }
            counts.extend(plan.goal.is_met(&position.at, outcome).then_some(steps as f64));
            progress(tallies.len() * plan.starts + n + 1, plan.entrants.len() * plan.starts).await;
        }
        let order = crate::linalg::descending(&counts);
        let middle = |n: usize| 0.5 * (counts[order[(n - 1) / 2]] + counts[order[n / 2]]);
        let median = (!counts.is_empty()).then(|| middle(counts.len()));
        tallies.push(Tally { method: optimiser.method, solved: counts.len(), median });
    }
    Ok(tallies)
}
