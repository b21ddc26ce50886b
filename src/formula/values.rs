//! The value of each quantity at every point.

use super::tangents::tangents;
use super::{Factor, Quantity};
use crate::likelihood::vote;
use crate::linalg::logistic::sides;
use crate::linalg::{add_scaled, column, exp_of_negative, map_lanes};
use crate::model::BATCH;
use crate::objective::{Evaluation, Part};
use crate::scene::Weight;
use std::cell::RefCell;
use std::rc::Rc;
use wide::f64x4;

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

    /// Whether the model and the likelihood make a factor zero, whatever the weights.
    pub fn is_absent(&self, Factor { quantity, indices: [k, i, j] }: Factor) -> bool {
        let objective = &self.at.objective;
        let output = |place| objective.output_fed(place);
        let misses = |place| output(place).is_some_and(|own| own != k);
        match quantity {
            Quantity::Jacobian => misses(i),
            Quantity::LogitBend => misses(i) || misses(j) || output(i).and(output(j)).is_some(),
            Quantity::Coupling => k != i && objective.likelihood.coupling().is_none(),
            _ => false,
        }
    }

    /// The value of a factor that is the same at every point.
    pub(super) fn constant(&self, factor: Factor) -> Option<f64> {
        use Quantity::*;
        let (objective, [first, second, _]) = (&self.at.objective, factor.indices);
        Some(match factor.quantity {
            Jacobian | LogitBend | Coupling if self.is_absent(factor) => 0.0,
            Beta => 1.0 / objective.likelihood.dispersion(),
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
        let factor = factor.ordered();
        if let Some((_, known)) = self.known.borrow().iter().find(|(other, _)| *other == factor) {
            return known.clone();
        }
        let values = Rc::new(self.compute(factor));
        self.known.borrow_mut().push((factor, values.clone()));
        values
    }

    /// Keeps a factor's values for every output, which cost no more than one's, and gives its own.
    fn keep_all(&self, factor: Factor, outputs: Vec<Vec<f64>>) -> Vec<f64> {
        let (mut own, [wanted, i, j]) = (vec![], factor.indices);
        for (values, k) in outputs.into_iter().zip(1..) {
            let other = Factor { indices: [k, i, j], ..factor };
            if k == wanted {
                own = values;
            } else if !self.is_absent(other) {
                self.known.borrow_mut().push((other, values.into()));
            }
        }
        own
    }

    fn compute(&self, factor: Factor) -> Vec<f64> {
        use Quantity::*;
        if let Some(value) = self.constant(factor) {
            return vec![value; self.points()];
        }
        let [index, second, third] = factor.indices;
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
        let with = |left: Factor, right: Factor, f: fn(f64, f64) -> f64| -> Vec<f64> {
            self.of(left).iter().zip(self.of(right).iter()).map(|(&a, &b)| f(a, b)).collect()
        };
        let (at, nature) = (&*self.at, self.at.objective.nature);
        match factor.quantity {
            Phi => self.basis_function(index),
            X => gather(at, &|part| if index == 1 { &part.batch.x1 } else { &part.batch.x2 }),
            Y => gather(at, &|part| column(&part.pass.hidden[second].y, index)),
            Nu => gather(at, &|part| column(&part.pass.hidden[second].nu, index - 1)),
            Bend => map(Y, |y| 1.0 - 2.0 * y),
            Sigma => over_outputs(Delta, &|k| b(k, index)),
            Chi => over_outputs(Omega, &|k| b(k, index) * b(k, second)),
            Logit => gather(at, &|part| column(&part.pass.logits, index - 1)),
            NewLogit => {
                let after = self.after_step.as_ref().unwrap_or(at);
                gather(after, &|part| column(&part.pass.logits, index - 1))
            }
            LogitTerms => self.logit_terms(index),
            Jacobian if nature.is_linear => self.basis_function(second),
            Jacobian => self.keep_all(factor, tangents(at, second, None).logits),
            LogitBend => self.keep_all(factor, tangents(at, second, Some(third)).logits),
            Z if nature.is_curve => map(Logit, |u| u),
            Z if nature.ignores_shift => map(LnZ, f64::exp),
            NotZ if nature.ignores_shift => map(Z, |z| 1.0 - z),
            LnZ if nature.ignores_shift => self.keep_all(factor, ln_softmax(at)),
            Z => sigmoid(map(Logit, |u| u)),
            NotZ => sigmoid(map(Logit, |u| -u)),
            LnZ => self.ln_sigmoid(index, 1.0),
            LnNotZ => self.ln_sigmoid(index, -1.0),
            T => gather(at, &|part| column(part.targets, index - 1)),
            NotT => map(T, |t| 1.0 - t),
            Delta => gather(at, &|part| column(&part.fit.delta, index - 1)),
            Omega => gather(at, &|part| column(&part.fit.omega, index - 1)),
            Miss => with(T.at(index), Z.at(index), |t, z| t - z),
            Coupling if index == second => map(Omega, |omega| omega),
            Coupling => with(Z.at(index), Z.at(second), |k, n| -k * n),
            A | B | W | Alpha | Beta | Penalty | NewW => unreachable!("these are constants"),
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

/// `ln z` for each class, measured against the likeliest so that a sure one keeps its digits.
fn ln_softmax(at: &Evaluation) -> Vec<Vec<f64>> {
    let mut classes = vec![vec![]; at.objective.outputs()];
    for logits in at.parts().map(|part| &part.pass.logits) {
        for p in 0..logits.nrows() {
            let likeliest = if classes.len() > 1 { vote(logits, p) } else { 0 };
            let gap = |k| logits[(p, k)] - logits[(p, likeliest)];
            let others = (0..classes.len()).filter(|&k| k != likeliest).map(|k| gap(k).exp());
            let ln_total = others.sum::<f64>().ln_1p();
            classes.iter_mut().enumerate().for_each(|(k, class)| class.push(gap(k) - ln_total));
        }
    }
    classes
}
