//! Undo and redo, bounded by memory.

use super::timeline::{Frame, Timeline};
use crate::scene::{Alpha, State};
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct Moment {
    pub state: State,
    pub timeline: Timeline,
}

pub struct History {
    /// Each with the bytes that forgetting it would free.
    past: VecDeque<(Moment, usize)>,
    past_bytes: usize,
    pub present: Moment,
    future: Vec<Moment>,
    gesture: Option<u32>,
}

impl History {
    pub fn new(state: State) -> Self {
        let present = Moment { timeline: Timeline::new(&state), state };
        Self { past: VecDeque::new(), past_bytes: 0, present, future: vec![], gesture: None }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Changes with the same `gesture`, such as the moves of one drag, are undone as one.
    pub fn record(&mut self, next: Moment, gesture: Option<u32>) {
        let last = std::mem::replace(&mut self.present, next);
        let continues = gesture.is_some() && gesture == self.gesture;
        let before = if continues { self.take_past() } else { Some(last) };
        before.into_iter().for_each(|moment| self.add_past(moment));
        self.future.clear();
        self.gesture = gesture;
    }

    pub fn undo(&mut self) -> bool {
        let Some(moment) = self.take_past() else { return false };
        self.future.push(std::mem::replace(&mut self.present, moment));
        self.gesture = None;
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(moment) = self.future.pop() else { return false };
        let last = std::mem::replace(&mut self.present, moment);
        self.add_past(last);
        true
    }

    pub fn forget(&mut self) -> bool {
        let any = self.can_undo() || self.can_redo();
        *self = Self { present: self.present.clone(), ..Self::new(self.present.state.clone()) };
        any
    }

    fn take_past(&mut self) -> Option<Moment> {
        let (moment, bytes) = self.past.pop_back()?;
        self.past_bytes -= bytes;
        Some(moment)
    }

    fn add_past(&mut self, moment: Moment) {
        let bytes = moment.bytes_beyond(&self.present);
        self.past.push_back((moment, bytes));
        self.past_bytes += bytes;
        while self.past_bytes > MOST_BYTES && self.past.len() > 1 {
            self.past_bytes -= self.past.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }
}

fn unshared<T>(own: &Rc<Vec<T>>, other: &Rc<Vec<T>>) -> usize {
    if Rc::ptr_eq(own, other) { 0 } else { size_of_val(&own[..]) }
}

impl Moment {
    /// Roughly what this holds that `next` does not.
    fn bytes_beyond(&self, next: &Self) -> usize {
        let (own, other) = (&self.timeline.frames, &next.timeline.frames);
        let per_weight = if let Alpha::Each(_) = self.state.alpha { 24 } else { 8 };
        let weights = per_weight * self.state.weights.len();
        let is_shared = |frame: &&Rc<Frame>| {
            other
                .binary_search_by_key(&frame.number, |f| f.number)
                .is_ok_and(|i| Rc::ptr_eq(frame, &other[i]))
        };
        let lost_frames = own.len() - own.iter().filter(is_shared).count();
        size_of::<Self>()
            + unshared(&self.state.points, &next.state.points)
            + unshared(&self.state.held_out, &next.state.held_out)
            + unshared(&self.state.start, &next.state.start)
            + unshared(own, other)
            + lost_frames * (size_of::<Frame>() + weights)
    }
}
