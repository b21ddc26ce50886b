//! The model's outputs over the plane, and the boundary between the classes or the fitted curve.

use super::contour::contours;
use crate::Result;
use crate::arrays::{Bytes, Floats};
use crate::error::between;
use crate::likelihood::{self, Likelihood};
use crate::model::{self, Batch};
use crate::scene::State;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A rectangle, sampled at the centres of its cells, row by row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Grid {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn x(&self, column: f64) -> f64 {
        self.left + (self.right - self.left) * (column + 0.5) / self.columns as f64
    }

    pub fn y(&self, row: f64) -> f64 {
        self.top + (self.bottom - self.top) * (row + 0.5) / self.rows as f64
    }

    pub fn samples(&self) -> impl Iterator<Item = [f64; 2]> {
        (0..self.rows).flat_map(move |row| {
            (0..self.columns).map(move |i| [self.x(i as f64), self.y(row as f64)])
        })
    }

    pub fn check(&self) -> Result<()> {
        between("grid.columns", self.columns as f64, 1.0, 1024.0)?;
        between("grid.rows", self.rows as f64, 1.0, 1024.0)?;
        [self.left, self.right, self.bottom, self.top]
            .iter()
            .try_for_each(|&x| between("grid", x, -1e100, 1e100))
    }

    /// The columns and rows, as the model sees them.
    pub(crate) fn inputs(&self, state: &State) -> Result<[Vec<f64>; 2]> {
        self.check()?;
        let [across, down] = state.reach();
        let x1 = |i: usize| state.input(self.x(i as f64), 0.0)[0].clamp(-across, across);
        let x2 = |i: usize| state.input(0.0, self.y(i as f64))[1].clamp(-down, down);
        Ok([(0..self.columns).map(x1).collect(), (0..self.rows).map(x2).collect()])
    }

    /// Every sample, likewise.
    pub(crate) fn positions(&self, state: &State) -> Result<Vec<[f64; 2]>> {
        let [xs, ys] = self.inputs(state)?;
        Ok(ys.iter().flat_map(|&y| xs.iter().map(move |&x| [x, y])).collect())
    }

    /// A line with one of `heights` in each column. Those far outside are brought nearer, to be drawn.
    pub(crate) fn line(&self, heights: impl Iterator<Item = f64>) -> Floats {
        let (middle, far) =
            (0.5 * (self.top + self.bottom), 100.0 * (self.top - self.bottom).abs());
        let point = |(i, y): (usize, f64)| [self.x(i as f64), y.clamp(middle - far, middle + far)];
        heights.enumerate().flat_map(point).collect()
    }
}

/// A curve's height in each column of `grid`, in the user's units.
pub fn heights(state: &State, weights: &[f64], grid: &Grid) -> Result<Vec<f64>> {
    grid.check()?;
    let batch = Batch::new(&Grid { rows: 1, ..*grid }.positions(state)?, true);
    let logits = model::build(state, |i| weights[i] != 0.0).forward(weights, &batch).logits;
    Ok(logits.iter().map(|&u| state.axes[1].to_user(u)).collect())
}

/// The means of the targets on `grid`, output by output: probabilities, or heights in the user's units.
pub fn means(state: &State, weights: &[f64], grid: &Grid) -> Result<Vec<Vec<f32>>> {
    if state.is_curve() {
        let row: Vec<f32> = heights(state, weights, grid)?.iter().map(|&y| y as f32).collect();
        return Ok(vec![row.repeat(grid.rows)]);
    }
    Ok(likelihood::build(state).pixel_means(logits(state, weights, grid)?))
}

/// Each output's logits on `grid`, with `weights` in place of the state's own.
pub fn logits(state: &State, weights: &[f64], grid: &Grid) -> Result<Vec<Vec<f32>>> {
    let [xs, ys] = grid.inputs(state)?;
    Ok(model::build(state, |i| weights[i] != 0.0).surface(weights, &xs, &ys))
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Surface {
    pub grid: Grid,
    /// The likeliest class at each sample. A curve has none, and is its own boundary.
    pub classes: Bytes,
    /// By how much its probability leads the next, from 0 to 255.
    pub lead: Bytes,
    pub boundary: Vec<Floats>,
}

/// The largest logit at each sample, the class that has it, and the second largest.
fn ranking(logits: &[Vec<f32>]) -> (Vec<f32>, Vec<u8>, Vec<f32>) {
    let (mut best, mut classes) = (logits[0].clone(), vec![0; logits[0].len()]);
    let mut second = vec![f32::MIN; best.len()];
    for (class, field) in (0..).zip(logits).skip(1) {
        for (((&u, best), winner), second) in
            field.iter().zip(&mut best).zip(&mut classes).zip(&mut second)
        {
            if u > *best {
                (*second, *best, *winner) = (*best, u, class);
            } else if u > *second {
                *second = u;
            }
        }
    }
    (best, classes, second)
}

pub fn boundary(logits: &[Vec<f32>], grid: &Grid) -> Vec<Floats> {
    if let [only] = logits {
        return contours(only, grid, 0.0);
    }
    let (best, _, second) = ranking(logits);
    let outline = |field: &Vec<f32>| {
        let rivals = field.iter().zip(&best).zip(&second);
        let margin: Vec<f32> =
            rivals.map(|((u, best), second)| u - if u < best { best } else { second }).collect();
        contours(&margin, grid, 0.0)
    };
    logits.iter().flat_map(outline).collect()
}

pub fn boundary_at(state: &State, weights: &[f64], grid: &Grid) -> Result<Vec<Floats>> {
    if state.is_curve() {
        return Ok(vec![grid.line(heights(state, weights, grid)?.into_iter())]);
    }
    Ok(boundary(&logits(state, weights, grid)?, grid))
}

impl Surface {
    pub fn of(state: &State, grid: Grid) -> Result<Self> {
        if state.is_curve() {
            let boundary = boundary_at(state, &state.weights, &grid)?;
            return Ok(Self { grid, classes: Bytes::default(), lead: Bytes::default(), boundary });
        }
        Ok(Self::of_classes(
            &*likelihood::build(state),
            logits(state, &state.weights, &grid)?,
            grid,
        ))
    }

    pub fn of_classes(likelihood: &dyn Likelihood, logits: Vec<Vec<f32>>, grid: Grid) -> Self {
        let boundary = boundary(&logits, &grid);
        let byte = |lead: f32| (lead * 255.0) as u8;
        let (classes, lead) = if logits.len() == 1 {
            let z = likelihood.pixel_means(logits).remove(0);
            (
                z.iter().map(|&z| u8::from(z > 0.5)).collect(),
                z.iter().map(|z| byte((2.0 * z - 1.0).abs())).collect(),
            )
        } else {
            // Probabilities tie where they saturate, so the logits name the class.
            let (_, classes, _) = ranking(&logits);
            (classes, leads(likelihood.pixel_means(logits)).map(byte).collect())
        };
        Self { grid, classes: Bytes(classes), lead: Bytes(lead), boundary }
    }
}

/// By how much the largest probability leads the next, at each sample.
fn leads(mut fields: Vec<Vec<f32>>) -> impl Iterator<Item = f32> {
    let mut best = fields.swap_remove(0);
    let mut second = vec![0.0; best.len()];
    for field in &fields {
        for ((&z, best), second) in field.iter().zip(&mut best).zip(&mut second) {
            let (high, low) = if z > *best { (z, *best) } else { (*best, z) };
            (*best, *second) = (high, if low > *second { low } else { *second });
        }
    }
    best.into_iter().zip(second).map(|(best, second)| best - second)
}
