//! What a command says of itself, before it runs and afterwards.

use curvature_lab::data::presets::{Shape, opening};
use curvature_lab::lab::{Edit, Refit};
use curvature_lab::{Command, Lab, ModelSpec, Point};

fn lab() -> Lab {
    Lab::new(opening()).unwrap()
}

fn add_point() -> Command {
    Command::AddPoint { point: Point(0.1, 0.2, 1) }
}

fn erase_nothing() -> Command {
    Command::Erase { centre: [1e3, 1e3], radius: [0.1, 0.1] }
}

#[test]
fn data_is_reported_as_changed_only_if_it_differs() {
    let Point(x1, x2, class) = lab().state().points[0];
    let rename =
        Command::Rename { classes: vec!["a".into(), "b".into()], axes: ["u".into(), "v".into()] };
    // Each command is followed by whether it changes anything, and whether it changes the data.
    for (command, changed, data_changed) in [
        (add_point(), true, true),
        (Command::MovePoint { index: 0, x1: x1 + 1.0, x2 }, true, true),
        (Command::SetClass { index: 0, class: 1 - class }, true, true),
        (Command::HoldOut { share: 0.5 }, true, true),
        (Command::AddClass, true, true),
        (Command::Clear, true, true),
        (rename, true, false),
        (Command::SetAlpha { alpha: 3.0 }, true, false),
        (Command::Step, true, false),
        (Command::MovePoint { index: 0, x1, x2 }, false, false),
        (erase_nothing(), false, false),
    ] {
        let mut lab = lab();
        for command in [command, Command::Undo, Command::Redo] {
            let report = lab.apply(command.clone()).unwrap();
            let found = (report.changed, report.data_changed, report.replaced);
            assert_eq!(found, (changed, data_changed, false), "{command:?}");
        }
    }
}

#[test]
fn a_choice_is_reported_even_if_it_changes_nothing() {
    let mut lab = lab();
    for (command, replaced) in [
        (Command::Open { json: lab.state().to_json() }, true),
        (Command::Preset { preset: Shape::Xor.preset(), keep_model: false }, true),
        (Command::SetAlpha { alpha: 3.0 }, false),
        (Command::Seek { frame: 0 }, false),
    ] {
        lab.apply(command.clone()).unwrap();
        let again = lab.apply(command.clone()).unwrap();
        assert!(again.chosen && !again.changed, "{command:?}");
        assert_eq!(again.replaced, replaced, "{command:?}");
    }
    assert!(!lab.apply(erase_nothing()).unwrap().chosen);
}

#[test]
fn relevance_is_learnt_again_only_for_a_sparse_model_whose_setup_stays() {
    let kernels = |width| Command::SetModel { model: ModelSpec::Gaussian { width } };
    let mut lab = lab();
    lab.apply(kernels(1.0)).unwrap();
    assert_eq!(lab.apply(add_point()).unwrap().refit, Refit::Weights);
    lab.learn_relevance().unwrap();
    assert_eq!(lab.apply(add_point()).unwrap().refit, Refit::Relevance);
    assert_eq!(lab.apply(Command::Fit { steps: 1 }).unwrap().refit, Refit::Relevance);
    assert_eq!(lab.apply(kernels(2.0)).unwrap().refit, Refit::Weights);
}

#[test]
fn only_a_command_that_the_next_would_overwrite_is_absolute() {
    let drag = Command::MovePoint { index: 0, x1: 0.0, x2: 0.0 }.manner();
    assert!(drag.absolute && drag.during_run && drag.edit == Some(Edit::Points));
    for command in [add_point(), erase_nothing(), Command::Step, Command::Redraw, Command::Undo] {
        assert!(!command.manner().absolute, "{command:?}");
    }
}
