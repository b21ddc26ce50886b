//! A network's derivatives along one direction `v`, at the cost of a few passes (Pearlmutter, 1994).

use super::{Network, multiplied, times};
use crate::linalg::{Matrix, add_scaled, column, column_mut, dot};
use crate::model::{Batch, Model, Pass};
use crate::scene::Neuron;

impl Network {
    /// `ṡ` for each layer: how its sums change as the weights move along `v`.
    pub(super) fn moved_sums(
        &self,
        w: &[f64],
        v: &[f64],
        batch: &Batch,
        pass: &Pass,
    ) -> Vec<Matrix> {
        let mut moved: Vec<Matrix> = vec![];
        for layer in 0..=self.layout.depth() {
            let mut sums = self.sums(v, layer, &self.inputs(batch, pass, layer));
            if let Some(below) = moved.last() {
                let outputs = multiplied(below.clone(), &pass.hidden[layer - 1].nu);
                for j in 0..sums.ncols() {
                    for (i, &weight) in self.weights(w, layer, j + 1)[1..].iter().enumerate() {
                        add_scaled(column_mut(&mut sums, j), weight, column(&outputs, i));
                    }
                }
            }
            moved.push(sums);
        }
        moved
    }

    /// Adds `Σ_p blame_pj input_pi` to each weight of a layer. The inputs are numbered from `first`.
    pub(super) fn add_correlations(
        &self,
        layer: usize,
        blames: &Matrix,
        inputs: &Matrix,
        first: usize,
        sum: &mut [f64],
    ) {
        for j in 0..blames.ncols() {
            let own = &mut sum[self.layout.feeding(Neuron { layer, unit: j + 1 })][first..];
            for (i, total) in own.iter_mut().enumerate() {
                *total += dot(column(blames, j), column(inputs, i));
            }
        }
    }

    /// The change in `Σ e_j y_i` with `δ` held still, which is `Σ ė_j y_i + e_j ẏ_i`.
    pub(super) fn add_residual_times(
        &self,
        w: &[f64],
        v: &[f64],
        batch: &Batch,
        pass: &Pass,
        delta: &Matrix,
        sum: &mut [f64],
    ) {
        let (blames, moved) = (self.blames(w, pass, delta), self.moved_sums(w, v, batch, pass));
        let [constant, factor] = self.activation.bend();
        let mut above = Matrix::zeros(delta.nrows(), delta.ncols());
        for (layer, hidden) in pass.hidden.iter().enumerate().rev() {
            let outputs = multiplied(moved[layer].clone(), &hidden.nu);
            self.add_correlations(layer + 1, &blames[layer + 1], &outputs, 1, sum);
            let by_outputs =
                self.back(w, layer + 1, &above) + self.back(v, layer + 1, &blames[layer + 1]);
            let mut own = multiplied(by_outputs, &hidden.nu);
            let bent = times(blames[layer].as_slice(), moved[layer].as_slice());
            let outputs = &hidden.y.as_slice()[batch.rows()..];
            for ((own, bent), y) in own.as_mut_slice().iter_mut().zip(bent).zip(outputs) {
                *own += bent * (constant + factor * y);
            }
            self.add_correlations(layer, &own, &self.inputs(batch, pass, layer), 0, sum);
            above = own;
        }
    }
}
