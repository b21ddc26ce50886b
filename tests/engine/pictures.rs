//! Surfaces, boundaries and heatmaps against the plain numbers.

use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::explain::heatmaps::{Crop, Viewport};
use curvature_lab::explain::surface::Grid;
use curvature_lab::explain::{Answer, Query};
use curvature_lab::{Lab, MatrixKind, ModelSpec, Scene};
use proptest::prelude::*;

const GRID: Grid = Grid { left: -3.0, right: 2.0, bottom: -2.0, top: 2.5, columns: 23, rows: 18 };

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_surface_matches_predictions(mut state in any_general_state(true), steep: bool) {
        if let (true, [first, _]) = (steep, state.layout().layers()) {
            let scale = |(i, w): (usize, &f64)| if i < first.end() { 200.0 * w } else { *w };
            state.start_from(state.weights.iter().enumerate().map(scale).collect());
        }
        let (outputs, lab) = (state.outputs(), Lab::from(state));
        let samples = GRID.columns * GRID.rows;
        let position = |n| [GRID.x((n % GRID.columns) as f64), GRID.y((n / GRID.columns) as f64)];
        let expected = lab.predict(&(0..samples).flat_map(position).collect::<Vec<_>>()).unwrap();
        let surface = lab.surface(&GRID).unwrap();
        let found: Vec<_> = (0..expected.len()).map(|n| f64::from(surface[n % outputs * samples + n / outputs])).collect();
        assert_close(&found, &expected, 1e-4);
    }
}

#[test]
fn many_kernels_are_interpolated_to_a_pixels_precision() {
    let grid = Grid { columns: 250, rows: 231, ..GRID };
    for (width, size) in [(0.3, 1.0), (1.0, 1e4), (30.0, 1.0)] {
        let mut lab = Lab::new(Scene {
            model: ModelSpec::Gaussian { width },
            ..Shape::Mixture.preset().scene().unwrap()
        })
        .unwrap();
        lab.apply(curvature_lab::Command::SetWeights {
            weights: lab.state().drawn_weights(1).iter().map(|w| size * w).collect(),
        })
        .unwrap();
        let found: Vec<f64> = lab.surface(&grid).unwrap().into_iter().map(f64::from).collect();
        assert_close(
            &found,
            &lab.predict(&grid.samples().flatten().collect::<Vec<_>>()).unwrap(),
            5e-6,
        );
    }
}

#[test]
fn the_boundary_of_a_disc_is_one_closed_circle() {
    let weights = Some(vec![1.0, 0.0, 0.0, -1.0, 0.0, -1.0]);
    let lab =
        Lab::new(Scene { weights, ..Scene::new(vec![], ModelSpec::Polynomial { degree: 2 }) })
            .unwrap();
    let Ok(Answer::Surface(surface)) = lab.ask(Query::Surface { grid: GRID }).finish() else {
        panic!()
    };
    let [line] = &surface.boundary[..] else { panic!("{} lines", surface.boundary.len()) };
    assert_eq!(line[..2], line[line.len() - 2..]);
    assert!(line.len() > 40 && line.chunks(2).all(|p| (p[0].hypot(p[1]) - 1.0).abs() < 0.01));
}

#[test]
fn heatmaps_crop_and_keep_the_largest_entries() {
    let lab = Lab::new(Shape::Xor.preset().scene().unwrap()).unwrap();
    let expected = -matrix(&lab, MatrixKind::Hessian);
    let ask = |crop, resolution| {
        let query = Query::Heatmaps {
            shown: vec![MatrixKind::Hessian],
            viewport: Viewport { crop, resolution },
            point: None,
        };
        let Ok(Answer::Heatmaps(heatmaps)) = lab.ask(query).finish() else { panic!() };
        heatmaps
    };
    let corner = ask(Some(Crop { row: 1, column: 99, span: 2 }), 100);
    assert_close(&corner.matrices[0], expected.view((1, 7), (2, 2)).transpose().as_slice(), 1e-14);
    assert_eq!(
        [corner.row_labels, corner.column_labels],
        [["a_{11}", "a_{12}"], ["b_{11}", "b_{12}"]]
    );
    assert_close(&[corner.peak], &[expected.amax()], 1e-14);
    assert_close(
        &[ask(None, 3).matrices[0][1].abs()],
        &[expected.view((0, 3), (3, 3)).amax()],
        1e-14,
    );
}
