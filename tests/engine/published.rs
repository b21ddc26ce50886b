//! Known results on public data.

use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::explain::trials::{Goal, TrialPlan};
use curvature_lab::{Lab, Method, ModelSpec, Outcome, Point};

#[test]
#[ignore = "needs CURVATURE_LAB_DATA"]
fn newton_on_ripleys_data() {
    let (train, test) = (public_points("synth.tr"), public_points("synth.te"));
    let fit = |model, log_posterior: f64, error: f64| {
        let mut lab = Lab::new(scene(&train, model, 0.01, Method::Newton)).unwrap();
        assert_eq!(
            lab.run(if model == ModelSpec::Linear { 10 } else { 12 }).unwrap().outcome,
            Outcome::Converged
        );
        assert!((lab.log_posterior() - log_posterior).abs() < 5e-7);
        assert_eq!(error_rate(&lab, &test), error);
        lab
    };
    let linear = fit(ModelSpec::Linear, -81.607987, 11.4);
    assert_close(linear.weights(), &[-5.891891, 2.019276, 11.645621], 5e-8);
    fit(ModelSpec::Gaussian { width: 0.5 }, -60.247149, 9.3);
}

#[test]
fn kuritas_xor_experiment() {
    let (scene, plan) = curvature_lab::explain::trials::kurita();
    let [scoring, unitwise, backprop] = &crate::ask!(Lab::from(scene), Trials { plan })[..] else {
        panic!()
    };
    for tally in [scoring, unitwise] {
        assert!(tally.solved >= 80 && tally.median.unwrap() <= 45.0, "{tally:?}");
        assert!(backprop.median.unwrap() > 20.0 * tally.median.unwrap(), "{backprop:?}");
    }
}

fn untangles(points: &[Point]) {
    let lab =
        Lab::new(scene(points, ModelSpec::network(16), 0.001, Method::NaturalGradient)).unwrap();
    let plan = TrialPlan {
        stretch: None,
        entrants: vec![Default::default()],
        starts: 20,
        steps: 200,
        goal: Goal::Classified,
        uniform: false,
    };
    let tally = crate::ask!(lab, Trials { plan }).remove(0);
    assert!(tally.solved >= 19 && tally.median.unwrap() <= 60.0, "{tally:?}");
}

#[test]
#[ignore = "needs CURVATURE_LAB_DATA"]
fn the_natural_gradient_untangles_the_spiral() {
    untangles(&public_points("spiral.csv"));
}

#[test]
fn and_the_spiral_preset() {
    untangles(&Shape::Spiral.preset().scene().unwrap().points);
}
