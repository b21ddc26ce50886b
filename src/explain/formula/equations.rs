//! The numbered equations, as their sources print them.

use super::Factor::*;
use super::Term;
use crate::model::Weight;

/// `∂l/∂w`, and its number.
pub fn gradient(weight: Weight) -> (&'static str, Term) {
    match weight {
        Weight::W { k, i } => ("7.110", Term::sum(&[Delta { k }, Phi { k, i }])),
        Weight::A { j, i } => ("222", Term::sum(&[Sigma { j }, Nu { j }, X { i }])),
        Weight::B { k, j } => ("223", Term::sum(&[Delta { k }, Y { j }])),
    }
}

/// The prior's part of `∂ln p/∂w`.
pub fn prior_gradient(place: usize) -> Term {
    -Term::prior(&[Alpha { place }, W { place }])
}

/// One cell: `∂²l = residual − fisher`.
pub struct Curvature {
    pub hessian_number: &'static str,
    pub fisher_number: &'static str,
    pub fisher: Term,
    pub residual: Option<Term>,
}

pub fn curvature(row: Weight, column: Weight) -> Curvature {
    let (hessian_number, fisher_number, fisher, residual) = match (row, column) {
        (Weight::W { k: n, i }, Weight::W { k, i: j }) => {
            let term = Term::sum(&[Omega { k }, Phi { k: n, i }, Phi { k, i: j }]);
            ("7.111", "7.111", if n == k { term } else { term.when(n, k) }, None)
        }
        (Weight::A { j: m, i: l }, Weight::A { j, i }) => (
            "224",
            "229",
            Term::sum(&[X { i: l }, Nu { j: m }, Chi { m, j }, Nu { j }, X { i }]),
            Some(Term::sum(&[X { i: l }, Nu { j }, Bend { j }, Sigma { j }, X { i }]).when(m, j)),
        ),
        (Weight::A { j: m, i: l }, Weight::B { k, j }) => (
            "225",
            "230",
            Term::sum(&[X { i: l }, Nu { j: m }, B { k, j: m }, Omega { k }, Y { j }]),
            Some(Term::sum(&[X { i: l }, Nu { j }, Delta { k }]).when(m, j)),
        ),
        (Weight::B { k: n, j: m }, Weight::A { j, i }) => (
            "226",
            "231",
            Term::sum(&[Y { j: m }, Omega { k: n }, B { k: n, j }, Nu { j }, X { i }]),
            Some(Term::sum(&[Delta { k: n }, Nu { j }, X { i }]).when(m, j)),
        ),
        (Weight::B { k: n, j: m }, Weight::B { k, j }) => {
            ("227", "232", Term::sum(&[Y { j: m }, Omega { k }, Y { j }]).when(n, k), None)
        }
        _ => unreachable!("one model has both weights"),
    };
    Curvature { hessian_number, fisher_number, fisher, residual }
}

/// `∂l/∂w` with each label replaced by the current output, its mean. Minus its derivative is `F`.
pub fn expected_gradient(weight: Weight, outputs: usize) -> Vec<Term> {
    let with = |k, rest: &[_]| {
        [Term::sum(rest).holding(&[Z { k }]), -Term::sum(&[&[Z { k }], rest].concat())]
    };
    match weight {
        Weight::W { k, i } => with(k, &[Phi { k, i }]).into(),
        Weight::B { k, j } => with(k, &[Y { j }]).into(),
        Weight::A { j, i } => {
            (1..=outputs).flat_map(|k| with(k, &[B { k, j }, Nu { j }, X { i }])).collect()
        }
    }
}

/// `Σ {t ln z + (1 − t) ln(1 − z)}`: the first part of 7.109.
pub fn log_likelihood(outputs: usize) -> Vec<Term> {
    (1..=outputs)
        .flat_map(|k| [Term::sum(&[T { k }, LnZ { k }]), Term::sum(&[NotT { k }, LnNotZ { k }])])
        .collect()
}
