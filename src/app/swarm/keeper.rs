//! Keeps copies of the run on a thread of its own, so that none is ever lost.

use std::{
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{
    Error, Result,
    app::background::locked,
    evolve::{
        Run, Scene,
        store::{AutosaveDirectory, AutosaveSlot},
    },
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(15);

enum Order {
    Keep(Box<Run>),
    /// Later copies are of another run.
    Use(AutosaveSlot),
}

pub struct Keeper {
    recovery: AutosaveDirectory,
    writer: Option<(mpsc::Sender<Order>, JoinHandle<()>)>,
    failure: Arc<Mutex<Option<Error>>>,
    changed_since: Option<Instant>,
    /// Whether a copy of the opening run would bury earlier ones.
    has_earlier_runs: bool,
}

impl Keeper {
    pub fn new(recovery: AutosaveDirectory) -> Self {
        let (orders, inbox) = mpsc::channel();
        let failure = Arc::new(Mutex::new(None));
        let (mut slot, report) = (recovery.create_slot(), failure.clone());
        let thread = thread::spawn(move || {
            for order in inbox {
                match order {
                    Order::Use(next) => slot = next,
                    Order::Keep(run) => {
                        if let Err(error) = slot.save_run(&run) {
                            *locked(&report) = Some(Error::Failed(format!(
                                "The run is not being kept, so save it elsewhere: {error}"
                            )));
                        }
                    }
                }
            }
        });
        Self {
            has_earlier_runs: !recovery.list_runs().is_empty(),
            recovery,
            writer: Some((orders, thread)),
            failure,
            changed_since: None,
        }
    }

    pub fn recovery(&self) -> &AutosaveDirectory {
        &self.recovery
    }

    pub fn note_change(&mut self) {
        self.changed_since.get_or_insert_with(Instant::now);
    }

    pub fn awaits_checkpoint(&self) -> bool {
        self.changed_since.is_some()
    }

    /// Keeps `run` if it has gone unkept for long enough, and reports any failure to keep it earlier.
    pub fn checkpoint(&mut self, run: &Run) -> Result<()> {
        if self.changed_since.is_some_and(|since| since.elapsed() >= CHECKPOINT_EVERY) {
            self.keep(run.clone());
        }
        locked(&self.failure).take().map_or(Ok(()), Err)
    }

    /// Keeps the `replaced` run, and prepares for one that came from `source`.
    pub fn switch(&mut self, replaced: Run, source: Option<&Path>) {
        if self.changed_since.take().is_some() && !is_opening_run(&replaced) {
            self.keep(replaced);
        }
        self.has_earlier_runs &= source.is_none();
        self.order(Order::Use(
            source.map_or_else(|| self.recovery.create_slot(), |source| self.recovery.create_slot_replacing(source)),
        ));
    }

    /// Keeps `run` as the latest of all, and waits until everything is written.
    pub fn close(&mut self, run: &Run) {
        self.keep(run.clone());
        if let Some((orders, thread)) = self.writer.take() {
            drop(orders);
            thread.join().ok();
        }
        if let Err(error) = self.checkpoint(run) {
            bevy::log::error!("{error}");
        }
    }

    fn keep(&mut self, run: Run) {
        self.changed_since = None;
        if !(run.history().is_empty() || self.has_earlier_runs && is_opening_run(&run)) {
            self.order(Order::Keep(Box::new(run)));
        }
    }

    fn order(&self, order: Order) {
        if let Some((orders, _)) = &self.writer {
            orders.send(order).ok();
        }
    }
}

/// Every start makes this same run again.
fn is_opening_run(run: &Run) -> bool {
    run.seed() == 1 && run.changes().is_empty() && *run.scene() == Scene::default()
}
