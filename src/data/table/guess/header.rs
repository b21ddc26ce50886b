//! Which row is the header.

use super::body::Body;
use super::profile::{are_numbered, distinct};
use super::words::{LABEL, is_one_of};
use crate::data::table::MOST_COLUMNS;
use crate::data::table::cell::{is_figure, is_missing, is_number};
use crate::data::table::grid::{Grid, Row};

/// A header stands within this many rows of the first complete one.
const FARTHEST: usize = 500;

/// The likeliest header, and whether no other reading is plausible.
pub fn guess<'a>(grid: &'a Grid, body: &Body<'a>) -> Option<(&'a Row, bool)> {
    let end = grid.rows.partition_point(|row| row.line < body.rows[0].line);
    let above = || grid.rows[end.saturating_sub(FARTHEST)..end].iter();
    let mut worded: Vec<&Row> = above().filter(|row| could_name(grid, body, row)).collect();
    // Units and titles name fewer columns than the header does, or fit them less well.
    let merit = |row: &&Row| {
        let fits = row.count() == body.count && !row.is_comment();
        (distinct_names(row).min(body.count), fits, !body.has_label(row, true))
    };
    let best = worded.iter().rev().take(3).map(merit).max();
    worded.retain(|row| Some(merit(row)) == best);
    let below = worded.first().map_or(0, |row| row.line);
    let is_next = |row: &&Row| row.line > below && !row.is_comment() && row.has_two(is_figure);
    let next =
        above().filter(is_next).find(|row| row.count() == body.count).unwrap_or(body.rows[0]);
    match (worded.first(), names_by_numbers(body, next)) {
        (None, is_sure) => Some((next, is_sure?)),
        (Some(title), Some(true)) => Some((next, title.count() != body.count)),
        (Some(row), _) => {
            let is_plain = !body.numeric_cells(row).any(is_figure) || names_label(body, row);
            Some((row, is_plain && worded.len() == 1))
        }
    }
}

fn distinct_names(row: &Row) -> usize {
    let is_name = |cell: &&str| !is_missing(cell) && !cell.starts_with(['(', '[', '（']);
    distinct(&row.cells().take(MOST_COLUMNS).filter(is_name).collect::<Vec<_>>())
}

fn could_name(grid: &Grid, body: &Body, row: &Row) -> bool {
    if row.is_comment() {
        // NumPy writes the header as the last comment.
        let is_last = !grid.row_at(row.line + 1).is_some_and(Row::is_comment);
        return row.names(body.width).len() == body.width && !row.cells().any(is_figure) && is_last;
    }
    let has_word = body.numeric_cells(row).any(|cell| !is_missing(cell) && !is_number(cell));
    let is_damaged_data = body.numeric_cells(row).any(is_figure) && body.has_label(row, true);
    // Where spaces separate the cells, a name of two words leaves no telling which is whose.
    let is_too_long = grid.separator == Some(b' ') && row.count() > body.count;
    let is_too_short = row.count() < body.width.min(3) || distinct_names(row) < 2;
    has_word && !is_damaged_data && !is_too_long && !is_too_short
}

fn names_label(body: &Body, row: &Row) -> bool {
    body.columns.iter().any(|p| is_one_of(row.cell(p.column), LABEL) && !body.shares(row, p.column))
}

/// Columns may be named by years, or 0, 1, 2 by a data frame. Gives nothing if the row is like the
/// data, and otherwise whether it is surely a header.
fn names_by_numbers(body: &Body, row: &Row) -> Option<bool> {
    let cells: Vec<&str> = row.cells().filter(|cell| !cell.is_empty()).collect();
    let counts = cells.iter().zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
    let has_fraction = |row: &Row| body.numeric_cells(row).any(|cell| cell.contains(['.', ',']));
    let is_lone_whole =
        body.rows.iter().all(|other| has_fraction(other) != (other.line == row.line));
    // Among a few rows, it means nothing that one is unlike the others.
    let is_odd = body.rows.len() > 4
        && (body.has_label(row, false) || (is_lone_whole && cells.starts_with(&["0", "1"])));
    let is_sure = names_label(body, row) || (counts && is_odd);
    (body.rows.len() > 1 && (is_sure || counts || is_odd)).then_some(is_sure)
}

/// R gives its row names no heading. But a comma in a number also makes a row longer than its header.
pub fn has_row_names(grid: &Grid, body: &Body) -> bool {
    grid.separator != Some(b',') || !body.columns[0].is_numeric || are_numbered(&body.rows)
}

/// Headings among the data begin another table, unless they are the header again with no title above.
pub fn of_second_table<'a>(grid: &'a Grid, body: &Body, header: Option<&Row>) -> Option<&'a Row> {
    let lines = body.rows[0].line..body.rows[body.rows.len() - 1].line;
    let begins_table = |[above, row]: [&Row; 2]| {
        let is_heading = |cell: &str| !is_missing(cell) && !is_figure(cell);
        let is_repeat =
            header.is_some_and(|header| header.cells().eq(row.cells())) && above.width() > 1;
        lines.contains(&row.line)
            && row.width() > 1
            && body.numeric_cells(row).next().is_some()
            && body.numeric_cells(row).all(is_heading)
            && !is_repeat
            && !row.is_comment()
            && !body.has_label(row, true)
    };
    grid.rows.windows(2).find(|pair| begins_table([&pair[0], &pair[1]])).map(|pair| &pair[1])
}
