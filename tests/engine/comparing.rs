//! The landscape, the spectrum and the race.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape, opening};
use curvature_lab::explain::Query;
use curvature_lab::explain::landscape::Slice;
use curvature_lab::explain::plane::Span;
use curvature_lab::explain::race::RacePlan;
use curvature_lab::explain::spectrum::Mode;
use curvature_lab::explain::surface::Grid;
use curvature_lab::explain::trials::{Goal, TrialPlan};
use curvature_lab::scene::Optimiser;
use curvature_lab::{Command, Lab, MatrixKind, Method, ModelSpec, Scene};

const GRID: Grid = Grid { left: -3.0, right: 3.0, bottom: -3.0, top: 3.0, columns: 40, rows: 40 };

#[test]
fn the_landscape_is_ln_p_and_its_arrows_are_the_steps() {
    let modes = [0, 2].map(|index| Mode { matrix: MatrixKind::Hessian, index });
    let spans = [
        Span::Weights([2, 1]),
        Span::Modes(modes),
        Span::Steps([Method::Newton, Method::NaturalGradient]),
    ];
    for (scene, span) in [opening(), Shape::Xor.preset().scene().unwrap()]
        .iter()
        .flat_map(|s| spans.iter().map(move |span| (s, span)))
    {
        let mut lab = Lab::new(scene.clone()).unwrap();
        let found =
            ask!(lab, Landscape { slice: Slice { span: span.clone(), zoom: 1.0, grid: None } });
        let mut visit = |to| {
            lab.apply(Command::MoveInPlane { plane: found.plane.clone(), to }).unwrap();
            lab.log_posterior()
        };
        let values: Vec<f64> = found.grid.samples().map(&mut visit).collect();
        let (low, high) =
            values.iter().fold((0.0, f64::MIN), |(low, high), v| (v.min(low), v.max(high)));
        let drops: Vec<f64> =
            found.heights.iter().map(|h| high - (1.0 - h).powi(2) * (high - low)).collect();
        assert_close(&drops, &values, 1e-12);
        assert_close(
            &[visit(found.here)],
            &[Lab::new(scene.clone()).unwrap().log_posterior()],
            1e-12,
        );
        for arrow in &found.arrows {
            for (safeguard, tip) in [(true, arrow.to), (false, arrow.unguarded.unwrap_or(arrow.to))]
            {
                let optimiser = Optimiser { method: arrow.method, safeguard, ..Default::default() };
                let mut stepper =
                    Lab::new(Scene { optimiser: Some(optimiser), ..scene.clone() }).unwrap();
                stepper.step().unwrap();
                assert_close(&tip, &found.plane.project(stepper.weights()), 1e-10);
            }
        }
        assert_eq!(found.arrows.len(), 3);
    }
}

#[test]
fn spectra_count_negative_and_zero_eigenvalues() {
    let mut lab = Lab::new(Shape::Xor.preset().scene().unwrap()).unwrap();
    let expected = (-matrix(&lab, MatrixKind::Hessian)).symmetric_eigenvalues();
    let [hessian, fisher] = ask!(lab, Spectra);
    assert_eq!(hessian.negatives, expected.iter().filter(|&&x| x < 0.0).count());
    assert!(hessian.negatives > 0 && fisher.negatives == 0);
    assert_close(&[hessian.condition.unwrap()], &[expected.amax() / expected.amin()], 1e-9);

    let gain = |index| {
        ask!(lab, Mode { mode: Mode { matrix: MatrixKind::Hessian, index }, grid: GRID }).gain
    };
    assert!(gain(0) < -1.0 && gain(8) > 0.0);

    lab.apply(Command::SetAlpha { alpha: 0.0 }).unwrap();
    lab.apply(Command::CloneUnit { unit: 1, layer: None }).unwrap();
    let [_, fisher] = ask!(lab, Spectra);
    assert_eq!((fisher.values.len(), fisher.rank, fisher.condition), (13, 9, None));
}

#[test]
fn a_short_step_moves_the_divergence_that_the_fisher_matrix_foretells() {
    let mut lab = Lab::new(Shape::ThreeClasses.preset().scene().unwrap()).unwrap();
    assert!(ask!(lab, Divergence).is_none());
    lab.apply(Command::SetOptimiser {
        method: None,
        rate: Some(1e-4),
        damping: None,
        safeguard: None,
    })
    .unwrap();
    let proposed =
        ask!(lab, Proposals { methods: vec![Method::NaturalGradient], grid: GRID })[0].step;
    assert_eq!(lab.step().unwrap(), proposed);
    let moved = ask!(lab, Divergence).unwrap();
    assert_close(&[moved.actual / moved.predicted], &[1.0], 1e-3);
}

