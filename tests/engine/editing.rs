use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape, opening};
use curvature_lab::{Command, Lab, ModelSpec, Point, Scene};

fn edits() -> Vec<Command> {
    vec![
        Command::Step,
        Command::Step,
        Command::Back,
        Command::AddPoint { point: Point(0.1, 0.2, 1) },
        Command::Spray { centre: Point(1.0, 1.0, 0), spread: [0.1, 0.1], count: 5 },
        Command::SetModel { model: ModelSpec::Gaussian { width: 1.0 } },
        Command::Fit { steps: 3 },
        Command::MovePoint { index: 2, x1: 3.0, x2: -1.0 },
        Command::SetClass { index: 0, class: 1 },
        Command::Erase { centre: [1.0, 1.0], radius: [0.5, 0.5] },
        Command::Rewind,
        Command::AddClass,
        Command::Redraw,
        Command::SetAlpha { alpha: 2.0 },
        Command::RemoveClass { class: 0 },
        Command::Preset { preset: Shape::Xor.preset(), keep_model: false },
        Command::Clear,
    ]
}

#[test]
fn every_command_can_be_undone_and_redone() {
    let mut lab = Lab::new(opening()).unwrap();
    let mut seen = vec![(lab.state().clone(), lab.log_posterior())];
    for command in edits() {
        assert!(lab.apply(command.clone()).unwrap().changed, "{command:?}");
        seen.push((lab.state().clone(), lab.log_posterior()));
    }
    let backwards = seen.iter().rev().skip(1).map(|then| (Command::Undo, then));
    for (command, then) in backwards.chain(seen.iter().skip(1).map(|then| (Command::Redo, then))) {
        lab.apply(command).unwrap();
        assert_eq!(&(lab.state().clone(), lab.log_posterior()), then);
    }
}

#[test]
fn a_gesture_is_undone_as_one() {
    let mut lab = Lab::new(opening()).unwrap();
    let before = lab.state().clone();
    for x1 in [0.1, 0.2, 0.3] {
        lab.begin(Command::MovePoint { index: 0, x1, x2: 0.0 }, Some(7));
        lab.advance(|| false).unwrap();
    }
    lab.apply(Command::Undo).unwrap();
    assert_eq!(lab.state(), &before);
    assert!(!lab.summary().can_undo);
}

#[test]
fn kernel_weights_follow_their_points() {
    let weights = (0..15).map(f64::from).collect();
    let classes = Some(["a", "b", "c"].map(String::from).to_vec());
    let scene = Scene::new(XOR.to_vec(), ModelSpec::Gaussian { width: 1.0 });
    let mut lab = Lab::new(Scene { weights: Some(weights), classes, ..scene }).unwrap();
    lab.apply(Command::RemovePoint { index: 1 }).unwrap();
    lab.apply(Command::AddPoint { point: Point(2.0, 2.0, 2) }).unwrap();
    assert_eq!(lab.weights(), [0., 1., 3., 4., 0., 5., 6., 8., 9., 0., 10., 11., 13., 14., 0.]);
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut lab = Lab::new(opening()).unwrap();
    for command in [
        Command::MovePoint { index: 12, x1: 0.0, x2: 0.0 },
        Command::AddPoint { point: Point(f64::NAN, 0.0, 0) },
        Command::SetClass { index: 0, class: 2 },
        Command::SetAlpha { alpha: -1.0 },
        Command::SetModel { model: ModelSpec::network(usize::MAX) },
        Command::SetWeights { weights: vec![1.0] },
        Command::Open { json: "{".into() },
        Command::Seek { frame: 1 },
    ] {
        assert!(lab.apply(command.clone()).is_err(), "{command:?}");
        assert_eq!(lab.state(), Lab::new(opening()).unwrap().state());
    }
}

#[test]
fn a_long_step_pauses_and_can_be_cancelled() {
    let mut lab =
        Lab::new(Preset { size: 2000, ..Shape::Spiral.preset() }.scene().unwrap()).unwrap();
    let before = lab.state().clone();
    lab.begin(Command::Step, None);
    for _ in 0..10 {
        assert!(lab.advance(|| true).unwrap().is_none());
    }
    lab.cancel();
    assert_eq!(lab.state(), &before);
}

#[test]
fn a_long_timeline_is_thinned_but_keeps_its_ends() {
    let mut lab = Lab::new(Shape::Spiral.preset().scene().unwrap()).unwrap();
    lab.apply(choose(curvature_lab::Method::Gradient)).unwrap();
    let first = lab.log_posterior();
    assert_eq!(lab.run(1500).unwrap().steps, 1500);
    let summary = lab.summary();
    assert!(
        summary.frames.len() <= 512
            && summary.frames.is_sorted()
            && summary.log_posteriors.is_sorted()
    );
    assert_eq!((summary.frames[1], summary.frames[summary.cursor]), (1.0, 1500.0));
    for (frame, expected) in [(200, summary.log_posteriors[200]), (0, first)] {
        lab.apply(Command::Seek { frame }).unwrap();
        assert_eq!(lab.log_posterior(), expected);
    }
}

#[test]
fn renaming_keeps_the_timeline_and_going_back_keeps_the_names() {
    let mut lab = Lab::new(opening()).unwrap();
    lab.run(2).unwrap();
    let classes = vec!["ill".to_string(), "well".into()];
    lab.apply(Command::Rename { classes: classes.clone(), axes: ["a".into(), "b".into()] })
        .unwrap();
    assert_eq!(lab.apply(Command::Back).unwrap().number, 1);
    assert_eq!(*lab.state().classes, classes);
}

#[test]
fn a_kept_history_has_the_same_past_and_future() {
    let mut lab = Lab::new(opening()).unwrap();
    for command in edits().into_iter().chain([Command::Undo, Command::Undo]) {
        lab.apply(command).unwrap();
    }
    let mut resumed = Lab::new(opening()).unwrap();
    resumed.apply(Command::Resume { history: lab.keep().history }).unwrap();
    for command in [vec![Command::Redo; 3], vec![Command::Undo; 18], vec![Command::Step]].concat() {
        let [found, expected] = [&mut resumed, &mut lab].map(|lab| {
            format!("{:?} {:?} {:?}", lab.apply(command.clone()), lab.summary(), lab.state())
        });
        assert_eq!(found, expected);
    }
}

#[test]
fn the_history_of_a_large_scene_is_kept_in_part() {
    let mut lab =
        Lab::new(Preset { size: 20_000, ..Shape::Blobs.preset() }.scene().unwrap()).unwrap();
    for index in 0..10 {
        lab.apply(Command::RemovePoint { index }).unwrap();
    }
    assert_eq!(lab.keep().moments, [6, 7, 8, 9, 10]);
}
