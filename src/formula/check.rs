//! Compares the two sides of an equation on a scene.

use super::evaluate::{Estimate, Evaluator, PRECISION};
use super::expand::Expander;
use super::solve::restated;
use super::syntax::Expr;
use super::terms::{Bindings, Term};
use super::{Misfit, Slopes};
use serde::Serialize;
use tsify::Tsify;

/// "`left` equals `right`." As a rule, the left is a derivative and the right is its formula.
#[derive(Clone, Debug)]
pub struct Claim {
    pub left: Vec<Term>,
    pub right: Vec<Term>,
}

impl Claim {
    pub fn new(expander: &mut Expander, left: &Expr, right: &Expr) -> Result<Self, Misfit> {
        let [left, right] = restated(left, right);
        let ((left, order), (right, other)) = (expander.expand(&left)?, expander.expand(&right)?);
        if order == other { Ok(Self { left, right }) } else { Err(Misfit::Shapes) }
    }

    pub fn want<'a>(&'a self, slopes: &mut Slopes<'a>, bindings: &Bindings, point: usize) {
        slopes.want(&self.left, bindings, point);
        slopes.want(&self.right, bindings, point);
    }

    pub fn check(&self, evaluator: &Evaluator, bindings: &Bindings, point: usize) -> Check {
        let left = evaluator.total(&self.left, bindings, point);
        Check::new(evaluator.total(&self.right, bindings, point), left)
    }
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

impl Check {
    pub fn new(formula: Estimate, numeric: Estimate) -> Self {
        let tolerance = PRECISION * (formula.size + numeric.size) + 1e-14;
        let difference = (formula.value - numeric.value).abs();
        let passes = difference <= tolerance;
        Self { formula: formula.value, numeric: numeric.value, difference, passes }
    }
}
