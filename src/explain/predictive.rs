//! Predictions that allow for the posterior: each logit has the variance `s² = ∇uᵀΣ∇u`.

use super::Snapshot;
use super::surface::{Grid, Surface};
use crate::arrays::Floats;
use crate::bayes::Posterior;
use crate::linalg::Matrix;
use crate::objective::{Evaluation, Objective, Part};
use crate::scene::{Point, State};
use crate::{Error, Result};
use serde::Serialize;
use std::f64::consts::PI;
use std::rc::Rc;
use tsify::Tsify;

/// A band is drawn only if the top is within a standard deviation, which is this much of `ln p`.
const NEAR_TOP: f64 = 0.5;

/// The model at the samples of a grid.
async fn on_grid(state: &State, grid: &Grid) -> Result<Evaluation> {
    let point = |[x1, x2]: [f64; 2]| Point(state.axes[0].to_user(x1), state.axes[1].to_user(x2), 0);
    let points: Vec<Point> = grid.positions(state)?.into_iter().map(point).collect();
    Ok(Rc::new(Objective::new(state, &points)).at(state.weights.clone()).await)
}

/// For each output, a column for each point, whose squared length is the logit's variance there.
async fn spreads(posterior: &Posterior, at: &Evaluation, part: Part<'_>) -> Vec<Matrix> {
    let mut spreads = vec![];
    for k in 0..at.objective.outputs() {
        let jacobian = at.jacobian(part, k);
        let mut slopes = Matrix::zeros(at.objective.size(), part.batch.rows());
        at.places(k).for_each(|(j, place)| slopes.row_mut(place).tr_copy_from(&jacobian.column(j)));
        spreads.push(posterior.factor.whiten(&slopes).await);
    }
    spreads
}

/// Each logit is multiplied by `κ = (1 + πs²/8)^−½` (PRML 4.154). A softmax reads only the logits'
/// differences, so there `s²` is the variance of the gap between the two likeliest classes.
pub async fn moderated(snapshot: &Snapshot, grid: Grid) -> Result<Surface> {
    let (state, posterior) = (&snapshot.state, snapshot.posterior().await?);
    if state.is_curve() {
        // The mean of a curve is not moved by its variance.
        return Surface::of(state, grid);
    }
    let at = on_grid(state, &grid).await?;
    let mut fields = vec![vec![]; state.outputs()];
    for part in at.parts() {
        let (logits, spreads) = (&part.pass.logits, spreads(&posterior, &at, part).await);
        for p in 0..logits.nrows() {
            let of_gap = at.objective.nature.ignores_shift.then(|| {
                let order = crate::linalg::descending(logits.row(p).transpose().as_slice());
                (spreads[order[0]].column(p) - spreads[order[1]].column(p)).norm_squared()
            });
            for (k, field) in fields.iter_mut().enumerate() {
                let variance = of_gap.unwrap_or_else(|| spreads[k].column(p).norm_squared());
                field.push((logits[(p, k)] / (1.0 + PI * variance / 8.0).sqrt()) as f32);
            }
        }
    }
    Ok(Surface::of_classes(&*at.objective.likelihood, fields, grid))
}

/// The lower and the upper edge, two standard deviations from the curve.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Band {
    /// Where the curve itself may be.
    pub curve: [Floats; 2],
    /// Where a new point may be, with the noise: `1/β + φᵀΣφ` (PRML 3.59).
    pub points: [Floats; 2],
}

/// `None` while the weights are far from a maximum, where the posterior is not centred on them.
pub async fn band(snapshot: &Snapshot, grid: Grid) -> Result<Option<Band>> {
    let state = &snapshot.state;
    let noise = 1.0 / state.beta.ok_or(Error::NeedsCurve)?;
    let posterior = snapshot.posterior().await?;
    if !posterior.is_within(NEAR_TOP).await {
        return Ok(None);
    }
    let at = on_grid(state, &Grid { rows: 1, ..grid }).await?;
    let mut moments = vec![];
    for part in at.parts() {
        let spreads = spreads(&posterior, &at, part).await.remove(0);
        let variances = spreads.column_iter().map(|spread| spread.norm_squared());
        moments.extend(part.pass.logits.iter().copied().zip(variances));
    }
    let edges = |added: f64| {
        [-2.0, 2.0].map(|side| {
            let edge = |(mean, variance): &(f64, f64)| mean + side * (variance + added).sqrt();
            grid.line(moments.iter().map(|it| state.axes[1].to_user(edge(it))))
        })
    };
    Ok(Some(Band { curve: edges(0.0), points: edges(noise) }))
}
