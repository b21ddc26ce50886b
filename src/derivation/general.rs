//! The gradient, `F` and `R` of any model, from the slopes of its logits.
//!
//! A likelihood gives only the first three lines, which say what `l`, `δ` and `Ω` are.

use super::{Block, Case, Derivation, Line};
use crate::formula::Quantity::{Beta, Coupling, Delta, Jacobian, Logit, LogitBend, Phi, T, Z};
use crate::formula::notation::Meaning::{Defined, Value};
use crate::formula::notation::Range::{Outputs, Points, Weights};
use crate::formula::notation::{Notation, OutputIndex, Symbol};
use crate::scene::LikelihoodKind;

type Rows = &'static [&'static str];

#[rustfmt::skip]
const fn lines(id: &'static str, likelihood: Rows, delta: Rows, omega: Rows) -> [Line; 7] {
    [
        Line::new(id, "", likelihood).definition(),
        Line::new("delta", "", delta).showing("delta_pk").over_outputs(&['k']),
        Line::new("omega", "", omega).showing("Omega_pkn").over_outputs(&['k', 'n']),
        Line::new("chain", "", &[
            "d u_pk / d w_j = <<J_pkj>>",
            "d l / d w_j = sum_pk d l_p / d u_pk  d u_pk / d w_j = sum_pk <<delta_pk J_pkj>>",
        ]),
        Line::new("twice", "", &[
            "d delta_pn / d w_i = -sum_k J_pki Omega_pkn",
            "d^2 l / d w_i d w_j
                = sum_pk delta_pk K_pkij - sum_pkn <<J_pki Omega_pkn>> J_pnj",
        ]),
        Line::new("fisher", "", &[
            "F_ij = -E(d^2 l / d w_i d w_j) = <<sum_pkn J_pki Omega_pkn J_pnj>>",
        ]).showing("F"),
        Line::new("split", "", &[
            "R_ij = sum_pk delta_pk K_pkij",
            "H = grad grad ln p = -(F + A) + <<R>>",
        ]),
    ]
}

const GRADIENT: Block = Block::new("d l / d w_j", "", "");
const HESSIAN: Block = Block::new("d^2 l / d w_i d w_j", "", "");

const SYMBOLS: &[Symbol] = &[
    Symbol::new("t", "t", &[Points, Outputs], Value(T)).about("target"),
    Symbol::new("u", "u", &[Points, Outputs], Value(Logit)).about("logit"),
    Symbol::new("z", "z", &[Points, Outputs], Value(Z)).about("probability"),
    Symbol::new("beta", r"\beta", &[], Value(Beta)).about("beta"),
    Symbol::new("delta", r"\delta", &[Points, Outputs], Value(Delta)).about("pull"),
    Symbol::new("Omega", r"\Omega", &[Points, Outputs, Outputs], Value(Coupling)).about("Omega"),
    Symbol::new("J", "J", &[Points, Outputs, Weights], Value(Jacobian)).about("J"),
    // This is printed as the second derivative that it stands for.
    Symbol::new("K", "K", &[Points, Outputs, Weights, Weights], Value(LogitBend)).about("bend"),
    Symbol::new("phi", r"\phi", &[Points, Weights], Value(Phi)),
    Symbol::new("H", "H", &[Weights, Weights], Defined).about("H"),
    Symbol::new("g", "g", &[Weights], Defined),
    Symbol::new("pi", r"\pi", &[], Defined),
];

#[rustfmt::skip]
pub const BERNOULLI: Derivation = Derivation {
    name: "bernoulli",
    suits: |_, likelihood| likelihood == LikelihoodKind::Bernoulli,
    notation: Notation {
        symbols: SYMBOLS,
        // In a basis model, the row's weight feeds output q, and the column's feeds output o.
        letters: &[("p", Points), ("ij", Weights), ("knoq", Outputs)],
        one_output: false,
        output_index: OutputIndex::IfNeeded,
    },
    lines: &lines(
        "bernoulli",
        &[
            "z_pk = sigma(u_pk)",
            "l_p = sum_k {t_pk ln z_pk + (1 - t_pk) ln(1 - z_pk)}, l = sum_p l_p",
        ],
        &["d l_p / d u_pk = t_pk - z_pk = <<delta_pk>>"],
        &["-d delta_pk / d u_pn = [n=k] z_pk (1 - z_pk) = <<Omega_pkn>>"],
    ),
    givens: &[
        "pi = 3.141592653589793",
        "ln p = l - 1/2 w^T A w",
        "g_j = d l / d w_j, grad ln p = g - A w",
        "F_emp_rs = sum_p d l_p / d w_r  d l_p / d w_s",
    ],
    blocks: &[GRADIENT, HESSIAN],
};

#[rustfmt::skip]
pub const SOFTMAX: Derivation = Derivation {
    name: "softmax",
    suits: |_, likelihood| likelihood == LikelihoodKind::Softmax,
    lines: &lines(
        "softmax",
        &["z_pk = (exp u_pk) / (sum_n exp u_pn)", "l_p = sum_k t_pk ln z_pk, l = sum_p l_p"],
        &["d l_p / d u_pk = t_pk - z_pk = <<delta_pk>>"],
        &["-d delta_pk / d u_pn = z_pk ([n=k] - z_pn) = <<Omega_pkn>>"],
    ),
    blocks: &[
        GRADIENT.when(Case::BasisModel, "sum_p (t_po - z_po) phi_pj"),
        HESSIAN.when(Case::TwoOutputs, "sum_p z_pq z_po phi_pi phi_pj"),
        HESSIAN.when(Case::BasisModel, "-sum_p z_po (1 - z_po) phi_pi phi_pj"),
        GRADIENT,
        HESSIAN,
    ],
    ..BERNOULLI
};

#[rustfmt::skip]
pub const GAUSSIAN: Derivation = Derivation {
    name: "gaussian",
    suits: |_, likelihood| likelihood == LikelihoodKind::Gaussian,
    notation: Notation { output_index: OutputIndex::Never, ..BERNOULLI.notation },
    lines: &lines(
        "gaussian",
        &["l_p = 1/2 ln(beta / (2 pi)) - 1/2 beta sum_k (t_pk - u_pk)^2, l = sum_p l_p"],
        &["d l_p / d u_pk = beta (t_pk - u_pk) = <<delta_pk>>"],
        &["-d delta_pk / d u_pn = beta = <<Omega_pkn>>"],
    ),
    blocks: &[
        GRADIENT.when(Case::BasisModel, "sum_p beta (t_po - u_po) phi_pj"),
        HESSIAN.when(Case::BasisModel, "-beta sum_p phi_pi phi_pj"),
        GRADIENT,
        HESSIAN,
    ],
    ..BERNOULLI
};
