//! Evaluates and checks each line of a derivation on a scene.

use super::compile::{Compiled, CompiledLine, Step};
use super::focus::{Chosen, Focus};
use super::product::{Product, product};
use crate::arrays::Floats;
use crate::formula::check::Check;
use crate::formula::evaluate::Evaluator;
use crate::formula::notation::{Notation, OUTPUT};
use crate::formula::terms::{Bindings, Term};
use crate::formula::{Slopes, Values};
use crate::job::pause;
use crate::objective::{Evaluation, Objective};
use crate::optimise::System;
use crate::scene::{Method, Settings};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CheckedLine {
    pub id: &'static str,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub values: Floats,
    /// The check that went worst; none for a definition, or where there is no step to check.
    #[tsify(optional)]
    pub check: Option<Check>,
    /// Whether it has no check because a difference would cross a kink.
    pub at_kink: bool,
    #[tsify(optional)]
    pub product: Option<Product>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CheckedDerivation {
    pub point: usize,
    /// The output, and the hidden unit or basis function, that the lines are about.
    pub indices: [usize; 2],
    pub lines: Vec<CheckedLine>,
}

/// There are no lines without points and weights, or for a model that the derivation is not about.
pub async fn derive(derivation: &Compiled, mut values: Values, focus: Focus) -> CheckedDerivation {
    let objective = values.at.objective.clone();
    let suits = (derivation.source.suits)(objective.model_spec, objective.likelihood_kind);
    if values.points() == 0 || objective.size() == 0 || !suits {
        return CheckedDerivation { point: 0, indices: [1, 0], lines: vec![] };
    }
    if derivation.lines.iter().flat_map(CompiledLine::steps).any(|step| step.needs_newton) {
        values.after_step = after_newton(&values.at).await;
    }
    let notation = &derivation.source.notation;
    let chosen = Chosen::new(&values, notation, focus);
    let open = chosen.bindings(notation);
    let mut slopes = Slopes::new(&values);
    let mut plans = Vec::with_capacity(derivation.lines.len());
    for line in &derivation.lines {
        let line = line.misprint.as_deref().filter(|_| focus.misprint).unwrap_or(line);
        let plan = Plan::new(line, &values, &chosen, open);
        plan.want(&mut slopes);
        plans.push(plan);
    }
    slopes.measure().await;
    let mut lines = Vec::with_capacity(plans.len());
    for plan in &plans {
        lines.push(plan.carry_out(notation, &values, &slopes));
        pause().await;
    }
    CheckedDerivation { point: chosen.point, indices: [chosen.output, chosen.unit], lines }
}

async fn after_newton(at: &Evaluation) -> Option<Evaluation> {
    let step = System::new(at, Settings { method: Method::Newton, ..Settings::default() })
        .await
        .ok()?
        .solve(0.0)
        .await?;
    at.moved(&step.d, 1.0).await
}

/// Where one line is to be evaluated.
struct Plan<'a> {
    line: &'a CompiledLine,
    point: usize,
    /// Places or, if the line runs over them, outputs.
    rows: &'a [usize],
    columns: &'a [usize],
    /// The entries that are shown, row by row.
    entries: Vec<Bindings>,
    workings: Vec<(&'a Step, Bindings)>,
}

impl<'a> Plan<'a> {
    fn new(line: &'a CompiledLine, values: &Values, chosen: &'a Chosen, open: Bindings) -> Self {
        let point = chosen.point;
        let mut plan =
            Self { line, point, rows: &[], columns: &[], entries: vec![], workings: vec![] };
        if !line.source.output_letters.is_empty() {
            return plan.over_outputs(&chosen.outputs, open);
        }
        let can_check = |step: &Step| !step.needs_newton || values.after_step.is_some();
        let (Some(first), Some(last)) = (line.weights.first(), line.weights.last()) else {
            plan.entries.push(open);
            plan.workings
                .extend(line.workings.iter().filter(|it| can_check(it)).map(|it| (it, open)));
            return plan;
        };
        let (rows, columns) = (chosen.shown(first), chosen.shown(last));
        let Some((row, column)) = rows.chief.zip(columns.chief) else { return plan };
        if !line.main.as_ref().is_none_or(can_check) {
            return plan;
        }
        let at = |row, column| open.at_entry(&values.at.objective, &line.weights, [row, column]);
        plan.rows = &rows.places;
        plan.columns = if line.weights.len() > 1 { &columns.places } else { &[] };
        plan.entries.reserve(plan.rows.len() * plan.columns.len().max(1));
        for &row in plan.rows {
            if plan.columns.is_empty() {
                plan.entries.push(at(row, row));
            }
            plan.entries.extend(plan.columns.iter().map(|&column| at(row, column)));
        }
        for step in line.workings.iter().filter(|step| can_check(step)) {
            if !step.is_corner {
                plan.workings.push((step, at(row, column)));
            } else if let [a, b, ..] = *plan.rows {
                plan.workings.extend([at(a, a), at(a, b), at(b, a), at(b, b)].map(|it| (step, it)));
            }
        }
        plan
    }

    fn over_outputs(mut self, outputs: &'a [usize], mut at: Bindings) -> Self {
        let letters = self.line.source.output_letters;
        // One output has one number, which needs no label.
        if outputs.len() > 1 {
            (self.rows, self.columns) = (outputs, if letters.len() > 1 { outputs } else { &[] });
        }
        for &row in outputs {
            for &column in &outputs[..self.columns.len().max(1)] {
                letters.iter().zip([row, column]).for_each(|(&letter, k)| at.set(letter, k));
                self.entries.push(at);
                self.workings.extend(self.line.workings.iter().map(|step| (step, at)));
            }
        }
        self
    }

    fn want(&self, slopes: &mut Slopes<'a>) {
        if let Some(main) = &self.line.main {
            self.entries.iter().for_each(|entry| main.claim.want(slopes, entry, self.point));
        }
        for (step, entry) in &self.workings {
            step.claim.want(slopes, entry, self.point);
        }
    }

    fn carry_out(&self, notation: &Notation, values: &Values, slopes: &Slopes) -> CheckedLine {
        let (line, objective) = (self.line, &values.at.objective);
        let evaluator = Evaluator::with_slopes(values, slopes);
        let mut numbers = Vec::with_capacity(self.entries.len());
        let (mut worst, mut at_kink) = (None, false);
        for entry in &self.entries {
            let check =
                line.main.as_ref().map(|main| main.claim.check(&evaluator, entry, self.point));
            numbers.extend(match &line.shown {
                Some(terms) if line.source.is_definition && notation.one_output => {
                    Some(over_outputs(&evaluator, objective, terms, *entry))
                }
                Some(terms) => Some(evaluator.total(terms, entry, self.point).value),
                None => check.map(|check| check.formula),
            });
            if slopes.meets_kink && check.is_some_and(|check| check.numeric.is_nan()) {
                at_kink = true;
            } else {
                worst = worse(worst, check);
            }
        }
        for (step, entry) in &self.workings {
            let check = step.claim.check(&evaluator, entry, self.point);
            // A working may divide by a slope that has rounded to zero, and then says nothing.
            if !check.passes && check.difference.is_finite() {
                worst = worse(worst, Some(check));
            }
        }
        // A fault that is found away from the kink still counts.
        let worst = worst.filter(|check| !(at_kink && check.passes));
        let labels = |axis: usize, places: &[usize]| {
            let label = |&place: &usize| match line.source.output_letters.get(axis) {
                Some(letter) => format!("{letter}{{=}}{place}"),
                None => objective.label(place),
            };
            places.iter().map(label).collect()
        };
        let drawn = line.main.as_ref().filter(|_| line.source.draws_product);
        let columns = self.columns.len();
        CheckedLine {
            id: line.source.id,
            rows: labels(0, self.rows),
            columns: labels(1, self.columns),
            check: worst,
            at_kink: at_kink && worst.is_none(),
            product: drawn.and_then(|it| product(values, &it.claim.right, &self.entries, columns)),
            values: Floats(numbers),
        }
    }
}

fn worse(first: Option<Check>, second: Option<Check>) -> Option<Check> {
    first.into_iter().chain(second).max_by_key(|check| (!check.passes, check.difference.to_bits()))
}

/// Where the source has one output, each of ours adds its own sum over the points.
fn over_outputs(
    evaluator: &Evaluator,
    objective: &Objective,
    terms: &[Term],
    mut at: Bindings,
) -> f64 {
    let mut total = 0.0;
    for term in terms {
        for k in 1..=if term.over_points { objective.outputs() } else { 1 } {
            at.set(OUTPUT, k);
            total += evaluator.total(std::slice::from_ref(term), &at, 0).value;
        }
    }
    total
}
