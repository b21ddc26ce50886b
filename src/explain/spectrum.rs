//! The eigenvalues of `−H` and `F + A`, and what moving along an eigenvector does.

use super::Snapshot;
use super::surface::{self, Grid};
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::curvature::lanczos;
use crate::error::{below, between};
use crate::linalg::{Eigen, Vector};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MOST_TOP: usize = 50;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Spectrum {
    /// From largest to smallest. Those lost in rounding error are 0.
    pub values: Floats,
    pub negatives: usize,
    pub rank: usize,
    /// The largest size over the smallest, unless the matrix is singular.
    #[tsify(optional)]
    pub condition: Option<f64>,
}

impl Spectrum {
    fn new(eigen: &Eigen) -> Self {
        let largest = eigen.values.iter().fold(0.0, |most: f64, x| x.abs().max(most));
        let zero = (eigen.values.len() + 8) as f64 * f64::EPSILON * largest;
        let values: Floats =
            eigen.values.iter().map(|&x| if x.abs() > zero { x } else { 0.0 }).collect();
        let smallest = values.iter().map(|x| x.abs()).reduce(f64::min).filter(|&x| x > 0.0);
        Self {
            negatives: values.iter().filter(|&&x| x < 0.0).count(),
            rank: values.iter().filter(|&&x| x != 0.0).count(),
            condition: smallest.map(|smallest| largest / smallest),
            values,
        }
    }
}

pub async fn spectrum(snapshot: &Snapshot, matrix: MatrixKind) -> Result<Spectrum> {
    Ok(Spectrum::new(&*snapshot.eigen(matrix, false).await?))
}

/// Of `−H`, from the largest. A model with fewer weights than `count` has fewer.
pub async fn top_eigenvalues(snapshot: &Snapshot, count: usize) -> Result<Vec<f64>> {
    between("count", count as f64, 1.0, MOST_TOP as f64)?;
    Ok(lanczos::largest(&*snapshot.evaluation().await, count).await)
}

/// An eigenvector, counted from the largest eigenvalue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Mode {
    pub matrix: MatrixKind,
    pub index: usize,
}

impl Mode {
    /// Signed so that its largest entry is positive, which keeps it steady from frame to frame.
    pub async fn vector(self, snapshot: &Snapshot) -> Result<Vector> {
        below("mode.index", self.index, snapshot.objective().size())?;
        let vector =
            snapshot.eigen(self.matrix, true).await?.vectors.column(self.index).into_owned();
        Ok(&vector * vector[vector.iamax()].signum())
    }
}

/// What a move of length 1 each way along an eigenvector does.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ModeEffect {
    pub grid: Grid,
    /// The difference in probability between the two ends, for the output that changes most.
    /// It is empty for a curve, whose two ends show it.
    pub change: Floats,
    pub boundaries: [Vec<Floats>; 2],
    /// The mean change in `ln p` at the two ends.
    pub gain: f64,
}

pub async fn mode_effect(snapshot: &Snapshot, mode: Mode, grid: Grid) -> Result<ModeEffect> {
    grid.check()?;
    let (vector, at) = (mode.vector(snapshot).await?, snapshot.evaluation().await);
    let state = &snapshot.state;
    let mut changes = vec![vec![0.0; grid.columns * grid.rows]; state.outputs()];
    let mut effect =
        ModeEffect { grid, change: Floats::default(), boundaries: Default::default(), gain: 0.0 };
    for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
        let Some(there) = at.moved(&vector, sign).await else { continue };
        effect.gain += 0.5 * (there.log_posterior - at.log_posterior);
        if state.is_curve() {
            effect.boundaries[end] = surface::boundary_at(state, &there.weights, &grid)?;
            continue;
        }
        let logits = surface::logits(state, &there.weights, &grid)?;
        effect.boundaries[end] = surface::boundary(&logits, &grid);
        for (change, means) in changes.iter_mut().zip(at.objective.likelihood.pixel_means(logits)) {
            change.iter_mut().zip(means).for_each(|(c, z)| *c += sign * f64::from(z));
        }
    }
    if !state.is_curve() {
        let largest = |n: usize| super::heatmaps::largest(changes.iter().map(|change| change[n]));
        effect.change = (0..grid.columns * grid.rows).map(largest).collect();
    }
    Ok(effect)
}
