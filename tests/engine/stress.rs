//! Long seeded sequences of every command. `STRESS_COMMANDS` sets how many.

use crate::common::{LIKELIHOODS, layers, matrix};
use curvature_lab::ActivationKind::{Relu, Sigmoid, Tanh};
use curvature_lab::MatrixKind;
use curvature_lab::data::presets::{Preset, Shape, opening};
use curvature_lab::explain::Query;
use curvature_lab::explain::plane::Plane;
use curvature_lab::scene::Alpha;
use curvature_lab::{Command, Error, Lab, Method, ModelSpec, Point, Scene};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

struct Chance(Pcg64Mcg);

impl Chance {
    fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1))
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.0).unwrap().clone()
    }

    /// Mostly ordinary, and now and then extreme or invalid.
    fn number(&mut self) -> f64 {
        let odd = [0.0, 1.0, 1e-9, 1e5, -1e3, 1e40, 1e-300, f64::NAN, f64::INFINITY];
        if self.below(12) == 0 { self.one_of(&odd) } else { self.0.random_range(-3.0..3.0) }
    }

    fn command(&mut self, lab: &Lab) -> Command {
        let (state, size) = (lab.state(), lab.summary().active_weights);
        let (index, class) = (self.below(state.points.len() + 1), self.below(state.classes.len()));
        let (x1, x2, flag) = (self.number(), self.number(), self.below(2) == 0);
        let point = Point(x1, x2, class);
        let widths: Vec<usize> = (0..self.below(6)).map(|_| 1 + self.below(3)).collect();
        let models = [
            ModelSpec::Linear,
            ModelSpec::Polynomial { degree: self.below(6) },
            ModelSpec::Gaussian { width: x1.abs() },
            ModelSpec::Slopes { inputs: self.below(3) },
            ModelSpec::network(self.below(5)),
            layers(&widths, self.one_of(&[Sigmoid, Tanh, Relu])),
        ];
        let preset = Preset {
            shape: self.one_of(&Shape::ALL),
            size: self.below(25),
            noise: x1.abs() / 4.0,
            seed: index as u64,
        };
        let mut vector = |count| (0..count).map(|_| self.number()).collect::<Vec<_>>();
        let (weights, plane) = (
            vector(state.weights.len()),
            Plane { origin: vector(size), across: vector(size), up: vector(size) },
        );
        let (place, unit, frame) = (self.below(size + 1), self.below(4), self.below(4));
        let commands = [
            Command::AddPoint { point },
            Command::Spray { centre: point, spread: [0.3, x2], count: 3 },
            Command::MovePoint { index, x1, x2 },
            Command::SetClass { index, class: class + usize::from(flag) },
            Command::RemovePoint { index },
            Command::Erase { centre: [x1, x2], radius: [1.0, x2] },
            if class > 1 { Command::Clear } else { Command::AddClass },
            Command::RemoveClass { class },
            Command::Rename {
                classes: state.classes.iter().rev().cloned().collect(),
                axes: ["a".into(), x1.to_string()],
            },
            Command::HoldOut { share: x1 / 3.0 },
            Command::SetHeldOut { points: vec![point], classes: state.classes.to_vec() },
            Command::Preset { preset, keep_model: flag },
            Command::Open { json: state.to_json().replacen('2', if flag { "2" } else { "3" }, 2) },
            Command::SetModel { model: self.one_of(&models) },
            Command::SetLikelihood { likelihood: self.one_of(&LIKELIHOODS) },
            Command::SetBeta { beta: x1.abs() },
            Command::SetScaling { standardise: flag },
            Command::SetAlpha { alpha: if flag { 0.0 } else { x1.abs() } },
            Command::SetOptimiser {
                method: Some(self.one_of(&Method::ALL)),
                rate: None,
                damping: None,
                safeguard: Some(flag),
            },
            Command::SetOptimiser {
                method: None,
                rate: Some(x1.abs()),
                damping: Some(if flag { 0.0 } else { x2 }),
                safeguard: None,
            },
            Command::SetRate { method: self.one_of(&Method::ALL), rate: flag.then_some(x1.abs()) },
            Command::TuneRate { method: None, steps: Some(2) },
            Command::SetBatch { batch: flag.then_some(self.below(9)) },
            Command::SetIterations { iterations: flag.then_some(self.below(4)) },
            Command::SetWeights { weights },
            Command::SetWeight { place, value: x1 },
            Command::MoveInPlane { plane, to: [x1, x2] },
            Command::CloneUnit { unit, layer: Some(self.below(3)) },
            Command::SilenceUnit { unit, layer: Some(self.below(3)) },
            Command::LearnRelevance { warm: flag },
            Command::Fit { steps: 20 },
            Command::Seek { frame },
            Command::Resume { history: lab.keep().history },
            Command::Adopt {
                model: state.model,
                alpha: Alpha::Shared(x1),
                weights: state.start.to_vec(),
                beta: flag.then_some(x2),
            },
        ];
        use Command::{Back, Escape, ForgetHistory, Redo, Redraw, Reestimate, Rewind, Step, Undo};
        let plain = [
            Step,
            Step,
            Step,
            Step,
            Escape,
            Reestimate,
            Back,
            Rewind,
            Redraw,
            Undo,
            Redo,
            ForgetHistory,
        ];
        self.one_of(&[&commands[..], &plain].concat())
    }

    fn query(&mut self, lab: &Lab) -> Query {
        let size = lab.summary().active_weights;
        let (row, column, point) =
            (self.below(size), self.below(size), self.below(lab.state().points.len()));
        let shown =
            self.one_of(&["hessian", "fisher", "residual", "unitwise-fisher", "empirical-fisher"]);
        let grid =
            json!({ "left": -3, "right": 3, "bottom": -2, "top": 2, "columns": 9, "rows": 7 });
        let (entry, viewport) =
            (json!({ "matrix": shown, "row": row, "column": column }), json!({ "resolution": 5 }));
        let mode = json!({ "matrix": shown, "index": row });
        let spans = [
            json!({ "weights": [row, column] }),
            json!({ "modes": [mode, mode] }),
            json!({ "steps": ["newton", "unitwise"] }),
        ];
        let name = lab.summary().derivation;
        let everything = json!({
            "grid": grid, "viewport": viewport, "entry": entry, "point": point, "mode": mode, "shown": [shown],
            "source": { "entry": entry }, "name": name, "draws": 3, "zoom": 1, "include": [row], "weights": [row, column],
            "slice": { "span": self.one_of(&spans), "zoom": 1 }, "methods": ["newton", "gradient"],
            "plan": { "entrants": [lab.state().optimiser], "steps": 3, "stretch": 10, "grid": grid, "starts": 2, "goal": "classified", "uniform": false },
        });
        let kinds = "score surface heatmaps inspect pointRow halos derive resample diagram landscape spectra mode proposals \
                     divergence cure race trials precisions covariance samples moderated approximation script worksheet band profile";
        let mut query = everything;
        query["type"] = self.one_of(&kinds.split(' ').collect::<Vec<_>>()).into();
        serde_json::from_value(query).unwrap()
    }
}

