//! Kurita's 222–232, with the chain-rule steps between them.

use super::LineId::*;
use super::{Line, LineId};
use crate::explain::formula::Factor::{
    self, B, Bend, Chi, Delta, LnNotZ, LnZ, Logit, NotZ, Nu, Omega, Sigma, X, Y, Z,
};
use crate::explain::formula::Term;
use crate::explain::formula::equations::{self, Curvature, curvature};
use crate::model::Weight;
use crate::objective::Objective;

/// `p` is the point; `a` are weights into hidden unit `j`, and `b` weights into output `k`.
pub fn lines(
    objective: &Objective,
    p: usize,
    [k, j]: [usize; 2],
    [a, b]: [&[usize]; 2],
    misprint: bool,
) -> Vec<Line> {
    let outputs = objective.model.outputs();
    // What a weight multiplies: x_pi or y_pj.
    let input = |place| match objective.weight(place) {
        Weight::A { i, .. } | Weight::W { i, .. } => X { i },
        Weight::B { j, .. } => Y { j },
    };
    let term = |factors: &[Factor]| Term::sum(factors).at(p);
    let one = |factors: &[Factor]| vec![term(factors)];
    let l = equations::log_likelihood(outputs);
    let slope = |place| vec![equations::gradient(objective.weight(place)).1];
    let cell = |row, column| curvature(objective.weight(row), objective.weight(column));

    let hessian = |id: LineId, rows, columns| {
        Line::matrix(id, rows, columns, |row, column| {
            let Curvature { fisher, residual, .. } = cell(row, column);
            let residual = residual.filter(|_| !(misprint && id == E226));
            (slope(column), residual.into_iter().chain([-fisher]).collect())
        })
    };
    let fisher = |id, rows: &[usize], columns: &[usize], between: &[Factor]| {
        let inputs = |places: &[usize]| places.iter().map(|&place| input(place)).collect();
        let line = Line::matrix(id, rows, columns, |row, column| {
            let expected = equations::expected_gradient(objective.weight(column), outputs);
            (expected.into_iter().map(|term| -term).collect(), vec![cell(row, column).fisher])
        });
        Line { product: Some([inputs(rows), between.into(), inputs(columns)]), ..line }
    };
    // E(l_p): each label's log likelihood, weighted by the model's probability of it.
    let expected: Vec<Term> = (1..=outputs)
        .flat_map(|k| {
            [term(&[LnZ { k }]).holding(&[Z { k }]), term(&[LnNotZ { k }]).holding(&[NotZ { k }])]
        })
        .collect();
    let sigma_by_b = |m| {
        let own = if input(m) == (Y { j }) { one(&[Delta { k }]) } else { vec![] };
        [own, vec![-term(&[input(m), Omega { k }, B { k, j }])]].concat()
    };
    let (b_kj, nu) = (B { k, j }, Nu { j });

    vec![
        Line::definition(Likelihood, &l),
        Line::vector(Output, b, &l.iter().map(|t| t.clone().at(p)).collect::<Vec<_>>(), |m| {
            one(&[Delta { k }, input(m)])
        }),
        Line::vector(E223, b, &l, slope),
        Line::vector(Hidden, a, &one(&[Y { j }]), |i| one(&[nu, input(i)])),
        Line::vector(Through, a, &one(&[Logit { k }]), |i| one(&[b_kj, nu, input(i)])),
        Line::vector(E222, a, &l, slope),
        Line::vector(DeltaB, b, &one(&[Delta { k }]), |m| vec![-term(&[Omega { k }, input(m)])]),
        hessian(E227, b, b),
        Line::vector(DeltaA, a, &one(&[Delta { k }]), |i| {
            vec![-term(&[Omega { k }, b_kj, nu, input(i)])]
        }),
        hessian(E225, a, b),
        Line::vector(NuA, a, &one(&[nu]), |i| one(&[nu, Bend { j }, input(i)])),
        Line::vector(SigmaA, a, &one(&[Sigma { j }]), |i| {
            vec![-term(&[input(i), nu, Chi { m: j, j }])]
        }),
        hessian(E224, a, a),
        Line::vector(SigmaB, b, &one(&[Sigma { j }]), sigma_by_b),
        hessian(E226, b, a),
        Line::vector(E228, b, &expected, |_| vec![]),
        fisher(E229, a, a, &[nu, Chi { m: j, j }, nu]),
        fisher(E230, a, b, &[nu, b_kj, Omega { k }]),
        fisher(E231, b, a, &[Omega { k }, b_kj, nu]),
        fisher(E232, b, b, &[Omega { k }]),
    ]
}
