//! The next step, with every number that a student would compute on the way.

use crate::Result;
use crate::arrays::Floats;
use crate::error::between;
use crate::explain::Snapshot;
use crate::explain::point_row::{SymbolValues, point_row};
use crate::optimise::{Position, Step, System};
use serde::Serialize;
use tsify::Tsify;

/// What fits on a printed page.
const MOST_WEIGHTS: usize = 16;
const MOST_ROWS: usize = 40;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Worksheet {
    pub labels: Vec<String>,
    pub weights: Floats,
    pub alphas: Floats,
    /// For the first points.
    pub rows: Vec<Vec<SymbolValues>>,
    pub gradient: Floats,
    /// The method's `G`.
    pub curvature: Floats,
    pub step: Step,
    pub next: Floats,
}

pub async fn worksheet(snapshot: &Snapshot) -> Result<Worksheet> {
    between("active weights", snapshot.objective().size() as f64, 1.0, MOST_WEIGHTS as f64)?;
    let (values, optimiser) = (snapshot.values().await, snapshot.state.optimiser);
    let (at, system) =
        (&values.at, System::new(&values.at, optimiser.method, optimiser.damping).await?);
    let mut next = Position { at: at.clone(), optimiser };
    let floats = |values: &[f64]| Floats(values.into());
    Ok(Worksheet {
        labels: at.objective.labels(),
        weights: floats(at.active_weights().as_slice()),
        alphas: floats(at.objective.alpha.as_slice()),
        rows: (0..values.points().min(MOST_ROWS))
            .map(|point| point_row(&values, point))
            .collect::<Result<_>>()?,
        gradient: floats(system.gradient.as_slice()),
        curvature: floats(system.curvature().as_slice()),
        step: next.step().await?,
        next: floats(next.at.active_weights().as_slice()),
    })
}
