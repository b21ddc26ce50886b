//! A derivation's lines in TeX, which is the same on every scene.

use super::Compiled;
use crate::formula::typeset::Typesetter;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LineText {
    pub id: &'static str,
    pub tag: &'static str,
    pub rows: Vec<String>,
    /// The rows as the source prints them, if it does so wrongly.
    pub misprint: Vec<String>,
    /// What the numbers beside the line are.
    pub quantity: String,
    /// The symbols in it that can be selected.
    pub symbols: Vec<&'static str>,
    pub has_note: bool,
}

pub fn text(derivation: &Compiled) -> Vec<LineText> {
    let mut lines = vec![];
    for line in &derivation.lines {
        let mut typesetter = Typesetter::new(&derivation.source.notation);
        let rows = line.rows.iter().map(|row| typesetter.row(row)).collect();
        let symbols = typesetter.topics.clone();
        let misprinted = line.misprint.iter().flat_map(|other| &other.rows);
        lines.push(LineText {
            id: line.source.id,
            tag: line.source.tag,
            rows,
            misprint: misprinted.map(|row| typesetter.row(row)).collect(),
            quantity: typesetter.formula(&line.quantity),
            symbols,
            has_note: line.source.has_note,
        });
    }
    lines
}
