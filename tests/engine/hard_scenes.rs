//! The safeguard's promise: finite numbers, an ln p that never falls, and a true outcome.

use crate::common::*;
use curvature_lab::ActivationKind;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::diagnosis::Cause;
use curvature_lab::job::finish;
use curvature_lab::linalg::Vector;
use curvature_lab::objective::Objective;
use curvature_lab::scene::State;
use curvature_lab::{Command, Lab, MatrixKind, Method, ModelSpec, Outcome, Point, Scene};
use proptest::prelude::*;
use std::rc::Rc;

const NETWORK: ModelSpec = ModelSpec::network(2);
const MODELS: [ModelSpec; 4] = [
    ModelSpec::Linear,
    ModelSpec::Polynomial { degree: 3 },
    ModelSpec::Gaussian { width: 1.0 },
    ModelSpec::network(3),
];

/// Steps to the end, checking each step, and then the outcome against nalgebra's eigenvalues.
fn keeps_the_promise(state: State, most: usize) -> Outcome {
    let mut lab = Lab::from(state.clone());
    let mut outcome = Outcome::Moved;
    for _ in 0..most {
        let before = lab.log_posterior();
        let step = lab.step().unwrap();
        assert!(
            [step.after, step.rate, step.damping, step.predicted].iter().all(|x| x.is_finite()),
            "{step:?}"
        );
        assert!(
            step.before == before && step.after >= before && step.after == lab.log_posterior(),
            "{step:?}"
        );
        outcome = step.outcome;
        if outcome != Outcome::Moved {
            break;
        }
    }
    lab.state().check().unwrap();
    let curvature = -matrix(&lab, MatrixKind::Hessian);
    if curvature.is_empty() {
        return outcome;
    }
    let units = curvature.diagonal().map(|d| 1.0 / (d.abs() + 1e-9).sqrt());
    let eigen = curvature.map_with_location(|i, j, x| x * units[i] * units[j]).symmetric_eigen();
    let slopes = eigen.eigenvectors.tr_mul(&Vector::from_vec(lab.gradient()).component_mul(&units));
    let left = slopes.zip_map(&eigen.eigenvalues, |g, value| g * g / (value.abs() + 1e-8)).sum();
    // A curve's terms have both signs, so its ln p says nothing of their size.
    let size = lab.log_posterior().abs()
        + state.beta.map_or(0.0, |beta| state.points.len() as f64 * beta.ln().abs());
    let (least, stationary) = (eigen.eigenvalues.min(), left < 1e-7 * (1.0 + size));
    let unbounded = (0..state.weights.len()).any(|i| state.alpha.of(i) == 0.0);
    let is_strictly_concave = !unbounded && state.nature().is_concave;
    let is_true = match outcome {
        Outcome::Moved => true,
        Outcome::Converged => stationary && (least > 0.0 || is_strictly_concave),
        Outcome::Saddle => stationary && least < 0.0,
        // Even with a prior, two ReLU units that are on at the same points can share their work freely.
        Outcome::Flat => (unbounded || least.abs() < 1e-6) && (stationary || left < 1e-4),
        Outcome::Separable => unbounded && !state.points.is_empty() && !state.is_curve(),
        Outcome::Stalled => left > 1e-13,
        Outcome::Kink => state.nature().has_kinks && is_near_kink(lab.state()),
        Outcome::Singular | Outcome::Overflow | Outcome::Diverged => false,
    };
    assert!(
        is_true,
        "{outcome:?} with {left:e} left and least eigenvalue {least:e}: {}",
        state.to_json()
    );
    outcome
}

