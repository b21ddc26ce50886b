//! One cell or gradient entry, opened into its equation and the points' terms.

use super::bars::{Bar, bars};
use super::formula::check::{Along, Check, Claim, check};
use super::formula::equations::{self, Curvature, expected_gradient, prior_gradient};
use super::formula::{Factor, Over, Term, Values};
use super::heatmaps::Shown;
use crate::Result;
use crate::arrays::Floats;
use crate::error::below;
use crate::linalg::add_scaled;
use crate::objective::Objective;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A cell of `matrix` or, without one, entry `row` of the gradient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Entry {
    #[tsify(optional)]
    pub matrix: Option<Shown>,
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Data,
    Fisher,
    Residual,
    Prior,
}

/// One sum in the equation. The entry is the sum of `sign · value` over these.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Summand {
    pub role: Role,
    pub sign: f64,
    #[tsify(optional)]
    pub bracket: Option<[usize; 2]>,
    pub factors: Vec<Factor>,
    pub value: f64,
    /// Each factor at the selected point; none if the bracket makes the term vanish.
    pub numbers: Floats,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub entry: Entry,
    /// The equation's number in its source.
    pub number: String,
    pub labels: [String; 2],
    pub weight: f64,
    pub summands: Vec<Summand>,
    pub value: f64,
    pub bars: Vec<Bar>,
    /// The selected point and its term.
    #[tsify(optional)]
    pub own: Option<(usize, f64)>,
    #[tsify(optional)]
    pub check: Option<Check>,
}

struct Equation {
    number: &'static str,
    parts: Vec<(Role, Term)>,
    /// What the entry is the derivative of, along its row's weight, if anything.
    of: Option<Vec<Term>>,
}

fn equation(objective: &Objective, Entry { matrix, row, column }: Entry) -> Result<Equation> {
    below("entry.row", row, objective.size())?;
    below("entry.column", column, objective.size())?;
    let (outputs, weights) =
        (objective.model.outputs(), [row, column].map(|place| objective.weight(place)));
    let [(number, slope), (_, other_slope)] = weights.map(equations::gradient);
    let Some(matrix) = matrix else {
        let of =
            [equations::log_likelihood(outputs), vec![Term::prior(&[Factor::Penalty]).times(-0.5)]]
                .concat();
        let parts = vec![(Role::Data, slope), (Role::Prior, prior_gradient(row))];
        return Ok(Equation { number, parts, of: Some(of) });
    };
    let Curvature { hessian_number, fisher_number, fisher, residual } =
        equations::curvature(weights[0], weights[1]);
    let prior =
        (row == column).then(|| (Role::Prior, Term::prior(&[Factor::Alpha { place: row }])));
    let minus = |terms: Vec<Term>| terms.into_iter().map(|term| -term).collect::<Vec<_>>();
    let expected = expected_gradient(weights[1], outputs);
    let of_fisher = minus([expected.clone(), vec![prior_gradient(column)]].concat());
    let (number, parts, of) = match matrix {
        Shown::Hessian => {
            let residual = residual.map(|term| (Role::Residual, -term));
            let of = minus(vec![other_slope, prior_gradient(column)]);
            (hessian_number, [Some((Role::Fisher, fisher)), prior, residual], Some(of))
        }
        Shown::Residual => {
            let of = [vec![other_slope], minus(expected)].concat();
            (hessian_number, [residual.map(|term| (Role::Residual, term)), None, None], Some(of))
        }
        Shown::Unitwise if weights[0].unit() != weights[1].unit() => {
            (fisher_number, [None, None, None], None)
        }
        Shown::Fisher | Shown::Unitwise => {
            (fisher_number, [Some((Role::Fisher, fisher)), prior, None], Some(of_fisher))
        }
        Shown::Empirical => {
            let product = Term::sum(&[slope.factors, other_slope.factors].concat());
            ("", [Some((Role::Data, product)), prior, None], None)
        }
    };
    Ok(Equation { number, parts: parts.into_iter().flatten().collect(), of })
}

/// Each point's term of an entry, and the prior's.
pub fn terms(values: &Values, entry: Entry) -> Result<(Vec<f64>, Option<f64>)> {
    let (mut terms, mut prior) = (vec![0.0; values.points()], None);
    for (_, term) in equation(&values.at.objective, entry)?.parts {
        let each = values.each(&term, values);
        if term.over == Over::Nothing {
            prior = Some(each[0])
        } else {
            add_scaled(&mut terms, 1.0, &each)
        }
    }
    Ok((terms, prior))
}

pub async fn inspect(values: &Values, entry: Entry, point: Option<usize>) -> Result<Inspection> {
    let objective = &values.at.objective;
    point.map_or(Ok(()), |point| below("point", point, values.points()))?;
    let Equation { number, parts, of } = equation(objective, entry)?;
    let summand = |(role, term): &(Role, Term)| {
        let counts = term.over == Over::All && term.bracket.is_none_or(|[a, b]| a == b);
        let numbers = |point| {
            term.factors.iter().map(|&factor| values.of(factor)[point]).collect::<Vec<f64>>()
        };
        Summand {
            role: *role,
            sign: term.coefficient,
            bracket: term.bracket,
            factors: term.factors.clone(),
            value: values.total(&[term.clone().times(term.coefficient)], values),
            numbers: Floats(point.filter(|_| counts).map(numbers).unwrap_or_default()),
        }
    };
    let summands = parts.iter().map(summand).collect();
    let equals: Vec<Term> = parts.into_iter().map(|(_, term)| term).collect();
    let value = values.total(&equals, values);
    let claim = of.map(|of| Claim { of, along: Along::Weight(entry.row), equals });
    let (terms, prior) = terms(values, entry)?;
    Ok(Inspection {
        entry,
        number: number.into(),
        labels: [entry.row, entry.column].map(|place| objective.label(place)),
        weight: values.at.weights[objective.active[entry.row]],
        summands,
        value,
        bars: bars(&terms, prior, point),
        own: point.map(|point| (point, terms[point] + 0.0)),
        check: check(values, claim.as_slice()).await.pop(),
    })
}
