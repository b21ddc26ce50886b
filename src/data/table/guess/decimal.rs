//! Which mark begins the fraction in a column.

use crate::data::table::cell::{Decimal, evidence, number};
use crate::data::table::grid::Row;

/// Goes by the column's cells, or else the table's. If none tells, gives a row that is in doubt too.
pub fn guess<'a>(
    rows: &[&'a Row],
    column: usize,
    separator: Option<u8>,
) -> (Decimal, Option<&'a Row>) {
    let own = majority(rows.iter().map(|row| row.cell(column)));
    if let Some(mark) = own.or_else(|| majority(rows.iter().take(500).flat_map(|r| r.cells()))) {
        return (mark, None);
    }
    // A spreadsheet writes semicolons or tabs where a point may group thousands.
    let point_may_group = matches!(separator, Some(b';' | b'\t'));
    let is_doubtful = |cell: &str| {
        let is_sure = if cell.contains('.') {
            !point_may_group
        } else {
            separator == Some(b',') && cell.starts_with(['$', '£', 'Ł', '¥'])
        };
        !is_sure && number(cell, Decimal::Point) != number(cell, Decimal::Comma)
    };
    let usual = if separator == Some(b';') { Decimal::Comma } else { Decimal::Point };
    (usual, rows.iter().copied().find(|row| is_doubtful(row.cell(column))))
}

fn majority<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Decimal> {
    let marks: Vec<Decimal> = cells.filter_map(evidence).take(25).collect();
    let commas = marks.iter().filter(|&&mark| mark == Decimal::Comma).count();
    let mark = if 2 * commas > marks.len() { Decimal::Comma } else { Decimal::Point };
    (!marks.is_empty()).then_some(mark)
}
