//! The timeline and the history as text, so that they outlive the page.
//!
//! Moments share most of their points, weights and frames, so each of those is written once and
//! referred to by its place in a list.

use super::Lab;
use super::history::{History, Moment};
use super::timeline::{Frame, Timeline};
use crate::Result;
use crate::error::below;
use crate::explain::steps::Taken;
use crate::optimise::Step;
use crate::scene::migrate::{check_version, share_rate, unnamed_likelihood};
use crate::scene::{
    Alpha, Axis, LikelihoodKind, ModelSpec, Optimiser, Point, State, VERSION, from_json,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use tsify::Tsify;

/// How much of Undo is kept, and as much of Redo. It is written again after every action.
const KEPT_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Kept {
    /// The text of a scene file.
    pub scene: String,
    /// For [`super::Command::Resume`].
    pub history: String,
    /// The ids of the moments that `history` holds.
    pub moments: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct Written {
    version: u32,
    points: Vec<Rc<Vec<Point>>>,
    weights: Vec<Rc<Vec<f64>>>,
    frames: Vec<WrittenFrame>,
    moments: Vec<WrittenMoment>,
    present: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenState {
    points: usize,
    held_out: usize,
    weights: usize,
    start: usize,
    classes: Rc<Vec<String>>,
    axes: Rc<[Axis; 2]>,
    model: ModelSpec,
    #[serde(default = "unnamed_likelihood")]
    likelihood: LikelihoodKind,
    beta: Option<f64>,
    alpha: Alpha,
    seed: u64,
    optimiser: Optimiser,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenFrame {
    state: WrittenState,
    number: usize,
    /// With the weights that it left.
    step: Option<(Step, usize)>,
    log_posterior: Option<f64>,
    log_evidence: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct WrittenMoment {
    id: u32,
    state: WrittenState,
    frames: Vec<usize>,
    cursor: usize,
}

/// A list in which a shared value stands once.
struct Pool<T> {
    items: Vec<Rc<T>>,
    places: BTreeMap<usize, usize>,
}

impl<T> Pool<T> {
    fn new() -> Self {
        Self { items: vec![], places: BTreeMap::new() }
    }

    fn place(&mut self, item: &Rc<T>) -> usize {
        *self.places.entry(Rc::as_ptr(item).addr()).or_insert_with(|| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

struct Writer {
    points: Pool<Vec<Point>>,
    weights: Pool<Vec<f64>>,
}

impl Writer {
    fn state(&mut self, state: &State) -> WrittenState {
        WrittenState {
            points: self.points.place(&state.points),
            held_out: self.points.place(&state.held_out),
            weights: self.weights.place(&state.weights),
            start: self.weights.place(&state.start),
            classes: state.classes.clone(),
            axes: state.axes.clone(),
            model: state.model,
            likelihood: state.likelihood,
            beta: state.beta,
            alpha: state.alpha.clone(),
            seed: state.seed,
            optimiser: state.optimiser.clone().into(),
        }
    }

    fn frame(&mut self, frame: &Frame) -> WrittenFrame {
        WrittenFrame {
            state: self.state(&frame.state),
            number: frame.number,
            step: frame.step.as_ref().map(|taken| (taken.step, self.weights.place(&taken.from))),
            log_posterior: frame.log_posterior,
            log_evidence: frame.log_evidence,
        }
    }
}

impl Lab {
    pub fn keep(&self) -> Kept {
        let (nearest, present) = self.history.nearest(KEPT_BYTES);
        let mut writer = Writer { points: Pool::new(), weights: Pool::new() };
        let (mut frames, mut moments) = (Pool::new(), vec![]);
        for Moment { id, state, timeline } in &nearest {
            moments.push(WrittenMoment {
                id: *id,
                state: writer.state(state),
                frames: timeline.frames.iter().map(|frame| frames.place(frame)).collect(),
                cursor: timeline.cursor,
            });
        }
        let frames = frames.items.iter().map(|frame| writer.frame(frame)).collect();
        let (points, weights) = (writer.points.items, writer.weights.items);
        let written = Written { version: VERSION, points, weights, frames, moments, present };
        Kept {
            scene: self.state().to_json(),
            history: serde_json::to_string(&written).expect("it has only string keys"),
            moments: nearest.iter().map(|moment| moment.id).collect(),
        }
    }
}

fn shared<T>(list: &[Rc<T>], place: usize) -> Result<Rc<T>> {
    below("history", place, list.len()).map(|()| list[place].clone())
}

impl Written {
    fn state(&self, written: &WrittenState) -> Result<State> {
        let mut optimiser = written.optimiser.clone();
        if self.version == 1 {
            share_rate(&mut optimiser);
        }
        let mut state = State {
            version: VERSION,
            points: shared(&self.points, written.points)?,
            held_out: shared(&self.points, written.held_out)?,
            weights: shared(&self.weights, written.weights)?,
            start: shared(&self.weights, written.start)?,
            classes: written.classes.clone(),
            axes: written.axes.clone(),
            model: written.model,
            likelihood: written.likelihood,
            beta: written.beta,
            alpha: written.alpha.clone(),
            seed: written.seed,
            optimiser: optimiser.into(),
        };
        state.check()?;
        state.settle_rate();
        Ok(state)
    }

    fn frame(&self, written: &WrittenFrame) -> Result<Rc<Frame>> {
        let step = match written.step {
            Some((step, from)) => Some(Taken { step, from: shared(&self.weights, from)? }),
            None => None,
        };
        Ok(Rc::new(Frame {
            state: self.state(&written.state)?,
            number: written.number,
            step,
            log_posterior: written.log_posterior,
            log_evidence: written.log_evidence,
        }))
    }

    fn moment(&self, written: &WrittenMoment, frames: &[Rc<Frame>]) -> Result<Moment> {
        below("history", written.cursor, written.frames.len())?;
        let frames = written.frames.iter().map(|&place| shared(frames, place));
        let timeline =
            Timeline { frames: Rc::new(frames.collect::<Result<_>>()?), cursor: written.cursor };
        let state = self.state(&written.state)?;
        timeline.check(&state)?;
        Ok(Moment { id: written.id, state, timeline })
    }
}

pub fn read_history(text: &str) -> Result<History> {
    let written: Written = from_json(text, "history")?;
    check_version(written.version)?;
    below("history", written.present, written.moments.len())?;
    let frames = written.frames.iter().map(|frame| written.frame(frame));
    let frames: Vec<_> = frames.collect::<Result<_>>()?;
    let moments = written.moments.iter().map(|moment| written.moment(moment, &frames));
    Ok(History::of_moments(moments.collect::<Result<_>>()?, written.present))
}
