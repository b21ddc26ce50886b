//! Which columns are the coordinates, and which the label.

use super::cell::{any_number, is_missing};
use super::layout::Layout;
use super::{Column, Columns, HELD_OUT};
use crate::limits::Limit;
use crate::{Error, Result};

const ID_NAMES: [&str; 10] =
    ["id", "no", "no.", "#", "index", "row", "obs", "unnamed: 0", "番号", "連番"];
const NOTE_NAMES: [&str; 7] = ["note", "notes", "remarks", "comment", "comments", "備考", "メモ"];
const LABEL_NAMES: [&str; 10] = [
    "class",
    "label",
    "target",
    "group",
    "category",
    "species",
    "result",
    "クラス",
    "ラベル",
    "分類",
];
/// What a column holds is judged on this many rows, spread over the table.
const SAMPLE: usize = 200;

pub fn is_label_name(name: &str) -> bool {
    LABEL_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// What one column holds.
struct Profile {
    column: usize,
    is_text: bool,
    /// How many values it has, if they are few enough, and whole, to be classes.
    levels: Option<usize>,
    /// An identifier or a remark: no part of the data.
    is_id: bool,
    is_named_label: bool,
}

impl Profile {
    fn new(layout: &Layout, column: usize) -> Option<Self> {
        let rows = layout.rows.iter().step_by(1 + layout.rows.len() / SAMPLE);
        let cells: Vec<&str> =
            rows.map(|row| row.cell(column)).filter(|cell| !is_missing(cell)).collect();
        let numbers: Vec<f64> = cells.iter().filter_map(|cell| any_number(cell)).collect();
        let distinct = (0..cells.len()).filter(|&n| !cells[..n].contains(&cells[n])).count();
        let (is_text, whole) =
            (2 * numbers.len() <= cells.len(), numbers.iter().all(|x| x.fract() == 0.0));
        let is_named = |names: &[&str]| {
            names.iter().any(|name| layout.name(column).eq_ignore_ascii_case(name))
        };
        let first: Vec<_> =
            layout.rows.iter().take(SAMPLE).map(|row| any_number(row.cell(column))).collect();
        let counts_up =
            first.windows(2).all(|pair| pair[0].is_some() && pair[0].map(|n| n + 1.0) == pair[1]);
        let lone_heading = column == 0 && layout.name(0).is_empty() && !layout.name(1).is_empty();
        let is_id = is_named(&ID_NAMES)
            || is_named(&NOTE_NAMES)
            || is_named(&[HELD_OUT])
            || lone_heading
            || (column == 0 && counts_up && (layout.name(0).is_empty() || first.len() > 20))
            || (is_text && distinct == cells.len() && distinct > 16);
        let levels = (whole && distinct <= Limit::Classes.most()).then_some(distinct);
        (!cells.is_empty()).then(|| Self {
            column,
            is_text,
            levels,
            is_id,
            is_named_label: is_label_name(layout.name(column)),
        })
    }
}

fn evident(layout: &Layout) -> Option<[usize; 3]> {
    let mut profiles: Vec<Profile> =
        (0..layout.width).filter_map(|column| Profile::new(layout, column)).take(8).collect();
    while let Some(id) =
        profiles.iter().position(|profile| profile.is_id).filter(|_| profiles.len() > 3)
    {
        profiles.remove(id);
    }
    let [first, middle, last] = &profiles[..] else { return None };
    let only = |test: fn(&Profile) -> bool| {
        let mut found = profiles.iter().filter(|profile| test(profile));
        found.next().filter(|_| found.next().is_none())
    };
    let by_values = || match (first.levels, middle.levels, last.levels) {
        (Some(other), _, Some(last)) | (_, Some(other), Some(last))
            if (2..last).contains(&other) =>
        {
            None
        }
        (.., Some(_)) => Some(last),
        _ => only(|profile| profile.levels.is_some()),
    };
    let label = only(|p| p.is_text)
        .or(only(|p| p.is_named_label && p.levels.is_some()))
        .or_else(by_values)?;
    let mut others =
        profiles.iter().filter(|profile| profile.column != label.column && !profile.is_text);
    Some([others.next()?.column, others.next()?.column, label.column])
}

pub fn choose(layout: &Layout, columns: Option<&Columns>) -> Result<[usize; 3]> {
    if layout.width < 3 {
        return Err(Error::NoRows);
    }
    let find = |column: &Column| match column {
        Column::Position(position) => Some(*position).filter(|&position| position < layout.width),
        Column::Name(name) => (0..layout.width).find(|&i| layout.name(i) == name.trim()),
    };
    let listing = |unknown: Option<&Column>| {
        let shown = 0..layout.width.min(200);
        let cells = |row: &super::rows::Row| {
            shown.clone().map(|i| row.cell(i).chars().take(40).collect()).collect()
        };
        Error::Columns {
            names: shown.clone().map(|i| layout.name(i).into()).collect(),
            preview: layout.rows.iter().take(5).map(cells).collect(),
            unknown: unknown.map(|column| match column {
                Column::Position(position) => position.to_string(),
                Column::Name(name) => name.clone(),
            }),
        }
    };
    let Some(Columns { x1, x2, label }) = columns else {
        return evident(layout).ok_or_else(|| listing(None));
    };
    let [x1, x2, label] =
        [x1, x2, label].map(|column| find(column).ok_or_else(|| listing(Some(column))));
    Ok([x1?, x2?, label?])
}
