//! The closed forms against automatic differentiation of a log likelihood written from scratch.

use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::scene::{Alpha, State};
use curvature_lab::{
    ActivationKind, Lab, LikelihoodKind, MatrixKind, Method, ModelSpec, Point, Scene,
};
use num_dual::{DualNum, HyperDual64 as Dual};
use proptest::prelude::*;

fn sigmoid(u: Dual) -> Dual {
    log_sigmoid(u).exp()
}

/// Each branch keeps the digits of its own tail, and of the tail's derivatives.
fn log_sigmoid(u: Dual) -> Dual {
    if u.re < 0.0 { u - u.exp().ln_1p() } else { -(-u).exp().ln_1p() }
}

fn activate(kind: ActivationKind, s: Dual) -> Dual {
    match kind {
        ActivationKind::Sigmoid => sigmoid(s),
        // The library's tanh forms 1 − tanh², which loses a saturated unit's slope.
        ActivationKind::Tanh if s.re.abs() < 1.0 => s.tanh(),
        ActivationKind::Tanh => sigmoid(s * 2.0) - sigmoid(s * -2.0),
        ActivationKind::Relu if s.re > 0.0 => s,
        ActivationKind::Relu => Dual::from(0.0),
    }
}

fn features(state: &State, &Point(x1, x2, _): &Point) -> Vec<f64> {
    let is_curve = state.likelihood == LikelihoodKind::Gaussian;
    let x = if is_curve { vec![x1] } else { vec![x1, x2] };
    let mut features = vec![1.0];
    match state.model {
        ModelSpec::Slopes { inputs } => return x.into_iter().take(inputs).collect(),
        ModelSpec::Linear | ModelSpec::Network { .. } => features.extend(x),
        ModelSpec::Polynomial { degree } => {
            for d in 1..=degree as i32 {
                let of_x2 = if is_curve { 0 } else { d };
                features.extend((0..=of_x2).map(|q| x1.powi(d - q) * x2.powi(q)));
            }
        }
        ModelSpec::Gaussian { width } => {
            for centre in state.points.iter() {
                let distance = (x1 - centre.0).hypot(if is_curve { 0.0 } else { x2 - centre.1 });
                features.push((-(distance / width).powi(2)).exp());
            }
        }
    }
    features
}

fn logits(state: &State, mut w: &[Dual], point: &Point) -> Vec<Dual> {
    let sums = |w: &[Dual], y: &[Dual]| -> Vec<Dual> {
        w.chunks(y.len()).map(|b| b.iter().zip(y).map(|(&b, &y)| b * y).sum()).collect()
    };
    let mut y: Vec<Dual> = features(state, point).into_iter().map(Dual::from).collect();
    if let ModelSpec::Network { hidden, activation } = state.model {
        for width in hidden.widths() {
            let (own, rest) = w.split_at(width * y.len());
            let units = sums(own, &y).into_iter().map(|s| activate(activation, s));
            (y, w) = ([Dual::from(1.0)].into_iter().chain(units).collect(), rest);
        }
    }
    sums(w, &y)
}

/// Measured from the likeliest class, so that the others keep their digits.
fn log_softmax(logits: &[Dual], k: usize) -> Dual {
    let top = (0..logits.len()).max_by(|&a, &b| logits[a].re.total_cmp(&logits[b].re)).unwrap();
    let others = (0..logits.len()).filter(|&n| n != top).map(|n| (logits[n] - logits[top]).exp());
    logits[k] - logits[top] - others.sum::<Dual>().ln_1p()
}

/// One point's log likelihood, with its labels or, if `frozen`, the current outputs as targets.
fn term(state: &State, w: &[Dual], point: &Point, frozen: bool) -> Dual {
    let logits = logits(state, w, point);
    let label = |k| f64::from(point.2 == if logits.len() == 1 { 1 } else { k });
    let part = |(k, &u): (usize, &Dual)| match state.likelihood {
        LikelihoodKind::Bernoulli => {
            let t = if frozen { sigmoid(u).re } else { label(k) };
            log_sigmoid(u) * t + log_sigmoid(-u) * (1.0 - t)
        }
        LikelihoodKind::Softmax => {
            let ln_z = log_softmax(&logits, k);
            ln_z * if frozen { ln_z.re.exp() } else { label(k) }
        }
        LikelihoodKind::Gaussian => {
            let (beta, miss) = (state.beta.unwrap(), u - if frozen { u.re } else { point.1 });
            miss * miss * (-0.5 * beta) + 0.5 * (beta / std::f64::consts::TAU).ln()
        }
    };
    logits.iter().enumerate().map(part).sum()
}

fn differentiate(state: &State, f: impl Fn(&[Dual]) -> Dual) -> (f64, Vector, Matrix) {
    let active: Vec<_> = (0..state.weights.len()).filter(|&i| state.alpha.is_active(i)).collect();
    let plain: Vec<_> = state.weights.iter().map(|&w| Dual::from(w)).collect();
    let along = |i: usize, j: usize| {
        let mut w = plain.clone();
        (w[active[i]].eps1, w[active[j]].eps2) = (1.0, 1.0);
        f(&w)
    };
    let n = active.len();
    (
        f(&plain).re,
        Vector::from_fn(n, |i, _| along(i, i).eps1),
        Matrix::from_fn(n, n, |i, j| along(i, j).eps1eps2),
    )
}