/// Whether a step that promises little, or a slight change of one weight, switches a unit.
fn is_near_kink(state: &State) -> bool {
    let objective = Rc::new(Objective::new(state, &state.points));
    let at = finish(objective.at(state.weights.clone()));
    let switches =
        |d: &Vector, rate| finish(at.moved(d, rate)).is_some_and(|to| at.crosses_kink(&to));
    let gradient = finish(at.gradient());
    let along = |i| Vector::from_fn(gradient.len(), |j, _| f64::from(i == j));
    let rate = |slope: f64| 1e-3 * (at.size() + 1e-3) / slope;
    switches(&gradient, rate(gradient.norm_squared()))
        || (0..gradient.len())
            .any(|i| [1e-4, -1e-4, rate(gradient[i])].iter().any(|&by| switches(&along(i), by)))
}

fn hard_points() -> Vec<(&'static str, Vec<Point>)> {
    let sample =
        |shape: Shape, noise| Preset { size: 24, noise, ..shape.preset() }.scene().unwrap().points;
    let overlapping = |f: fn(&Point) -> Point| sample(Shape::Blobs, 1.2).iter().map(f).collect();
    vec![
        ("no points", vec![]),
        ("one point", vec![Point(0.5, -1.0, 1)]),
        ("one class", overlapping(|p| Point(p.0, p.1, 0))),
        ("one spot", vec![Point(1.0, 2.0, 0), Point(1.0, 2.0, 1), Point(1.0, 2.0, 1)]),
        ("a line", overlapping(|p| Point(p.0, 2.0 * p.0 + 1.0, p.2))),
        ("separable", sample(Shape::Blobs, 0.2)),
        (
            "age and salary",
            overlapping(|p| Point(45.0 + 10.0 * p.0, 60_000.0 + 15_000.0 * p.1, p.2)),
        ),
        ("tiny", overlapping(|p| Point(1e-6 * p.0, 1e-6 * p.1, p.2))),
        ("overlapping", overlapping(|p| *p)),
        ("xor", XOR.into()),
        ("three classes", sample(Shape::ThreeClasses, 0.8)),
    ]
}

