//! The two derivations, line by line, each evaluated and checked on the scene.
//!
//! A line is checked at one point and on up to three weights of a kind: the [`Focus`].

mod kurita;
mod prml;

use super::formula::check::{Along, Check, Claim, check};
use super::formula::{Factor, Term, Values};
use super::inspect::Entry;
use crate::arrays::Floats;
use crate::linalg::Vector;
use crate::model::Weight;
use crate::optimise::System;
use crate::scene::Method;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use tsify::Tsify;

/// A product is drawn with at most this many points, though it is summed over all.
const DRAWN_POINTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LineId {
    A1,
    Linear,
    A2,
    A3,
    A4,
    A5,
    A6,
    Simplify,
    Rows,
    Gradient,
    A7,
    A8,
    A9,
    Outer,
    Hessian,
    Newton,
    Targets,
    Squares,
    Likelihood,
    Output,
    Hidden,
    Through,
    E223,
    E222,
    DeltaB,
    DeltaA,
    E227,
    E225,
    NuA,
    SigmaA,
    E224,
    SigmaB,
    E226,
    E228,
    E229,
    E230,
    E231,
    E232,
}

/// The numbers that stand beside a line.
enum Shows {
    /// The right-hand side of each claim.
    Claims,
    /// One sum, for a definition.
    Total(Vec<Term>),
    /// The weights of the rows, after this step.
    WeightsAfter(Rc<Vector>),
}

/// A line's claims: one for each row and column, row by row.
pub struct Line {
    pub id: LineId,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub claims: Vec<Claim>,
    shows: Shows,
    /// The factors of the rows, of the diagonal between, and of the columns.
    product: Option<[Vec<Factor>; 3]>,
}

impl Line {
    /// `claim(row, column)` gives a quantity and its derivative by the row's weight.
    fn matrix(
        id: LineId,
        rows: &[usize],
        columns: &[usize],
        claim: impl Fn(usize, usize) -> (Vec<Term>, Vec<Term>),
    ) -> Self {
        let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
        let claims = cells.map(|(row, column)| {
            let (of, equals) = claim(row, column);
            Claim { of, along: Along::Weight(row), equals }
        });
        Self {
            id,
            rows: rows.into(),
            columns: columns.into(),
            claims: claims.collect(),
            shows: Shows::Claims,
            product: None,
        }
    }

    fn vector(
        id: LineId,
        rows: &[usize],
        of: &[Term],
        equals: impl Fn(usize) -> Vec<Term>,
    ) -> Self {
        Self { columns: vec![], ..Self::matrix(id, rows, &[0], |row, _| (of.into(), equals(row))) }
    }

    /// A definition differentiates nothing, so it claims nothing.
    fn definition(id: LineId, terms: &[Term]) -> Self {
        Self { shows: Shows::Total(terms.into()), ..Self::vector(id, &[], &[], |_| vec![]) }
    }