fn agrees_with_automatic_differentiation(state: State) {
    let likelihood =
        |w: &[Dual], frozen| state.points.iter().map(|p| term(&state, w, p, frozen)).sum::<Dual>();
    let prior = |w: &[Dual]| -> Dual {
        let active = (0..w.len()).filter(|&i| state.alpha.is_active(i));
        active.map(|i| w[i] * w[i] * (-0.5 * state.alpha.of(i))).sum()
    };
    let (value, gradient, hessian) = differentiate(&state, |w| likelihood(w, false) + prior(w));
    let fisher = -differentiate(&state, |w| likelihood(w, true)).2;
    let residual = differentiate(&state, |w| likelihood(w, false) - likelihood(w, true)).2;
    let scores =
        state.points.iter().map(|p| differentiate(&state, |w| term(&state, w, p, false)).1);
    let empirical = scores.fold(&fisher * 0.0, |sum, score| sum + &score * score.transpose());

    let layout = state.layout();
    let active = (0..state.weights.len()).filter(|&i| state.alpha.is_active(i));
    let neurons: Vec<_> = active.map(|i| layout.weight(i).neuron()).collect();
    let unitwise = fisher.map_with_location(|i, j, f| f * f64::from(neurons[i] == neurons[j]));

    let lab = Lab::from(state.clone());
    assert_close(&[lab.log_posterior()], &[value], 1e-9);
    assert_close(&lab.gradient(), gradient.as_slice(), 1e-9);
    for (kind, expected) in [
        (MatrixKind::Hessian, hessian),
        (MatrixKind::Fisher, fisher),
        (MatrixKind::UnitwiseFisher, unitwise),
        (MatrixKind::Residual, residual),
        (MatrixKind::EmpiricalFisher, empirical),
    ] {
        let found = matrix(&lab, kind);
        assert_close(found.as_slice(), expected.as_slice(), 1e-9);
        assert_eq!(found, found.transpose(), "{kind:?} is exactly symmetric");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn closed_forms_match(state in any_general_state(true)) {
        agrees_with_automatic_differentiation(state);
    }

    /// Saturated units make entries far smaller than the largest, and a student can open any of them.
    #[test]
    fn small_entries_keep_their_own_digits(mut state in any_general_state(false)) {
        state.alpha = Alpha::Shared(0.0);
        state.start_from(state.weights.iter().map(|w| 12.0 * w).collect());
        let terms: Vec<_> = state.points.iter().map(|p| differentiate(&state, |w| term(&state, w, p, false))).collect();
        let lab = Lab::from(state.clone());
        let check = |found: f64, terms: Vec<f64>| {
            let (sum, size) = (terms.iter().sum::<f64>(), terms.iter().map(|term| term.abs()).sum::<f64>());
            assert!((found - sum).abs() <= 1e-9 * size + 1e-90, "found {found:e}, expected {sum:e}");
        };
        for (i, &found) in lab.gradient().iter().enumerate() {
            check(found, terms.iter().map(|(_, gradient, _)| gradient[i]).collect());
        }
        for (i, &found) in matrix(&lab, MatrixKind::Hessian).iter().enumerate() {
            check(found, terms.iter().map(|(.., hessian)| hessian[i]).collect());
        }
    }
}

#[test]
fn closed_forms_match_across_batches() {
    let points = Preset { size: 601, ..Shape::ThreeClasses.preset() }.scene().unwrap().points;
    for model in [ModelSpec::Linear, ModelSpec::network(2), layers(&[2, 2], ActivationKind::Tanh)] {
        for likelihood in LIKELIHOODS.map(Some) {
            let scene = Scene { likelihood, ..Scene::new(points.clone(), model) };
            let mut state = State::try_from(scene).unwrap();
            state.start_from(state.drawn_weights(3));
            agrees_with_automatic_differentiation(state);
        }
    }
}

#[test]
fn closed_forms_match_in_wide_layers() {
    let points = Preset { size: 5, ..Shape::ThreeClasses.preset() }.scene().unwrap().points;
    let scene = Scene::new(points, layers(&[5, 6, 4], ActivationKind::Tanh));
    agrees_with_automatic_differentiation(scene.try_into().unwrap());
}

#[test]
fn extreme_logits_keep_their_digits() {
    let at = |u: f64, class| {
        let scene = scene(&[Point(0.0, 0.0, class)], ModelSpec::Linear, 0.0, Method::Newton);
        let lab = Lab::new(Scene { weights: Some(vec![u, 0.0, 0.0]), ..scene }).unwrap();
        [lab.log_posterior(), lab.gradient()[0], matrix(&lab, MatrixKind::Fisher)[0]]
    };
    assert_eq!(at(1000.0, 0), [-1000.0, -1.0, 0.0]);
    assert_eq!(at(-1000.0, 1), [-1000.0, 1.0, 0.0]);
    assert_eq!(at(1000.0, 1), [0.0, 0.0, 0.0]);
    for u in [40.0, 300.0, 700.0] {
        assert_close(&at(u, 1).map(|x| x * u.exp()), &[-1.0, 1.0, 1.0], 1e-14);
    }
}
