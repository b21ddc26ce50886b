//! The values at one point that its terms are made from.

use super::formula::{Factor, Values};
use crate::Result;
use crate::arrays::Floats;
use crate::error::below;
use crate::model::Weight;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// The values of one symbol at a point, over its indices.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SymbolValues {
    /// The first of them.
    pub factor: Factor,
    pub values: Floats,
    /// How many there are, if `values` was cut short.
    pub count: usize,
}

/// A point's row of values: `φ, y, t − y, B`, or `x, y, ν, z, δ, ω, σ, χ`.
pub fn point_row(values: &Values, point: usize) -> Result<Vec<SymbolValues>> {
    use Factor::*;
    below("point", point, values.points())?;
    let objective = &values.at.objective;
    let weights = || (0..objective.size()).map(|place| objective.weight(place));
    let outputs = |factor: fn(usize) -> Factor| {
        (1..=objective.model.outputs()).map(factor).collect::<Vec<_>>()
    };
    let units = 1..=values.at.parts().next().map_or(0, |part| part.pass.hidden.ncols());
    let hidden = |factor: fn(usize) -> Factor| units.clone().map(factor).collect::<Vec<_>>();
    let fit = [outputs(|k| Z { k }), outputs(|k| Delta { k }), outputs(|k| Omega { k })];
    let groups = if !objective.nature.is_linear {
        let chi = units.clone().flat_map(|m| units.clone().map(move |j| Chi { m, j })).collect();
        let before = [(0..3).map(|i| X { i }).collect(), hidden(|j| Y { j }), hidden(|j| Nu { j })];
        [&before[..], &fit, &[hidden(|j| Sigma { j }), chi]].concat()
    } else {
        // The outputs of a sparse model keep different functions, and each is listed once.
        let mut functions = BTreeMap::new();
        for weight in weights() {
            if let Weight::W { k, i } = weight {
                functions.entry(i).or_insert(Phi { k, i });
            }
        }
        [&[functions.into_values().collect()], &fit[..]].concat()
    };
    let row = groups.iter().filter(|group| !group.is_empty()).map(|group| SymbolValues {
        factor: group[0],
        values: group.iter().take(16).map(|&factor| values.of(factor)[point]).collect(),
        count: group.len(),
    });
    Ok(row.collect())
}
