//! From syntax to terms: a product of matrices becomes a sum over an index.
//!
//! This is done once for a formula, so that one entry of it can be evaluated without the others.

mod derivative;
mod mean;
mod tensor;

use super::Misfit;
use super::notation::{LIKELIHOOD, Meaning, Notation, OUTPUT, Range};
use super::simplify::{finish, shorten};
use super::syntax::{Expr, Function, Name};
use super::terms::{Atom, Index, Reading, Term, multiply};
use tensor::Tensor;

type Expanded<T = Tensor> = Result<T, Misfit>;
type Axis = (Index, Range);

/// Unfinished indices are numbered from here, clear of the letters.
const FIRST_FRESH: usize = 100;
/// The letters of a vector's or a matrix's entry.
pub const AXES: [char; 2] = ['i', 'j'];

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
        let has_point = ranges.first() == Some(&Range::Points);
        let point = if has_point { indices.remove(0) } else { Index::NONE };
        if indices.is_empty() && self.notation.one_output {
            indices.push(Index::of(OUTPUT));
        }
        indices.resize(3, Index::NONE);
        let indices = [indices[0], indices[1], indices[2]];
        let reading = Reading { quantity, point, indices, frozen: false };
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
