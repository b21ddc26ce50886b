//! The sheets of an .xlsx or .ods workbook.

use super::formats::other_format;
use super::unpacked::{self, BYTES_A_CELL};
use super::{Grid, Row, text};
use crate::limits::Limit;
use crate::{Error, Result};
use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;
use zip::ZipArchive;

/// Other programs also save their files as ZIP archives. A part's name tells which.
const OTHER_PARTS: [(&str, &str); 5] = [
    ("xl/workbook.bin", "Excel .xlsb"),
    ("Index/Document.iwa", "Numbers"),
    ("word/document.xml", "Word"),
    ("ppt/presentation.xml", "PowerPoint"),
    ("arr_0.npy", "NumPy"),
];

struct Cell {
    row: usize,
    column: usize,
    text: String,
}

pub fn sheets(file: &[u8]) -> Result<Vec<Grid>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(|_| Error::Workbook)?;
    let has = |part: &str| archive.index_for_name(part).is_some();
    if let Some((_, name)) = OTHER_PARTS.iter().find(|(part, _)| has(part)) {
        return Err(other_format(name, None));
    }
    let (is_xlsx, is_ods) = (has("[Content_Types].xml"), has("content.xml"));
    if !is_xlsx && !is_ods {
        return Err(Error::Archive { name: "ZIP".into(), from_r: None });
    }
    unpacked::check_parts(&mut archive)?;
    if is_xlsx {
        return xlsx(file);
    }
    unpacked::check_repeats(&mut archive)?;
    ods(file)
}

fn names(sheets: &[Sheet]) -> Vec<String> {
    let is_shown = |sheet: &&Sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    };
    sheets.iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect()
}

/// Cells are taken one by one, because one far corner would make a sheet's whole rectangle huge.
fn xlsx(file: &[u8]) -> Result<Vec<Grid>> {
    let mut book = Xlsx::new(Cursor::new(file)).map_err(|_| Error::Workbook)?;
    let (mut grids, mut size) = (vec![], 0);
    for name in names(book.sheets_metadata()) {
        let mut reader = book.worksheet_cells_reader(&name).map_err(|_| Error::Workbook)?;
        let mut cells = vec![];
        while let Some(cell) = reader.next_cell().map_err(|_| Error::Workbook)? {
            let (row, column) = cell.get_position();
            let text = written(&cell.get_value().clone().into());
            // One long string can be shared by any number of cells.
            size += text.len();
            Limit::UnpackedBytes.check(size)?;
            cells.push(Cell { row: row as usize, column: column as usize, text });
        }
        grids.push(grid(name, cells, &mut size)?);
    }
    Ok(grids)
}

fn ods(file: &[u8]) -> Result<Vec<Grid>> {
    let mut book = Ods::new(Cursor::new(file)).map_err(|_| Error::Workbook)?;
    let (mut grids, mut size) = (vec![], 0);
    for name in names(book.sheets_metadata()) {
        let range = book.worksheet_range(&name).map_err(|_| Error::Workbook)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells = range.used_cells().map(|(row, column, value)| Cell {
            row: top as usize + row,
            column: left as usize + column,
            text: written(value),
        });
        grids.push(grid(name, cells.collect(), &mut size)?);
    }
    Ok(grids)
}

fn written(value: &Data) -> String {
    match value {
        Data::Float(number) => {
            let text = number.to_string();
            // With exactly three decimals, the point could be taken for a thousands mark.
            let has_three = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
            if has_three { text + "0" } else { text }
        }
        Data::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            text.trim_end_matches(" 00:00:00").into()
        }
        other => other.to_string(),
    }
}

/// Every row gets the same number of cells. Their size is added to that of the earlier sheets.
fn grid(sheet: String, mut cells: Vec<Cell>, size: &mut usize) -> Result<Grid> {
    cells.retain(|cell| !cell.text.is_empty());
    if !cells.is_sorted_by_key(|cell| cell.row) {
        return Err(Error::Workbook);
    }
    let width = cells.iter().map(|cell| cell.column.saturating_add(1)).max().unwrap_or(0);
    let mut rows = vec![];
    for filled in cells.chunk_by(|a, b| a.row == b.row) {
        *size = size.saturating_add(width.saturating_mul(BYTES_A_CELL));
        Limit::UnpackedBytes.check(*size)?;
        let mut texts = vec![""; width];
        for cell in filled {
            texts[cell.column] = &cell.text;
        }
        rows.extend(Row::new(filled[0].row.saturating_add(1), texts.into_iter()));
    }
    let lines = rows.last().map_or(0, |row: &Row| row.line);
    Limit::UnpackedBytes.check(lines.saturating_mul(BYTES_A_CELL))?;
    // A sheet of notes need not be readable as a table.
    let grid = Grid { rows, lines, sheet: Some(sheet.clone()), ..Grid::default() };
    Ok(text::unfolded(grid).unwrap_or_else(|_| Grid { sheet: Some(sheet), ..Grid::default() }))
}
