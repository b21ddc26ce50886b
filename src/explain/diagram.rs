//! The model as a picture: what each unit computes, and the weights between them.

use super::surface::{self, Grid};
use crate::Result;
use crate::arrays::Floats;
use crate::linalg::largest;
use crate::model::Weight;
use crate::objective::Objective;
use crate::scene::State;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// A basis model is drawn with at most this many functions: those with the largest weights.
const MOST_FUNCTIONS: usize = 15;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Edge {
    pub place: usize,
    pub weight: Weight,
    pub label: String,
    pub value: f64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Unit {
    /// `j` of a hidden unit or `i` of a basis function; 0 is the constant.
    pub index: usize,
    /// Its values on the grid, as shares of the largest.
    pub picture: Floats,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Diagram {
    pub units: Vec<Unit>,
    pub edges: Vec<Edge>,
    /// How many units were left out.
    pub omitted: usize,
}

fn unit_of(weight: Weight) -> usize {
    match weight {
        Weight::W { i: index, .. } | Weight::A { j: index, .. } | Weight::B { j: index, .. } => {
            index
        }
    }
}

/// The units of the weights in `include` are never left out.
pub fn diagram(
    state: &State,
    objective: &Objective,
    grid: &Grid,
    include: &[usize],
) -> Result<Diagram> {
    let value = |place: usize| state.weights[objective.active[place]];
    let mut sizes = BTreeMap::new();
    for place in 0..objective.size() {
        let size: &mut f64 = sizes.entry(unit_of(objective.weight(place))).or_default();
        *size = size.max(if include.contains(&place) { f64::INFINITY } else { value(place).abs() });
    }
    let (indices, sizes): (Vec<usize>, Vec<f64>) = sizes.into_iter().unzip();
    let most = if objective.nature.is_linear { MOST_FUNCTIONS } else { usize::MAX };
    let drawn: Vec<usize> = largest(&sizes, most).into_iter().map(|n| indices[n]).collect();

    // A unit's picture is the first logit of a model that listens to that unit alone.
    let picture = |&index: &usize| {
        let alone = |(i, &w): (usize, &f64)| match objective.model.weight(i) {
            Weight::A { j, .. } if j == index => w,
            weight => f64::from(weight.unit() == (true, 1) && unit_of(weight) == index),
        };
        let weights: Vec<f64> = state.weights.iter().enumerate().map(alone).collect();
        let values = surface::logits(state, &weights, grid)?.swap_remove(0);
        let top = if !objective.nature.is_linear {
            1.0
        } else {
            values.iter().fold(1e-30, |top, v| v.abs().max(top))
        };
        let share = |v: &f32| f64::from(v.clamp(-f32::MAX, f32::MAX) / top.min(f32::MAX));
        Ok(Unit { index, picture: values.iter().map(share).collect() })
    };
    let edge = |place| Edge {
        place,
        weight: objective.weight(place),
        label: objective.label(place),
        value: value(place),
    };
    let places =
        (0..objective.size()).filter(|&place| drawn.contains(&unit_of(objective.weight(place))));
    Ok(Diagram {
        units: drawn.iter().map(picture).collect::<Result<_>>()?,
        edges: places.map(edge).collect(),
        omitted: indices.len() - drawn.len(),
    })
}
