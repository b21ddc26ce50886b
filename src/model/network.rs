//! Kurita's network: `y_pj = σ(Σ_i a_ji x_pi)`, `z_pk = σ(Σ_j b_kj y_pj)`, with `x_p0 = y_p0 = 1`.

use super::grid_unit::{GridUnit, pixel_weight};
use super::logistic::activate;
use super::{Batch, Model, Pass, Visit, Weight};
use crate::linalg::{Matrix, add_scaled, column, column_mut};
use std::borrow::Cow;

pub struct Network {
    hidden: usize,
    supports: Vec<Vec<usize>>,
}

/// The position of `a_ji` among the weights.
fn a(j: usize, i: usize) -> usize {
    3 * (j - 1) + i
}

impl Network {
    pub fn new(hidden: usize, outputs: usize) -> Self {
        let mut network = Self { hidden, supports: vec![] };
        let support = |k| (0..3 * hidden).chain(network.b(k, 0)..network.b(k + 1, 0)).collect();
        network.supports = (0..outputs).map(support).collect();
        network
    }

    /// The position of `b_kj`, with `k` from 0.
    fn b(&self, k: usize, j: usize) -> usize {
        3 * self.hidden + k * (self.hidden + 1) + j
    }
}

/// The rows `x_p = (1, x1, x2)`.
fn inputs(batch: &Batch) -> Cow<'_, Matrix> {
    batch.design(|| {
        let values = [&vec![1.0; batch.rows()][..], &batch.x1, &batch.x2].concat();
        Matrix::from_vec(batch.rows(), 3, values)
    })
}

fn times<'a>(left: &'a [f64], right: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    left.iter().zip(right).map(|(l, r)| l * r)
}

impl Model for Network {
    fn outputs(&self) -> usize {
        self.supports.len()
    }

    fn weight(&self, index: usize) -> Weight {
        match index.checked_sub(3 * self.hidden) {
            None => Weight::A { j: index / 3 + 1, i: index % 3 },
            Some(b) => Weight::B { k: b / (self.hidden + 1) + 1, j: b % (self.hidden + 1) },
        }
    }

    fn index(&self, weight: Weight) -> usize {
        match weight {
            Weight::A { j, i } => a(j, i),
            Weight::B { k, j } => self.b(k - 1, j),
            Weight::W { .. } => unreachable!("not a network's weight"),
        }
    }

    fn support(&self, k: usize) -> &[usize] {
        &self.supports[k]
    }

    fn forward(&self, w: &[f64], batch: &Batch) -> Pass {
        let mut sums = Vec::with_capacity(batch.rows() * self.hidden);
        for &[a0, a1, a2] in w[..3 * self.hidden].as_chunks().0 {
            sums.extend(batch.x1.iter().zip(&batch.x2).map(|(x1, x2)| a0 + a1 * x1 + a2 * x2));
        }
        let (hidden, nu) = activate(&Matrix::from_vec(batch.rows(), self.hidden, sums));
        let mut logits = Matrix::zeros(batch.rows(), self.outputs());
        for k in 0..self.outputs() {
            let u = column_mut(&mut logits, k);
            u.fill(w[self.b(k, 0)]);
            (1..=self.hidden).for_each(|j| add_scaled(u, w[self.b(k, j)], column(&hidden, j - 1)));
        }
        Pass { logits, hidden, nu }
    }

    /// `∂u_pk/∂a_ji = b_kj ν_pj x_pi` and `∂u_pk/∂b_kj = y_pj`. Weighted by `δ` they are 222 and
    /// 223, and their products weighted by `ω` are 229–232.
    fn jacobian<'a>(&self, w: &[f64], batch: &'a Batch, pass: &Pass, k: usize) -> Cow<'a, Matrix> {
        let (x, columns) = (inputs(batch), self.supports[k].len());
        let mut values = Vec::with_capacity(batch.rows() * columns);
        for j in 1..=self.hidden {
            let b_kj = w[self.b(k, j)];
            for i in 0..3 {
                values.extend(times(column(&pass.nu, j - 1), column(&x, i)).map(|v| b_kj * v));
            }
        }
        values.extend_from_slice(column(&x, 0));
        values.extend_from_slice(pass.hidden.as_slice());
        Cow::Owned(Matrix::from_vec(batch.rows(), columns, values))
    }

    /// The `[m=j]` terms of 224, 225 and 226.
    fn residual(&self, w: &[f64], batch: &Batch, pass: &Pass, delta: &Matrix, visit: Visit) {
        let x = inputs(batch);
        let (mut bend, mut left) = (vec![0.0; batch.rows()], vec![]);
        for j in 1..=self.hidden {
            let (y, nu) = (column(&pass.hidden, j - 1), column(&pass.nu, j - 1));
            bend.fill(0.0);
            for k in 0..self.outputs() {
                // σ_pj = Σ_k δ_pk b_kj
                add_scaled(&mut bend, w[self.b(k, j)], column(delta, k));
                // 225, 226: δ_pk ν_pj x_pi
                left.clear();
                left.extend(times(column(delta, k), nu));
                (0..3).for_each(|i| visit(self.b(k, j), a(j, i), &left, column(&x, i)));
            }
            // 224: x_pl ν_pj (1 − 2y_pj) σ_pj x_pi
            bend.iter_mut()
                .zip(nu)
                .zip(y)
                .for_each(|((sigma, nu), y)| *sigma *= nu * (1.0 - 2.0 * y));
            for l in 0..3 {
                left.clear();
                left.extend(times(column(&x, l), &bend));
                (0..=l).for_each(|i| visit(a(j, l), a(j, i), &left, column(&x, i)));
            }
        }
    }

    fn surface(&self, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>> {
        let units: Vec<_> = (1..=self.hidden).map(|j| GridUnit::new(&w[a(j, 0)..], xs)).collect();
        let mut surfaces: Vec<_> = (0..self.outputs())
            .map(|k| vec![pixel_weight(w[self.b(k, 0)]); xs.len() * ys.len()])
            .collect();
        let mut y = vec![0.0; xs.len()];
        for (row, &x2) in ys.iter().enumerate() {
            for (j, unit) in (1..).zip(&units) {
                if let [only] = &mut surfaces[..] {
                    unit.add_row(
                        x2,
                        pixel_weight(w[self.b(0, j)]),
                        &mut only[row * xs.len()..][..xs.len()],
                    );
                    continue;
                }
                y.fill(0.0);
                unit.add_row(x2, 1.0, &mut y);
                for (k, surface) in surfaces.iter_mut().enumerate() {
                    let (u, b_kj) =
                        (&mut surface[row * xs.len()..][..xs.len()], pixel_weight(w[self.b(k, j)]));
                    u.iter_mut().zip(&y).for_each(|(u, y)| *u += b_kj * y);
                }
            }
        }
        surfaces
    }
}
