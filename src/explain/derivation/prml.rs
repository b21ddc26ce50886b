//! PRML 7.109–7.111, and the update as reweighted least squares.

use super::LineId::*;
use super::{Line, LineId};
use crate::explain::formula::equations::{self, prior_gradient};
use crate::explain::formula::{Factor, Term};
use crate::linalg::Vector;
use crate::model::Weight;
use crate::objective::Objective;
use std::rc::Rc;

/// `n` is the point, `k` the output, and `step` Newton's, if there is one.
pub fn lines(
    objective: &Objective,
    n: usize,
    k: usize,
    places: &[usize],
    step: Option<Rc<Vector>>,
) -> Vec<Line> {
    let phi = |place| match objective.weight(place) {
        Weight::W { k, i } => Factor::Phi { k, i },
        _ => unreachable!("a basis model has only these weights"),
    };
    let (u, y, not_y) = (Factor::Logit { k }, Factor::Z { k }, Factor::NotZ { k });
    let (t, not_t, error, b) =
        (Factor::T { k }, Factor::NotT { k }, Factor::Delta { k }, Factor::Omega { k });
    let (sum, one) = (Term::sum, |factors: &[Factor]| vec![Term::sum(factors).at(n)]);
    let prior = Term::prior(&[Factor::Penalty]).times(-0.5);
    let alpha = |i, j| Term::prior(&[Factor::Alpha { place: i }]).when(i, j);

    let likelihood = equations::log_likelihood(objective.model.outputs());
    let ln_p = [&likelihood[..], std::slice::from_ref(&prior)].concat();
    let slope = |i| equations::gradient(objective.weight(i)).1;
    let gradient = |i| vec![slope(i), prior_gradient(i)];
    let fisher = |i, j| equations::curvature(objective.weight(i), objective.weight(j)).fisher;
    let vector =
        |id, of: &[Term], equals: &dyn Fn(usize) -> Vec<Term>| Line::vector(id, places, of, equals);
    let matrix = |id: LineId, claim: &dyn Fn(usize, usize) -> (Vec<Term>, Vec<Term>)| {
        Line::matrix(id, places, places, claim)
    };
    let features: Vec<Factor> = places.iter().map(|&i| phi(i)).collect();

    // B t̂ = B Φw + (t − y), held fixed, times the logit.
    let pull = [sum(&[u]).holding(&[b, u]), sum(&[u]).holding(&[error])];
    // The slope of the least-squares fit, ΦᵀB(t̂ − Φv) − Av, with B and t̂ held fixed.
    let squares = |i| {
        let held = |frozen: &[Factor]| sum(&[phi(i)]).holding(frozen);
        vec![held(&[b, u]), held(&[error]), -sum(&[phi(i), u]).holding(&[b]), prior_gradient(i)]
    };

    vec![
        Line::definition(A1, &ln_p),
        vector(Linear, &one(&[u]), &|i| one(&[phi(i)])),
        vector(A2, &one(&[y]), &|i| one(&[y, not_y, phi(i)])),
        vector(A3, &one(&[Factor::LnZ { k }]), &|i| one(&[not_y, phi(i)])),
        vector(A4, &one(&[Factor::LnNotZ { k }]), &|i| vec![-sum(&[y, phi(i)]).at(n)]),
        vector(A5, &[Term::prior(&[Factor::Penalty])], &|i| vec![prior_gradient(i).times(-2.0)]),
        vector(A6, &ln_p, &|i| {
            vec![sum(&[t, not_y, phi(i)]), -sum(&[not_t, y, phi(i)]), prior_gradient(i)]
        }),
        vector(Simplify, &ln_p, &|i| {
            vec![sum(&[t, phi(i)]), -sum(&[y, phi(i)]), prior_gradient(i)]
        }),
        vector(Rows, &likelihood, &|i| vec![slope(i)]),
        vector(Gradient, &ln_p, &gradient),
        matrix(A7, &|i, j| (one(&[y, phi(j)]), one(&[y, not_y, phi(i), phi(j)]))),
        matrix(A8, &|i, j| (vec![-prior_gradient(j)], vec![alpha(i, j)])),
        matrix(A9, &|i, j| (gradient(j), vec![-sum(&[y, not_y, phi(i), phi(j)]), -alpha(i, j)])),
        Line {
            product: Some([features.clone(), vec![b], features]),
            ..matrix(Outer, &|i, j| (vec![-slope(j)], vec![fisher(i, j)]))
        },
        matrix(Hessian, &|i, j| (gradient(j), vec![-fisher(i, j), -alpha(i, j)])),
        Line::update(Newton, places, step.clone(), &gradient, &gradient),
        vector(Targets, &pull, &|i| vec![sum(&[phi(i), b, u]), slope(i)]),
        Line::update(Squares, places, step, &squares, &gradient),
    ]
}
