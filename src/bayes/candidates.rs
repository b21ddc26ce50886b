//! What each weight could add to the evidence, from its sparsity `s` and quality `q` (PRML §7.2.2).

use super::Posterior;
use crate::job::pause;
use crate::limits::LARGEST_NUMBER;
use crate::linalg::{Matrix, Panels, column, column_mut, dot};
use crate::model::{self, BATCH, Batch};
use crate::objective::{Evaluation, Part};
use crate::scene::State;
use std::borrow::Cow;

/// A change to one weight's α, and the gain in log evidence that it promises.
#[derive(Clone, Copy)]
pub struct Move {
    pub index: usize,
    pub from: f64,
    pub to: f64,
    pub gain: f64,
}

impl Move {
    /// `α = s²/(q² − s)` if `q² > s`; otherwise the weight is pruned.
    fn best(index: usize, from: f64, s: f64, q: f64) -> Self {
        let to = Some(s * s / (q * q - s))
            .filter(|&a| s > 0.0 && a > 0.0 && a <= LARGEST_NUMBER)
            .unwrap_or(f64::INFINITY);
        let worth = |alpha: f64| {
            if alpha.is_finite() { 0.5 * (q * q / (alpha + s) - (s / alpha).ln_1p()) } else { 0.0 }
        };
        Self { index, from, to, gain: worth(to) - worth(from) }
    }
}

/// The best move for each weight that is in the model.
pub fn revisions(posterior: &Posterior, variances: &[f64]) -> Vec<Move> {
    let objective = &posterior.at.objective;
    let revise = |((&index, &alpha), variance): ((&usize, &f64), &f64)| {
        Move::best(
            index,
            alpha,
            (1.0 / variance - alpha).max(0.0),
            posterior.at.weights[index] / variance,
        )
    };
    objective.active.iter().zip(objective.alpha.as_slice()).zip(variances).map(revise).collect()
}

/// Some basis functions, with their values at each batch of points.
pub struct Pool {
    functions: Vec<usize>,
    values: Vec<Panels>,
}

impl Pool {
    pub async fn new(state: &State, functions: &[usize]) -> Self {
        let mut is_chosen = vec![false; state.weights.len()];
        functions.iter().for_each(|&i| is_chosen[i] = true);
        let (model, zeros) = (model::build(state, |i| is_chosen[i]), vec![0.0; is_chosen.len()]);
        let mut values = vec![];
        for inputs in state.inputs().chunks(BATCH) {
            let batch = Batch::new(inputs, false);
            values.push(Panels::new(&model.jacobian(
                &zeros,
                &batch,
                &model.forward(&zeros, &batch),
                0,
            )));
            pause().await;
        }
        Self { functions: model.support(0).into(), values }
    }

    /// The move that would add each function to each output, were it not in the model. Several
    /// outputs must be coupled, as a softmax's are.
    pub async fn additions(&self, posterior: &Posterior) -> Vec<Move> {
        let (at, count) = (&posterior.at, self.functions.len());
        let (size, outputs) = (at.objective.size(), at.objective.outputs());
        let mut sums = vec![(Matrix::zeros(size + 1, count), vec![0.0; count]); outputs];
        for (part, phi) in at.parts().zip(&self.values) {
            let (design, shares) = design(at, part);
            for (k, (shared, own)) in sums.iter_mut().enumerate() {
                *shared += Panels::new(&weighted(at, part, &design, &shares, k)).product(phi);
                let squares = phi.squared_norms(column(&part.fit.omega, k));
                own.iter_mut().zip(squares).for_each(|(own, square)| *own += square);
                pause().await;
            }
        }
        let mut moves = vec![];
        for (k, (shared, own)) in sums.into_iter().enumerate() {
            // s = φᵀΩφ − φᵀΩΦ Σ ΦᵀΩφ and, at the mode, q = φᵀδ.
            let explained = posterior.factor.whiten(&shared.rows(0, size).into_owned()).await;
            for (i, function) in self.functions.iter().enumerate() {
                let s = own[i] - dot(column(&explained, i), column(&explained, i));
                let s = if s > 1e-9 * own[i] { s } else { 0.0 };
                let index = k * at.weights.len() / outputs + function;
                moves.push(Move::best(index, f64::INFINITY, s, shared[(size, i)]));
            }
        }
        moves
    }
}

/// Each output's `Φ`, and the shares that couple the outputs, if there are several.
fn design<'a>(at: &Evaluation, part: Part<'a>) -> (Vec<Cow<'a, Matrix>>, Matrix) {
    let coupling = at.objective.likelihood.coupling();
    (
        (0..at.objective.outputs()).map(|n| at.jacobian(part, n)).collect(),
        coupling.map_or(Matrix::zeros(0, 0), |coupling| coupling.shares(&part.pass.logits)),
    )
}

/// `Ω_kn φ` for each active weight, of whichever output `n`, and then `δ_k`.
fn weighted(
    at: &Evaluation,
    part: Part,
    design: &[Cow<Matrix>],
    shares: &Matrix,
    k: usize,
) -> Matrix {
    let size = at.objective.size();
    let mut columns = Matrix::zeros(part.batch.rows(), size + 1);
    for (n, phi) in design.iter().enumerate() {
        let omega: Vec<f64> = if n == k {
            column(&part.fit.omega, k).into()
        } else {
            column(shares, k).iter().zip(column(shares, n)).map(|(a, b)| -a * b).collect()
        };
        for (j, place) in at.places(n) {
            let terms = omega.iter().zip(column(phi, j));
            column_mut(&mut columns, place)
                .iter_mut()
                .zip(terms)
                .for_each(|(c, (o, x))| *c = o * x);
        }
    }
    column_mut(&mut columns, size).copy_from_slice(column(&part.fit.delta, k));
    columns
}
