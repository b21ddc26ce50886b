//! Adds up terms on a scene, many points at a time.

use super::notation::Range as Over;
use super::syntax::Function;
use super::terms::{Atom, Bindings, Reading, Term};
use super::{Factor, Quantity, Slopes, Values};
use std::ops::Range;

/// A value is trusted to this share of its size.
pub(super) const PRECISION: f64 = 1e-7;
/// What rounding can leave of a long sum, as a share of its size.
const ROUNDING: f64 = 1e-12;
/// Points are multiplied out this many at a time, on the stack.
const CHUNK: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    /// The sum of the sizes of what was added, which bounds the error.
    pub size: f64,
}

impl Estimate {
    fn exactly(value: f64) -> Self {
        Self { value, size: value.abs() }
    }

    fn add(&mut self, other: Self) {
        self.value += other.value;
        self.size += other.size;
    }

    fn multiply(&mut self, other: Self) {
        self.value *= other.value;
        self.size *= other.size;
    }

    fn reciprocal(self) -> Self {
        let may_be_zero = 2.0 * PRECISION * self.size >= self.value.abs();
        let size = if may_be_zero { f64::INFINITY } else { self.size / self.value / self.value };
        Self { value: 1.0 / self.value, size }
    }

    fn apply(self, function: Function) -> Self {
        let sigmoid = |u: f64| 1.0 / (1.0 + (-u).exp());
        let slope = sigmoid(self.value) * sigmoid(-self.value);
        let (value, sensitivity) = match function {
            Function::Ln => (self.value.ln(), 1.0 / self.value),
            Function::Exp => (self.value.exp(), self.value.exp()),
            Function::Sigmoid => (sigmoid(self.value), slope),
            Function::SigmoidSlope => (slope, slope),
        };
        Self { value, size: value.abs() + sensitivity.abs() * self.size }
    }
}

pub struct Evaluator<'a> {
    pub(super) values: &'a Values,
    /// Where frozen quantities are read.
    pub(super) base: &'a Values,
    pub(super) slopes: Option<&'a Slopes<'a>>,
    /// The size of what a logit adds up, where its rounding matters.
    pub(super) logit_terms: f64,
}

impl<'a> Evaluator<'a> {
    /// For terms that hold no derivative.
    pub fn new(values: &'a Values) -> Self {
        Self { values, base: values, slopes: None, logit_terms: 0.0 }
    }

    pub fn with_slopes(values: &'a Values, slopes: &'a Slopes<'a>) -> Self {
        Self { slopes: Some(slopes), ..Self::new(values) }
    }

    /// `point` is the one that is meant outside a sum over the points.
    pub fn total(&self, terms: &[Term], bindings: &Bindings, point: usize) -> Estimate {
        let mut total = [Estimate::default()];
        self.add(terms, bindings, point, &mut total);
        total[0]
    }

    /// What each point adds to a term.
    pub fn each(&self, term: &Term, bindings: &Bindings) -> Vec<f64> {
        let mut each = vec![0.0; self.values.points()];
        for_each_case(term, bindings, self.values, &mut |bindings| {
            self.in_chunks(term, bindings, 0..each.len(), &mut |first, products| {
                each[first..].iter_mut().zip(products).for_each(|(sum, it)| *sum += it.value);
            });
        });
        each
    }

    /// Adds the terms' value at each point, from `first` on, to `sums`.
    pub(super) fn add(
        &self,
        terms: &[Term],
        bindings: &Bindings,
        first: usize,
        sums: &mut [Estimate],
    ) {
        for term in terms {
            for_each_case(term, bindings, self.values, &mut |bindings| {
                self.add_case(term, bindings, first, sums);
            });
        }
    }

    fn add_case(&self, term: &Term, bindings: &Bindings, first: usize, sums: &mut [Estimate]) {
        if term.over_points {
            let mut total = Estimate::default();
            self.in_chunks(term, bindings, 0..self.values.points(), &mut |_, products| {
                total.add(sum_of(products));
            });
            sums.iter_mut().for_each(|sum| sum.add(total));
        } else if let [sum] = sums {
            let mut product = [Estimate::exactly(term.coefficient)];
            self.multiply(term, bindings, first, &mut product);
            sum.add(product[0]);
        } else {
            self.in_chunks(term, bindings, first..first + sums.len(), &mut |start, products| {
                sums[start - first..].iter_mut().zip(products).for_each(|(sum, &it)| sum.add(it));
            });
        }
    }

    /// Gives `take` the first point of each chunk, and the term's products there.
    fn in_chunks(
        &self,
        term: &Term,
        bindings: &Bindings,
        points: Range<usize>,
        take: &mut dyn FnMut(usize, &[Estimate]),
    ) {
        for first in points.clone().step_by(CHUNK) {
            let mut chunk = [Estimate::exactly(term.coefficient); CHUNK];
            let products = &mut chunk[..CHUNK.min(points.end - first)];
            self.multiply(term, bindings, first, products);
            take(first, products);
        }
    }

