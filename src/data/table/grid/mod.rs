//! The first stage: bytes to a grid of cells. Nothing here knows what the cells mean.

mod declared;
mod formats;
mod row;
mod text;
mod unpacked;
mod workbook;

pub use row::Row;

use super::Choices;
use crate::limits::Limit;
use crate::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Grid {
    /// None of them is blank.
    pub rows: Vec<Row>,
    /// How many lines there are, with the blank ones.
    pub lines: usize,
    /// A space stands for any run of white space. A workbook has none.
    pub separator: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    /// The name of a workbook's sheet.
    pub sheet: Option<String>,
    /// The names that the format itself gives the columns, as ARFF and libsvm do.
    pub declared: Vec<String>,
}

impl Grid {
    /// The row that begins on a line.
    pub fn row_at(&self, line: usize) -> Option<&Row> {
        self.rows.get(self.rows.binary_search_by_key(&line, |row| row.line).ok()?)
    }
}

/// One grid for text, and one for each sheet of a workbook.
pub fn grids(file: &[u8], choices: &Choices) -> Result<Vec<Grid>> {
    Limit::FileBytes.check(file.len())?;
    if file.starts_with(b"PK\x03\x04") {
        return workbook::sheets(file);
    }
    formats::refuse_by_signature(file)?;
    let (text, encoding, _) = encoding(file, choices)?.decode(file);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Old programs end a file with padding, or with a mark of their own.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    formats::refuse_by_content(text)?;
    Ok(vec![Grid { encoding: Some(encoding), ..text::grid(text)? }])
}

fn encoding(file: &[u8], choices: &Choices) -> Result<&'static Encoding> {
    if let Some(name) = &choices.encoding {
        return Encoding::for_label(name.as_bytes()).ok_or_else(|| Error::Malformed {
            field: "encoding".into(),
            reason: format!("there is none called “{name}”"),
        });
    }
    if std::str::from_utf8(file).is_ok() {
        return Ok(UTF_8);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A label that stood on every row would outweigh the hint, so each cell is fed only once.
    let cells = file.split(|byte| b",;\t\r\n".contains(byte)).filter(|cell| !cell.is_ascii());
    let mut fed = BTreeSet::new();
    for cell in cells.filter(|cell| fed.insert(*cell)) {
        detector.feed(cell, false);
        detector.feed(b"\n", false);
    }
    let hint = choices.language.as_deref().and_then(country);
    Ok(detector.guess(hint.as_deref().map(str::as_bytes), Utf8Detection::Deny))
}

/// The detector takes its hint as a country's domain. Most languages share their code with one.
fn country(language: &str) -> Option<String> {
    let tag = language.to_ascii_lowercase();
    let parts: Vec<&str> = tag.split(['-', '_']).collect();
    let is_traditional = parts.iter().any(|part| ["hant", "tw", "hk", "mo"].contains(part));
    let country = match parts[0] {
        "zh" if is_traditional => "tw",
        "zh" => "cn",
        "ja" => "jp",
        "ko" => "kr",
        "uk" | "be" | "kk" | "ky" | "tg" => "ru",
        "cs" | "sl" | "bs" => "cz",
        "sr" => "rs",
        "el" => "gr",
        "he" => "il",
        "ar" | "fa" | "ur" => "sa",
        "vi" => "vn",
        "et" => "ee",
        "sv" | "da" | "nb" | "nn" | "ca" => "se",
        same @ ("bg" | "de" | "es" | "fi" | "fr" | "hr" | "hu" | "it" | "lt" | "lv" | "mk"
        | "nl" | "no" | "pl" | "pt" | "ro" | "ru" | "sk" | "th" | "tr") => same,
        // English is read everywhere, so it says nothing of where a file was saved.
        _ => return None,
    };
    Some(country.into())
}
