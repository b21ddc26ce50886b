//! What is found without a matrix, against the matrix.

use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::job::finish;
use curvature_lab::limits::Limit;
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::objective::Objective;
use curvature_lab::scene::State;
use curvature_lab::{
    ActivationKind, Command, Error, Lab, MatrixKind, Method, ModelSpec, Outcome, Scene,
};
use proptest::prelude::*;
use std::rc::Rc;

fn descending_eigenvalues(matrix: Matrix) -> Vec<f64> {
    let mut values: Vec<f64> = matrix.symmetric_eigenvalues().iter().copied().collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn products_and_top_eigenvalues_are_those_of_the_matrix(state in any_general_state(true)) {
        prop_assume!(state.active_count() > 0);
        let objective = Rc::new(Objective::new(&state, &state.points));
        let at = finish(objective.at(state.weights.clone()));
        let lab = Lab::from(state);
        let v = Vector::from_fn(objective.size(), |i, _| (1.0 + i as f64).sin());
        let minus_hessian = -matrix(&lab, MatrixKind::Hessian);
        let fisher = matrix(&lab, MatrixKind::Fisher) + Matrix::from_diagonal(&objective.alpha);
        assert_close(finish(at.curvature_times(&v, true)).as_slice(), (&minus_hessian * &v).as_slice(), 1e-11);
        assert_close(finish(at.curvature_times(&v, false)).as_slice(), (fisher * &v).as_slice(), 1e-11);
        let values = descending_eigenvalues(minus_hessian);
        assert_close(&lab.top_eigenvalues(4).unwrap(), &values[..values.len().min(4)], 1e-8);
    }
}

#[test]
fn a_repeated_top_eigenvalue_is_found_as_often_as_it_occurs() {
    // At zero weights, each of the three sigmoids has the same block.
    let mut state = unfitted(Shape::ThreeClasses, ModelSpec::Gaussian { width: 1.0 });
    state.start_from(vec![0.0; state.weight_count()]);
    let lab = Lab::from(state);
    let values = descending_eigenvalues(-matrix(&lab, MatrixKind::Hessian));
    assert_close(&values[..1], &values[2..3], 1e-12);
    assert_close(&lab.top_eigenvalues(7).unwrap(), &values[..7], 1e-9);
}

fn network_on_moons(widths: &[usize], method: Method) -> Lab {
    let model = layers(widths, ActivationKind::Tanh);
    let mut lab = Lab::new(Scene { model, ..Shape::Moons.preset().scene().unwrap() }).unwrap();
    lab.apply(choose(method)).unwrap();
    lab
}

#[test]
fn the_methods_without_a_matrix_step_past_its_limit() {
    for method in Method::ALL {
        let mut lab = network_on_moons(&[48, 48], method);
        let (before, run) = (lab.log_posterior(), lab.run(3));
        if method >= Method::Momentum || method == Method::Gradient {
            assert_eq!(run.unwrap().steps, 3);
            assert!(lab.log_posterior() != before && lab.summary().steps_without_matrix);
        } else {
            assert!(
                matches!(run, Err(Error::Limit { limit: Limit::ActiveWeights, .. })),
                "{method:?}"
            );
        }
    }
    let lab = network_on_moons(&[48, 48], Method::Adam);
    assert!(lab.matrix(MatrixKind::Hessian).is_err());
    assert!(lab.top_eigenvalues(2).unwrap().is_sorted_by(|a, b| a > b));
}

#[test]
fn a_saddle_is_told_from_a_top_and_left_by_products_alone() {
    for method in
        [Method::Momentum, Method::Adam, Method::Diagonal, Method::Kfac, Method::HessianFree]
    {
        let mut scene = scene(
            &Shape::Blobs.preset().scene().unwrap().points,
            ModelSpec::network(2),
            0.01,
            Method::Newton,
        );
        // With every weight at zero, twin units stay twins under every method.
        scene.weights = Some(vec![0.0; 9]);
        let mut lab = Lab::from(State::try_from(scene).unwrap());
        let by_matrix = lab.run(500).unwrap().outcome;
        let least = descending_eigenvalues(-matrix(&lab, MatrixKind::Hessian))[8];
        assert_eq!(by_matrix, if least < 0.0 { Outcome::Saddle } else { Outcome::Converged });
        lab.apply(choose(method)).unwrap();
        assert_eq!(lab.run(50).unwrap().outcome, by_matrix, "{method:?}");

        let mut flat = network_on_moons(&[2], method);
        flat.apply(Command::SetWeights { weights: vec![0.0; 9] }).unwrap();
        assert_eq!(flat.step().unwrap().outcome, Outcome::Saddle, "{method:?}");
        let before = flat.log_posterior();
        flat.apply(Command::Escape).unwrap();
        assert!(flat.log_posterior() > before);
    }
}
