//! The one owner of state.

mod change;
mod command;
mod edit;
mod held_out;
mod history;
mod kept;
mod manner;
mod read;
mod report;
mod stamps;
mod summary;
mod timeline;
mod units;

pub use command::Command;
pub use kept::Kept;
pub use manner::{Edit, Manner};
pub use read::LabelledMatrix;
pub use report::{Refit, Report};
pub use summary::Summary;

use crate::Result;
use crate::bayes::Relevance;
use crate::explain::{Answer, Query, Snapshot};
use crate::job::Job;
use crate::optimise::{Outcome, Step};
use crate::scene::{Scene, State};
use change::{Change, change};
use history::{History, Moment};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

pub struct Lab {
    history: History,
    now: Rc<Snapshot>,
    pending: Option<Pending>,
    /// The gesture of the latest `run`, counted down so as not to meet a caller's own.
    runs: u32,
}

/// A command that has begun and has not ended.
struct Pending {
    job: Job<Result<Change>>,
    manner: Manner,
    gesture: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Run {
    pub outcome: Outcome,
    /// How many steps moved the weights.
    pub steps: usize,
}

impl Lab {
    pub fn new(scene: Scene) -> Result<Self> {
        State::try_from(scene).map(Self::from)
    }

    pub fn state(&self) -> &State {
        &self.now.state
    }

    /// Starts a command, and drops any that had not ended. Until [`Self::advance`] reports its end,
    /// the lab stays as it is. Commands in a row with the same `gesture` are undone as one.
    pub fn begin(&mut self, command: Command, gesture: Option<u32>) {
        let timeline = self.history.present.timeline.clone();
        let manner = command.manner();
        let job = Job::new(change(self.now.clone(), timeline, command));
        self.pending = Some(Pending { job, manner, gesture });
    }

    /// Works on the command that was begun, until it ends or `time_is_up`.
    pub fn advance(&mut self, time_is_up: impl Fn() -> bool) -> Result<Option<Report>> {
        let Some(mut pending) = self.pending.take() else {
            return Ok(Some(Report::default()));
        };
        let Some(change) = pending.job.advance(time_is_up) else {
            self.pending = Some(pending);
            return Ok(None);
        };
        Ok(Some(self.commit(change?, pending.manner, pending.gesture)))
    }

    pub fn progress(&self) -> Option<f64> {
        self.pending.as_ref()?.job.progress()
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    fn commit(&mut self, change: Change, manner: Manner, gesture: Option<u32>) -> Report {
        let from = self.history.present.id;
        let before = self.state().clone();
        let report = match change {
            Change::To { snapshot, timeline, report } => {
                if report.changed {
                    self.history.record(snapshot.state.clone(), timeline, gesture);
                    self.now = snapshot;
                }
                *report
            }
            Change::Undo => self.travel(History::undo),
            Change::Redo => self.travel(History::redo),
            Change::Forget => self.travel(History::forget),
            Change::Resume(kept) => {
                self.history = *kept;
                self.travel(|_| true)
            }
        };
        let report = report.completed(manner, &before, self.state());
        Report { moments: [from, self.history.present.id], ..report }
    }

    /// Follows the history to wherever `go` takes it. `go` says whether anything changed.
    fn travel(&mut self, go: fn(&mut History) -> bool) -> Report {
        let changed = go(&mut self.history);
        let Moment { state, timeline, .. } = &self.history.present;
        self.now = Rc::new(self.now.followed_by(state.clone()));
        Report { changed, number: timeline.current().number, ..Report::default() }
    }

    /// Carries out a command to its end. If it is refused, the lab stays as it was.
    pub fn apply(&mut self, command: Command) -> Result<Report> {
        self.apply_in(command, None)
    }

    fn apply_in(&mut self, command: Command, gesture: Option<u32>) -> Result<Report> {
        self.begin(command, gesture);
        Ok(self.advance(|| false)?.expect("time is never up"))
    }

    pub fn step(&mut self) -> Result<Step> {
        Ok(self.apply(Command::Step)?.step.expect("a step reports itself"))
    }

    /// Steps until the outcome is not `Moved`. It is undone as one action.
    pub fn run(&mut self, max_steps: usize) -> Result<Run> {
        self.runs = self.runs.wrapping_sub(1);
        let mut run = Run { outcome: Outcome::Moved, steps: 0 };
        while run.outcome == Outcome::Moved && run.steps < max_steps {
            let report = self.apply_in(Command::Step, Some(self.runs))?;
            run.outcome = report.step.expect("a step reports itself").outcome;
            run.steps += usize::from(report.changed);
        }
        Ok(run)
    }

    /// Learns α and the weights by sequential learning.
    pub fn learn_relevance(&mut self) -> Result<Relevance> {
        Ok(self
            .apply(Command::LearnRelevance { warm: false })?
            .relevance
            .expect("learning reports itself"))
    }

    /// A job that answers for the scene as it is now, whatever happens to the lab meanwhile.
    pub fn ask(&self, query: Query) -> Job<Result<Answer>> {
        let (now, trail) = (self.now.clone(), self.history.present.timeline.trail());
        Job::new(async move { now.answer(query, &trail).await })
    }
}

impl From<State> for Lab {
    fn from(state: State) -> Self {
        Self {
            history: History::new(state.clone()),
            now: Rc::new(Snapshot::new(state)),
            pending: None,
            runs: 0,
        }
    }
}
