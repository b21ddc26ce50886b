//! The inspector and the general derivation, for every model and likelihood.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::{Preset, Shape};
use curvature_lab::derivation::entries::Entries;
use curvature_lab::derivation::{
    Block, CheckedLine, Compiled, DERIVATIONS, Derivation, Focus, Line, derive, suited,
};
use curvature_lab::explain::Snapshot;
use curvature_lab::explain::halos::HaloSource;
use curvature_lab::explain::inspect::{Entry, Inspection, Summand, inspect_with};
use curvature_lab::job::finish;
use curvature_lab::linalg::Matrix;
use curvature_lab::scene::{Alpha, State};
use curvature_lab::{ActivationKind, Lab, LikelihoodKind, MatrixKind, ModelSpec, Point, Scene};
use proptest::prelude::*;
use proptest::sample::select;

fn cases(usual: u32) -> ProptestConfig {
    seeded(std::env::var("EQUATION_CASES").map_or(usual, |text| text.parse().unwrap()))
}

fn general(likelihood: LikelihoodKind) -> &'static Derivation {
    suited(layers(&[1, 1], ActivationKind::Tanh), likelihood)
}

/// With a prior and unfitted weights, so that no term is zero by chance.
fn three_classes(model: ModelSpec, likelihood: LikelihoodKind) -> State {
    let preset = Preset { size: 30, ..Shape::ThreeClasses.preset() };
    let (likelihood, alpha) = (Some(likelihood), Some(Alpha::Shared(0.5)));
    let scene = Scene { model, likelihood, alpha, beta: Some(3.0), ..preset.scene().unwrap() };
    let mut state = State::try_from(scene).unwrap();
    state.start_from(state.drawn_weights(5));
    state
}

fn cell(lab: &Lab, matrix: MatrixKind, row: usize, column: usize) -> Inspection {
    ask!(lab, Inspect { entry: Entry { matrix: Some(matrix), row, column }, point: Some(0) })
}

fn lines(lab: &Lab, name: &str, entry: Option<Entry>) -> Vec<CheckedLine> {
    ask!(lab, Derive { name: name.into(), point: None, entry, misprint: false }).lines
}

/// What a student gets from the numbers that are shown.
fn multiplied_out(part: &Summand) -> f64 {
    let (mut product, mut rest) = (Matrix::identity(1, 1), &part.numbers[..]);
    for &[rows, columns] in &part.shapes {
        product *= Matrix::from_row_slice(rows, columns, rest.split_off(..rows * columns).unwrap());
    }
    assert_eq!((product.len(), rest.len()), (1, 0));
    if part.shapes.is_empty() { 0.0 } else { part.sign * product[0] }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_entry_is_the_matrix_s_and_passes_its_check(state in any_general_state(true)) {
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
                let product = found.summands.iter().map(multiplied_out).sum();
                assert_close(&[found.own.unwrap().1, product], &[term; 2], 1e-11);
                let is_cut = matrix == Some(MatrixKind::UnitwiseFisher) && found.summands.is_empty();
                let is_excused = is_cut || (found.at_kink && lab.state().nature().has_kinks);
                assert!(found.check.map_or(is_excused, |check| check.passes), "{found:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn no_true_line_or_entry_fails_in_any_units(
        mut state in any_general_state(true),
        (row, column) in (0..64usize, 0..64usize),
        units in select(&[[1.0, 1.0], [1.0, 1.0], [1e-3, 1.0], [1e4, 1.0], [1.0, 1e4], [1.0, 1e-3]][..]),
        weights in select(&[1.0, 1.0, 0.0, 30.0][..]),
        fitted: bool,
    ) {
        let scaled = state.points.iter().map(|p| Point(p.0 * units[0], p.1 * units[1], p.2));
        state.points = scaled.collect::<Vec<_>>().into();
        state.start_from(state.weights.iter().map(|w| w * weights).collect());
        let mut lab = Lab::from(state);
        lab.run(if fitted { 30 } else { 0 }).unwrap();
        let (summary, size) = (lab.summary(), lab.summary().active_weights);
        prop_assume!(size > 0);
        let entry = Entry { matrix: None, row: row % size, column: column % size };
        for name in [summary.derivation, general(summary.likelihood).name] {
            for line in lines(&lab, name, Some(entry)) {
                assert!(line.check.is_none_or(|check| check.passes), "{name}: {line:?}");
            }
        }
        for matrix in SHOWN.map(Some).into_iter().chain([None]) {
            let found = ask!(lab, Inspect { entry: Entry { matrix, ..entry }, point: None });
            assert!(found.check.is_none_or(|check| check.passes), "{found:?}");
        }
    }
}

/// The text with each of its signs changed in turn, and with one before each right-hand side.
fn slips(text: &str) -> Vec<&'static str> {
    let mut slips = vec![];
    for (at, sign) in text.match_indices(['+', '-']) {
        let other = if sign == "+" { '-' } else { '+' };
        slips.push(format!("{}{other}{}", &text[..at], &text[at + 1..]));
    }
    for (at, _) in text.match_indices("= ").filter(|(at, _)| !text[at + 2..].starts_with('-')) {
        slips.push(format!("{}= -{}", &text[..at], &text[at + 2..]));
    }
    slips.into_iter().map(|text| &*text.leak()).collect()
}

