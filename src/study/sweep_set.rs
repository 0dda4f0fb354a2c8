//! Sweeps that are run and reported together.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;

use super::{
    output_directory::{
        SWARM_PAPER_EXPERIMENTS, check_replaceable, contains_swarm_paper, contains_sweep, contains_sweep_set,
        get_archive_path, list_archive_names, move_file,
    },
    papers,
    report::{Claim, REPORT_FILE, Report},
    sweep::{Experiment, RunCounts, RunId, RunOrigin, RunRecord, Shard, Sweep},
    worker_pool::WorkerPool,
};
use crate::{Cancel, ModelRevision, Result, figure::FigureStyle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SweepSetKind {
    /// One sweep, in the set's own directory.
    Single,
    /// The sweeps of [`SWARM_PAPER_EXPERIMENTS`], each in a subdirectory.
    SwarmPaper,
}

/// Sweeps that are run and reported together: any single [`Sweep`], or the swarm paper's four.
#[derive(Clone, Debug)]
pub struct SweepSet {
    /// The sweeps, in the order in which they are run. Do not add, remove or reorder them.
    pub sweeps: Vec<Sweep>,
    kind: SweepSetKind,
    directory: PathBuf,
}

impl From<Sweep> for SweepSet {
    fn from(sweep: Sweep) -> Self {
        Self { kind: SweepSetKind::Single, directory: sweep.directory().to_owned(), sweeps: vec![sweep] }
    }
}

impl SweepSet {
    fn from_swarm_paper(sweeps: Vec<Sweep>) -> Self {
        let directory = sweeps[0].directory().parent().expect("each sweep is in a subdirectory").to_owned();
        Self { sweeps, kind: SweepSetKind::SwarmPaper, directory }
    }

    /// Begins the swarm paper's experiments in `directory`, or continues them there. `adjust_experiment` may change
    /// each one first.
    pub fn begin_swarm_paper(directory: &Path, adjust_experiment: impl Fn(&mut Experiment)) -> Result<Self> {
        papers::swarm::begin_sweeps(directory, adjust_experiment).map(Self::from_swarm_paper)
    }

    /// Whether a sweep set was started in `directory`.
    pub fn is_in(directory: &Path) -> bool {
        contains_sweep_set(directory)
    }

    /// Reads the sweep set in `directory`, finished or not.
    pub fn open(directory: &Path) -> Result<Self> {
        if contains_sweep(directory) || !contains_swarm_paper(directory) {
            return Sweep::open(directory).map(Self::from);
        }
        let sweeps = SWARM_PAPER_EXPERIMENTS.iter().map(|name| Sweep::open(&directory.join(name))).try_collect()?;
        Ok(Self::from_swarm_paper(sweeps))
    }

    /// Whether it consists of the swarm paper's experiments.
    pub fn is_swarm_paper(&self) -> bool {
        self.kind == SweepSetKind::SwarmPaper
    }

    /// The directory in which it was started.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The numbers of finished runs and of all runs, over all its sweeps.
    pub fn count_runs(&self) -> RunCounts {
        let mut sum = RunCounts { finished: 0, total: 0 };
        for sweep in &self.sweeps {
            let counts = sweep.results().count_runs();
            sum.finished += counts.finished;
            sum.total += counts.total;
        }
        sum
    }

    /// The swarm paper's claims, judged on the finished runs. Empty for any other sweep set.
    pub fn judge_claims(&self) -> Vec<Claim> {
        match self.kind {
            SweepSetKind::Single => Vec::new(),
            SweepSetKind::SwarmPaper => papers::swarm::judge_claims(&self.sweeps),
        }
    }

    /// The distinct origins of its runs.
    pub fn list_origins(&self) -> Vec<RunOrigin> {
        self.sweeps.iter().flat_map(|sweep| sweep.results().list_origins()).sorted().dedup().collect()
    }

    /// The earliest revision that has a run which the current model would not reproduce.
    pub fn find_outdated_revision(&self) -> Option<ModelRevision> {
        self.sweeps.iter().filter_map(Sweep::outdated_revision).min()
    }

    /// The subdirectories that contain the runs of earlier model revisions. Each can be opened as a sweep set.
    pub fn list_archives(&self) -> Vec<PathBuf> {
        list_archive_names(&self.directory).iter().map(|name| self.directory.join(name)).collect()
    }

    /// Checks that it can be run and reported. If new runs would join outdated ones, those are moved to an archive, and
    /// their seeds become pending.
    pub(crate) fn prepare_to_run(&mut self) -> Result<()> {
        for sweep in &mut self.sweeps {
            sweep.check_can_run()?;
        }
        check_replaceable(&self.directory.join(REPORT_FILE), Report::is_generated_file)?;
        while let Some(revision) = self.find_outdated_revision()
            && !self.sweeps.iter().all(|sweep| sweep.is_complete_in(revision))
        {
            self.archive_revision(revision)?;
        }
        for sweep in &mut self.sweeps {
            sweep.save_experiment()?;
        }
        Ok(())
    }

    /// Moves the runs of `revision` into a subdirectory, with the report if that covers no other revision.
    fn archive_revision(&mut self, revision: ModelRevision) -> Result<()> {
        let archive = get_archive_path(&self.directory, revision);
        let has_single_revision = self.list_origins().iter().all(|origin| origin.model_revision == revision);
        match self.kind {
            SweepSetKind::Single => self.sweeps[0].archive_runs(revision, &archive)?,
            SweepSetKind::SwarmPaper => {
                for (sweep, name) in self.sweeps.iter_mut().zip(SWARM_PAPER_EXPERIMENTS) {
                    sweep.archive_runs(revision, &archive.join(name))?;
                }
            }
        }
        if has_single_revision {
            move_file(&self.directory.join(REPORT_FILE), &archive.join(REPORT_FILE))?;
        }
        Ok(())
    }

    /// Computes and saves the pending runs of `shard` until cancelled, which is not an error. After each run it calls
    /// `on_record`, on a worker thread, with the index of the sweep, the run's identity and its record.
    ///
    /// Runs of an earlier model revision that cannot be pooled with the new ones are first moved to a subdirectory.
    pub fn run(
        &mut self,
        shard: Shard,
        worker_pool: WorkerPool,
        cancel: &Cancel,
        on_record: impl Fn(usize, RunId, &Arc<RunRecord>) + Sync,
    ) -> Result<()> {
        self.prepare_to_run()?;
        let tick_counts = self
            .sweeps
            .iter()
            .enumerate()
            .map(|(index, sweep)| sweep.count_pending_ticks(shard, &self.sweeps[..index]));
        cancel.work_counter().set_remaining(tick_counts.fold(0, u64::saturating_add));
        for index in 0..self.sweeps.len() {
            let (earlier_sweeps, remaining_sweeps) = self.sweeps.split_at_mut(index);
            let on_sweep_record = |id, record: &Arc<RunRecord>| on_record(index, id, record);
            remaining_sweeps[0].run_pending(shard, earlier_sweeps, worker_pool, cancel, on_sweep_record)?;
        }
        Ok(())
    }

    /// Writes `report.html` and the CSV tables of the finished runs into `directory`, with figures in `style`. Fails
    /// instead of replacing a file that another program wrote or a user edited.
    pub fn save(&self, directory: &Path, style: &FigureStyle) -> Result<()> {
        self.save_unless_cancelled(directory, style, &Cancel::default())
    }

    /// As [`Self::save`], but fails if cancelled.
    pub fn save_unless_cancelled(&self, directory: &Path, style: &FigureStyle, cancel: &Cancel) -> Result<()> {
        cancel.work_counter().set_remaining(self.count_runs().finished as u64);
        match self.kind {
            SweepSetKind::Single => self.sweeps[0].results().save_report(directory, style, cancel),
            SweepSetKind::SwarmPaper => papers::swarm::save_report(&self.sweeps, directory, style, cancel),
        }
    }
}
