//! The inspector and the experiment, against the matrices.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::explain::inspect::Entry;
use curvature_lab::explain::surface::Grid;
use curvature_lab::linalg::{Matrix, Vector};
use curvature_lab::{Command, Lab, MatrixKind, ModelSpec, Point, Scene};
use proptest::prelude::*;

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

#[test]
fn many_points_make_few_bars() {
    let lab = Lab::new(Preset { size: 2000, ..Shape::Xor.preset() }.scene().unwrap()).unwrap();
    let found = ask!(
        lab,
        Inspect {
            entry: Entry { matrix: Some(MatrixKind::Hessian), row: 1, column: 1 },
            point: None
        }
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
    let lab = Lab::from(unfitted(Shape::Xor, ModelSpec::network(2)));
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
    let mut lab = Lab::from(unfitted(Shape::ThreeClasses, ModelSpec::network(2)));
    let before = lab.predict(&[0.3, -0.7]).unwrap();
    lab.apply(Command::CloneUnit { unit: 1, layer: None }).unwrap();
    assert_close(&lab.predict(&[0.3, -0.7]).unwrap(), &before, 1e-15);
    let grid = Grid { left: 0.0, right: 0.6, bottom: -1.4, top: 0.0, columns: 1, rows: 1 };
    let (units, w) = (ask!(lab, Diagram { grid, include: vec![] }).units, lab.weights());
    let y = 1.0 / (1.0 + (-w[0] - 0.3 * w[1] + 0.7 * w[2]).exp());
    assert_close(&[0, 1, 3].map(|j| units[j].picture[0]), &[1.0, y, y], 1e-6);
    lab.apply(Command::SilenceUnit { unit: 2, layer: None }).unwrap();
    assert_eq!(matrix(&lab, MatrixKind::Fisher).columns(3, 3).amax(), 0.0);
}

#[test]
fn a_worked_example_gives_its_own_answer() {
    let scene = Preset { size: 60, ..Shape::ThreeClasses.preset() }.scene().unwrap();
    let in_years = scene.points.iter().map(|p| Point(2000.0 + 10.0 * p.0, p.1, p.2)).collect();
    for (points, is_scaled) in [(scene.points.clone(), false), (in_years, true)] {
        let sheet =
            ask!(Lab::new(Scene { points, version: 1, ..scene.clone() }).unwrap(), Worksheet);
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
