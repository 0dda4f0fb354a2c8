//! The thread that evolves. It paces itself, and never waits on a frame.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use crate::{
    Result,
    app::background::{Background, Task, locked},
    evolve::{Evolver, Generation, Population},
};

/// How soon a resting worker notices a new pace.
const NAP: Duration = Duration::from_millis(25);

/// Flat out it keeps the cores this long, since handing them over for each generation would leave them idle.
const STINT: Duration = Duration::from_millis(20);

/// Generations a second; infinite is flat out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace(pub f64);

impl Pace {
    pub const SLOWEST: Self = Self(0.2);
    pub const FLAT_OUT: Self = Self(f64::INFINITY);

    fn interval(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.0)
    }
}

impl Default for Pace {
    /// The paper's 200 generations in about a minute.
    fn default() -> Self {
        Self(3.0)
    }
}

struct Mailbox {
    pace: Pace,
    generations: Vec<Generation>,
    /// Only the latest, so that a stalled window costs no more memory than the history.
    population: Option<Population>,
}

/// Evolves a copy of a run. Dropping it stops the work, and loses only what was not yet collected.
pub struct Worker {
    mailbox: Arc<Mutex<Mailbox>>,
    task: Task<()>,
}

impl Worker {
    pub fn start(background: &Background, mut evolver: Evolver, last_generation: u32, pace: Pace) -> Self {
        let mailbox = Arc::new(Mutex::new(Mailbox { pace, generations: Vec::new(), population: None }));
        let shared = mailbox.clone();
        let task = background.spawn(move |background, cancel| {
            while evolver.next_generation() <= last_generation && !cancel.is_cancelled() {
                let began = Instant::now();
                background.compute(|| {
                    while let Some((generation, population)) = evolver.evolve_generation(cancel) {
                        let mut mailbox = locked(&shared);
                        mailbox.generations.push(generation);
                        if mailbox.population.replace(population).is_none() {
                            background.wake();
                        }
                        let is_last = evolver.next_generation() > last_generation;
                        if is_last || mailbox.pace != Pace::FLAT_OUT || began.elapsed() > STINT {
                            break;
                        }
                    }
                });
                let rest_left = || locked(&shared).pace.interval().checked_sub(began.elapsed());
                while let Some(rest) = rest_left().filter(|_| !cancel.is_cancelled()) {
                    thread::sleep(rest.min(NAP));
                }
            }
        });
        Self { mailbox, task }
    }

    pub fn set_pace(&self, pace: Pace) {
        locked(&self.mailbox).pace = pace;
    }

    /// The generations made since the last call, and the survivors of the latest.
    pub fn collect(&self) -> Option<(Vec<Generation>, Population)> {
        let mut mailbox = locked(&self.mailbox);
        let population = mailbox.population.take()?;
        Some((std::mem::take(&mut mailbox.generations), population))
    }

    /// An error if the thread has failed.
    pub fn health(&self) -> Result<()> {
        self.task.poll().unwrap_or(Ok(()))
    }
}
