//! The values at one point that its terms are made from.

use crate::Result;
use crate::arrays::Floats;
use crate::error::below;
use crate::formula::{Factor, Quantity, Values};
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

/// The values of one symbol at a point, over its indices.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SymbolValues {
    pub quantity: Quantity,
    pub values: Floats,
    /// How many there are, if `values` was cut short.
    pub count: usize,
}

/// A point's row of values: `φ, y, t − y, B`, or `x, y, ν, z, δ, ω, σ, χ`.
pub fn point_row(values: &Values, point: usize) -> Result<Vec<SymbolValues>> {
    use Quantity::*;
    below("point", point, values.points())?;
    let objective = &values.at.objective;
    let outputs =
        |quantity: Quantity| (1..=objective.outputs()).map(|k| quantity.at(k)).collect::<Vec<_>>();
    let units = 1..=values.hidden_units();
    let hidden = |quantity: Quantity| units.clone().map(|j| quantity.at(j)).collect::<Vec<_>>();
    let fit = [outputs(Z), outputs(Delta), outputs(Omega)];
    let groups = if !objective.nature.is_linear {
        let pairs = units.clone().flat_map(|m| units.clone().map(move |j| [m, j]));
        let chi = pairs.map(|indices| Factor { quantity: Chi, indices }).collect();
        let before = [(0..3).map(|i| X.at(i)).collect(), hidden(Y), hidden(Nu)];
        [&before[..], &fit, &[hidden(Sigma), chi]].concat()
    } else {
        // The outputs of a sparse model keep different functions, and each is listed once.
        let mut functions = BTreeMap::new();
        for place in 0..objective.size() {
            functions.entry(objective.weight(place).input).or_insert(Phi.at(place));
        }
        [&[functions.into_values().collect()], &fit[..]].concat()
    };
    let row = groups.iter().filter(|group| !group.is_empty()).map(|group| SymbolValues {
        quantity: group[0].quantity,
        values: group.iter().take(16).map(|&factor| values.of(factor)[point]).collect(),
        count: group.len(),
    });
    Ok(row.collect())
}
