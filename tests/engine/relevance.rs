//! Learning α for curves and for the softmax, and how good a maximum sequential learning finds.

use crate::ask;
use crate::common::*;
use crate::evidence::{quickly, slowly};
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::scene::{Alpha, LARGEST_BETA, LEAST_BETA, State};
use curvature_lab::{Command, Error, Lab, LikelihoodKind, MatrixKind, ModelSpec, Point, Scene};
use std::f64::consts::TAU;

fn with_kernels(preset: Preset, width: f64) -> Lab {
    Lab::new(Scene { model: ModelSpec::Gaussian { width }, ..preset.scene().unwrap() }).unwrap()
}

fn curve(points: &[(f64, f64)], model: ModelSpec, beta: f64) -> Lab {
    let points = points.iter().map(|&(x, t)| Point(x, t, 0)).collect();
    let likelihood = Some(LikelihoodKind::Gaussian);
    Lab::new(Scene { likelihood, beta: Some(beta), ..Scene::new(points, model) }).unwrap()
}

fn noise(lab: &Lab) -> f64 {
    lab.state().axes[1].scale / lab.state().beta.unwrap().sqrt()
}

/// `ln N(t | 0, I/β + ΦA⁻¹Φᵀ)` (PRML 7.85), for kernels in raw units.
fn marginal_likelihood(state: &State, width: f64, beta: f64) -> f64 {
    let (points, count) = (&state.points, state.points.len());
    let phi = Matrix::from_fn(count, count + 1, |p, i| {
        let distance = if i == 0 { 0.0 } else { (points[p].0 - points[i - 1].0) / width };
        (-distance * distance).exp() / state.alpha.of(i).sqrt()
    });
    let c = (&phi * phi.transpose() + Matrix::identity(count, count) / beta).cholesky().unwrap();
    let t = Vector::from_fn(count, |p, _| points[p].1);
    -0.5 * (count as f64 * TAU.ln() + c.ln_determinant() + t.dot(&c.solve(&t)))
}

#[test]
fn tippings_sinc() {
    let truth = Preset { size: 1000, noise: 0.0, ..Shape::Sinc.preset() }.scene().unwrap().points;
    let xy: Vec<f64> = truth.iter().flat_map(|p| [p.0, 0.0]).collect();
    for learn in [slowly, quickly] {
        let (mut vectors, mut error, mut spread) = (0.0, 0.0, 0.0);
        for seed in 1..=25 {
            let mut lab = with_kernels(Preset { seed, ..Shape::Sinc.preset() }, 3.0);
            vectors += learn(&mut lab).len() as f64 / 25.0;
            let heights = lab.predict(&xy).unwrap();
            let squares: f64 = heights.iter().zip(&truth).map(|(u, p)| (u - p.1).powi(2)).sum();
            error += (squares / 1000.0).sqrt() / 25.0;
            spread += noise(&lab) / 25.0;
            let exact = |by| marginal_likelihood(lab.state(), 3.0, by * lab.state().beta.unwrap());
            assert_close(&[lab.log_evidence().unwrap()], &[exact(1.0)], 1e-8);
            assert!(exact(1.0) > exact(0.98).max(exact(1.02)), "β is the best one");
        }
        assert!((4.0..7.5).contains(&vectors) && error < 0.036, "{vectors} vectors, {error}");
        assert!((spread - 0.1).abs() < 0.004, "{spread}");
    }
}

#[test]
fn the_noise_is_found_from_any_beta() {
    for (beta, width) in [LEAST_BETA, 1e-6, 1.0, 1e5, 1e10, LARGEST_BETA]
        .into_iter()
        .flat_map(|beta| [(beta, 1.0), (beta, 3.0)])
    {
        for learn in [slowly, quickly] {
            let mut lab = with_kernels(Shape::Sinc.preset(), width);
            lab.apply(Command::SetBeta { beta }).unwrap();
            let vectors = learn(&mut lab).len();
            let is_found = |lab: &Lab| (0.085..0.11).contains(&noise(lab));
            assert!(is_found(&lab) && vectors < 20, "{beta}: {vectors}, {}", noise(&lab));
            lab.apply(Command::SetBeta { beta }).unwrap();
            lab.apply(Command::LearnRelevance { warm: true }).unwrap();
            assert!(is_found(&lab), "{beta}, warm: {}", noise(&lab));
        }
    }
}

#[test]
fn curves_without_noise_or_with_few_points_are_learnt() {
    let along =
        |f: fn(f64) -> f64| (0..30).map(|n| f64::from(n) / 7.0 - 2.0).map(|x| (x, f(x))).collect();
    // Each scene, and whether every model here can pass through its points.
    let scenes: [(Vec<(f64, f64)>, bool); 11] = [
        (vec![], false),
        (vec![(0.5, 2.0)], false),
        (vec![(0.0, 0.0)], false),
        (vec![(-1.0, 1.0), (1.0, 2.0)], false),
        (vec![(-1.0, 1.0), (0.0, -1.0), (1.0, 2.0)], false),
        (vec![(1.0, 1.0), (1.0, 2.0), (1.0, 3.0)], false),
        ([(-1.0, 1.0), (1.0, 2.0)].repeat(6), true),
        (along(|_| 0.0), true),
        (along(|_| 7.0), true),
        (along(|x| 1.0 - 2.0 * x), true),
        (along(|x| 5e6 + 1e4 * x), true),
    ];
    let kernels = [0.5, 3.0].map(|width| ModelSpec::Gaussian { width });
    let models = [ModelSpec::Linear, ModelSpec::Polynomial { degree: 9 }, kernels[0], kernels[1]];
    for (points, is_exact) in scenes {
        for (model, beta) in models.iter().flat_map(|&m| [1e-30, 100.0, 1e20].map(|b| (m, b))) {
            for learn in [slowly, quickly] {
                let mut lab = curve(&points, model, beta);
                learn(&mut lab);
                lab.state().check().unwrap();
                assert!(lab.log_evidence().unwrap().is_finite(), "{model:?}, {beta}: {points:?}");
                let error = lab.apply(Command::Step).unwrap().rms_error.unwrap();
                let size = points.iter().fold(0.0, |most: f64, p| most.max(p.1.abs()));
                assert!(
                    error <= if is_exact { 1e-2 * size } else { size },
                    "{model:?}, {beta}: {error} on {points:?}"
                );
            }
        }
    }
}

