//! The derivations' lines, as they are printed and as they are checked.

use crate::ask;
use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::derivation::{
    CheckedLine, Compiled, DERIVATIONS, Derivation, Focus, Line, derive,
};
use curvature_lab::explain::inspect::Entry;
use curvature_lab::explain::{Query, Snapshot};
use curvature_lab::job::finish;
use curvature_lab::scene::Alpha;
use curvature_lab::{Lab, ModelSpec, Point, Scene};
use proptest::prelude::*;

fn suited(model: ModelSpec) -> &'static Derivation {
    let name = if matches!(model, ModelSpec::Network { .. }) { "kurita" } else { "prml" };
    DERIVATIONS.iter().find(|derivation| derivation.name == name).unwrap()
}

fn checked(lab: &Lab, name: &str, misprint: bool) -> Vec<CheckedLine> {
    ask!(lab, Derive { name: name.into(), point: None, entry: None, misprint }).lines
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
        let (name, entry) = (suited(lab.state().model).name.into(), Entry { matrix: None, row, column });
        for line in ask!(lab, Derive { name, point: None, entry: Some(entry), misprint: false }).lines {
            assert!(line.check.is_none_or(|check| check.passes), "{line:?}");
        }
    }
}

/// Whether line `n` keeps its tick when one of its rows reads `text`.
fn passes_with(scene: &Snapshot, n: usize, row: usize, text: String) -> bool {
    let source = suited(scene.state.model);
    let (mut lines, mut rows) = (source.lines.to_vec(), source.lines[n].rows.to_vec());
    rows[row] = text.leak();
    lines[n] = Line { rows: rows.leak(), ..lines[n] };
    let compiled = match Compiled::new(source, &lines) {
        Ok(compiled) => compiled,
        // A matrix to the power +1 is the one change that leaves a formula with no value.
        Err(flaw) => {
            assert!(lines[n].rows[row].contains("^+1"), "{}: {flaw}", lines[n].rows[row]);
            return false;
        }
    };
    let checked = finish(derive(&compiled, finish(scene.values()), Focus::default()));
    checked.lines[n].check.unwrap().passes
}

/// The scenes have a prior and unfitted weights, so that no term is zero by chance.
fn scenes() -> Vec<Snapshot> {
    let mut scenes = vec![];
    for model in [
        ModelSpec::Linear,
        ModelSpec::Polynomial { degree: 3 },
        ModelSpec::Gaussian { width: 2.0 },
        ModelSpec::network(3),
    ] {
        for shape in [Shape::Xor, Shape::ThreeClasses] {
            let mut state = unfitted(shape, model);
            state.alpha = Alpha::Shared(0.5);
            scenes.push(Snapshot::new(state));
        }
    }
    scenes
}

#[test]
fn changing_any_one_sign_of_a_line_fails_its_check() {
    for scene in scenes() {
        let (mut changed, mut unnoticed) = (0, vec![]);
        let lines = suited(scene.state.model).lines.iter().enumerate();
        for (n, line) in lines.filter(|(_, line)| !line.is_definition) {
            for (row, &text) in line.rows.iter().enumerate() {
                assert!(passes_with(&scene, n, row, text.into()), "{text}");
                for (at, sign) in text.match_indices(['+', '-']) {
                    let (before, after) = (&text[..at], &text[at + 1..]);
                    let other = if sign == "+" { '-' } else { '+' };
                    changed += 1;
                    if passes_with(&scene, n, row, format!("{before}{other}{after}")) {
                        unnoticed.push((line.id, after.get(..9).unwrap_or(after)));
                    }
                }
            }
        }
        // These terms are zero on every scene: A is diagonal, w_2 has no slope by w_1, and the
        // numerator of 228 is 0.
        let zero: &[_] = if scene.state.layout().depth() > 0 {
            &[("e228", " z_pk)) =")]
        } else {
            &[("a8", " A_12 w_2"), ("a8", " A_22 w_2"), ("a8", " A_12 w_2")]
        };
        assert_eq!(unnoticed, zero, "{:?}", scene.state.model);
        assert!(changed > 20);
    }
}

