//! Features that are all but dependent, far points, and fits that end at chance.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::explain::chance::Obstacle;
use curvature_lab::explain::diagnosis::Cause;
use curvature_lab::scene::Alpha;
use curvature_lab::{Command, Error, Lab, Method, ModelSpec, Outcome, Point, Scene};

fn hard(name: &str) -> Scene {
    let path = format!("{}/tests/hard/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Scene::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn top(scene: Scene, most: usize) -> Lab {
    let mut lab = Lab::new(scene).unwrap();
    assert_eq!(lab.run(most).unwrap().outcome, Outcome::Converged);
    lab
}

/// The expected values are from Newton's method in 120-digit arithmetic.
#[test]
fn raw_polynomials_and_a_missing_value_code_reach_their_exact_values() {
    for (name, most, log_posterior, log_evidence) in [
        ("scores-degree-6", 40, -6.4792, -311.965),
        ("years-degree-6", 25, -19.8949, -426.829),
        ("missing-value-9999", 60, -25.8568, -69.533),
    ] {
        let lab = top(hard(name), most);
        assert!((lab.log_posterior() - log_posterior).abs() < 1e-4, "{name}");
        assert!((lab.log_evidence().unwrap() - log_evidence).abs() < 1e-3, "{name}");
        let mut fitted = Lab::new(hard(name)).unwrap();
        fitted.apply(Command::Fit { steps: 2000 }).unwrap();
        assert!((fitted.log_posterior() - log_posterior).abs() < 1e-4, "{name}");
    }
}

/// A far point costs nothing if the fit without it already puts it on its own side.
#[test]
fn a_far_point_on_its_own_side_changes_nothing() {
    let points = hard("missing-value-9999").points[..100].to_vec();
    for degree in 1..=4 {
        let model = ModelSpec::Polynomial { degree };
        let without = top(Scene::new(points.clone(), model), 100);
        for [x1, x2] in [[9999.0, 0.0], [-999.0, -999.0], [0.5, 99999.0]] {
            let class = usize::from(without.predict(&[x1, x2]).unwrap()[0] > 0.5);
            let all = [&points[..], &[Point(x1, x2, class)]].concat();
            let with = top(scene(&all, model, 0.01, curvature_lab::Method::NaturalGradient), 200);
            assert_close(&[with.log_posterior()], &[without.log_posterior()], 1e-7);
        }
    }
}

#[test]
fn an_evidence_that_rounding_would_decide_is_refused() {
    let scene = Scene { model: ModelSpec::Polynomial { degree: 12 }, ..hard("years-degree-6") };
    assert_eq!(Lab::new(scene).unwrap().log_evidence(), Err(Error::IllConditioned));
}

#[test]
fn kernels_that_help_only_in_groups_are_found() {
    let learnt = |scene| Lab::new(scene).unwrap().learn_relevance().unwrap().log_evidence;
    assert!(learnt(hard("relevance-spiral")) > -100.0);
    let wide =
        Scene { model: ModelSpec::Gaussian { width: 3.0 }, ..Shape::Xor.preset().scene().unwrap() };
    let mut lab = Lab::new(wide).unwrap();
    lab.learn_relevance().unwrap();
    assert_eq!(error_rate(&lab, &lab.state().points), 0.0);
}

#[test]
fn a_fit_at_chance_is_named_with_a_cure_that_works() {
    let network = ModelSpec::network(2);
    let xor = Shape::Xor.preset().scene().unwrap();
    for (scene, obstacle) in [
        (Scene::new(XOR.into(), network), Obstacle::Start),
        (scene(&XOR, network, 0.1, Method::Newton), Obstacle::Prior),
        (scene(&XOR, ModelSpec::Linear, 0.01, Method::Newton), Obstacle::Model),
        (Scene { weights: Some(vec![0.0; 9]), points: XOR.repeat(10), ..xor }, Obstacle::Start),
    ] {
        let mut lab = top(scene, 2000);
        assert_eq!(lab.apply(Command::Step).unwrap().cause, Some(Cause::Chance));
        let cure = ask!(lab, Cure).unwrap();
        assert_eq!(cure.obstacle, obstacle);
        let (alpha, weights) = (Alpha::Shared(cure.alpha), cure.weights.to_vec());
        lab.apply(Command::Adopt { model: cure.model, alpha, weights, beta: None }).unwrap();
        assert_eq!(error_rate(&lab, &lab.state().points), 0.0);
    }
}
