//! The JavaScript API: the only module that knows JavaScript.

mod convert;
mod tables;

pub(crate) use convert::words;

use crate::bayes::Relevance;
use crate::clock::now;
use crate::data::presets::{self, Preset, Shape};
use crate::error::between;
use crate::explain::surface::Grid;
use crate::explain::trials::{self, TrialPlan};
use crate::explain::{Answer, Query};
use crate::job::Job;
use crate::lab::{Kept, LabelledMatrix, Manner, Report, Run, Summary};
use crate::optimise::Step;
use crate::scene::State;
use crate::{Command, MatrixKind, Result, Scene};
use convert::{coordinates, json, out, read};
use js_sys::JSON;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Tells when `milliseconds` have passed.
fn timer(milliseconds: f64) -> impl Fn() -> bool {
    let end = now() + milliseconds;
    move || now() >= end
}

fn read_command(command: Ts<Command>) -> Result<Command> {
    Command::from_json(&json(&command.js_value(), "command")?)
}

#[wasm_bindgen]
pub struct Lab(crate::Lab);

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: Ts<Scene>) -> Result<Lab> {
        crate::Lab::new(Scene::from_json(&json(&scene.js_value(), "scene")?)?).map(Self)
    }

    /// The lab that the page opens on.
    pub fn opening() -> Result<Lab> {
        crate::Lab::new(presets::opening()).map(Self)
    }

    /// Plain JSON with every value written out: `new Lab(lab.scene())` carries on identically.
    pub fn scene(&self) -> Ts<State> {
        Ts::new_unchecked(JSON::parse(&self.scene_text()).unwrap_throw())
    }

    /// The same, as the text of a scene file.
    #[wasm_bindgen(js_name = sceneText)]
    pub fn scene_text(&self) -> String {
        self.0.state().to_json()
    }

    /// Every weight, pruned ones as 0.
    pub fn weights(&self) -> Vec<f64> {
        self.0.weights().to_vec()
    }

    /// l − ½wᵀAw.
    #[wasm_bindgen(js_name = logPosterior)]
    pub fn log_posterior(&self) -> f64 {
        self.0.log_posterior()
    }

    pub fn gradient(&self) -> Vec<f64> {
        self.0.gradient()
    }

    /// "hessian" is H, not −H, and alone includes the prior.
    pub fn matrix(&self, kind: Ts<MatrixKind>) -> Result<Ts<LabelledMatrix>> {
        Ok(out(&self.0.matrix(read(kind, "kind")?)?))
    }

    /// The largest eigenvalues of −H, however many weights there are.
    #[wasm_bindgen(js_name = topEigenvalues)]
    pub fn top_eigenvalues(&self, count: f64) -> Result<Vec<f64>> {
        between("count", count, 0.0, f64::INFINITY)?;
        self.0.top_eigenvalues(count as usize)
    }

    /// The outputs at each x1, x2 pair, given in the user's units.
    pub fn predict(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Float64Array | number[]")] xy: JsValue,
    ) -> Result<Vec<f64>> {
        self.0.predict(&coordinates(&xy)?)
    }

    /// The outputs on a grid, one output after another.
    pub fn surface(&self, grid: Ts<Grid>) -> Result<Vec<f32>> {
        self.0.surface(&read(grid, "grid")?)
    }

    pub fn step(&mut self) -> Result<Ts<Step>> {
        Ok(out(&self.0.step()?))
    }

    /// Steps until the outcome is not "moved".
    pub fn run(&mut self, #[wasm_bindgen(js_name = maxSteps)] max_steps: f64) -> Result<Ts<Run>> {
        between("maxSteps", max_steps, 0.0, f64::INFINITY)?;
        Ok(out(&self.0.run(max_steps as usize)?))
    }

    /// Learns α and the weights by sequential learning.
    #[wasm_bindgen(js_name = learnRelevance)]
    pub fn learn_relevance(&mut self) -> Result<Ts<Relevance>> {
        Ok(out(&self.0.learn_relevance()?))
    }

    /// The Laplace approximation at the current weights, which should be a maximum.
    #[wasm_bindgen(js_name = logEvidence)]
    pub fn log_evidence(&self) -> Result<f64> {
        self.0.log_evidence()
    }

    /// Carries out a command to its end.
    pub fn apply(&mut self, command: Ts<Command>) -> Result<Ts<Report>> {
        Ok(out(&self.0.apply(read_command(command)?)?))
    }

    /// What a scheduler must know of a command before it begins.
    pub fn manner(command: Ts<Command>) -> Result<Ts<Manner>> {
        Ok(out(&read_command(command)?.manner()))
    }

    /// Starts a command for `advance` to carry out. Those of one gesture are undone as one.
    pub fn begin(&mut self, command: Ts<Command>, gesture: Option<u32>) -> Result<()> {
        self.0.begin(read_command(command)?, gesture);
        Ok(())
    }

    /// Works on the command for about this long, and reports it if it has ended.
    pub fn advance(&mut self, milliseconds: f64) -> Result<Option<Ts<Report>>> {
        Ok(self.0.advance(timer(milliseconds))?.as_ref().map(out))
    }

    pub fn progress(&self) -> Option<f64> {
        self.0.progress()
    }

    pub fn cancel(&mut self) {
        self.0.cancel();
    }

    /// The scene, its timeline and the nearest part of its history, as text.
    pub fn keep(&self) -> Ts<Kept> {
        out(&self.0.keep())
    }

    pub fn summary(&self) -> Ts<Summary> {
        out(&self.0.summary())
    }

    pub fn ask(&self, query: Ts<Query>) -> Result<Question> {
        Ok(Question(Some(self.0.ask(read(query, "query")?))))
    }
}

/// A query being answered. `free` cancels it.
#[wasm_bindgen]
pub struct Question(Option<Job<Result<Answer>>>);

#[wasm_bindgen]
impl Question {
    /// Works for about this long, and gives the answer, once, if it is ready.
    pub fn advance(&mut self, milliseconds: f64) -> Result<Option<Ts<Answer>>> {
        let Some(answer) = self.0.as_mut().and_then(|job| job.advance(timer(milliseconds))) else {
            return Ok(None);
        };
        self.0 = None;
        Ok(Some(out(&answer?)))
    }

    pub fn progress(&self) -> Option<f64> {
        self.0.as_ref()?.progress()
    }
}

/// Every preset, with its suggested size, noise and seed.
#[wasm_bindgen]
pub fn presets() -> Vec<Ts<Preset>> {
    Shape::ALL.iter().map(|shape| out(&shape.preset())).collect()
}

#[derive(Serialize, Tsify)]
pub struct Experiment {
    scene: State,
    plan: TrialPlan,
}

/// Kurita's XOR experiment: a scene, and a plan for the "trials" query.
#[wasm_bindgen(js_name = kuritaExperiment)]
pub fn kurita_experiment() -> Ts<Experiment> {
    let (scene, plan) = trials::kurita();
    out(&Experiment { scene, plan })
}
