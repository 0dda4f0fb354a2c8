//! The destination of `evolve`'s checkpoints and results.

use std::path::{Path, PathBuf};

use crate::{
    Error, Result,
    cli::{
        error::{CommandError, OutputPathError},
        output::print_warning,
        output_files::prepare_output_path,
    },
    evolve::{
        Champion, Goal, Run,
        store::{AutosaveDirectory, AutosaveSlot, RunDirectory},
    },
    files::{FileLock, create_directory},
    study::check_holds_no_sweep,
};

/// The target of a run's saves, locked against other processes.
pub struct Destination {
    target: Target,
    _lock: Option<FileLock>,
}

enum Target {
    Directory(RunDirectory),
    /// A directory with another run's results, which are replaced only when this run is finished.
    Replacement(RunDirectory),
    /// A directory that already has the results of this finished run.
    Finished(RunDirectory),
    File(PathBuf),
    /// A file in the data directory. No path was given, so only a long or interrupted run is saved.
    Autosave(AutosaveSlot),
}

impl Destination {
    pub fn from_data_directory() -> Self {
        Self { target: Target::Autosave(AutosaveDirectory::for_user().create_slot()), _lock: None }
    }

    pub fn from_file(file: &Path) -> Result<Self> {
        Ok(Self { _lock: Some(FileLock::try_acquire(file)?), target: Target::File(file.to_owned()) })
    }

    /// A directory that `run` does not come from. Results that it holds are replaced only if `is_forced`.
    pub fn from_new_directory(path: &Path, run: &Run, is_forced: bool) -> Result<Self> {
        check_holds_no_sweep(path)?;
        create_directory(path)?;
        let directory = RunDirectory::new(path);
        let lock = FileLock::try_acquire(&directory.run_file())?;
        let existing_files = directory.list_result_files();
        for (file, kind) in &existing_files {
            if !is_forced {
                return Err(OutputPathError::ExistingRun(file.clone()).into());
            }
            prepare_output_path(file, *kind, true)?;
        }
        let target =
            if existing_files.is_empty() { Target::Directory(directory) } else { Target::Replacement(directory) };
        let mut destination = Self { target, _lock: Some(lock) };
        destination.save_checkpoint(run)?;
        Ok(destination)
    }

    /// The directory that `run` was resumed from. Results edited by hand are replaced only if `is_forced`.
    pub fn from_source_directory(directory: RunDirectory, run: &Run, is_forced: bool) -> Result<Self> {
        let lock = FileLock::try_acquire(&directory.run_file())?;
        let target = if directory.partial_run_file().exists() {
            Target::Replacement(directory)
        } else if is_forced {
            Target::Directory(directory)
        } else {
            match directory.find_edited_file(run) {
                Some(file) if run.is_finished() => {
                    print_warning(&format!(
                        "{} has changed since ruleswarm wrote it, and is left as it is",
                        file.display()
                    ));
                    Target::Finished(directory)
                }
                Some(file) => return Err(OutputPathError::EditedFile(file).into()),
                None if run.is_finished() && directory.has_final_champion(run) => Target::Finished(directory),
                None => Target::Directory(directory),
            }
        };
        Ok(Self { target, _lock: Some(lock) })
    }

    /// Saves the run, and returns the path that `--resume` takes to continue it.
    pub fn save_checkpoint(&mut self, run: &Run) -> Result<PathBuf> {
        match &mut self.target {
            Target::Directory(directory) => directory.save_checkpoint(run).map(|()| directory.path().to_owned()),
            Target::Replacement(directory) => {
                run.save(&directory.partial_run_file()).map(|()| directory.path().to_owned())
            }
            // Only a `--set` can have changed the run.
            Target::Finished(directory) if run.list_pending_settings().is_empty() => Ok(directory.path().to_owned()),
            Target::Finished(directory) => run.save(&directory.run_file()).map(|()| directory.path().to_owned()),
            Target::File(file) => run.save(file).map(|()| file.clone()),
            Target::Autosave(slot) => slot.save_run(run),
        }
    }

    /// Saves a finished run, and returns its path. `None` if no path was given and no checkpoint was saved.
    pub fn save_results(&mut self, run: &Run, champion: &Champion, front: &[Champion]) -> Result<Option<PathBuf>> {
        match &self.target {
            Target::Autosave(slot) if !slot.is_used() => Ok(None),
            Target::Directory(directory) | Target::Replacement(directory) => {
                let is_replacement = matches!(self.target, Target::Replacement(_));
                let replaces_front = is_replacement || run.scene().evolution.goal == Goal::Front;
                directory.save_results(run, champion, replaces_front.then_some(front))?;
                if !replaces_front && !directory.list_front_files().is_empty() {
                    let front_directory = directory.front_directory();
                    print_warning(&format!(
                        "{} is left as it is, and holds an earlier front",
                        front_directory.display()
                    ));
                }
                Ok(Some(directory.path().to_owned()))
            }
            _ => self.save_checkpoint(run).map(Some),
        }
    }

    /// Saves `run` in the data directory, after a save failed with `cause`. The returned error names the path.
    pub fn save_fallback(&self, run: &Run, cause: Error) -> Error {
        match self.target {
            Target::Autosave(_) => cause,
            _ => {
                CommandError::Save { cause, fallback: AutosaveDirectory::for_user().create_slot().save_run(run).into() }
                    .into()
            }
        }
    }
}
