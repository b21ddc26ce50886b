//! Each method's own rate: the one that the user chose, or else its default for the scene.

use super::{adam, momentum};
use crate::likelihood;
use crate::linalg::Matrix;
use crate::model::{self, BATCH, Batch};
use crate::scene::{Method, Optimiser, Settings, State, Stepper};
use std::rc::Rc;

/// The curvature is bounded from as many of the points as take about this many multiplications.
const SAMPLE_WORK: usize = 1 << 20;

/// A network's curvature grows as it learns, so the bound at its start cannot be trusted past this.
const MOST_BLIND: f64 = 0.1;
/// A batch's matrix knows nothing of the other points, so the step is trusted this far for each one.
const PER_POINT: f64 = 4e-4;

impl State {
    /// A method that divides by the curvature has the natural rate 1, and the safeguard finds the
    /// gradient's. Without either, the rate must shrink as the curvature grows, with the number of
    /// points or a curve's β.
    pub fn default_rate(&self, method: Method) -> f64 {
        let stable = |share: f64| rounded_down((share / self.curvature_bound()).min(MOST_BLIND));
        let batch = self.optimiser.settings.batch_of(self.points.len());
        let of_batch = |size: usize| rounded_down((PER_POINT * size as f64).min(MOST_BLIND));
        match (method, batch) {
            (Method::Adam, _) => adam::USUAL_RATE,
            (Method::Momentum, None) => stable(0.5 * momentum::STABLE),
            (_, None) => 1.0,
            (Method::Momentum, Some(_)) => stable(0.1 * momentum::STABLE),
            (Method::Gradient, Some(_)) => stable(1.0),
            // From a few points, these matrices can be far too small in the very direction of the step.
            (Method::Diagonal | Method::EmpiricalFisher, Some(size)) => {
                of_batch(size).min(stable(0.1))
            }
            (Method::Newton | Method::SaddleFree, Some(size)) if !self.nature().is_concave => {
                of_batch(size).min(stable(0.01))
            }
            (_, Some(size)) => of_batch(size),
        }
    }

    /// `Σ_p Ω ‖∇u‖²` at the starting weights, with `Ω` at its largest, plus the largest α. It bounds the
    /// eigenvalues of `F + A` there, and for a basis model everywhere.
    fn curvature_bound(&self) -> f64 {
        let (layout, likelihood) = (self.layout(), likelihood::build(self));
        let stride = (self.points.len() * layout.count()).div_ceil(SAMPLE_WORK).max(1);
        let inputs: Vec<[f64; 2]> = self.inputs().into_iter().step_by(stride).collect();
        let model = model::build(self, |i| self.alpha.is_active(i));
        let mut sum = 0.0;
        for some in inputs.chunks(BATCH) {
            let batch = Batch::new(some, true);
            let pass = model.forward(&self.start, &batch);
            // The outputs of a basis model share no weights, so theirs do not add up.
            let sizes = (0..layout.outputs())
                .map(|k| model.jacobian(&self.start, &batch, &pass, k).norm_squared());
            sum += if layout.depth() > 0 { sizes.sum() } else { sizes.fold(0.0, f64::max) };
        }
        // Two even classes, or any curve, have the largest Ω.
        let even = Matrix::zeros(1, layout.outputs().min(2));
        let omega = likelihood.fit(&even, &even).omega[0]
            * if likelihood.coupling().is_some() { 2.0 } else { 1.0 };
        let alpha = self.alphas().into_iter().filter(|alpha| alpha.is_finite()).fold(0.0, f64::max);
        omega * sum * self.points.len() as f64 / inputs.len().max(1) as f64 + alpha
    }

    pub fn rate_of(&self, method: Method) -> f64 {
        self.optimiser.rates.get(&method).copied().unwrap_or_else(|| self.default_rate(method))
    }

    /// Brings the rate in use up to date. One that equals the default goes on following the default,
    /// which is how a scene that was written out and read back still does.
    pub(crate) fn settle_rate(&mut self) {
        let method = self.optimiser.settings.method;
        let default = self.default_rate(method);
        if self.optimiser.rates.get(&method) == Some(&default) {
            Rc::make_mut(&mut self.optimiser.rates).remove(&method);
        }
        self.optimiser.settings.rate =
            self.optimiser.rates.get(&method).copied().unwrap_or(default);
    }

    /// The optimiser as it would be if `method` were chosen now.
    pub fn stepper_for(&self, method: Method) -> Stepper {
        let Stepper { settings, rates, memory } = &self.optimiser;
        if method == settings.method {
            return self.optimiser.clone();
        }
        let settings = Settings { method, rate: self.rate_of(method), ..*settings };
        Stepper { settings, rates: rates.clone(), memory: memory.at_rest() }
    }

    /// A runner in a race. Without a rate of its own, it has the scene's for its method.
    pub fn entrant(&self, written: &Optimiser) -> crate::Result<Stepper> {
        let rate = written.rate.unwrap_or_else(|| self.rate_of(written.method));
        let mut stepper = Stepper::from(Optimiser { rate: Some(rate), ..written.clone() });
        stepper.memory = stepper.memory.at_rest();
        stepper.check().map(|()| stepper)
    }
}

/// To one significant digit, so that it reads well and is the same on every machine.
fn rounded_down(rate: f64) -> f64 {
    let text = format!("{:.6e}", rate.max(1e-50));
    let (digits, power) = text.split_once('e').unwrap_or_default();
    format!("{}e{power}", &digits[..1]).parse().unwrap_or(rate)
}