#[test]
fn stretching_an_axis_wrecks_only_the_gradient() {
    let points = Preset { size: 40, noise: 1.2, ..Shape::Blobs.preset() }.scene().unwrap().points;
    let mut lab = Lab::new(scene(&points, ModelSpec::Linear, 0.0, Method::Newton)).unwrap();
    lab.apply(Command::SetWeights { weights: vec![0.3, -0.5, 0.4] }).unwrap();
    let entrants = [Method::Newton, Method::NaturalGradient, Method::Gradient]
        .map(|method| Optimiser { method, ..Default::default() });
    let [plain, stretched] = [1.0, 100.0].map(|stretch| {
        ask!(lab, Race { plan: RacePlan { entrants: entrants.to_vec(), steps: 30, stretch } })
    });
    for n in 0..2 {
        assert_close(&stretched[n].weights, &plain[n].weights, 1e-7);
        assert_close(&stretched[n].log_posteriors[..5], &plain[n].log_posteriors[..5], 1e-12);
    }
    let best = plain[0].log_posteriors.last().unwrap();
    assert!(best - plain[2].log_posteriors.last().unwrap() < 1e-3);
    assert!(best - stretched[2].log_posteriors.last().unwrap() > 1.0);
}

#[test]
fn the_divergence_is_of_one_step_where_the_timeline_is_thinned() {
    let stepper = || {
        let mut lab = Lab::new(Shape::Spiral.preset().scene().unwrap()).unwrap();
        lab.apply(choose(Method::Gradient)).unwrap();
        lab
    };
    let (mut thinned, mut whole) = (stepper(), stepper());
    thinned.run(600).unwrap();
    thinned.apply(Command::Seek { frame: 150 }).unwrap();
    let frames = thinned.summary().frames;
    assert_eq!(frames[150] - frames[149], 2.0);
    whole.run(frames[150] as usize).unwrap();
    let [found, expected] = [thinned, whole].map(|lab| ask!(lab, Divergence).unwrap());
    assert_eq!((found.actual, found.predicted), (expected.actual, expected.predicted));
}

#[test]
fn many_starts_feel_the_stretch() {
    let points = Preset { size: 40, noise: 1.2, ..Shape::Blobs.preset() }.scene().unwrap().points;
    let lab = Lab::new(scene(&points, ModelSpec::Linear, 0.0, Method::Newton)).unwrap();
    let entrants =
        [Method::Newton, Method::Gradient].map(|method| Optimiser { method, ..Default::default() });
    let [plain, stretched] = [None, Some(100.0)].map(|stretch| {
        let (entrants, goal) = (entrants.to_vec(), Goal::Converged);
        ask!(
            lab,
            Trials {
                plan: TrialPlan { entrants, starts: 10, steps: 200, goal, uniform: false, stretch }
            }
        )
    });
    assert_eq!(
        [plain[0].solved, stretched[0].solved, plain[1].solved, stretched[1].solved],
        [10, 10, 10, 0]
    );
}

#[test]
fn a_race_says_which_method_fell() {
    let lab = Lab::new(opening()).unwrap();
    let entrants = [0.1, 25.0].map(|rate| Optimiser {
        method: Method::Gradient,
        rate: Some(rate),
        safeguard: false,
        ..Default::default()
    });
    let plan = RacePlan { entrants: entrants.to_vec(), steps: 20, stretch: 1.0 };
    assert_eq!(
        ask!(lab, Race { plan }).iter().map(|runner| runner.fell).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn progress_keeps_pace_with_a_saddle_free_race() {
    let model = ModelSpec::network(40);
    let lab = Lab::new(Scene { model, ..Shape::Spiral.preset().scene().unwrap() }).unwrap();
    let entrants = vec![Optimiser { method: Method::SaddleFree, ..Default::default() }];
    let mut job = lab.ask(Query::Race { plan: RacePlan { entrants, steps: 8, stretch: 1.0 } });
    let mut seen = vec![];
    while job.advance(|| true).is_none() {
        seen.extend(job.progress());
    }
    assert!(seen.is_sorted() && seen.len() > 2, "{seen:?}");
    assert!(seen[0] < 0.7 && seen[seen.len() - 1] > 0.7, "{seen:?}");
}
