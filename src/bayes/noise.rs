//! Learning a curve's noise: `1/β = ‖t − u‖² / (N − Σγ_i)` (PRML 7.88).

use super::Posterior;
use crate::Result;
use crate::scene::{LARGEST_BETA, LEAST_BETA, State};
use serde::Serialize;
use tsify::Tsify;

/// Without noise β would grow for ever. It stops at this multiple of its default, where the noise is
/// a millionth of the heights' spread.
const SHARPEST: f64 = 1e10;
/// A β that is out by more than this factor says nothing of which weights matter.
const FAR: f64 = 100.0;
const MOST_CORRECTIONS: usize = 20;

/// A new β, and the gain in log evidence that it promises.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Noise {
    pub beta: f64,
    pub gain: f64,
    /// `‖t − u‖²`.
    pub error: f64,
    /// `Σγ_i`.
    pub determined: f64,
}

fn largest_beta(state: &State) -> Option<f64> {
    Some((SHARPEST * state.default_beta()?).min(LARGEST_BETA))
}

/// What 7.88 makes of β, if the scene is a curve.
pub fn next_noise(state: &State, posterior: &Posterior, variances: &[f64]) -> Option<Noise> {
    let (from, objective) = (state.beta?, &posterior.at.objective);
    let undetermined: f64 = objective.alpha.iter().zip(variances).map(|(a, v)| a * v).sum();
    let freedom = objective.points() as f64 - objective.size() as f64 + undetermined;
    let (error, determined) =
        (posterior.at.squared_error(), objective.size() as f64 - undetermined);
    // Where the weights take up every point, nothing is left to measure the noise by.
    if freedom < 1e-9 {
        return Some(Noise { beta: from, gain: 0.0, error, determined });
    }
    let beta = (freedom / error).clamp(LEAST_BETA, largest_beta(state)?);
    let gain = 0.5 * (freedom * (beta / from).ln() - (beta - from) * error);
    Some(Noise { beta, gain, error, determined })
}

impl State {
    /// The posterior to learn from. A β that is far out is put right first, with α held: one that is
    /// too small would prune every weight, and one that is too large would keep them all.
    pub(super) async fn first_posterior(&mut self, enough: f64) -> Result<Posterior> {
        if self.beta > largest_beta(self) {
            self.beta = self.default_beta();
        }
        for _ in 0..MOST_CORRECTIONS {
            let found = self.posterior(enough).await;
            let Some(beta) = self.beta else { return found };
            self.beta = match found {
                Err(crate::Error::IllConditioned) => Some((beta / (FAR * FAR)).max(LEAST_BETA)),
                Err(refusal) => return Err(refusal),
                Ok(posterior) => match next_noise(self, &posterior, &posterior.variances().await) {
                    Some(next) if (next.beta / beta).ln().abs() > FAR.ln() => Some(next.beta),
                    _ => return Ok(posterior),
                },
            };
        }
        self.posterior(enough).await
    }
}
