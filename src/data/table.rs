//! Reads points from a table of `x1`, `x2` and a label, separated by commas or spaces.

use crate::error::below;
use crate::limits::Limit;
use crate::scene::{Axis, ModelSpec, Point, Scene};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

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
pub struct Table {
    pub points: Vec<Point>,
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
            ..Scene::new(self.points, model)
        }
    }
}

pub fn read_points(file: &[u8], columns: Option<&Columns>) -> Result<Table> {
    Limit::FileBytes.check(file.len())?;
    let text = String::from_utf8_lossy(file);
    let split = |line: &str| -> Vec<String> {
        line.split(|c: char| c == ',' || c.is_whitespace())
            .filter(|c| !c.is_empty())
            .map(Into::into)
            .collect()
    };
    let mut rows: Vec<_> = (1..)
        .zip(text.lines().map(split))
        .filter(|(_, row)| row.first().is_some_and(|cell| !cell.starts_with('@')))
        .collect();
    let first = rows.first().ok_or(Error::NoRows)?.1.clone();
    let has_header = first[0].parse::<f64>().is_err();
    rows.drain(..usize::from(has_header));
    let position = |column: &Column| match column {
        Column::Position(i) => *i,
        Column::Name(name) => first.iter().position(|n| n == name).unwrap_or(first.len()),
    };
    let chosen = columns.map_or([0, 1, 2], |c| [&c.x1, &c.x2, &c.label].map(position));
    chosen.iter().try_for_each(|&i| below("columns", i, first.len()))?;
    Limit::Points.check(rows.len())?;
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != first.len()) {
        return Err(Error::RaggedRow { line: *line, expected: first.len(), found: row.len() });
    }
    let mut classes: Vec<String> = rows.iter().map(|(_, row)| row[chosen[2]].clone()).collect();
    classes.sort();
    classes.dedup();
    let mut points = vec![];
    for (line, row) in &rows {
        let number = |i: usize| {
            let refusal = Error::NotANumber { line: *line, column: i + 1, found: row[i].clone() };
            row[i].parse().ok().filter(|x: &f64| x.is_finite()).ok_or(refusal)
        };
        let class = classes.partition_point(|name| *name < row[chosen[2]]);
        points.push(Point(number(chosen[0])?, number(chosen[1])?, class));
    }
    if points.is_empty() {
        return Err(Error::NoRows);
    }
    Limit::Classes.check(classes.len())?;
    let name = |i: usize| if has_header { first[chosen[i]].clone() } else { format!("x{}", i + 1) };
    Ok(Table {
        axes: Axis::standardising([name(0), name(1)], &points),
        points,
        classes,
        skipped: vec![],
    })
}
