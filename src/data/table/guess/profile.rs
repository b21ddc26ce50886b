//! What each column holds, judged on a sample of its cells.

use crate::data::table::MOST_COLUMNS;
use crate::data::table::cell::{any_number, is_figure, is_missing};
use crate::data::table::grid::Row;
use crate::limits::Limit;

pub struct Profile {
    pub column: usize,
    pub distinct: usize,
    pub repeats: bool,
    /// It holds numbers, or what is meant for them, such as 1.5cm.
    pub is_numeric: bool,
    /// Its values are few, and are words or whole numbers.
    pub could_be_label: bool,
}

/// An empty column has none.
pub fn profiles(rows: &[&Row], width: usize) -> Vec<Profile> {
    (0..width.min(MOST_COLUMNS)).filter_map(|column| profile(rows, column)).collect()
}

fn profile(rows: &[&Row], column: usize) -> Option<Profile> {
    // The sample takes runs of neighbours, because a fixed stride can keep step with the labels.
    let sample = rows.chunks(20).step_by(1 + rows.len() / 400).flatten();
    let cells: Vec<&str> = sample.map(|row| row.cell(column)).filter(|c| !is_missing(c)).collect();
    let distinct = distinct(&cells);
    let numbers: Vec<f64> = cells.iter().filter_map(|cell| any_number(cell)).collect();
    let figures = cells.iter().filter(|cell| is_figure(cell)).count();
    let is_most = |count: usize| 2 * count > cells.len();
    // Labels such as 1st or 18–25 also begin with a digit, but they repeat.
    let is_numeric = is_most(numbers.len()) || (is_most(figures) && is_most(distinct));
    let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
    let could_be_label = distinct <= Limit::Classes.most() && (is_whole || !is_numeric);
    let repeats = distinct < cells.len();
    (distinct > 0).then_some(Profile { column, distinct, repeats, is_numeric, could_be_label })
}

/// Whether the first column numbers the rows one by one.
pub fn are_numbered(rows: &[&Row]) -> bool {
    let numbers: Vec<_> = rows.iter().take(200).map(|row| any_number(row.cell(0))).collect();
    numbers.windows(2).all(|pair| pair[0].is_some_and(|n| pair[1] == Some(n + 1.0)))
}

pub fn distinct(cells: &[&str]) -> usize {
    (0..cells.len()).filter(|&n| !cells[..n].contains(&cells[n])).count()
}
