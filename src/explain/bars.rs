//! The points' terms of one entry, as a running total.

use crate::linalg::largest;
use serde::Serialize;
use tsify::Tsify;

/// Past this many points, the smallest terms are drawn as two bars, one for each sign.
const MOST_BARS: usize = 30;

/// One step of the running total.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Bar {
    /// Absent for a group of small terms, and for the prior, whose `count` is 0.
    #[tsify(optional)]
    pub point: Option<usize>,
    pub count: usize,
    pub from: f64,
    pub to: f64,
}

pub fn bars(terms: &[f64], prior: Option<f64>, selected: Option<usize>) -> Vec<Bar> {
    let mut own = largest(terms, MOST_BARS);
    own.extend(selected.filter(|point| !own.contains(point)));
    let group = |negative: bool| {
        let rest = (0..terms.len()).filter(|p| !own.contains(p) && (terms[*p] < 0.0) == negative);
        let (count, sum) = rest.fold((0, 0.0), |(count, sum), p| (count + 1, sum + terms[p]));
        (count > 0).then_some((None, count, sum))
    };
    let singles = own.iter().map(|&p| (Some(p), 1, terms[p]));
    let steps = singles.chain(
        [group(false), group(true), prior.map(|term| (None, 0, term))].into_iter().flatten(),
    );
    let mut to = 0.0;
    let bar = |(point, count, term): (_, _, f64)| {
        let from = to;
        to += term;
        Bar { point, count, from, to }
    };
    steps.map(bar).collect()
}
