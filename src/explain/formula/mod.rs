//! The printed equations as data: sums over the points of products of symbols.
//!
//! The page typesets these, and the same data is evaluated literally, apart from the matrix
//! kernels. So what is printed, what is added up and what is checked cannot drift apart.

pub mod check;
pub mod equations;
mod values;

pub use values::Values;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A quantity at one point. Outputs `k` and hidden units `j`, `m` count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(tag = "name", rename_all = "camelCase")]
pub enum Factor {
    /// A basis function's value.
    Phi {
        k: usize,
        i: usize,
    },
    X {
        i: usize,
    },
    Y {
        j: usize,
    },
    Nu {
        j: usize,
    },
    /// `1 − 2y_pj`.
    Bend {
        j: usize,
    },
    Sigma {
        j: usize,
    },
    Chi {
        m: usize,
        j: usize,
    },
    B {
        k: usize,
        j: usize,
    },
    Logit {
        k: usize,
    },
    /// The output: Kurita's `z`, PRML's `y`.
    Z {
        k: usize,
    },
    NotZ {
        k: usize,
    },
    LnZ {
        k: usize,
    },
    LnNotZ {
        k: usize,
    },
    T {
        k: usize,
    },
    NotT {
        k: usize,
    },
    /// `t − z`.
    Delta {
        k: usize,
    },
    /// `z(1 − z)`.
    Omega {
        k: usize,
    },
    /// A weight and its precision, by place among the active ones.
    W {
        place: usize,
    },
    Alpha {
        place: usize,
    },
    /// `wᵀAw`.
    Penalty,
}

/// The points that a term is summed over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Over {
    All,
    Point(usize),
    /// None: the term belongs to the prior.
    Nothing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub coefficient: f64,
    /// `[m=j]`: the term counts only if the two are equal.
    pub bracket: Option<[usize; 2]>,
    pub factors: Vec<Factor>,
    /// More factors, which keep their values when the weights are nudged.
    pub frozen: Vec<Factor>,
    pub over: Over,
}

impl Term {
    pub fn sum(factors: &[Factor]) -> Self {
        Self {
            coefficient: 1.0,
            bracket: None,
            factors: factors.to_vec(),
            frozen: vec![],
            over: Over::All,
        }
    }

    pub fn prior(factors: &[Factor]) -> Self {
        Self { over: Over::Nothing, ..Self::sum(factors) }
    }

    pub fn at(self, point: usize) -> Self {
        Self { over: Over::Point(point), ..self }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { coefficient: self.coefficient * factor, ..self }
    }

    pub fn when(self, a: usize, b: usize) -> Self {
        Self { bracket: Some([a, b]), ..self }
    }

    pub fn holding(self, frozen: &[Factor]) -> Self {
        Self { frozen: frozen.to_vec(), ..self }
    }

    fn multiplier(&self) -> f64 {
        if self.bracket.is_some_and(|[a, b]| a != b) { 0.0 } else { self.coefficient }
    }
}

impl std::ops::Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        self.times(-1.0)
    }
}
