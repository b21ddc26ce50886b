//! The formula language: what it reads, and what it refuses.

use crate::common::*;
use curvature_lab::data::presets::Shape;
use curvature_lab::derivation::DERIVATIONS;
use curvature_lab::explain::Snapshot;
use curvature_lab::formula::evaluate::Evaluator;
use curvature_lab::formula::expand::Expander;
use curvature_lab::formula::notation::{Notation, OUTPUT};
use curvature_lab::formula::terms::Bindings;
use curvature_lab::formula::{Misfit, Problem, Unreadable, parse};
use curvature_lab::job::finish;
use curvature_lab::{Lab, MatrixKind, ModelSpec};
use proptest::prelude::*;

const PRML: &Notation = &DERIVATIONS[0].notation;
const KURITA: &Notation = &DERIVATIONS[1].notation;

fn value(text: &str, notation: &Notation, lab: &Lab, letters: &[(char, usize)]) -> f64 {
    let formula = parse::formula(text, notation).unwrap_or_else(|error| panic!("{text}: {error}"));
    let (terms, _) = Expander::new(notation).expand(&formula).unwrap();
    let mut bindings = Bindings::default();
    letters.iter().for_each(|&(letter, value)| bindings.set(letter, value));
    let values = finish(Snapshot::new(lab.state().clone()).values());
    Evaluator::new(&values).total(&terms, &bindings, 0).value
}

#[test]
fn every_spelling_of_7_110_is_the_gradient() {
    let lab = Lab::from(unfitted(Shape::Xor, ModelSpec::Polynomial { degree: 2 }));
    let at = finish(Snapshot::new(lab.state().clone()).evaluation());
    let gradient = finish(at.gradient());
    for text in [
        "Phi^T (t - y) - A w",
        "Phi^T*(t-y)-Aw",
        "sum_n (t_n - y_n) phi_n - A w",
        "-A w + sum_n t_nphi_n - sum_n y_n phi_n",
        "Φᵀ(t − y) − Aw",
        "Σ_n [t_n − y_n]·φ_n − A w",
        r"\boldsymbol{\Phi}^{\top}\left(\mathbf t-\mathbf{y}\right)-\mathbf{A}\,\mathbf w",
        r"\frac{1}{2} \sum_{n} 2 \{t_n - y_n\} \phi_{n} - A^T w",
        "((t - y)^T Phi)^T - A^2 A^-1 w",
    ] {
        let found = value(text, PRML, &lab, &[('i', 4), (OUTPUT, 1)]);
        assert_close(&[found], &[gradient[4]], 1e-12);
    }
}

#[test]
fn every_spelling_of_229_is_the_fisher_matrix() {
    let lab = Lab::from(unfitted(Shape::ThreeClasses, ModelSpec::network(2)));
    // Row a_12 and column a_21.
    let letters = [('m', 1), ('l', 2), ('j', 2), ('i', 1)];
    for text in [
        "sum_p x_pl nu_pm chi_pmj nu_pj x_pi",
        "sum_p x_plν_pmχ_pmjν_pjx_pi + [m=j] sum_p x_pl",
        r"\sum_{p,k} x_{pl} \nu_{pm} b_{km} \omega_{pk} b_{kj} \nu_{pj} x_{pi}",
        "sum_p x_pl x_pi nu_pm (y_pj - y_pj^2) sum_k b_km b_kj sigma'(sum_j b_kj y_pj)",
    ] {
        let expected = matrix(&lab, MatrixKind::Fisher)[(2, 4)];
        assert_close(&[value(text, KURITA, &lab, &letters)], &[expected], 1e-12);
    }
}

#[test]
fn what_cannot_be_read_is_pointed_to() {
    for (text, at, problem) in [
        ("", 0, Problem::NoOperand),
        ("Phi^T (t - y) -", 15, Problem::NoOperand),
        ("t * * y", 4, Problem::NoOperand),
        ("1.2.3 w", 0, Problem::NoOperand),
        ("Phi^T (t - y", 12, Problem::Expected(")")),
        ("Phi^T (t - y]", 12, Problem::Expected(")")),
        ("Phi^T t - y)", 11, Problem::LeftOver),
        ("Φᵀ(t − z)", 7, Problem::UnknownSymbol),
        (r"\Phi^\top \zeta", 11, Problem::UnknownSymbol),
        ("t − 誤差", 4, Problem::UnknownSymbol),
        ("sum (t_n - y_n)", 4, Problem::Expected("_")),
        ("sum_x y_n", 4, Problem::NoIndex),
        ("y_{n", 4, Problem::Expected("}")),
        ("A y_ni", 3, Problem::WrongIndices),
        ("w_n", 1, Problem::WrongIndices),
        ("y_n^0.5", 4, Problem::BadPower),
        ("d l / w_i", 9, Problem::Expected("/")),
        ("<<t - y>>", 4, Problem::Expected(">>")),
        (&"(".repeat(10_000), 40, Problem::TooDeep),
    ] {
        assert_eq!(parse::formula(text, PRML), Err(Unreadable { at, problem }), "{text}");
    }
    let error = parse::formula("(t - y", PRML).unwrap_err();
    assert_eq!(error.to_string(), "character 7: expected “)”");
}

#[test]
fn a_formula_without_a_value_says_why() {
    for (text, misfit) in [
        ("Phi (t - y)", Misfit::Shapes),
        ("w + 1", Misfit::Shapes),
        ("H w", Misfit::Undefined),
        ("(Phi^T Phi)^-1", Misfit::Inverse),
        ("Phi^T Phi Phi^T t", Misfit::Sums),
    ] {
        let formula = parse::formula(text, PRML).unwrap();
        assert_eq!(Expander::new(PRML).expand(&formula), Err(misfit), "{text}");
    }
}

const WORDS: [&str; 24] = [
    "sum", "_", "p", "j", "y", "σ", "d", "/", "^", "2", "(", ")", "[", "]", "=", "-", " ", "\\",
    "{", "}", "<<", ">>", "E", "ᵀ",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_is_read_or_refused_at_a_place_within_it(
        words in prop::collection::vec(prop::sample::select(&WORDS[..]), 0..10),
    ) {
        let text = words.concat();
        if let Err(error) = parse::formula(&text, KURITA) {
            assert!(error.at <= text.chars().count(), "{text}: {error}");
        }
    }
}
