//! The gradient and the curvature matrices, each written once for all models.
//!
//! With `u_pk` the logits: `∇ln p = Σ δ ∇u − Aw`, `F = Σ ω ∇u ∇uᵀ`, `R = Σ δ ∇∇u` and
//! `H = −(F + A) + R`.

use super::{Evaluation, Part};
use crate::job::pause;
use crate::linalg::{Matrix, Panels, Vector, column, column_mut, dot, mirror_lower};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum MatrixKind {
    /// `H`, not `−H`. It alone includes the prior.
    Hessian,
    Fisher,
    Residual,
    UnitwiseFisher,
    EmpiricalFisher,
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
        0..self.objective.model.outputs()
    }

    /// `Φᵀ(t − y) − Aw` (PRML 7.110); Kurita's 222 and 223.
    pub async fn gradient(&self) -> Vector {
        let mut gradient = -self.objective.alpha.component_mul(&self.active_weights());
        for part in self.parts() {
            for k in self.outputs() {
                let (jacobian, delta) = (self.jacobian(part, k), column(&part.fit.delta, k));
                self.places(k)
                    .for_each(|(j, place)| gradient[place] += dot(delta, column(&jacobian, j)));
            }
            pause().await;
        }
        gradient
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
        match kind {
            MatrixKind::Hessian | MatrixKind::Fisher => self.fisher().await,
            MatrixKind::Residual => self.residual().await,
            MatrixKind::UnitwiseFisher => self.unitwise_fisher().await,
            MatrixKind::EmpiricalFisher => self.empirical_fisher().await,
        }
    }

    pub(crate) async fn minus_hessian(&self) -> Matrix {
        self.curvature(MatrixKind::Hessian).await
    }

    /// `ΦᵀBΦ`; Kurita's 229–232.
    pub(crate) async fn fisher(&self) -> Matrix {
        self.fisher_within(|support| std::iter::once(0..support.len()).collect()).await
    }

    pub(crate) async fn unitwise_fisher(&self) -> Matrix {
        self.fisher_within(|support| self.objective.by_unit(support)).await
    }

    /// `Σ ω ∇u ∇uᵀ`, within the groups into which `split` cuts each output's weights.
    async fn fisher_within(&self, split: impl Fn(&[usize]) -> Vec<Range<usize>>) -> Matrix {
        let model = &self.objective.model;
        let start = |group: Range<usize>| (Matrix::zeros(group.len(), group.len()), group);
        let mut sums: Vec<Vec<_>> = self
            .outputs()
            .map(|k| split(model.support(k)).into_iter().map(start).collect())
            .collect();
        for part in self.parts() {
            for (k, groups) in sums.iter_mut().enumerate() {
                let jacobian = self.jacobian(part, k);
                let roots: Vec<f64> = column(&part.fit.omega, k).iter().map(|o| o.sqrt()).collect();
                for (sum, group) in groups {
                    Panels::scaled(&jacobian, group.clone(), &roots).add_gram(sum).await;
                }
            }
            pause().await;
        }
        let blocks = sums.into_iter().enumerate().flat_map(|(k, groups)| {
            groups.into_iter().map(move |(sum, group)| (sum, &model.support(k)[group]))
        });
        self.assemble(blocks.collect())
    }

    /// Adds lower triangles, each over its own weights, into one symmetric matrix.
    fn assemble(&self, mut blocks: Vec<(Matrix, &[usize])>) -> Matrix {
        let (size, place) = (self.objective.size(), &self.objective.place);
        let mut whole = match &blocks[..] {
            [(_, weights)] if **weights == self.objective.active => blocks.remove(0).0,
            _ => Matrix::zeros(size, size),
        };
        for (block, weights) in blocks {
            let places: Vec<_> =
                weights.iter().enumerate().filter_map(|(j, &i)| Some((j, place[i]?))).collect();
            for (n, &(j, to)) in places.iter().enumerate() {
                let (from, to) = (column(&block, j), column_mut(&mut whole, to));
                places[n..].iter().for_each(|&(i, row)| to[row] += from[i]);
            }
        }
        mirror_lower(&mut whole);
        whole
    }

    pub(crate) async fn residual(&self) -> Matrix {
        let mut matrix = Matrix::zeros(self.objective.size(), self.objective.size());
        self.add_residual(&mut matrix, 1.0).await;
        matrix
    }

    async fn add_residual(&self, matrix: &mut Matrix, sign: f64) {
        for part in self.parts() {
            self.visit_residual(part, &mut |i, j, left, right| {
                matrix[(i, j)] += sign * dot(left, right);
                matrix[(j, i)] = matrix[(i, j)];
            });
            pause().await;
        }
    }

    /// The model's residual terms, by place among the active weights.
    pub fn visit_residual(&self, part: Part, visit: crate::model::Visit) {
        let (model, place) = (&self.objective.model, &self.objective.place);
        model.residual(
            &self.weights,
            part.batch,
            part.pass,
            &part.fit.delta,
            &mut |i, j, left, right| {
                if let (Some(i), Some(j)) = (place[i], place[j]) {
                    visit(i, j, left, right);
                }
            },
        );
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
