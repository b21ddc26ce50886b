//! Layers of units `y_pj = f(Σ_i a_ji x_pi)`, each read by the next, with `x_p0 = y_p0 = 1`.
//!
//! With one layer of sigmoids it is Kurita's network, whose logits are `u_pk = Σ_j b_kj y_pj`.

mod grid_unit;
mod products;
mod residual;
mod surface;

use super::activation::{self, Activation};
use super::{Batch, Bends, Hidden, Model, Pass};
use crate::linalg::{Matrix, add_scaled, column, column_mut};
use crate::scene::{ActivationKind, Layout, Neuron};
use std::borrow::Cow;

pub struct Network {
    layout: Layout,
    kind: ActivationKind,
    activation: &'static dyn Activation,
    supports: Vec<Vec<usize>>,
}

impl Network {
    pub fn new(layout: Layout, kind: ActivationKind) -> Self {
        let (layer, hidden) = (layout.depth(), layout.layers()[layout.depth()].start);
        let support = |unit| (0..hidden).chain(layout.feeding(Neuron { layer, unit })).collect();
        let supports = (1..=layout.outputs()).map(support).collect();
        Self { layout, kind, activation: activation::of(kind), supports }
    }

    /// A unit's weights, with its bias first.
    fn weights<'a>(&self, w: &'a [f64], layer: usize, unit: usize) -> &'a [f64] {
        &w[self.layout.feeding(Neuron { layer, unit })]
    }

    /// What a layer reads, with the constant first: `x_p`, or the outputs of the layer below.
    fn read_by<'a>(&self, batch: &'a Batch, hidden: &'a [Hidden], layer: usize) -> Cow<'a, Matrix> {
        if layer > 0 {
            return Cow::Borrowed(&hidden[layer - 1].y);
        }
        batch.design(|| {
            let seen = self.layout.layers()[0].inputs;
            let columns = [&vec![1.0; batch.rows()][..], &batch.x1, &batch.x2];
            Matrix::from_vec(batch.rows(), seen, columns[..seen].concat())
        })
    }

    /// The weighted sum into each unit of a layer.
    fn sums(&self, w: &[f64], layer: usize, inputs: &Matrix) -> Matrix {
        let (rows, units) = (inputs.nrows(), self.layout.layers()[layer].units);
        let mut sums = Vec::with_capacity(rows * units);
        for unit in 1..=units {
            let (weights, first) = (self.weights(w, layer, unit), sums.len());
            sums.resize(first + rows, weights[0]);
            // Two inputs at a time halve the passes over the sums.
            let (pairs, odd) = weights[1..].as_chunks::<2>();
            for (n, [a, b]) in pairs.iter().enumerate() {
                let both = column(inputs, 2 * n + 1).iter().zip(column(inputs, 2 * n + 2));
                sums[first..].iter_mut().zip(both).for_each(|(s, (x, y))| *s = *s + a * x + b * y);
            }
            if let [last] = odd {
                add_scaled(&mut sums[first..], *last, column(inputs, weights.len() - 1));
            }
        }
        Matrix::from_vec(rows, units, sums)
    }

    /// Back-propagation: from slopes by a layer's sums, to slopes by the outputs of the layer below.
    fn back(&self, w: &[f64], layer: usize, slopes: &Matrix) -> Matrix {
        let mut below = Matrix::zeros(slopes.nrows(), self.layout.layers()[layer - 1].units);
        for j in 0..slopes.ncols() {
            for (i, &weight) in self.weights(w, layer, j + 1)[1..].iter().enumerate() {
                add_scaled(column_mut(&mut below, i), weight, column(slopes, j));
            }
        }
        below
    }
}

fn times<'a>(left: &'a [f64], right: &'a [f64]) -> impl Iterator<Item = f64> + 'a {
    left.iter().zip(right).map(|(l, r)| l * r)
}

/// Entry by entry.
fn multiplied(mut left: Matrix, right: &Matrix) -> Matrix {
    left.as_mut_slice().iter_mut().zip(right.as_slice()).for_each(|(l, r)| *l *= r);
    left
}

impl Model for Network {
    fn support(&self, k: usize) -> &[usize] {
        &self.supports[k]
    }

