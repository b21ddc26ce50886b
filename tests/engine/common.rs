use curvature_lab::data::presets::Shape;
use curvature_lab::linalg::Matrix;
use curvature_lab::scene::{Alpha, Optimiser, State};
use curvature_lab::{Lab, MatrixKind, Method, ModelSpec, Point, Scene, read_points};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const XOR: [Point; 4] =
    [Point(0., 0., 0), Point(0., 1., 1), Point(1., 0., 1), Point(1., 1., 0)];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn scene(points: &[Point], model: ModelSpec, alpha: f64, method: Method) -> Scene {
    Scene {
        alpha: Some(Alpha::Shared(alpha)),
        optimiser: Some(Optimiser { method, ..Default::default() }),
        ..Scene::new(points.to_vec(), model)
    }
}

pub fn any_model() -> impl Strategy<Value = ModelSpec> {
    prop_oneof![
        Just(ModelSpec::Linear),
        (1..4usize).prop_map(|degree| ModelSpec::Polynomial { degree }),
        (0.3..3.0).prop_map(|width| ModelSpec::Gaussian { width }),
        any_network(),
    ]
}

pub fn any_network() -> impl Strategy<Value = ModelSpec> {
    (1..5usize).prop_map(|hidden| ModelSpec::Network { hidden })
}

/// Small scenes with two to four classes, their own α for each weight, and some weights pruned.
pub fn any_state(
    models: impl Strategy<Value = ModelSpec>,
    pruning: bool,
) -> impl Strategy<Value = State> {
    let point = (-2.0..2.0, -2.0..2.0, 0..12usize);
    let weight = (-1.5..1.5, 0.01..2.0, prop::bool::weighted(0.15));
    (models, 2..5usize, vec(point, 1..8), vec(weight, 64)).prop_map(
        move |(model, classes, points, weights)| {
            let points: Vec<_> =
                points.iter().map(|&(x1, x2, c)| Point(x1, x2, c % classes)).collect();
            let count = model.weight_count(points.len(), if classes > 2 { classes } else { 1 });
            let prune = |&(w, alpha, pruned)| {
                if pruning && pruned { (0.0, f64::INFINITY) } else { (w, alpha) }
            };
            let (weights, alphas): (Vec<_>, Vec<_>) = weights[..count].iter().map(prune).unzip();
            let scene = Scene {
                classes: Some((0..classes).map(|c| c.to_string()).collect()),
                weights: Some(weights),
                alpha: Some(Alpha::Each(alphas.into())),
                ..Scene::new(points, model)
            };
            scene.try_into().unwrap()
        },
    )
}

pub fn unfitted(shape: Shape, model: ModelSpec) -> State {
    let mut state = State::try_from(Scene { model, ..shape.preset().scene().unwrap() }).unwrap();
    state.start_from(state.drawn_weights(5).iter().map(|w| w / 2.0).collect());
    state
}

pub fn matrix(lab: &Lab, kind: MatrixKind) -> Matrix {
    let matrix = lab.matrix(kind).unwrap();
    Matrix::from_row_slice(matrix.size, matrix.size, &matrix.values)
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let scale = expected.iter().fold(1.0, |most: f64, x| most.max(x.abs()));
    for (i, (a, b)) in found.iter().zip(expected).enumerate() {
        assert!((a - b).abs() <= tolerance * scale, "entry {i}: found {a}, expected {b}");
    }
}

/// A public data set. The tests that call this are ignored unless its folder is given.
pub fn public_points(name: &str) -> Vec<Point> {
    let folder =
        std::env::var("CURVATURE_LAB_DATA").expect("CURVATURE_LAB_DATA names the data folder");
    read_points(&std::fs::read(format!("{folder}/{name}")).unwrap(), None, None).unwrap().points
}

/// The percentage of two-class `points` that `lab` gets wrong.
pub fn error_rate(lab: &Lab, points: &[Point]) -> f64 {
    let xy: Vec<f64> = points.iter().flat_map(|p| [p.0, p.1]).collect();
    let outputs = lab.predict(&xy).unwrap();
    let wrong = outputs.iter().zip(points).filter(|(z, p)| usize::from(**z > 0.5) != p.2);
    100.0 * wrong.count() as f64 / points.len() as f64
}

pub fn choose(method: Method) -> curvature_lab::Command {
    curvature_lab::Command::SetOptimiser {
        method: Some(method),
        rate: None,
        damping: None,
        safeguard: None,
    }
}

/// Asks a query and unwraps the answer of the same name.
#[macro_export]
macro_rules! ask {
    ($lab:expr, $name:ident $($fields:tt)?) => {
        match $lab.ask(curvature_lab::explain::Query::$name $($fields)?).finish().unwrap() {
            curvature_lab::explain::Answer::$name(answer) => answer,
            other => panic!("{other:?}"),
        }
    };
}
