//! The saved state of an unfinished experiment, from which a cancelled one continues.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use itertools::Itertools;
use serde::{Serialize, de::DeserializeOwned};

use super::{CITY_COUNT, RescueExperiment, TRAINING_COUNT, count_methods};
use crate::{
    Error, Existing, Result,
    error::InputError,
    files::{self, FileLock},
    rescue::{Tally, training::Training},
    study::{output_directory::PROGRESS_DIRECTORY, setup::Inputs},
};

const INPUTS_FILE: &str = "inputs.ron";

#[derive(Debug, thiserror::Error)]
enum ProgressError {
    #[error("the directory holds unfinished work with {key} {saved}, and this command has {requested}")]
    ChangedInput { key: String, saved: String, requested: String },
    #[error("{cause}; choose another directory, or discard that work with --force")]
    CannotResume { cause: Error },
    #[error("{cause}\nDelete the file, and that part is repeated.")]
    InvalidFile { cause: Error },
}

impl InputError for ProgressError {}

/// The trainings and finished tests of one experiment, as files. It locks its directory.
pub(crate) struct SavedProgress {
    directory: PathBuf,
    inputs: Inputs,
    is_resumed: bool,
    _lock: FileLock,
}

fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read_file = || -> Result<T> { files::parse_ron(&fs::read_to_string(path).map_err(files::create_read_error)?) };
    read_file().map_err(|error| error.at(path.display()))
}

fn write_ron(path: &Path, value: &impl Serialize) -> Result<()> {
    files::write_file_atomically(path, Existing::Replace, |writer| {
        writer.write_all(ron::to_string(value).map_err(io::Error::other)?.as_bytes())
    })
}

impl SavedProgress {
    /// Opens or creates the state of `experiment` in `output_directory`. The state of another experiment is an error,
    /// unless `existing` allows replacing it.
    pub fn open(experiment: &RescueExperiment, output_directory: &Path, existing: Existing) -> Result<Self> {
        files::create_directory(output_directory)?;
        let directory = output_directory.join(PROGRESS_DIRECTORY);
        let mut progress = Self {
            _lock: FileLock::try_acquire(&directory)?,
            directory,
            inputs: experiment.list_inputs(),
            is_resumed: false,
        };
        // The trainings are saved before any test.
        if (0..TRAINING_COUNT).any(|city_index| progress.get_training_path(city_index).exists()) {
            match progress.check_saved_inputs() {
                Ok(()) => progress.is_resumed = true,
                Err(cause) if existing == Existing::Keep => return Err(ProgressError::CannotResume { cause }.into()),
                Err(_) => {}
            }
        }
        if !progress.is_resumed {
            progress.remove_files()?;
        }
        progress.save_inputs()?;
        Ok(progress)
    }

    fn check_saved_inputs(&self) -> Result<()> {
        let saved_inputs: Inputs = read_ron(&self.directory.join(INPUTS_FILE))?;
        for key in saved_inputs.keys().chain(self.inputs.keys()) {
            if saved_inputs.get(key) != self.inputs.get(key) {
                let get_value = |inputs: &Inputs| inputs.get(key).map_or("nothing", String::as_str).to_owned();
                let (saved, requested) = (get_value(&saved_inputs), get_value(&self.inputs));
                return Err(
                    ProgressError::ChangedInput { key: key.clone(), saved, requested }.at(self.directory.display())
                );
            }
        }
        Ok(())
    }

    /// Whether it contains the work of an earlier command.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Writes the inputs unless their file exists. Every save calls this, since the directory may have been removed.
    fn save_inputs(&self) -> Result<()> {
        files::create_directory(&self.directory)?;
        let path = self.directory.join(INPUTS_FILE);
        if path.exists() { Ok(()) } else { write_ron(&path, &self.inputs) }
    }

    fn get_training_path(&self, city_index: usize) -> PathBuf {
        self.directory.join(format!("training-{}.ron", city_index + 1))
    }

    fn get_tests_path(&self, method_index: usize, city_index: usize) -> PathBuf {
        self.directory.join(format!("tests-{}-{}.ron", method_index + 1, city_index + 1))
    }

    pub(super) fn read_training(&self, city_index: usize) -> Result<Option<Training>> {
        let path = self.get_training_path(city_index);
        if !path.exists() {
            return Ok(None);
        }
        Ok(Some(Training::open(&path).map_err(|cause| ProgressError::InvalidFile { cause })?))
    }

    pub(super) fn save_training(&self, city_index: usize, training: &Training) -> Result<()> {
        self.save_inputs()?;
        training.save(&self.get_training_path(city_index), Existing::Replace)
    }

    /// The tallies of the first test seeds of one method in one city.
    fn read_tests(&self, method_index: usize, city_index: usize) -> Result<Vec<Tally>> {
        let path = self.get_tests_path(method_index, city_index);
        if !path.exists() {
            return Ok(Vec::new());
        }
        Ok(read_ron(&path).map_err(|cause| ProgressError::InvalidFile { cause })?)
    }

    /// The tallies of all finished tests, indexed by method, by city and by seed.
    pub(super) fn read_all_tests(&self) -> Result<Vec<Vec<Vec<Tally>>>> {
        let read_method =
            |method_index| (0..CITY_COUNT).map(|city_index| self.read_tests(method_index, city_index)).collect();
        (0..count_methods()).map(read_method).collect()
    }

    pub(super) fn save_tests(&self, method_index: usize, city_index: usize, tallies: &[Tally]) -> Result<()> {
        self.save_inputs()?;
        write_ron(&self.get_tests_path(method_index, city_index), &tallies)
    }

    /// Deletes the saved state, and its directory if that contains nothing else.
    pub fn remove_files(&self) -> Result<()> {
        let tests = (0..count_methods()).cartesian_product(0..CITY_COUNT);
        let mut paths =
            tests.map(|(method_index, city_index)| self.get_tests_path(method_index, city_index)).collect_vec();
        paths.extend((0..TRAINING_COUNT).map(|city_index| self.get_training_path(city_index)));
        paths.push(self.directory.join(INPUTS_FILE));
        for path in paths.iter().filter(|path| path.exists()) {
            files::remove_file(path)?;
        }
        // This fails if a user added files, which must stay.
        fs::remove_dir(&self.directory).ok();
        Ok(())
    }
}
