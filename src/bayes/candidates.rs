//! What each basis function could add to the evidence, from its sparsity `s` and quality `q`
//! (PRML §7.2.2). Everything here is for a model with one output.

use super::Posterior;
use crate::job::pause;
use crate::limits::LARGEST_NUMBER;
use crate::linalg::{Matrix, Panels, column, dot};
use crate::objective::{Evaluation, Objective};
use crate::scene::{Alpha, State};
use std::rc::Rc;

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
pub async fn revisions(posterior: &Posterior) -> Vec<Move> {
    let (objective, variances) = (&posterior.at.objective, posterior.variances().await);
    let revise = |((&index, &alpha), variance): ((&usize, &f64), f64)| {
        Move::best(
            index,
            alpha,
            (1.0 / variance - alpha).max(0.0),
            posterior.at.weights[index] / variance,
        )
    };
    objective.active.iter().zip(objective.alpha.as_slice()).zip(variances).map(revise).collect()
}

/// Some basis functions, with their values at the points kept.
pub struct Pool(Evaluation);

impl Pool {
    pub async fn new(state: &State, indices: &[usize]) -> Self {
        let mut alphas = vec![f64::INFINITY; state.weights.len()];
        indices.iter().for_each(|&i| alphas[i] = 0.0);
        let zeros = Rc::new(vec![0.0; alphas.len()]);
        let state = State { alpha: Alpha::Each(alphas.into()), ..state.clone() };
        Self(Rc::new(Objective::new(&state, &state.points)).at(zeros).await)
    }

    /// The move that would add each function, were it not in the model.
    pub async fn additions(&self, posterior: &Posterior) -> Vec<Move> {
        let (at, indices) = (&posterior.at, &self.0.objective.active);
        let (mut own, mut quality) = (vec![0.0; indices.len()], vec![0.0; indices.len()]);
        let mut shared = Matrix::zeros(at.objective.size(), indices.len());
        for (part, pool) in at.parts().zip(self.0.parts()) {
            let (model, phi) = (at.jacobian(part, 0), self.0.jacobian(pool, 0));
            let roots: Vec<f64> = part.fit.omega.iter().map(|b| b.sqrt()).collect();
            let weighted = Panels::scaled(&phi, 0..phi.ncols(), &roots);
            shared += Panels::scaled(&model, 0..model.ncols(), &roots).product(&weighted);
            for (i, square) in weighted.squared_norms().enumerate() {
                own[i] += square;
                quality[i] += dot(column(&phi, i), part.fit.delta.as_slice());
            }
            pause().await;
        }
        // s = φᵀBφ − φᵀBΦ Σ ΦᵀBφ and, at the mode, q = φᵀ(t − y).
        let explained = posterior.factor.whiten(&shared).await;
        let addition = |(i, &index): (usize, &usize)| {
            let s = own[i] - dot(column(&explained, i), column(&explained, i));
            Move::best(index, f64::INFINITY, if s > 1e-9 * own[i] { s } else { 0.0 }, quality[i])
        };
        indices.iter().enumerate().map(addition).collect()
    }
}
