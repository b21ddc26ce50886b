//! The objective at some weights, and how well they fit.

use super::Objective;
use crate::likelihood::{Fit, vote};
use crate::linalg::{Matrix, Vector, column, column_mut};
use crate::model::{Batch, Pass};
use std::rc::Rc;

/// It keeps the forward pass that its derivatives start from.
pub struct Evaluation {
    pub objective: Rc<Objective>,
    pub weights: Rc<Vec<f64>>,
    pub log_likelihood: f64,
    pub log_posterior: f64,
    pub(super) parts: Vec<(Fit, Pass)>,
}

/// One batch of an evaluation.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub batch: &'a Batch,
    pub targets: &'a Matrix,
    pub pass: &'a Pass,
    pub fit: &'a Fit,
}

impl Evaluation {
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let parts = self.objective.batches.iter().zip(&self.objective.targets).zip(&self.parts);
        parts.map(|((batch, targets), (fit, pass))| Part { batch, targets, pass, fit })
    }

    pub fn active_weights(&self) -> Vector {
        let active = &self.objective.active;
        Vector::from_iterator(active.len(), active.iter().map(|&i| self.weights[i]))
    }

    /// `w + rate·direction`, unless that is beyond what a scene can hold.
    pub fn shifted(&self, direction: &Vector, rate: f64) -> Option<Vec<f64>> {
        let mut weights = self.weights.to_vec();
        let mut in_range = true;
        for (&i, d) in self.objective.active.iter().zip(direction.as_slice()) {
            weights[i] += rate * d;
            in_range &= weights[i].abs() <= self.objective.largest_weight;
        }
        in_range.then_some(weights)
    }

    pub async fn moved(&self, direction: &Vector, rate: f64) -> Option<Self> {
        Some(self.objective.at(self.shifted(direction, rate)?.into()).await)
    }

    /// With `step` added to logit `k` at every point. Only each point's own values follow it.
    pub fn with_logit_moved(&self, k: usize, step: f64) -> Self {
        let mut parts = vec![];
        for Part { pass, targets, .. } in self.parts() {
            let mut pass = pass.clone();
            column_mut(&mut pass.logits, k).iter_mut().for_each(|u| *u += step);
            parts.push((self.objective.likelihood.fit(&pass.logits, targets), pass));
        }
        Self { objective: self.objective.clone(), weights: self.weights.clone(), parts, ..*self }
    }

    /// The most that any step could gain.
    pub fn headroom(&self) -> f64 {
        self.objective.ceiling - self.log_posterior
    }

    /// The size of what `ln p` adds up. A curve's terms have both signs, and may cancel.
    pub fn size(&self) -> f64 {
        self.objective.ceiling.abs() + self.headroom().abs()
    }

    /// Leaves out a change that the likelihood ignores.
    pub fn largest_logit_change(&self, other: &Self) -> f64 {
        let mut largest: f64 = 0.0;
        for (a, b) in self.parts().zip(other.parts()) {
            let change = &a.pass.logits - &b.pass.logits;
            for p in 0..change.nrows() {
                let shift = if self.objective.nature.ignores_shift { change[(p, 0)] } else { 0.0 };
                for k in 0..change.ncols() {
                    largest = largest.max((change[(p, k)] - shift).abs());
                }
            }
        }
        largest
    }

    /// Whether a hidden unit switches on or off at some point, on the way to `there`.
    pub fn crosses_kink(&self, there: &Self) -> bool {
        let switches = |(a, b): (Part, Part)| {
            a.pass
                .hidden
                .iter()
                .zip(&b.pass.hidden)
                .any(|(a, b)| a.nu.as_slice() != b.nu.as_slice())
        };
        self.objective.nature.has_kinks && self.parts().zip(there.parts()).any(switches)
    }

    /// Whether some point loses much of its curvature on the way to `there`.
    ///
    /// A far point that is on its right side adds nothing to `ln p`, yet its curvature can hold the
    /// weights still. Each Newton step then moves its logit by one, until it lets go.
    pub fn is_let_go_at(&self, there: &Self) -> bool {
        let fades = |(before, after): (&f64, &f64)| *after < 0.7 * before;
        self.parts()
            .zip(there.parts())
            .any(|(a, b)| a.fit.omega.iter().zip(b.fit.omega.iter()).any(fades))
    }

    /// How far `ln p` is uncertain, where each logit is a sum of large terms that cancel.
    pub fn cancellation(&self) -> f64 {
        let mut terms = 0.0;
        for part in self.parts() {
            for k in 0..self.objective.outputs() {
                let (jacobian, delta) = (self.jacobian(part, k), column(&part.fit.delta, k));
                for (j, &i) in self.objective.model.support(k).iter().enumerate() {
                    let sizes = column(&jacobian, j)
                        .iter()
                        .zip(delta)
                        .map(|(slope, delta)| (slope * delta).abs());
                    terms += self.weights[i].abs() * sizes.sum::<f64>();
                }
            }
        }
        f64::EPSILON * terms
    }

    /// How many points are not given their own class. A curve has no classes.
    pub fn mistakes(&self) -> Option<usize> {
        if self.objective.nature.is_curve {
            return None;
        }
        let votes = self
            .parts()
            .flat_map(|part| (0..part.batch.rows()).map(move |p| vote(&part.pass.logits, p)));
        Some(votes.zip(&self.objective.classes).filter(|&(vote, &class)| vote != class).count())
    }

    /// `Σ (t − mean)²` over the points and the outputs, in the model's units.
    pub fn squared_error(&self) -> f64 {
        let deltas: f64 = self.parts().map(|part| part.fit.delta.norm_squared()).sum();
        deltas * self.objective.likelihood.dispersion().powi(2)
    }

    /// A curve's root mean square error, in the user's units.
    pub fn rms_error(&self) -> Option<f64> {
        let Objective { nature, height_scale, .. } = *self.objective;
        let points = self.objective.points().max(1) as f64;
        nature.is_curve.then(|| height_scale * (self.squared_error() / points).sqrt())
    }

    /// That, or the share of mistakes. It compares with `State::error_by_chance`.
    pub fn error(&self) -> f64 {
        let share = || self.mistakes().unwrap_or(0) as f64 / self.objective.points().max(1) as f64;
        self.rms_error().unwrap_or_else(share)
    }
}
