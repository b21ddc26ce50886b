//! A number at each point, to be drawn as halos in the plot.

use super::formula::{Factor, Values};
use super::inspect::{self, Entry};
use crate::Result;
use crate::arrays::Floats;
use crate::linalg::largest;
use crate::model::Weight;
use serde::Deserialize;
use tsify::Tsify;

const MOST_HALOS: usize = 300;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HaloSource {
    /// Each point's term of an entry.
    Entry(Entry),
    Factor(Factor),
}

/// Pairs: a point, and its number as a share of the largest. Only the largest are given.
pub fn halos(values: &Values, source: HaloSource) -> Result<Floats> {
    let numbers = match source {
        HaloSource::Entry(entry) => inspect::terms(values, entry)?.0,
        HaloSource::Factor(factor) if exists(values, factor) => values.of(factor).to_vec(),
        HaloSource::Factor(_) => vec![],
    };
    let top = numbers.iter().fold(f64::MIN_POSITIVE, |top, x| x.abs().max(top));
    Ok(largest(&numbers, MOST_HALOS)
        .into_iter()
        .flat_map(|p| [p as f64, numbers[p] / top])
        .collect())
}

fn exists(values: &Values, factor: Factor) -> bool {
    use Factor::*;
    let objective = &values.at.objective;
    let has = |weight| (0..objective.size()).any(|place| objective.weight(place) == weight);
    let unit = |j| j > 0 && has(Weight::B { k: 1, j });
    match factor {
        Phi { k, i } => has(Weight::W { k, i }),
        Y { j } | Nu { j } | Sigma { j } => unit(j),
        Chi { m, j } => unit(m) && unit(j),
        Logit { k } | Z { k } | T { k } | Delta { k } | Omega { k } => {
            (1..=objective.model.outputs()).contains(&k)
        }
        _ => false,
    }
}
