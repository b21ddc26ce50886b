//! Derivatives, as slopes that finite differences will measure.

use super::{Expanded, Expander, Tensor};
use crate::formula::notation::{ENTRY, Range};
use crate::formula::syntax::{Expr, Name};
use crate::formula::terms::{Atom, Index, Reading, Slope, Term};
use crate::formula::{Misfit, Quantity};

impl Expander<'_> {
    fn under_derivative(&mut self, of: &Expr) -> Expanded {
        self.in_derivative = true;
        let of = self.tensor(of);
        self.in_derivative = false;
        of
    }

    /// In denominator layout: the row is the weight.
    pub(super) fn gradient(&mut self, of: &Expr) -> Expanded {
        let (of, weight) = (self.under_derivative(of)?, self.axis(Range::Weights));
        if of.columns.is_some() {
            return Err(Misfit::Shapes);
        }
        let terms = vec![Term::of(slope(of.terms, weight_at(weight.0)))];
        Ok(Tensor { terms, rows: Some(weight), columns: of.rows })
    }

    pub(super) fn derivative(&mut self, of: &Expr, by: &[Name]) -> Expanded {
        let of = if by.len() > 1 {
            let first =
                Expr::Derivative { of: of.clone().into(), by: by[1..].into(), in_front: false };
            self.under_derivative(&first)?.scalar()?
        } else {
            self.under_derivative(of)?.scalar()?
        };
        let variable = self.name(&by[0])?.scalar()?;
        let reading = *variable[0].readings().next().ok_or(Misfit::Shapes)?;
        if matches!(reading.quantity, Quantity::W | Quantity::A | Quantity::B | Quantity::Logit) {
            return Ok(Tensor::of(Term::of(slope(of, reading))));
        }
        // Only a weight or a logit can be nudged. So ∂f/∂z is the ratio of their slopes by the
        // entry's weight, which must reach f through z alone.
        let weight = weight_at(Index::of(ENTRY[0]));
        let below = Atom::Reciprocal(vec![Term::of(slope(variable, weight))]);
        Ok(Tensor::of(Term { atoms: vec![slope(of, weight), below], ..Term::number(1.0) }))
    }

    /// The gradient of a polynomial in the new weights, by the product rule.
    pub(super) fn slope_at_new_weights(&mut self, cost: &Expr) -> Expanded {
        let (weight, mut terms) = (self.axis(Range::Weights), vec![]);
        for term in self.tensor(cost)?.scalar()? {
            for (n, atom) in term.atoms.iter().enumerate() {
                if let Atom::Value(Reading { quantity: Quantity::NewW, indices, .. }) = atom {
                    let mut rest = term.clone();
                    rest.atoms.remove(n);
                    rest.brackets.push([indices[0], weight.0]);
                    terms.push(rest);
                }
            }
        }
        Ok(Tensor { terms, rows: Some(weight), columns: None })
    }
}

fn weight_at(place: Index) -> Reading {
    Reading::new(Quantity::W, Index::NONE, [place, Index::NONE])
}

fn slope(of: Vec<Term>, by: Reading) -> Atom {
    Atom::Slope(Slope { of, by, number: 0, free: vec![] })
}
