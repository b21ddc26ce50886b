//! Reads points from a table as people really save it, in three stages: bytes to a `grid` of cells,
//! the grid to a [`Reading`], and the reading to `points`. All that is guessed is in `guess`.

mod cell;
mod choices;
mod grid;
mod guess;
mod label;
mod points;
mod preview;
mod reading;
mod scatter;

pub use cell::Decimal;
pub use choices::{Choices, Column, Columns};
pub use label::class_key;
pub use preview::{Preview, ShownRow, preview_table};
pub use reading::{LineSpan, Reading, Role};

use crate::Result;
use crate::scene::{Axis, LikelihoodKind, ModelSpec, Point, Scene};
use points::Reader;
use reading::{Settled, settle};
use serde::Serialize;
use tsify::Tsify;

/// The heading of the column that says, by `yes` or `no`, which points are held out.
pub const HELD_OUT: &str = "held out";
/// Only this many columns are suggested or shown. Any can be chosen by its name or position.
const MOST_COLUMNS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub points: Vec<Point>,
    /// Only if the table has a column that marks them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub held_out: Option<Vec<Point>>,
    pub classes: Vec<String>,
    /// Only if the table has no labels, and so is a curve.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub likelihood: Option<LikelihoodKind>,
    /// Only for a curve whose points scatter more than a scene assumes by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub beta: Option<f64>,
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
            likelihood: self.likelihood,
            beta: self.beta,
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
    read_table(file, &Choices { columns: columns.cloned(), decimal, ..Choices::default() })
}

/// Refuses with a question wherever two readings are plausible and `choices` do not decide.
pub fn read_table(file: &[u8], choices: &Choices) -> Result<Table> {
    let grids = grid::grids(file, choices)?;
    let Settled { grid, reading, mut questions } = settle(&grids, choices)?;
    let table = Reader::new(grid, &reading, choices).table_asking(&mut questions);
    questions.into_iter().next().map_or(table, Err)
}

/// As much of a cell as a message or a preview shows.
fn shortened(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
