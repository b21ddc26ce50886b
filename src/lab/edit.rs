//! Changes to the set-up. Each keeps the weights and α matched to the points and the model.

use crate::Result;
use crate::data::presets::Preset;
use crate::error::{Expected, below};
use crate::limits::Limit;
use crate::random::{Random, Stream};
use crate::scene::{
    Alpha, Axis, DEFAULT_ALPHA, LikelihoodKind, Memory, Method, ModelSpec, Optimiser, Point, Scene,
    State,
};
use crate::scene::{LARGEST_BETA, LEAST_BETA};
use std::rc::Rc;

impl State {
    pub(super) fn point_mut(&mut self, index: usize) -> Result<&mut Point> {
        below("index", index, self.points.len())?;
        Ok(&mut Rc::make_mut(&mut self.points)[index])
    }

    /// Keeps the points that `keep` accepts, then appends `added`.
    pub(super) fn replace_points(&mut self, keep: impl Fn(usize, &Point) -> bool, added: &[Point]) {
        let before = self.points.len();
        let kept: Vec<usize> = (0..before).filter(|&n| keep(n, &self.points[n])).collect();
        if kept.len() == before && added.is_empty() {
            return;
        }
        self.points =
            Rc::new(kept.iter().map(|&n| self.points[n]).chain(added.iter().copied()).collect());
        let ModelSpec::Gaussian { .. } = self.model else { return };
        // Each point has a kernel, and so a weight in every output.
        let follow = |values: &[f64], new: f64| -> Rc<Vec<f64>> {
            let outputs = values.chunks(before + 1).flat_map(|output| {
                let kernels =
                    kept.iter().map(|&n| output[n + 1]).chain(added.iter().map(move |_| new));
                std::iter::once(output[0]).chain(kernels)
            });
            Rc::new(outputs.collect())
        };
        (self.weights, self.start) = (follow(&self.weights, 0.0), follow(&self.start, 0.0));
        if let Alpha::Each(alphas) = &self.alpha {
            // In a sparse model a new kernel has yet to earn its place.
            let new = if alphas.contains(&f64::INFINITY) { f64::INFINITY } else { DEFAULT_ALPHA };
            self.alpha = Alpha::Each(follow(alphas, new));
        }
    }

    pub(super) fn spray(
        &mut self,
        Point(x1, x2, class): Point,
        spread: [f64; 2],
        count: usize,
    ) -> Result<()> {
        Limit::Points.check(self.points.len().saturating_add(count))?;
        let mut random =
            Random::new(self.seed.wrapping_add(self.points.len() as u64 * 7919), Stream::Spray);
        let scatter =
            |_| Point(x1 + spread[0] * random.normal(), x2 + spread[1] * random.normal(), class);
        self.replace_points(|_, _| true, &(0..count).map(scatter).collect::<Vec<_>>());
        Ok(())
    }

    /// Starts again from the default weights, after a change in what the weights mean.
    pub(super) fn reshape(&mut self) -> Result<()> {
        if let Alpha::Each(_) = self.alpha {
            self.alpha = Alpha::Shared(DEFAULT_ALPHA);
        }
        self.check_setup()?;
        self.start_from(self.default_weights());
        Ok(())
    }

    pub(super) fn set_model(&mut self, model: ModelSpec) -> Result<()> {
        match (std::mem::replace(&mut self.model, model), model) {
            (old, new) if old == new => Ok(()),
            (ModelSpec::Gaussian { .. }, ModelSpec::Gaussian { .. }) => Ok(()),
            _ => self.reshape(),
        }
    }

    pub(super) fn set_likelihood(&mut self, likelihood: LikelihoodKind) -> Result<()> {
        if std::mem::replace(&mut self.likelihood, likelihood) == likelihood {
            return Ok(());
        }
        self.beta = self.default_beta();
        self.reshape()
    }

    /// After a change from `before` classes. A likelihood that was the usual one stays the usual one.
    pub(super) fn follow_classes(&mut self, before: usize) -> Result<()> {
        if self.is_curve() {
            return Ok(());
        }
        if self.likelihood == LikelihoodKind::usual_for(before) {
            self.likelihood = LikelihoodKind::usual_for(self.classes.len());
        }
        self.reshape()
    }

    pub(super) fn set_scaling(&mut self, standardise: bool) -> Result<()> {
        let names = [0, 1].map(|i| self.axes[i].name.clone());
        let axes = if standardise {
            Axis::standardising(names, &self.points)
        } else {
            names.map(|name| Axis::raw(&name))
        };
        if axes == *self.axes {
            return Ok(());
        }
        // The noise stays the same in the user's units.
        let change = (axes[1].scale / self.axes[1].scale).powi(2);
        self.beta = self.beta.map(|beta| (beta * change).clamp(LEAST_BETA, LARGEST_BETA));
        self.axes = axes.into();
        self.reshape()
    }

    pub(super) fn remove_class(&mut self, class: usize) -> Result<()> {
        below("class", class, self.classes.len())?;
        if self.classes.len() == 2 {
            return Expected::AtLeast { least: 2 }.refuse("classes", 1);
        }
        self.replace_points(|_, point| point.2 != class, &[]);
        Rc::make_mut(&mut self.held_out).retain(|point| point.2 != class);
        for points in [&mut self.points, &mut self.held_out] {
            Rc::make_mut(points).iter_mut().filter(|p| p.2 > class).for_each(|p| p.2 -= 1);
        }
        Rc::make_mut(&mut self.classes).remove(class);
        self.follow_classes(self.classes.len() + 1)
    }

    pub(super) fn set_rate(&mut self, method: Method, rate: Option<f64>) {
        let rates = Rc::make_mut(&mut self.optimiser.rates);
        rates.remove(&method);
        rates.extend(rate.map(|rate| (method, rate)));
    }

    /// A method's memory has an entry for each active weight, so it cannot follow a change in those.
    pub(super) fn forget_unfitting_memory(&mut self) {
        let memory = &self.optimiser.memory;
        if memory.lists().iter().any(|(_, list)| list.len() != self.active_count()) {
            self.optimiser.memory = memory.at_rest();
        }
    }

    /// For other data. A default rate follows that data, and so must one that no safeguard checks.
    fn chosen_optimiser(&self) -> Optimiser {
        let mut chosen = Optimiser { rate: None, ..self.optimiser.clone().into() };
        let is_batched = chosen.batch.is_some();
        chosen.rates.retain(|method, _| !is_batched && !method.has_inertia());
        chosen
    }

    pub(super) fn load_preset(&mut self, preset: Preset, keep_model: bool) -> Result<()> {
        self.optimiser.memory = Memory::default();
        let mut scene = Scene { optimiser: Some(self.chosen_optimiser()), ..preset.scene()? };
        if keep_model {
            scene.model = self.model;
            if !self.is_curve() && self.likelihood != LikelihoodKind::usual_for(self.classes.len())
            {
                scene.likelihood.get_or_insert(self.likelihood);
            }
            if let Alpha::Shared(_) = self.alpha {
                scene.alpha = Some(self.alpha.clone());
            }
        }
        *self = scene.try_into()?;
        Ok(())
    }
}
