//! The next step, with every number that a student would compute on the way.

use crate::arrays::Floats;
use crate::error::between;
use crate::explain::Snapshot;
use crate::explain::point_row::{SymbolValues, point_row};
use crate::formula::Quantity;
use crate::optimise::{Step, System};
use crate::{Error, Method, Result};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// What fits across a printed page, and on a few of them.
const MOST_WEIGHTS: usize = 16;
const MOST_POINTS: usize = 200;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Worksheet {
    pub labels: Vec<String>,
    pub weights: Floats,
    pub alphas: Floats,
    /// For each point, one target for each output.
    pub targets: Vec<Floats>,
    pub rows: Vec<Vec<SymbolValues>>,
    pub gradient: Floats,
    /// The method's `G`.
    pub curvature: Floats,
    /// What is added to each diagonal entry of `G`, unless it is the step's λ for all of them.
    #[tsify(optional)]
    pub dampings: Option<Floats>,
    pub step: Step,
    /// `d`, and where it leads. Both are absent if no step is taken from here.
    #[tsify(optional)]
    pub direction: Option<Floats>,
    #[tsify(optional)]
    pub next: Option<Floats>,
}

pub async fn worksheet(snapshot: &Snapshot) -> Result<Worksheet> {
    let (size, points) = (snapshot.objective().size(), snapshot.state.points.len());
    between("active weights", size as f64, 1.0, MOST_WEIGHTS as f64)?;
    between("points", points as f64, 0.0, MOST_POINTS as f64)?;
    let (values, settings) = (snapshot.values().await, snapshot.state.optimiser.settings);
    let at = &values.at;
    let mut next = snapshot.position(settings.method).await?;
    if next.is_blind() || settings.method == Method::HessianFree {
        return Err(Error::NoWorksheet);
    }
    let system = System::new(at, settings).await?;
    let step = next.step().await?;
    let dampings: Floats = (0..size).map(|i| system.shift(step.damping, i)).collect();
    let is_scaled = dampings.iter().any(|d| (d - step.damping).abs() > 1e-9 * step.damping);
    let has_moved = !Rc::ptr_eq(at, &next.at);
    let direction = system.solve_any(step.damping).await.filter(|_| has_moved);
    let outputs = 1..=snapshot.state.outputs();
    let targets = |p| outputs.clone().map(|k| values.of(Quantity::T.at(k))[p]).collect();
    let floats = |values: &[f64]| Floats(values.into());
    Ok(Worksheet {
        labels: at.objective.labels(),
        weights: floats(at.active_weights().as_slice()),
        alphas: floats(at.objective.alpha.as_slice()),
        targets: (0..points).map(targets).collect(),
        rows: (0..points).map(|point| point_row(&values, point)).collect::<Result<_>>()?,
        gradient: floats(system.gradient.as_slice()),
        curvature: floats(system.curvature.dense(at).await.as_slice()),
        dampings: is_scaled.then_some(dampings),
        step,
        direction: direction.map(|direction| floats(direction.d.as_slice())),
        next: has_moved.then(|| floats(next.at.active_weights().as_slice())),
    })
}
