//! Undo and redo, bounded by memory.

use super::timeline::{Frame, Timeline};
use crate::scene::{Alpha, State};
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub struct Moment {
    /// Names the moment, so that the page can note what it showed then.
    pub id: u32,
    pub state: State,
    pub timeline: Timeline,
}

pub struct History {
    /// Each with the bytes that forgetting it would free.
    past: VecDeque<(Moment, usize)>,
    past_bytes: usize,
    pub present: Moment,
    /// The next to be redone is the last.
    future: Vec<Moment>,
    gesture: Option<u32>,
    last_id: u32,
}

impl History {
    pub fn new(state: State) -> Self {
        Self::of_moments(vec![Moment { id: 0, timeline: Timeline::new(&state), state }], 0)
    }

    /// `moments` are in the order in which they happened, and `present` is the place of one.
    pub fn of_moments(mut moments: Vec<Moment>, present: usize) -> Self {
        let last_id = moments.iter().map(|moment| moment.id).max().unwrap_or(0);
        moments.reverse();
        let mut history = Self {
            past: VecDeque::new(),
            past_bytes: 0,
            present: moments.pop().expect("there is a present moment"),
            future: moments,
            gesture: None,
            last_id,
        };
        for _ in 0..present {
            history.redo();
        }
        history
    }

    /// The arguments of [`Self::of_moments`]: about `bytes` of the past and as much of the future.
    pub fn nearest(&self, bytes: usize) -> (Vec<&Moment>, usize) {
        let past = self.past.iter().rev().map(|(moment, _)| moment);
        let mut moments = within(bytes, &self.present, past);
        moments.reverse();
        let present = moments.len();
        moments.push(&self.present);
        moments.extend(within(bytes, &self.present, self.future.iter().rev()));
        (moments, present)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Changes with the same `gesture`, such as the moves of one drag, are undone as one.
    pub fn record(&mut self, state: State, timeline: Timeline, gesture: Option<u32>) {
        let continues = gesture.is_some() && gesture == self.gesture;
        if !continues {
            self.last_id = self.last_id.wrapping_add(1);
        }
        let next = Moment { id: self.last_id, state, timeline };
        let last = std::mem::replace(&mut self.present, next);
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
        *self = Self { last_id: self.last_id, ..Self::of_moments(vec![self.present.clone()], 0) };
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

/// The first of `moments`, which lead away from `from`, and as many more as fit in `bytes`.
fn within<'a>(
    bytes: usize,
    from: &'a Moment,
    moments: impl Iterator<Item = &'a Moment>,
) -> Vec<&'a Moment> {
    let (mut taken, mut used): (Vec<&Moment>, usize) = (vec![], 0);
    for moment in moments {
        used += moment.bytes_beyond(taken.last().unwrap_or(&from));
        if used > bytes && !taken.is_empty() {
            break;
        }
        taken.push(moment);
    }
    taken
}

fn unshared<T>(own: &Rc<Vec<T>>, other: &Rc<Vec<T>>) -> usize {
    if Rc::ptr_eq(own, other) { 0 } else { size_of_val(&own[..]) }
}

impl Moment {
    /// Roughly what this holds that `next` does not.
    fn bytes_beyond(&self, next: &Self) -> usize {
        let (own, other) = (&self.timeline.frames, &next.timeline.frames);
        let per_weight = if let Alpha::Each(_) = self.state.alpha { 24 } else { 8 };
        let remembered = 8 * self.state.optimiser.memory.lists().len();
        let weights = (per_weight + remembered) * self.state.weights.len();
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
