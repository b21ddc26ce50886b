//! The steps taken since the set-up last changed.

use crate::Result;
use crate::error::length;
use crate::explain::steps::{Taken, Trail};
use crate::optimise::Step;
use crate::scene::State;
use std::rc::Rc;

const MOST_FRAMES: usize = 512;
const MOST_WEIGHTS: usize = 1 << 20;

pub struct Frame {
    pub state: State,
    /// How many steps from the beginning. Old frames are thinned, so this is not an index.
    pub number: usize,
    /// The step that led here. The frame that it left may have been thinned out.
    pub step: Option<Taken>,
    /// Not computed for the first frame until there is a second.
    pub log_posterior: Option<f64>,
    /// If a round of re-estimation led here.
    pub log_evidence: Option<f64>,
}

impl Frame {
    pub fn new(state: &State, log_posterior: Option<f64>) -> Self {
        Self { state: state.clone(), number: 0, step: None, log_posterior, log_evidence: None }
    }
}

#[derive(Clone)]
pub struct Timeline {
    pub frames: Rc<Vec<Rc<Frame>>>,
    pub cursor: usize,
}

impl Timeline {
    pub fn new(state: &State) -> Self {
        Self { frames: Rc::new(vec![Rc::new(Frame::new(state, None))]), cursor: 0 }
    }

    pub fn current(&self) -> &Frame {
        &self.frames[self.cursor]
    }

    /// Views evaluate the timeline's weights with the model of `state`, so they must fit it.
    pub fn check(&self, state: &State) -> Result<()> {
        for frame in self.frames.iter() {
            length("history", frame.state.inputs_seen(), state.inputs_seen())?;
            let left = frame.step.as_ref().map(|taken| &taken.from);
            for weights in left.into_iter().chain([&frame.state.weights]) {
                length("history", weights.len(), state.weights.len())?;
            }
        }
        Ok(())
    }

    /// The steps that led to the cursor, the latest first.
    pub fn latest_steps(&self) -> impl Iterator<Item = Step> {
        self.frames[..=self.cursor].iter().rev().map_while(|frame| Some(frame.step.as_ref()?.step))
    }

    pub fn trail(&self) -> Trail {
        let frames = self.frames[..=self.cursor].iter();
        Trail {
            weights: frames.map(|frame| frame.state.weights.clone()).collect(),
            last: self.current().step.clone(),
        }
    }

    /// Continues from the cursor with `frame`. `before` is `ln p` at the cursor.
    pub fn then(&self, before: f64, frame: Frame) -> Self {
        let mut frames = self.frames[..=self.cursor].to_vec();
        if self.cursor == 0 {
            frames[0] = Rc::new(Frame::new(&frames[0].state, Some(before)));
        }
        let lists = 1 + frame.state.optimiser.memory.lists().len();
        let most = (MOST_WEIGHTS / (lists * frame.state.weights.len())).clamp(16, MOST_FRAMES);
        if frames.len() >= most {
            // The first steps and the latest are the ones worth going back to one by one.
            let mut index = 0..;
            frames.retain(|_| {
                index.next().is_some_and(|i| i < most / 4 || i >= most * 3 / 4 || i % 2 == 0)
            });
        }
        frames.push(Rc::new(Frame { number: self.current().number + 1, ..frame }));
        Self { cursor: frames.len() - 1, frames: frames.into() }
    }
}
