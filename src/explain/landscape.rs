//! `ln p` on a plane through the weights, under its quadratic models and the steps they lead to.

use super::Snapshot;
use super::contour::contours;
use super::plane::{Plane, Span, next_step, plain_step};
use super::surface::Grid;
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::error::between;
use crate::job::pause;
use crate::linalg::{Matrix, Vector};
use crate::scene::Method;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tsify::Tsify;

const LEVELS: usize = 12;
/// The grid is as fine as this many sigmoids allow.
const SIGMOIDS: f64 = 400_000.0;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Slice {
    pub span: Span,
    /// Magnifies the square that holds the path and the steps.
    pub zoom: f64,
    /// A square from an earlier answer, in place of that one.
    #[tsify(optional)]
    pub grid: Option<Grid>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Arrow {
    pub method: Method,
    /// Where its next step ends, projected on the plane.
    pub to: [f64; 2],
    /// Where it would end without the safeguard, if that is elsewhere.
    #[tsify(optional)]
    pub unguarded: Option<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Landscape {
    pub plane: Plane,
    pub grid: Grid,
    /// From 0 at the lowest sample to 1 at the highest; contours are evenly spaced in it.
    pub heights: Floats,
    pub contours: Vec<Floats>,
    /// Level lines of the models of `−H` and of `F + A`: through the weights, and 2 lower.
    pub quadratics: [Vec<Floats>; 2],
    pub here: [f64; 2],
    pub arrows: Vec<Arrow>,
    /// The steps so far, projected.
    pub path: Floats,
    /// The weight that each axis is, if it is one.
    pub labels: [String; 2],
}

/// `g·d − ½dᵀMd` on the plane.
pub(super) struct Quadratic {
    slope: [f64; 2],
    curvature: [[f64; 2]; 2],
}

impl Quadratic {
    pub(super) fn new(plane: &Plane, gradient: &Vector, matrix: &Matrix) -> Self {
        let curved =
            |unit: &Vec<f64>| plane.project((matrix * Vector::from_column_slice(unit)).as_slice());
        Self {
            slope: plane.project(gradient.as_slice()),
            curvature: [&plane.across, &plane.up].map(curved),
        }
    }

    /// The standard deviation along each axis, of the Gaussian with this curvature.
    pub(super) fn spreads(&self) -> [f64; 2] {
        let [[xx, xy], [_, yy]] = self.curvature;
        [yy, xx].map(|other| (other / (xx * yy - xy * xy)).sqrt())
    }

    pub(super) fn at(&self, x: f64, y: f64) -> f64 {
        let [[xx, xy], [_, yy]] = self.curvature;
        self.slope[0] * x + self.slope[1] * y - 0.5 * (xx * x * x + 2.0 * xy * x * y + yy * y * y)
    }

    /// Two corners of the box around the ellipse through the weights. Not finite if there is none.
    fn corners(&self, here: [f64; 2]) -> [[f64; 2]; 2] {
        let ([[xx, xy], [_, yy]], [gx, gy]) = (self.curvature, self.slope);
        let determinant = xx * yy - xy * xy;
        let top = [(yy * gx - xy * gy) / determinant, (xx * gy - xy * gx) / determinant];
        let reach = self.spreads().map(|spread| spread * (gx * top[0] + gy * top[1]).sqrt());
        [-1.0, 1.0].map(|side| [0, 1].map(|i| here[i] + top[i] + side * reach[i]))
    }

    fn level_lines(&self, grid: &Grid, here: [f64; 2]) -> Vec<Floats> {
        let grid = Grid { columns: 80, rows: 80, ..*grid };
        let field: Vec<f32> =
            grid.samples().map(|[x, y]| self.at(x - here[0], y - here[1]) as f32).collect();
        [0.0, -2.0].into_iter().flat_map(|level| contours(&field, &grid, level)).collect()
    }
}

/// A square around the path, the model's ellipse, and those steps that are not far beyond them.
fn framing(
    here: [f64; 2],
    path: &[[f64; 2]],
    arrows: &[Arrow],
    fisher: &Quadratic,
    zoom: f64,
) -> Grid {
    let softest = fisher.curvature[0][0].min(fisher.curvature[1][1]).max(1e-100);
    let least = (2.5 / softest.sqrt()).min(3.0 + here[0].hypot(here[1]));
    let away = |p: &[f64; 2]| (p[0] - here[0]).hypot(p[1] - here[1]);
    let reach = 4.0 * path.iter().map(away).fold(least, f64::max);
    let corners = fisher.corners(here);
    let tips = arrows
        .iter()
        .filter(|a| a.method != Method::Gradient)
        .flat_map(|a| a.unguarded.iter().chain([&a.to]))
        .chain(&corners)
        .filter(|to| away(to) < reach);
    let (mut low, mut high) = (here, here);
    for point in path.iter().chain(tips) {
        (low, high) = ([0, 1].map(|i| low[i].min(point[i])), [0, 1].map(|i| high[i].max(point[i])));
    }
    let radius = (0.58 * (high[0] - low[0]).max(high[1] - low[1]))
        .max(least)
        .max(1e-9 * here[0].hypot(here[1]))
        / zoom;
    let [x, y] = [0, 1].map(|i| here[i] + (0.5 * (low[i] + high[i]) - here[i]) / zoom.max(1.0));
    Grid {
        left: x - radius,
        right: x + radius,
        bottom: y - radius,
        top: y + radius,
        columns: 1,
        rows: 1,
    }
}

/// `ln p` at each sample of `grid`.
pub async fn sample(snapshot: &Snapshot, plane: &Plane, grid: &Grid) -> Vec<f64> {
    let objective = snapshot.objective();
    let weights = |plane: &Plane, at| {
        Rc::new(plane.weights(at, &objective.active, snapshot.state.weights.len()))
    };
    // A basis model's logits are linear in the weights, so three passes serve the whole plane.
    let mut linear = vec![];
    for origin in
        [&plane.origin, &plane.across, &plane.up].into_iter().filter(|_| objective.nature.is_linear)
    {
        linear.push(
            objective
                .at(weights(&Plane { origin: origin.clone(), ..plane.clone() }, [0.0; 2]))
                .await,
        );
    }
    let mut values = vec![];
    for [x, y] in grid.samples() {
        let w = weights(plane, [x, y]);
        values.push(if let [origin, across, up] = &linear[..] {
            let parts = origin.parts().zip(across.parts()).zip(up.parts()).map(|((o, a), u)| {
                let logits =
                    o.pass
                        .logits
                        .zip_zip_map(&a.pass.logits, &u.pass.logits, |o, a, u| o + x * a + y * u);
                objective.likelihood.fit(&logits, o.targets).log_likelihood.value()
            });
            parts.chain(objective.log_priors(&w)).sum()
        } else {
            objective.at(w).await.log_posterior
        });
        if values.len() % 8 == 0 {
            pause().await;
        }
    }
    values
}

/// The square root of the drop from the top spaces a quadratic's contours evenly.
pub(super) fn heights(values: &[f64]) -> Floats {
    let top = values.iter().copied().fold(f64::MIN, f64::max);
    let depth = values.iter().map(|value| top - value).fold(f64::MIN_POSITIVE, f64::max);
    values.iter().map(|value| 1.0 - ((top - value) / depth).sqrt().min(1.0)).collect()
}

/// The three main methods' next steps, and the chosen one's. `tip` places the end of a step.
pub(super) async fn arrows(
    snapshot: &Snapshot,
    tip: impl Fn(Vector) -> [f64; 2],
) -> Result<Vec<Arrow>> {
    let mut methods = vec![Method::Gradient, Method::Newton, Method::NaturalGradient];
    let chosen = snapshot.state.optimiser.settings.method;
    if !methods.contains(&chosen) {
        methods.push(chosen);
    }
    let mut arrows = vec![];
    for method in methods {
        let (step, guard) = next_step(snapshot, method).await?;
        let unguarded = if guard.is_some() { plain_step(snapshot, method).await? } else { None };
        arrows.push(Arrow { method, to: tip(step), unguarded: unguarded.map(&tip) });
    }
    Ok(arrows)
}

/// `trail` is the weights after each step so far.
pub async fn landscape(
    snapshot: &Snapshot,
    trail: &[Rc<Vec<f64>>],
    slice: Slice,
) -> Result<Landscape> {
    between("zoom", slice.zoom, 1e-6, 1e6)?;
    snapshot.objective().check_size()?;
    let (plane, at) = (Plane::new(snapshot, slice.span).await?, snapshot.evaluation().await);
    let objective = &at.objective;
    let place = |weights: &Rc<Vec<f64>>| {
        plane.project(&objective.active.iter().map(|&i| weights[i]).collect::<Vec<_>>())
    };
    let (here, path): (_, Vec<_>) = (place(&at.weights), trail.iter().map(place).collect());

    let tip = |step: Vector| {
        let [x, y] = plane.project(step.as_slice());
        [here[0] + x, here[1] + y]
    };
    let arrows = arrows(snapshot, tip).await?;
    let gradient = at.gradient().await;
    let hessian = Quadratic::new(&plane, &gradient, &*snapshot.matrix(MatrixKind::Hessian).await?);
    let fisher = Quadratic::new(&plane, &gradient, &*snapshot.matrix(MatrixKind::Fisher).await?);

    let units: usize = objective.layout.layers().iter().map(|layer| layer.units).sum();
    // Between hidden layers the products cost more than the sigmoids.
    let between: usize = objective
        .layout
        .layers()
        .iter()
        .skip(1)
        .take(objective.layout.depth().saturating_sub(1))
        .map(|it| it.units * it.inputs)
        .sum();
    let sigmoids = objective.points() * (units + between / 8);
    let side = (SIGMOIDS / sigmoids.max(1) as f64).sqrt().clamp(24.0, 56.0) as usize;
    let grid = slice.grid.unwrap_or_else(|| framing(here, &path, &arrows, &fisher, slice.zoom));
    let grid = Grid { columns: side, rows: side, ..grid };
    grid.check()?;
    let heights = heights(&sample(snapshot, &plane, &grid).await);
    // Interpolating the drop, not its root, keeps the contours round near the top.
    let drops: Vec<f32> = heights.iter().map(|h| (1.0 - h).powi(2) as f32).collect();
    let level = |n: usize| (n as f32 / LEVELS as f32).powi(2);
    let label = |unit: &Vec<f64>| {
        unit.iter().position(|&x| x == 1.0).map(|p| objective.label(p)).unwrap_or_default()
    };
    Ok(Landscape {
        contours: (1..LEVELS).flat_map(|n| contours(&drops, &grid, level(n))).collect(),
        quadratics: [hessian, fisher].map(|model| model.level_lines(&grid, here)),
        path: Floats(path.concat()),
        labels: [&plane.across, &plane.up].map(label),
        plane,
        grid,
        heights,
        here,
        arrows,
    })
}
