//! Splits text into rows of cells.

use super::cell::{any_number, is_missing};
use crate::Result;
use crate::limits::Limit;
use csv::StringRecord;

/// In order of preference. A space stands for any run of white space.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// The separator is judged on this much of the text.
const SAMPLE_BYTES: usize = 12 << 10;
const MOST_FEATURES: usize = 256;

pub struct Row {
    /// From 1.
    pub line: usize,
    pub cells: StringRecord,
}

impl Row {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or("").trim();
        // Most cells are bare numbers.
        if cell.bytes().all(|b| b.is_ascii_digit() || b".,-".contains(&b)) {
            return cell;
        }
        // A remark after a row's last number.
        let remarked = cell.find(['#', '%']).map(|at| cell.split_at(at)).filter(|(value, rest)| {
            value.ends_with(' ') && rest.len() > 1 && any_number(value.trim()).is_some()
        });
        let cell = remarked.map_or(cell, |(value, _)| value.trim());
        // Quotes that csv leaves: after a space, or single, as in ARFF.
        let unquoted =
            ['"', '\''].iter().find_map(|&quote| cell.strip_prefix(quote)?.strip_suffix(quote));
        // The apostrophe that keeps a spreadsheet from running text as a formula.
        let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        guarded.or(unquoted).unwrap_or(cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// Without the empty cells at the end.
    pub fn width(&self) -> usize {
        (0..self.cells.len())
            .rfind(|&column| !self.cell(column).is_empty())
            .map_or(0, |last| last + 1)
    }

    /// A label may begin with a comment's mark too, so a row with numbers needs more to be one.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        if !(first.starts_with(['#', '%', '@']) || first.starts_with("//")) || is_missing(first) {
            return false;
        }
        let word = first.split([' ', '\t']).next().unwrap_or("");
        let is_mark =
            word.chars().all(|c| "#%/".contains(c)) || word.eq_ignore_ascii_case("@attribute");
        is_mark || !self.iter().any(|cell| any_number(cell).is_some())
    }

    pub fn has_numbers(&self, count: usize) -> bool {
        !self.is_comment() && self.iter().filter_map(any_number).nth(count - 1).is_some()
    }
}

pub struct Rows {
    /// None is blank.
    pub rows: Vec<Row>,
    pub separator: u8,
    /// The names that an ARFF header or libsvm's indices give the columns.
    pub declared: Vec<String>,
}

pub fn split(text: &str) -> Result<Rows> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    // Far past the limit, there is no need to find out by exactly how much.
    let lines = text.lines().filter(|line| line.bytes().any(|b| b.is_ascii_digit())).count();
    Limit::Points.check(if lines > 5 * Limit::Points.most() { lines } else { 0 })?;
    if let Some(rows) = libsvm(text) {
        return Ok(rows);
    }
    // From the end, because any amount of description may stand above a table.
    let from = text.trim_end().len().saturating_sub(SAMPLE_BYTES);
    let sample = &text[(from..=text.len()).find(|&start| text.is_char_boundary(start)).unwrap_or(0)
        ..text.trim_end().len()];
    let sample = if from > 0 {
        sample.split_once('\n').map_or(sample, |(_, whole_lines)| whole_lines)
    } else {
        sample
    };
    let scores = SEPARATORS.map(|separator| regularity(&records(sample, separator)));
    let separator = SEPARATORS[crate::linalg::descending(&scores)[0]];
    Ok(Rows {
        rows: records(text, separator),
        separator,
        declared: text.lines().filter_map(attribute).collect(),
    })
}

fn records(text: &str, separator: u8) -> Vec<Row> {
    let spaced = separator == b' ';
    let text = if spaced { &text.replace(['\t', '\u{3000}'], " ") } else { text };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |cells: StringRecord| {
        // A record's position is before the blank lines that csv skipped.
        let start = cells.position()?;
        let line = start.line() as usize
            + text.as_bytes()[start.byte() as usize..].iter().take_while(|&&b| b == b'\n').count();
        let cells =
            if spaced { cells.iter().filter(|cell| !cell.is_empty()).collect() } else { cells };
        Some(Row { line, cells }).filter(|row| row.width() > 0)
    };
    reader.records().flatten().filter_map(row).take(10 * Limit::Points.most()).collect()
}

/// The most common of some widths; the greater, in a tie.
pub fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts = vec![];
    for width in widths {
        counts.resize(counts.len().max(width + 1), 0);
        counts[width] += 1;
    }
    (0..counts.len()).max_by_key(|&width| counts[width]).unwrap_or(0)
}

/// How much of the text a separator turns into rows of equally many numbers.
fn regularity(rows: &[Row]) -> f64 {
    let data = || rows.iter().filter(|row| row.cells.len() >= 2 && row.has_numbers(2));
    let width = commonest(data().map(|row| row.cells.len()));
    let numeric = |row: &Row| {
        row.iter().filter(|cell| is_missing(cell) || any_number(cell).is_some()).count()
    };
    data()
        .filter(|row| row.cells.len() == width)
        .map(|row| 1.0 + numeric(row) as f64 / width as f64)
        .sum()
}

fn attribute(line: &str) -> Option<String> {
    let rest = line.get(10..).filter(|_| line[..10].eq_ignore_ascii_case("@attribute"))?.trim();
    let quoted =
        ['\'', '"'].iter().find_map(|&quote| rest.strip_prefix(quote)?.split(quote).next());
    Some(quoted.or(rest.split([' ', '\t', '{']).next())?.into())
}

/// A label and then `index:value` pairs, where a feature that is left out is 0.
fn libsvm(text: &str) -> Option<Rows> {
    let lines = || {
        (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or("").split_whitespace()))
    };
    fn pair(token: &str) -> Option<(usize, &str)> {
        let (index, value) = token.split_once(':')?;
        Some((index.parse().ok().filter(|&index| index <= MOST_FEATURES)?, value))
    }
    let mut pairs = lines().flat_map(|(_, tokens)| tokens.skip(1)).filter_map(pair).peekable();
    let is_libsvm = lines()
        .find_map(|(_, mut tokens)| tokens.next().and_then(any_number).and(tokens.next()))
        .and_then(pair)
        .is_some();
    if !is_libsvm || pairs.peek().is_none() {
        return None;
    }
    let (first, last) =
        pairs.fold((1, 0), |(first, last), (index, _)| (index.min(first), index.max(last)));
    let row = |(line, mut tokens): (usize, std::str::SplitWhitespace)| {
        let mut cells = vec!["0"; last - first + 2];
        cells[0] = tokens.next()?;
        for token in tokens {
            // A token that is no pair lands in a cell, to be refused there by line and column.
            let (index, value) = pair(token).unwrap_or((first, token));
            cells[index - first + 1] = value;
        }
        Some(Row { line, cells: cells.into() })
    };
    let declared =
        ["label".into()].into_iter().chain((1..=last - first + 1).map(|i| format!("x{i}")));
    Some(Rows {
        rows: lines().filter_map(row).collect(),
        separator: b' ',
        declared: declared.collect(),
    })
}
