//! PRML's model `u = wᵀφ(x)` (7.77, 7.108), with one weight vector per output.

use super::interpolate::Nodes;
use super::{Batch, Model, Pass};
use crate::linalg::{
    Matrix, Panels, add_scaled, column, column_mut, dot, exp_of_negative, map_lanes,
};
use std::borrow::Cow;
use std::ops::RangeInclusive;

/// Kernels below `exp(−230)` count as zero: their products would be slow denormal numbers.
const KERNEL_CUTOFF: f64 = 230.0;

/// Each is a function of `x1` times a function of `x2`, which makes a grid one matrix product.
#[derive(Clone, Copy)]
pub enum Function {
    Power([usize; 2]),
    Kernel { centre: [f64; 2], width: f64 },
}

impl Function {
    fn evaluate(self, x1: &[f64], x2: &[f64], out: &mut [f64]) {
        let points = x1.iter().zip(x2);
        match self {
            Self::Power([p, q]) => {
                out.fill(1.0);
                for x in std::iter::repeat_n(x1, p).chain(std::iter::repeat_n(x2, q)) {
                    out.iter_mut().zip(x).for_each(|(out, x)| *out *= x);
                }
            }
            Self::Kernel { centre: [c1, c2], width } => {
                let per_area = 1.0 / (width * width);
                let distance =
                    |(x1, x2): (&f64, &f64)| ((x1 - c1).powi(2) + (x2 - c2).powi(2)) * per_area;
                let distances: Vec<f64> = points.map(distance).collect();
                map_lanes(&distances, [out], |d| [exp_of_negative(d, KERNEL_CUTOFF)]);
            }
        }
    }

    /// The factor along one axis: the function's values where the other factor is 1.
    fn factor(self, axis: usize, xs: &[f64], out: &mut [f64]) {
        let other = match self {
            Self::Power(_) => vec![1.0; xs.len()],
            Self::Kernel { centre, .. } => vec![centre[1 - axis]; xs.len()],
        };
        if axis == 0 { self.evaluate(xs, &other, out) } else { self.evaluate(&other, xs, out) }
    }
}

pub struct Basis {
    /// The functions that some output needs: the columns of `Φ`.
    functions: Vec<Function>,
    /// For each output, its weights and the column of each.
    outputs: Vec<(Vec<usize>, Vec<usize>)>,
    /// The place of each of those functions among all of them.
    used: Vec<usize>,
    per_output: usize,
}

/// The products of the first `inputs` coordinates, degree by degree.
pub fn powers(degrees: RangeInclusive<usize>, inputs: usize) -> Vec<Function> {
    let of_degree =
        |d| (0..=if inputs == 2 { d } else { 0 }).map(move |q| Function::Power([d - q, q]));
    degrees.flat_map(of_degree).collect()
}

/// The constant, and then a kernel at each centre.
pub fn kernels(centres: Vec<[f64; 2]>, width: f64) -> Vec<Function> {
    let kernels = centres.into_iter().map(|centre| Function::Kernel { centre, width });
    [Function::Power([0, 0])].into_iter().chain(kernels).collect()
}

impl Basis {
    pub fn new(all: Vec<Function>, outputs: usize, needed: impl Fn(usize) -> bool) -> Self {
        let per_output = all.len();
        let used: Vec<usize> =
            (0..per_output).filter(|i| (0..outputs).any(|k| needed(k * per_output + i))).collect();
        let of_output = |k| {
            let weights = used.iter().map(|i| k * per_output + i).zip(0..);
            weights.filter(|&(weight, _)| needed(weight)).unzip()
        };
        Self {
            functions: used.iter().map(|&i| all[i]).collect(),
            outputs: (0..outputs).map(of_output).collect(),
            used,
            per_output,
        }
    }

    fn tabulate(&self, rows: usize, fill: impl Fn(Function, &mut [f64])) -> Matrix {
        let mut table = Matrix::zeros(rows, self.functions.len());
        for (j, &function) in self.functions.iter().enumerate() {
            fill(function, column_mut(&mut table, j));
        }
        table
    }

