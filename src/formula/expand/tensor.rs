//! The algebra of scalars, vectors and matrices, one entry at a time.

use super::{Axis, Expanded};
use crate::formula::Misfit;
use crate::formula::notation::Range;
use crate::formula::terms::{Atom, Index, Term, multiply};

/// One entry of a scalar, a vector or a matrix. A vector has rows but no columns.
pub struct Tensor {
    pub terms: Vec<Term>,
    pub rows: Option<Axis>,
    pub columns: Option<Axis>,
}

impl From<Vec<Term>> for Tensor {
    fn from(terms: Vec<Term>) -> Self {
        Self { terms, rows: None, columns: None }
    }
}

impl Tensor {
    pub fn of(term: Term) -> Self {
        vec![term].into()
    }

    pub fn shape(&self) -> [Option<Range>; 2] {
        [self.rows, self.columns].map(|axis| axis.map(|(_, range)| range))
    }

    pub fn is_scalar(&self) -> bool {
        self.shape() == [None, None]
    }

    pub fn scalar(self) -> Expanded<Vec<Term>> {
        if self.is_scalar() { Ok(self.terms) } else { Err(Misfit::Shapes) }
    }

    pub fn rename(&mut self, old: Index, new: Index) {
        self.terms.iter_mut().for_each(|term| term.rename(old, new));
    }

    /// Fixes the first indices. A row of a matrix is then a vector.
    pub fn component(mut self, indices: &[Index]) -> Expanded {
        for &index in indices {
            let (old, _) =
                self.rows.take().or_else(|| self.columns.take()).ok_or(Misfit::Shapes)?;
            self.rename(old, index);
            self.rows = self.columns.take();
        }
        Ok(self)
    }

    pub fn plus(mut self, mut other: Self) -> Expanded {
        if self.shape() != other.shape() {
            return Err(Misfit::Shapes);
        }
        let pairs = [other.rows.zip(self.rows), other.columns.zip(self.columns)];
        for ((old, _), (new, _)) in pairs.into_iter().flatten() {
            other.rename(old, new);
        }
        self.terms.append(&mut other.terms);
        Ok(self)
    }

    pub fn times(self, mut other: Self) -> Expanded {
        let (rows, columns, inner) = if self.is_scalar() {
            (other.rows, other.columns, None)
        } else if other.is_scalar() {
            (self.rows, self.columns, None)
        } else if self.shape()[1] == other.shape()[0] {
            if let Some(((old, _), (new, _))) = other.rows.zip(self.columns) {
                other.rename(old, new);
            }
            (self.rows, other.columns, self.columns)
        } else {
            return Err(Misfit::Shapes);
        };
        let mut terms = multiply(&self.terms, &other.terms);
        terms.iter_mut().for_each(|term| term.sums.extend(inner));
        Ok(Self { terms, rows, columns })
    }

    pub fn inverse(mut self) -> Expanded {
        if self.is_scalar() {
            return Ok(Self::of(Term::of(Atom::Reciprocal(self.terms))));
        }
        let diagonal = self.rows.zip(self.columns).map(|((row, _), (column, _))| [row, column]);
        match &mut self.terms[..] {
            [term] if term.sums.is_empty() && term.brackets == diagonal.as_slice() => {
                let brackets = std::mem::take(&mut term.brackets);
                *term = Term { brackets, ..Term::of(Atom::Reciprocal(vec![term.clone()])) };
                Ok(self)
            }
            _ => Err(Misfit::Inverse),
        }
    }
}
