use crate::common::*;
use curvature_lab::data::presets::{Shape, opening};
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::optimise::Guard;
use curvature_lab::scene::{Alpha, Optimiser};
use curvature_lab::{
    ActivationKind, Command, Lab, MatrixKind, Method, ModelSpec, Outcome, Point, Scene,
};
use proptest::prelude::*;

/// `G`, assembled from the public matrices.
fn curvature(lab: &Lab, method: Method) -> Matrix {
    let state = lab.state();
    let alphas = (0..state.weights.len()).map(|i| state.alpha.of(i)).filter(|a| a.is_finite());
    let prior = Matrix::from_diagonal(&Vector::from_vec(alphas.collect()));
    let minus_hessian = -matrix(lab, MatrixKind::Hessian);
    match method {
        Method::Gradient | Method::Momentum | Method::Adam => {
            Matrix::identity(prior.nrows(), prior.nrows())
        }
        Method::Newton => minus_hessian,
        Method::NaturalGradient | Method::HessianFree => matrix(lab, MatrixKind::Fisher) + prior,
        Method::Diagonal => {
            Matrix::from_diagonal(&matrix(lab, MatrixKind::Fisher).diagonal()) + prior
        }
        Method::Kfac => matrix(lab, MatrixKind::Kfac) + prior,
        Method::Unitwise => matrix(lab, MatrixKind::UnitwiseFisher) + prior,
        Method::EmpiricalFisher => matrix(lab, MatrixKind::EmpiricalFisher) + prior,
        Method::SaddleFree => {
            let svd = minus_hessian.svd(true, false);
            let u = svd.u.unwrap();
            &u * Matrix::from_diagonal(&svd.singular_values) * u.transpose()
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_step_is_the_update_it_reports(
        mut state in prop_oneof![any_state(any_model(), true), any_general_state(true)],
        method in prop::sample::select(solving_methods()),
        safeguard: bool,
        has_one_alpha: bool,
    ) {
        if has_one_alpha && !state.is_sparse() {
            state.alpha = Alpha::Shared(0.3);
        }
        prop_assume!((0..state.weights.len()).any(|i| state.alpha.is_active(i)));
        state.optimiser = Optimiser { method, safeguard, rate: Some(0.7), damping: 0.05, iterations: Some(100), ..Default::default() }.into();
        let mut lab = Lab::from(state.clone());
        let (g, gradient) = (curvature(&lab, method), Vector::from_vec(lab.gradient()));
        let step = lab.step().unwrap();
        let damped = &g + Matrix::identity(g.nrows(), g.nrows()) * step.damping;
        let expected = damped.lu().solve(&gradient).unwrap() * step.rate;
        let active = (0..state.weights.len()).filter(|&i| state.alpha.is_active(i));
        let moved: Vec<f64> = active.map(|i| lab.weights()[i] - state.weights[i]).collect();
        assert_close(&moved, expected.as_slice(), 1e-8);
        assert_close(&[step.predicted], &[gradient.dot(&expected) - 0.5 * expected.dot(&(g * &expected))], 1e-8);
        assert_eq!(step.after, lab.log_posterior());
        assert_eq!(step.guard.is_none(), (step.rate, step.damping) == (0.7, 0.05));
        assert!(safeguard || step.guard.is_none());
    }
}

#[test]
fn the_default_step_on_a_basis_model_is_the_textbook_one() {
    let mut lab = Lab::new(Scene { weights: None, ..opening() }).unwrap();
    for _ in 0..5 {
        let step = lab.step().unwrap();
        assert_eq!(
            (step.outcome, step.rate, step.damping, step.guard),
            (Outcome::Moved, 1.0, 0.0, None)
        );
    }
}

#[test]
fn the_safeguard_shortens_an_overshoot() {
    let far = |safeguard| {
        let optimiser = Some(Optimiser { safeguard, ..Default::default() });
        let points = [Point(0.0, 0.0, 0), Point(0.0, 0.0, 1)];
        let scene = scene(&points, ModelSpec::Linear, 0.001, Method::Newton);
        Lab::new(Scene { weights: Some(vec![5.0, 0.0, 0.0]), optimiser, ..scene })
            .unwrap()
            .step()
            .unwrap()
    };
    assert!(far(false).after < far(false).before);
    assert!(far(true).after > far(true).before && far(true).rate < 1.0);
    assert_eq!(far(true).guard, Some(Guard::Overshoot));
}

#[test]
fn without_the_safeguard_a_failed_step_moves_nothing() {
    let failing = |points: &[Point], alpha, rate| {
        let optimiser =
            Some(Optimiser { safeguard: false, rate: Some(rate), ..Default::default() });
        let mut lab = Lab::new(Scene {
            optimiser,
            ..scene(points, ModelSpec::Linear, alpha, Method::Newton)
        })
        .unwrap();
        let outcome = lab.step().unwrap().outcome;
        assert_eq!(lab.weights(), [0.0; 3]);
        outcome
    };
    assert_eq!(failing(&XOR[..2], 0.0, 1.0), Outcome::Singular);
    assert_eq!(failing(&XOR[..3], 0.1, 1e308), Outcome::Overflow);
}

#[test]
fn a_saved_scene_carries_on_identically() {
    let mut lab = Lab::new(Shape::Xor.preset().scene().unwrap()).unwrap();
    lab.run(5).unwrap();
    let mut copy = Lab::new(Scene::from_json(&lab.state().to_json()).unwrap()).unwrap();
    assert_eq!(lab.run(20), copy.run(20));
    assert_eq!(lab.state(), copy.state());
}

#[test]
fn a_relu_network_fits_and_soon_comes_to_rest() {
    for shape in [Shape::Xor, Shape::Circles, Shape::ThreeClasses, Shape::Sinc] {
        for (widths, seed) in [&[8][..], &[8, 8], &[16, 16]].into_iter().zip(1..) {
            let model = layers(widths, ActivationKind::Relu);
            let scene = Scene { model, seed: Some(seed), ..shape.preset().scene().unwrap() };
            let mut lab = Lab::new(scene).unwrap();
            let run = lab.run(200).unwrap();
            assert!(
                matches!(run.outcome, Outcome::Kink | Outcome::Converged),
                "{shape:?}: {run:?}"
            );
            assert!(crate::ask!(lab, Precisions).at_maximum, "{shape:?}, {widths:?}");
            let again = lab.apply(Command::Step).unwrap();
            let fits = again.mistakes == Some(0) || again.rms_error.is_some_and(|rms| rms < 0.15);
            assert!(fits && !again.changed, "{shape:?}, {widths:?}: {again:?}");
        }
    }
}
