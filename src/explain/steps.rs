//! What each method would do next, and how the last step compared with its model.

use super::Snapshot;
use super::surface::{self, Grid};
use crate::Result;
use crate::arrays::Floats;
use crate::optimise::Step;
use crate::scene::Method;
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
        let mut position = snapshot.position(method).await?;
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
    let (before, after) = (snapshot.objective().at(from).await, snapshot.evaluation().await);
    // KL is the mean loss in `l` over the first model's targets, and that loss is linear in them.
    let (likelihood, mut actual) = (&before.objective.likelihood, 0.0);
    for (old, new) in before.parts().zip(after.parts()) {
        let means = likelihood.mean(&old.pass.logits);
        let [old, new] =
            [old, new].map(|it| likelihood.fit(&it.pass.logits, &means).log_likelihood);
        actual += old.value() - new.value();
    }
    let d = after.active_weights() - before.active_weights();
    Ok(Divergence {
        step,
        actual: actual.max(0.0),
        predicted: 0.5 * d.dot(&(before.fisher().await * &d)),
    })
}
