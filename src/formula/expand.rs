//! From syntax to terms: a product of matrices becomes a sum over an index.
//!
//! This is done once for a formula, so that one entry of it can be evaluated without the others.

use super::notation::{ENTRY, LIKELIHOOD, Meaning, Notation, OUTPUT, Range};
use super::simplify::{finish, shorten};
use super::syntax::{Expr, Function, Name};
use super::terms::{Atom, Index, Reading, Slope, Term, multiply};
use super::{Misfit, Quantity};

type Expanded<T = Tensor> = Result<T, Misfit>;
type Axis = (Index, Range);

/// Unfinished indices are numbered from here, clear of the letters.
const FIRST_FRESH: usize = 100;
/// The letters of a vector's or a matrix's entry.
pub const AXES: [char; 2] = ['i', 'j'];

/// One entry of a scalar, a vector or a matrix. A vector has rows but no columns.
struct Tensor {
    terms: Vec<Term>,
    rows: Option<Axis>,
    columns: Option<Axis>,
}

impl From<Vec<Term>> for Tensor {
    fn from(terms: Vec<Term>) -> Self {
        Self { terms, rows: None, columns: None }
    }
}

impl Tensor {
    fn of(term: Term) -> Self {
        vec![term].into()
    }

    fn shape(&self) -> [Option<Range>; 2] {
        [self.rows, self.columns].map(|axis| axis.map(|(_, range)| range))
    }

    fn is_scalar(&self) -> bool {
        self.shape() == [None, None]
    }

    fn scalar(self) -> Expanded<Vec<Term>> {
        if self.is_scalar() { Ok(self.terms) } else { Err(Misfit::Shapes) }
    }

    fn rename(&mut self, old: Index, new: Index) {
        self.terms.iter_mut().for_each(|term| term.rename(old, new));
    }

    /// Fixes the first indices. A row of a matrix is then a vector.
    fn component(mut self, indices: &[Index]) -> Expanded {
        for &index in indices {
            let (old, _) =
                self.rows.take().or_else(|| self.columns.take()).ok_or(Misfit::Shapes)?;
            self.rename(old, index);
            self.rows = self.columns.take();
        }
        Ok(self)
    }

