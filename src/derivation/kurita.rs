//! Kurita's 222–232, with the chain-rule steps between them.

use super::{Block, Derivation, Line};
use crate::formula::Quantity::{A, B, Chi, Delta, Logit, Nu, Omega, Sigma, T, X, Y, Z};
use crate::formula::notation::Meaning::Value;
use crate::formula::notation::Range::{Inputs, Outputs, Points, Units};
use crate::formula::notation::{Notation, OutputIndex, Symbol};
use crate::scene::{ActivationKind, LikelihoodKind, ModelSpec};

#[rustfmt::skip]
const LINES: &[Line] = &[
    Line::new("likelihood", "", &[
        "y_pj = sigma(sum_i a_ji x_pi), u_pk = sum_j b_kj y_pj, z_pk = sigma(u_pk)",
        "l_p = sum_k {t_pk ln z_pk + (1 - t_pk) ln(1 - z_pk)}, l = sum_p l_p",
    ]).definition(),
    Line::new("output", "", &[
        "d l_p / d u_pk = d l_p / d z_pk  d z_pk / d u_pk
            = (t_pk - z_pk) / (z_pk (1 - z_pk)) z_pk (1 - z_pk) = <<delta_pk>>",
        "d l_p / d b_kj = d l_p / d u_pk  d u_pk / d b_kj = delta_pk <<y_pj>>",
    ]),
    Line::new("e223", "(223)", &[
        "d l / d b_kj = <<sum_p>> delta_pk y_pj",
    ]),
    Line::new("hidden", "", &[
        "d y_pj / d a_ji = y_pj (1 - y_pj) x_pi = <<nu_pj>> x_pi",
    ]),
    Line::new("through", "", &[
        "d u_pk / d a_ji = d u_pk / d y_pj  d y_pj / d a_ji = <<b_kj>> nu_pj x_pi",
    ]),
    Line::new("e222", "(222)", &[
        "d l / d a_ji = sum_p <<sum_k delta_pk b_kj>> nu_pj x_pi = sum_p <<sigma_pj>> nu_pj x_pi",
    ]),
    Line::new("deltaB", "", &[
        "d delta_pk / d b_nm = -z_pk (1 - z_pk) d u_pk / d b_nm = -[n=k] <<omega_pk>> y_pm",
    ]),
    Line::new("e227", "(227)", &[
        "d^2 l / d b_nm d b_kj = sum_p d delta_pk / d b_nm  y_pj
            = <<-[n=k] sum_p y_pm omega_pk y_pj>>",
    ]),
    Line::new("deltaA", "", &[
        "d delta_pk / d a_ml = -omega_pk d u_pk / d a_ml = -omega_pk <<b_km nu_pm x_pl>>",
    ]),
    Line::new("e225", "(225)", &[
        "d^2 l / d a_ml d b_kj = sum_p (delta_pk d y_pj / d a_ml + d delta_pk / d a_ml  y_pj)",
        "= <<[m=j] sum_p x_pl nu_pj delta_pk>> - sum_p x_pl nu_pm b_km omega_pk y_pj",
    ]),
    Line::new("nuA", "", &[
        "d nu_pj / d a_ml = <<(1 - 2 y_pj)>> d y_pj / d a_ml = [m=j] nu_pj (1 - 2 y_pj) x_pl",
    ]),
    Line::new("sigmaA", "", &[
        "d sigma_pj / d a_ml = sum_k d delta_pk / d a_ml  b_kj
            = -x_pl nu_pm <<sum_k b_km omega_pk b_kj>> = -x_pl nu_pm <<chi_pmj>>",
    ]),
    Line::new("e224", "(224)", &[
        "d^2 l / d a_ml d a_ji
            = sum_p (sigma_pj d nu_pj / d a_ml + d sigma_pj / d a_ml  nu_pj) x_pi",
        "= <<[m=j] sum_p x_pl nu_pj (1 - 2 y_pj) sigma_pj x_pi>>
            - sum_p x_pl nu_pm chi_pmj nu_pj x_pi",
    ]).with_note(),
    Line::new("sigmaB", "", &[
        "d sigma_pj / d b_nm = sum_k (delta_pk d b_kj / d b_nm + d delta_pk / d b_nm  b_kj)
            = <<[m=j] delta_pn>> - y_pm omega_pn b_nj",
    ]),
    Line::new("e226", "(226)", &[
        "d^2 l / d b_nm d a_ji
            = <<[m=j] sum_p delta_pn nu_pj x_pi>> - sum_p y_pm omega_pn b_nj nu_pj x_pi",
    ]).with_note().misprinted(&[
        "d^2 l / d b_nm d a_ji = -sum_p y_pm omega_pn b_nj nu_pj x_pi",
    ]),
    Line::new("e228", "(228)", &[
        "E(d l_p / d z_pk) = (<<E(t_pk)>> - z_pk) / (z_pk (1 - z_pk)) = 0",
        "E(delta_pk) = 0, E(sigma_pj) = 0",
    ]).checked_by("E(d l_p / d b_kj) = 0"),
    Line::new("e229", "(229)", &[
        "F(a_ml, a_ji) = -E(d^2 l / d a_ml d a_ji) = sum_p x_pl <<nu_pm chi_pmj nu_pj>> x_pi",
    ]).with_product(),
    Line::new("e230", "(230)", &[
        "F(a_ml, b_kj) = sum_p x_pl <<nu_pm b_km omega_pk>> y_pj",
    ]).with_product(),
    Line::new("e231", "(231)", &[
        "F(b_nm, a_ji) = sum_p y_pm <<omega_pn b_nj nu_pj>> x_pi",
    ]).with_product(),
    Line::new("e232", "(232)", &[
        "F(b_nm, b_kj) = [n=k] sum_p y_pm <<omega_pk>> y_pj",
    ]).with_product(),
];

