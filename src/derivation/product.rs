//! A weighted correlation, such as `ΦᵀBΦ`, as the product of three matrices.

use crate::arrays::Floats;
use crate::formula::Values;
use crate::formula::terms::{Bindings, Reading, Term};
use serde::Serialize;
use tsify::Tsify;

/// A product is drawn with at most this many points, though it is summed over all.
const DRAWN_POINTS: usize = 20;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Product {
    /// A row for each weight and a column for each drawn point.
    pub left: Floats,
    pub diagonal: Floats,
    /// A row for each drawn point.
    pub right: Floats,
}

/// The term's first factor belongs to the row, its last to the column, and the rest to neither.
pub fn product(
    values: &Values,
    terms: &[Term],
    entries: &[Bindings],
    columns: usize,
) -> Option<Product> {
    let readings: Vec<&Reading> = terms.first()?.readings().collect();
    let [of_row, between @ .., of_column] = &readings[..] else { return None };
    let drawn = values.points().min(DRAWN_POINTS);
    let mut diagonal = vec![1.0; drawn];
    for reading in between {
        let factor = values.of(reading.factor(entries.first()?));
        diagonal.iter_mut().zip(factor.iter()).for_each(|(product, value)| *product *= value);
    }
    let mut left = vec![];
    for row in entries.chunks(columns.max(1)) {
        left.extend_from_slice(&values.of(of_row.factor(&row[0]))[..drawn]);
    }
    let mut right = vec![0.0; drawn * columns];
    for (column, entry) in entries.iter().take(columns).enumerate() {
        for (p, &value) in values.of(of_column.factor(entry))[..drawn].iter().enumerate() {
            right[p * columns + column] = value;
        }
    }
    Some(Product { left: Floats(left), diagonal: Floats(diagonal), right: Floats(right) })
}
