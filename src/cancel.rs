//! Cancelling a long job, and observing its progress, from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

/// A cancellation flag that a long job checks as it runs. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<SharedState>);

#[derive(Debug, Default)]
struct SharedState {
    is_cancelled: AtomicBool,
    work: WorkCounter,
}

impl Cancel {
    /// Asks the job to stop.
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the job was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }

    /// `None` once the job was asked to stop, for use with `?`.
    pub fn continue_unless_cancelled(&self) -> Option<()> {
        (!self.is_cancelled()).then_some(())
    }

    /// The progress of the job that this flag cancels.
    pub(crate) fn work_counter(&self) -> &WorkCounter {
        &self.0.work
    }
}

/// A job's completed and expected work, in simulation ticks: one step of one swarm trial, one cycle of one disaster,
/// or one multiplexer trial. The simulations add completed work, and the job's caller sets the expected work.
#[derive(Debug, Default)]
pub(crate) struct WorkCounter {
    completed: AtomicU64,
    expected: AtomicU64,
}

impl WorkCounter {
    /// Records `tick_count` more ticks as completed.
    pub fn add_completed(&self, tick_count: u64) {
        self.completed.fetch_add(tick_count, Ordering::Relaxed);
    }

    /// Expects `tick_count` more ticks than are completed now.
    pub fn set_remaining(&self, tick_count: u64) {
        self.expected.store(self.completed().saturating_add(tick_count), Ordering::Relaxed);
    }

    pub fn completed(&self) -> u64 {
        self.completed.load(Ordering::Relaxed)
    }

    pub fn expected(&self) -> u64 {
        self.expected.load(Ordering::Relaxed)
    }
}
