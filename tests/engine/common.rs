use curvature_lab::data::presets::Shape;
use curvature_lab::explain::heatmaps::Viewport;
use curvature_lab::linalg::Matrix;
use curvature_lab::scene::{Alpha, Axis, Optimiser, State};
use curvature_lab::{ActivationKind, Layers, LikelihoodKind};
use curvature_lab::{Lab, MatrixKind, Method, ModelSpec, Point, Scene, read_points};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub const XOR: [Point; 4] =
    [Point(0., 0., 0), Point(0., 1., 1), Point(1., 0., 1), Point(1., 1., 0)];

pub const LIKELIHOODS: [LikelihoodKind; 3] =
    [LikelihoodKind::Bernoulli, LikelihoodKind::Softmax, LikelihoodKind::Gaussian];

pub const WHOLE: Viewport = Viewport { crop: None, resolution: 4096 };
pub const SHOWN: [MatrixKind; 5] = [
    MatrixKind::Hessian,
    MatrixKind::Fisher,
    MatrixKind::Residual,
    MatrixKind::UnitwiseFisher,
    MatrixKind::EmpiricalFisher,
];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// In raw units.
pub fn scene(points: &[Point], model: ModelSpec, alpha: f64, method: Method) -> Scene {
    Scene {
        axes: Some(["x1", "x2"].map(Axis::raw)),
        alpha: Some(Alpha::Shared(alpha)),
        optimiser: Some(Optimiser { method, ..Default::default() }),
        ..Scene::new(points.to_vec(), model)
    }
}

pub fn any_basis() -> impl Strategy<Value = ModelSpec> {
    prop_oneof![
        (1..3usize).prop_map(|inputs| ModelSpec::Slopes { inputs }),
        Just(ModelSpec::Linear),
        (1..4usize).prop_map(|degree| ModelSpec::Polynomial { degree }),
        (0.3..3.0).prop_map(|width| ModelSpec::Gaussian { width }),
    ]
}

/// Kurita's: one hidden layer of sigmoids.
pub fn any_network() -> impl Strategy<Value = ModelSpec> {
    (1..5usize).prop_map(ModelSpec::network)
}

pub fn any_layers() -> impl Strategy<Value = ModelSpec> {
    let activations = [ActivationKind::Sigmoid, ActivationKind::Tanh, ActivationKind::Relu];
    (vec(1..4usize, 1..5), select(activations.to_vec()))
        .prop_map(|(widths, activation)| layers(&widths, activation))
}

pub fn layers(widths: &[usize], activation: ActivationKind) -> ModelSpec {
    ModelSpec::Network { hidden: Layers::new(widths), activation }
}

/// The models of the two sources.
pub fn any_model() -> impl Strategy<Value = ModelSpec> {
    prop_oneof![3 => any_basis(), 1 => any_network()]
}

/// Small scenes with a sigmoid for each of two to four classes, their own α for each weight, and some
/// weights pruned.
pub fn any_state(
    models: impl Strategy<Value = ModelSpec>,
    pruning: bool,
) -> impl Strategy<Value = State> {
    states(models, Just(LikelihoodKind::Bernoulli), pruning)
}

/// The same, for every model and likelihood.
pub fn any_general_state(pruning: bool) -> impl Strategy<Value = State> {
    states(prop_oneof![any_basis(), any_layers()], select(LIKELIHOODS.to_vec()), pruning)
}

fn states(
    models: impl Strategy<Value = ModelSpec>,
    likelihoods: impl Strategy<Value = LikelihoodKind>,
    pruning: bool,
) -> impl Strategy<Value = State> {
    let point = (-2.0..2.0, -2.0..2.0, 0..12usize);
    let weight = (-1.5..1.5, 0.01..2.0, prop::bool::weighted(0.15));
    (models, likelihoods, 2..5usize, vec(point, 1..8), vec(weight, 64), 0.2..5.0).prop_map(
        move |(model, likelihood, classes, points, weights, beta)| {
            let points: Vec<_> =
                points.iter().map(|&(x1, x2, c)| Point(x1, x2, c % classes)).collect();
            let scene = Scene {
                classes: Some((0..classes).map(|c| c.to_string()).collect()),
                likelihood: Some(likelihood),
                beta: Some(beta),
                ..Scene::new(points, model)
            };
            let count = State::try_from(scene.clone()).unwrap().weight_count();
            let prune = |&(w, alpha, pruned)| {
                if pruning && pruned { (0.0, f64::INFINITY) } else { (w, alpha) }
            };
            let (weights, alphas): (Vec<_>, Vec<_>) = weights[..count].iter().map(prune).unzip();
            let (weights, alpha) = (Some(weights), Some(Alpha::Each(alphas.into())));
            Scene { weights, alpha, ..scene }.try_into().unwrap()
        },
    )
}

/// With a sigmoid for each class.
pub fn unfitted(shape: Shape, model: ModelSpec) -> State {
    let likelihood = Some(LikelihoodKind::Bernoulli);
    let scene = Scene { model, likelihood, ..shape.preset().scene().unwrap() };
    let mut state = State::try_from(scene).unwrap();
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

/// Those that solve for their step, and that the safeguard therefore keeps from going downhill.
pub fn solving_methods() -> Vec<Method> {
    Method::ALL.into_iter().filter(|method| !method.has_inertia()).collect()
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
