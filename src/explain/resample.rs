//! Equation 228 as an experiment: draw the labels from the model, and average `−H` over the draws.
//!
//! `−H` is linear in the labels, so its mean over the draws is its value at the mean label.

use super::Snapshot;
use super::heatmaps::{Heatmaps, Shown, Viewport};
use crate::Result;
use crate::arrays::Floats;
use crate::error::between;
use crate::formula::Quantity;
use crate::job::progress;
use crate::linalg::Matrix;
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
    /// The points whose label in the last draw is not the user's.
    pub changed: Vec<usize>,
}

/// The first draws are the same whatever `draws` is, so that asking for more continues.
pub async fn resample(snapshot: &Snapshot, draws: usize, viewport: Viewport) -> Result<Resampling> {
    between("draws", draws as f64, 1.0, MOST_DRAWS as f64)?;
    let (state, fisher) = (&snapshot.state, snapshot.matrix(Shown::Fisher).await?);
    let values = snapshot.values().await;
    let all = |quantity: Quantity| {
        (1..=state.outputs()).flat_map(|k| values.of(quantity.at(k)).to_vec()).collect::<Vec<_>>()
    };
    let (z, t, points) = (all(Quantity::Z), all(Quantity::T), state.points.len());

    let mut random = Random::new(state.seed, Stream::Labels);
    let (mut ones, mut last) = (vec![0.0; z.len()], vec![0.0; z.len()]);
    let (mut errors, mut next_plotted) = (vec![], 1);
    let mut residual = Matrix::zeros(fisher.nrows(), fisher.nrows());
    for draw in 1..=draws {
        for ((ones, last), &z) in ones.iter_mut().zip(&mut last).zip(&z) {
            *last = f64::from(random.uniform() < z);
            *ones += *last;
        }
        if draw == next_plotted || draw == draws {
            next_plotted = draw + draw.div_ceil(3);
            let mut error = 0.0;
            if state.nature().has_residual {
                let mean = Objective::with_targets(state, &state.points, |p, k| {
                    ones[k * points + p] / draw as f64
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
    let changed = (0..points)
        .filter(|p| (0..state.outputs()).any(|k| last[k * points + p] != t[k * points + p]));
    Ok(Resampling { heatmaps, errors: Floats(errors), changed: changed.collect() })
}
