//! Reads points from a table as people really save it: text → rows → table → three columns.

mod cell;
mod columns;
mod layout;
mod rows;

pub use cell::Decimal;

use crate::limits::Limit;
use crate::scene::{Axis, ModelSpec, Point, Scene};
use crate::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use layout::Layout;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tsify::Tsify;

/// The heading of the column that says, by `yes` or `no`, which points are held out.
pub const HELD_OUT: &str = "held out";

/// A header name, or a position from 0.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a header name or a position from 0")]
pub enum Column {
    Position(usize),
    Name(String),
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Columns {
    pub x1: Column,
    pub x2: Column,
    pub label: Column,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub points: Vec<Point>,
    /// Only if the table has a column that marks them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub held_out: Option<Vec<Point>>,
    pub classes: Vec<String>,
    #[tsify(type = "Axis[]")]
    pub axes: [Axis; 2],
    /// The numbers of the lines left out for a missing value.
    pub skipped: Vec<usize>,
}

impl Table {
    /// A scene of these points, centred and scaled.
    pub fn scene(self, model: ModelSpec) -> Scene {
        Scene {
            classes: Some(self.classes),
            axes: Some(self.axes),
            held_out: self.held_out,
            ..Scene::new(self.points, model)
        }
    }
}

/// `columns` and `decimal` are needed only where a refusal asks for them.
pub fn read_points(
    file: &[u8],
    columns: Option<&Columns>,
    decimal: Option<Decimal>,
) -> Result<Table> {
    Limit::FileBytes.check(file.len())?;
    if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::Workbook);
    }
    let text = std::str::from_utf8(file).map_or_else(|_| decode(file), Cow::Borrowed);
    let layout = Layout::new(rows::split(&text)?)?;
    let chosen = columns::choose(&layout, columns)?;
    let (complete, skipped) = layout.rows.iter().partition::<Vec<_>, _>(|row| {
        !cell::is_missing(row.cell(chosen[0]))
            && !cell::is_missing(row.cell(chosen[1]))
            && !cell::is_unlabelled(row.cell(chosen[2]))
    });
    let marker = (0..layout.width).find(|i| layout.name(*i) == HELD_OUT && !chosen.contains(i));
    let is_held = |row: &rows::Row| marker.is_some_and(|i| row.cell(i) == "yes");
    let held = complete.iter().filter(|row| is_held(row)).count();
    Limit::Points.check(held.max(complete.len() - held))?;
    if let Some(row) = complete.iter().find(|row| row.cell(chosen[2]).contains('\n')) {
        return Err(Error::OpenQuote { line: row.line });
    }
    if complete.is_empty() {
        return Err(Error::NoRows);
    }
    let (x1, x2) = (
        layout.numbers(&complete, chosen[0], decimal)?,
        layout.numbers(&complete, chosen[1], decimal)?,
    );
    let (classes, labels) = classify(complete.iter().map(|row| row.cell(chosen[2])))?;
    let (mut points, mut held_out) = (vec![], vec![]);
    for (n, row) in complete.iter().enumerate() {
        let list = if is_held(row) { &mut held_out } else { &mut points };
        list.push(Point(x1[n], x2[n], labels[n]));
    }
    let name = |axis: usize| {
        Some(layout.name(chosen[axis]))
            .filter(|name| !name.is_empty())
            .map_or(format!("x{}", axis + 1), Into::into)
    };
    Ok(Table {
        axes: Axis::standardising([name(0), name(1)], &points),
        points,
        held_out: marker.map(|_| held_out),
        classes,
        skipped: skipped.iter().map(|row| row.line).collect(),
    })
}

fn decode(file: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    detector.guess(None, Utf8Detection::Deny).decode(file).0
}

/// Labels with one key are one class, and a missing label has none. Keys give the classes' order.
pub fn class_key(label: &str) -> Option<(f64, String)> {
    let label = Some(label.trim()).filter(|label| !cell::is_unlabelled(label))?;
    Some(match cell::any_number(label) {
        Some(value) => (value, String::new()),
        None => (f64::INFINITY, cell::folded(label)),
    })
}

/// The classes in order, numbers by value and then words, and each label's place among them.
fn classify<'a>(labels: impl Iterator<Item = &'a str>) -> Result<(Vec<String>, Vec<usize>)> {
    let (mut spellings, mut classes, mut found): (Vec<(&str, usize)>, Vec<_>, _) =
        (vec![], vec![], vec![]);
    for label in labels {
        if let Some(&(_, class)) = spellings.iter().find(|(known, _)| *known == label) {
            found.push(class);
            continue;
        }
        let key = class_key(label);
        let class = classes.iter().position(|(other, _)| *other == key).unwrap_or(classes.len());
        classes.extend((class == classes.len()).then_some((key, label)));
        Limit::Classes.check(classes.len())?;
        spellings.extend((spellings.len() < 64).then_some((label, class)));
        found.push(class);
    }
    let places: Vec<usize> = classes
        .iter()
        .map(|(key, _)| classes.iter().filter(|(other, _)| other < key).count())
        .collect();
    let mut names = vec![String::new(); classes.len()];
    classes.iter().zip(&places).for_each(|(&(_, name), &place)| names[place] = name.into());
    Ok((names, found.iter().map(|&class| places[class]).collect()))
}
