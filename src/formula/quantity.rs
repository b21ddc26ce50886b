//! The numbers of a scene that a formula can name.

use serde::Serialize;
use tsify::Tsify;

/// What a symbol can stand for. Outputs `k` and hidden units `j`, `m` count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Quantity {
    /// The basis function of the weight in some place.
    Phi,
    X,
    /// A hidden unit's output and its slope. A second index is the layer, from 0.
    Y,
    Nu,
    /// `1 − 2y_pj`.
    Bend,
    Sigma,
    Chi,
    A,
    B,
    Logit,
    /// `∂u_k/∂w_i`, for the weight in place `i`.
    Jacobian,
    /// `∂²u_k/∂w_i∂w_j`.
    LogitBend,
    /// The output, which is the mean of the target: Kurita's `z`, PRML's `y`.
    Z,
    NotZ,
    LnZ,
    LnNotZ,
    T,
    NotT,
    /// A curve's `t − u`.
    Miss,
    /// A curve's precision, and otherwise 1.
    Beta,
    /// `∂l/∂u_k`, which for classes is `t − z`.
    Delta,
    /// `Ω_kk`, which for classes is `z(1 − z)`.
    Omega,
    /// `Ω_kn = −∂δ_k/∂u_n`.
    Coupling,
    /// A weight and its precision, by place among the active ones.
    W,
    Alpha,
    /// `wᵀAw`.
    Penalty,
    /// A weight and a logit after Newton's step.
    NewW,
    NewLogit,
    /// `Σ_j |φ_j| (|w_j| + |w_j^new|)`: the size of what is added up in the two logits.
    LogitTerms,
}

/// A quantity with its indices, other than the point. One that it lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub quantity: Quantity,
    pub indices: [usize; 3],
}

impl Quantity {
    pub fn at(self, index: usize) -> Factor {
        self.at_both(index, 0)
    }

    pub fn at_both(self, first: usize, second: usize) -> Factor {
        Factor { quantity: self, indices: [first, second, 0] }
    }
}

impl Factor {
    /// Of two entries that symmetry makes equal, the one that is kept.
    pub(super) fn ordered(self) -> Self {
        let indices = match (self.quantity, self.indices) {
            (Quantity::Coupling, [k, n, _]) if k > n => [n, k, 0],
            (Quantity::LogitBend, [k, i, j]) if i > j => [k, j, i],
            _ => self.indices,
        };
        Self { indices, ..self }
    }
}
