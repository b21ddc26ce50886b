//! The separator: the one that makes the most rows of equally many numbers.

use super::body::commonest;
use crate::data::table::cell::{is_figure, is_missing, is_number};
use crate::data::table::grid::Row;

/// In order of preference. A space stands for any run of white space.
const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// `split` gives a sample of the rows that a separator would make.
pub fn guess(split: impl Fn(u8) -> Vec<Row>) -> u8 {
    // Spaces also cut up names such as "site 1", so they must do clearly better than the others.
    let weight = |separator| if separator == b' ' { 0.75 } else { 1.0 };
    let scores = SEPARATORS.map(|separator| weight(separator) * regularity(split(separator)));
    SEPARATORS[crate::linalg::descending(&scores)[0]]
}

fn regularity(mut rows: Vec<Row>) -> f64 {
    rows.retain(|row| !row.is_comment() && row.has_two(is_figure));
    let usual = commonest(rows.iter().map(Row::count));
    let score = |row: &Row| {
        let words = row.cells().filter(|cell| !is_missing(cell) && !is_number(cell)).count();
        // A wrong separator also leaves pieces that begin with a digit, so those count for little.
        if row.has_two(is_number) { 1.0 + 1.0 / (1 + words) as f64 } else { 0.1 }
    };
    rows.iter().filter(|row| row.count() == usual).map(score).sum()
}
