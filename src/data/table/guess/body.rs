//! The rows that are plainly data. Every other row is judged by its likeness to them.

use super::profile::{Profile, profiles};
use crate::data::table::cell::{is_figure, is_number, is_unlabelled};
use crate::data::table::grid::Row;
use crate::data::table::{MOST_COLUMNS, label::tally};
use std::cell::OnceCell;
use std::collections::BTreeMap;

pub struct Body<'a> {
    /// There is at least one.
    pub rows: Vec<&'a Row>,
    /// How many cells each has, and how many without those that are always empty at the end.
    pub count: usize,
    pub width: usize,
    pub columns: Vec<Profile>,
    /// For each column, how often each cell occurs in it.
    uses: Vec<OnceCell<BTreeMap<&'a str, usize>>>,
}

impl<'a> Body<'a> {
    pub fn find(mut rows: Vec<&'a Row>) -> Option<Self> {
        rows.retain(|row| !row.is_comment() && row.has_two(is_figure));
        let count = commonest(rows.iter().map(|row| row.count()));
        rows.retain(|row| row.count() == count);
        let width = rows.iter().map(|row| row.width()).max()?;
        let uses = vec![OnceCell::new(); width.min(MOST_COLUMNS)];
        let mut body = Self { columns: profiles(&rows, width), rows, count, width, uses };
        // A title or a heading can begin with a digit too, so the body begins at a complete row.
        let first = body.rows.iter().position(|row| body.numeric_cells(row).all(is_number));
        body.rows.drain(..first.unwrap_or(0));
        Some(body)
    }

    pub fn numeric_cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> {
        self.columns.iter().filter(|p| p.is_numeric).map(|profile| row.cell(profile.column))
    }

    /// Whether another row has the same cell in that column.
    pub fn shares(&self, row: &Row, column: usize) -> bool {
        let uses =
            self.uses[column].get_or_init(|| tally(self.rows.iter().map(|row| row.cell(column))));
        let own = usize::from(self.rows.binary_search_by_key(&row.line, |row| row.line).is_ok());
        !is_unlabelled(row.cell(column)) && uses.get(row.cell(column)).is_some_and(|&all| all > own)
    }

    /// Whether the row has a label that other rows have too or, for `false`, one that none has.
    pub fn has_label(&self, row: &Row, is_shared: bool) -> bool {
        let is_placed = |p: &&Profile| !p.is_numeric || p.column + 1 == self.width;
        let labels =
            self.columns.iter().filter(is_placed).filter(|p| p.could_be_label && p.repeats);
        let mut filled = labels.filter(|label| !is_unlabelled(row.cell(label.column)));
        filled.any(|label| self.shares(row, label.column) == is_shared)
    }
}

/// The most common of some counts; the greater, in a tie.
pub fn commonest(counts: impl Iterator<Item = usize>) -> usize {
    let mut uses = vec![];
    for count in counts {
        uses.resize(uses.len().max(count + 1), 0);
        uses[count] += 1;
    }
    (0..uses.len()).max_by_key(|&count| uses[count]).unwrap_or(0)
}
