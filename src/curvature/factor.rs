//! Factors of `F + A`, which keep their accuracy where the features are all but dependent.

use crate::linalg::{Cholesky, Factor, Matrix, Panels, Vector, column};
use crate::model::BATCH;
use crate::objective::{Evaluation, RootRows};
use std::ops::Range;

/// As a share of the diagonal: enough for a refined factor to see, and no more.
const STIFFNESS: f64 = 1e-16;

impl Evaluation {
    /// Factors one diagonal block of `matrix`, which is `F + A`, with `damping` added to its diagonal.
    /// `None` if that is singular, as far as f64 can tell.
    pub async fn factor(
        &self,
        matrix: &Matrix,
        block: Range<usize>,
        damping: f64,
    ) -> Option<Factor> {
        let plain = Cholesky::of_block(matrix, block.clone(), |_| damping).await.map(Factor::from);
        let diagonal: Vec<f64> = block.clone().map(|i| matrix[(i, i)] + damping).collect();
        // Without a prior the matrix may truly be singular, and refining it would hide that.
        if !self.objective.has_prior()
            || plain.as_ref().is_some_and(|plain| plain.is_sound(&diagonal))
        {
            return plain;
        }
        self.refined(matrix, block, damping, Matrix::zeros(0, 0)).await
    }

    /// A factor to step with. Only the prior curves a softmax along "add the same to every logit",
    /// and beside huge features f64 cannot see it. That direction, which changes no output, is then
    /// made stiffer.
    pub async fn step_factor(
        &self,
        matrix: &Matrix,
        block: Range<usize>,
        damping: f64,
    ) -> Option<Factor> {
        let exact = self.factor(matrix, block.clone(), damping).await;
        let objective = &self.objective;
        if exact.is_some() || !objective.has_prior() || block.len() < objective.size() {
            return exact;
        }
        let shifts = self.shifts();
        if shifts.is_empty() {
            return None;
        }
        let mut stiffening = Matrix::zeros(block.len(), shifts.len());
        for (j, places) in shifts.iter().enumerate() {
            let size = (STIFFNESS * places.iter().map(|&i| matrix[(i, i)]).sum::<f64>()).sqrt();
            places.iter().for_each(|&i| stiffening[(i, j)] = size);
        }
        let stiffer = matrix + Panels::new(&stiffening.transpose()).gram().await;
        self.refined(&stiffer, block, damping, stiffening).await
    }

    /// For each function of a softmax that every output has, the places of its weights.
    fn shifts(&self) -> Vec<Vec<usize>> {
        let objective = &self.objective;
        let functions = self.weights.len() / objective.outputs();
        let places =
            |j| (0..objective.outputs()).map(|k| objective.place(k * functions + j)).collect();
        (0..functions).filter(|_| objective.nature.ignores_shift).filter_map(places).collect()
    }

    /// What a basis model's prior would gain by those shifts alone, which a stiffened step hides.
    pub fn gain_by_shifts(&self) -> f64 {
        let (alpha, weights) = (&self.objective.alpha, self.active_weights());
        let gain = |places: &Vec<usize>| {
            let pull: f64 = places.iter().map(|&i| alpha[i] * weights[i]).sum();
            0.5 * pull * pull / places.iter().map(|&i| alpha[i]).sum::<f64>()
        };
        self.shifts().iter().map(gain).sum()
    }

    /// From the rows of the data and the prior, and the columns of `more`.
    async fn refined(
        &self,
        matrix: &Matrix,
        block: Range<usize>,
        damping: f64,
        more: Matrix,
    ) -> Option<Factor> {
        let mut gram = matrix.view_range(block.clone(), block.clone()).into_owned();
        gram.set_diagonal(&gram.diagonal().add_scalar(damping));
        let block = &block;
        let rows = || {
            let roots = self.parts().flat_map(|part| self.root_rows(part));
            let data = roots.filter_map(|rows| self.data_rows(rows, block));
            data.chain(
                block.clone().step_by(BATCH).map(|first| self.prior_rows(first, block, damping)),
            )
            .chain((!more.is_empty()).then(|| more.clone()))
        };
        Factor::refined(gram, rows).await
    }

    /// What Newton's step promises to gain, given a factor of `−H`, and whether some point would lose
    /// much of its curvature on the way. The promise then does not hold.
    pub async fn promise(&self, factor: &Factor, gradient: &Vector) -> (f64, bool) {
        let mut step = gradient.clone();
        factor.solve(step.as_mut_slice());
        let lets_go = self.moved(&step, 1.0).await.is_none_or(|there| self.is_let_go_at(&there));
        (0.5 * gradient.dot(&step), lets_go)
    }

    /// The rows as columns, within the block. `None` if they have no weight there.
    fn data_rows(&self, root: RootRows, block: &Range<usize>) -> Option<Matrix> {
        let mut rows = None;
        for (j, &weight) in root.weights.iter().enumerate() {
            let Some(place) = self.objective.place(weight).filter(|it| block.contains(it)) else {
                continue;
            };
            let rows = rows.get_or_insert_with(|| Matrix::zeros(block.len(), root.scale.len()));
            for (p, (slope, scale)) in column(&root.values, j).iter().zip(&root.scale).enumerate() {
                rows[(place - block.start, p)] = scale * slope * self.objective.multiplier.sqrt();
            }
        }
        rows
    }

    /// A batch of the columns of `√(A + λI)`.
    fn prior_rows(&self, first: usize, block: &Range<usize>, damping: f64) -> Matrix {
        let places = first..block.end.min(first + BATCH);
        let mut rows = Matrix::zeros(block.len(), places.len());
        for place in places {
            rows[(place - block.start, place - first)] =
                (self.objective.alpha[place] + damping).sqrt();
        }
        rows
    }
}
