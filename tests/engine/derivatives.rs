//! The closed forms against automatic differentiation of a log likelihood written from scratch.

use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::scene::{Alpha, State};
use curvature_lab::{Lab, MatrixKind, Method, ModelSpec, Point, Scene};
use num_dual::{DualNum, HyperDual64 as Dual};
use proptest::prelude::*;

fn sigmoid(u: Dual) -> Dual {
    log_sigmoid(u).exp()
}

/// Each branch keeps the digits of its own tail, and of the tail's derivatives.
fn log_sigmoid(u: Dual) -> Dual {
    if u.re < 0.0 { u - u.exp().ln_1p() } else { -(-u).exp().ln_1p() }
}

fn logits(state: &State, w: &[Dual], &Point(x1, x2, _): &Point) -> Vec<Dual> {
    let (mut features, mut w) = (vec![Dual::from(1.0)], w);
    match state.model {
        ModelSpec::Linear => features.extend([x1, x2].map(Dual::from)),
        ModelSpec::Polynomial { degree } => {
            for d in 1..=degree as i32 {
                features.extend((0..=d).map(|q| Dual::from(x1.powi(d - q) * x2.powi(q))));
            }
        }
        ModelSpec::Gaussian { width } => features.extend(
            state
                .points
                .iter()
                .map(|c| Dual::from((-((x1 - c.0).hypot(x2 - c.1) / width).powi(2)).exp())),
        ),
        ModelSpec::Network { hidden } => {
            features
                .extend(w[..3 * hidden].chunks(3).map(|a| sigmoid(a[0] + a[1] * x1 + a[2] * x2)));
            w = &w[3 * hidden..];
        }
    }
    w.chunks(features.len()).map(|b| b.iter().zip(&features).map(|(&b, &y)| b * y).sum()).collect()
}

/// One point's log likelihood, with its labels or, if `frozen`, the current outputs as targets.
fn term(state: &State, w: &[Dual], point: &Point, frozen: bool) -> Dual {
    let logits = logits(state, w, point);
    let label = |k| f64::from(point.2 == if logits.len() == 1 { 1 } else { k });
    let part = |(k, &u): (usize, &Dual)| {
        let t = if frozen { sigmoid(u).re } else { label(k) };
        log_sigmoid(u) * t + log_sigmoid(-u) * (1.0 - t)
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

    let lab = Lab::from(state.clone());
    assert_close(&[lab.log_posterior()], &[value], 1e-9);
    assert_close(&lab.gradient(), gradient.as_slice(), 1e-9);
    for (kind, expected) in [
        (MatrixKind::Hessian, hessian),
        (MatrixKind::Fisher, fisher),
        (MatrixKind::Residual, residual),
        (MatrixKind::EmpiricalFisher, empirical),
    ] {
        let found = matrix(&lab, kind);
        assert_close(found.as_slice(), expected.as_slice(), 1e-9);
        assert_eq!(found, found.transpose(), "{kind:?} is exactly symmetric");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn closed_forms_match(state in any_state(any_model(), true)) {
        agrees_with_automatic_differentiation(state);
    }

    /// Saturated units make entries far smaller than the largest, and a student can open any of them.
    #[test]
    fn small_entries_keep_their_own_digits(mut state in any_state(any_model(), false)) {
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
    for model in [ModelSpec::Linear, ModelSpec::Network { hidden: 2 }] {
        let mut state = State::try_from(Scene::new(points.clone(), model)).unwrap();
        state.start_from(state.drawn_weights(3));
        agrees_with_automatic_differentiation(state);
    }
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