    fn plus(mut self, mut other: Self) -> Expanded {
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

    fn times(self, mut other: Self) -> Expanded {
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

    fn inverse(mut self) -> Expanded {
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

pub struct Expander<'a> {
    notation: &'a Notation,
    /// What defined symbols stand for, and the first derivatives that second ones start from.
    known: Vec<(Expr, Expr)>,
    /// The letters that a sum or a definition has given another meaning, innermost last.
    scope: Vec<(char, Index)>,
    in_derivative: bool,
    fresh: usize,
    differentiated: Vec<Vec<Term>>,
}

impl<'a> Expander<'a> {
    pub fn new(notation: &'a Notation) -> Self {
        Self {
            notation,
            known: vec![],
            scope: vec![],
            in_derivative: false,
            fresh: FIRST_FRESH,
            differentiated: vec![],
        }
    }

    /// Notes that an equation's first member equals its last.
    pub fn learn(&mut self, members: &[Expr]) {
        if let [first, .., last] = members {
            self.known.push((first.clone(), last.clone()));
        }
    }

    /// The terms of an entry, at the [`AXES`], and how many of those it has.
    pub fn expand(&mut self, formula: &Expr) -> Expanded<(Vec<Term>, usize)> {
        self.scope.clear();
        self.in_derivative = false;
        let tensor = self.tensor(formula)?;
        let order = match tensor.shape() {
            [None, None] => 0,
            [Some(Range::Weights), None] => 1,
            [Some(Range::Weights), Some(Range::Weights)] => 2,
            _ => return Err(Misfit::Shapes),
        };
        let terms = tensor.component(&AXES.map(Index::of)[..order])?.terms;
        Ok((finish(terms, &mut self.differentiated)?, order))
    }

    fn axis(&mut self, range: Range) -> Axis {
        self.fresh += 1;
        (Index(self.fresh), range)
    }

    fn index(&self, letter: char) -> Index {
        let bound = self.scope.iter().rfind(|(other, _)| *other == letter);
        bound.map_or(Index::of(letter), |&(_, index)| index)
    }

    fn indices(&self, letters: &[char]) -> Vec<Index> {
        letters.iter().map(|&letter| self.index(letter)).collect()
    }

    fn tensor(&mut self, expr: &Expr) -> Expanded {
        match expr {
            Expr::Number(number) => Ok(Tensor::of(Term::number(*number))),
            Expr::Name(name) => self.name(name),
            Expr::Equal(letters) => Ok(Tensor::of(Term::bracket(letters.map(|it| self.index(it))))),
            Expr::Terms(terms) => self.add(terms),
            Expr::Product(factors) => self.product(&mut factors.iter()),
            Expr::Brackets(_, inner) | Expr::Marked(inner) => self.tensor(inner),
            Expr::Fraction(above, below) => {
                let below = Tensor::from(self.tensor(below)?.scalar()?);
                self.tensor(above)?.times(below.inverse()?)
            }
            Expr::Power(base, power) => {
                let times = power.unsigned_abs() as usize;
                let product = self.product(&mut std::iter::repeat_n(&**base, times))?;
                if *power < 0 { product.inverse() } else { Ok(product) }
            }
            Expr::Transpose(inner) => {
                let Tensor { terms, rows, columns } = self.tensor(inner)?;
                Ok(Tensor { terms, rows: columns, columns: rows })
            }
            Expr::Component(inner, letters) => {
                self.tensor(inner)?.component(&self.indices(letters))
            }
            Expr::Sum { letters, body, .. } => self.sum(letters, body),
            Expr::Call(function, inner) => self.call(*function, inner),
            Expr::Mean(inner) => {
                let inner = self.tensor(inner)?;
                Ok(Tensor { terms: self.mean(inner.terms), ..inner })
            }
            Expr::Gradient(_) | Expr::Derivative { .. } if self.in_derivative => {
                let known = self.known.iter().rfind(|(derivative, _)| derivative == expr);
                self.tensor(&known.ok_or(Misfit::Undefined)?.1.clone())
            }
            Expr::Gradient(of) => self.gradient(of),
            Expr::Derivative { of, by, .. } => self.derivative(of, by),
            Expr::Fisher(weights) => {
                let of = Expr::Name(Name { symbol: &LIKELIHOOD, subscripts: vec![] }).into();
                let second = Expr::Derivative { of, by: weights.clone(), in_front: false };
                self.tensor(&Expr::Mean(second.into()).negated())
            }
            Expr::ArgMin(_, cost) => self.slope_at_new_weights(cost),
            Expr::Corner(cells) => self.corner(cells),
        }
    }

    fn add(&mut self, terms: &[(f64, Expr)]) -> Expanded {
        let mut sum: Option<Tensor> = None;
        for (sign, term) in terms {
            let term = Tensor::of(Term::number(*sign)).times(self.tensor(term)?)?;
            sum = Some(match sum {
                Some(sum) => sum.plus(term)?,
                None => term,
            });
        }
        let sum = sum.ok_or(Misfit::Shapes)?;
        Ok(Tensor { terms: shorten(sum.terms), ..sum })
    }

    fn product(&mut self, factors: &mut dyn Iterator<Item = &Expr>) -> Expanded {
        let mut product = Tensor::of(Term::number(1.0));
        for factor in factors {
            product = product.times(self.tensor(factor)?)?;
        }
        Ok(product)
    }

    /// Gives a letter a new index, until the scope is cut back.
    fn bind(&mut self, letter: char) -> Expanded<Axis> {
        let axis = self.axis(self.notation.range(letter).ok_or(Misfit::Undefined)?);
        self.scope.push((letter, axis.0));
        Ok(axis)
    }

    fn sum(&mut self, letters: &[char], body: &Expr) -> Expanded {
        let (outer, mut sums) = (self.scope.len(), vec![]);
        for &letter in letters {
            sums.push(self.bind(letter)?);
        }
        let mut body = self.tensor(body)?;
        self.scope.truncate(outer);
        body.terms.iter_mut().for_each(|term| term.sums.extend_from_slice(&sums));
        Ok(body)
    }

    fn name(&mut self, name: &Name) -> Expanded {
        let (quantity, is_diagonal) = match name.symbol.meaning {
            Meaning::Value(quantity) => (quantity, false),
            Meaning::Diagonal(quantity) => (quantity, true),
            Meaning::Defined => return self.defined(name),
        };
        let ranges = name.symbol.indices;
        let mut indices = self.indices(&name.subscripts);
        let open: Vec<Axis> =
            ranges[indices.len()..].iter().map(|&range| self.axis(range)).collect();
        if open.len() > 2 {
            return Err(Misfit::Shapes);
        }
        indices.extend(open.iter().map(|&(index, _)| index));
        let brackets = if is_diagonal { vec![[indices[0], indices.remove(1)]] } else { vec![] };
        let point = if ranges[0] == Range::Points { indices.remove(0) } else { Index::NONE };
        if indices.is_empty() && self.notation.one_output {
            indices.push(Index::of(OUTPUT));
        }
        indices.resize(2, Index::NONE);
        let reading = Reading::new(quantity, point, [indices[0], indices[1]]);
        let terms = vec![Term { brackets, ..Term::of(Atom::Value(reading)) }];
        Ok(Tensor { terms, rows: open.first().copied(), columns: open.get(1).copied() })
    }

    fn defined(&mut self, name: &Name) -> Expanded {
        let definitions = self.known.iter().filter_map(|(first, last)| match first {
            Expr::Name(own) if own.symbol == name.symbol => Some((&own.subscripts, last)),
            _ => None,
        });
        // `l` and `l_p` each have a definition, but `c_n` has only that of `c`.
        let nearest = definitions.min_by_key(|(own, _)| own.len().abs_diff(name.subscripts.len()));
        let (letters, body) = nearest.ok_or(Misfit::Undefined)?;
        let (letters, body) = (letters.clone(), body.clone());
        let (given, outer) = (self.indices(&name.subscripts), self.scope.len());
        let mut axes = vec![];
        for &letter in &letters {
            axes.push(self.bind(letter)?);
        }
        let mut whole = self.tensor(&body)?;
        self.scope.truncate(outer);
        if !axes.is_empty() {
            let (rows, columns) = (axes.first().copied(), axes.get(1).copied());
            whole = Tensor { terms: whole.scalar()?, rows, columns };
        }
        whole.component(&given)
    }

    fn call(&mut self, function: Function, argument: &Expr) -> Expanded {
        let argument = self.tensor(argument)?.scalar()?;
        Ok(shorten(vec![Term::of(Atom::Call(function, argument))]).into())
    }

    /// Replaces each label by the output, which is its mean.
    fn mean(&mut self, terms: Vec<Term>) -> Vec<Term> {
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
            Quantity::Delta => {
                vec![
                    read(Quantity::Z, true),
                    Term { coefficient: -1.0, ..read(Quantity::Z, false) },
                ]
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

    fn under_derivative(&mut self, of: &Expr) -> Expanded {
        self.in_derivative = true;
        let of = self.tensor(of);
        self.in_derivative = false;
        of
    }

    /// In denominator layout: the row is the weight.
    fn gradient(&mut self, of: &Expr) -> Expanded {
        let (of, weight) = (self.under_derivative(of)?, self.axis(Range::Weights));
        if of.columns.is_some() {
            return Err(Misfit::Shapes);
        }
        let terms = vec![Term::of(slope(of.terms, weight_at(weight.0)))];
        Ok(Tensor { terms, rows: Some(weight), columns: of.rows })
    }

    fn derivative(&mut self, of: &Expr, by: &[Name]) -> Expanded {
        let of = if by.len() > 1 {
            let first =
                Expr::Derivative { of: of.clone().into(), by: by[1..].into(), in_front: false };
            self.under_derivative(&first)?.scalar()?
        } else {
            self.under_derivative(of)?.scalar()?
        };
        let variable = self.name(&by[0])?.scalar()?;
        let reading = *variable[0].readings().next().ok_or(Misfit::Shapes)?;
        if matches!(reading.quantity, Quantity::W | Quantity::A | Quantity::B) {
            return Ok(Tensor::of(Term::of(slope(of, reading))));
        }
        // Only a weight can be nudged. So ∂f/∂u is the ratio of their slopes by the entry's weight,
        // which must reach f through u alone.
        let weight = weight_at(Index::of(ENTRY[0]));
        let below = Atom::Reciprocal(vec![Term::of(slope(variable, weight))]);
        Ok(Tensor::of(Term { atoms: vec![slope(of, weight), below], ..Term::number(1.0) }))
    }

    /// The gradient of a polynomial in the new weights, by the product rule.
    fn slope_at_new_weights(&mut self, cost: &Expr) -> Expanded {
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

    fn corner(&mut self, cells: &[Expr]) -> Expanded {
        let (rows, columns) = (self.axis(Range::Weights), self.axis(Range::Weights));
        let mut terms = vec![];
        for (cell, [i, j]) in cells.iter().zip([['1', '1'], ['1', '2'], ['2', '1'], ['2', '2']]) {
            let brackets = vec![[rows.0, Index::of(i)], [columns.0, Index::of(j)]];
            let here = Term { brackets, ..Term::number(1.0) };
            terms.append(&mut multiply(&[here], &self.tensor(cell)?.scalar()?));
        }
        Ok(Tensor { terms, rows: Some(rows), columns: Some(columns) })
    }
}

fn weight_at(place: Index) -> Reading {
    Reading::new(Quantity::W, Index::NONE, [place, Index::NONE])
}

fn slope(of: Vec<Term>, by: Reading) -> Atom {
    Atom::Slope(Slope { of, by, number: 0, free: vec![] })
}
