//! Every refusal, as data, so that the page can word it in the reader's language.

use crate::limits::Limit;
use serde::Serialize;
use tsify::Tsify;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify, thiserror::Error)]
#[serde(tag = "code", rename_all = "camelCase")]
#[tsify(rename = "Refusal")]
pub enum Error {
    #[error("{field}: {reason}")]
    Malformed { field: String, reason: String },
    #[error("{field}: expected {expected}, found {found}")]
    Invalid { field: String, expected: Expected, found: String },
    #[error("version: this scene has format version {found}; this release reads versions 1 and 2")]
    Version { found: String },
    #[error("{}, but got {found}", limit.rule())]
    Limit { limit: Limit, found: usize },
    #[error("line {line}, column {column}: expected a number, found “{found}”")]
    NotANumber { line: usize, column: usize, found: String },
    #[error("line {line}: expected {expected} columns, found {found}")]
    RaggedRow { line: usize, expected: usize, found: usize },
    #[error("the file has no rows with two numbers")]
    NoRows,
    #[error("classes: the points have none, so they cannot test a classifier")]
    NoLabels,
    #[error(
        "line {line}, column {column}: “{found}” could have a decimal mark or a thousands mark; pass \"point\" or \"comma\" as the decimal mark"
    )]
    Ambiguous { line: usize, column: usize, found: String },
    #[error("line {line}: is “{found}” the header? Choose the header's line, or 0 for none")]
    Header { line: usize, found: String },
    #[error("line {line}: is “{found}” a summary of other rows? Keep the line, or leave it out")]
    Summary { line: usize, found: String },
    #[error("line {line}: does another table begin here? Choose the last line of this one")]
    SecondTable { line: usize },
    #[error("line {line}: does an empty label stand for the one above it? Choose fillDown")]
    FillDown { line: usize },
    #[error(
        "line {line}, column {column}: at “{found}”, the column mixes percentages and plain numbers"
    )]
    MixedPercent { line: usize, column: usize, found: String },
    #[error("sheet: choose one that has a table, from “{}”", names.join("”, “"))]
    Sheets { names: Vec<String> },
    #[error(
        "the column “{name}” is empty; if it holds formulas, open the workbook and save it again"
    )]
    EmptyColumn { name: String },
    #[error("columns: column {column} is chosen twice; x1, x2 and label each need their own")]
    ColumnTwice { column: usize },
    #[error(
        "this workbook cannot be read: copy its cells and paste them, or save the sheet as CSV"
    )]
    Workbook,
    #[error("this file's format is {name}: save its table as CSV {}", command.as_ref().map_or("from the program that made it".into(), |command| format!("with {command}")))]
    Format {
        name: String,
        #[tsify(optional)]
        command: Option<String>,
    },
    #[error("this file is packed with {name}: unpack it, and open the table inside{}", from_r.as_ref().map_or(String::new(), |command| format!("; if R saved it, use {command}")))]
    #[serde(rename_all = "camelCase")]
    Archive {
        name: String,
        /// The command that writes CSV, if R saves its own files in this way.
        #[tsify(optional)]
        from_r: Option<String>,
    },
    #[error("this file is not text: save its table as CSV from the program that made it")]
    Binary,
    #[error("line {line}: a cell runs on into the next line; is a quotation mark left open?")]
    OpenQuote { line: usize },
    #[error("columns: {}; choose x1, x2 and label from {}", unknown.as_ref().map_or("they are not evident".into(), |name| format!("there is no “{name}”")), listed(names))]
    Columns {
        /// Empty where a column has no heading.
        names: Vec<String>,
        preview: Vec<Vec<String>>,
        #[tsify(optional)]
        unknown: Option<String>,
    },
    #[error(
        "model: relevance learning needs a linear, polynomial or gaussian model, not a network"
    )]
    NeedsBasis,
    #[error("likelihood: only a curve has noise; choose \"gaussian\"")]
    NeedsCurve,
    #[error(
        "optimiser: a worked example needs a method that solves with a matrix, on all the points"
    )]
    NoWorksheet,
    #[error("entry.matrix: a K-FAC entry is a product of two sums, so no point has a share of it")]
    NoSumOverPoints,
    #[error("alpha: there is no posterior, because some α is 0 and the Fisher matrix is singular")]
    NoPosterior,
    #[error(
        "alpha: there is no evidence where some α is 0, because that prior cannot be normalised"
    )]
    NoEvidence,
    #[error(
        "the features are too nearly dependent for a posterior; centre and scale the data with axes, or raise alpha"
    )]
    IllConditioned,
}

fn listed(names: &[String]) -> String {
    let entry = |(i, name): (usize, &String)| {
        if name.is_empty() { i.to_string() } else { format!("{i} “{name}”") }
    };
    names.iter().enumerate().map(entry).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify, thiserror::Error)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Expected {
    #[error("a number from {low:e} to {high:e}")]
    Between { low: f64, high: f64 },
    #[error("a whole number below {count}")]
    Below { count: usize },
    #[error("a whole number of at least {least}")]
    AtLeast { least: usize },
    #[error("{count} values")]
    Length { count: usize },
    #[error("0, because its alpha is \"pruned\"")]
    PrunedZero,
    #[error("pairs of x1 and x2")]
    Pairs,
    #[error("one of the scene's classes")]
    KnownClass,
    #[error("coordinates small enough for the model (centre and scale them with axes)")]
    Scaled,
}

impl Expected {
    pub(crate) fn refuse<T>(self, field: impl ToString, found: impl ToString) -> Result<T> {
        Err(Error::Invalid { field: field.to_string(), expected: self, found: found.to_string() })
    }
}

pub(crate) fn between(field: impl ToString, value: f64, low: f64, high: f64) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Expected::Between { low, high }.refuse(field, format_args!("{value:?}"))
}

pub(crate) fn below(field: impl ToString, index: usize, count: usize) -> Result<()> {
    if index < count { Ok(()) } else { Expected::Below { count }.refuse(field, index) }
}

pub(crate) fn length(field: &str, found: usize, count: usize) -> Result<()> {
    if found == count { Ok(()) } else { Expected::Length { count }.refuse(field, found) }
}