const SYMBOLS: &[Symbol] = &[
    Symbol::new("a", "a", &[Units, Inputs], Value(A)).about("a"),
    Symbol::new("b", "b", &[Outputs, Units], Value(B)).about("b"),
    Symbol::new("x", "x", &[Points, Inputs], Value(X)).about("x"),
    Symbol::new("y", "y", &[Points, Units], Value(Y)).about("y"),
    Symbol::new("u", "u", &[Points, Outputs], Value(Logit)).about("u"),
    Symbol::new("z", "z", &[Points, Outputs], Value(Z)).about("z"),
    Symbol::new("t", "t", &[Points, Outputs], Value(T)).about("t"),
    Symbol::new("delta", r"\delta", &[Points, Outputs], Value(Delta)).about("delta"),
    Symbol::new("nu", r"\nu", &[Points, Units], Value(Nu)).about("nu"),
    Symbol::new("omega", r"\omega", &[Points, Outputs], Value(Omega)).about("omega"),
    Symbol::new("sigma", r"\sigma", &[Points, Units], Value(Sigma)).about("sigma"),
    Symbol::new("chi", r"\chi", &[Points, Units, Units], Value(Chi)).about("chi"),
];

pub const KURITA: Derivation = Derivation {
    name: "kurita",
    suits: |model, likelihood| match (model, likelihood) {
        (ModelSpec::Network { hidden, activation }, LikelihoodKind::Bernoulli) => {
            hidden.widths().len() == 1 && activation == ActivationKind::Sigmoid
        }
        _ => false,
    },
    notation: Notation {
        symbols: SYMBOLS,
        letters: &[("p", Points), ("il", Inputs), ("jm", Units), ("kn", Outputs)],
        one_output: false,
        output_index: OutputIndex::Always,
    },
    lines: LINES,
    // The source has no prior, but the inspector's entries do.
    givens: &["ln p = l - 1/2 w^T A w"],
    blocks: &[
        Block::new("d l / d a_ji", "222", ""),
        Block::new("d l / d b_kj", "223", ""),
        Block::new("d^2 l / d a_ml d a_ji", "224", "229"),
        Block::new("d^2 l / d a_ml d b_kj", "225", "230"),
        Block::new("d^2 l / d b_nm d a_ji", "226", "231"),
        Block::new("d^2 l / d b_nm d b_kj", "227", "232"),
    ],
};