    /// The kernels' width, if interpolating their sum pays. Far from them the logit is the bias,
    /// which must stand clear of the interpolation's error or the boundary would be noise there.
    fn smooth_width(&self, w: &[f64]) -> Option<f64> {
        let Some(&Function::Kernel { width, .. }) = self.functions.get(64) else { return None };
        let is_clear =
            |output: &[f64]| output[0].abs() > 1e-8 * output.iter().map(|w| w.abs()).sum::<f64>();
        w.chunks(self.per_output).all(is_clear).then_some(width)
    }

    /// `Φ`.
    fn design<'a>(&self, batch: &'a Batch) -> Cow<'a, Matrix> {
        batch.design(|| self.tabulate(batch.rows(), |f, out| f.evaluate(&batch.x1, &batch.x2, out)))
    }
}

impl Model for Basis {
    fn support(&self, k: usize) -> &[usize] {
        &self.outputs[k].0
    }

    fn forward(&self, w: &[f64], batch: &Batch) -> Pass {
        let mut logits = Matrix::zeros(batch.rows(), self.outputs.len());
        // Zero weights, the usual start, need no Φ, which is large for thousands of kernels.
        let mut design = None;
        for (k, (weights, columns)) in self.outputs.iter().enumerate() {
            for (&i, &j) in weights.iter().zip(columns).filter(|&(&i, _)| w[i] != 0.0) {
                let design = design.get_or_insert_with(|| self.design(batch));
                add_scaled(column_mut(&mut logits, k), w[i], column(design, j));
            }
        }
        Pass { logits, hidden: vec![] }
    }

    /// `∇wᵀφ = φ` (PRML C.19).
    fn jacobian<'a>(&self, _: &[f64], batch: &'a Batch, _: &Pass, k: usize) -> Cow<'a, Matrix> {
        let (design, columns) = (self.design(batch), &self.outputs[k].1);
        if columns.len() == design.ncols() {
            design
        } else {
            let chosen: Vec<&[f64]> = columns.iter().map(|&j| column(&design, j)).collect();
            Cow::Owned(Matrix::from_vec(design.nrows(), columns.len(), chosen.concat()))
        }
    }

    fn inputs<'a>(&self, batch: &'a Batch, _: &'a Pass, _: usize) -> Cow<'a, Matrix> {
        self.design(batch)
    }

    fn offset(&self, column: usize) -> usize {
        self.used[column]
    }

    fn push_forward(&self, _: &[f64], v: &[f64], batch: &Batch, _: &Pass) -> Matrix {
        self.forward(v, batch).logits
    }

    fn pull_back(&self, _: &[f64], batch: &Batch, _: &Pass, seeds: &Matrix, sum: &mut [f64]) {
        let design = self.design(batch);
        for (k, (weights, columns)) in self.outputs.iter().enumerate() {
            for (&i, &j) in weights.iter().zip(columns) {
                sum[i] += dot(column(seeds, k), column(&design, j));
            }
        }
    }

    fn surface(&self, w: &[f64], xs: &[f64], ys: &[f64]) -> Vec<Vec<f32>> {
        let nodes = self
            .smooth_width(w)
            .and_then(|width| Nodes::for_gaussians(xs, width).zip(Nodes::for_gaussians(ys, width)));
        let (xs, ys) = nodes.as_ref().map_or((xs, ys), |(across, down)| (&across.at, &down.at));
        let along = |axis, at: &[f64]| {
            self.tabulate(at.len(), |f, out| f.factor(axis, at, out)).transpose()
        };
        let (across, down) = (Panels::new(&along(0, xs)), along(1, ys));
        let of_output = |(weights, columns): &(Vec<usize>, Vec<usize>)| {
            let mut scale = vec![0.0; self.functions.len()];
            weights.iter().zip(columns).for_each(|(&i, &j)| scale[j] = w[i]);
            let mut logits = across.product(&Panels::scaled(&down, 0..ys.len(), &scale));
            // Each product fills in one axis and swaps the two.
            for nodes in nodes.iter().flat_map(|(across, down)| [across, down]) {
                logits = Panels::new(&logits).product(&Panels::new(&nodes.weights));
            }
            logits.as_slice().iter().map(|&u| u as f32).collect()
        };
        self.outputs.iter().map(of_output).collect()
    }
}
