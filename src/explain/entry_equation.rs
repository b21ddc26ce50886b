//! Puts together the equation of one cell or gradient entry from a derivation's sums.

use super::factors::Factors;
use super::inspect::{Entry, Role};
use crate::MatrixKind;
use crate::derivation::entries::{Entries, Piece, Subject};
use crate::derivation::general_entries_of;
use crate::error::below;
use crate::formula::Values;
use crate::formula::evaluate::Evaluator;
use crate::formula::notation::{Notation, ROW_OUTPUT};
use crate::formula::syntax::Expr;
use crate::formula::terms::{Bindings, Term};
use crate::formula::typeset::Typesetter;
use crate::objective::Objective;
use crate::{Error, Result};

/// One sum on the right-hand side.
pub struct Part {
    pub role: Role,
    pub sign: f64,
    pub piece: &'static Piece,
    pub bindings: Bindings,
    /// A second gradient, whose term multiplies the first at each point.
    times: Option<(&'static Piece, Bindings)>,
}

impl Part {
    fn new(role: Role, sign: f64, piece: &'static Piece, bindings: Bindings) -> Self {
        Self { role, sign: sign * piece.sign, piece, bindings, times: None }
    }

    pub fn vanishes(&self) -> bool {
        !self.piece.term.brackets_hold(&self.bindings)
    }

    /// What each point adds, without the sign.
    pub fn each(&self, evaluator: &Evaluator) -> Vec<f64> {
        let mut each = evaluator.each(&self.piece.term, &self.bindings);
        if let Some((piece, bindings)) = &self.times {
            let other = evaluator.each(&piece.term, bindings);
            each.iter_mut().zip(other).for_each(|(product, value)| *product *= value);
        }
        each
    }

    /// Each factor at one point; none for the prior, or if a bracket makes the term vanish.
    pub fn factors(&self, values: &Values, point: usize) -> Factors {
        let mut factors = Factors::default();
        if self.piece.term.over_points && !self.vanishes() {
            for (piece, bindings) in [(self.piece, self.bindings)].into_iter().chain(self.times) {
                factors.append(values, &piece.term, bindings, point);
            }
        }
        factors
    }

    pub fn tex(&self, notation: &Notation, objective: &Objective) -> String {
        let typeset = |formula: &Expr, bindings| {
            Typesetter::for_entry(notation, objective, bindings).formula(formula)
        };
        let (Some((other, bindings)), Expr::Sum { letters, .. }) =
            (&self.times, &self.piece.formula)
        else {
            return typeset(&self.piece.formula, &self.bindings);
        };
        let [first, second] = [self.piece, other].map(|it| at_one_point(&it.formula, objective));
        let first = Expr::Sum { letters: letters[..1].into(), marked: false, body: first.into() };
        typeset(&first, &self.bindings) + &typeset(&second, bindings)
    }
}

/// One point's term of a sum, in brackets if it is still a sum over the outputs.
fn at_one_point(sum: &Expr, objective: &Objective) -> Expr {
    let Expr::Sum { letters, body, .. } = sum else { return sum.clone() };
    let rest = Expr::Sum { letters: letters[1..].into(), marked: false, body: body.clone() };
    if letters.len() > 1 && objective.outputs() > 1 {
        Expr::Brackets('(', rest.into())
    } else {
        rest
    }
}

pub struct Equation {
    pub notation: &'static Notation,
    pub number: &'static str,
    subject: &'static Expr,
    /// The left-hand side, for finite differences to measure, unless it is zero by definition.
    pub measured: Option<&'static [Term]>,
    pub bindings: Bindings,
    pub parts: Vec<Part>,
}

impl Equation {
    pub fn new(
        entries: &'static Entries,
        objective: &Objective,
        Entry { matrix, row, column }: Entry,
    ) -> Result<Self> {
        below("entry.row", row, objective.size())?;
        below("entry.column", column, objective.size())?;
        Ok(match matrix {
            Some(MatrixKind::Kfac) => return Err(Error::NoSumOverPoints),
            Some(matrix) => Self::of_cell(entries, objective, matrix, [row, column]),
            None => Self::of_gradient(entries, objective, row),
        })
    }

