//! The values at one point that its terms are made from.

use crate::Result;
use crate::arrays::Floats;
use crate::derivation::suited;
use crate::error::below;
use crate::formula::{Factor, Quantity, Values};
use crate::objective::Objective;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

const MOST_VALUES: usize = 16;

/// The values of one symbol at a point, over its indices.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SymbolValues {
    /// Its name in the derivation that suits the scene.
    pub tex: String,
    pub values: Floats,
    /// How many there are, if `values` was cut short.
    pub count: usize,
    /// How many of them make a row, which is all unless it is a matrix.
    pub columns: usize,
}

struct Row<'a> {
    values: &'a Values,
    point: usize,
    symbols: Vec<SymbolValues>,
}

impl Row<'_> {
    fn push(&mut self, tex: &str, [rows, columns]: [usize; 2], factor: &dyn Fn(usize) -> Factor) {
        let count = rows * columns;
        let values = (0..count.min(MOST_VALUES)).map(|n| self.values.of(factor(n))[self.point]);
        if count > 0 {
            let values = values.collect();
            self.symbols.push(SymbolValues { tex: tex.into(), values, count, columns });
        }
    }

    /// A value for each unit of a hidden layer, or for each output if `layer` is the last.
    fn vector(&mut self, tex: &str, quantity: Quantity, layer: usize) {
        let layout = &self.values.at.objective.layout;
        let second = if layer < layout.depth() { layer } else { 0 };
        self.push(tex, [1, layout.layers()[layer].units], &|n| quantity.at_both(n + 1, second));
    }

    fn square(&mut self, tex: &str, quantity: Quantity, side: usize) {
        self.push(tex, [side; 2], &|n| quantity.at_both(n / side + 1, n % side + 1));
    }
}

/// What the model reads, what its hidden layers make of that, and what the likelihood says of it.
pub fn point_row(values: &Values, point: usize) -> Result<Vec<SymbolValues>> {
    use Quantity::*;
    below("point", point, values.points())?;
    let (objective, mut row) = (&values.at.objective, Row { values, point, symbols: vec![] });
    let (nature, last, outputs) = (objective.nature, objective.layout.depth(), objective.outputs());
    if nature.is_linear {
        let places = functions(objective);
        row.push(r"\phi", [1, places.len()], &|n| Phi.at(places[n]));
    } else {
        row.push("x", [1, objective.layout.layers()[0].inputs], &|i| X.at(i));
    }
    for layer in 0..last {
        let mark = if last > 1 { format!("^{{({})}}", layer + 1) } else { String::new() };
        row.vector(&format!("y{mark}"), Y, layer);
        row.vector(&format!(r"\nu{mark}"), Nu, layer);
    }
    let source = suited(objective.model_spec, objective.likelihood_kind).name;
    let fit: &[_] = match source {
        "prml" => &[("y", Z), ("t-y", Delta), ("B", Omega)],
        "kurita" => &[("z", Z), (r"\delta", Delta), (r"\omega", Omega)],
        _ if nature.is_curve => &[("u", Logit), (r"\delta", Delta)],
        _ => &[("u", Logit), ("z", Z), (r"\delta", Delta)],
    };
    fit.iter().for_each(|&(tex, quantity)| row.vector(tex, quantity, last));
    match source {
        "prml" => {}
        "kurita" => {
            row.vector(r"\sigma", Sigma, 0);
            row.square(r"\chi", Chi, values.hidden_units());
        }
        _ if outputs == 1 || (nature.ignores_shift && outputs * outputs <= MOST_VALUES) => {
            row.square(r"\Omega", Coupling, outputs)
        }
        _ => row.vector(r"\Omega_{kk}", Omega, last),
    }
    Ok(row.symbols)
}

/// The outputs of a sparse model keep different functions. This gives one weight's place for each.
fn functions(objective: &Objective) -> Vec<usize> {
    let mut functions = BTreeMap::new();
    for place in 0..objective.size() {
        functions.entry(objective.weight(place).input).or_insert(place);
    }
    functions.into_values().collect()
}
