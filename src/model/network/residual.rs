//! A network's `R = Σ δ_k ∇∇u_k`, for the weights into one hidden unit at a time.
//!
//! A weight's term of the gradient is `e_j · y_i`: the blame of its unit times its input. Nudge the
//! sum into one hidden unit, with `δ` held still, and that term changes by `ė_j y_i + e_j ẏ_i`. With
//! one hidden layer, the first part is the `[m=j]` term of 224, and the second is that of 225 and 226.

use super::{Network, multiplied, times};
use crate::linalg::{Matrix, add_scaled, column, column_mut};
use crate::model::{Batch, Bend, Model, Pass};
use crate::scene::{Neuron, Weight};
use std::ops::Range;

pub struct Blame<'a> {
    network: &'a Network,
    w: &'a [f64],
    batch: &'a Batch,
    pass: &'a Pass,
    /// For each layer, `e_j`: the slope of `Σ δ_k u_k` by the sum into unit `j`. It is Kurita's
    /// `σ_pj ν_pj` in a hidden layer, and `δ_pk` in the last.
    blames: Vec<Matrix>,
}

/// How some units of a layer change under the nudge. The others do not.
struct Change {
    first_unit: usize,
    values: Matrix,
}

impl Change {
    fn units(&self) -> Range<usize> {
        self.first_unit..self.first_unit + self.values.ncols()
    }

    fn of(&self, unit: usize) -> Option<&[f64]> {
        self.units().contains(&unit).then(|| column(&self.values, unit - self.first_unit))
    }
}

impl<'a> Blame<'a> {
    pub fn new(
        network: &'a Network,
        w: &'a [f64],
        batch: &'a Batch,
        pass: &'a Pass,
        delta: &Matrix,
    ) -> Self {
        let blames = network.blames(w, pass, delta);
        Self { network, w, batch, pass, blames }
    }

    /// `ṡ` and `ẏ` in each hidden layer, from that of the nudged unit upwards.
    fn forward(&self, nudged: Neuron) -> Vec<(Matrix, Change)> {
        let (rows, hidden) = (self.batch.rows(), &self.pass.hidden);
        let own =
            Matrix::from_vec(rows, 1, column(&hidden[nudged.layer].nu, nudged.unit - 1).into());
        let mut changes = vec![(
            Matrix::from_element(rows, 1, 1.0),
            Change { first_unit: nudged.unit, values: own },
        )];
        for (layer, hidden) in hidden.iter().enumerate().skip(nudged.layer + 1) {
            let (_, below) = &changes[changes.len() - 1];
            let mut sums = Matrix::zeros(rows, hidden.nu.ncols());
            for j in 0..sums.ncols() {
                let weights = &self.network.weights(self.w, layer, j + 1)[below.units()];
                for (i, &weight) in weights.iter().enumerate() {
                    add_scaled(column_mut(&mut sums, j), weight, column(&below.values, i));
                }
            }
            let values = multiplied(sums.clone(), &hidden.nu);
            changes.push((sums, Change { first_unit: 1, values }));
        }
        changes
    }

    /// `ė` in the same layers: what comes down from above, plus the bend of each unit that moved.
    fn backward(&self, nudged: Neuron, moved: &[(Matrix, Change)]) -> Vec<Change> {
        let [constant, factor] = self.network.activation.bend();
        let mut changes: Vec<Change> = vec![];
        for (above, (sums, outputs)) in moved.iter().enumerate().rev() {
            let layer = nudged.layer + above;
            let hidden = &self.pass.hidden[layer];
            let mut change = match changes.first() {
                Some(next) => {
                    let by_outputs = self.network.back(self.w, layer + 1, &next.values);
                    Change { first_unit: 1, values: multiplied(by_outputs, &hidden.nu) }
                }
                None => Change {
                    first_unit: outputs.first_unit,
                    values: Matrix::zeros(sums.nrows(), sums.ncols()),
                },
            };
            for (n, j) in outputs.units().enumerate() {
                // 224: σ_pj ν_pj (1 − 2y_pj)
                let terms = times(column(&self.blames[layer], j - 1), column(sums, n));
                let total = column_mut(&mut change.values, j - change.first_unit);
                for ((total, term), y) in total.iter_mut().zip(terms).zip(column(&hidden.y, j)) {
                    *total += term * (constant + factor * y);
                }
            }
            changes.insert(0, change);
        }
        changes
    }

    pub fn bend(&self, nudged: Neuron) -> Bend<'a> {
        let (layout, hidden, points) = (&self.network.layout, &self.pass.hidden, self.batch.rows());
        let moved = self.forward(nudged);
        let reblamed = self.backward(nudged, &moved);
        let (mut rows, mut terms) = (vec![], Vec::with_capacity(4 * points));
        for (above, layer) in (nudged.layer..=layout.depth()).enumerate() {
            let inputs = self.network.read_by(self.batch, hidden, layer);
            let below = above.checked_sub(1).map(|below| &moved[below].1);
            let first_unit = if above == 0 { nudged.unit } else { 1 };
            for unit in first_unit..=layout.layers()[layer].units {
                let blame = column(&self.blames[layer], unit - 1);
                let new_blame = reblamed.get(above).and_then(|change| change.of(unit));
                let changed = if new_blame.is_some() {
                    0..inputs.ncols()
                } else {
                    below.map_or(0..0, Change::units)
                };
                for input in changed {
                    let first = terms.len();
                    match new_blame {
                        Some(new_blame) => terms.extend(times(new_blame, column(&inputs, input))),
                        None => terms.resize(first + points, 0.0),
                    }
                    if let Some(new_input) = below.and_then(|below| below.of(input)) {
                        // 225, 226: δ_pk ν_pj
                        terms[first..]
                            .iter_mut()
                            .zip(times(blame, new_input))
                            .for_each(|(t, x)| *t += x);
                    }
                    rows.push(layout.index(Weight { layer, unit, input }));
                }
            }
        }
        let inputs = self.network.read_by(self.batch, hidden, nudged.layer);
        Bend { terms: Matrix::from_vec(points, rows.len(), terms), rows, inputs }
    }
}
