//! A model gives logits `u`, their Jacobian and their second derivatives. The rest is common.
//!
//! Matrices here have one row per point, and `w` is every weight, pruned ones included.

pub mod activation;
mod basis;
mod interpolate;
mod network;

use crate::linalg::Matrix;
use crate::scene::{ModelSpec, Neuron, State};
use basis::Basis;
use network::Network;
use std::borrow::Cow;
use std::cell::OnceCell;

/// Points are summed this many at a time, so that no Jacobian is ever held whole.
pub const BATCH: usize = 256;

pub trait Model {
    /// The weights that logit `k` depends on, in order: the columns of its Jacobian.
    fn support(&self, k: usize) -> &[usize];

    fn forward(&self, w: &[f64], batch: &Batch) -> Pass;

    /// Row `p` is `∇u_pk`.
    fn jacobian<'a>(&self, w: &[f64], batch: &'a Batch, pass: &Pass, k: usize) -> Cow<'a, Matrix>;

    /// What a layer reads: `Φ`, or `x`, or the outputs of the layer below.
    fn inputs<'a>(&self, batch: &'a Batch, pass: &'a Pass, layer: usize) -> Cow<'a, Matrix>;

    /// Which of a unit's weights multiplies a column of those inputs.
    fn offset(&self, column: usize) -> usize {
        column
    }

    /// For each layer, the slopes of `Σ_k seed_pk u_pk` by the sums into its units.
    fn blames(&self, _w: &[f64], _pass: &Pass, seeds: &Matrix) -> Vec<Matrix> {
        vec![seeds.clone()]
    }

    /// `Jv`: how the logits change as the weights move along `v`.
    fn push_forward(&self, w: &[f64], v: &[f64], batch: &Batch, pass: &Pass) -> Matrix;

    /// Adds `Σ_p Jᵀ seed_p` to `sum`, without building `J`.
    fn pull_back(&self, w: &[f64], batch: &Batch, pass: &Pass, seeds: &Matrix, sum: &mut [f64]);

    /// Adds `Σ_pk δ_pk ∇∇u_pk v` to `sum`.
    fn bend_along(
        &self,
        _w: &[f64],
        _v: &[f64],
        _batch: &Batch,
        _pass: &Pass,
        _delta: &Matrix,
        _sum: &mut [f64],
    ) {
    }

    /// `Σ_k δ_pk ∇∇u_pk`, unless the logits are linear in the weights.
    fn bends<'a>(
        &'a self,
        _w: &'a [f64],
        _batch: &'a Batch,
        _pass: &'a Pass,
        _delta: &Matrix,
    ) -> Option<Bends<'a>> {
        None
    }

    /// Each output's logits on a grid, row by row. Pixels need no more than f32.
    fn surface(&self, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>>;
}

/// Gives the columns of `R` that belong to the weights into one hidden unit.
pub type Bends<'a> = Box<dyn Fn(Neuron) -> Bend<'a> + 'a>;

/// Point `p` adds `terms[p, r] · inputs[p, i]` to `R` in row `rows[r]` and the column of input `i`.
pub struct Bend<'a> {
    /// The weights, from the unit's own onwards, at which it is not always zero.
    pub rows: Vec<usize>,
    pub terms: Matrix,
    pub inputs: Cow<'a, Matrix>,
}

/// The model of `state`. It may leave out the weights that `needed` rejects, as if they were zero.
pub fn build(state: &State, needed: impl Fn(usize) -> bool) -> Box<dyn Model> {
    let (layout, seen) = (state.layout(), state.inputs_seen());
    let functions = match state.model {
        ModelSpec::Slopes { inputs } => basis::powers(1..=1, seen.min(inputs)),
        ModelSpec::Linear => basis::powers(0..=1, seen),
        ModelSpec::Polynomial { degree } => basis::powers(0..=degree, seen),
        ModelSpec::Gaussian { width } => basis::kernels(state.inputs(), width),
        ModelSpec::Network { activation, .. } => return Box::new(Network::new(layout, activation)),
    };
    Box::new(Basis::new(functions, layout.outputs(), needed))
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

#[derive(Clone)]
pub struct Pass {
    pub logits: Matrix,
    /// A basis model has none.
    pub hidden: Vec<Hidden>,
}

/// One hidden layer.
#[derive(Clone)]
pub struct Hidden {
    /// Kurita's `y_pj`, from the constant `y_p0 = 1`.
    pub y: Matrix,
    /// `ν_pj`, the activation's slope, for `j` from 1.
    pub nu: Matrix,
}
