//! Splits text into rows of cells.

use super::{Grid, Row, declared};
use crate::data::table::cell::is_number;
use crate::data::table::guess;
use crate::limits::Limit;
use crate::{Error, Result};
use csv::{ReaderBuilder, StringRecord};

const SAMPLE_LINES: usize = 200;
const SAMPLE_LINE_BYTES: usize = 2000;

pub fn grid(whole: &str) -> Result<Grid> {
    // A spreadsheet can save a million empty rows under a table.
    let last = whole.trim_end_matches([',', ';', '\t', ' ', '\n']).len();
    let text = &whole[..whole[last..].find('\n').map_or(whole.len(), |end| last + end)];
    let lines =
        whole.bytes().filter(|&byte| byte == b'\n').count() + usize::from(!whole.ends_with('\n'));
    // Far past the limit, there is no need to find out by exactly how much.
    let filled = text.lines().filter(|line| !line.is_empty()).count();
    if filled > 5 * Limit::Points.most() {
        return Err(Error::Limit { limit: Limit::Points, found: filled });
    }
    if let Some(grid) = declared::libsvm(text) {
        return Ok(Grid { lines, ..grid });
    }
    let declared = declared::arff_names(text)?;
    // Weka puts single quotation marks around a label.
    let quote = if declared.is_empty() || text.contains('"') { b'"' } else { b'\'' };
    unfolded(Grid { declared, lines, ..split(text, quote)? })
}

fn split(text: &str, quote: u8) -> Result<Grid> {
    let sample = sample(text);
    let separator = guess::separator::guess(|separator| rows(&sample, separator, quote).collect());
    let rows: Vec<Row> = rows(text, separator, quote).collect();
    // A quotation mark that is never closed takes the rows after it into one cell.
    let holds_rows = |cell: &str| {
        let is_data =
            |line: &str| line.split(char::from(separator)).filter(|s| is_number(s)).count() > 1;
        cell.lines().skip(1).any(is_data)
    };
    let swallows = |row: &&Row| row.last_line > row.line && row.cells().any(holds_rows);
    if let Some(row) = rows.iter().find(swallows) {
        return Err(Error::OpenQuote { line: row.line });
    }
    Ok(Grid { rows, separator: Some(separator), ..Grid::default() })
}

/// Lines from all over the text, because any amount of description may stand above or below a table.
fn sample(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(char::is_numeric)).collect();
    let mut sample = String::new();
    for line in lines.iter().step_by(1 + lines.len() / SAMPLE_LINES) {
        let line = line.get(..SAMPLE_LINE_BYTES).unwrap_or(line);
        // Half of a quoted cell would swallow the lines after it.
        let is_open = line.matches('"').count() % 2 == 1;
        let closed = line.rsplit_once('"').filter(|_| is_open).map_or(line, |(before, _)| before);
        sample.extend([closed, "\n"]);
    }
    sample
}

/// A spreadsheet that expected another separator puts each whole line of a CSV file in one cell.
pub fn unfolded(grid: Grid) -> Result<Grid> {
    if grid.rows.iter().any(|row| row.width() > 1 || row.cell(0).contains('\n')) {
        return Ok(grid);
    }
    let mut lines = vec![""; grid.rows.last().map_or(0, |row| row.line)];
    for row in &grid.rows {
        lines[row.line - 1] = row.cell(0);
    }
    let Grid { rows, separator, .. } = split(&lines.join("\n"), b'"')?;
    Ok(Grid { rows, separator, ..grid })
}

/// The text with only one way of writing the separator.
fn with_plain_separator(text: &str, separator: u8) -> String {
    match separator {
        b' ' => text.replace(['\t', '\u{3000}'], " "),
        // A Chinese or Japanese keyboard types a wide comma. Beside narrow ones, it is a label's.
        b',' if text.matches('，').count() > text.matches(',').count() => text.replace('，', ","),
        _ => text.into(),
    }
}

fn rows(text: &str, separator: u8, quote: u8) -> impl Iterator<Item = Row> {
    let text = std::io::Cursor::new(with_plain_separator(text, separator));
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).quote(quote).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text);
    let mut record = StringRecord::new();
    std::iter::from_fn(move || {
        while reader.read_record(&mut record).ok()? {
            // A record's position is before the blank lines that csv skipped.
            let start = record.position()?;
            let rest = &reader.get_ref().get_ref().as_bytes()[start.byte() as usize..];
            let line = start.line() as usize + rest.iter().take_while(|&&b| b == b'\n').count();
            let last_line = line + record.as_slice().matches('\n').count();
            // A spreadsheet that expected semicolons leaves them at the end of each line.
            let cells = record.iter().map(|cell| cell.trim_end_matches(';'));
            let cells = cells.filter(|cell| separator != b' ' || !cell.is_empty());
            if let Some(row) = Row::new(line, cells) {
                return Some(Row { last_line, ..row });
            }
        }
        None
    })
}
