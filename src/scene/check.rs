//! The one check that every scene and every edit passes.

use super::{Alpha, Axis, DEFAULT_ALPHA, ModelSpec, Optimiser, Point, Scene, State, VERSION};
use crate::error::{Expected, below, between, length};
use crate::limits::{LARGEST_FEATURE, LARGEST_NUMBER as LARGEST, Limit};
use crate::{Error, Result};
use std::rc::Rc;

/// The largest whole number that JavaScript holds exactly.
const LARGEST_SEED: f64 = 9_007_199_254_740_991.0;

impl TryFrom<Scene> for State {
    type Error = Error;

    fn try_from(scene: Scene) -> Result<Self> {
        if scene.version != VERSION {
            return Err(Error::Version { found: scene.version.to_string() });
        }
        let held_out = scene.held_out.unwrap_or_default();
        let inferred =
            scene.points.iter().chain(&held_out).map(|p| p.2.saturating_add(1)).max().unwrap_or(0);
        let count = scene.classes.as_ref().map_or(inferred, Vec::len);
        Limit::Classes.check(count)?;
        let mut state = State {
            version: VERSION,
            points: scene.points.into(),
            held_out: held_out.into(),
            classes: scene.classes.unwrap_or_default().into(),
            axes: scene.axes.unwrap_or([Axis::raw("x1"), Axis::raw("x2")]).into(),
            model: scene.model,
            alpha: scene.alpha.unwrap_or(Alpha::Shared(DEFAULT_ALPHA)),
            weights: Rc::default(),
            start: Rc::default(),
            seed: scene.seed.unwrap_or(1),
            optimiser: scene.optimiser.unwrap_or_default(),
        };
        while state.classes.len() < count.max(2) {
            state.add_class();
        }
        state.check_setup()?;
        state.weights = scene.weights.unwrap_or_else(|| state.default_weights()).into();
        state.start = scene.start.map_or(state.weights.clone(), Rc::new);
        state.check_weights()?;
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
        for (i, axis) in self.axes.iter().enumerate() {
            between(format_args!("axes[{i}].centre"), axis.centre, -LARGEST, LARGEST)?;
            between(format_args!("axes[{i}].scale"), axis.scale, 1.0 / LARGEST, LARGEST)?;
        }
        self.check_points("points", &self.points)?;
        self.check_points("heldOut", &self.held_out)?;
        self.check_alpha()?;
        between("seed", self.seed as f64, 0.0, LARGEST_SEED)?;
        self.optimiser.check()
    }

    fn check_points(&self, field: &str, points: &[Point]) -> Result<()> {
        let reach = self.reach();
        for (n, &Point(x1, x2, class)) in points.iter().enumerate() {
            self.check_position(format_args!("{field}[{n}]"), x1, x2, reach)?;
            below(format_args!("{field}[{n}] (its class)"), class, self.classes.len())?;
        }
        Ok(())
    }

    /// How far from the origin the model's inputs may be before its arithmetic overflows.
    pub(crate) fn reach(&self) -> f64 {
        match self.model {
            ModelSpec::Polynomial { degree } => {
                LARGEST.min(LARGEST_FEATURE.powf(1.0 / degree as f64))
            }
            _ => LARGEST,
        }
    }

    pub(crate) fn check_position(
        &self,
        field: std::fmt::Arguments,
        x1: f64,
        x2: f64,
        reach: f64,
    ) -> Result<()> {
        for (x, input) in [x1, x2].into_iter().zip(self.input(x1, x2)) {
            between(field, x, -LARGEST, LARGEST)?;
            if input.abs() > reach {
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
        for (field, weights) in [("weights", &self.weights), ("start", &self.start)] {
            length(field, weights.len(), self.weight_count())?;
            for (i, &w) in weights.iter().enumerate() {
                between(format_args!("{field}[{i}]"), w, -LARGEST, LARGEST)?;
                if w != 0.0 && !self.alpha.is_active(i) {
                    return Expected::PrunedZero.refuse(format_args!("{field}[{i}]"), w);
                }
            }
        }
        Ok(())
    }
}

impl ModelSpec {
    fn check(self) -> Result<()> {
        let at_least_one = Expected::AtLeast { least: 1 };
        match self {
            Self::Linear => Ok(()),
            Self::Polynomial { degree: 0 } => at_least_one.refuse("model.degree", 0),
            Self::Polynomial { degree } => Limit::Degree.check(degree),
            Self::Gaussian { width } => between("model.width", width, 1.0 / LARGEST, LARGEST),
            Self::Network { hidden: 0 } => at_least_one.refuse("model.hidden", 0),
            Self::Network { hidden } => Limit::HiddenUnits.check(hidden),
        }
    }
}

impl Optimiser {
    pub(crate) fn check(&self) -> Result<()> {
        between("optimiser.rate", self.rate, 1.0 / LARGEST, f64::MAX)?;
        between("optimiser.damping", self.damping, 0.0, f64::MAX)?;
        between("optimiser.memory", self.memory, 0.0, f64::MAX)
    }
}
