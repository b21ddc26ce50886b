//! One cell or gradient entry, opened into its equation and the points' terms.

use super::bars::{Bar, bars};
use super::entry_equation::{Equation, Part};
use crate::MatrixKind;
use crate::Result;
use crate::arrays::Floats;
use crate::derivation::entries::Entries;
use crate::derivation::entries_of;
use crate::error::below;
use crate::formula::check::Check;
use crate::formula::evaluate::{Estimate, Evaluator};
use crate::formula::{Slopes, Values};
use crate::linalg::add_scaled;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A cell of `matrix` or, without one, entry `row` of the gradient.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Entry {
    #[tsify(optional)]
    pub matrix: Option<MatrixKind>,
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
    pub tex: String,
    /// Whether a bracket such as `[m=j]` makes it zero.
    pub vanishes: bool,
    pub value: f64,
    /// Each factor at the selected point; none if the term vanishes.
    pub numbers: Floats,
    /// The rows and columns of each factor. A sum over the outputs is a product of matrices.
    pub shapes: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub entry: Entry,
    /// The name of the derivation that the equation is from.
    pub derivation: &'static str,
    /// Whether the row's weight and the column's feed two different outputs.
    pub joins_outputs: bool,
    /// The equation's number in its source, if it has one.
    pub number: String,
    /// Its left-hand side, in TeX.
    pub subject: String,
    pub weight: f64,
    pub summands: Vec<Summand>,
    pub value: f64,
    pub bars: Vec<Bar>,
    /// The selected point and its term.
    #[tsify(optional)]
    pub own: Option<(usize, f64)>,
    #[tsify(optional)]
    pub check: Option<Check>,
    /// Whether it has no check because a difference would cross a kink.
    pub at_kink: bool,
}

/// An entry's equation, added up.
struct Sums {
    /// Each point's term.
    terms: Vec<f64>,
    prior: Option<f64>,
    /// The value of each part, without its sign.
    parts: Vec<f64>,
    total: Estimate,
}

fn add_up(values: &Values, equation: &Equation) -> Sums {
    let evaluator = Evaluator::new(values);
    let terms = vec![0.0; values.points()];
    let mut sums = Sums { terms, prior: None, parts: vec![], total: Estimate::default() };
    for part in &equation.parts {
        let own = if part.role == Role::Prior {
            let prior = evaluator.total(std::slice::from_ref(&part.piece.term), &part.bindings, 0);
            sums.prior = Some(part.sign * prior.value);
            prior
        } else {
            let each = part.each(&evaluator);
            add_scaled(&mut sums.terms, part.sign, &each);
            let (value, size) =
                each.iter().fold((0.0, 0.0), |(sum, size), x| (sum + x, size + x.abs()));
            Estimate { value, size }
        };
        sums.parts.push(own.value);
        sums.total.value += part.sign * own.value;
        sums.total.size += own.size;
    }
    sums
}

/// Each point's term of an entry, and the prior's.
pub fn terms(values: &Values, entry: Entry) -> Result<(Vec<f64>, Option<f64>)> {
    let objective = &values.at.objective;
    let equation = Equation::new(entries_of(objective), objective, entry)?;
    let Sums { terms, prior, .. } = add_up(values, &equation);
    Ok((terms, prior))
}

pub fn inspect(
    values: &Values,
    entry: Entry,
    point: Option<usize>,
) -> impl Future<Output = Result<Inspection>> {
    inspect_with(entries_of(&values.at.objective), values, entry, point)
}

/// `entries` are the scene's own, unless a test has changed one.
pub async fn inspect_with(
    entries: &'static Entries,
    values: &Values,
    entry: Entry,
    point: Option<usize>,
) -> Result<Inspection> {
    let objective = &values.at.objective;
    point.map_or(Ok(()), |point| below("point", point, values.points()))?;
    let equation = Equation::new(entries, objective, entry)?;
    let Sums { terms, prior, parts, total } = add_up(values, &equation);
    let check = check(values, &equation, total).await;
    let summand = |(part, value): (&Part, f64)| {
        let factors = point.map(|point| part.factors(values, point)).unwrap_or_default();
        Summand {
            role: part.role,
            sign: part.sign,
            tex: part.tex(equation.notation, objective),
            vanishes: part.vanishes(),
            value,
            numbers: Floats(factors.numbers),
            shapes: factors.shapes,
        }
    };
    let outputs = objective.output_fed(entry.row).zip(objective.output_fed(entry.column));
    Ok(Inspection {
        entry,
        derivation: entries.source.name,
        joins_outputs: entry.matrix.is_some() && outputs.is_some_and(|(k, n)| k != n),
        number: equation.number.into(),
        subject: equation.subject_tex(objective),
        weight: values.at.weights[objective.active[entry.row]],
        summands: equation.parts.iter().zip(parts).map(summand).collect(),
        value: total.value,
        bars: bars(&terms, prior, point),
        own: point.map(|point| (point, terms[point] + 0.0)),
        check,
        at_kink: check.is_none() && equation.measured.is_some(),
    })
}

/// Compares the sum of the parts with the left-hand side, if that can be measured.
async fn check(values: &Values, equation: &Equation, total: Estimate) -> Option<Check> {
    let (measured, mut slopes) = (equation.measured?, Slopes::new(values));
    slopes.want(measured, &equation.bindings, 0);
    slopes.measure().await;
    let numeric = Evaluator::with_slopes(values, &slopes).total(measured, &equation.bindings, 0);
    (!slopes.meets_kink).then(|| Check::new(total, numeric))
}
