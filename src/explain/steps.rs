//! What each method would do next, and how the last step compared with its model.

use super::Snapshot;
use super::surface::{self, Grid};
use crate::Result;
use crate::arrays::Floats;
use crate::formula::Quantity::{LnNotZ, LnZ, NotZ, Z};
use crate::formula::Values;
use crate::optimise::{Position, Step};
use crate::scene::{Method, Optimiser};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Proposal {
    pub method: Method,
    pub step: Step,
    pub boundary: Vec<Floats>,
}

/// The step that each method would take with the scene's settings.
pub async fn proposals(
    snapshot: &Snapshot,
    methods: &[Method],
    grid: &Grid,
) -> Result<Vec<Proposal>> {
    let mut proposals = vec![];
    for &method in methods {
        let optimiser = Optimiser { method, ..snapshot.state.optimiser };
        let mut position = Position { at: snapshot.evaluation().await, optimiser };
        let step = position.step().await?;
        proposals.push(Proposal {
            method,
            step,
            boundary: surface::boundary_at(&snapshot.state, &position.at.weights, grid)?,
        });
    }
    Ok(proposals)
}

/// A step that was taken, and the weights that it left.
#[derive(Clone)]
pub struct Taken {
    pub step: Step,
    pub from: Rc<Vec<f64>>,
}

/// The way that the weights have come.
pub struct Trail {
    /// At each frame of the timeline, up to the present one.
    pub weights: Vec<Rc<Vec<f64>>>,
    /// The step that led here, if one did.
    pub last: Option<Taken>,
}

/// How far a step moved the model's distribution of the labels.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Divergence {
    pub step: Step,
    /// `KL(before ‖ after)`, summed over the points.
    pub actual: f64,
    /// `½dᵀFd`, with `F` from before the step.
    pub predicted: f64,
}

pub async fn divergence(snapshot: &Snapshot, Taken { step, from }: Taken) -> Result<Divergence> {
    snapshot.objective().check_size()?;
    let (before, after) =
        (Values::new(Rc::new(snapshot.objective().at(from).await)), snapshot.values().await);
    let mut actual = 0.0;
    for k in 1..=snapshot.state.outputs() {
        for (probability, logarithm) in [(Z.at(k), LnZ.at(k)), (NotZ.at(k), LnNotZ.at(k))] {
            let (p, old, new) = (before.of(probability), before.of(logarithm), after.of(logarithm));
            actual += (0..p.len()).map(|n| p[n] * (old[n] - new[n])).sum::<f64>();
        }
    }
    let d = after.at.active_weights() - before.at.active_weights();
    Ok(Divergence {
        step,
        actual: actual.max(0.0),
        predicted: 0.5 * d.dot(&(before.at.fisher().await * &d)),
    })
}
