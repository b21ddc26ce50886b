//! The inspector's equations: a derivation's own, cut into their sums, with the prior beside them.

use super::compile::{all_equations, equations, parse_rows, weights_of};
use super::{Block, Case, Derivation, Flaw};
use crate::formula::expand::Expander;
use crate::formula::notation::{Meaning, Notation};
use crate::formula::syntax::{Expr, Name};
use crate::formula::terms::{Term, mentions};
use crate::formula::{Misfit, Quantity, parse};
use crate::objective::Objective;
use crate::scene::Weight;

/// What the heatmaps show, for the weights `w_r` of the row and `w_s` of the column.
const DEFINITIONS: &[&str] = &[
    "d ln p / d w_s = d l / d w_s - alpha_s w_s",
    "F_rs = -E(d^2 l / d w_r d w_s)",
    "F_unit_rs = F_rs",
    "R_rs = d^2 l / d w_r d w_s + F_rs",
];

/// The left-hand side of an entry's equation.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Gradient,
    MinusHessian,
    Residual,
    Fisher,
    FisherWithPrior,
    Unitwise,
    UnitwiseWithPrior,
    Empirical,
    EmpiricalWithPrior,
}

const SUBJECTS: [(Subject, &str); 9] = [
    (Subject::Gradient, "d ln p / d w_r"),
    (Subject::MinusHessian, "-d^2 ln p / d w_r d w_s"),
    (Subject::Residual, "R_rs"),
    (Subject::Fisher, "F_rs"),
    (Subject::FisherWithPrior, "(F + A)_rs"),
    (Subject::Unitwise, "F_unit_rs"),
    (Subject::UnitwiseWithPrior, "(F_unit + A)_rs"),
    (Subject::Empirical, "F_emp_rs"),
    (Subject::EmpiricalWithPrior, "(F_emp + A)_rs"),
];

/// One sum of an equation. Its sign is in neither `formula` nor `term`.
pub struct Piece {
    pub sign: f64,
    pub formula: Expr,
    pub term: Term,
    pub holds_labels: bool,
}

pub struct BlockEquation {
    pub source: &'static Block,
    /// The weights that it is a derivative by, in the source's letters.
    pub weights: Vec<Name>,
    pub pieces: Vec<Piece>,
    /// Each subject, with its terms if it is a derivative that can be measured.
    subjects: Vec<(Subject, Expr, Option<Vec<Term>>)>,
}

pub struct Entries {
    pub source: &'static Derivation,
    blocks: Vec<BlockEquation>,
    pub prior_gradient: Piece,
    pub prior_curvature: Piece,
}

impl Entries {
    pub fn new(source: &'static Derivation) -> Result<Self, Flaw> {
        let notation = &source.notation;
        // A symbol keeps its first definition, so `F` and `R` are measured even if a line gives them.
        let mut known = equations(&parse_rows(DEFINITIONS, notation)?);
        known.append(&mut all_equations(source, source.lines)?);
        let mut expander = Expander::new(notation);
        known.iter().for_each(|members| expander.learn(members));
        let mut blocks = vec![];
        for block in source.blocks {
            blocks.push(BlockEquation::new(block, notation, &known, &mut expander)?);
        }
        let mut prior = |text| pieces(&parse::formula(text, notation)?, &mut expander);
        let prior_gradient = prior("-alpha_r w_r")?.remove(0);
        let prior_curvature = prior("alpha_r")?.remove(0);
        Ok(Self { source, blocks, prior_gradient, prior_curvature })
    }

    /// The gradient's equation for one weight, or the Hessian's for two.
    pub fn block(&self, objective: &Objective, weights: &[Weight]) -> &BlockEquation {
        let names = |(name, weight): (&Name, &Weight)| match name.symbol.meaning {
            Meaning::Value(Quantity::A) => weight.layer == 0,
            Meaning::Value(Quantity::B) => weight.layer == 1,
            _ => true,
        };
        let holds = |(case, _)| {
            let has_two = matches!(weights, [row, column] if row.unit != column.unit);
            objective.nature.is_linear && (case == Case::BasisModel || has_two)
        };
        let fits = |block: &&BlockEquation| {
            block.weights.len() == weights.len()
                && block.weights.iter().zip(weights).all(names)
                && block.source.special.is_none_or(holds)
        };
        self.blocks.iter().find(fits).expect("a derivation has a block for each kind of weight")
    }
}

impl BlockEquation {
    fn new(
        source: &'static Block,
        notation: &Notation,
        known: &[Vec<Expr>],
        expander: &mut Expander,
    ) -> Result<Self, Flaw> {
        let derivative = parse::formula(source.derivative, notation)?;
        let members = known.iter().find(|members| members[0] == derivative);
        let result = match source.special {
            Some((_, text)) => &parse::formula(text, notation)?,
            None => members.and_then(|members| members.last()).ok_or(Flaw::NoEquation)?,
        };
        let weights = weights_of(&derivative, 0, notation)?;
        // A cell is the derivative of its column's gradient, which the source gives in its own letters.
        if let Expr::Derivative { of, by, .. } = &derivative {
            let own =
                Expr::Derivative { of: of.clone(), by: by[by.len() - 1..].into(), in_front: false };
            expander.learn(&[parse::formula("d l / d w_s", notation)?, own]);
        }
        let mut subjects = vec![];
        for (subject, text) in SUBJECTS {
            if (subject == Subject::Gradient) == (weights.len() == 1) {
                let formula = parse::formula(text, notation)?;
                let terms = match subject {
                    // The sources do not define this one.
                    Subject::Empirical | Subject::EmpiricalWithPrior => {
                        expander.expand(&formula).ok().map(|(terms, _)| terms)
                    }
                    _ => Some(expander.expand(&formula)?.0),
                };
                subjects.push((subject, formula, terms));
            }
        }
        Ok(Self { source, weights, pieces: pieces(result, expander)?, subjects })
    }

    pub fn subject(&self, wanted: Subject) -> (&Expr, Option<&[Term]>) {
        let found = self.subjects.iter().find(|(subject, ..)| *subject == wanted);
        let (_, formula, terms) = found.expect("a block has the subjects of its order");
        (formula, terms.as_deref())
    }
}

fn pieces(formula: &Expr, expander: &mut Expander) -> Result<Vec<Piece>, Flaw> {
    let mut pieces = vec![];
    for (sign, formula) in formula.summands() {
        let (mut terms, _) = expander.expand(formula)?;
        let holds_labels = mentions(&terms, &[Quantity::Delta, Quantity::Miss, Quantity::Sigma]);
        let term = terms.pop().filter(|_| terms.is_empty()).ok_or(Misfit::Sums)?;
        pieces.push(Piece { sign, formula: formula.clone(), term, holds_labels });
    }
    Ok(pieces)
}
