//! The posterior, the evidence and both ways of learning α.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::heatmaps::Viewport;
use curvature_lab::explain::surface::Grid;
use curvature_lab::explain::sweep::Setting;
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::{Command, Error, Lab, MatrixKind, Method, ModelSpec, Outcome, Point};

fn lab(points: &[Point], model: ModelSpec) -> Lab {
    Lab::new(scene(points, model, 0.01, Method::Newton)).unwrap()
}

fn sample(shape: Shape, size: usize, noise: f64) -> Vec<Point> {
    Preset { size, noise, ..shape.preset() }.scene().unwrap().points
}

/// Re-estimates until α has settled, and gives the vectors.
pub fn slowly(lab: &mut Lab) -> Vec<usize> {
    let last = (0..5000)
        .map(|_| lab.apply(Command::Reestimate).unwrap())
        .find(|report| !report.unfinished);
    last.unwrap_or_else(|| panic!("α never settles: {}", lab.state().to_json()))
        .relevance
        .unwrap()
        .vectors
}

pub fn quickly(lab: &mut Lab) -> Vec<usize> {
    lab.learn_relevance().unwrap().vectors
}

#[test]
#[ignore = "needs CURVATURE_LAB_DATA"]
fn ripleys_evidence_and_vectors() {
    let (train, test) = (public_points("synth.tr"), public_points("synth.te"));
    let kernels = ModelSpec::Gaussian { width: 0.5 };
    for (model, expected) in [(ModelSpec::Linear, -90.531821), (kernels, -95.932233)] {
        let mut lab = lab(&train, model);
        lab.run(20).unwrap();
        assert!((lab.log_evidence().unwrap() - expected).abs() < 5e-7);
    }
    for learn in [slowly, quickly] {
        let mut lab = lab(&train, kernels);
        let (vectors, error) = (learn(&mut lab).len(), error_rate(&lab, &test));
        assert!(vectors <= 6 && error <= 10.5, "{vectors} vectors, {error} %");
    }
}

#[test]
#[ignore = "needs CURVATURE_LAB_DATA"]
fn ten_sets_of_bananas() {
    let all = public_points("banana.dat");
    for learn in [slowly, quickly] {
        let (mut vectors, mut error) = (0, 0.0);
        for set in 0..10 {
            let mut lab = lab(&all[400 * set..][..400], ModelSpec::Gaussian { width: 1.0 });
            vectors += learn(&mut lab).len();
            error +=
                error_rate(&lab, &[&all[..400 * set], &all[400 * (set + 1)..]].concat()) / 10.0;
        }
        assert!(vectors <= 120 && error <= 11.0, "{vectors} vectors in all, {error} %");
    }
}

#[test]
fn the_evidence_matches_numerical_integration() {
    let points = sample(Shape::Blobs, 300, 1.2);
    let mut lab = lab(&points, ModelSpec::Linear);
    lab.run(20).unwrap();
    let (mode, cell) = (lab.weights().to_vec(), 0.05);
    let joint = |w: [f64; 3]| {
        let margin = |p: &Point| (2.0 * p.2 as f64 - 1.0) * (w[0] + w[1] * p.0 + w[2] * p.1);
        let prior: f64 =
            w.iter().map(|w| 0.5 * (0.01 / std::f64::consts::TAU).ln() - 0.005 * w * w).sum();
        prior - points.iter().map(|p| (-margin(p)).exp().ln_1p()).sum::<f64>()
    };
    let node =
        |n: i32| [0, 1, 2].map(|i| mode[i] + cell * f64::from(n / 37i32.pow(i as u32) % 37 - 18));
    let integral: f64 = (0..37 * 37 * 37).map(|n| joint(node(n)).exp() * cell.powi(3)).sum();
    // Laplace's own error falls as 1/N.
    assert!((lab.log_evidence().unwrap() - integral.ln()).abs() < 0.03);
}

