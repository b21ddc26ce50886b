//! The one check that every scene and every edit passes.

use super::{Alpha, Axis, DEFAULT_ALPHA, LikelihoodKind, ModelSpec, Point, Scene, State, Stepper};
use super::{LARGEST_BETA, LEAST_BETA};
use crate::error::{Expected, below, between, length};
use crate::limits::{LARGEST_NUMBER as LARGEST, Limit};
use crate::{Error, Result};
use std::rc::Rc;

/// The largest whole number that JavaScript holds exactly.
const LARGEST_SEED: f64 = 9_007_199_254_740_991.0;

const MOST_ITERATIONS: f64 = 10_000.0;

impl TryFrom<Scene> for State {
    type Error = Error;

    fn try_from(scene: Scene) -> Result<Self> {
        let scene = scene.migrated()?;
        let held_out = scene.held_out.unwrap_or_default();
        let inferred =
            scene.points.iter().chain(&held_out).map(|p| p.2.saturating_add(1)).max().unwrap_or(0);
        let count = scene.classes.as_ref().map_or(inferred, Vec::len);
        Limit::Classes.check(count)?;
        let axes = scene.axes.unwrap_or_else(|| Axis::suiting(&scene.points));
        let mut state = State {
            version: scene.version,
            points: scene.points.into(),
            held_out: held_out.into(),
            classes: scene.classes.unwrap_or_default().into(),
            axes: axes.into(),
            model: scene.model,
            likelihood: scene.likelihood.unwrap_or(LikelihoodKind::usual_for(count)),
            beta: None,
            alpha: scene.alpha.unwrap_or(Alpha::Shared(DEFAULT_ALPHA)),
            weights: Rc::default(),
            start: Rc::default(),
            seed: scene.seed.unwrap_or(1),
            optimiser: scene.optimiser.unwrap_or_default().into(),
        };
        while state.classes.len() < count.max(2) {
            state.add_class();
        }
        state.beta = state.default_beta().map(|default| scene.beta.unwrap_or(default));
        state.check_setup()?;
        state.weights = scene.weights.unwrap_or_else(|| state.default_weights()).into();
        state.start = scene.start.map_or(state.weights.clone(), Rc::new);
        state.check_weights()?;
        state.settle_rate();
        Ok(state)
    }
}

impl State {
    /// Adds a class named by the lowest number that is free.
    pub(crate) fn add_class(&mut self) {
        let name = (0..).map(|n| n.to_string()).find(|name| !self.classes.contains(name));
        Rc::make_mut(&mut self.classes).extend(name);
    }

    pub fn check(&self) -> Result<()> {
        self.check_setup()?;
        self.check_weights()
    }

    /// Everything but the weights, whose number depends on it.
    pub(crate) fn check_setup(&self) -> Result<()> {
        Limit::Points.check(self.points.len().max(self.held_out.len()))?;
        Limit::Classes.check(self.classes.len())?;
        if self.classes.len() < 2 {
            return Expected::AtLeast { least: 2 }.refuse("classes", self.classes.len());
        }
        self.model.check()?;
        // A wild point is named before the axes that were worked out from it.
        self.check_points("points", &self.points)?;
        self.check_points("heldOut", &self.held_out)?;
        for (i, axis) in self.axes.iter().enumerate() {
            between(format_args!("axes[{i}].centre"), axis.centre, -LARGEST, LARGEST)?;
            between(format_args!("axes[{i}].scale"), axis.scale, 1.0 / LARGEST, LARGEST)?;
        }
        self.check_reach("points", &self.points)?;
        self.check_reach("heldOut", &self.held_out)?;
        if self.is_curve() {
            between("beta", self.beta.unwrap_or(0.0), LEAST_BETA, LARGEST_BETA)?;
        } else if self.beta.is_some() {
            return Err(Error::NeedsCurve);
        }
        self.check_alpha()?;
        between("seed", self.seed as f64, 0.0, LARGEST_SEED)?;
        self.optimiser.check()
    }

    fn check_points(&self, field: &str, points: &[Point]) -> Result<()> {
        for (n, &Point(x1, x2, class)) in points.iter().enumerate() {
            between(format_args!("{field}[{n}]"), x1, -LARGEST, LARGEST)?;
            between(format_args!("{field}[{n}]"), x2, -LARGEST, LARGEST)?;
            below(format_args!("{field}[{n}] (its class)"), class, self.classes.len())?;
        }
        Ok(())
    }

