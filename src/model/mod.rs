//! A model gives logits `u`, their Jacobian and their second derivatives. The rest is common.
//!
//! Matrices here have one row per point, and `w` is every weight, pruned ones included.

mod basis;
mod grid_unit;
mod interpolate;
pub mod logistic;
mod network;

use crate::linalg::Matrix;
use crate::scene::{ModelSpec, State};
use basis::Basis;
use network::Network;
use serde::Serialize;
use std::borrow::Cow;
use std::cell::OnceCell;
use tsify::Tsify;

/// Points are summed this many at a time, so that no Jacobian is ever held whole.
pub const BATCH: usize = 256;

pub trait Model {
    fn outputs(&self) -> usize;

    fn weight(&self, index: usize) -> Weight;

    /// The inverse of [`Self::weight`].
    fn index(&self, weight: Weight) -> usize;

    /// The weights that logit `k` depends on, in order: the columns of its Jacobian.
    fn support(&self, k: usize) -> &[usize];

    fn forward(&self, w: &[f64], batch: &Batch) -> Pass;

    /// Row `p` is `∇u_pk`.
    fn jacobian<'a>(&self, w: &[f64], batch: &'a Batch, pass: &Pass, k: usize) -> Cow<'a, Matrix>;

    /// Visits the cells `(i, j)`, `i ≥ j`, of `R = Σ δ_pk ∇∇u_pk` that are not always zero.
    /// Each point's term is the product of its entries in the two slices.
    fn residual(&self, _w: &[f64], _batch: &Batch, _pass: &Pass, _delta: &Matrix, _visit: Visit) {}

    /// Each output's logits on a grid, row by row. Pixels need no more than f32.
    fn surface(&self, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>>;
}

pub type Visit<'a> = &'a mut dyn FnMut(usize, usize, &[f64], &[f64]);

/// The model of `state`. It may leave out the weights that `needed` rejects, as if they were zero.
pub fn build(state: &State, needed: impl Fn(usize) -> bool) -> Box<dyn Model> {
    let outputs = state.outputs();
    match state.model {
        ModelSpec::Linear => Box::new(Basis::polynomial(1, outputs, needed)),
        ModelSpec::Polynomial { degree } => Box::new(Basis::polynomial(degree, outputs, needed)),
        ModelSpec::Gaussian { width } => {
            Box::new(Basis::gaussian(state.inputs(), width, outputs, needed))
        }
        ModelSpec::Network { hidden } => Box::new(Network::new(hidden, outputs)),
    }
}

/// The logits of `state` at `inputs`, one batch after another.
pub fn logits<'a>(state: &'a State, inputs: &'a [[f64; 2]]) -> impl Iterator<Item = Matrix> + 'a {
    let model = build(state, |i| state.weights[i] != 0.0);
    inputs.chunks(BATCH).map(move |xs| model.forward(&state.weights, &Batch::new(xs, true)).logits)
}

/// A few points, and what a model computes from them whatever its weights.
pub struct Batch {
    pub x1: Vec<f64>,
    pub x2: Vec<f64>,
    kept: Option<OnceCell<Matrix>>,
}

impl Batch {
    pub fn new(inputs: &[[f64; 2]], keep_design: bool) -> Self {
        let (x1, x2) = inputs.iter().map(|&[x1, x2]| (x1, x2)).unzip();
        Self { x1, x2, kept: keep_design.then(OnceCell::new) }
    }

    pub fn rows(&self) -> usize {
        self.x1.len()
    }

    fn design(&self, compute: impl FnOnce() -> Matrix) -> Cow<'_, Matrix> {
        match &self.kept {
            Some(kept) => Cow::Borrowed(kept.get_or_init(compute)),
            None => Cow::Owned(compute()),
        }
    }
}

pub struct Pass {
    pub logits: Matrix,
    /// Kurita's `y_pj` for `j ≥ 1`. A basis model has no columns here.
    pub hidden: Matrix,
    /// `ν_pj = y_pj(1 − y_pj)`.
    pub nu: Matrix,
}

/// A weight, with the indices that its source gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "letter", rename_all = "lowercase")]
pub enum Weight {
    /// Of basis function `i`, in output `k` (from 1).
    W { k: usize, i: usize },
    /// From input `i` to hidden unit `j`.
    A { j: usize, i: usize },
    /// From hidden unit `j` to output `k`.
    B { k: usize, j: usize },
}

impl Weight {
    /// Equal for the weights that feed one neuron.
    pub fn unit(self) -> (bool, usize) {
        match self {
            Self::A { j, .. } => (false, j),
            Self::W { k, .. } | Self::B { k, .. } => (true, k),
        }
    }

    /// The weight's name in TeX.
    pub fn label(self, outputs: usize) -> String {
        // `format!` here would be a tenth of the time that a small matrix takes.
        fn push(name: &mut String, index: usize) {
            if index > 9 {
                push(name, index / 10);
            }
            name.push(char::from(b'0' + (index % 10) as u8));
        }
        let (letter, first, second) = match self {
            Self::W { k, i } => ("w_{", (outputs > 1).then_some(k), i),
            Self::A { j, i } => ("a_{", Some(j), i),
            Self::B { k, j } => ("b_{", Some(k), j),
        };
        let mut name = String::with_capacity(12) + letter;
        if let Some(first) = first {
            push(&mut name, first);
            name.extend((first.max(second) > 9).then_some(','));
        }
        push(&mut name, second);
        name + "}"
    }
}
