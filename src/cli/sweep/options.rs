//! The options of `sweep` and `reproduce swarm`, and running a sweep set with them.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
};

use clap::Args;
use itertools::Itertools;

use super::report::{SweepSetReport, write_and_print_report};
use crate::{
    Cancel, ModelRevision, Result,
    cli::{
        error::CommandError,
        options::CommonOptions,
        output::{print_json, print_map_notes, print_message, print_warnings},
        progress::show_progress,
        signals::cancel_on_signal,
    },
    figure::FigureStyle,
    study::{Experiment, RunCounts, Setup, Shard, SweepSet, WorkerPool},
};

#[derive(Args)]
pub struct SweepOptions {
    /// Write the runs, report.html and the CSV files to this directory. Runs that it already holds are not repeated
    #[arg(long = "out", value_name = "DIR")]
    pub output_directory: PathBuf,
    /// How many seeds to run at each point, starting at --seed [default: the experiment's]
    #[arg(long = "seeds", value_name = "N")]
    seed_count: Option<u32>,
    /// Run only part I of N, counting from 1. The part that finds the directory complete writes the report
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    common: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

impl SweepOptions {
    /// Applies `--seed`, `--seeds` and every `--set` to `experiment`.
    pub fn apply_to_experiment(&self, experiment: &mut Experiment) {
        self.common.apply_to_experiment(experiment);
        experiment.seed_count = self.seed_count.unwrap_or(experiment.seed_count);
    }

    /// As [`Self::apply_to_experiment`], but skips a `--set` of a varied key, since a paper's claims need every factor.
    pub fn apply_preserving_factors(&self, experiment: &mut Experiment) {
        let factors = experiment.vary.clone();
        self.apply_to_experiment(experiment);
        for factor in factors.iter().filter(|factor| self.common.has_assignment(&factor.key)) {
            print_message(&format!("--set {} does not apply to {:?}, which varies it.", factor.key, experiment.title));
            experiment.remove_setting(&factor.key);
        }
        experiment.vary = factors;
    }

    /// Runs this shard of the sweep set that `open_sweep_set` returns. Writes the report once all runs are finished.
    pub fn run_sweep_set(&self, open_sweep_set: impl FnOnce() -> Result<SweepSet> + Send) -> Result<()> {
        // Until the runs start there is nothing to save, so a signal ends the process immediately.
        let prepare = || self.common.run_in_thread_pool(|| prepare_sweep_set(open_sweep_set()?));
        let mut sweep_set = show_progress(&Cancel::default(), || "checking the points".to_owned(), prepare)?;

        let cancel = cancel_on_signal()?;
        self.run_pending(&mut sweep_set, &cancel)?;

        let RunCounts { finished: finished_count, total: run_count } = sweep_set.count_runs();
        if finished_count == run_count {
            return write_and_print_report(&sweep_set, &FigureStyle::default(), self.json, &cancel);
        }
        if cancel.is_cancelled() {
            return Err(CommandError::SweepStopped { finished_count, run_count }.into());
        }
        print_message(&format!("This shard is done, and the directory has {finished_count} of {run_count} runs."));
        if self.json { print_json(&SweepSetReport::new(&sweep_set)) } else { Ok(()) }
    }

    /// Runs this shard's pending runs, showing progress.
    fn run_pending(&self, sweep_set: &mut SweepSet, cancel: &Cancel) -> Result<()> {
        let pending_count: usize = sweep_set.sweeps.iter().map(|sweep| sweep.list_pending_runs(self.shard).len()).sum();
        let finished_count = AtomicUsize::new(0);
        let get_status = || format!("{}/{pending_count} runs", finished_count.load(Ordering::Relaxed));
        let worker_pool = WorkerPool::new(self.common.thread_count());
        show_progress(cancel, get_status, || {
            sweep_set.run(self.shard, worker_pool, cancel, |_, _, _| {
                finished_count.fetch_add(1, Ordering::Relaxed);
            })
        })
    }
}

/// Prints the map notes and warnings of `sweep_set`, and archives its runs of an earlier model revision.
fn prepare_sweep_set(mut sweep_set: SweepSet) -> Result<SweepSet> {
    for sweep in &sweep_set.sweeps {
        let maps = sweep.setups().iter().filter_map(Setup::city).filter(|city| city.is_imported());
        for map in maps.unique_by(|map| map.checksum()) {
            print_map_notes(map);
        }
        print_warnings(sweep.results().experiment().list_warnings(sweep.setups()));
    }
    let outdated_revision = sweep_set.find_outdated_revision();
    sweep_set.prepare_to_run()?;
    if let Some(revision) = outdated_revision
        && sweep_set.find_outdated_revision().is_none()
    {
        print_message(&format!(
            "The runs of model revision {revision} cannot be pooled with those of revision {}. They were moved to a \
             subdirectory, and their seeds are run again.",
            ModelRevision::CURRENT
        ));
    }
    Ok(sweep_set)
}
