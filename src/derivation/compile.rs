//! Parses a derivation's lines, and works out what each of them claims.

use super::{Derivation, Line};
use crate::formula::check::Claim;
use crate::formula::expand::{AXES, Expander};
use crate::formula::notation::{Meaning, Notation};
use crate::formula::syntax::{Expr, Name, Row};
use crate::formula::terms::{Term, mentions};
use crate::formula::{Misfit, Quantity, Unreadable, parse};

/// Why some lines are not a derivation.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error("an equation is missing")]
    NoEquation,
}

pub struct Compiled {
    pub(super) source: &'static Derivation,
    pub(super) lines: Vec<CompiledLine>,
}

pub(super) struct CompiledLine {
    pub source: Line,
    pub rows: Vec<Row>,
    /// What the numbers beside the line are called.
    pub quantity: Expr,
    /// The weights that those numbers run over: none, the rows', or the rows' and the columns'.
    pub weights: Vec<Name>,
    /// The numbers, unless they are the right-hand side of `main`.
    pub shown: Option<Vec<Term>>,
    /// This is checked at every entry that is shown.
    pub main: Option<Step>,
    pub workings: Vec<Step>,
    pub misprint: Option<Box<CompiledLine>>,
}

pub(super) struct Step {
    pub claim: Claim,
    pub needs_newton: bool,
    /// Whether it is written out for the first two weights, and so holds only for them.
    pub is_corner: bool,
}

impl Step {
    fn new(expander: &mut Expander, left: &Expr, right: &Expr) -> Result<Self, Misfit> {
        let claim = Claim::new(expander, left, right)?;
        let new = [Quantity::NewW, Quantity::NewLogit];
        let needs_newton = mentions(&claim.left, &new) || mentions(&claim.right, &new);
        Ok(Self { claim, needs_newton, is_corner: matches!(right, Expr::Corner(_)) })
    }
}

impl Compiled {
    /// `lines` are the source's own, unless a test has changed one.
    pub fn new(source: &'static Derivation, lines: &[Line]) -> Result<Self, Flaw> {
        let mut expander = Expander::new(&source.notation);
        for members in all_equations(source, lines)? {
            expander.learn(&members);
        }
        let mut compiled = vec![];
        for line in lines {
            compiled.push(CompiledLine::new(*line, &source.notation, &mut expander)?);
        }
        Ok(Self { source, lines: compiled })
    }
}

impl CompiledLine {
    fn new(source: Line, notation: &Notation, expander: &mut Expander) -> Result<Self, Flaw> {
        let rows = parse_rows(source.rows, notation)?;
        let mut printed = equations(&rows);
        if !source.is_definition {
            printed.iter_mut().for_each(drop_defined_name);
        }
        let last = match source.checked_by {
            Some(text) => equations(&parse_rows(&[text], notation)?).pop(),
            None => printed.last().cloned(),
        };
        let Some([left, .., right]) = last.as_deref() else { return Err(Flaw::NoEquation) };
        let showing = source.showing.map(|text| parse::formula(text, notation)).transpose()?;
        let quantity = showing.clone().unwrap_or_else(|| left.clone());
        let (terms, order) = expander.expand(&quantity)?;
        let weights = weights_of(&quantity, order, notation)?;
        let has_own_numbers = source.is_definition || showing.is_some_and(|it| it != *right);
        let (mut main, mut workings) = (None, vec![]);
        if !source.is_definition {
            main = Some(Step::new(expander, left, right)?);
            for members in &printed {
                for member in members[1..].iter().filter(|&it| (&members[0], it) != (left, right)) {
                    workings.push(Step::new(expander, &members[0], member)?);
                }
            }
        }
        let misprint = match source.misprint {
            Some(rows) => {
                Some(Self::new(Line { rows, misprint: None, ..source }, notation, expander)?.into())
            }
            None => None,
        };
        let shown = has_own_numbers.then_some(terms);
        Ok(Self { source, rows, quantity, weights, shown, main, workings, misprint })
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.main.iter().chain(&self.workings)
    }
}

pub(super) fn parse_rows(rows: &[&str], notation: &Notation) -> Result<Vec<Row>, Unreadable> {
    rows.iter().map(|row| parse::row(row, notation)).collect()
}

/// The members of each equation, with the rows that carry one on joined to it.
pub(super) fn equations(rows: &[Row]) -> Vec<Vec<Expr>> {
    let mut equations: Vec<Vec<Expr>> = vec![];
    for row in rows {
        for (n, members) in row.equations.iter().enumerate() {
            match equations.last_mut() {
                Some(above) if row.continues && n == 0 => above.extend_from_slice(members),
                _ => equations.push(members.clone()),
            }
        }
    }
    equations
}

pub(super) fn all_equations(
    source: &Derivation,
    lines: &[Line],
) -> Result<Vec<Vec<Expr>>, Unreadable> {
    let mut rows = parse_rows(source.givens, &source.notation)?;
    for line in lines {
        rows.append(&mut parse_rows(line.rows, &source.notation)?);
    }
    Ok(equations(&rows))
}

/// `H = …` only gives a name, so the claim is in the members after it.
fn drop_defined_name(members: &mut Vec<Expr>) {
    if matches!(&members[..], [Expr::Name(name), _, ..] if name.symbol.meaning == Meaning::Defined)
    {
        members.remove(0);
    }
}

/// The weights that a formula is differentiated by, or else those of its rows and columns.
pub(super) fn weights_of(
    formula: &Expr,
    order: usize,
    notation: &Notation,
) -> Result<Vec<Name>, Flaw> {
    match formula.bare() {
        Expr::Derivative { by: weights, .. } | Expr::Fisher(weights) => Ok(weights.clone()),
        Expr::Mean(inner) => weights_of(inner, order, notation),
        _ => {
            let w = notation.all_symbols().find(|it| it.meaning == Meaning::Value(Quantity::W));
            let symbol = w.ok_or(Misfit::Undefined)?;
            Ok(AXES[..order].iter().map(|&it| Name { symbol, subscripts: vec![it] }).collect())
        }
    }
}
