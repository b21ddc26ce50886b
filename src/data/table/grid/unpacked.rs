//! How large a workbook is once unpacked, found before any memory is spent on it.

use crate::limits::Limit;
use crate::{Error, Result};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

/// What each place in a sheet's rectangle counts for, filled or not.
pub const BYTES_A_CELL: usize = 8;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The sizes that an archive declares refuse it at once. They may be false, so each is then measured.
pub fn check_parts(archive: &mut Archive) -> Result<()> {
    let declared = archive.decompressed_size().unwrap_or(0);
    Limit::UnpackedBytes.check(declared.try_into().unwrap_or(usize::MAX))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| Error::Workbook)?;
        let mut allowed = part.take(Limit::UnpackedBytes.most() as u64 + 1);
        size += io::copy(&mut allowed, &mut io::sink()).map_err(|_| Error::Workbook)? as usize;
        Limit::UnpackedBytes.check(size)?;
    }
    Ok(())
}

/// An .ods file says how often a row, a cell or a space is repeated, and calamine makes every copy.
pub fn check_repeats(archive: &mut Archive) -> Result<()> {
    let content = archive.by_name("content.xml").map_err(|_| Error::Workbook)?;
    let content = io::read_to_string(content).map_err(|_| Error::Workbook)?;
    let mut reader = quick_xml::Reader::from_str(&content);
    let mut expansion = Expansion::default();
    loop {
        let start = reader.buffer_position();
        match reader.read_event().map_err(|_| Error::Workbook)? {
            Event::Start(element) | Event::Empty(element) => expansion.enter(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
        expansion.bytes += expansion.extra_copies * (reader.buffer_position() - start) as f64;
        let rectangle = expansion.area * BYTES_A_CELL as f64;
        Limit::UnpackedBytes.check((expansion.bytes + rectangle) as usize)?;
    }
}

/// Counts are floats so that no product of them can overflow.
#[derive(Default)]
struct Expansion {
    /// What the repeats add, with the rectangles of the sheets before this one.
    bytes: f64,
    /// How many more times than once the present element stands.
    extra_copies: f64,
    row_repeats: f64,
    row: f64,
    column: f64,
    widest: f64,
    /// The cells in the rectangle around what this sheet has filled so far.
    area: f64,
}

impl Expansion {
    fn enter(&mut self, element: &BytesStart) {
        let count = |name: &str| {
            let attribute = element.try_get_attribute(name).ok().flatten();
            attribute.and_then(|found| found.value.parse::<u64>().ok()).unwrap_or(1).max(1) as f64
        };
        match element.name().0 {
            "table:table" => {
                let bytes = self.bytes + self.area * BYTES_A_CELL as f64;
                *self = Self { bytes, ..Self::default() };
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                self.row += self.row_repeats;
                (self.column, self.extra_copies) = (0.0, 0.0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = count("table:number-columns-repeated");
                self.column += repeats;
                self.extra_copies = 0.0;
                let is_content = |key: &str| key.contains("value") || key == "table:formula";
                if element.attributes().flatten().any(|attribute| is_content(attribute.key.0)) {
                    self.extra_copies = self.row_repeats * repeats - 1.0;
                    self.widest = self.widest.max(self.column);
                    self.area = self.row * self.widest;
                }
            }
            "text:s" => self.bytes += (1.0 + self.extra_copies) * count("text:c"),
            _ => {}
        }
    }
}
