//! A formula multiplied out: a sum of products of numbers that have indices.

use super::notation::{ENTRY, Meaning, OUTPUT, Range};
use super::syntax::{Function, Name};
use super::{Factor, Quantity};
use crate::objective::Objective;
use crate::scene::Weight;

/// An index letter, or an index that a term sums over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Index(pub(super) usize);

impl Index {
    /// Stands where a quantity has no index, and is always 0.
    pub(super) const NONE: Self = Self(13);
    pub(super) const FIRST_SUMMED: usize = 14;
    pub(super) const COUNT: usize = 18;

    pub fn of(letter: char) -> Self {
        Self(match letter {
            '1' => 11,
            '2' => 12,
            _ => letter as usize - 'i' as usize,
        })
    }
}

/// The value of each index.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bindings([u32; Index::COUNT]);

impl Bindings {
    pub fn of(&self, letter: char) -> usize {
        self.get(Index::of(letter))
    }

    pub fn set(&mut self, letter: char, value: usize) {
        self.put(Index::of(letter), value);
    }

    pub(super) fn get(&self, index: Index) -> usize {
        self.0[index.0] as usize
    }

    pub fn put(&mut self, index: Index, value: usize) {
        self.0[index.0] = value as u32;
    }

    /// Makes each of `names`, such as `a_ml` and `b_kj`, stand for the weight in its place.
    pub fn at_entry(mut self, objective: &Objective, names: &[Name], places: [usize; 2]) -> Self {
        for ((name, place), letter) in names.iter().zip(places).zip(ENTRY) {
            self.set(letter, place);
            let Weight { unit, input, .. } = objective.weight(place);
            if objective.nature.is_linear {
                self.set(OUTPUT, unit);
            }
            let is_by_place = name.symbol.meaning == Meaning::Value(Quantity::W);
            let indices = if is_by_place { [place, 0] } else { [unit, input] };
            for (&letter, value) in name.subscripts.iter().zip(indices) {
                self.set(letter, value);
            }
        }
        self
    }
}

/// A quantity with its indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub quantity: Quantity,
    pub point: Index,
    pub indices: [Index; 3],
    /// Whether it keeps its value when a weight is nudged, as the mean of a label does.
    pub frozen: bool,
}

impl Reading {
    pub(super) fn new(quantity: Quantity, point: Index, [first, second]: [Index; 2]) -> Self {
        Self { quantity, point, indices: [first, second, Index::NONE], frozen: false }
    }

    pub fn factor(&self, bindings: &Bindings) -> Factor {
        Factor { quantity: self.quantity, indices: self.indices.map(|index| bindings.get(index)) }
    }
}

/// A derivative by one weight or logit.
#[derive(Clone, Debug, PartialEq)]
pub struct Slope {
    pub of: Vec<Term>,
    pub by: Reading,
    /// Slopes of the same terms share a number, so that they are measured once.
    pub(super) number: usize,
    /// The indices that `of` depends on.
    pub(super) free: Vec<Index>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Value(Reading),
    Slope(Slope),
    Reciprocal(Vec<Term>),
    Call(Function, Vec<Term>),
}

impl Atom {
    pub(super) fn inner(&self) -> &[Term] {
        match self {
            Self::Value(_) => &[],
            Self::Slope(Slope { of, .. }) | Self::Reciprocal(of) | Self::Call(_, of) => of,
        }
    }

    pub(super) fn inner_mut(&mut self) -> Option<&mut Vec<Term>> {
        match self {
            Self::Value(_) => None,
            Self::Slope(Slope { of, .. }) | Self::Reciprocal(of) | Self::Call(_, of) => Some(of),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub coefficient: f64,
    /// `[m=j]`: the term counts only if each pair is equal.
    pub brackets: Vec<[Index; 2]>,
    pub sums: Vec<(Index, Range)>,
    /// The sum over the points is kept apart from the others, because it is done in bulk.
    pub over_points: bool,
    pub atoms: Vec<Atom>,
}

impl Term {
    pub(super) fn number(coefficient: f64) -> Self {
        Self { coefficient, brackets: vec![], sums: vec![], over_points: false, atoms: vec![] }
    }

    pub(super) fn of(atom: Atom) -> Self {
        Self { atoms: vec![atom], ..Self::number(1.0) }
    }

    pub(super) fn bracket(pair: [Index; 2]) -> Self {
        Self { brackets: vec![pair], ..Self::number(1.0) }
    }

    pub fn brackets_hold(&self, bindings: &Bindings) -> bool {
        self.brackets.iter().all(|&[a, b]| bindings.get(a) == bindings.get(b))
    }

    /// The quantities that it multiplies, without derivatives and functions.
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.atoms
            .iter()
            .filter_map(|atom| if let Atom::Value(it) = atom { Some(it) } else { None })
    }

    /// Visits every use of an index, at any depth.
    pub(super) fn visit_indices(&mut self, visit: &mut dyn FnMut(&mut Index)) {
        for index in self.brackets.as_flattened_mut() {
            visit(index);
        }
        for atom in &mut self.atoms {
            if let Atom::Value(reading) | Atom::Slope(Slope { by: reading, .. }) = atom {
                visit(&mut reading.point);
                reading.indices.iter_mut().for_each(&mut *visit);
            }
            for term in atom.inner_mut().into_iter().flatten() {
                term.visit_indices(visit);
            }
        }
    }

    pub(super) fn rename(&mut self, old: Index, new: Index) {
        self.visit_indices(&mut |index| {
            if *index == old {
                *index = new;
            }
        });
    }
}

/// Whether any of the terms reads one of the quantities, at any depth.
pub fn mentions(terms: &[Term], quantities: &[Quantity]) -> bool {
    terms.iter().flat_map(|term| &term.atoms).any(|atom| match atom {
        Atom::Value(reading) => quantities.contains(&reading.quantity),
        _ => mentions(atom.inner(), quantities),
    })
}

pub(super) fn multiply(left: &[Term], right: &[Term]) -> Vec<Term> {
    let mut products = vec![];
    for a in left {
        for b in right {
            let mut product = a.clone();
            product.coefficient *= b.coefficient;
            product.brackets.extend_from_slice(&b.brackets);
            product.sums.extend_from_slice(&b.sums);
            product.atoms.extend_from_slice(&b.atoms);
            products.push(product);
        }
    }
    products
}
