//! The parts of `F` that need only each layer's inputs `a` and the slopes `s` by its sums.
//!
//! A weight's score is `s_j a_i`. The mean over the model's labels is exact, because `Ω = SSᵀ` makes it
//! a sum over the columns of `S`.

use super::{Evaluation, Part};
use crate::job::pause;
use crate::linalg::{Matrix, Panels, Vector, column, column_mut, mirror_lower};
use crate::scene::Neuron;

/// K-FAC takes one layer's block of `F` for `slopes ⊗ inputs` (Martens and Grosse, 2015).
pub struct Factors {
    /// `Σ_p E[s sᵀ]`.
    pub slopes: Matrix,
    /// `Σ_p a aᵀ / N`.
    pub inputs: Matrix,
}

impl Evaluation {
    /// Each column of `S`, for every point.
    fn roots(&self, part: Part) -> Vec<Matrix> {
        if let Some(coupling) = self.objective.likelihood.coupling() {
            return coupling.root(&part.pass.logits);
        }
        let omega = &part.fit.omega;
        let own = |k: usize| {
            let mut root = Matrix::zeros(omega.nrows(), omega.ncols());
            column_mut(&mut root, k)
                .iter_mut()
                .zip(column(omega, k))
                .for_each(|(root, o)| *root = o.sqrt());
            root
        };
        (0..omega.ncols()).map(own).collect()
    }

    /// The place of the weight from a column of a layer's inputs to its unit `j`, from 0.
    fn place_in(&self, layer: usize, j: usize, column: usize) -> Option<usize> {
        let objective = &self.objective;
        objective.place(
            objective.layout.feeding(Neuron { layer, unit: j + 1 }).start
                + objective.model.offset(column),
        )
    }

    /// `F_ii = Σ_p E[s_j²] a_i²`.
    pub async fn fisher_diagonal(&self) -> Vector {
        let (objective, model) = (&self.objective, &self.objective.model);
        let mut diagonal = Vector::zeros(objective.size());
        for part in self.parts() {
            let zeros = |units| Matrix::zeros(part.batch.rows(), units);
            let mut squares: Vec<Matrix> =
                objective.layout.layers().iter().map(|it| zeros(it.units)).collect();
            for root in self.roots(part) {
                for (sum, slopes) in
                    squares.iter_mut().zip(model.blames(&self.weights, part.pass, &root))
                {
                    sum.as_mut_slice()
                        .iter_mut()
                        .zip(slopes.as_slice())
                        .for_each(|(sum, s)| *sum += s * s);
                }
            }
            for (layer, squares) in squares.iter().enumerate() {
                let mut inputs = model.inputs(part.batch, part.pass, layer).into_owned();
                inputs.as_mut_slice().iter_mut().for_each(|a| *a *= *a);
                let sums = Panels::new(&inputs).product(&Panels::new(squares));
                for j in 0..sums.ncols() {
                    for (i, sum) in column(&sums, j).iter().enumerate() {
                        if let Some(place) = self.place_in(layer, j, i) {
                            diagonal[place] += objective.multiplier * sum;
                        }
                    }
                }
            }
            pause().await;
        }
        diagonal
    }

    /// For each layer. There are none without points.
    pub async fn factors(&self) -> Vec<Factors> {
        let (objective, model) = (&self.objective, &self.objective.model);
        let mut all: Vec<Factors> = vec![];
        for part in self.parts() {
            for (layer, own) in objective.layout.layers().iter().enumerate() {
                let inputs = model.inputs(part.batch, part.pass, layer);
                if all.len() == layer {
                    let square = |size| Matrix::zeros(size, size);
                    all.push(Factors { slopes: square(own.units), inputs: square(inputs.ncols()) });
                }
                Panels::new(&inputs).add_gram(&mut all[layer].inputs).await;
            }
            for root in self.roots(part) {
                for (factors, slopes) in
                    all.iter_mut().zip(model.blames(&self.weights, part.pass, &root))
                {
                    Panels::new(&slopes).add_gram(&mut factors.slopes).await;
                }
                pause().await;
            }
        }
        for Factors { slopes, inputs } in &mut all {
            *slopes *= objective.multiplier;
            *inputs /= objective.points() as f64;
            mirror_lower(slopes);
            mirror_lower(inputs);
        }
        all
    }

    /// The products of the factors, written out over the active weights.
    pub(super) async fn kfac(&self) -> Matrix {
        let mut matrix = Matrix::zeros(self.objective.size(), self.objective.size());
        for (layer, Factors { slopes, inputs }) in self.factors().await.iter().enumerate() {
            let pairs = (0..slopes.ncols()).flat_map(|j| (0..inputs.ncols()).map(move |i| (j, i)));
            let weights: Vec<_> =
                pairs.filter_map(|(j, i)| Some((self.place_in(layer, j, i)?, j, i))).collect();
            for &(place, j, i) in &weights {
                let (slopes, inputs) = (column(slopes, j), column(inputs, i));
                let entries = column_mut(&mut matrix, place);
                weights.iter().for_each(|&(row, m, l)| entries[row] = slopes[m] * inputs[l]);
            }
        }
        matrix
    }
}
