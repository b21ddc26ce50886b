//! Long work that can be advanced a slice at a time, and cancelled by dropping it.
//!
//! A worker inside a WebAssembly call cannot hear a message. So long loops are `async` and await
//! [`pause`], which hands control back to whoever drives the job. There is no runtime.

use crate::clock::now;
use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

thread_local! {
    static REPORTED: Cell<Option<f64>> = const { Cell::new(None) };
}

pub struct Job<T> {
    work: Pin<Box<dyn Future<Output = T>>>,
    progress: Option<f64>,
}

impl<T> Job<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self { work: Box::pin(work), progress: None }
    }

    /// Works until the job ends or `time_is_up`. Must not be called again once it has ended.
    pub fn advance(&mut self, time_is_up: impl Fn() -> bool) -> Option<T> {
        REPORTED.set(self.progress);
        loop {
            if let Poll::Ready(value) = poll(self.work.as_mut()) {
                return Some(value);
            }
            if time_is_up() {
                // A part that is done again, or that has no share of its own, cannot take any back.
                if REPORTED.get() > self.progress {
                    self.progress = REPORTED.get();
                }
                return None;
            }
        }
    }

    /// The share done, from 0 to 1, if the job can tell.
    pub fn progress(&self) -> Option<f64> {
        self.progress
    }

    pub fn finish(self) -> T {
        finish(self.work)
    }
}

/// Drives `work` to its end.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(value) = poll(work.as_mut()) {
            return value;
        }
    }
}

fn poll<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

/// A [`pause`] that also says how far the job has come.
pub async fn progress(done: usize, total: usize) {
    REPORTED.set(Some(done as f64 / total.max(1) as f64));
    pause().await
}

/// The result of `work`, and the milliseconds that it took, not counting its pauses.
pub async fn timed<T>(work: impl Future<Output = T>) -> (T, f64) {
    let (mut work, mut spent) = (pin!(work), 0.0);
    loop {
        let start = now();
        // Reading the clock costs as much as a small step, so it is read once in a while.
        let result = (1..).find_map(|polls| match poll(work.as_mut()) {
            Poll::Ready(value) => Some(Some(value)),
            Poll::Pending => (polls % 16 == 0 && now() - start > 2.0).then_some(None),
        });
        spent += now() - start;
        match result.flatten() {
            Some(value) => return (value, spent),
            None => pause().await,
        }
    }
}

/// Does `work` as the `nth` of some equal parts, and scales the progress that it reports to match.
pub async fn share_of<T>(nth: usize, parts: usize, work: impl Future<Output = T>) -> T {
    let (mut work, mut own) = (pin!(work), None);
    std::future::poll_fn(|context| {
        REPORTED.set(own);
        let state = work.as_mut().poll(context);
        own = REPORTED.get();
        REPORTED.set(Some((nth as f64 + own.unwrap_or(0.0)) / parts as f64));
        state
    })
    .await
}