#[test]
fn the_covariance_and_the_moderated_output_match_a_plain_inverse() {
    let mut lab = lab(&sample(Shape::Moons, 30, 0.3), ModelSpec::Polynomial { degree: 2 });
    assert!(!ask!(lab, Precisions).at_maximum);
    lab.run(30).unwrap();
    assert!(ask!(lab, Precisions).at_maximum);
    let sigma: Matrix = (-matrix(&lab, MatrixKind::Hessian)).try_inverse().unwrap();
    assert_close(
        &ask!(lab, Covariance { viewport: Viewport { crop: None, resolution: 9 } }).matrices[0],
        sigma.as_slice(),
        1e-12,
    );
    let phi = Vector::from_vec(vec![1.0, 2.0, 1.0, 4.0, 2.0, 1.0]);
    let kappa = (1.0 + std::f64::consts::PI * phi.dot(&(sigma * &phi)) / 8.0).powf(-0.5);
    let lead =
        255.0 * (0.5 * kappa * phi.dot(&Vector::from_column_slice(lab.weights()))).tanh().abs();
    let grid = Grid { left: 1.0, right: 3.0, bottom: 0.0, top: 2.0, columns: 1, rows: 1 };
    assert!((f64::from(ask!(lab, Moderated { grid }).lead.0[0]) - lead).abs() <= 1.0);
}

#[test]
fn both_ways_end_at_a_fixed_point_of_7_116() {
    let (kernels, quintic) =
        (ModelSpec::Gaussian { width: 1.0 }, ModelSpec::Polynomial { degree: 5 });
    for (shape, model) in
        [(Shape::Mixture, kernels), (Shape::Moons, quintic), (Shape::ThreeClasses, kernels)]
    {
        for learn in [slowly, quickly] {
            let mut lab = lab(&sample(shape, 90, 0.5), model);
            learn(&mut lab);
            let found = ask!(lab, Precisions);
            assert!(
                found.at_maximum && (1..16).contains(&found.alphas.len()),
                "{shape:?}: {found:?}"
            );
            for ((alpha, w), gamma) in found.alphas.iter().zip(&*found.weights).zip(&*found.gammas)
            {
                assert!((alpha * w * w - gamma).abs() < 0.03, "{shape:?}: {found:?}");
            }
            assert!(lab.apply(Command::Step).unwrap().mistakes.unwrap() < 18);
        }
    }
}

#[test]
fn hard_scenes_end_with_a_usable_model() {
    let mixture = sample(Shape::Mixture, 60, 0.4);
    let relabel = |label: fn(usize, usize) -> usize| {
        (0..60).map(|n| Point(mixture[n].0, mixture[n].1, label(n, mixture[n].2))).collect()
    };
    let scenes: [Vec<Point>; 8] = [
        vec![],
        mixture[..2].into(),
        mixture[..10].repeat(5),
        vec![Point(1.0, 1.0, 0), Point(1.0, 1.0, 1)],
        relabel(|n, _| n * n * n / 7 % 2),
        relabel(|_, _| 1),
        relabel(|n, class| class * usize::from(n < 8)),
        mixture.iter().map(|p| Point(45.0 + 10.0 * p.0, 6e4 + 1e4 * p.1, p.2)).collect(),
    ];
    let models = [1e-4, 0.05, 1.0, 1e4].map(|width| ModelSpec::Gaussian { width });
    for (points, model) in scenes.iter().flat_map(|s| {
        models.into_iter().chain([ModelSpec::Polynomial { degree: 4 }]).map(move |m| (s, m))
    }) {
        for learn in [slowly, quickly] {
            let mut lab = lab(points, model);
            learn(&mut lab);
            lab.state().check().unwrap();
            let guessing = -(points.len() as f64) * 2f64.ln();
            assert!(lab.log_evidence().unwrap() > guessing - 1.0, "{model:?} on {points:?}");
            assert_eq!(lab.run(50).unwrap().outcome, Outcome::Converged);
        }
    }
}

#[test]
fn without_a_prior_there_is_no_evidence() {
    let mut lab = Lab::new(scene(&XOR, ModelSpec::Linear, 0.0, Method::Newton)).unwrap();
    assert_eq!(lab.log_evidence(), Err(Error::NoEvidence));
    assert_eq!(lab.learn_relevance().unwrap().log_evidence, -4.0 * 2f64.ln());
}

