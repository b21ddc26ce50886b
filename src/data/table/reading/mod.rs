//! How a grid is to be read, as data.

mod settle;

pub(super) use settle::{Settled, settle};

use super::Decimal;
use super::grid::{Grid, Row};
use serde::Serialize;
use tsify::Tsify;

/// What a line is. Only `Data` becomes a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(rename = "LineRole")]
pub enum Role {
    Header,
    Data,
    /// A row of data that lacks a coordinate or its label.
    Missing,
    Blank,
    Comment,
    /// Above the table.
    Title,
    /// Between the header and the data.
    Units,
    /// The header again, where two files were joined.
    Repeat,
    /// Totals or means of other rows.
    Summary,
    /// Below the table.
    Note,
    /// Left out by the user's choice.
    Excluded,
}

/// Neighbouring lines with one role. Both ends are included, and count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct LineSpan {
    pub from: usize,
    pub to: usize,
    #[tsify(type = "LineRole")]
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Every line of the file, once and in order.
    pub lines: Vec<LineSpan>,
    /// One for each column. It is empty where a column has no heading.
    pub names: Vec<String>,
    /// The columns of the coordinates, from 0.
    pub coordinates: [usize; 2],
    /// The decimal mark of each coordinate.
    pub decimal: [Decimal; 2],
    /// A table with none is a curve.
    #[tsify(optional)]
    pub label: Option<usize>,
    /// An empty label stands for the one above it. A ditto mark always does.
    pub fill_down: bool,
    /// The column that says, by `yes` or `no`, which points are held out.
    #[tsify(optional)]
    pub held_out: Option<usize>,
}

impl Reading {
    pub fn role(&self, line: usize) -> Role {
        let span = self.lines.get(self.lines.partition_point(|span| span.to < line));
        span.map_or(Role::Blank, |span| span.role)
    }

    pub(super) fn rows<'a>(&self, grid: &'a Grid, role: Role) -> impl Iterator<Item = &'a Row> {
        grid.rows.iter().filter(move |row| self.role(row.line) == role)
    }
}

/// Accounts for every line of the grid, given one role for each of its rows.
fn spans(grid: &Grid, roles: &[Role]) -> Vec<LineSpan> {
    let mut spans: Vec<LineSpan> = vec![];
    let mut extend = |to: usize, role: Role| {
        let from = spans.last().map_or(1, |span| span.to + 1);
        match spans.last_mut() {
            _ if to < from => {}
            Some(last) if last.role == role => last.to = to,
            _ => spans.push(LineSpan { from, to, role }),
        }
    };
    for (row, &role) in grid.rows.iter().zip(roles) {
        extend(row.line - 1, Role::Blank);
        extend(row.last_line.min(grid.lines), role);
    }
    extend(grid.lines, Role::Blank);
    spans
}