/// Whether the scene gives the query a reason to be refused in this way.
fn is_justified(refusal: &Error, query: &Query, lab: &Lab) -> bool {
    let (state, size) = (lab.state(), lab.summary().active_weights);
    let Error::Invalid { field, .. } = refusal else {
        let lacks_prior = (0..state.weights.len()).any(|i| state.alpha.of(i) == 0.0);
        if *refusal == Error::IllConditioned {
            let fisher = matrix(lab, MatrixKind::Fisher).diagonal();
            let alphas =
                (0..state.weights.len()).map(|i| state.alpha.of(i)).filter(|a| a.is_finite());
            return fisher
                .iter()
                .zip(alphas)
                .any(|(information, alpha)| *information > 1e20 * alpha);
        }
        if *refusal == Error::NoWorksheet {
            return lab.summary().is_blind
                || state.optimiser.settings.method == Method::HessianFree;
        }
        if *refusal == Error::NeedsCurve {
            return !state.is_curve();
        }
        return *refusal == Error::NoPosterior && lacks_prior;
    };
    match (field.as_str(), query) {
        ("point", _) => state.points.is_empty(),
        ("entry.row" | "mode.index", _) => size == 0,
        ("active weights", Query::Worksheet) => !(1..=16).contains(&size),
        ("active weights", Query::Profile { .. }) => size != 1,
        ("active weights", _) => size < 2,
        _ => false,
    }
}

#[test]
fn random_commands_break_nothing() {
    let count = std::env::var("STRESS_COMMANDS").map_or(4000, |text| text.parse().unwrap());
    let (mut chance, mut lab) = (Chance(Pcg64Mcg::seed_from_u64(1)), Lab::new(opening()).unwrap());
    let bits = |lab: &Lab| format!("{:?}", lab.state());
    for n in 0..count {
        let (command, before) = (chance.command(&lab), bits(&lab));
        let mut saved = Lab::new(Scene::from_json(&lab.state().to_json()).unwrap()).unwrap();
        let result = lab.apply(command.clone());
        let context = || format!("command {n}, {command:?}, on {before}");
        use Command::*;
        if !matches!(command, Undo | Redo | ForgetHistory | Back | Seek { .. }) {
            assert_eq!(saved.apply(command.clone()).is_ok(), result.is_ok(), "{}", context());
            assert_eq!(bits(&saved), bits(&lab), "a saved scene differs: {}", context());
        }
        match &result {
            // These add nothing to the history that Undo could take back.
            Ok(_) if matches!(command, Undo | ForgetHistory | Resume { .. }) => {}
            Ok(report) if report.changed => {
                let after = bits(&lab);
                lab.apply(Undo).unwrap();
                assert_eq!(bits(&lab), before, "{}", context());
                lab.apply(Redo).unwrap();
                assert_eq!(bits(&lab), after, "{}", context());
            }
            Ok(_) => {}
            Err(_) => assert_eq!(bits(&lab), before, "{}", context()),
        }
        let query = chance.query(&lab);
        let answer = lab.ask(query.clone()).finish();
        if let Err(refusal) = &answer {
            assert!(
                is_justified(refusal, &query, &lab),
                "{refusal} for {query:?} after {}",
                context()
            );
        }
        let shown = format!("{:?} {:?} {answer:?}", result.ok(), lab.summary());
        if n % 10 == 0 {
            saved.apply(Resume { history: lab.keep().history }).unwrap();
            assert_eq!(saved.keep().history, lab.keep().history, "{}", context());
        }
        let numbers = shown.replace("\"NaN\"", "");
        assert!(!numbers.contains("NaN"), "{query:?} after {}: {shown}", context());
        assert!(lab.log_posterior().is_finite(), "{}", context());
    }
}
