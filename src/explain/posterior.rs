//! Pictures of the Laplace posterior.

use super::Snapshot;
use super::contour::contours;
use super::heatmaps::{Heatmaps, Viewport};
use super::landscape::{Quadratic, heights, sample};
use super::plane::{Plane, Span};
use super::surface::{self, Grid};
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::bayes::noise::{Noise, next_noise};
use crate::bayes::{Evidence, PRUNING_RATIO, next_alpha};
use crate::linalg::Vector;
use crate::random::{Random, Stream};
use serde::Serialize;
use tsify::Tsify;

const SAMPLES: usize = 12;

/// The evidence, and what 7.116 would make of each active weight.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Precisions {
    pub at_maximum: bool,
    /// Absent where some α is 0.
    #[tsify(optional)]
    pub evidence: Option<Evidence>,
    pub labels: Vec<String>,
    pub weights: Floats,
    pub alphas: Floats,
    pub variances: Floats,
    pub gammas: Floats,
    /// Infinite for a weight that would be pruned.
    pub next: Floats,
    pub pruning_ratio: f64,
    /// What 7.88 makes of a curve's β.
    #[tsify(optional)]
    pub noise: Option<Noise>,
}

pub async fn precisions(snapshot: &Snapshot) -> Result<Precisions> {
    let posterior = snapshot.posterior().await?;
    let (at, variances) = (&posterior.at, posterior.variances().await);
    let (gammas, next) = variances
        .iter()
        .enumerate()
        .map(|(i, &variance)| next_alpha(&posterior, i, variance))
        .unzip();
    Ok(Precisions {
        at_maximum: posterior.is_at_maximum().await,
        evidence: posterior.evidence().ok(),
        labels: at.objective.labels(),
        weights: Floats(at.active_weights().data.into()),
        alphas: Floats(at.objective.alpha.as_slice().into()),
        noise: next_noise(&snapshot.state, &posterior, &variances),
        variances: Floats(variances),
        gammas: Floats(gammas),
        next: Floats(next),
        pruning_ratio: PRUNING_RATIO,
    })
}

pub async fn covariance(snapshot: &Snapshot, viewport: Viewport) -> Result<Heatmaps> {
    let mut heatmaps = Heatmaps::empty(snapshot.objective(), viewport);
    heatmaps.add(&snapshot.posterior().await?.covariance().await);
    Ok(heatmaps)
}

/// The boundaries of weights drawn from the posterior. The draws are seeded, so they move smoothly.
pub async fn sampled_boundaries(snapshot: &Snapshot, grid: &Grid) -> Result<Vec<Vec<Floats>>> {
    let posterior = snapshot.posterior().await?;
    let (root, mut random) =
        (posterior.root().await, Random::new(snapshot.state.seed, Stream::Posterior));
    let mut boundaries = vec![];
    for _ in 0..SAMPLES {
        let noise = Vector::from_fn(root.nrows(), |_, _| random.normal());
        if let Some(weights) = posterior.at.shifted(&root.tr_mul(&noise), 1.0) {
            boundaries.push(surface::boundary_at(&snapshot.state, &weights, grid)?);
        }
        crate::job::pause().await;
    }
    Ok(boundaries)
}

/// The true posterior and its Gaussian on a plane through the weights, at one to three σ.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Approximation {
    pub grid: Grid,
    pub heights: Floats,
    pub truth: Vec<Floats>,
    pub gaussian: Vec<Floats>,
    pub labels: [String; 2],
}

pub async fn approximation(snapshot: &Snapshot, places: [usize; 2]) -> Result<Approximation> {
    let (plane, at) = (
        Plane::new(snapshot, Span::Weights(places)).await?,
        snapshot.posterior().await?.at.clone(),
    );
    let flat = Vector::zeros(at.objective.size());
    let model = Quadratic::new(&plane, &flat, &*snapshot.matrix(MatrixKind::Fisher).await?);
    let ([x, y], [across, up]) = (
        plane.project(at.active_weights().as_slice()),
        model.spreads().map(|s| (4.5 * s).min(1e50)),
    );
    let grid = Grid {
        left: x - across,
        right: x + across,
        bottom: y - up,
        top: y + up,
        columns: 48,
        rows: 48,
    };
    let values = sample(snapshot, &plane, &grid).await;
    let rings = |field: Vec<f32>| {
        [-0.5, -2.0, -4.5].into_iter().flat_map(|level| contours(&field, &grid, level)).collect()
    };
    Ok(Approximation {
        truth: rings(values.iter().map(|value| (value - at.log_posterior) as f32).collect()),
        gaussian: rings(grid.samples().map(|[u, v]| model.at(u - x, v - y) as f32).collect()),
        heights: heights(&values),
        labels: places.map(|place| at.objective.label(place)),
        grid,
    })
}
