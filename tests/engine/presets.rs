use crate::common::*;
use curvature_lab::data::presets::{Shape, opening};
use curvature_lab::{Command, Lab, Method, Outcome};

#[test]
fn each_suggested_model_fits_its_preset() {
    for shape in Shape::ALL {
        for method in [Method::NaturalGradient, Method::Newton] {
            let mut lab = Lab::new(shape.preset().scene().unwrap()).unwrap();
            lab.apply(choose(method)).unwrap();
            let run = lab.run(1500).unwrap();
            assert_eq!(run.outcome, Outcome::Converged, "{shape:?} by {method:?}");
            let report = lab.apply(Command::Step).unwrap();
            if let Some(error) = report.rms_error {
                assert!(error < 1.1 * shape.preset().noise, "{shape:?} by {method:?}: {error}");
                continue;
            }
            // The mixture's classes overlap on purpose.
            let (mistakes, allowed) =
                (report.mistakes.unwrap(), if shape == Shape::Mixture { 10 } else { 0 });
            assert!(mistakes <= allowed, "{shape:?} by {method:?}: {mistakes} mistakes");
        }
    }
}

#[test]
fn the_opening_boundary_is_plainly_wrong() {
    let lab = Lab::new(opening()).unwrap();
    assert_eq!(lab.state().points.len(), 12);
    assert!(error_rate(&lab, &lab.state().points) > 30.0);
}