fn with_row(source: &Derivation, n: usize, row: usize, text: &'static str) -> &'static Derivation {
    let (mut lines, mut rows) = (source.lines.to_vec(), source.lines[n].rows.to_vec());
    rows[row] = text;
    lines[n] = Line { rows: rows.leak(), ..lines[n] };
    Box::leak(Box::new(Derivation { lines: lines.leak(), ..*source }))
}

#[test]
fn a_sign_changed_in_any_general_line_fails_its_check() {
    let models = [
        layers(&[3, 2], ActivationKind::Tanh),
        layers(&[2, 2, 2], ActivationKind::Sigmoid),
        layers(&[4], ActivationKind::Relu),
    ];
    for (model, likelihood) in models.into_iter().flat_map(|it| LIKELIHOODS.map(|l| (it, l))) {
        let (scene, source) =
            (Snapshot::new(three_classes(model, likelihood)), general(likelihood));
        let ticks = |source: &'static Derivation| -> Vec<_> {
            let compiled = Compiled::new(source, source.lines).unwrap();
            let checked = finish(derive(&compiled, finish(scene.values()), Focus::default()));
            checked.lines.iter().map(|line| line.check.map(|check| check.passes)).collect()
        };
        assert_eq!(ticks(source)[1..], [Some(true); 6]);
        for (n, line) in source.lines.iter().enumerate().skip(1) {
            for (row, text) in line.rows.iter().enumerate() {
                for slip in slips(text) {
                    let found = ticks(with_row(source, n, row, slip))[n];
                    assert_eq!(found, Some(false), "{slip} for {model:?}, {likelihood:?}");
                }
            }
        }
        // The likelihood is a definition, so a slip in it shows in the lines that follow.
        let row = source.lines[0].rows.len() - 1;
        let unnoticed = slips(source.lines[0].rows[row])
            .into_iter()
            .filter(|slip| !ticks(with_row(source, 0, row, slip)).contains(&Some(false)));
        let constant = usize::from(likelihood == LikelihoodKind::Gaussian);
        assert_eq!(unnoticed.count(), constant, "only a curve's ½ ln(β/2π) has no slope");
    }
}

fn fails_somewhere(source: &'static Derivation, state: &State) -> bool {
    let entries = Box::leak(Box::new(Entries::new(source).unwrap()));
    let (values, last) = (finish(Snapshot::new(state.clone()).values()), state.weight_count() - 1);
    let cells = [(None, 1), (Some(MatrixKind::Hessian), 1), (Some(MatrixKind::Hessian), last)];
    cells.into_iter().any(|(matrix, column)| {
        let found = finish(inspect_with(entries, &values, Entry { matrix, row: 1, column }, None));
        !found.unwrap().check.unwrap().passes
    })
}

#[test]
fn a_sign_changed_in_any_block_fails_the_inspector_s_check() {
    let mut changed = 0;
    for likelihood in LIKELIHOODS {
        let source = general(likelihood);
        let basis = three_classes(ModelSpec::Polynomial { degree: 2 }, likelihood);
        let network = three_classes(layers(&[3, 2], ActivationKind::Tanh), likelihood);
        assert!(!fails_somewhere(source, &basis) && !fails_somewhere(source, &network));
        for (n, block) in source.blocks.iter().enumerate() {
            let Some((case, text)) = block.special else {
                let n = source
                    .lines
                    .iter()
                    .position(|it| it.rows.last().unwrap().starts_with(block.derivative))
                    .unwrap();
                let text = source.lines[n].rows[1];
                let result = text.rfind("= ").unwrap();
                for slip in slips(text).into_iter().filter(|slip| slip[..result] == text[..result])
                {
                    assert!(fails_somewhere(with_row(source, n, 1, slip), &network), "{slip}");
                    changed += 1;
                }
                continue;
            };
            // A sum such as t + z is no longer one product, which a block refuses to show.
            for slip in slips(&format!("= {text}")) {
                let mut blocks = source.blocks.to_vec();
                blocks[n] = Block { special: Some((case, &slip[2..])), ..*block };
                let other = Box::leak(Box::new(Derivation { blocks: blocks.leak(), ..*source }));
                assert!(Entries::new(other).is_err() || fails_somewhere(other, &basis), "{slip}");
                changed += 1;
            }
        }
    }
    assert_eq!(changed, 17);
}

