//! What a derivation is written with.

use crate::formula::notation::Notation;
use crate::scene::{LikelihoodKind, ModelSpec};

#[derive(Clone, Copy)]
pub struct Derivation {
    pub name: &'static str,
    /// Whether its lines are true of a model and a likelihood.
    pub suits: fn(ModelSpec, LikelihoodKind) -> bool,
    pub notation: Notation,
    pub lines: &'static [Line],
    /// Equations that the lines or the inspector rely on, but that are no line.
    pub givens: &'static [&'static str],
    /// The inspector's equations. An entry takes the first that is about its weights.
    pub blocks: &'static [Block],
}

/// Where a block's equation has a simpler form.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    BasisModel,
    /// In a basis model, between the weights of two outputs.
    TwoOutputs,
}

/// A part of the gradient or of the Hessian.
#[derive(Clone, Copy)]
pub struct Block {
    /// The left-hand side of its equation, which is among the lines or the givens.
    pub derivative: &'static str,
    pub number: &'static str,
    /// The number of the Fisher matrix's equation there.
    pub fisher_number: &'static str,
    /// The one case that it is for, and its right-hand side there.
    pub special: Option<(Case, &'static str)>,
}

impl Block {
    pub const fn new(
        derivative: &'static str,
        number: &'static str,
        fisher_number: &'static str,
    ) -> Self {
        Self { derivative, number, fisher_number, special: None }
    }

    pub const fn when(self, case: Case, formula: &'static str) -> Self {
        Self { special: Some((case, formula)), ..self }
    }
}

/// Unless it says otherwise, a line shows and checks its last equation, first member against last.
/// Every other member of every row is checked too, at the entry in focus.
#[derive(Clone, Copy)]
pub struct Line {
    /// The page's sentence for it is `reason.<id>`.
    pub id: &'static str,
    /// Its number in the source, or in the order of teaching.
    pub tag: &'static str,
    pub rows: &'static [&'static str],
    pub is_definition: bool,
    pub showing: Option<&'static str>,
    pub checked_by: Option<&'static str>,
    pub output_letters: &'static [char],
    pub draws_product: bool,
    pub has_note: bool,
    pub misprint: Option<&'static [&'static str]>,
}

impl Line {
    pub const fn new(id: &'static str, tag: &'static str, rows: &'static [&'static str]) -> Self {
        Self {
            id,
            tag,
            rows,
            is_definition: false,
            showing: None,
            checked_by: None,
            output_letters: &[],
            draws_product: false,
            has_note: false,
            misprint: None,
        }
    }

    /// A definition has a value, but claims nothing.
    pub const fn definition(self) -> Self {
        Self { is_definition: true, ..self }
    }

    /// The numbers beside the line are those of this formula.
    pub const fn showing(self, formula: &'static str) -> Self {
        Self { showing: Some(formula), ..self }
    }

    /// Ties a line to finite differences, where its last equation is not a derivative by weights.
    pub const fn checked_by(self, equation: &'static str) -> Self {
        Self { checked_by: Some(equation), ..self }
    }

    /// Its numbers run over the outputs, with these letters for their rows and columns.
    pub const fn over_outputs(self, output_letters: &'static [char]) -> Self {
        Self { output_letters, ..self }
    }

    /// Its sum over the points is drawn as a product of three matrices.
    pub const fn with_product(self) -> Self {
        Self { draws_product: true, ..self }
    }

    /// The page has a `note.<id>` on where a student with the source open will stumble.
    pub const fn with_note(self) -> Self {
        Self { has_note: true, ..self }
    }

    /// The rows as the source prints them, wrongly.
    pub const fn misprinted(self, rows: &'static [&'static str]) -> Self {
        Self { misprint: Some(rows), ..self }
    }
}