    fn multiply(&self, term: &Term, bindings: &Bindings, first: usize, products: &mut [Estimate]) {
        for atom in &term.atoms {
            let Atom::Value(reading) = atom else {
                self.multiply_by_compound(atom, bindings, first, products);
                continue;
            };
            let values = if reading.frozen { self.base } else { self.values };
            let factor = reading.factor(bindings);
            if matches!(factor.quantity, Quantity::NewW | Quantity::NewLogit) {
                self.multiply_by_new(factor, first, products);
                continue;
            }
            match values.constant(factor) {
                Some(1.0) => {}
                Some(value) => {
                    products.iter_mut().for_each(|it| it.multiply(Estimate::exactly(value)))
                }
                None => {
                    let slack = self.slack(factor.quantity);
                    for (product, &value) in products.iter_mut().zip(&values.of(factor)[first..]) {
                        product.multiply(Estimate { value, size: value.abs() + slack });
                    }
                }
            }
        }
    }

    /// A logit, or a curve's distance from its target, may be far smaller than what was rounded in it.
    fn slack(&self, quantity: Quantity) -> f64 {
        let objective = &self.base.at.objective;
        let scale = match quantity {
            Quantity::Logit | Quantity::Miss => 1.0,
            Quantity::Z if objective.nature.is_curve => 1.0,
            Quantity::Delta if objective.nature.is_curve => 1.0 / objective.likelihood.dispersion(),
            _ => return 0.0,
        };
        0.01 * scale * self.logit_terms
    }

    /// A step can cancel the weights, and the new weights can cancel in a logit. What is left is
    /// only as precise as the rounding of what cancelled.
    fn multiply_by_new(&self, new: Factor, first: usize, products: &mut [Estimate]) {
        let quantity =
            if new.quantity == Quantity::NewW { Quantity::W } else { Quantity::LogitTerms };
        let (cancelled, new) = (self.values.of(Factor { quantity, ..new }), self.values.of(new));
        for (product, p) in products.iter_mut().zip(first..) {
            let size = new[p].abs() + cancelled[p].abs() * ROUNDING / PRECISION;
            product.multiply(Estimate { value: new[p], size });
        }
    }

    fn multiply_by_compound(
        &self,
        atom: &Atom,
        bindings: &Bindings,
        first: usize,
        products: &mut [Estimate],
    ) {
        if let Atom::Slope(slope) = atom {
            let points = first..first + products.len();
            match self.slopes.and_then(|slopes| slopes.find(slope, bindings, points)) {
                Some(found) => products.iter_mut().zip(found).for_each(|(it, &by)| it.multiply(by)),
                // A weight that is pruned cannot be nudged, and a kink has no slope.
                None => products.fill(Estimate::exactly(f64::NAN)),
            }
            return;
        }
        let mut inner = vec![Estimate::default(); products.len()];
        self.add(atom.inner(), bindings, first, &mut inner);
        for (product, inner) in products.iter_mut().zip(inner) {
            product.multiply(match atom {
                Atom::Call(function, _) => inner.apply(*function),
                _ => inner.reciprocal(),
            });
        }
    }
}

/// Four sums side by side do not wait for each other.
fn sum_of(products: &[Estimate]) -> Estimate {
    let (fours, rest) = products.as_chunks::<4>();
    let mut lanes = [Estimate::default(); 4];
    for four in fours {
        for n in 0..4 {
            lanes[n].add(four[n]);
        }
    }
    let mut sum = Estimate::default();
    lanes.iter().chain(rest).for_each(|&part| sum.add(part));
    sum
}

/// Visits each value of a term's summed indices, other than the point, at which it can count.
pub(super) fn for_each_case(
    term: &Term,
    bindings: &Bindings,
    values: &Values,
    visit: &mut impl FnMut(&Bindings),
) {
    if !term.sums.is_empty() {
        cases_from(0, term, *bindings, values, visit);
    } else if term.brackets_hold(bindings) {
        visit(bindings);
    }
}

fn cases_from(
    depth: usize,
    term: &Term,
    mut bindings: Bindings,
    values: &Values,
    visit: &mut dyn FnMut(&Bindings),
) {
    let Some(&(index, over)) = term.sums.get(depth) else {
        let is_absent = |it: &Reading| values.is_absent(it.factor(&bindings));
        if term.brackets_hold(&bindings) && !term.readings().any(is_absent) {
            visit(&bindings);
        }
        return;
    };
    let objective = &values.at.objective;
    let range = match over {
        Over::Points => 0..values.points(),
        Over::Weights => 0..objective.size(),
        Over::Inputs => 0..3,
        Over::Units => 0..values.hidden_units() + 1,
        Over::Outputs => 1..objective.outputs() + 1,
    };
    for value in range {
        bindings.put(index, value);
        cases_from(depth + 1, term, bindings, values, visit);
    }
}
