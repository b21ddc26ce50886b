//! What is explained of a scene, for every model and likelihood, against sums written out here.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::diagnosis::Cause;
use curvature_lab::explain::heatmaps::Viewport;
use curvature_lab::explain::surface::Grid;
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::scene::{Alpha, State};
use curvature_lab::{
    ActivationKind, Command, Lab, LikelihoodKind, MatrixKind, Method, ModelSpec, Scene,
};
use proptest::prelude::*;

const GRID: Grid = Grid { left: -3.0, right: 3.0, bottom: -50.0, top: 50.0, columns: 5, rows: 1 };

fn positions(state: &State) -> Vec<f64> {
    state.points.iter().flat_map(|p| [p.0, p.1]).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_divergence_of_a_step_is_that_of_its_predictions(state in any_general_state(true)) {
        let mut lab = Lab::from(state.clone());
        let before = lab.predict(&positions(&state)).unwrap();
        prop_assume!(lab.apply(Command::Step).unwrap().changed);
        let after = lab.predict(&positions(&state)).unwrap();
        let term = |(&p, &q): (&f64, &f64)| match state.likelihood {
            LikelihoodKind::Bernoulli => p * (p / q).ln() + (1.0 - p) * ((1.0 - p) / (1.0 - q)).ln(),
            LikelihoodKind::Softmax => p * (p / q).ln(),
            LikelihoodKind::Gaussian => 0.5 * state.beta.unwrap() * (p - q).powi(2),
        };
        let expected: f64 = before.iter().zip(&after).map(term).sum();
        prop_assume!(expected < 15.0);
        assert_close(&[ask!(lab, Divergence).unwrap().actual], &[expected], 1e-6);
    }

    #[test]
    fn newton_solves_the_whole_matrix(mut state in any_general_state(true)) {
        prop_assume!(state.nature().is_linear);
        (state.optimiser.settings.method, state.optimiser.settings.safeguard) = (Method::Newton, false);
        let mut lab = Lab::from(state.clone());
        prop_assume!(!lab.gradient().is_empty());
        let step = (-matrix(&lab, MatrixKind::Hessian)).lu().solve(&Vector::from(lab.gradient())).unwrap();
        lab.step().unwrap();
        let active = (0..state.weights.len()).filter(|&i| state.alpha.is_active(i));
        let moved: Vec<f64> = active.map(|i| lab.weights()[i] - state.weights[i]).collect();
        assert_close(&moved, step.as_slice(), 1e-8);
    }

    #[test]
    fn a_cloned_unit_in_any_layer_leaves_the_outputs(state in any_general_state(false), layer in 0..4usize) {
        prop_assume!(state.layout().depth() > 0);
        let layer = 1 + layer % state.layout().depth();
        let mut lab = Lab::from(state.clone());
        let before = lab.predict(&positions(&state)).unwrap();
        lab.apply(Command::CloneUnit { unit: 1, layer: Some(layer) }).unwrap();
        assert_eq!(lab.state().layout().layers()[layer - 1].units, state.layout().layers()[layer - 1].units + 1);
        assert_close(&lab.predict(&positions(&state)).unwrap(), &before, 1e-13);
    }
}

#[test]
fn redrawn_targets_average_the_residual_away() {
    for likelihood in LIKELIHOODS.map(Some) {
        let (model, beta) = (layers(&[2, 2], ActivationKind::Tanh), Some(2.0));
        let scene =
            Scene { model, likelihood, beta, ..Shape::ThreeClasses.preset().scene().unwrap() };
        let viewport = Viewport { crop: None, resolution: 8 };
        let lab = Lab::new(scene).unwrap();
        let error = |draws| *ask!(lab, Resample { draws, viewport }).errors.last().unwrap();
        assert!(
            error(1) > 0.02 && error(10_000) < 0.005,
            "{likelihood:?}: {} {}",
            error(1),
            error(10_000)
        );
    }
}

/// PRML 3.53, 3.54 and 3.59, on a curve whose units are not the model's.
#[test]
fn a_curves_band_is_its_predictive_distribution() {
    let mut lab = Lab::new(Shape::Sine.preset().scene().unwrap()).unwrap();
    lab.apply(Command::SetScaling { standardise: true }).unwrap();
    assert!(ask!(lab, Band { grid: GRID }).is_none(), "it is not yet fitted");
    lab.run(5).unwrap();
    let state = lab.state();
    let ([across, up], beta) = (&*state.axes, state.beta.unwrap());
    let phi =
        |x: f64| Vector::from_fn(4, |d, _| ((x - across.centre) / across.scale).powi(d as i32));
    let (mut precision, mut pull) = (Matrix::identity(4, 4) * 0.01, Vector::zeros(4));
    for p in state.points.iter() {
        precision += phi(p.0) * phi(p.0).transpose() * beta;
        pull += phi(p.0) * (beta * (p.1 - up.centre) / up.scale);
    }
    let covariance = precision.try_inverse().unwrap();
    let band = ask!(lab, Band { grid: GRID }).unwrap();
    for (edges, noise) in [(band.curve, 0.0), (band.points, 1.0 / beta)] {
        for (edge, side) in edges.iter().zip([-2.0, 2.0]) {
            for &[x, y] in edge.as_chunks().0 {
                let variance = noise + phi(x).dot(&(&covariance * phi(x)));
                let height = phi(x).dot(&(&covariance * &pull)) + side * variance.sqrt();
                assert_close(&[y], &[up.centre + up.scale * height], 1e-9);
            }
        }
    }
}

#[test]
fn a_single_weights_parabola_touches_its_curve_and_peaks_at_newtons_step() {
    let model = ModelSpec::Slopes { inputs: 1 };
    let scene = Scene { model, weights: Some(vec![0.4]), ..Shape::Blobs.preset().scene().unwrap() };
    let lab = Lab::new(scene.clone()).unwrap();
    let profile = ask!(lab, Profile { zoom: 1.0, grid: None });
    let (slope, curvature) = (lab.gradient()[0], matrix(&lab, MatrixKind::Hessian)[0]);
    for (&[w, truth], &[_, model]) in
        profile.truth.as_chunks().0.iter().zip(profile.parabola.as_chunks().0)
    {
        let there = Lab::new(Scene { weights: Some(vec![w]), ..scene.clone() }).unwrap();
        let expected =
            lab.log_posterior() + slope * (w - 0.4) + 0.5 * curvature * (w - 0.4).powi(2);
        assert_close(&[truth, model], &[there.log_posterior(), expected], 1e-12);
    }
    let newton = profile.arrows.iter().find(|arrow| arrow.method == Method::Newton).unwrap();
    assert_close(&[newton.to[0]], &[0.4 - slope / curvature], 1e-12);
}

#[test]
fn a_softmax_without_a_prior_names_the_direction_that_changes_nothing() {
    let overlapping = Preset { noise: 1.5, ..Shape::ThreeClasses.preset() }.scene().unwrap();
    let scene = Scene { model: ModelSpec::Linear, alpha: Some(Alpha::Shared(0.0)), ..overlapping };
    let mut lab = Lab::new(scene).unwrap();
    assert_eq!(lab.run(100).unwrap().outcome, curvature_lab::Outcome::Flat);
    assert_eq!(lab.apply(Command::Step).unwrap().cause, Some(Cause::Shift));
}
