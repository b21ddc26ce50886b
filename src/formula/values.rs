//! The value of each quantity at every point.

use crate::linalg::logistic::sides;
use crate::linalg::{add_scaled, column, exp_of_negative, map_lanes};
use crate::model::BATCH;
use crate::objective::{Evaluation, Part};
use crate::scene::Weight;
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;
use tsify::Tsify;
use wide::f64x4;

/// What a symbol can stand for. Outputs `k` and hidden units `j`, `m` count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    /// The basis function of the weight in some place.
    Phi,
    X,
    Y,
    Nu,
    /// `1 − 2y_pj`.
    Bend,
    Sigma,
    Chi,
    A,
    B,
    Logit,
    /// The output: Kurita's `z`, PRML's `y`.
    Z,
    NotZ,
    LnZ,
    LnNotZ,
    T,
    NotT,
    /// `t − z`.
    Delta,
    /// `z(1 − z)`.
    Omega,
    /// A weight and its precision, by place among the active ones.
    W,
    Alpha,
    /// `wᵀAw`.
    Penalty,
    /// A weight and a logit after Newton's step.
    NewW,
    NewLogit,
    /// `Σ_j |φ_j| (|w_j| + |w_j^new|)`: the size of what is added up in the two logits.
    LogitTerms,
}

/// A quantity with its indices, other than the point. One that it lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub quantity: Quantity,
    pub indices: [usize; 2],
}

impl Quantity {
    pub fn at(self, index: usize) -> Factor {
        Factor { quantity: self, indices: [index, 0] }
    }
}

pub struct Values {
    pub at: Rc<Evaluation>,
    /// Where Newton's step leads, if there is one and a formula needs it.
    pub after_step: Option<Evaluation>,
    known: RefCell<Vec<(Factor, Rc<Vec<f64>>)>>,
}

impl Values {
    pub fn new(at: Rc<Evaluation>) -> Self {
        Self { at, after_step: None, known: RefCell::new(Vec::with_capacity(16)) }
    }

    pub fn points(&self) -> usize {
        self.at.objective.points()
    }

    pub fn hidden_units(&self) -> usize {
        let layout = &self.at.objective.layout;
        if layout.depth() > 0 { layout.layers()[0].units } else { 0 }
    }

    fn weight(&self, weight: Weight) -> f64 {
        self.at.weights[self.at.objective.layout.index(weight)]
    }

    /// The value of a factor that is the same at every point.
    pub(super) fn constant(
        &self,
        Factor { quantity, indices: [first, second] }: Factor,
    ) -> Option<f64> {
        use Quantity::*;
        let objective = &self.at.objective;
        Some(match quantity {
            X | Y if first == 0 => 1.0,
            // The constant unit has no weights into it, and no slope.
            Nu | A if first == 0 => 0.0,
            A => self.weight(Weight { layer: 0, unit: first, input: second }),
            B => self.weight(Weight { layer: 1, unit: first, input: second }),
            W => self.at.weights[objective.active[first]],
            Alpha => objective.alpha[first],
            Penalty => -2.0 * objective.log_priors(&self.at.weights).sum::<f64>(),
            NewW | NewLogit if self.after_step.is_none() => f64::NAN,
            NewW => self.after_step.as_ref()?.weights[objective.active[first]],
            _ => return None,
        })
    }

    pub fn of(&self, factor: Factor) -> Rc<Vec<f64>> {
        if let Some((_, known)) = self.known.borrow().iter().find(|(other, _)| *other == factor) {
            return known.clone();
        }
        let values = Rc::new(self.compute(factor));
        self.known.borrow_mut().push((factor, values.clone()));
        values
    }