#[test]
fn vectors_stay_with_their_points_through_edits() {
    let mut lab = lab(&sample(Shape::Mixture, 80, 0.4), ModelSpec::Gaussian { width: 1.0 });
    let vectors = quickly(&mut lab);
    let before = lab.predict(&[0.2, 0.3]).unwrap();
    let index = (0..).find(|n| !vectors.contains(n)).unwrap();
    lab.apply(Command::RemovePoint { index }).unwrap();
    lab.apply(Command::AddPoint { point: Point(0.0, 0.0, 1) }).unwrap();
    assert_eq!(lab.predict(&[0.2, 0.3]).unwrap(), before);
    assert_eq!(
        lab.summary().vectors,
        vectors.iter().map(|&n| n - usize::from(n > index)).collect::<Vec<_>>()
    );
}

#[test]
fn a_sweep_finds_the_true_degree_and_held_out_points_stay_out_of_the_fit() {
    let mut lab = lab(&sample(Shape::Circles, 200, 0.3), ModelSpec::Linear);
    lab.apply(Command::HoldOut { share: 0.25 }).unwrap();
    let state = lab.state().clone();
    assert_eq!((state.points.len(), state.held_out.len()), (150, 50));
    let candidates = ask!(lab, Sweep { setting: Setting::Degree });
    let best = candidates
        .iter()
        .max_by(|a, b| a.log_evidence.partial_cmp(&b.log_evidence).unwrap())
        .unwrap();
    assert_eq!(best.value, 2.0);
    let mut alone = self::lab(&state.points, best.model);
    alone.run(50).unwrap();
    assert_close(&best.weights, alone.weights(), 1e-6);
    assert_close(
        &[100.0 * best.held_out_error.unwrap()],
        &[error_rate(&alone, &state.held_out)],
        1e-12,
    );
    let l = alone.log_posterior() + 0.005 * alone.weights().iter().map(|w| w * w).sum::<f64>();
    assert_close(&[best.aic, best.mdl], &[-2.0 * l + 12.0, -l + 3.0 * 150f64.ln()], 1e-6);
    lab.apply(Command::HoldOut { share: 0.0 }).unwrap();
    assert_eq!(lab.state().points.len(), 200);
}

#[test]
fn kernels_wider_than_the_data_still_find_a_boundary() {
    let points = sample(Shape::Mixture, 200, 0.4);
    for width in [8.0, 15.0, 40.0] {
        let mut lab = lab(&points, ModelSpec::Gaussian { width });
        assert!(!quickly(&mut lab).is_empty() && error_rate(&lab, &points) < 16.0, "{width}");
    }
}

#[test]
fn an_adopted_candidate_is_the_one_that_was_scored() {
    let mut lab = lab(&sample(Shape::Moons, 80, 0.4), ModelSpec::Gaussian { width: 1.0 });
    lab.apply(Command::HoldOut { share: 0.3 }).unwrap();
    lab.learn_relevance().unwrap();
    for candidate in [
        ask!(lab, Sweep { setting: Setting::Hidden }),
        ask!(lab, Sweep { setting: Setting::Width }),
    ]
    .concat()
    {
        let (model, alpha, weights) = (candidate.model, candidate.alpha, candidate.weights.0);
        lab.apply(Command::Adopt { model, alpha, weights, beta: candidate.beta }).unwrap();
        let score = ask!(lab, Score);
        assert_eq!(Some(score.held_out_mistakes.unwrap() as f64 / 24.0), candidate.held_out_error);
        assert_close(&[lab.log_evidence().unwrap()], &[candidate.log_evidence.unwrap()], 1e-12);
    }
}

#[test]
fn held_out_points_are_never_scored_by_weights_that_saw_them() {
    let points = sample(Shape::Moons, 60, 0.2);
    let [mut fitted, mut unfitted] =
        [0; 2].map(|_| lab(&points, ModelSpec::Gaussian { width: 1.0 }));
    fitted.learn_relevance().unwrap();
    for lab in [&mut fitted, &mut unfitted] {
        lab.apply(Command::HoldOut { share: 0.3 }).unwrap();
    }
    assert_eq!(fitted.state(), unfitted.state());
    // Holding out fewer of the same points shows the weights nothing that they are tested on.
    fitted.run(20).unwrap();
    let bias = fitted.weights()[0];
    fitted.apply(Command::HoldOut { share: 0.2 }).unwrap();
    assert!(bias != 0.0 && fitted.weights()[0] == bias);
}
