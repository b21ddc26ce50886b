//! Learning α by adding, revising and deleting one basis function at a time (PRML §7.2.2).
//!
//! Neighbouring kernels are nearly the same function, so the search works in a small pool with one
//! kernel from each neighbourhood. Scoring all N, which costs N², only renews the pool.

use super::Posterior;
use super::candidates::{Move, Pool, revisions};
use super::noise::next_noise;
use super::spread::spread_out;
use crate::Result;
use crate::job::progress;
use crate::linalg::descending;
use crate::scene::{ModelSpec, State};
use std::collections::BTreeSet;

/// Between moves, a fit may stop once a step gains less than this.
pub const ROUGH: f64 = 1e-2;
/// The gains in log evidence that are worth a new function, and a new value of α.
const WORTH_ADDING: f64 = 2e-3;
const WORTH_REVISING: f64 = 1e-4;
/// In haste, both are this many times larger.
const HASTE: f64 = 100.0;
const POOL: usize = 48;
const LEAST_SCORED: usize = 200;
const MOST_POOLS: usize = 12;
const MOST_MOVES: usize = 300;
const MOST_DELETIONS: u8 = 2;

pub struct Found {
    pub state: State,
    pub evidence: f64,
    pub error: f64,
}

impl Found {
    pub fn or_better(self, other: Result<Self>) -> Self {
        other.ok().filter(|other| other.evidence > self.evidence).unwrap_or(self)
    }
}

pub struct Search {
    /// At first each bias keeps its α, whatever it is worth so far.
    bias_held: bool,
    /// A softmax's moves are dear, so it leaves the small ones until it has found its functions.
    is_hasty: bool,
    state: State,
    /// Each function's centre in kernel widths, if it is a kernel.
    centres: Vec<Option<[f64; 2]>>,
    /// How often each weight was deleted. The linearisation moves, so it could cycle for ever.
    deletions: Vec<u8>,
    /// The last change in each ln α.
    trends: Vec<f64>,
    most_active: usize,
}

impl Search {
    pub fn new(state: State, bias_held: bool, most_active: usize) -> Self {
        let count = state.weights.len();
        let mut centres = vec![None; state.functions()];
        if let ModelSpec::Gaussian { width } = state.model {
            centres[1..]
                .iter_mut()
                .zip(state.inputs())
                .for_each(|(centre, x)| *centre = Some(x.map(|x| x / width)));
        }
        let (deletions, trends) = (vec![0; count], vec![0.0; count]);
        let is_hasty = bias_held && state.outputs() > 1;
        Self { bias_held, is_hasty, state, centres, deletions, trends, most_active }
    }

    pub async fn run(mut self) -> Result<Found> {
        let mut posterior = self.state.first_posterior(ROUGH).await?;
        let mut everything: Vec<usize> = (0..self.centres.len()).collect();
        let mut pool = self.one_per_neighbourhood(&everything, 4 * POOL);
        // A curve's kernels crowd on a line, and a softmax's are dear to score. So of many,
        // only enough are scored to leave no point a tenth of a width from one.
        if self.state.is_curve() || self.state.outputs() > 1 {
            everything = spread_out(&self.state, LEAST_SCORED, 0.1);
        }
        for round in 0..MOST_POOLS {
            posterior = self.settle(posterior, &Pool::new(&self.state, &pool).await).await;
            let mut moves = vec![];
            for (n, chunk) in everything.chunks(128).enumerate() {
                moves.extend(Pool::new(&self.state, chunk).await.additions(&posterior).await);
                // Each round is taken for half of what is left.
                let done =
                    1.0 - (1.0 - n as f64 * 64.0 / everything.len() as f64) / f64::from(1 << round);
                progress((1000.0 * done) as usize, 1000).await;
            }
            let active = &posterior.at.objective.active;
            let best: Vec<usize> =
                self.ranked(moves, active).iter().map(|m| self.function(m.index)).collect();
            pool = self.one_per_neighbourhood(&best, POOL.max(2 * active.len()));
            // The bias is released once the model has had the best of all the functions to choose from.
            let released = (round > 0 || pool.is_empty()) && std::mem::take(&mut self.bias_held);
            let is_complete = pool.is_empty() && !released;
            let slowed =
                (is_complete || round >= MOST_POOLS / 2) && std::mem::take(&mut self.is_hasty);
            if is_complete && !slowed {
                break;
            }
        }
        let posterior = self.state.posterior(0.0).await?;
        self.found(&posterior)
    }

    /// Deletes a weight for good, and lets the functions around it make up for that.
    pub async fn without(mut self, index: usize) -> Result<Found> {
        let mut alphas = self.state.alphas();
        (alphas[index], self.deletions[index]) = (f64::INFINITY, MOST_DELETIONS);
        self.state.set_alphas(alphas);
        let is_near = |&i: &usize| self.distance(index, i).is_none_or(|d| d < 2.0);
        let around: Vec<usize> = (0..self.centres.len()).filter(is_near).collect();
        let posterior = self.state.posterior(ROUGH).await?;
        let posterior = self.settle(posterior, &Pool::new(&self.state, &around).await).await;
        self.found(&posterior)
    }

