//! PRML 7.109–7.111, and the update as reweighted least squares.

use super::{Block, Derivation, Line};
use crate::formula::Quantity::{NewW, Omega, Phi, T, Z};
use crate::formula::notation::Meaning::{Defined, Diagonal, Value};
use crate::formula::notation::Range::{Outputs, Points, Weights};
use crate::formula::notation::{Notation, OutputIndex, Symbol};
use crate::scene::{LikelihoodKind, ModelSpec};

#[rustfmt::skip]
const LINES: &[Line] = &[
    Line::new("a1", "A1 (7.109)", &[
        "y_n = sigma(w^T phi_n)",
        "ln p = sum_n {t_n ln y_n + (1 - t_n) ln(1 - y_n)} - 1/2 w^T A w + const",
    ]).definition(),
    Line::new("linear", "(C.19)", &[
        "d/d w_i w^T phi_n = d/d w_i <<sum_j w_j phi_nj>> = phi_ni",
        "grad w^T phi_n = <<phi_n>>",
    ]),
    Line::new("a2", "A2", &[
        "grad y_n = sigma'(w^T phi_n) grad w^T phi_n = <<y_n (1 - y_n)>> phi_n",
    ]),
    Line::new("a3", "A3", &[
        "grad ln y_n = (grad y_n) / y_n = <<(1 - y_n)>> phi_n",
    ]),
    Line::new("a4", "A4", &[
        "grad ln(1 - y_n) = (-grad y_n) / (1 - y_n) = <<-y_n>> phi_n",
    ]),
    Line::new("a5", "A5", &[
        "d/d w_i sum_jk w_j A_jk w_k = sum_k A_ik w_k + sum_j w_j A_ji = 2 (A w)_i",
        "grad w^T A w = <<2 A w>>",
    ]),
    Line::new("a6", "A6", &[
        "grad ln p = sum_n {t_n <<(1 - y_n)>> - (1 - t_n) <<y_n>>} phi_n - <<A w>>",
    ]),
    Line::new("simplify", "", &[
        "grad ln p = sum_n <<(t_n - y_n)>> phi_n - A w",
    ]),
    Line::new("rows", "", &[
        "(sum_n c_n phi_n)_i = sum_n c_n phi_ni = sum_n <<(Phi^T)_in>> c_n = (Phi^T c)_i",
    ]).showing("Phi^T (t - y)").checked_by("grad ln p + A w = Phi^T (t - y)"),
    Line::new("gradient", "A6 (7.110)", &[
        "grad ln p = <<Phi^T (t - y)>> - A w",
    ]),
    Line::new("a7", "A7", &[
        "grad (y_n phi_n) = [[d y_n phi_n1 / d w_1, d y_n phi_n2 / d w_1],
                             [d y_n phi_n1 / d w_2, d y_n phi_n2 / d w_2]]
                          = [[d y_n / d w_1 phi_n1, d y_n / d w_1 phi_n2],
                             [d y_n / d w_2 phi_n1, d y_n / d w_2 phi_n2]]",
        "= (grad y_n) phi_n^T = y_n (1 - y_n) <<phi_n phi_n^T>>",
    ]),
    Line::new("a8", "A8", &[
        "grad (A w) = [[d (A_11 w_1 + A_12 w_2) / d w_1, d (A_21 w_1 + A_22 w_2) / d w_1],
                       [d (A_11 w_1 + A_12 w_2) / d w_2, d (A_21 w_1 + A_22 w_2) / d w_2]]",
        "= [[A_11, A_21], [A_12, A_22]] = A^T = <<A>>",
    ]),
    Line::new("a9", "A9", &[
        "grad grad ln p = -sum_n <<y_n (1 - y_n) phi_n phi_n^T>> - <<A>>",
    ]),
    Line::new("outer", "", &[
        "(sum_n B_nn phi_n phi_n^T)_ij = sum_n phi_ni B_nn phi_nj
            = <<sum_nm (Phi^T)_in B_nm Phi_mj>> = (Phi^T B Phi)_ij",
    ]).showing("Phi^T B Phi").checked_by("-grad grad ln p - A = Phi^T B Phi").with_product(),
    Line::new("hessian", "A9 (7.111)", &[
        "H = grad grad ln p = -(<<Phi^T B Phi>> + A)",
    ]),
    Line::new("newton", "", &[
        "H (w^new - w) = -grad ln p",
        "w^new = w + <<(Phi^T B Phi + A)^-1>> {Phi^T (t - y) - A w}",
    ]).showing("w^new").checked_by("-grad ln p = H (w^new - w)"),
    Line::new("targets", "(7.117)", &[
        "(Phi^T B Phi + A) w^new = Phi^T B Phi w + Phi^T (t - y) = Phi^T B <<hat t>>",
        "hat t = Phi w + B^-1 (t - y)",
    ]).showing("Phi^T B hat t").checked_by("grad ln p - H w = Phi^T B hat t"),
    Line::new("squares", "", &[
        "w^new = (Phi^T B Phi + A)^-1 Phi^T B hat t",
        "= argmin_v <<1/2 sum_n B_nn (hat t_n - v^T phi_n)^2>> + 1/2 v^T A v",
    ]).showing("w^new").checked_by("-grad ln p = H (w^new - w)"),
];

const GIVENS: &[&str] = &[
    "const = 0",
    "c = t - y",
    // These are 7.110 and 7.111 by components and without the prior, for the inspector. The row's
    // weight feeds output q, and the column's feeds output o.
    "d l / d w_j = sum_n (t_n - y_n) phi_nj",
    "d^2 l / d w_i d w_j = -[q=o] sum_n y_n (1 - y_n) phi_ni phi_nj",
];

const SYMBOLS: &[Symbol] = &[
    Symbol::new("t", "t", &[Points], Value(T)).about("t"),
    Symbol::new("y", "y", &[Points], Value(Z)).about("output"),
    Symbol::new("phi", r"\phi", &[Points, Weights], Value(Phi)).about("phi"),
    Symbol::new("Phi", r"\Phi", &[Points, Weights], Value(Phi)).about("design"),
    Symbol::new("B", "B", &[Points, Points], Diagonal(Omega)).about("B"),
    Symbol::new("H", "H", &[Weights, Weights], Defined).about("H"),
    Symbol::new("hat t", r"\hat t", &[Points], Defined).about("working"),
    Symbol::new("w^new", r"w^{\text{new}}", &[Weights], Value(NewW)).about("w"),
    // The variable of the least-squares fit is only ever read where the fit is said to end.
    Symbol::new("v", "v", &[Weights], Value(NewW)),
    Symbol::new("c", "c", &[Points], Defined),
    Symbol::new("const", r"\text{const}", &[], Defined),
];

pub const PRML: Derivation = Derivation {
    name: "prml",
    suits: |model, likelihood| {
        likelihood == LikelihoodKind::Bernoulli && !matches!(model, ModelSpec::Network { .. })
    },
    notation: Notation {
        symbols: SYMBOLS,
        letters: &[("nm", Points), ("ijk12", Weights), ("oq", Outputs)],
        one_output: true,
        output_index: OutputIndex::Always,
    },
    lines: LINES,
    givens: GIVENS,
    blocks: &[
        Block::new("d l / d w_j", "7.110", ""),
        Block::new("d^2 l / d w_i d w_j", "7.111", "7.111"),
    ],
};