    /// Claims that `step` takes each `slope(row)` from `now(row)` to zero, to first order.
    fn update(
        id: LineId,
        rows: &[usize],
        step: Option<Rc<Vector>>,
        slope: &dyn Fn(usize) -> Vec<Term>,
        now: &dyn Fn(usize) -> Vec<Term>,
    ) -> Self {
        let empty = Self::vector(id, &[], &[], |_| vec![]);
        let Some(step) = step else { return empty };
        let claims = rows.iter().map(|&row| Claim {
            of: slope(row),
            along: Along::Direction(step.clone()),
            equals: now(row).into_iter().map(|term| -term).collect(),
        });
        let claims = claims.collect();
        Self { rows: rows.into(), claims, shows: Shows::WeightsAfter(step), ..empty }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Focus {
    /// Default: the point that the model is least sure of.
    #[tsify(optional)]
    pub point: Option<usize>,
    #[tsify(optional)]
    pub entry: Option<Entry>,
    /// Equation 226 as its source prints it, without the `[m=j]` term.
    #[serde(default)]
    pub misprint: bool,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Product {
    /// A row for each weight and a column for each drawn point.
    pub left: Floats,
    pub diagonal: Floats,
    /// A row for each drawn point.
    pub right: Floats,
    pub result: Floats,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CheckedLine {
    pub id: LineId,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub values: Floats,
    /// The check that went worst; none for a definition, or where there is no step to check.
    #[tsify(optional)]
    pub check: Option<Check>,
    #[tsify(optional)]
    pub product: Option<Product>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Derivation {
    pub point: usize,
    /// The output, and the hidden unit or basis function, that the lines are about.
    pub indices: [usize; 2],
    pub lines: Vec<CheckedLine>,
}

/// The lines, the point and the indices. There are no lines without points and weights.
pub async fn lines(values: &Values, focus: Focus) -> (Vec<Line>, usize, [usize; 2]) {
    let objective = &values.at.objective;
    if values.points() == 0 || objective.size() == 0 {
        return (vec![], 0, [1, 0]);
    }
    let chosen = focus.entry.into_iter().flat_map(|entry| [entry.row, entry.column]);
    let chosen: Vec<usize> = chosen.filter(|&place| place < objective.size()).collect();
    let output = |&place: &usize| {
        Some(objective.weight(place).unit()).filter(|unit| unit.0).map(|unit| unit.1)
    };
    let k = chosen
        .iter()
        .find_map(output)
        .or((0..objective.size()).find_map(|place| output(&place)))
        .unwrap_or(1);
    let unsure = [Factor::Omega { k }, Factor::Nu { j: 1 }];
    let unsure = Term::sum(&unsure[..1 + usize::from(!objective.nature.is_linear)]);
    let least_sure = || crate::linalg::largest(&values.each(&unsure, values), 1)[0];
    let point = focus.point.filter(|&point| point < values.points()).unwrap_or_else(least_sure);
    let weight = |place| objective.weight(place);
    // Up to three weights of a kind: the chosen ones, then the first.
    let pick = |chosen: &[usize], accept: &dyn Fn(Weight) -> bool| {
        let mut picked = vec![];
        for place in chosen.iter().copied().chain(0..objective.size()) {
            if picked.len() < 3 && accept(weight(place)) && !picked.contains(&place) {
                picked.push(place);
            }
        }
        picked.sort_unstable();
        picked
    };
    if !objective.nature.is_linear {
        let unit = |&place: &usize| match weight(place) {
            Weight::A { j, .. } | Weight::B { j, .. } => Some(j).filter(|&j| j > 0),
            Weight::W { .. } => None,
        };
        let j = chosen.iter().find_map(unit).unwrap_or(1);
        let own = (0..objective.size()).filter(|&place| weight(place) == Weight::B { k, j });
        let a = pick(&[], &|w| w.unit() == (false, j));
        let b = pick(&own.chain(chosen).collect::<Vec<_>>(), &|w| w.unit() == (true, k));
        return (kurita::lines(objective, point, [k, j], [&a, &b], focus.misprint), point, [k, j]);
    }
    let places = pick(&chosen, &|w| w.unit() == (true, k));
    let step = match System::new(&values.at, Method::Newton, 0.0).await {
        Ok(system) => system.solve(0.0).await,
        Err(_) => None,
    };
    let Weight::W { i, .. } = weight(
        chosen.first().copied().filter(|p| places.contains(p)).unwrap_or(places[places.len() - 1]),
    ) else {
        unreachable!("a basis model has only these weights")
    };
    (prml::lines(objective, point, k, &places, step.map(|step| Rc::new(step.d))), point, [k, i])
}

pub async fn derive(values: &Values, focus: Focus) -> Derivation {
    let (lines, point, indices) = lines(values, focus).await;
    let claims: Vec<Claim> = lines.iter().flat_map(|line| line.claims.clone()).collect();
    let mut checks = check(values, &claims).await.into_iter();
    let labels =
        |places: &[usize]| places.iter().map(|&place| values.at.objective.label(place)).collect();
    let checked = |line: Line| {
        let checks: Vec<Check> = checks.by_ref().take(line.claims.len()).collect();
        let badness = |check: &Check| (!check.passes, check.difference.to_bits());
        let shown: Floats = match &line.shows {
            Shows::Claims => checks.iter().map(|check| check.formula).collect(),
            Shows::Total(terms) => Floats(vec![values.total(terms, values)]),
            Shows::WeightsAfter(step) => {
                let after = values.at.active_weights() + &**step;
                line.rows.iter().map(|&place| after[place]).collect()
            }
        };
        CheckedLine {
            id: line.id,
            rows: labels(&line.rows),
            columns: labels(&line.columns),
            check: checks.into_iter().max_by_key(badness),
            product: line.product.map(|factors| product(values, factors)),
            values: shown,
        }
    };
    Derivation { point, indices, lines: lines.into_iter().map(checked).collect() }
}

fn product(values: &Values, [left, between, right]: [Vec<Factor>; 3]) -> Product {
    let drawn = 0..values.points().min(DRAWN_POINTS);
    let cell = |&l: &Factor, &r: &Factor| {
        values.total(&[Term::sum(&[&[l, r], &between[..]].concat())], values)
    };
    Product {
        left: left.iter().flat_map(|&l| values.of(l)[drawn.clone()].to_vec()).collect(),
        diagonal: Floats(values.each(&Term::sum(&between), values)[drawn.clone()].into()),
        right: drawn.flat_map(|p| right.iter().map(move |&r| values.of(r)[p])).collect(),
        result: left.iter().flat_map(|l| right.iter().map(|r| cell(l, r))).collect(),
    }
}
