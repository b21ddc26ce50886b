//! What the user has decided about a table. Whatever is left out is guessed, or asked.

use super::grid::{Grid, Row};
use super::{Decimal, MOST_COLUMNS, shortened};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use tsify::Tsify;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Choices {
    /// A BCP 47 tag, as a hint for a legacy encoding.
    pub language: Option<String>,
    /// A name from the Encoding Standard, such as `Shift_JIS`.
    pub encoding: Option<String>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// The line of the header, from 1, or 0 if there is none.
    pub header: Option<usize>,
    /// The line at which the table ends.
    pub last: Option<usize>,
    /// Lines that are data, whatever they look like.
    #[tsify(type = "number[]")]
    pub keep: BTreeSet<usize>,
    #[tsify(type = "number[]")]
    pub leave_out: BTreeSet<usize>,
    pub columns: Option<Columns>,
    pub decimal: Option<Decimal>,
    /// Whether an empty label stands for the one above it, as in merged cells.
    pub fill_down: Option<bool>,
    /// Lines from which a preview shows rows that it would pass over.
    pub show: Vec<usize>,
}

/// A header name, or a position from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a header name or a position from 0")]
pub enum Column {
    Position(usize),
    Name(String),
    /// As a label, it makes the table a curve.
    #[default]
    None,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Columns {
    pub x1: Column,
    pub x2: Column,
    #[serde(default)]
    pub label: Column,
}

impl Choices {
    /// Whether the user has said what becomes of this line.
    pub(super) fn decides(&self, line: usize) -> bool {
        self.keep.contains(&line) || self.leave_out.contains(&line)
    }

    /// The row that the user has made the header.
    pub(super) fn header_row<'a>(&self, grid: &'a Grid) -> Result<Option<&'a Row>> {
        let Some(line) = self.header.filter(|&line| line > 0) else { return Ok(None) };
        let blank = || Error::Malformed {
            field: "header".into(),
            reason: format!("no row begins on line {line}"),
        };
        grid.row_at(line).map(Some).ok_or_else(blank)
    }
}

impl Columns {
    /// The positions of the coordinates and of the label.
    pub(super) fn find(
        &self,
        names: &[String],
        rows: &[&Row],
    ) -> Result<([usize; 2], Option<usize>)> {
        let find = |column: &Column| {
            let (position, given) = match column {
                Column::Position(position) => (Some(*position), position.to_string()),
                Column::Name(name) => (names.iter().position(|n| n == name.trim()), name.clone()),
                Column::None => return Err(which_columns(names, rows, None)),
            };
            let position = position.filter(|&position| position < names.len());
            position.ok_or_else(|| which_columns(names, rows, Some(given)))
        };
        let (x1, x2) = (find(&self.x1)?, find(&self.x2)?);
        let label = if let Column::None = self.label { None } else { Some(find(&self.label)?) };
        let twice = if x1 == x2 { Some(x1) } else { label.filter(|it| [x1, x2].contains(it)) };
        match twice {
            Some(column) => Err(Error::ColumnTwice { column: column + 1 }),
            None => Ok(([x1, x2], label)),
        }
    }
}

/// The question that lists the columns. `unknown` is a choice that is not among them.
pub fn which_columns(names: &[String], rows: &[&Row], unknown: Option<String>) -> Error {
    let names = &names[..names.len().min(MOST_COLUMNS)];
    let cells = |row: &&Row| (0..names.len()).map(|column| shortened(row.cell(column))).collect();
    Error::Columns {
        names: names.to_vec(),
        preview: rows.iter().take(5).map(cells).collect(),
        unknown,
    }
}
