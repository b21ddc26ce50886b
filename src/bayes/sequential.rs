//! Learning α by adding, revising and deleting one basis function at a time (PRML §7.2.2).
//!
//! Neighbouring kernels are nearly the same function, so the search works in a small pool with one
//! kernel from each neighbourhood. Scoring all N, which costs N², only renews the pool.

use super::candidates::{Move, Pool, revisions};
use super::group::promising_group;
use super::{Posterior, Relevance};
use crate::Result;
use crate::job::{progress, share_of};
use crate::limits::Limit;
use crate::linalg::descending;
use crate::scene::{DEFAULT_ALPHA, ModelSpec, Point, State};
use std::collections::BTreeSet;
use std::rc::Rc;

/// The gains in log evidence that are worth a new function, and a new value of α.
const WORTH_ADDING: f64 = 2e-3;
const WORTH_REVISING: f64 = 1e-4;
const POOL: usize = 48;
const MOST_POOLS: usize = 12;
const MOST_MOVES: usize = 300;

/// Learns α and the weights, from nothing or, if `warm`, from the functions now in the model.
pub async fn learn_relevance(state: &mut State, warm: bool) -> Result<Relevance> {
    state.check_basis()?;
    Limit::RelevancePoints.check(state.points.len())?;
    let (outputs, before) = (state.outputs(), state.alphas());
    let per_output = before.len() / outputs;
    let warm = warm && state.is_sparse() && !before.contains(&0.0);
    let (mut alphas, mut weights, mut log_evidence) = (vec![], vec![], 0.0);
    // The outputs share no weights, so each is a problem with two classes.
    for k in 0..outputs {
        let (own, class) = (k * per_output..(k + 1) * per_output, if outputs == 1 { 1 } else { k });
        let mut binary = State {
            points: Rc::new(
                state.points.iter().map(|p| Point(p.0, p.1, usize::from(p.2 == class))).collect(),
            ),
            classes: state.classes[..2].to_vec().into(),
            ..state.clone()
        };
        binary.start_from(state.weights[own.clone()].into());
        let most_active = Limit::ActiveWeights.most() / outputs;
        let first = warm.then(|| before[own].to_vec());
        let Found { state: best, evidence, .. } =
            share_of(k, outputs, learn(binary, first, most_active)).await?;
        log_evidence += evidence;
        alphas.extend(best.alphas());
        weights.extend_from_slice(&best.weights);
    }
    state.weights = weights.into();
    state.set_alphas(alphas);
    Ok(Relevance { vectors: state.vectors(), log_evidence })
}

struct Found {
    state: State,
    evidence: f64,
    error: f64,
}

async fn search(state: &State, alphas: Vec<f64>, warm: bool, most_active: usize) -> Result<Found> {
    let mut search = Search::new(state.clone(), alphas, warm, most_active);
    let posterior = search.run().await?;
    let (evidence, error) = (posterior.evidence()?.total, posterior.at.error());
    Ok(Found { state: search.state, evidence, error })
}

/// Learns one output. Some functions are worth nothing alone but much together, so adding them one
/// at a time is not always enough: wide kernels need a bias and each other, as do powers.
async fn learn(state: State, warm: Option<Vec<f64>>, most_active: usize) -> Result<Found> {
    if let Some(alphas) = warm {
        return search(&state, alphas, true, most_active).await;
    }
    let count = state.weights.len();
    let mut bias_alone = vec![f64::INFINITY; count];
    bias_alone[0] = 1e-8;
    let singly = search(&state, bias_alone, false, most_active).await?;
    let together = match state.model {
        ModelSpec::Gaussian { .. } => match promising_group(&state, singly.error).await {
            Some(group) => search(&group, group.alphas(), true, most_active).await,
            None => return Ok(singly),
        },
        _ => search(&state, vec![DEFAULT_ALPHA; count], false, most_active).await,
    };
    // All the functions at once may be too nearly dependent, where a few are not.
    Ok(together.ok().filter(|found| found.evidence > singly.evidence).unwrap_or(singly))
}

struct Search {
    /// At first the bias keeps its α, whatever it is worth so far.
    bias_held: bool,
    state: State,
    /// Each function's centre in kernel widths, if it is a kernel.
    centres: Vec<Option<[f64; 2]>>,
    /// How often each function was deleted. The linearisation moves, so it could cycle for ever.
    deletions: Vec<u8>,
    /// The last change in each ln α.
    trends: Vec<f64>,
    most_active: usize,
}