    fn compute(&self, factor: Factor) -> Vec<f64> {
        use Quantity::*;
        if let Some(value) = self.constant(factor) {
            return vec![value; self.points()];
        }
        let [index, second] = factor.indices;
        let map = |from: Quantity, f: fn(f64) -> f64| -> Vec<f64> {
            self.of(from.at(index)).iter().map(|&x| f(x)).collect()
        };
        let sigmoid = |u: Vec<f64>| {
            let mut z = u.clone();
            map_lanes(&u, [&mut z], |u| [sides(u)[0]]);
            z
        };
        let over_outputs = |quantity: Quantity, weight: &dyn Fn(usize) -> f64| {
            let mut sum = vec![0.0; self.points()];
            for k in 1..=self.at.objective.outputs() {
                add_scaled(&mut sum, weight(k), &self.of(quantity.at(k)));
            }
            sum
        };
        let b = |unit, input| self.weight(Weight { layer: 1, unit, input });
        let at = &*self.at;
        match factor.quantity {
            Phi => self.basis_function(index),
            X => gather(at, &|part| if index == 1 { &part.batch.x1 } else { &part.batch.x2 }),
            Y => gather(at, &|part| column(&part.pass.hidden[0].y, index)),
            Nu => gather(at, &|part| column(&part.pass.hidden[0].nu, index - 1)),
            Bend => map(Y, |y| 1.0 - 2.0 * y),
            Sigma => over_outputs(Delta, &|k| b(k, index)),
            Chi => over_outputs(Omega, &|k| b(k, index) * b(k, second)),
            Logit => gather(at, &|part| column(&part.pass.logits, index - 1)),
            NewLogit => {
                let after = self.after_step.as_ref().unwrap_or(at);
                gather(after, &|part| column(&part.pass.logits, index - 1))
            }
            LogitTerms => self.logit_terms(index),
            Z => sigmoid(map(Logit, |u| u)),
            NotZ => sigmoid(map(Logit, |u| -u)),
            LnZ => self.ln_sigmoid(index, 1.0),
            LnNotZ => self.ln_sigmoid(index, -1.0),
            T => gather(at, &|part| column(part.targets, index - 1)),
            NotT => map(T, |t| 1.0 - t),
            Delta => gather(at, &|part| column(&part.fit.delta, index - 1)),
            Omega => gather(at, &|part| column(&part.fit.omega, index - 1)),
            A | B | W | Alpha | Penalty | NewW => unreachable!("these are constants"),
        }
    }

    /// `ln σ(±u)` for output `k`, as `min(±u, 0) − ln(1 + exp(−|u|))`.
    fn ln_sigmoid(&self, k: usize, sign: f64) -> Vec<f64> {
        let logits = self.of(Quantity::Logit.at(k));
        let mut values = logits.to_vec();
        map_lanes(&logits, [&mut values], |u| {
            [(u * sign).min(f64x4::ZERO) - exp_of_negative(u.abs(), 708.0).ln_1p()]
        });
        values
    }

    fn logit_terms(&self, k: usize) -> Vec<f64> {
        let (at, after) = (&*self.at, self.after_step.as_ref().unwrap_or(&self.at));
        let mut sizes = vec![0.0; self.points()];
        for (part, sizes) in at.parts().zip(sizes.chunks_mut(BATCH)) {
            let design = at.jacobian(part, k - 1);
            for (j, &i) in at.objective.model.support(k - 1).iter().enumerate() {
                let weight = at.weights[i].abs() + after.weights[i].abs();
                for (size, phi) in sizes.iter_mut().zip(column(&design, j)) {
                    *size += weight * phi.abs();
                }
            }
        }
        sizes
    }

    fn basis_function(&self, place: usize) -> Vec<f64> {
        let objective = &self.at.objective;
        let k = objective.weight(place).unit;
        let support = objective.model.support(k - 1);
        let j = support.partition_point(|&weight| weight < objective.active[place]);
        let mut values = Vec::with_capacity(self.points());
        for part in self.at.parts() {
            values.extend_from_slice(column(&self.at.jacobian(part, k - 1), j));
        }
        values
    }
}

fn gather(at: &Evaluation, pick: &dyn Fn(Part) -> &[f64]) -> Vec<f64> {
    let mut values = Vec::with_capacity(at.objective.points());
    at.parts().for_each(|part| values.extend_from_slice(pick(part)));
    values
}