#[test]
fn a_model_without_a_bias_keeps_only_the_slope_that_matters() {
    let blobs = Preset { size: 300, noise: 0.8, ..Shape::Blobs.preset() }.scene().unwrap().points;
    // Each point comes with its mirror image, so that x1 says nothing of the class.
    let points = blobs.iter().flat_map(|p| [*p, Point(-p.0, p.1, p.2)]).collect();
    let mut lab = Lab::new(Scene::new(points, ModelSpec::Slopes { inputs: 2 })).unwrap();
    quickly(&mut lab);
    assert!(lab.weights()[0] == 0.0 && lab.weights()[1] > 1.0, "{:?}", lab.weights());
}

#[test]
fn no_pruned_weight_of_a_softmax_is_worth_adding() {
    let preset = Preset { size: 60, noise: 0.7, ..Shape::ThreeClasses.preset() };
    for model in [ModelSpec::Gaussian { width: 1.0 }, ModelSpec::Polynomial { degree: 3 }] {
        let mut lab = Lab::new(Scene { model, ..preset.scene().unwrap() }).unwrap();
        quickly(&mut lab);
        // With no prior and nothing pruned, these are ΦᵀΩΦ and Φᵀδ over every weight.
        let state = lab.state();
        let whole = Lab::from(State { alpha: Alpha::Shared(0.0), ..state.clone() });
        let (fisher, quality) = (matrix(&whole, MatrixKind::Fisher), whole.gradient());
        let (active, pruned): (Vec<_>, Vec<_>) =
            (0..quality.len()).partition(|&i| state.alpha.is_active(i));
        let sigma = (-matrix(&lab, MatrixKind::Hessian)).try_inverse().unwrap();
        assert!((3..12).contains(&active.len()), "{active:?}");
        for i in pruned {
            let shared = fisher.column(i).select_rows(&active);
            let ratio = quality[i].powi(2) / (fisher[(i, i)] - shared.dot(&(&sigma * &shared)));
            assert!(
                ratio < 1.0 || 0.5 * (ratio - 1.0 - ratio.ln()) < 0.02,
                "{model:?}, {i}: {ratio}"
            );
        }
    }
}

#[test]
fn a_warm_start_follows_a_dragged_point() {
    for shape in [Shape::Mixture, Shape::ThreeClasses, Shape::Sinc] {
        let mut lab = with_kernels(shape.preset(), 1.5);
        let cold = lab.learn_relevance().unwrap();
        assert_eq!(cold.log_evidence, lab.log_evidence().unwrap());
        let warm = |lab: &mut Lab| {
            lab.apply(Command::LearnRelevance { warm: true }).unwrap().relevance.unwrap()
        };
        assert!((warm(&mut lab).log_evidence - cold.log_evidence).abs() < 0.05, "{shape:?}");
        for _ in 0..10 {
            let Point(x1, x2, _) = lab.state().points[0];
            lab.apply(Command::MovePoint { index: 0, x1: x1 + 0.1, x2: x2 - 0.1 }).unwrap();
            assert_eq!(warm(&mut lab).log_evidence, lab.log_evidence().unwrap());
            let found = ask!(lab, Precisions);
            for ((alpha, w), gamma) in found.alphas.iter().zip(&*found.weights).zip(&*found.gammas)
            {
                assert!(
                    found.at_maximum && (alpha * w * w - gamma).abs() < 0.03,
                    "{shape:?}: {found:?}"
                );
            }
        }
    }
}

#[test]
fn a_softmax_with_more_weights_than_a_matrix_takes_is_learnt() {
    let mut lab = with_kernels(Preset { size: 700, ..Shape::ThreeClasses.preset() }, 1.5);
    assert!(matches!(lab.apply(Command::Reestimate), Err(Error::Limit { .. })));
    assert!((1..12).contains(&quickly(&mut lab).len()));
    assert!(lab.apply(Command::Step).unwrap().mistakes.unwrap() < 14);
}

#[test]
fn sequential_learning_does_as_well_as_the_rounds() {
    for shape in Shape::ALL {
        for width in [0.35, 0.5, 0.7, 1.0, 2.0, 5.0] {
            let [rounds, sequential] = [false, true].map(|is_sequential| {
                let mut lab = with_kernels(shape.preset(), width);
                if is_sequential {
                    return lab.learn_relevance().unwrap().log_evidence;
                }
                (0..300).find(|_| !lab.apply(Command::Reestimate).unwrap().unfinished);
                lab.log_evidence().unwrap()
            });
            assert!(sequential > rounds - 1.0, "{shape:?}, {width}: {sequential} against {rounds}");
        }
    }
}
