//! Checks a claimed derivative against central finite differences.

use super::{Factor, Term, Values};
use crate::job::pause;
use crate::linalg::Vector;
use crate::model::Weight;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// A nudge changes no logit, and no hidden unit's input, by more than this.
const NUDGE: f64 = 2e-3;

/// "The derivative of `of` along `along` is `equals`."
#[derive(Clone, Debug)]
pub struct Claim {
    pub of: Vec<Term>,
    pub along: Along,
    pub equals: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Along {
    /// By place among the active weights.
    Weight(usize),
    Direction(Rc<Vector>),
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Check {
    pub formula: f64,
    /// By finite differences.
    pub numeric: f64,
    pub difference: f64,
    /// Whether the difference is within the finite differences' own error.
    pub passes: bool,
}

pub async fn check(base: &Values, claims: &[Claim]) -> Vec<Check> {
    let mut checks = vec![None; claims.len()];
    while let Some(first) = checks.iter().position(Option::is_none) {
        let along = &claims[first].along;
        let group: Vec<usize> =
            (first..claims.len()).filter(|&n| claims[n].along == *along).collect();
        let (direction, h) = nudge(base, along).await;
        // One nudged evaluation serves every claim along it, and is dropped before the next.
        let mut samples = vec![[(0.0, 0.0); 4]; group.len()];
        for (s, steps) in [1.0, -1.0, 2.0, -2.0].into_iter().enumerate() {
            let there = base.at.moved(&direction, steps * h).await.map_or(base.at.clone(), Rc::new);
            let there = Values::new(there);
            group
                .iter()
                .zip(&mut samples)
                .for_each(|(&n, f)| f[s] = there.total_and_size(&claims[n].of, base));
            pause().await;
        }
        group
            .iter()
            .zip(samples)
            .for_each(|(&n, f)| checks[n] = Some(judge(base, &claims[n], f, h)));
    }
    checks.into_iter().flatten().collect()
}

fn judge(base: &Values, claim: &Claim, samples: [(f64, f64); 4], h: f64) -> Check {
    let f = samples.map(|(total, _)| total);
    let (near, far) = ((f[0] - f[1]) / (2.0 * h), (f[2] - f[3]) / (4.0 * h));
    // Richardson's extrapolation.
    let numeric = near + (near - far) / 3.0;
    let (formula, size) = base.total_and_size(&claim.equals, base);
    let rounding =
        1e-13 * base.at.log_posterior.abs().max(10.0) * samples[2].1.max(samples[3].1) / h;
    let tolerance = 1e-7 * size + 0.01 * (near - far).abs() + rounding + 1e-14;
    let difference = (formula - numeric).abs();
    Check { formula, numeric, difference, passes: difference <= tolerance }
}

/// The direction, and a step along it that suits the units of the data.
async fn nudge(base: &Values, along: &Along) -> (Vector, f64) {
    let objective = &base.at.objective;
    let largest = |factor| base.of(factor).iter().fold(0.0, |most: f64, x| most.max(x.abs()));
    let (direction, sensitivity) = match along {
        Along::Weight(place) => {
            let sensitivity = match objective.weight(*place) {
                Weight::W { k, i } => largest(Factor::Phi { k, i }),
                Weight::B { .. } => 1.0,
                Weight::A { j, i } => {
                    let outgoing =
                        (1..=objective.model.outputs()).map(|k| largest(Factor::B { k, j }));
                    largest(Factor::X { i }) * outgoing.fold(4.0, f64::max) / 4.0
                }
            };
            (Vector::from_fn(objective.size(), |i, _| f64::from(i == *place)), sensitivity)
        }
        Along::Direction(direction) => {
            let there = base.at.moved(direction, 1.0).await;
            ((**direction).clone(), there.map_or(1.0, |there| there.largest_logit_change(&base.at)))
        }
    };
    (direction, NUDGE / if sensitivity > 1e-30 { sensitivity } else { 1.0 })
}
