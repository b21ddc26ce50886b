//! A likelihood says how well logits `u` explain targets `t`, and nothing of where they came from.
//!
//! With `δ = ∂l/∂u` and `Ω = −∂²l/∂u²`, every model has `∇l = Σ Jᵀδ` and `F = Σ JᵀΩJ`.
//! Matrices here have one row for each point, and one column for each output.

mod bernoulli;
mod gaussian;
mod softmax;

use crate::linalg::{Matrix, Sum};
use crate::random::Random;
use crate::scene::{LikelihoodKind, State};

pub trait Likelihood {
    /// The targets may be averages of labels, and so lie between them.
    fn fit(&self, logits: &Matrix, targets: &Matrix) -> Fit;

    /// The mean of the targets: probabilities, or a curve's height.
    fn mean(&self, logits: &Matrix) -> Matrix;

    /// The same for each output's logits on a grid. Pixels need no more than f32.
    fn pixel_means(&self, logits: Vec<Vec<f32>>) -> Vec<Vec<f32>>;

    /// Overwrites `targets` with some that are drawn at random around these means.
    fn draw(&self, means: &Matrix, random: &mut Random, targets: &mut Matrix);

    /// The rest of `Ω`, unless it is diagonal.
    fn coupling(&self) -> Option<&dyn Coupling> {
        None
    }

    /// The most that one point can add to `l`.
    fn ceiling(&self) -> f64 {
        0.0
    }

    /// A target's distance from its mean is this times `δ`.
    fn dispersion(&self) -> f64 {
        1.0
    }
}

pub trait Coupling {
    /// `c`, where `Ω_kn = −c_k c_n` off the diagonal.
    fn shares(&self, logits: &Matrix) -> Matrix;

    /// Column `n` of each point's `S`, where `Ω = SSᵀ`, for each `n`.
    fn root(&self, logits: &Matrix) -> Vec<Matrix>;
}

pub struct Fit {
    /// `l`, summed over the points.
    pub log_likelihood: Sum,
    pub delta: Matrix,
    /// The diagonal of `Ω`: Kurita's `ω`, and PRML's `B`.
    pub omega: Matrix,
}

pub fn build(state: &State) -> Box<dyn Likelihood> {
    match state.likelihood {
        LikelihoodKind::Bernoulli => Box::new(bernoulli::Bernoulli),
        LikelihoodKind::Softmax => Box::new(softmax::Softmax),
        LikelihoodKind::Gaussian => {
            Box::new(gaussian::Gaussian { beta: state.beta.expect("a curve has a β") })
        }
    }
}

/// The class that row `p` of `logits` votes for. A tie goes to the first.
pub fn vote(logits: &Matrix, p: usize) -> usize {
    if logits.ncols() == 1 {
        return usize::from(logits[p] > 0.0);
    }
    (0..logits.ncols()).fold(0, |best, k| if logits[(p, k)] > logits[(p, best)] { k } else { best })
}
