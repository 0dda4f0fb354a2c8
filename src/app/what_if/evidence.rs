//! The runs behind a what-if: several setups, seed by seed, in the background.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use crate::{
    Result,
    app::background::{Background, Task},
    study::{
        RunSummary, Setup,
        what_if::{MAX_SEED_COUNT, MIN_SEED_COUNT},
    },
};

/// How many setups keep their runs after they have left the screen, so that undoing is instant.
const REMEMBERED: usize = 24;

/// One setup's runs, from seed 1. Cheap to clone.
#[derive(Clone)]
pub struct Runs {
    pub setup: Setup,
    by_seed: Arc<[OnceLock<RunSummary>]>,
}

impl Runs {
    /// The first seeds, as far as there is no gap. Quick seeds must not come first, or they would bias the verdict.
    pub fn so_far(&self) -> Vec<&RunSummary> {
        self.by_seed.iter().map_while(OnceLock::get).collect()
    }
}

#[derive(Default)]
pub struct Evidence {
    /// Those that are wanted come first.
    runs: Vec<Runs>,
    wanted: Vec<Setup>,
    task: Option<Task<Result<()>>>,
}

impl Evidence {
    pub fn of(&self, setup: &Setup) -> Option<&Runs> {
        self.runs.iter().find(|runs| runs.setup == *setup)
    }

    /// Works on `wanted`, and calls off the work on anything else.
    pub fn gather(&mut self, wanted: Vec<Setup>, background: &Background) -> Result<()> {
        if wanted == self.wanted {
            return Task::finish(&mut self.task).map_or(Ok(()), Result::flatten);
        }
        let mut active: Vec<Runs> = Vec::new();
        for setup in &wanted {
            if active.iter().all(|runs| runs.setup != *setup) {
                let known = self.runs.extract_if(.., |runs| runs.setup == *setup).next();
                active.push(known.unwrap_or_else(|| Runs {
                    setup: setup.clone(),
                    by_seed: (0..MAX_SEED_COUNT).map(|_| OnceLock::new()).collect(),
                }));
            }
        }
        self.runs.truncate(REMEMBERED);
        self.runs.splice(..0, active.clone());
        self.wanted = wanted;
        self.task = (!active.is_empty()).then(|| {
            background.spawn(move |background, cancel| {
                let turns = (0..MAX_SEED_COUNT).cartesian_product(&active);
                let pending = turns.filter(|&(index, runs)| runs.by_seed[index].get().is_none()).collect_vec();
                background.crew().run_tasks(&pending, |&(index, runs)| {
                    // The panel explains a setup that cannot be run.
                    if !cancel.is_cancelled()
                        && let Ok(Some(summary)) = runs.setup.run(index as u64 + 1, cancel)
                    {
                        runs.by_seed[index].get_or_init(|| summary);
                        let is_first_band = index < MIN_SEED_COUNT && runs.so_far().len() >= MIN_SEED_COUNT;
                        if is_first_band { background.wake() } else { background.nudge() }
                    }
                    Ok(())
                })
            })
        });
        Ok(())
    }
}