    fn check_reach(&self, field: &str, points: &[Point]) -> Result<()> {
        let reach = self.reach();
        for (n, &Point(x1, x2, _)) in points.iter().enumerate() {
            self.check_position(format_args!("{field}[{n}]"), &[x1, x2], reach)?;
        }
        Ok(())
    }

    /// `position` is `x1` and, if it matters, `x2`.
    pub(crate) fn check_position(
        &self,
        field: std::fmt::Arguments,
        position: &[f64],
        reach: [f64; 2],
    ) -> Result<()> {
        for ((&x, axis), reach) in position.iter().zip(self.axes.iter()).zip(reach) {
            between(field, x, -LARGEST, LARGEST)?;
            if axis.to_model(x).abs() > reach {
                return Expected::Scaled.refuse(field, format_args!("{x:?}"));
            }
        }
        Ok(())
    }

    fn check_alpha(&self) -> Result<()> {
        match &self.alpha {
            Alpha::Shared(alpha) => between("alpha", *alpha, 0.0, LARGEST),
            Alpha::Each(alphas) => {
                length("alpha", alphas.len(), self.weight_count())?;
                let mut active = alphas.iter().enumerate().filter(|(_, a)| **a != f64::INFINITY);
                active.try_for_each(|(i, &a)| between(format_args!("alpha[{i}]"), a, 0.0, LARGEST))
            }
        }
    }

    fn check_weights(&self) -> Result<()> {
        let largest = self.largest_weight();
        for (field, weights) in [("weights", &self.weights), ("start", &self.start)] {
            length(field, weights.len(), self.weight_count())?;
            for (i, &w) in weights.iter().enumerate() {
                between(format_args!("{field}[{i}]"), w, -largest, largest)?;
                if w != 0.0 && !self.alpha.is_active(i) {
                    return Expected::PrunedZero.refuse(format_args!("{field}[{i}]"), w);
                }
            }
        }
        for (field, list) in self.optimiser.memory.lists() {
            length(field, list.len(), self.active_count())?;
        }
        Ok(())
    }
}

impl ModelSpec {
    fn check(self) -> Result<()> {
        let at_least_one = Expected::AtLeast { least: 1 };
        match self {
            Self::Slopes { inputs } => between("model.inputs", inputs as f64, 1.0, 2.0),
            Self::Linear => Ok(()),
            Self::Polynomial { degree: 0 } => at_least_one.refuse("model.degree", 0),
            Self::Polynomial { degree } => Limit::Degree.check(degree),
            Self::Gaussian { width } => between("model.width", width, 1.0 / LARGEST, LARGEST),
            Self::Network { hidden, .. } => {
                Limit::HiddenLayers.check(hidden.depth)?;
                if hidden.widths().is_empty() || hidden.widths().contains(&0) {
                    return at_least_one.refuse("model.hidden", 0);
                }
                hidden.widths().iter().try_for_each(|&width| Limit::HiddenUnits.check(width))
            }
        }
    }
}

impl Stepper {
    pub(crate) fn check(&self) -> Result<()> {
        let Self { settings, rates, memory } = self;
        for &rate in rates.values() {
            between("optimiser.rate", rate, 1.0 / LARGEST, f64::MAX)?;
        }
        between("optimiser.damping", settings.damping, 0.0, f64::MAX)?;
        if settings.batch == Some(0) {
            return Expected::AtLeast { least: 1 }.refuse("optimiser.batch", 0);
        }
        let iterations = settings.iterations.unwrap_or(1) as f64;
        between("optimiser.iterations", iterations, 1.0, MOST_ITERATIONS)?;
        between("optimiser.memory", memory.damping, 0.0, f64::MAX)?;
        if let Some(course) = memory.course {
            between("optimiser.course.steps", course.steps as f64, 0.0, LARGEST_SEED)?;
        }
        if let Some(moments) = &memory.moments {
            between("optimiser.moments.steps", moments.steps as f64, 0.0, LARGEST_SEED)?;
            let field = "optimiser.moments.square";
            moments.square.iter().try_for_each(|&square| between(field, square, 0.0, f64::MAX))?;
        }
        Ok(())
    }
}
