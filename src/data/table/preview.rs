//! A table with its reading, for a person to check and to change.

use super::grid::{Row, grids};
use super::points::Reader;
use super::reading::{Reading, Role, Settled, settle};
use super::{Choices, MOST_COLUMNS, Table, shortened};
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;

/// About this many cells are shown, however large the table.
const SHOWN_CELLS: usize = 900;
/// This many more lines are shown each time that more are asked for.
const ASKED_LINES: usize = 300;

#[derive(Debug, Serialize, Tsify)]
pub struct ShownRow {
    pub line: usize,
    #[tsify(type = "LineRole")]
    pub role: Role,
    pub cells: Vec<String>,
    /// How many rows between the last one shown and this one are not shown.
    pub passed: usize,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Where there is a question, this has the likeliest answer to it.
    pub reading: Reading,
    /// Both ends of the table, and the rows that are not plain data.
    pub rows: Vec<ShownRow>,
    /// How many of the columns those rows hold.
    pub columns: usize,
    #[tsify(optional)]
    pub encoding: Option<String>,
    pub sheets: Vec<String>,
    #[tsify(optional)]
    pub sheet: Option<String>,
    /// The points on which another reading is plausible.
    #[tsify(type = "Refusal[]")]
    pub questions: Vec<Error>,
    /// Why the reading gives no table, if it gives none.
    #[tsify(optional, type = "Refusal")]
    pub fault: Option<Error>,
    /// The lines of data that are too long, too short, or have no number where one is wanted.
    pub unreadable: Vec<usize>,
    #[tsify(optional)]
    pub table: Option<Table>,
}

/// Refuses only a file in which there is no table to show.
pub fn preview_table(file: &[u8], choices: &Choices) -> Result<Preview> {
    let grids = grids(file, choices)?;
    let Settled { grid, reading, mut questions } = settle(&grids, choices)?;
    let reader = Reader::new(grid, &reading, choices);
    let (table, fault) = match reader.table_asking(&mut questions) {
        Ok(table) => (Some(table), None),
        Err(fault) => (None, Some(fault)),
    };
    let is_unreadable = |row: &&Row| table.is_none() && reader.coordinates(row).is_err();
    let unreadable: Vec<usize> =
        grid.rows.iter().filter(is_unreadable).map(|row| row.line).collect();
    Ok(Preview {
        rows: shown(&grid.rows, &reading, &unreadable, choices),
        columns: reading.names.len().min(MOST_COLUMNS),
        encoding: grid.encoding.map(|encoding| encoding.name().into()),
        sheets: grids.iter().filter_map(|grid| grid.sheet.clone()).collect(),
        sheet: grid.sheet.clone(),
        questions,
        fault,
        unreadable,
        table,
        reading,
    })
}

fn shown(
    rows: &[Row],
    reading: &Reading,
    unreadable: &[usize],
    choices: &Choices,
) -> Vec<ShownRow> {
    let room = (SHOWN_CELLS / reading.names.len()).clamp(12, 200);
    let first_data = rows.iter().position(|row| reading.role(row.line) == Role::Data).unwrap_or(0);
    let (mut shown, mut passed) = (vec![], 0);
    // Each kind has room of its own, so that many gaps cannot hide a row of totals.
    let mut shown_of_kind = [0; 4];
    for (place, row) in rows.iter().enumerate() {
        let role = reading.role(row.line);
        let is_near_end = place + room / 8 >= rows.len();
        let is_near_start = (first_data.saturating_sub(4)..first_data + room / 4).contains(&place);
        let kind = match role {
            _ if unreadable.binary_search(&row.line).is_ok() => Some(0),
            Role::Data => None,
            Role::Missing => Some(1),
            Role::Comment | Role::Title => Some(2),
            _ => Some(3),
        };
        let is_notable = kind.is_some_and(|kind| {
            shown_of_kind[kind] += 1;
            shown_of_kind[kind] <= room / 4
        });
        let is_asked_for =
            choices.show.iter().any(|&line| row.line >= line && row.line - line < ASKED_LINES);
        let was_chosen = is_asked_for || choices.keep.contains(&row.line);
        if rows.len() <= room || is_near_start || is_near_end || is_notable || was_chosen {
            let cells = row.cells().take(row.width().min(MOST_COLUMNS)).map(shortened).collect();
            shown.push(ShownRow { line: row.line, role, cells, passed });
            passed = 0;
        } else {
            passed += 1;
        }
    }
    shown
}