#[test]
fn hard_scenes_on_every_model_and_method() {
    for (name, points) in hard_points() {
        for (model, alpha) in MODELS.into_iter().flat_map(|model| [(model, 0.01), (model, 0.0)]) {
            for start in ["default", "zero", "huge", "twins"] {
                let mut lab = Lab::new(scene(&points, model, alpha, Method::Newton)).unwrap();
                let scaled = |by: f64| Command::SetWeights {
                    weights: lab.state().drawn_weights(2).iter().map(|w| by * w).collect(),
                };
                let command = match start {
                    "zero" if matches!(model, ModelSpec::Network { .. }) => scaled(0.0),
                    "twins" if matches!(model, ModelSpec::Network { .. }) => {
                        Command::CloneUnit { unit: 1, layer: None }
                    }
                    "huge" => scaled(1000.0),
                    "default" => Command::Rewind,
                    _ => continue,
                };
                lab.apply(command).unwrap();
                for method in solving_methods() {
                    lab.apply(choose(method)).unwrap();
                    let thorough = alpha > 0.0
                        && matches!(method, Method::Newton | Method::NaturalGradient)
                        && !matches!(model, ModelSpec::Network { .. });
                    let outcome =
                        keeps_the_promise(lab.state().clone(), if thorough { 1000 } else { 150 });
                    assert!(
                        !thorough || outcome == Outcome::Converged,
                        "{name}, {model:?}, {start}, {method:?}: {outcome:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn hard_scenes_on_every_likelihood() {
    let deep = [ActivationKind::Tanh, ActivationKind::Relu].map(|kind| layers(&[3, 2], kind));
    let models = [ModelSpec::Slopes { inputs: 2 }, MODELS[1], MODELS[2], deep[0], deep[1]];
    for (name, points) in hard_points() {
        for (model, likelihood) in models.into_iter().flat_map(|m| LIKELIHOODS.map(|l| (m, l))) {
            for (alpha, method) in [
                (0.01, Method::NaturalGradient),
                (0.0, Method::NaturalGradient),
                (0.01, Method::Newton),
                (0.0, Method::Newton),
            ] {
                let scene =
                    Scene { likelihood: Some(likelihood), ..scene(&points, model, alpha, method) };
                let state = State::try_from(scene).unwrap();
                let thorough = alpha > 0.0 && state.nature().is_concave;
                let outcome = keeps_the_promise(state, 150);
                assert!(
                    !thorough || outcome == Outcome::Converged,
                    "{name}, {model:?}, {likelihood:?}: {outcome:?}"
                );
            }
        }
    }
}

/// Whether some logits, linear in `x1`, never favour a wrong class and somewhere favour the right one.
/// With three classes at `x1` = 0, 1 and 2, small whole numbers are enough to try.
fn can_be_split(points: &[Point]) -> bool {
    let lines = || (-4..=4).flat_map(|bias| (-2..=2).map(move |slope| (bias, slope)));
    lines().flat_map(|a| lines().map(move |b| [(0, 0), a, b])).any(|lines| {
        let logit = |p: &Point, k: usize| lines[k].0 + lines[k].1 * p.0 as i32;
        let mut margins =
            points.iter().flat_map(|p| (0..3).map(move |k| logit(p, p.2) - logit(p, k)));
        margins.clone().all(|margin| margin >= 0) && margins.any(|margin| margin > 0)
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn random_and_degenerate_scenes(
        mut state in prop_oneof![any_state(any_model(), true), any_general_state(true)],
        method in prop::sample::select(solving_methods()),
        (snap, no_prior) in (any::<bool>(), any::<bool>()),
        units in prop::sample::select(&[1.0, 1.0, 0.0, 1e-5, 1e5][..]),
        size in prop::sample::select(&[1.0, 1.0, 0.0, 1000.0][..]),
    ) {
        let place = |x: f64| if snap { x.round() } else { x };
        state.points = state.points.iter().map(|p| Point(place(p.0), units * place(p.1), p.2)).collect::<Vec<_>>().into();
        state.start_from(state.weights.iter().map(|&w| size * place(w)).collect());
        state.optimiser.settings.method = method;
        if no_prior {
            state.alpha = curvature_lab::scene::Alpha::Shared(0.0);
        }
        keeps_the_promise(state, 200);
    }

    #[test]
    fn a_softmax_without_a_prior_is_separable_or_flat(
        points in prop::collection::vec((0..3u8, 0..3usize), 1..14),
        method in prop::sample::select(&[Method::Newton, Method::NaturalGradient][..]),
    ) {
        let points: Vec<_> = points.iter().map(|&(x1, class)| Point(x1.into(), 0.0, class)).collect();
        let classes = Some(["a", "b", "c"].map(String::from).into());
        let scene = Scene { classes, ..scene(&points, ModelSpec::Linear, 0.0, method) };
        let expected = if can_be_split(&points) { Outcome::Separable } else { Outcome::Flat };
        assert_eq!(keeps_the_promise(scene.try_into().unwrap(), 500), expected);
    }
}

fn ending(
    points: &[Point],
    model: ModelSpec,
    alpha: f64,
    prepare: &[Command],
) -> (Outcome, Option<Cause>) {
    let mut lab = Lab::new(scene(points, model, alpha, Method::NaturalGradient)).unwrap();
    prepare.iter().for_each(|command| _ = lab.apply(command.clone()).unwrap());
    lab.run(2000).unwrap();
    let report = lab.apply(Command::Step).unwrap();
    (report.step.unwrap().outcome, report.cause)
}

#[test]
fn each_way_to_stop_is_recognised() {
    use Outcome::*;
    let zero = [Command::SetWeights { weights: vec![0.0; 9] }];
    let named = |name| hard_points().into_iter().find(|scene| scene.0 == name).unwrap().1;
    assert_eq!(
        ending(&XOR, NETWORK, 0.0, &zero),
        (Flat, Some(Cause::Silent { layer: 1, unit: 1 }))
    );
    assert_eq!(ending(&XOR, NETWORK, 0.01, &zero), (Converged, Some(Cause::Chance)));
    assert_eq!(ending(&XOR, ModelSpec::Linear, 0.0, &[]), (Converged, Some(Cause::Chance)));
    assert_eq!(ending(&named("overlapping"), ModelSpec::Linear, 0.0, &[]), (Converged, None));
    assert_eq!(
        ending(&named("a line"), ModelSpec::Linear, 0.0, &[]),
        (Flat, Some(Cause::Collinear))
    );
    for model in MODELS {
        assert_eq!(ending(&named("separable"), model, 0.0, &[]).0, Separable, "{model:?}");
        assert_eq!(ending(&named("one class"), model, 0.0, &[]).0, Separable, "{model:?}");
    }
    // Only some of the points can be split off, and still there is no maximum.
    let touching = [named("separable"), vec![Point(0.0, 0.0, 0), Point(0.0, 0.0, 1)]].concat();
    let empty_class = [Command::AddClass];
    assert_eq!(ending(&touching, ModelSpec::Linear, 0.0, &[]).0, Separable);
    assert_eq!(ending(&named("overlapping"), ModelSpec::Linear, 0.0, &empty_class).0, Separable);

    let unguarded =
        Command::SetOptimiser { method: None, rate: None, damping: None, safeguard: Some(false) };
    let singular = |points: &[Point], model, first: Command| {
        ending(points, model, 0.0, &[first, unguarded.clone()])
    };
    let twins = Some(Cause::Twins { layer: 1, unit: 2, twin: 3 });
    assert_eq!(
        singular(&named("overlapping"), NETWORK, Command::CloneUnit { unit: 2, layer: None }),
        (Singular, twins)
    );
    assert_eq!(
        singular(&XOR, NETWORK, Command::Rewind),
        (Singular, Some(Cause::FewPoints { weights: 9, targets: 4 }))
    );
    let far = Command::SetWeights { weights: vec![1000.0, 0.0, 0.0] };
    assert_eq!(singular(&XOR, ModelSpec::Linear, far), (Singular, Some(Cause::Saturated)));
}

#[test]
fn a_saddle_is_named_and_can_be_left() {
    let blobs = Scene {
        model: NETWORK,
        weights: Some(vec![0.0; 9]),
        ..Shape::Blobs.preset().scene().unwrap()
    };
    let mut lab = Lab::new(blobs).unwrap();
    assert_eq!(lab.run(10).unwrap().outcome, Outcome::Saddle);
    let step = lab.apply(Command::Escape).unwrap().step.unwrap();
    assert!(step.after > step.before + 0.1);
    assert_eq!(lab.run(1000).unwrap().outcome, Outcome::Converged);
    assert_eq!(error_rate(&lab, &lab.state().points), 0.0);
}

#[test]
fn the_top_of_a_ridge_is_never_a_saddle() {
    for seed in 1..20 {
        let scene =
            scene(&[Point(1.0, 1.0, 0), Point(1.0, 1.0, 1)], NETWORK, 0.0, Method::NaturalGradient);
        assert_eq!(
            Lab::new(Scene { seed: Some(seed), ..scene }).unwrap().run(500).unwrap().outcome,
            Outcome::Flat
        );
    }
}

#[test]
fn a_network_learns_raw_age_against_salary() {
    let person = |i: usize| {
        Point(
            (20 + i) as f64,
            (20_000 + 2500 * (i * 7 % 40)) as f64,
            usize::from(i + i * 7 % 40 + i * 13 % 17 > 47),
        )
    };
    let ends = [1, 2, 3, 4, 5, 6].map(|seed| {
        let mut lab = Lab::new(Scene {
            seed: Some(seed),
            ..Scene::new((0..40).map(person).collect(), NETWORK)
        })
        .unwrap();
        (lab.run(3000).unwrap(), lab.log_posterior())
    });
    assert!(ends.iter().all(|(run, _)| run.outcome != Outcome::Moved), "{ends:?}");
    assert!(ends.iter().filter(|(_, end)| *end > -10.0).count() >= 3, "{ends:?}");
}
