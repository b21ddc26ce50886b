//! The landscape of a model with one weight: `ln p` as a curve, under the parabola that Newton climbs.

use super::Snapshot;
use super::landscape::{Arrow, arrows};
use super::surface::Grid;
use crate::arrays::Floats;
use crate::error::{between, length};
use crate::job::pause;
use crate::linalg::Vector;
use crate::optimise::{Outcome, Position};
use crate::scene::Method;
use crate::{MatrixKind, Result};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

const SAMPLES: usize = 160;

/// Each line is a list of pairs: a value of the weight, and a height.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Profile {
    pub label: String,
    /// The weight runs across it, and `ln p` up.
    pub grid: Grid,
    pub truth: Floats,
    pub parabola: Floats,
    pub here: [f64; 2],
    /// Each ends on the true curve.
    pub arrows: Vec<Arrow>,
    /// The steps so far.
    pub path: Floats,
}

/// `grid` is a frame from an earlier answer, held still while the weight is dragged.
pub async fn profile(
    snapshot: &Snapshot,
    trail: &[Rc<Vec<f64>>],
    zoom: f64,
    grid: Option<Grid>,
) -> Result<Profile> {
    between("zoom", zoom, 1e-6, 1e6)?;
    length("active weights", snapshot.objective().size(), 1)?;
    let at = snapshot.evaluation().await;
    let (index, slope) = (at.objective.active[0], at.gradient().await[0]);
    let (w, curvature) = (at.weights[index], snapshot.matrix(MatrixKind::Hessian).await?[0]);
    let largest = at.objective.largest_weight;
    let height = async |there: f64| {
        let step = Vector::from_element(1, there.clamp(-0.5 * largest, 0.5 * largest) - w);
        pause().await;
        at.moved(&step, 1.0).await.map_or(at.log_posterior, |there| there.log_posterior)
    };
    let mut arrows = arrows(snapshot, |step| [w + step[0], 0.0]).await?;
    for arrow in &mut arrows {
        for tip in arrow.unguarded.iter_mut().chain([&mut arrow.to]) {
            tip[1] = height(tip[0]).await;
        }
    }
    let mut path = vec![];
    for weights in trail {
        path.extend([weights[index], height(weights[index]).await]);
    }

    let mut summit = Position::new(&snapshot.state, at.clone());
    let has_summit = summit.fit(30, 1e-3).await?.outcome != Outcome::Separable;
    let known = [w].into_iter().chain(has_summit.then(|| summit.at.weights[index]));
    let tips = arrows.iter().filter(|arrow| arrow.method != Method::Gradient).map(|it| it.to[0]);
    let (low, high) = range(path.iter().step_by(2).copied().chain(tips).chain(known));
    let least = (2.5 / curvature.abs().max(1e-100).sqrt()).min(3.0 + w.abs());
    let radius = (0.7 * (high - low)).max(least).max(1e-9 * w.abs()) / zoom;
    let middle = w + (0.5 * (low + high) - w) / zoom.max(1.0);
    let (left, right) = grid.map_or((middle - radius, middle + radius), |it| (it.left, it.right));
    let across = Grid { left, right, bottom: 0.0, top: 1.0, columns: SAMPLES, rows: 1 };
    across.check()?;

    let (mut truth, mut parabola) = (vec![], vec![]);
    for [there, _] in across.samples() {
        truth.push(height(there).await);
        parabola.push(at.log_posterior + (there - w) * (slope - 0.5 * curvature * (there - w)));
    }
    let (bottom, top) = range(truth.iter().copied());
    let margin = (0.15 * (top - bottom)).max(1e-9 * top.abs()).max(1e-12);
    let (bottom, top) =
        grid.map_or((bottom - 0.3 * margin, top + margin), |it| (it.bottom, it.top));
    let grid = Grid { bottom, top, ..across };
    Ok(Profile {
        label: at.objective.label(0),
        grid,
        truth: grid.line(truth.into_iter()),
        parabola: grid.line(parabola.into_iter()),
        here: [w, at.log_posterior],
        arrows,
        path: Floats(path),
    })
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)))
}
