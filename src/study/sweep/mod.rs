//! An experiment in a directory, with one file for each finished run.

mod creation;
mod error;
mod experiment;
mod factor;
mod figures;
mod grid;
mod output;
mod record;
mod results;
mod revisions;
mod run;
mod shard;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::prelude::*;

pub(crate) use self::experiment::BUILT_IN_EXPERIMENTS;
use self::{
    error::SweepError,
    record::{InputSource, RecordError},
};
pub use self::{
    experiment::Experiment,
    factor::{Factor, FactorValue, ValueRange},
    grid::{GridAxis, ParameterGrid},
    record::{RunId, RunOrigin, RunRecord},
    results::{RunCounts, SweepResults},
    shard::Shard,
};
use super::{
    output_directory::{EXPERIMENT_FILE, RUNS_DIRECTORY, contains_sweep},
    setup::{Inputs, Setup},
};
use crate::{
    ModelRevision, Result,
    error::InputError,
    files::{self, FileKind},
};

/// An experiment in a directory, with its finished runs. Convert it to a [`SweepSet`](crate::study::SweepSet) to run
/// or report it.
#[derive(Clone, Debug)]
pub struct Sweep {
    directory: PathBuf,
    results: SweepResults,
    /// Each point's setup. Empty until the sweep is to be run, since a report needs none of their files.
    setups: Arc<[Setup]>,
    /// The revision of those of its runs that the current model would not reproduce.
    outdated_revision: Option<ModelRevision>,
    /// Whether the experiment has a title, seeds or values that `sweep.ron` does not have yet.
    has_unsaved_experiment: bool,
}

impl Sweep {
    /// Reads the sweep in `directory`, finished or not.
    pub fn open(directory: &Path) -> Result<Self> {
        if !contains_sweep(directory) {
            return Err(SweepError::NotFound.at(directory.display()));
        }
        let saved = Experiment::open_saved(&directory.join(EXPERIMENT_FILE))?;
        let sweep = Self::load_records(restore_factor_values(&saved, directory)?, directory)?;
        sweep.check_single_revision()?;
        Ok(sweep)
    }

    /// A sweep of `experiment` with the runs that `directory` contains.
    fn load_records(experiment: Experiment, directory: &Path) -> Result<Self> {
        let mut sweep = Self {
            directory: directory.to_owned(),
            results: SweepResults::new(experiment)?,
            setups: Arc::default(),
            outdated_revision: None,
            has_unsaved_experiment: false,
        };
        sweep.read_new_records()?;
        Ok(sweep)
    }

    /// The directory that contains its files.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Its experiment and finished runs.
    pub fn results(&self) -> &SweepResults {
        &self.results
    }

    /// Each point's setup. Empty for a sweep that was opened and has not been run.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// Inserts `record` as the result of run `id`, computed by a clone of this sweep.
    pub(crate) fn insert_record(&mut self, id: RunId, record: Arc<RunRecord>) {
        // The clone archived the outdated runs before it computed any.
        if let Some(revision) = self.outdated_revision.take() {
            self.results.remove_revision(revision);
        }
        self.results.insert_records([(id, record)]);
    }

    /// The file of run `id` in `directory`, which is the sweep's own or an archive.
    fn get_record_path(&self, directory: &Path, id: RunId) -> PathBuf {
        let point_number = self.results.grid().numbers[id.point];
        directory.join(RUNS_DIRECTORY).join(format!("point-{point_number}-seed-{}.ron", id.seed))
    }

    /// The number of run files in the directory whose seed is outside the experiment's seeds.
    pub(crate) fn count_unused_records(&self) -> usize {
        let Ok(entries) = fs::read_dir(self.directory.join(RUNS_DIRECTORY)) else { return 0 };
        let parse_seed = |entry: fs::DirEntry| {
            let file_name = entry.file_name().into_string().ok()?;
            file_name.strip_suffix(".ron")?.split_once("-seed-")?.1.parse::<u64>().ok()
        };
        let seeds = self.results.experiment().seed_range();
        entries.flatten().filter_map(parse_seed).filter(|seed| !seeds.contains(seed)).count()
    }

    /// The record of run `id`, or `None` if it has no file.
    fn read_record(&self, id: RunId) -> Result<Option<RunRecord>> {
        let path = self.get_record_path(&self.directory, id);
        if !path.exists() {
            return Ok(None);
        }
        let validate = |record: RunRecord| {
            record.validate_contents(id)?;
            Ok(record)
        };
        match files::open_file(&path, FileKind::Outcome, validate) {
            Ok(record) => Ok(Some(record)),
            Err(cause) if path.exists() => Err(SweepError::InvalidRecord { cause }.into()),
            // Another shard archived the file after the first check.
            Err(_) => Ok(None),
        }
    }

    /// Reads the runs that have appeared in the directory, such as those of other shards.
    fn read_new_records(&mut self) -> Result<()> {
        let read_run = |id| Ok(self.read_record(id)?.map(|record| (id, Arc::new(record))));
        let records: Vec<_> =
            self.list_pending_runs(Shard::ALL).into_par_iter().map(read_run).collect::<Result<_>>()?;
        self.results.insert_records(records.into_iter().flatten());
        self.outdated_revision = self.results.find_outdated_revision();
        // Runs may have been copied in from other directories.
        self.check_records(|id, record| {
            let is_comparable = |other: &&RunRecord| self.is_outdated(other) == self.is_outdated(record);
            let first_record = self.results.iter_point_records(id.point).find(is_comparable).unwrap_or(record);
            record.check_inputs(&first_record.settings, InputSource::FirstRunOfPoint)
        })
    }

    /// Calls `check_record` on each run. An error names the run's file.
    fn check_records(
        &self,
        check_record: impl Fn(RunId, &RunRecord) -> std::result::Result<(), RecordError>,
    ) -> Result<()> {
        for (id, record) in self.results.iter_records() {
            if let Err(cause) = check_record(id, record) {
                let path = self.get_record_path(&self.directory, id);
                return Err(SweepError::IncompatibleRecord { cause }.at(path.display()));
            }
        }
        Ok(())
    }

    /// The inputs of each point.
    fn list_inputs(&self) -> Vec<Inputs> {
        self.setups.iter().map(Setup::list_inputs).collect()
    }

    /// Fails if a finished run precedes an edit to a scene, map or rule file.
    fn check_inputs(&self) -> Result<()> {
        let inputs = self.list_inputs();
        self.check_records(|id, record| {
            if self.is_outdated(record) {
                record.check_map(&self.setups[id.point])
            } else {
                record.check_inputs(&inputs[id.point], InputSource::Experiment)
            }
        })
    }
}

/// The `saved` experiment of `directory` with the values that its runs have, which differ if release 0.1.0 began it.
fn restore_factor_values(saved: &Experiment, directory: &Path) -> Result<Experiment> {
    let first_release = saved.with_first_release_values()?;
    let is_of_first_release = |entry: fs::DirEntry| {
        files::open_file::<RunRecord>(&entry.path(), FileKind::Outcome, Ok)
            .is_ok_and(|record| record.model_revision == ModelRevision::FIRST)
    };
    if first_release != *saved
        && let Ok(entries) = fs::read_dir(directory.join(RUNS_DIRECTORY))
        && entries.flatten().any(is_of_first_release)
    {
        return Ok(first_release);
    }
    Ok(saved.clone())
}