#[test]
fn each_source_suits_only_its_own_scenes() {
    use {ActivationKind::*, LikelihoodKind::*};
    for (model, likelihood, expected) in [
        (ModelSpec::Slopes { inputs: 1 }, Bernoulli, &["prml", "bernoulli"][..]),
        (ModelSpec::network(2), Bernoulli, &["kurita", "bernoulli"]),
        (layers(&[2], Tanh), Bernoulli, &["bernoulli"]),
        (layers(&[2, 2], Sigmoid), Bernoulli, &["bernoulli"]),
        (ModelSpec::network(2), Softmax, &["softmax"]),
        (ModelSpec::Linear, Softmax, &["softmax"]),
        (ModelSpec::Linear, Gaussian, &["gaussian"]),
    ] {
        let lab = Lab::from(three_classes(model, likelihood));
        let names = DERIVATIONS.iter().map(|it| it.name);
        let live: Vec<_> = names.filter(|name| !lines(&lab, name, None).is_empty()).collect();
        assert_eq!(live, expected);
        assert_eq!(lab.summary().derivation, expected[0]);
        assert_eq!(cell(&lab, MatrixKind::Fisher, 0, 0).derivation, expected[0]);
    }
}

#[test]
fn a_basis_model_s_cells_read_as_in_the_textbook() {
    let printed =
        |found: &Inspection| (found.summands[0].sign, found.summands[0].tex.replace(' ', ""));
    let softmax = Lab::from(three_classes(ModelSpec::Linear, LikelihoodKind::Softmax));
    let between = cell(&softmax, MatrixKind::Fisher, 1, 5);
    assert_eq!(printed(&between), (-1.0, r"\sum_{p}z_{p1}z_{p2}\phi_{p1}\phi_{p2}".into()));
    assert!(between.joins_outputs && between.value.abs() > 1e-3);
    let curve = Lab::from(three_classes(ModelSpec::Linear, LikelihoodKind::Gaussian));
    let found = cell(&curve, MatrixKind::Hessian, 0, 1);
    assert_eq!(printed(&found), (1.0, r"\beta\sum_{p}\phi_{p0}\phi_{p1}".into()));
}

#[test]
fn a_difference_across_a_kink_gives_no_verdict() {
    let points = [Point(1.0, 1.0, 0), Point(2.0, 1.0, 1)];
    let lab = |bias: f64| {
        let scene =
            scene(&points, layers(&[1], ActivationKind::Relu), 0.5, curvature_lab::Method::Newton);
        Lab::new(Scene { weights: Some(vec![bias, 1.0, 0.0, 0.3, 0.7]), ..scene }).unwrap()
    };
    // The first point lies on the kink, and then so near it that only a shorter step stays clear.
    for (bias, at_kink) in [(-1.0, true), (-0.9999, false)] {
        let (lab, expected) = (lab(bias), (at_kink, (!at_kink).then_some(true)));
        let found = cell(&lab, MatrixKind::Hessian, 1, 4);
        assert_eq!((found.at_kink, found.check.map(|it| it.passes)), expected);
        let lines = lines(&lab, "bernoulli", None);
        assert_eq!((lines[6].at_kink, lines[6].check.map(|it| it.passes)), expected);
        assert!(lines[2].check.unwrap().passes);
        assert!(cell(&lab, MatrixKind::Hessian, 4, 4).check.unwrap().passes);
    }
}

#[test]
fn a_point_s_row_and_the_halos_follow_the_likelihood() {
    let lab =
        Lab::from(three_classes(layers(&[3, 2], ActivationKind::Tanh), LikelihoodKind::Softmax));
    let (row, Point(x1, x2, _)) = (ask!(lab, PointRow { point: 4 }), lab.state().points[4]);
    let names: Vec<_> = row.iter().map(|it| &it.tex[..]).collect();
    let hidden = ["y^{(1)}", r"\nu^{(1)}", "y^{(2)}", r"\nu^{(2)}"];
    assert_eq!(names, [&["x"][..], &hidden, &["u", "z", r"\delta", r"\Omega"]].concat());
    let z = lab.predict(&[x1, x2]).unwrap();
    assert_close(&row[4].values, &[0, 1].map(|j| 1.0 - row[3].values[j].powi(2)), 1e-12);
    assert_close(&row[6].values, &z, 1e-12);
    assert_close(&row[8].values[..2], &[z[0] * (1.0 - z[0]), -z[0] * z[1]], 1e-12);
    let halos =
        |name: &str| ask!(lab, Halos { source: HaloSource::Quantity(name.into(), 3, 3) }).len();
    assert_eq!(["z", "phi", "sigma", "chi"].map(halos), [60, 0, 0, 0]);

    let curve = Lab::from(three_classes(ModelSpec::network(2), LikelihoodKind::Gaussian));
    let sheet = ask!(curve, Worksheet);
    let [x, _, _, u, delta, omega] = &sheet.rows[4][..] else { panic!("{:?}", sheet.rows[4]) };
    assert_eq!((x.count, omega.values[0]), (2, 3.0));
    assert_close(&delta.values, &[3.0 * (sheet.targets[4][0] - u.values[0])], 1e-12);
}