    fn of_gradient(entries: &'static Entries, objective: &Objective, place: usize) -> Self {
        let block = entries.block(objective, &[objective.weight(place)]);
        let bindings = Bindings::default().at_entry(objective, &block.weights, [place; 2]);
        let mut parts: Vec<Part> =
            block.pieces.iter().map(|piece| Part::new(Role::Data, 1.0, piece, bindings)).collect();
        parts.push(Part::new(Role::Prior, 1.0, &entries.prior_gradient, bindings));
        let (subject, measured) = block.subject(Subject::Gradient);
        let (notation, number) = (&entries.source.notation, block.source.number);
        Self { notation, number, subject, measured, bindings, parts }
    }

    fn of_cell(
        entries: &'static Entries,
        objective: &Objective,
        matrix: MatrixKind,
        places: [usize; 2],
    ) -> Self {
        let weights = places.map(|place| objective.weight(place));
        let block = entries.block(objective, &weights);
        let mut bindings = Bindings::default().at_entry(objective, &block.weights, places);
        bindings.set(ROW_OUTPUT, weights[0].unit);
        let on_diagonal = places[0] == places[1];
        let is_cut =
            matrix == MatrixKind::UnitwiseFisher && weights[0].neuron() != weights[1].neuron();

        // The Hessian is R − F, and only R holds the labels. A logit is linear in its own weights.
        let has_residual = places.iter().any(|&place| objective.output_fed(place).is_none());
        let sums = |role, sign| {
            let own = move |piece: &&Piece| piece.holds_labels == (role == Role::Residual);
            block.pieces.iter().filter(own).map(move |piece| Part::new(role, sign, piece, bindings))
        };
        let mut parts = vec![];
        match matrix {
            _ if is_cut => {}
            MatrixKind::Kfac => {}
            MatrixKind::Residual if !has_residual => {}
            MatrixKind::Residual => parts.extend(sums(Role::Residual, 1.0)),
            MatrixKind::EmpiricalFisher => {
                parts.push(product_of_gradients(entries, objective, places))
            }
            MatrixKind::Hessian | MatrixKind::Fisher | MatrixKind::UnitwiseFisher => {
                parts.extend(sums(Role::Fisher, -1.0))
            }
        }
        if on_diagonal && matrix != MatrixKind::Residual {
            parts.push(Part::new(Role::Prior, 1.0, &entries.prior_curvature, bindings));
        }
        if matrix == MatrixKind::Hessian && has_residual {
            parts.extend(sums(Role::Residual, -1.0));
        }

        let number = match matrix {
            MatrixKind::Hessian | MatrixKind::Residual => block.source.number,
            MatrixKind::Fisher | MatrixKind::UnitwiseFisher => block.source.fisher_number,
            MatrixKind::EmpiricalFisher | MatrixKind::Kfac => "",
        };
        let wanted = subject_of(matrix, on_diagonal);
        let (subject, measured) = block.subject(wanted);
        let in_general =
            || general_entries_of(objective).block(objective, &weights).subject(wanted).1;
        let measured = measured.or_else(in_general).filter(|_| !is_cut);
        Self { notation: &entries.source.notation, number, subject, measured, bindings, parts }
    }

    pub fn subject_tex(&self, objective: &Objective) -> String {
        Typesetter::for_entry(self.notation, objective, &self.bindings).formula(self.subject)
    }
}

fn subject_of(matrix: MatrixKind, on_diagonal: bool) -> Subject {
    match (matrix, on_diagonal) {
        (MatrixKind::Hessian, _) => Subject::MinusHessian,
        (MatrixKind::Residual, _) => Subject::Residual,
        (MatrixKind::Fisher | MatrixKind::Kfac, false) => Subject::Fisher,
        (MatrixKind::Fisher | MatrixKind::Kfac, true) => Subject::FisherWithPrior,
        (MatrixKind::UnitwiseFisher, false) => Subject::Unitwise,
        (MatrixKind::UnitwiseFisher, true) => Subject::UnitwiseWithPrior,
        (MatrixKind::EmpiricalFisher, false) => Subject::Empirical,
        (MatrixKind::EmpiricalFisher, true) => Subject::EmpiricalWithPrior,
    }
}

/// `Σ_p ∂l_p/∂w_r ∂l_p/∂w_s`.
fn product_of_gradients(
    entries: &'static Entries,
    objective: &Objective,
    places: [usize; 2],
) -> Part {
    let [row, column] =
        places.map(|it| Equation::of_gradient(entries, objective, it).parts.remove(0));
    Part { times: Some((column.piece, column.bindings)), ..row }
}