    fn found(self, posterior: &Posterior) -> Result<Found> {
        let (evidence, error) = (posterior.evidence()?.total, posterior.at.error());
        Ok(Found { state: self.state, evidence, error })
    }

    /// The function that a weight multiplies.
    fn function(&self, index: usize) -> usize {
        index % self.centres.len()
    }

    /// The first of `indices` in each square half a kernel wide, and all that are not kernels.
    fn one_per_neighbourhood(&self, indices: &[usize], most: usize) -> Vec<usize> {
        let mut taken = BTreeSet::new();
        let is_first = |&&i: &&usize| {
            self.centres[i].is_none_or(|[x, y]| {
                taken.insert(((2.0 * x).floor() as i64, (2.0 * y).floor() as i64))
            })
        };
        indices.iter().filter(is_first).take(most).copied().collect()
    }

    /// In kernel widths, if both weights are those of kernels.
    fn distance(&self, i: usize, j: usize) -> Option<f64> {
        let (a, b) = (self.centres[self.function(i)]?, self.centres[self.function(j)]?);
        Some(((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt())
    }

    fn share_output(&self, i: usize, j: usize) -> bool {
        i / self.centres.len() == j / self.centres.len()
    }

    /// Kernels that do not overlap do not affect each other, so they can move together. Those of
    /// different outputs may be closer, since they meet only at the points between their classes.
    fn interferes(&self, i: usize, j: usize) -> bool {
        let reach = if self.share_output(i, j) { 3.0 } else { 1.0 };
        self.distance(i, j).is_none_or(|d| d < reach)
    }

    /// The moves that are worth making: deletions first, then by gain.
    fn ranked(&self, mut moves: Vec<Move>, active: &[usize]) -> Vec<Move> {
        let is_near =
            |i, j| self.share_output(i, j) && self.distance(i, j).is_some_and(|d| d < 0.05);
        let is_copy = |i| active.iter().any(|&j| i == j || is_near(i, j));
        // A large model makes each move dearer, and a small gain a smaller share of the whole.
        let thrift = (active.len() as f64 / 20.0).powi(2).max(1.0);
        let thrift = if self.is_hasty { HASTE * thrift } else { thrift };
        moves.retain(|m| self.function(m.index) > 0 || !self.bias_held);
        moves.retain(|m| match (m.from.is_finite(), m.to.is_finite()) {
            (true, false) => true,
            (true, true) => m.gain > thrift * WORTH_REVISING,
            (false, _) => {
                m.gain > thrift * WORTH_ADDING
                    && self.deletions[m.index] < MOST_DELETIONS
                    && !is_copy(m.index)
            }
        });
        let rank = |m: &Move| if m.to.is_finite() { m.gain } else { 1e9 + m.gain };
        descending(&moves.iter().map(rank).collect::<Vec<_>>())
            .into_iter()
            .map(|n| moves[n])
            .collect()
    }

    /// Makes moves within the model and the pool until none is worth making.
    async fn settle(&mut self, mut posterior: Posterior, pool: &Pool) -> Posterior {
        for _ in 0..MOST_MOVES {
            let active = &posterior.at.objective.active;
            let variances = posterior.variances().await;
            let moves = self.ranked(
                [revisions(&posterior, &variances), pool.additions(&posterior).await].concat(),
                active,
            );
            let (mut alphas, mut room) =
                (self.state.alphas(), self.most_active.saturating_sub(active.len()));
            let mut made: Vec<usize> = vec![];
            for Move { index, from, to, .. } in moves {
                if (from.is_infinite() && room == 0)
                    || made.iter().any(|&j| self.interferes(index, j))
                {
                    continue;
                }
                let trend = if from.is_finite() && to.is_finite() { (to / from).ln() } else { 0.0 };
                // A revision that undoes the last one goes half way.
                alphas[index] =
                    if trend * self.trends[index] < 0.0 { (from * to).sqrt() } else { to };
                self.trends[index] = trend;
                self.deletions[index] += u8::from(to.is_infinite());
                room -= usize::from(from.is_infinite());
                made.push(index);
            }
            let noise = next_noise(&self.state, &posterior, &variances);
            if made.is_empty() && noise.as_ref().is_none_or(|noise| noise.gain < WORTH_REVISING) {
                break;
            }
            let mut next = State { beta: noise.map(|noise| noise.beta), ..self.state.clone() };
            next.set_alphas(alphas);
            // The functions may have become too nearly dependent to go on.
            let Ok(found) = next.posterior(ROUGH).await else { break };
            (self.state, posterior) = (next, found);
        }
        posterior
    }
}
