//! The third stage: a reading to points. Nothing is guessed here.

use super::grid::{Grid, Row};
use super::label::{DITTO_MARKS, classify};
use super::reading::{Reading, Role};
use super::{Choices, Table, cell, shortened};
use crate::error::between;
use crate::limits::{LARGEST_NUMBER, Limit};
use crate::scene::{Axis, LikelihoodKind, Point};
use crate::{Error, Result};

fn is_percent(cell: &str) -> bool {
    cell.ends_with(['%', '％'])
}

/// Takes single rows as the reading says.
pub struct Reader<'a> {
    grid: &'a Grid,
    reading: &'a Reading,
    choices: &'a Choices,
    /// Whether most of each coordinate is written in per cent.
    in_percent: [bool; 2],
}

impl<'a> Reader<'a> {
    pub fn new(grid: &'a Grid, reading: &'a Reading, choices: &'a Choices) -> Self {
        let in_percent = reading.coordinates.map(|column| {
            let rows = reading.rows(grid, Role::Data).take(200);
            rows.map(|row| if is_percent(row.cell(column)) { 1 } else { -1 }).sum::<i32>() > 0
        });
        Self { grid, reading, choices, in_percent }
    }

    /// With too many cells or too few, there is no telling which belongs to which column.
    fn check_width(&self, row: &Row) -> Result<()> {
        let expected = self.reading.names.len();
        let fits = row.count() >= expected && row.width() <= expected;
        if fits || self.choices.keep.contains(&row.line) {
            return Ok(());
        }
        Err(Error::RaggedRow { line: row.line, expected, found: row.width() })
    }

    fn coordinate(&self, row: &Row, axis: usize) -> Result<f64> {
        let (line, text) = (row.line, row.cell(self.reading.coordinates[axis]));
        let column = self.reading.coordinates[axis] + 1;
        let unreadable = || Error::NotANumber { line, column, found: shortened(text) };
        let value = cell::number(text, self.reading.decimal[axis]).ok_or_else(unreadable)?;
        if is_percent(text) != self.in_percent[axis] && value != 0.0 {
            return Err(Error::MixedPercent { line, column, found: shortened(text) });
        }
        between(
            format_args!("line {line}, column {column}"),
            value,
            -LARGEST_NUMBER,
            LARGEST_NUMBER,
        )?;
        Ok(value)
    }

    /// The coordinates of a row of data. Any other row has none.
    pub fn coordinates(&self, row: &Row) -> Result<Option<[f64; 2]>> {
        let role = self.reading.role(row.line);
        if matches!(role, Role::Data | Role::Missing) {
            self.check_width(row)?;
        }
        if role != Role::Data {
            return Ok(None);
        }
        Ok(Some([self.coordinate(row, 0)?, self.coordinate(row, 1)?]))
    }

    /// Why no row is complete.
    fn why_empty(&self) -> Error {
        let Reading { names, coordinates, label, .. } = self.reading;
        let is_empty = |column: &&usize| {
            let mut rows = self.reading.rows(self.grid, Role::Missing);
            !names[**column].is_empty() && rows.all(|row| row.cell(**column).is_empty())
        };
        let has_rows = self.reading.rows(self.grid, Role::Missing).next().is_some();
        match coordinates.iter().chain(label).find(is_empty) {
            Some(&column) if has_rows => Error::EmptyColumn { name: names[column].clone() },
            _ => Error::NoRows,
        }
    }

    /// The table, without those `questions` that its fault makes pointless.
    pub fn table_asking(&self, questions: &mut Vec<Error>) -> Result<Table> {
        let table = self.table();
        if let Err(Error::RaggedRow { .. }) = table {
            // No choice of columns would mend a row of the wrong length.
            questions.retain(|question| !matches!(question, Error::Columns { .. }));
        }
        table
    }

    fn table(&self) -> Result<Table> {
        let Self { grid, reading, .. } = *self;
        let label_of = |row: &'a Row| reading.label.map_or("", |column| row.cell(column));
        let (mut rows, mut labels, mut latest) = (vec![], vec![], "");
        for row in &grid.rows {
            let cell = label_of(row);
            let is_own = !cell.is_empty() && !DITTO_MARKS.contains(&cell);
            if is_own && matches!(reading.role(row.line), Role::Data | Role::Missing) {
                latest = cell;
            }
            if let Some(place) = self.coordinates(row)? {
                rows.push((row, place));
                labels.push(if latest.is_empty() { cell } else { latest });
            }
        }
        if rows.is_empty() {
            return Err(self.why_empty());
        }
        let (classes, labels) = match reading.label {
            Some(_) => classify(&labels)?,
            None => (vec![], vec![0; labels.len()]),
        };
        let (mut points, mut held_out) = (vec![], vec![]);
        for ((row, [x1, x2]), class) in rows.into_iter().zip(labels) {
            if row.last_line > row.line && label_of(row).contains('\n') {
                return Err(Error::OpenQuote { line: row.line });
            }
            let is_held = reading.held_out.is_some_and(|column| row.cell(column) == "yes");
            let list = if is_held { &mut held_out } else { &mut points };
            list.push(Point(x1, x2, class));
        }
        Limit::Points.check(points.len().max(held_out.len()))?;
        let name = |axis: usize| match reading.names[reading.coordinates[axis]].as_str() {
            "" => format!("x{}", axis + 1),
            name => name.into(),
        };
        let (axes, is_curve) =
            (Axis::standardising([name(0), name(1)], &points), reading.label.is_none());
        Ok(Table {
            beta: if is_curve { super::scatter::beta_of(&points, &axes[1]) } else { None },
            axes,
            points,
            held_out: reading.held_out.map(|_| held_out),
            classes,
            likelihood: is_curve.then_some(LikelihoodKind::Gaussian),
            skipped: reading.rows(grid, Role::Missing).map(|row| row.line).collect(),
        })
    }
}
