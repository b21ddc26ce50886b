//! The value of each symbol at every point.

use super::{Factor, Over, Term};
use crate::linalg::{Matrix, add_scaled, column};
use crate::model::Weight;
use crate::model::logistic::activate;
use crate::objective::{Evaluation, Part};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Values {
    pub at: Rc<Evaluation>,
    known: RefCell<BTreeMap<Factor, Rc<Vec<f64>>>>,
}

impl Values {
    pub fn new(at: Rc<Evaluation>) -> Self {
        Self { at, known: RefCell::default() }
    }

    pub fn points(&self) -> usize {
        self.at.objective.points()
    }

    fn weight(&self, weight: Weight) -> f64 {
        self.at.weights[self.at.objective.model.index(weight)]
    }

    /// The value of a factor that is the same at every point.
    fn constant(&self, factor: Factor) -> Option<f64> {
        let objective = &self.at.objective;
        Some(match factor {
            Factor::X { i: 0 } | Factor::Y { j: 0 } => 1.0,
            Factor::B { k, j } => self.weight(Weight::B { k, j }),
            Factor::W { place } => self.at.weights[objective.active[place]],
            Factor::Alpha { place } => objective.alpha[place],
            Factor::Penalty => self.at.active_weights().map(|w| w * w).dot(&objective.alpha),
            _ => return None,
        })
    }

    pub fn of(&self, factor: Factor) -> Rc<Vec<f64>> {
        if let Some(known) = self.known.borrow().get(&factor) {
            return known.clone();
        }
        let values = Rc::new(self.compute(factor));
        self.known.borrow_mut().insert(factor, values.clone());
        values
    }

    fn gather(&self, pick: impl Fn(Part) -> &[f64]) -> Vec<f64> {
        self.at.parts().map(pick).collect::<Vec<_>>().concat()
    }

    fn compute(&self, factor: Factor) -> Vec<f64> {
        use Factor::*;
        if let Some(value) = self.constant(factor) {
            return vec![value; self.points()];
        }
        let map = |from, f: fn(f64) -> f64| self.of(from).iter().map(|&x| f(x)).collect::<Vec<_>>();
        let sigmoid = |u: Vec<f64>| activate(&Matrix::from_vec(u.len(), 1, u)).0.data.into();
        let over_outputs = |term: &dyn Fn(usize) -> (f64, Factor)| {
            let mut sum = vec![0.0; self.points()];
            let terms = (1..=self.at.objective.model.outputs()).map(term);
            terms.for_each(|(weight, factor)| add_scaled(&mut sum, weight, &self.of(factor)));
            sum
        };
        let b = |k, j| self.weight(Weight::B { k, j });
        match factor {
            Phi { k, i } => self.basis_function(k, i),
            X { i } => self.gather(|part| if i == 1 { &part.batch.x1 } else { &part.batch.x2 }),
            Y { j } => self.gather(|part| column(&part.pass.hidden, j - 1)),
            Nu { j } => self.gather(|part| column(&part.pass.nu, j - 1)),
            Bend { j } => map(Y { j }, |y| 1.0 - 2.0 * y),
            Sigma { j } => over_outputs(&|k| (b(k, j), Delta { k })),
            Chi { m, j } => over_outputs(&|k| (b(k, m) * b(k, j), Omega { k })),
            Logit { k } => self.gather(|part| column(&part.pass.logits, k - 1)),
            Z { k } => sigmoid(map(Logit { k }, |u| u)),
            NotZ { k } => sigmoid(map(Logit { k }, |u| -u)),
            LnZ { k } => map(Logit { k }, ln_sigmoid),
            LnNotZ { k } => map(Logit { k }, |u| ln_sigmoid(-u)),
            T { k } => self.gather(|part| column(part.targets, k - 1)),
            NotT { k } => map(T { k }, |t| 1.0 - t),
            Delta { k } => self.gather(|part| column(&part.fit.delta, k - 1)),
            Omega { k } => self.gather(|part| column(&part.fit.omega, k - 1)),
            B { .. } | W { .. } | Alpha { .. } | Penalty => unreachable!("these are constants"),
        }
    }

    fn basis_function(&self, k: usize, i: usize) -> Vec<f64> {
        let model = &self.at.objective.model;
        let j = model
            .support(k - 1)
            .partition_point(|&weight| weight < model.index(Weight::W { k, i }));
        self.at
            .parts()
            .flat_map(|part| column(&self.at.jacobian(part, k - 1), j).to_vec())
            .collect()
    }

    /// What each point adds to a term, with its frozen factors taken from `base`.
    pub fn each(&self, term: &Term, base: &Self) -> Vec<f64> {
        let range = match term.over {
            Over::All => 0..self.points(),
            Over::Point(p) => p..p + 1,
            Over::Nothing => 0..1,
        };
        let mut products = vec![term.multiplier(); range.len()];
        if term.multiplier() == 0.0 {
            return products;
        }
        let moving = term.factors.iter().map(|&factor| (self, factor));
        for (values, factor) in moving.chain(term.frozen.iter().map(|&factor| (base, factor))) {
            match values.constant(factor) {
                Some(value) => products.iter_mut().for_each(|product| *product *= value),
                None => products
                    .iter_mut()
                    .zip(&values.of(factor)[range.clone()])
                    .for_each(|(p, v)| *p *= v),
            }
        }
        products
    }

    pub fn total(&self, terms: &[Term], base: &Self) -> f64 {
        self.total_and_size(terms, base).0
    }

    /// With the sum of the sizes of what was added, which bounds the rounding error.
    pub fn total_and_size(&self, terms: &[Term], base: &Self) -> (f64, f64) {
        let products = terms.iter().flat_map(|term| self.each(term, base));
        products.fold((0.0, 0.0), |(total, size), x| (total + x, size + x.abs()))
    }
}

fn ln_sigmoid(u: f64) -> f64 {
    u.min(0.0) - (-u.abs()).exp().ln_1p()
}
