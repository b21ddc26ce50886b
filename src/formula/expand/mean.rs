//! `E(…)`: the mean over labels drawn from the model.

use super::Expander;
use crate::formula::Quantity;
use crate::formula::notation::Range;
use crate::formula::terms::{Atom, Index, Reading, Term, multiply};

impl Expander<'_> {
    /// Replaces each label by the output, which is its mean.
    pub(super) fn mean(&mut self, terms: Vec<Term>) -> Vec<Term> {
        let mut means = vec![];
        for mut term in terms {
            let atoms = std::mem::take(&mut term.atoms);
            let mut product = vec![term];
            for atom in atoms {
                product = multiply(&product, &self.mean_of_atom(atom));
            }
            means.append(&mut product);
        }
        means
    }

    fn mean_of_atom(&mut self, mut atom: Atom) -> Vec<Term> {
        if let Some(inner) = atom.inner_mut() {
            *inner = self.mean(std::mem::take(inner));
        }
        let Atom::Value(reading) = atom else { return vec![Term::of(atom)] };
        let read =
            |quantity, frozen| Term::of(Atom::Value(Reading { quantity, frozen, ..reading }));
        match reading.quantity {
            Quantity::T => vec![read(Quantity::Z, true)],
            Quantity::NotT => vec![read(Quantity::NotZ, true)],
            Quantity::Miss => {
                vec![
                    read(Quantity::Z, true),
                    Term { coefficient: -1.0, ..read(Quantity::Z, false) },
                ]
            }
            Quantity::Delta => {
                let beta = Reading::new(Quantity::Beta, Index::NONE, [Index::NONE; 2]);
                let miss = Atom::Value(Reading { quantity: Quantity::Miss, ..reading });
                multiply(&self.mean_of_atom(miss), &[Term::of(Atom::Value(beta))])
            }
            // σ_pj = Σ_k δ_pk b_kj
            Quantity::Sigma => {
                let (k, j) = (self.axis(Range::Outputs), reading.indices[0]);
                let delta = Reading::new(Quantity::Delta, reading.point, [k.0, Index::NONE]);
                let b = Atom::Value(Reading::new(Quantity::B, Index::NONE, [k.0, j]));
                let weight = Term { sums: vec![k], ..Term::of(b) };
                multiply(&self.mean_of_atom(Atom::Value(delta)), &[weight])
            }
            _ => vec![Term::of(atom)],
        }
    }
}