impl Search {
    fn new(mut state: State, alphas: Vec<f64>, warm: bool, most_active: usize) -> Self {
        if !warm {
            state.weights = vec![0.0; alphas.len()].into();
        }
        state.set_alphas(alphas);
        let count = state.weights.len();
        let mut centres = vec![None; count];
        if let ModelSpec::Gaussian { width } = state.model {
            centres[1..]
                .iter_mut()
                .zip(state.inputs())
                .for_each(|(centre, x)| *centre = Some(x.map(|x| x / width)));
        }
        Self {
            bias_held: !warm,
            state,
            centres,
            deletions: vec![0; count],
            trends: vec![0.0; count],
            most_active,
        }
    }

    async fn posterior(&mut self, enough: f64) -> Result<Posterior> {
        Posterior::new(self.state.fit(enough).await?.at).await
    }

    async fn run(&mut self) -> Result<Posterior> {
        let mut posterior = self.posterior(1e-2).await?;
        let everything: Vec<usize> = (0..self.centres.len()).collect();
        let mut pool = self.one_per_neighbourhood(&everything, 4 * POOL);
        for round in 0..MOST_POOLS {
            posterior = self.settle(posterior, &Pool::new(&self.state, &pool).await).await?;
            let mut moves = vec![];
            for (n, chunk) in everything.chunks(128).enumerate() {
                moves.extend(Pool::new(&self.state, chunk).await.additions(&posterior).await);
                // Each round is taken for half of what is left.
                let done =
                    1.0 - (1.0 - n as f64 * 64.0 / everything.len() as f64) / f64::from(1 << round);
                progress((1000.0 * done) as usize, 1000).await;
            }
            let active = &posterior.at.objective.active;
            let best: Vec<usize> = self.ranked(moves, active).iter().map(|m| m.index).collect();
            pool = self.one_per_neighbourhood(&best, POOL.max(2 * active.len()));
            // The bias is released once the model has had the best of all the functions to choose from.
            let released = (round > 0 || pool.is_empty()) && std::mem::take(&mut self.bias_held);
            if pool.is_empty() && !released {
                break;
            }
        }
        self.posterior(0.0).await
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

    /// In kernel widths, if both are kernels.
    fn distance(&self, i: usize, j: usize) -> Option<f64> {
        let (a, b) = (self.centres[i]?, self.centres[j]?);
        Some(((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt())
    }

    /// The moves that are worth making: deletions first, then by gain.
    fn ranked(&self, mut moves: Vec<Move>, active: &[usize]) -> Vec<Move> {
        let is_copy =
            |i| active.iter().any(|&j| i == j || self.distance(i, j).is_some_and(|d| d < 0.05));
        // A large model makes each move dearer, and a small gain a smaller share of the whole.
        let thrift = (active.len() as f64 / 20.0).powi(2).max(1.0);
        moves.retain(|m| m.index > 0 || !self.bias_held);
        moves.retain(|m| match (m.from.is_finite(), m.to.is_finite()) {
            (true, false) => true,
            (true, true) => m.gain > thrift * WORTH_REVISING,
            (false, _) => {
                m.gain > thrift * WORTH_ADDING && self.deletions[m.index] < 2 && !is_copy(m.index)
            }
        });
        let rank = |m: &Move| if m.to.is_finite() { m.gain } else { 1e9 + m.gain };
        descending(&moves.iter().map(rank).collect::<Vec<_>>())
            .into_iter()
            .map(|n| moves[n])
            .collect()
    }

    /// Makes moves within the model and the pool until none is worth making.
    async fn settle(&mut self, mut posterior: Posterior, pool: &Pool) -> Result<Posterior> {
        for _ in 0..MOST_MOVES {
            let active = &posterior.at.objective.active;
            let moves = self.ranked(
                [revisions(&posterior).await, pool.additions(&posterior).await].concat(),
                active,
            );
            let (mut alphas, mut room) =
                (self.state.alphas(), self.most_active.saturating_sub(active.len()));
            // Kernels that do not overlap do not affect each other, so they can move together.
            let mut made: Vec<usize> = vec![];
            for Move { index, from, to, .. } in moves {
                if (from.is_infinite() && room == 0)
                    || made.iter().any(|&j| self.distance(index, j).is_none_or(|d| d < 3.0))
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
            if made.is_empty() {
                break;
            }
            self.state.set_alphas(alphas);
            posterior = self.posterior(1e-2).await?;
        }
        Ok(posterior)
    }
}
