//! The curvature matrices, each written once for all models and likelihoods.
//!
//! With `J` the Jacobian of the logits `u`: `∇ln p = Σ Jᵀδ − Aw`, `F = Σ JᵀΩJ`, `R = Σ δ ∇∇u` and
//! `H = −(F + A) + R`.

use super::{Evaluation, Objective, Part};
use crate::job::pause;
use crate::linalg::{Matrix, Panels, column, column_mut, dot, mirror_lower};
use crate::model::Bend;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;
use tsify::Tsify;

/// Up to this many rows of `R` at a time, packing them for the product kernel does not pay.
const FEW_ROWS: usize = 20;

/// `Lab::matrix` gives `H` itself, and the others without the prior. A step and the page use `−H`, and
/// add `A` to each Fisher matrix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum MatrixKind {
    Hessian,
    Fisher,
    Residual,
    UnitwiseFisher,
    EmpiricalFisher,
    Kfac,
}

impl Evaluation {
    pub fn jacobian<'a>(&self, part: Part<'a>, k: usize) -> Cow<'a, Matrix> {
        self.objective.model.jacobian(&self.weights, part.batch, part.pass, k)
    }

    /// The columns of output `k`'s Jacobian that belong to active weights, with their places.
    pub fn places(&self, k: usize) -> impl Iterator<Item = (usize, usize)> {
        let support = self.objective.model.support(k).iter().enumerate();
        support.filter_map(|(column, &i)| Some((column, self.objective.place[i]?)))
    }

    fn outputs(&self) -> Range<usize> {
        0..self.objective.outputs()
    }

    /// As `Lab::matrix` gives it: `H` with its own sign, and the others without the prior.
    pub(crate) async fn matrix(&self, kind: MatrixKind) -> Matrix {
        match kind {
            MatrixKind::Hessian => -self.curvature(kind).await,
            _ => self.of_data(kind).await,
        }
    }

    /// As a step uses it and the page shows it: with the prior, and signed so that `−H = (F + A) − R`.
    /// That is `ΦᵀBΦ + A` (PRML 7.111); for a network, minus Kurita's 224–227, plus `A`.
    pub(crate) async fn curvature(&self, kind: MatrixKind) -> Matrix {
        let mut matrix = self.of_data(kind).await;
        if kind != MatrixKind::Residual {
            for (i, alpha) in self.objective.alpha.iter().enumerate() {
                matrix[(i, i)] += alpha;
            }
        }
        if kind == MatrixKind::Hessian {
            self.add_residual(&mut matrix, -1.0).await;
        }
        matrix
    }

    /// The sum over points that each matrix begins from.
    async fn of_data(&self, kind: MatrixKind) -> Matrix {
        let mut sum = match kind {
            MatrixKind::Residual => return self.residual().await,
            MatrixKind::Kfac => return self.kfac().await,
            MatrixKind::Hessian | MatrixKind::Fisher => self.fisher().await,
            MatrixKind::UnitwiseFisher => self.unitwise_fisher().await,
            MatrixKind::EmpiricalFisher => self.empirical_fisher().await,
        };
        if self.objective.multiplier != 1.0 {
            sum *= self.objective.multiplier;
        }
        sum
    }

    pub(crate) async fn minus_hessian(&self) -> Matrix {
        self.curvature(MatrixKind::Hessian).await
    }

    pub(crate) async fn residual(&self) -> Matrix {
        let mut matrix = Matrix::zeros(self.objective.size(), self.objective.size());
        self.add_residual(&mut matrix, 1.0).await;
        matrix
    }

    async fn add_residual(&self, matrix: &mut Matrix, sign: f64) {
        let Objective { model, layout, place, multiplier, .. } = &*self.objective;
        for part in self.parts() {
            let Some(bends) = model.bends(&self.weights, part.batch, part.pass, &part.fit.delta)
            else {
                return;
            };
            for neuron in layout.hidden_neurons() {
                let Bend { rows, terms, inputs } = bends(neuron);
                let is_large = rows.len() > FEW_ROWS;
                let block = is_large.then(|| Panels::new(&terms).product(&Panels::new(&inputs)));
                for (input, weight) in layout.feeding(neuron).enumerate() {
                    for (r, &row) in rows.iter().enumerate().filter(|&(_, &row)| row >= weight) {
                        let (Some(i), Some(j)) = (place[row], place[weight]) else { continue };
                        let sum = match &block {
                            Some(block) => block[(r, input)],
                            None => dot(column(&terms, r), column(&inputs, input)),
                        };
                        matrix[(i, j)] += sign * multiplier * sum;
                        matrix[(j, i)] = matrix[(i, j)];
                    }
                }
                if is_large {
                    pause().await;
                }
            }
            pause().await;
        }
    }

    /// Row `p` is `∇l_p`, the gradient of that point's log likelihood.
    pub fn scores(&self, part: Part) -> Matrix {
        let mut scores = Matrix::zeros(part.batch.rows(), self.objective.size());
        for k in self.outputs() {
            let (jacobian, delta) = (self.jacobian(part, k), column(&part.fit.delta, k));
            for (j, place) in self.places(k) {
                let terms = delta.iter().zip(column(&jacobian, j));
                column_mut(&mut scores, place)
                    .iter_mut()
                    .zip(terms)
                    .for_each(|(s, (d, u))| *s += d * u);
            }
        }
        scores
    }

    /// `Σ_p ∇l_p ∇l_pᵀ`, with the observed labels.
    pub(crate) async fn empirical_fisher(&self) -> Matrix {
        let mut sum = Matrix::zeros(self.objective.size(), self.objective.size());
        for part in self.parts() {
            Panels::new(&self.scores(part)).add_gram(&mut sum).await;
            pause().await;
        }
        mirror_lower(&mut sum);
        sum
    }
}
