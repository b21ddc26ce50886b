//! Equation 228 as an experiment: draw the labels from the model, and average `−H` over the draws.
//!
//! `−H` is linear in the labels, so its mean over the draws is its value at the mean label.

use super::Snapshot;
use super::heatmaps::{Heatmaps, Viewport};
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::error::between;
use crate::job::progress;
use crate::linalg::{Matrix, add_scaled};
use crate::model::BATCH;
use crate::objective::Objective;
use crate::random::{Random, Stream};
use serde::Serialize;
use tsify::Tsify;

pub const MOST_DRAWS: usize = 100_000;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Resampling {
    /// The mean of `−H`, then `F + A`, then the mean of `R`.
    pub heatmaps: Heatmaps,
    /// Pairs: a number of draws, and `‖mean R‖ / ‖F + A‖` after that many.
    pub errors: Floats,
    /// The points whose label in the last draw is not the user's. A curve's are all new, and not listed.
    pub changed: Vec<usize>,
}

/// The first draws are the same whatever `draws` is, so that asking for more continues.
pub async fn resample(snapshot: &Snapshot, draws: usize, viewport: Viewport) -> Result<Resampling> {
    between("draws", draws as f64, 1.0, MOST_DRAWS as f64)?;
    let (state, fisher) = (&snapshot.state, snapshot.matrix(MatrixKind::Fisher).await?);
    let at = snapshot.evaluation().await;
    let (likelihood, points) = (&at.objective.likelihood, state.points.len());
    let means: Vec<Matrix> = at.parts().map(|part| likelihood.mean(&part.pass.logits)).collect();
    let z = Matrix::from_fn(points, state.outputs(), |p, k| means[p / BATCH][(p % BATCH, k)]);

    let mut random = Random::new(state.seed, Stream::Labels);
    let (mut sums, mut last) = (Matrix::zeros(points, state.outputs()), z.clone());
    let (mut errors, mut next_plotted) = (vec![], 1);
    let mut residual = Matrix::zeros(fisher.nrows(), fisher.nrows());
    for draw in 1..=draws {
        likelihood.draw(&z, &mut random, &mut last);
        add_scaled(sums.as_mut_slice(), 1.0, last.as_slice());
        if draw == next_plotted || draw == draws {
            next_plotted = draw + draw.div_ceil(3);
            let mut error = 0.0;
            if state.nature().has_residual {
                let mean = Objective::with_targets(state, &state.points, |p, k| {
                    sums[(p, k)] / draw as f64
                });
                residual = std::rc::Rc::new(mean).at(state.weights.clone()).await.residual().await;
                error = residual.norm() / fisher.norm().max(f64::MIN_POSITIVE);
            }
            errors.extend([draw as f64, error]);
        }
        if draw % (1 + 20_000 / (1 + z.len())) == 0 {
            progress(draw, draws).await;
        }
    }
    let mut heatmaps = Heatmaps::empty(snapshot.objective(), viewport);
    [&(&*fisher - &residual), &*fisher, &residual]
        .into_iter()
        .for_each(|matrix| heatmaps.add(matrix));
    let differs = |&p: &usize| {
        (0..state.outputs()).any(|k| last[(p, k)] != state.target(&state.points[p], k))
    };
    let changed = (0..points).filter(|p| !state.is_curve() && differs(p));
    Ok(Resampling { heatmaps, errors: Floats(errors), changed: changed.collect() })
}
