//! Which rows at the table's ends are data, and which rows sum others up.

use super::body::Body;
use super::words::{SUBTOTAL, SUMMARY, SUMMARY_PARTS, is_one_of};
use crate::data::table::cell::{any_number, is_figure, is_number, is_unlabelled};
use crate::data::table::grid::Row;

/// A damaged row still belongs to the table, to be skipped or refused rather than lost.
pub fn is_data(body: &Body, row: &Row) -> bool {
    if row.width() == 1 {
        let pieces: Vec<&str> = row.cell(0).split([' ', '\t', ',', ';']).collect();
        let numbers = pieces.iter().filter(|piece| is_number(piece)).count();
        return is_figure(row.cell(0)) && numbers >= pieces.len().min(2);
    }
    let is_full = row.width() == body.width && !row.cells().take(body.width).any(str::is_empty);
    (is_full && row.line > body.rows[0].line)
        || body.numeric_cells(row).any(is_figure)
        || body.numeric_cells(row).all(|cell| !cell.is_empty() && is_unlabelled(cell))
        || body.has_label(row, true)
}

/// The lines of totals and means, each with whether it is sure: it both says so and adds up.
pub fn summaries(body: &Body, data: &[&Row]) -> Vec<(usize, bool)> {
    let foot = data.len().checked_sub(3).map_or(0, |place| data[place].line);
    let (called, others): (Vec<&Row>, Vec<&Row>) =
        data.iter().partition(|row| is_called_summary(body, row, row.line >= foot));
    // A last row also gives itself away if it adds up, and no other row has its label.
    if let Some((last, above)) = data.split_last().filter(|_| called.is_empty()) {
        let is_alone = body.columns.len() == 2 || body.has_label(last, false);
        let is_likely = is_alone && adds_up(last, above);
        return is_likely.then_some((last.line, false)).into_iter().collect();
    }
    // Without a label it would be no point in any case.
    let is_bare = |row: &Row| !body.has_label(row, true) && row.cell(body.width - 1).is_empty();
    let is_sure = |row: &Row| called.len() < 10 && (is_bare(row) || adds_up(row, &others));
    called.iter().map(|row| (row.line, is_sure(row))).collect()
}

fn is_called_summary(body: &Body, row: &Row, is_at_foot: bool) -> bool {
    body.columns.iter().any(|profile| {
        let cell = row.cell(profile.column);
        // Most cells are numbers, or labels that the first rows have too.
        let is_common = || {
            body.rows.iter().take(20).filter(|other| other.cell(profile.column) == cell).count() > 4
        };
        if cell.ends_with(|c: char| c.is_ascii_digit()) || is_common() {
            return false;
        }
        let words: Vec<&str> = cell.splitn(4, ' ').collect();
        let is_word = is_one_of(cell, SUMMARY)
            || (words.len() < 4 && words.iter().any(|word| is_one_of(word, SUMMARY)))
            || (!cell.is_ascii() && SUMMARY_PARTS.split('|').any(|part| cell.contains(part)))
            // Min and Max are also people's names.
            || (is_at_foot && is_one_of(cell, "min|max"));
        let may_be_class = !profile.is_numeric && profile.could_be_label;
        is_one_of(cell, SUBTOTAL)
            || (is_word && !(may_be_class && body.shares(row, profile.column)))
    })
}

/// Whether two of the row's numbers are the sums or means of their columns, as they might be rounded.
fn adds_up(row: &Row, others: &[&Row]) -> bool {
    let agrees = |column: &usize| {
        let Some(value) = any_number(row.cell(*column)) else { return false };
        let numbers: Vec<f64> = others.iter().filter_map(|r| any_number(r.cell(*column))).collect();
        let sum: f64 = numbers.iter().sum();
        let mean = sum / numbers.len() as f64;
        let is_near = |x: f64| (value - x).abs() <= 0.01 * x.abs();
        // Any year is within 1 % of the mean of some years.
        let reach = numbers.iter().fold(0.0, |most: f64, x| most.max((x - mean).abs()));
        is_near(sum) || (is_near(mean) && (value - mean).abs() <= (0.1 * reach).max(0.5))
    };
    others.len() > 2 && (0..row.count()).filter(agrees).nth(1).is_some()
}
