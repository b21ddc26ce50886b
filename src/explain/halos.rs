//! A number at each point, to be drawn as halos in the plot.

use super::inspect::{self, Entry};
use crate::Result;
use crate::arrays::Floats;
use crate::formula::{Factor, Quantity, Values};
use crate::linalg::largest;
use crate::scene::Weight;
use serde::Deserialize;
use tsify::Tsify;

const MOST_HALOS: usize = 300;

const SHOWN: [(&str, Quantity); 10] = [
    ("phi", Quantity::Phi),
    ("y", Quantity::Y),
    ("nu", Quantity::Nu),
    ("sigma", Quantity::Sigma),
    ("chi", Quantity::Chi),
    ("logit", Quantity::Logit),
    ("z", Quantity::Z),
    ("t", Quantity::T),
    ("delta", Quantity::Delta),
    ("omega", Quantity::Omega),
];

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HaloSource {
    /// Each point's term of an entry.
    Entry(Entry),
    /// A quantity, with the output and the hidden unit or basis function that it is shown for.
    /// Its name is text here, because a derived reader of `Quantity` is kilobytes of the page.
    Quantity(#[tsify(type = "Quantity")] String, usize, usize),
}

/// Pairs: a point, and its number as a share of the largest. Only the largest are given.
pub fn halos(values: &Values, source: HaloSource) -> Result<Floats> {
    let numbers = match source {
        HaloSource::Entry(entry) => inspect::terms(values, entry)?.0,
        HaloSource::Quantity(name, output, unit) => {
            factor(values, &name, output, unit).map_or(vec![], |it| values.of(it).to_vec())
        }
    };
    let top = numbers.iter().fold(f64::MIN_POSITIVE, |top, x| x.abs().max(top));
    Ok(largest(&numbers, MOST_HALOS)
        .into_iter()
        .flat_map(|p| [p as f64, numbers[p] / top])
        .collect())
}

/// None if the model has no such thing.
fn factor(values: &Values, name: &str, k: usize, j: usize) -> Option<Factor> {
    use Quantity::*;
    let objective = &values.at.objective;
    let quantity = SHOWN.iter().find(|(own, _)| *own == name)?.1;
    let has_unit = (1..=values.hidden_units()).contains(&j);
    match quantity {
        Phi if !objective.nature.is_linear => None,
        // These are Kurita's, and run from the one hidden layer to the outputs.
        Sigma | Chi if objective.layout.depth() != 1 => None,
        Phi => (0..objective.size())
            .find(|&place| objective.weight(place) == Weight { layer: 0, unit: k, input: j })
            .map(|place| Phi.at(place)),
        Y | Nu | Sigma => has_unit.then(|| quantity.at(j)),
        Chi => has_unit.then(|| Chi.at_both(j, j)),
        _ => (1..=objective.outputs()).contains(&k).then(|| quantity.at(k)),
    }
}
