//! One row of cells.

use crate::data::table::{cell, shortened};
use csv::StringRecord;

pub struct Row {
    /// From 1.
    pub line: usize,
    /// Later than `line` only if a quoted cell holds a line break.
    pub last_line: usize,
    pub(super) cells: StringRecord,
}

impl Row {
    /// A blank line makes no row.
    pub(super) fn new<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut record = StringRecord::with_capacity(32, 4);
        record.extend(cells.map(cell::bare));
        let is_blank = record.as_slice().is_empty();
        (!is_blank).then_some(Self { line, last_line: line, cells: record })
    }

    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// How many cells there are, with the empty ones.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The same, without the empty cells at the end.
    pub fn width(&self) -> usize {
        let last = (0..self.count()).rfind(|&column| !self.cell(column).is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// The beginning of the row, for a message.
    pub fn quoted(&self) -> String {
        shortened(&self.cells().collect::<Vec<_>>().join(" "))
    }

    /// The cells as the names of so many columns, without the mark that makes a header a comment.
    pub fn names(&self, width: usize) -> Vec<String> {
        let mut names: Vec<String> = self.cells().take(self.width()).map(Into::into).collect();
        if names[0] == "#" && names.len() > width {
            names.remove(0);
        } else if let Some(name) = names[0].strip_prefix('#').filter(|name| !name.is_empty()) {
            names[0] = name.trim().into();
        }
        names
    }

    /// Whether at least two cells pass the test.
    pub fn has_two(&self, test: fn(&str) -> bool) -> bool {
        self.cells().filter(|cell| test(cell)).nth(1).is_some()
    }

    /// A label may begin with a comment's mark too, so a row with numbers needs more to be one.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        let is_marked = first.starts_with(['#', '%', '@']) || first.starts_with("//");
        if !is_marked || cell::is_missing(first) {
            return false;
        }
        let word = first.split([' ', '\t']).next().unwrap_or("");
        let is_only_mark = word.chars().all(|c| "#%/".contains(c));
        let is_declaration = word.eq_ignore_ascii_case("@attribute");
        is_only_mark || is_declaration || !self.cells().any(cell::is_number)
    }
}
