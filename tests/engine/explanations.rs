//! The inspector, the derivations and the experiment, against the matrices.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::Snapshot;
use curvature_lab::explain::derivation::{Focus, LineId, lines};
use curvature_lab::explain::formula::check::check;
use curvature_lab::explain::formula::{Factor, Term};
use curvature_lab::explain::heatmaps::{Shown, Viewport};
use curvature_lab::explain::inspect::Entry;
use curvature_lab::explain::surface::Grid;
use curvature_lab::job::finish;
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::scene::State;
use curvature_lab::{Command, Lab, MatrixKind, ModelSpec, Point, Scene};
use proptest::prelude::*;

const WHOLE: Viewport = Viewport { crop: None, resolution: 4096 };
const SHOWN: [Shown; 5] =
    [Shown::Hessian, Shown::Fisher, Shown::Residual, Shown::Unitwise, Shown::Empirical];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_entry_is_the_sum_of_its_terms(state in any_state(any_model(), true)) {
        let (point, lab) = (state.points.len() - 1, Lab::from(state));
        let whole = ask!(lab, Heatmaps { shown: SHOWN.into(), viewport: WHOLE, point: None });
        let own = ask!(lab, Heatmaps { shown: SHOWN.into(), viewport: WHOLE, point: Some(point) });
        let size = whole.size;
        for (n, matrix) in SHOWN.map(Some).into_iter().chain([None]).enumerate() {
            for cell in 0..if matrix.is_some() { size * size } else { size } {
                let (row, column) = if matrix.is_some() { (cell / size, cell % size) } else { (cell, cell) };
                let [expected, term] = [&whole, &own].map(|h| h.matrices.get(n).unwrap_or(&h.gradient)[cell]);
                let found = ask!(lab, Inspect { entry: Entry { matrix, row, column }, point: Some(point) });
                let parts = found.summands.iter().map(|part| part.sign * part.value).sum();
                assert_close(&[found.value, parts, found.bars.last().unwrap().to], &[expected; 3], 1e-11);
                let written = found.summands.iter().filter(|part| !part.numbers.is_empty());
                let product = written.map(|part| part.sign * part.numbers.iter().product::<f64>()).sum();
                assert_close(&[found.own.unwrap().1, product], &[term; 2], 1e-11);
                assert!(found.check.is_none_or(|check| check.passes), "{found:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_line_passes_its_check(
        mut state in any_state(any_model(), true),
        (row, column) in (0..12usize, 0..12usize),
        units in prop::sample::select(&[1.0, 1.0, 1e-3, 1e4][..]),
        weights in prop::sample::select(&[1.0, 1.0, 0.0, 30.0][..]),
        fitted: bool,
    ) {
        state.points = state.points.iter().map(|p| Point(p.0 * units, p.1, p.2)).collect::<Vec<_>>().into();
        state.start_from(state.weights.iter().map(|w| w * weights).collect());
        let mut lab = Lab::from(state);
        lab.run(if fitted { 100 } else { 0 }).unwrap();
        let focus = Focus { entry: Some(Entry { matrix: None, row, column }), ..Focus::default() };
        for line in ask!(lab, Derive { focus }).lines {
            assert!(line.check.is_none_or(|check| check.passes), "{line:?}");
        }
    }
}

fn unfitted(shape: Shape, model: ModelSpec) -> State {
    let mut state = State::try_from(Scene { model, ..shape.preset().scene().unwrap() }).unwrap();
    state.start_from(state.drawn_weights(5).iter().map(|w| w / 2.0).collect());
    state
}

#[test]
fn every_line_fails_when_its_formula_is_broken() {
    let (network, cubic) = (ModelSpec::Network { hidden: 3 }, ModelSpec::Polynomial { degree: 3 });
    for (model, count) in [
        (ModelSpec::Linear, 18),
        (cubic, 18),
        (ModelSpec::Gaussian { width: 2.0 }, 18),
        (network, 20),
    ] {
        for shape in [Shape::Xor, Shape::ThreeClasses] {
            let values = finish(Snapshot::new(unfitted(shape, model)).values());
            let (lines, ..) = finish(lines(&values, Focus::default()));
            assert_eq!(lines.len(), count);
            // The first line is a definition, which claims nothing.
            for line in &lines[1..] {
                let fails = |slip: &dyn Fn(&mut Vec<Term>)| {
                    let mut claims = line.claims.clone();
                    claims.iter_mut().for_each(|claim| slip(&mut claim.equals));
                    finish(check(&values, &claims)).iter().any(|check| !check.passes)
                };
                assert!(!fails(&|_| ()), "{:?}", line.id);
                assert!(
                    fails(&|terms| terms.push(Term::sum(&[Factor::Delta { k: 1 }]).at(0))),
                    "{:?}",
                    line.id
                );
                for n in 0..line.claims[0].equals.len() {
                    assert!(
                        fails(&|terms| terms[n].coefficient *= 1.01),
                        "{:?}, term {n}",
                        line.id
                    );
                    assert!(
                        fails(&|terms| _ = terms[n].factors.remove(0)),
                        "{:?}, term {n}",
                        line.id
                    );
                }
            }
        }
    }
}

#[test]
fn equation_226_alone_fails_as_printed_and_products_give_their_blocks() {
    let lab = Lab::from(unfitted(Shape::Xor, ModelSpec::Network { hidden: 2 }));
    let lines = ask!(lab, Derive { focus: Focus { misprint: true, ..Focus::default() } }).lines;
    let failing: Vec<_> = lines
        .iter()
        .filter(|line| line.check.is_some_and(|check| !check.passes))
        .map(|line| line.id)
        .collect();
    assert_eq!(failing, [LineId::E226]);
    let products: Vec<_> =
        lines.iter().filter_map(|line| Some((line.product.as_ref()?, &line.values))).collect();
    assert_eq!(products.len(), 4);
    for (product, values) in products {
        let cell = |n: usize| {
            (0..20)
                .map(|p| {
                    product.left[n / 3 * 20 + p]
                        * product.diagonal[p]
                        * product.right[3 * p + n % 3]
                })
                .sum()
        };
        assert_close(&(0..9).map(cell).collect::<Vec<f64>>(), values, 1e-12);
        assert_close(&product.result, values, 1e-12);
    }
}

#[test]
fn many_points_make_few_bars() {
    let lab = Lab::new(Preset { size: 2000, ..Shape::Xor.preset() }.scene().unwrap()).unwrap();
    let found = ask!(
        lab,
        Inspect { entry: Entry { matrix: Some(Shown::Hessian), row: 1, column: 1 }, point: None }
    );
    assert!(found.bars.len() <= 33);
    assert_eq!(found.bars.iter().map(|bar| bar.count).sum::<usize>(), 2000);
    assert_close(
        &[found.bars.last().unwrap().to],
        &[-matrix(&lab, MatrixKind::Hessian)[(1, 1)]],
        1e-11,
    );
}

#[test]
fn redrawn_labels_average_the_residual_away() {
    let lab = Lab::from(unfitted(Shape::Xor, ModelSpec::Network { hidden: 2 }));
    let once = ask!(lab, Resample { draws: 1, viewport: WHOLE });
    let mut relabelled = Lab::from(lab.state().clone());
    for &index in &once.changed {
        relabelled
            .apply(Command::SetClass { index, class: 1 - lab.state().points[index].2 })
            .unwrap();
    }
    assert_close(
        &once.heatmaps.matrices[0],
        (-matrix(&relabelled, MatrixKind::Hessian)).as_slice(),
        1e-12,
    );

    let many = ask!(lab, Resample { draws: 40_000, viewport: WHOLE });
    assert_eq!(many.errors[..2], once.errors[..]);
    assert!(many.errors.last().unwrap() * 30.0 < once.errors[1]);
    assert_close(&many.heatmaps.matrices[0], &many.heatmaps.matrices[1], 2e-3);
}

#[test]
fn cloning_keeps_the_outputs_and_silencing_cuts_a_unit_off() {
    let mut lab = Lab::from(unfitted(Shape::ThreeClasses, ModelSpec::Network { hidden: 2 }));
    let before = lab.predict(&[0.3, -0.7]).unwrap();
    lab.apply(Command::CloneUnit { unit: 1 }).unwrap();
    assert_close(&lab.predict(&[0.3, -0.7]).unwrap(), &before, 1e-15);
    let grid = Grid { left: 0.0, right: 0.6, bottom: -1.4, top: 0.0, columns: 1, rows: 1 };
    let (units, w) = (ask!(lab, Diagram { grid, include: vec![] }).units, lab.weights());
    let y = 1.0 / (1.0 + (-w[0] - 0.3 * w[1] + 0.7 * w[2]).exp());
    assert_close(&[0, 1, 3].map(|j| units[j].picture[0]), &[1.0, y, y], 1e-6);
    lab.apply(Command::SilenceUnit { unit: 2 }).unwrap();
    assert_eq!(matrix(&lab, MatrixKind::Fisher).columns(3, 3).amax(), 0.0);
}

#[test]
fn the_update_lines_show_the_weights_that_newton_reaches_and_definitions_have_no_tick() {
    let mut lab = Lab::new(curvature_lab::data::presets::opening()).unwrap();
    let (lines, before) =
        (ask!(lab, Derive { focus: Focus::default() }).lines, lab.log_posterior());
    assert!(lines[0].check.is_none());
    assert_close(&lines[0].values, &[before], 1e-12);
    lab.step().unwrap();
    for id in [LineId::Newton, LineId::Squares] {
        let line = lines.iter().find(|line| line.id == id).unwrap();
        assert_close(&line.values, lab.weights(), 1e-12);
        assert!(line.check.unwrap().passes);
    }
}

#[test]
fn a_worked_example_gives_its_own_answer() {
    let scene = Preset { size: 60, ..Shape::ThreeClasses.preset() }.scene().unwrap();
    let in_years = scene.points.iter().map(|p| Point(2000.0 + 10.0 * p.0, p.1, p.2)).collect();
    for (points, is_scaled) in [(scene.points.clone(), false), (in_years, true)] {
        let sheet = ask!(Lab::new(Scene { points, ..scene.clone() }).unwrap(), Worksheet);
        assert_eq!((sheet.rows.len(), &sheet.targets[2][..]), (60, &[0.0, 0.0, 1.0][..]));
        assert_eq!(sheet.dampings.is_some(), is_scaled);
        let dampings = sheet.dampings.map_or(vec![sheet.step.damping; 15], |each| each.0);
        let matrix =
            Matrix::from_vec(15, 15, sheet.curvature.0) + Matrix::from_diagonal(&dampings.into());
        let d = matrix.lu().solve(&Vector::from(sheet.gradient.0)).unwrap();
        let by_hand = Vector::from(sheet.weights.0) + d * sheet.step.rate;
        assert_close(by_hand.as_slice(), &sheet.next.unwrap(), 1e-10);
    }
}
