//! Finds the table among the rows: its header, and the titles and notes around it.

use super::cell::{Decimal, any_number, evidence, is_missing, number};
use super::columns::is_label_name;
use super::rows::{Row, Rows, commonest};
use crate::error::between;
use crate::limits::LARGEST_NUMBER;
use crate::{Error, Result};

pub struct Layout {
    pub rows: Vec<Row>,
    pub width: usize,
    /// Empty if there is no header.
    names: Vec<String>,
    separator: u8,
}

impl Layout {
    pub fn new(Rows { mut rows, separator, declared }: Rows) -> Result<Self> {
        let is_data = |row: &Row| row.has_numbers(2);
        let cells = commonest(rows.iter().filter(|row| is_data(row)).map(|row| row.cells.len()));
        let regular = rows.iter().filter(|row| row.cells.len() == cells && is_data(row));
        let width = regular.map(Row::width).max().unwrap_or(0);
        let solid: Vec<&Row> =
            rows.iter().filter(|row| row.width() == width && is_data(row)).take(200).collect();
        let is_numeric = |i: usize| {
            2 * solid.iter().filter(|row| any_number(row.cell(i)).is_some()).count() > solid.len()
        };
        let numeric: Vec<usize> = (0..width).filter(|&i| is_numeric(i)).collect();
        // A damaged row still belongs to the table, to be skipped or refused rather than lost.
        let belongs = |row: &Row| {
            let count =
                |test: fn(&str) -> bool| numeric.iter().filter(|&&i| test(row.cell(i))).count();
            let (numbers, gaps) = (count(|cell| any_number(cell).is_some()), count(is_missing));
            let whole = (width..=width + 1).contains(&row.width()) && numbers > 0;
            let gappy = gaps + numbers == numeric.len()
                && (numbers > 0 || (row.width() == width && !row.iter().all(is_unit)));
            let words = || row.cell(0).split_whitespace();
            let mistyped = numeric.first().is_some_and(|&i| any_number(row.cell(i)).is_some())
                || (words().count() == width && words().filter_map(any_number).count() >= 2);
            !row.is_comment()
                && (whole || gappy || mistyped || row.iter().all(|cell| any_number(cell).is_some()))
        };
        let full = |row: &Row| {
            row.width() == width
                && belongs(row)
                && numeric.iter().all(|&i| any_number(row.cell(i)).is_some())
        };
        let anchor =
            rows.iter().position(full).or(rows.iter().position(is_data)).ok_or(Error::NoRows)?;
        let mut first = rows[..anchor]
            .iter()
            .rposition(|row| !belongs(row) && !row.is_comment())
            .map_or(0, |above| above + 1);
        first = (first..anchor).find(|&n| belongs(&rows[n])).unwrap_or(anchor);
        first += usize::from(first == 0 && is_numbered_header(&rows[0], &solid));
        let last =
            rows.iter().rposition(|row| belongs(row) || is_data(row)).unwrap_or(anchor).max(first);

        rows.truncate(last + 1);
        let mut table = rows.split_off(first);
        let names = if declared.is_empty() { header(&rows, width) } else { declared };
        let width = width.max(names.len());
        table.retain(|row| {
            !row.is_comment() && !rows.last().is_some_and(|above| row.iter().eq(above.iter()))
        });
        if let Some(row) = table.iter().find(|row| row.width() > width || row.cells.len() < width) {
            return Err(Error::RaggedRow { line: row.line, expected: width, found: row.width() });
        }
        Ok(Self { rows: table, width, names, separator })
    }

    pub fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", |name| name)
    }

    /// The decimal mark, from the column's own cells, then from the others, then from the separator.
    fn decimal(&self, column: usize) -> Option<Decimal> {
        let vote = |cells: &mut dyn Iterator<Item = &str>| {
            let marks: Vec<Decimal> = cells.filter_map(evidence).take(25).collect();
            let commas = marks.iter().filter(|&&mark| mark == Decimal::Comma).count();
            (!marks.is_empty()).then_some(if 2 * commas > marks.len() {
                Decimal::Comma
            } else {
                Decimal::Point
            })
        };
        let cells = || self.rows.iter().map(|row| row.cell(column));
        vote(&mut cells()).or_else(|| vote(&mut self.rows.iter().take(500).flat_map(Row::iter))).or(
            match self.separator {
                b',' => Some(Decimal::Point),
                b';' => cells().all(|cell| !cell.contains('.')).then_some(Decimal::Comma),
                _ => cells()
                    .all(|cell| cell.parse::<f64>().is_ok() || !cell.contains([',', '.']))
                    .then_some(Decimal::Point),
            },
        )
    }

    pub fn numbers(
        &self,
        rows: &[&Row],
        column: usize,
        decimal: Option<Decimal>,
    ) -> Result<Vec<f64>> {
        let decimal = decimal.or_else(|| self.decimal(column));
        let read = |row: &&Row| {
            let (line, cell) = (row.line, row.cell(column));
            let refusal = || Error::NotANumber {
                line,
                column: column + 1,
                found: cell.chars().take(40).collect(),
            };
            let value = number(cell, decimal.unwrap_or(Decimal::Point)).ok_or_else(refusal)?;
            if decimal.is_none() && number(cell, Decimal::Comma) != Some(value) {
                return Err(Error::Ambiguous { line, column: column + 1, found: cell.into() });
            }
            between(
                format_args!("line {line}, column {}", column + 1),
                value,
                -LARGEST_NUMBER,
                LARGEST_NUMBER,
            )?;
            Ok(value)
        };
        rows.iter().map(read).collect()
    }
}

fn is_unit(cell: &str) -> bool {
    ["", "-"].contains(&cell) || cell.starts_with(['(', '[', '（'])
}

/// Columns may be named by numbers: 0, 1, 2 from a data frame, or two years.
fn is_numbered_header(row: &Row, solid: &[&Row]) -> bool {
    let numbers: Vec<i32> = row.iter().filter_map(|cell| cell.parse().ok()).collect();
    let counts = |length| {
        numbers
            .get(..length)
            .is_some_and(|run| run.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)))
    };
    let others = || solid.iter().filter(|other| other.line != row.line);
    let have_fractions = others().all(|other| other.iter().any(|cell| cell.contains(['.', ','])));
    let names_label = row
        .iter()
        .any(|cell| is_label_name(cell) && others().all(|other| other.iter().all(|c| c != cell)));
    counts(2)
        && others().next().is_some_and(|other| other.width() == row.width())
        && (names_label || (have_fractions && solid.len() > if counts(3) { 3 } else { 10 }))
}

/// The names in the last row above the table that has about one for each column.
fn header(above: &[Row], width: usize) -> Vec<String> {
    let Some(row) = above.iter().rev().take(2).find(|row| !row.iter().all(is_unit)) else {
        return vec![];
    };
    let mut names: Vec<String> = row.iter().take(row.width()).map(Into::into).collect();
    // NumPy writes the header as a comment.
    if names.len() == width + 1 && names[0] == "#" {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix("# ") {
        names[0] = name.into();
    }
    let named = names.iter().filter(|name| !name.is_empty()).count();
    if named < 2
        || names.len() + 1 < width
        || (names.len() > width && row.cells.len() != names.len())
    {
        return vec![];
    }
    // R gives its row names no heading.
    if names.len() + 1 == width && row.cells.len() < width && width > 3 {
        names.insert(0, String::new());
    }
    if names.len() > width { vec![] } else { names }
}
