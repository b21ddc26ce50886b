//! Known results on public data.

use crate::common::*;
use curvature_lab::{Lab, Method, ModelSpec, Outcome};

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
