//! `F = Σ JᵀΩJ`, as the Gram matrix of the rows `SᵀJ`, where `Ω = SSᵀ`.

use super::{Evaluation, Objective, Part};
use crate::job::pause;
use crate::linalg::{Matrix, Panels, column, column_mut, mirror_lower};
use std::borrow::Cow;
use std::ops::Range;

/// What one column of `S` gives for a batch: row `p` of `values`, times `scale[p]`.
pub struct RootRows<'a> {
    /// The weight of each column.
    pub weights: Cow<'a, [usize]>,
    pub values: Cow<'a, Matrix>,
    pub scale: Vec<f64>,
}

impl RootRows<'_> {
    /// Adds to each sum the lower triangle of the Gram matrix of its columns.
    async fn add_grams(&self, groups: &mut [(Matrix, Range<usize>)]) {
        for (sum, group) in groups {
            Panels::scaled(&self.values, group.clone(), &self.scale).add_gram(sum).await;
        }
    }
}

impl Objective {
    /// The weights that any output depends on, in order.
    fn whole_support(&self) -> Vec<usize> {
        let mut weights: Vec<usize> = vec![];
        for k in 0..self.outputs() {
            // Outputs share their first weights, and their own come after those of the last.
            let last = weights.last().copied();
            weights.extend(self.model.support(k).iter().filter(|&&i| Some(i) > last));
        }
        weights
    }
}

impl Evaluation {
    pub fn root_rows<'a>(&'a self, part: Part<'a>) -> Box<dyn Iterator<Item = RootRows<'a>> + 'a> {
        let objective = &*self.objective;
        let Some(coupling) = objective.likelihood.coupling() else {
            return Box::new((0..objective.outputs()).map(move |k| self.own_rows(part, k)));
        };
        let jacobians: Vec<_> = (0..objective.outputs()).map(|k| self.jacobian(part, k)).collect();
        let weights = objective.whole_support();
        Box::new(coupling.root(&part.pass.logits).into_iter().map(move |root| {
            let mut values = Matrix::zeros(root.nrows(), weights.len());
            for (k, jacobian) in jacobians.iter().enumerate() {
                for (j, i) in objective.model.support(k).iter().enumerate() {
                    let sums = column_mut(&mut values, weights.partition_point(|other| other < i));
                    let terms = column(&root, k).iter().zip(column(jacobian, j));
                    sums.iter_mut().zip(terms).for_each(|(sum, (s, slope))| *sum += s * slope);
                }
            }
            let (weights, scale) = (weights.clone().into(), vec![1.0; root.nrows()]);
            RootRows { weights, values: Cow::Owned(values), scale }
        }))
    }

    /// `√ω_k ∇u_k`: what the diagonal of `Ω` gives for one output.
    fn own_rows<'a>(&'a self, part: Part<'a>, k: usize) -> RootRows<'a> {
        RootRows {
            weights: self.objective.model.support(k).into(),
            values: self.jacobian(part, k),
            scale: column(&part.fit.omega, k).iter().map(|omega| omega.sqrt()).collect(),
        }
    }

    /// `ΦᵀBΦ`; Kurita's 229–232; PRML 4.110.
    pub(crate) async fn fisher(&self) -> Matrix {
        let mut fisher = self.fisher_within(&|all| std::iter::once(0..all.len()).collect()).await;
        if self.objective.nature.is_linear {
            self.add_between_outputs(&mut fisher).await;
        }
        fisher
    }

    pub(crate) async fn unitwise_fisher(&self) -> Matrix {
        self.fisher_within(&|weights| self.objective.by_unit(weights)).await
    }

    /// The entries within the groups into which `split` cuts a list of weights. Outputs that share no
    /// weights are taken one at a time, which is far quicker than rows over all of them.
    async fn fisher_within(&self, split: &dyn Fn(&[usize]) -> Vec<Range<usize>>) -> Matrix {
        let objective = &self.objective;
        let is_mixed = objective.likelihood.coupling().is_some() && !objective.nature.is_linear;
        let supports: Vec<Cow<[usize]>> = if is_mixed {
            vec![objective.whole_support().into()]
        } else {
            (0..objective.outputs()).map(|k| objective.model.support(k).into()).collect()
        };
        let start = |group: Range<usize>| (Matrix::zeros(group.len(), group.len()), group);
        let mut sums: Vec<Vec<_>> = supports
            .iter()
            .map(|weights| split(weights).into_iter().map(start).collect())
            .collect();
        for part in self.parts() {
            if is_mixed {
                for rows in self.root_rows(part) {
                    rows.add_grams(&mut sums[0]).await;
                }
            } else {
                for (k, groups) in sums.iter_mut().enumerate() {
                    self.own_rows(part, k).add_grams(groups).await;
                }
            }
            pause().await;
        }
        let blocks = sums.into_iter().zip(&supports).flat_map(|(groups, weights)| {
            groups.into_iter().map(move |(sum, group)| (sum, &weights[group]))
        });
        self.assemble(blocks.collect())
    }

    /// `−Σ z_k z_n φφᵀ`, between the weights of outputs `k` and `n` of a basis model.
    async fn add_between_outputs(&self, fisher: &mut Matrix) {
        let Some(coupling) = self.objective.likelihood.coupling() else { return };
        for part in self.parts() {
            let (shares, mut earlier) = (coupling.shares(&part.pass.logits), vec![]);
            for k in 0..shares.ncols() {
                let design = self.jacobian(part, k);
                let own = Panels::scaled(&design, 0..design.ncols(), column(&shares, k));
                for (n, other) in earlier.iter().enumerate() {
                    let block = own.product(other);
                    for (j, to) in self.places(n) {
                        let (from, to) = (column(&block, j), column_mut(fisher, to));
                        self.places(k).for_each(|(i, row)| to[row] -= from[i]);
                    }
                    pause().await;
                }
                earlier.push(own);
            }
        }
        mirror_lower(fisher);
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
}