    fn forward(&self, w: &[f64], batch: &Batch) -> Pass {
        let (rows, depth) = (batch.rows(), self.layout.depth());
        let mut hidden = Vec::with_capacity(depth);
        for layer in 0..depth {
            let sums = self.sums(w, layer, &self.read_by(batch, &hidden, layer));
            let mut y = Matrix::from_element(rows, sums.ncols() + 1, 1.0);
            let mut nu = Matrix::zeros(rows, sums.ncols());
            self.activation.apply(
                sums.as_slice(),
                &mut y.as_mut_slice()[rows..],
                nu.as_mut_slice(),
            );
            hidden.push(Hidden { y, nu });
        }
        Pass { logits: self.sums(w, depth, &hidden[depth - 1].y), hidden }
    }

    /// With one hidden layer, `∂u_pk/∂a_ji = b_kj ν_pj x_pi` and `∂u_pk/∂b_kj = y_pj`. Weighted by `δ`
    /// they are 222 and 223, and their products weighted by `ω` are 229–232.
    fn jacobian<'a>(&self, w: &[f64], batch: &'a Batch, pass: &Pass, k: usize) -> Cow<'a, Matrix> {
        let (depth, columns) = (self.layout.depth(), self.supports[k].len());
        let last = &pass.hidden[depth - 1];
        let mut into_last = Vec::with_capacity(last.nu.len());
        for (j, b_kj) in self.weights(w, depth, k + 1)[1..].iter().enumerate() {
            into_last.extend(column(&last.nu, j).iter().map(|nu| b_kj * nu));
        }
        // The logit's slopes by each layer's sums, from the last layer down.
        let mut slopes = vec![Matrix::from_vec(batch.rows(), last.nu.ncols(), into_last)];
        for layer in (1..depth).rev() {
            let by_outputs = self.back(w, layer, &slopes[slopes.len() - 1]);
            slopes.push(multiplied(by_outputs, &pass.hidden[layer - 1].nu));
        }
        let mut values = Vec::with_capacity(batch.rows() * columns);
        for (layer, slopes) in slopes.iter().rev().enumerate() {
            let inputs = self.read_by(batch, &pass.hidden, layer);
            for j in 0..slopes.ncols() {
                values.extend_from_slice(column(slopes, j));
                for i in 1..inputs.ncols() {
                    values.extend(times(column(slopes, j), column(&inputs, i)));
                }
            }
        }
        values.extend_from_slice(last.y.as_slice());
        Cow::Owned(Matrix::from_vec(batch.rows(), columns, values))
    }

    fn inputs<'a>(&self, batch: &'a Batch, pass: &'a Pass, layer: usize) -> Cow<'a, Matrix> {
        self.read_by(batch, &pass.hidden, layer)
    }

    fn blames(&self, w: &[f64], pass: &Pass, seeds: &Matrix) -> Vec<Matrix> {
        let mut blames = vec![seeds.clone()];
        for (layer, hidden) in pass.hidden.iter().enumerate().rev() {
            blames.insert(0, multiplied(self.back(w, layer + 1, &blames[0]), &hidden.nu));
        }
        blames
    }

    fn push_forward(&self, w: &[f64], v: &[f64], batch: &Batch, pass: &Pass) -> Matrix {
        self.moved_sums(w, v, batch, pass).pop().expect("there is an output layer")
    }

    fn pull_back(&self, w: &[f64], batch: &Batch, pass: &Pass, seeds: &Matrix, sum: &mut [f64]) {
        for (layer, blames) in self.blames(w, pass, seeds).iter().enumerate() {
            self.add_correlations(layer, blames, &self.inputs(batch, pass, layer), 0, sum);
        }
    }

    fn bend_along(
        &self,
        w: &[f64],
        v: &[f64],
        batch: &Batch,
        pass: &Pass,
        delta: &Matrix,
        sum: &mut [f64],
    ) {
        self.add_residual_times(w, v, batch, pass, delta, sum);
    }

    fn bends<'a>(
        &'a self,
        w: &'a [f64],
        batch: &'a Batch,
        pass: &'a Pass,
        delta: &Matrix,
    ) -> Option<Bends<'a>> {
        let blame = residual::Blame::new(self, w, batch, pass, delta);
        Some(Box::new(move |neuron| blame.bend(neuron)))
    }

    fn surface(&self, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>> {
        surface::logits(self, w, xs, ys)
    }
}
