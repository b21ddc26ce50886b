//! The model as a picture: what each unit computes, and the weights between them.

use super::surface::{self, Grid};
use crate::Result;
use crate::arrays::Floats;
use crate::linalg::{column, largest};
use crate::model::Batch;
use crate::objective::Objective;
use crate::scene::{State, Weight};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// A basis model is drawn with at most this many functions: those with the largest weights.
const MOST_FUNCTIONS: usize = 15;
/// A network is drawn with at most this many weights, the largest. Any with one hidden layer fits.
const MOST_EDGES: usize = 1250;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Edge {
    pub place: usize,
    pub weight: Weight,
    pub label: String,
    pub value: f64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Unit {
    /// The layer that reads it: 0 for a basis function, and from 1 for a hidden unit.
    pub layer: usize,
    /// Which of that layer's inputs it is; 0 is the constant.
    pub index: usize,
    /// Its values on the grid, from −1 to 1. Larger ones are scaled to fit, as are all of a basis function's.
    pub picture: Floats,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Diagram {
    pub units: Vec<Unit>,
    pub edges: Vec<Edge>,
    /// How many basis functions were left out.
    pub omitted: usize,
    /// How many of a network's smallest weights were left out.
    pub faint: usize,
}

/// The weights in `include` are never left out.
pub fn diagram(
    state: &State,
    objective: &Objective,
    grid: &Grid,
    include: &[usize],
) -> Result<Diagram> {
    let edge = |place: usize| Edge {
        place,
        weight: objective.weight(place),
        label: objective.label(place),
        value: state.weights[objective.active[place]],
    };
    let size = |place: usize| {
        if include.contains(&place) {
            f64::INFINITY
        } else {
            state.weights[objective.active[place]].abs()
        }
    };
    let sizes: Vec<f64> = (0..objective.size()).map(size).collect();
    if objective.layout.depth() > 0 {
        let edges: Vec<Edge> = largest(&sizes, MOST_EDGES).into_iter().map(edge).collect();
        let units = hidden_units(state, objective, grid)?;
        return Ok(Diagram { units, omitted: 0, faint: sizes.len() - edges.len(), edges });
    }
    let mut functions = BTreeMap::new();
    for (place, size) in sizes.into_iter().enumerate() {
        let largest: &mut f64 = functions.entry(objective.weight(place).input).or_default();
        *largest = largest.max(size);
    }
    let (indices, sizes): (Vec<usize>, Vec<f64>) = functions.into_iter().unzip();
    let drawn: Vec<usize> =
        largest(&sizes, MOST_FUNCTIONS).into_iter().map(|n| indices[n]).collect();
    let places =
        (0..objective.size()).filter(|&place| drawn.contains(&objective.weight(place).input));
    Ok(Diagram {
        units: drawn
            .iter()
            .map(|&index| basis_function(state, index, grid))
            .collect::<Result<_>>()?,
        edges: places.map(edge).collect(),
        omitted: indices.len() - drawn.len(),
        faint: 0,
    })
}

fn picture(values: &[f64], least_top: f64) -> Floats {
    let top = values.iter().fold(least_top, |top, value| value.abs().max(top));
    values.iter().map(|value| value / top).collect()
}

/// It is the first logit of a model that listens to that function alone.
fn basis_function(state: &State, index: usize, grid: &Grid) -> Result<Unit> {
    let mut weights = vec![0.0; state.weights.len()];
    weights[state.layout().index(Weight { layer: 0, unit: 1, input: index })] = 1.0;
    let values = surface::logits(state, &weights, grid)?.swap_remove(0);
    let values: Vec<f64> = values.iter().map(|v| f64::from(v.clamp(-f32::MAX, f32::MAX))).collect();
    Ok(Unit { layer: 0, index, picture: picture(&values, 1e-30) })
}

fn hidden_units(state: &State, objective: &Objective, grid: &Grid) -> Result<Vec<Unit>> {
    let batch = Batch::new(&grid.positions(state)?, true);
    let mut units = vec![];
    for (layer, hidden) in (1..).zip(objective.model.forward(&state.weights, &batch).hidden) {
        for index in 0..hidden.y.ncols() {
            units.push(Unit { layer, index, picture: picture(column(&hidden.y, index), 1.0) });
        }
    }
    Ok(units)
}