#[test]
fn a_minus_or_a_slight_factor_before_any_member_of_a_line_fails_its_check() {
    for scene in scenes() {
        let lines = suited(scene.state.model).lines.iter().enumerate();
        // Every member of 228 is zero.
        for (n, line) in lines.filter(|(_, line)| !line.is_definition && line.id != "e228") {
            for (row, &text) in line.rows.iter().enumerate() {
                for (at, _) in text.match_indices("= ") {
                    let (before, member) = text.split_at(at + 2);
                    // An equation is solved for the weights only in the forms that are printed.
                    let slips: &[_] = if text.contains(")^-1") { &["-"] } else { &["-", "1.01 "] };
                    let is_plain = !member.starts_with('-') && !member.starts_with("argmin");
                    for slip in slips.iter().filter(|_| is_plain) {
                        let text = format!("{before}{slip}{member}");
                        assert!(!passes_with(&scene, n, row, text.clone()), "{text}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_line_is_typeset_with_its_symbols_and_its_new_part() {
    let lab = Lab::new(curvature_lab::data::presets::opening()).unwrap();
    let lines = ask!(lab, DerivationText { name: "kurita".into() });
    let line = lines.iter().find(|line| line.tag == "(223)").unwrap();
    let expected = concat!(
        r"\frac{\partial l}{\partial \htmlData{symbol=b}{b_{kj}}}=\htmlClass{changed}{\sum_{p}}",
        r"\htmlData{symbol=delta}{\delta_{pk}}\htmlData{symbol=y}{y_{pj}}",
    );
    assert_eq!(line.rows[0].replace(' ', ""), expected.replace(' ', ""));
    assert_eq!(line.symbols, ["b", "delta", "y"]);
}

#[test]
fn a_derivation_is_chosen_by_name_and_has_no_values_for_another_model() {
    let lab = Lab::new(curvature_lab::data::presets::opening()).unwrap();
    assert_eq!(checked(&lab, "prml", false).len(), 18);
    assert!(checked(&lab, "kurita", false).is_empty());
    let refusal = lab.ask(Query::DerivationText { name: "bishop".into() }).finish().unwrap_err();
    assert!(refusal.to_string().contains("bishop"));
}

#[test]
fn the_update_keeps_its_ticks_when_the_step_cancels_the_weights() {
    let points = vec![Point(0.9457, 1.6589, 1)];
    let scene = Scene {
        classes: Some(vec!["0".into(), "1".into()]),
        weights: Some(vec![431.7, 293.1, 377.3]),
        alpha: Some(Alpha::Shared(1.813)),
        ..Scene::new(points, ModelSpec::Linear)
    };
    for line in &checked(&Lab::new(scene).unwrap(), "prml", false)[1..] {
        assert!(line.check.unwrap().passes, "{line:?}");
    }
}

#[test]
fn the_first_line_adds_up_every_output() {
    let lab = Lab::from(unfitted(Shape::ThreeClasses, ModelSpec::Linear));
    assert_close(&checked(&lab, "prml", false)[0].values, &[lab.log_posterior()], 1e-12);
}

#[test]
fn equation_226_alone_fails_as_printed_and_products_give_their_blocks() {
    let lab = Lab::from(unfitted(Shape::Xor, ModelSpec::network(2)));
    let lines = checked(&lab, "kurita", true);
    let failing: Vec<_> = lines
        .iter()
        .filter(|line| line.check.is_some_and(|check| !check.passes))
        .map(|line| line.id)
        .collect();
    assert_eq!(failing, ["e226"]);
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
    }
}

#[test]
fn the_update_lines_show_the_weights_that_newton_reaches_and_definitions_have_no_tick() {
    let mut lab = Lab::new(curvature_lab::data::presets::opening()).unwrap();
    let (lines, before) = (checked(&lab, "prml", false), lab.log_posterior());
    assert!(lines[0].check.is_none());
    assert_close(&lines[0].values, &[before], 1e-12);
    lab.step().unwrap();
    for id in ["newton", "squares"] {
        let line = lines.iter().find(|line| line.id == id).unwrap();
        assert_close(&line.values, lab.weights(), 1e-12);
        assert!(line.check.unwrap().passes);
    }
}
