//! Factors of `F + A`, which keep their accuracy where the features are all but dependent.

use super::{Evaluation, Part};
use crate::linalg::{Cholesky, Factor, Matrix, column};
use crate::model::BATCH;
use std::ops::Range;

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
        let mut gram = matrix.view_range(block.clone(), block.clone()).into_owned();
        gram.set_diagonal(&gram.diagonal().add_scalar(damping));
        let block = &block;
        let rows = || {
            let outputs = move |part| (0..self.objective.model.outputs()).map(move |k| (part, k));
            let data = self
                .parts()
                .flat_map(outputs)
                .filter_map(|(part, k)| self.data_rows(part, k, block));
            data.chain(
                block.clone().step_by(BATCH).map(|first| self.prior_rows(first, block, damping)),
            )
        };
        Factor::refined(gram, rows).await
    }

    /// Column `p` is `√ω_pk ∇u_pk`, within the block. `None` if output `k` has no weight there.
    fn data_rows(&self, part: Part, k: usize, block: &Range<usize>) -> Option<Matrix> {
        let mut places = self.places(k).filter(|(_, place)| block.contains(place)).peekable();
        places.peek()?;
        let (jacobian, omega) = (self.jacobian(part, k), column(&part.fit.omega, k));
        let mut rows = Matrix::zeros(block.len(), omega.len());
        for (j, place) in places {
            for (p, (slope, omega)) in column(&jacobian, j).iter().zip(omega).enumerate() {
                rows[(place - block.start, p)] = omega.sqrt() * slope;
            }
        }
        Some(rows)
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
