//! What one cell holds.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The mark that begins the fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Decimal {
    Point,
    Comma,
}

/// What the cell says, without the padding, quotation marks and remarks around it.
pub fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    // Most cells are plain numbers.
    if cell.bytes().all(|b| b.is_ascii_digit() || b".,-".contains(&b)) {
        return cell;
    }
    if let Some((value, remark)) = cell.split_once(" #").or(cell.split_once(" %"))
        && !remark.is_empty()
        && is_number(value.trim())
    {
        return value.trim();
    }
    // An apostrophe keeps a spreadsheet from running text as a formula.
    let guarded = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    // csv leaves quotation marks that follow a space, and single ones.
    let unquoted = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
    guarded.or(unquoted('"')).or(unquoted('\'')).unwrap_or(cell)
}

pub fn is_unlabelled(cell: &str) -> bool {
    const MARKS: [&str; 12] =
        ["", "?", ".", "na", "n/a", "nan", "null", "<na>", "<null>", "\\n", "#n/a", "#nv"];
    // A spreadsheet's errors, in any language.
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ');
    // Sodium is written Na.
    is_error || (cell != "Na" && MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark)))
}

/// As a label, a dash or "None" may be a class; as a number it can only be a gap.
pub fn is_missing(cell: &str) -> bool {
    if cell.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    is_unlabelled(cell)
        || ["-", "--", "–", "—", "none", "missing"]
            .iter()
            .any(|mark| cell.eq_ignore_ascii_case(mark))
}

fn half_width(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from_u32(c as u32 - 0xfee0).unwrap_or(c) } else { c }
}

/// The cell in ASCII, without a currency sign, and what to divide it by.
fn plain(cell: &str) -> (String, f64) {
    let ascii = cell.chars().map(|c| match c {
        '−' | '–' | '▲' | '△' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => ' ',
        _ => half_width(c),
    });
    // A lone £ in Windows-1252 is often taken for the Ł of Windows-1250.
    let text: String = ascii.filter(|c| !"$€£Ł¥￥円".contains(*c)).collect();
    let (text, sign) = text
        .trim()
        .strip_prefix('(')
        .and_then(|t| t.strip_suffix(')'))
        .map_or((text.trim(), 1.0), |t| (t, -1.0));
    text.strip_suffix('%').map_or((text.into(), sign), |text| (text.trim().into(), 100.0 * sign))
}

pub fn number(cell: &str, decimal: Decimal) -> Option<f64> {
    let finite = |text: &str| text.parse().ok().filter(|x: &f64| x.is_finite());
    let (mark, grouping) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if let Some(x) = finite(cell).filter(|_| !cell.contains(grouping)) {
        return Some(x + 0.0);
    }
    if !cell.chars().any(char::is_numeric) {
        return None;
    }
    if let Some(x) = (decimal == Decimal::Comma && !cell.contains('.'))
        .then(|| finite(&cell.replacen(',', ".", 1)))
        .flatten()
    {
        return Some(x + 0.0);
    }
    let (text, divisor) = plain(cell);
    let (whole, fraction) = text.split_once(mark).unwrap_or((&text, ""));
    let groups: Vec<&str> = whole.split(if whole.contains(' ') { ' ' } else { grouping }).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let in_threes = (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && groups[1..].iter().all(|g| g.len() == 3);
    let point = if text.contains(mark) { "." } else { "" };
    let joined =
        (groups.len() == 1 || in_threes).then(|| [&groups.concat(), point, fraction].concat())?;
    Some(finite(&joined)? / divisor + 0.0)
}

pub fn any_number(cell: &str) -> Option<f64> {
    number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma))
}

pub fn is_number(cell: &str) -> bool {
    any_number(cell).is_some()
}

/// A date or a time of day.
pub fn is_date(cell: &str) -> bool {
    let marks = cell.chars().filter(|c| "-/.年月日".contains(*c)).count();
    cell.starts_with(char::is_numeric) && (marks > 1 || cell.contains(':')) && !is_number(cell)
}

/// A number, or what is meant for one although it cannot be read, such as `1.5cm` or `<0.1`.
pub fn is_figure(cell: &str) -> bool {
    if cell.is_empty() || cell.bytes().all(|b| b.is_ascii_digit()) {
        return !cell.is_empty();
    }
    let rest = cell.trim_start_matches(|c| " <>=≤≥~≈±+-−–－▲△([.,$€£Ł¥￥".contains(c));
    rest.starts_with(char::is_numeric) && !is_date(cell)
}

/// The only way in which the cell can be read, if there is only one.
pub fn evidence(cell: &str) -> Option<Decimal> {
    match (number(cell, Decimal::Point), number(cell, Decimal::Comma)) {
        (Some(_), None) => Some(Decimal::Point),
        (None, Some(_)) => Some(Decimal::Comma),
        _ => None,
    }
}
