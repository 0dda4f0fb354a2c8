//! The layout of a study's output directory, and the checks that protect what it already contains.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::{Error, ModelRevision, Result, error::InputError, evolve::store::RunDirectory};

/// A sweep's copy of its experiment.
pub(crate) const EXPERIMENT_FILE: &str = "sweep.ron";
/// A sweep's subdirectory with one file for each finished run.
pub(crate) const RUNS_DIRECTORY: &str = "runs";
/// The subdirectory in which `reproduce rescue` saves its state until the report is written.
pub(crate) const PROGRESS_DIRECTORY: &str = "reproduce-progress";
/// The built-in experiments of `reproduce swarm`, each of which is run in a subdirectory of its name. The largest come
/// first, and the others reuse their runs.
pub(crate) const SWARM_PAPER_EXPERIMENTS: [&str; 4] = ["crossover", "wildcards", "parsimony", "survival"];
const ARCHIVE_PREFIX: &str = "model-revision-";

#[derive(Debug, thiserror::Error)]
pub(crate) enum OutputDirectoryError {
    #[error("the directory holds a run of `evolve`; choose another directory")]
    ContainsEvolution,
    #[error("the directory holds the sweeps of another command; choose another directory")]
    ContainsSweeps,
    #[error("the directory holds an unfinished `reproduce rescue`; choose another directory")]
    ContainsRescueProgress,
    #[error("the directory already holds a {file_name}; choose another directory")]
    ContainsFile { file_name: String },
    #[error(
        "the report would replace this file, which another program wrote or someone edited; move or delete it, and \
         run the command again"
    )]
    ForeignFile,
    #[error("cannot move {} here, since a different file exists; move either away", source_path.display())]
    MoveConflict { source_path: PathBuf },
}

impl InputError for OutputDirectoryError {}

/// Whether a single sweep was started in `directory`.
pub(crate) fn contains_sweep(directory: &Path) -> bool {
    directory.join(EXPERIMENT_FILE).is_file()
}

/// Whether all the sweeps of `reproduce swarm` were started in `directory`.
pub(crate) fn contains_swarm_paper(directory: &Path) -> bool {
    SWARM_PAPER_EXPERIMENTS.iter().all(|name| contains_sweep(&directory.join(name)))
}

/// Whether either was started in `directory`.
pub(crate) fn contains_sweep_set(directory: &Path) -> bool {
    contains_sweep(directory) || contains_swarm_paper(directory)
}

/// Fails if `directory` is that of an evolution's run, of a sweep, or of `reproduce swarm`.
pub(crate) fn check_holds_no_run_or_sweep(directory: &Path) -> Result<()> {
    if RunDirectory::new(directory).run_file().exists() {
        return Err(OutputDirectoryError::ContainsEvolution.at(directory.display()));
    }
    check_holds_no_sweep(directory)
}

/// Fails if `directory` is that of a sweep, or of `reproduce swarm`.
pub(crate) fn check_holds_no_sweep(directory: &Path) -> Result<()> {
    if contains_sweep_set(directory) {
        return Err(OutputDirectoryError::ContainsSweeps.at(directory.display()));
    }
    Ok(())
}

/// As [`check_holds_no_run_or_sweep`], and also fails if `directory` is that of an unfinished `reproduce rescue`.
pub(crate) fn check_holds_no_other_job(directory: &Path) -> Result<()> {
    if directory.join(PROGRESS_DIRECTORY).exists() {
        return Err(OutputDirectoryError::ContainsRescueProgress.at(directory.display()));
    }
    check_holds_no_run_or_sweep(directory)
}

/// Fails if `directory` has an entry called `file_name`.
pub(crate) fn check_file_absent(directory: &Path, file_name: &str) -> Result<()> {
    if directory.join(file_name).exists() {
        return Err(OutputDirectoryError::ContainsFile { file_name: file_name.to_owned() }.at(directory.display()));
    }
    Ok(())
}

/// Fails if the file at `path` exists and `is_generated` does not recognise it.
pub(crate) fn check_replaceable(path: &Path, is_generated: impl FnOnce(&Path) -> bool) -> Result<()> {
    if path.exists() && !is_generated(path) {
        return Err(OutputDirectoryError::ForeignFile.at(path.display()));
    }
    Ok(())
}

/// Treats a write that failed because its file exists as a success. Concurrent shards write the same file, and the
/// first one wins.
pub(crate) fn ignore_existing_file(write_result: Result<()>) -> Result<()> {
    match write_result {
        Err(Error::Write { cause, .. }) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        other => other,
    }
}

/// The subdirectory of `directory` for the runs of `revision`.
pub(crate) fn get_archive_path(directory: &Path, revision: ModelRevision) -> PathBuf {
    directory.join(format!("{ARCHIVE_PREFIX}{revision}"))
}

/// The sorted names of the subdirectories of `directory` that hold the runs of earlier model revisions.
pub(crate) fn list_archive_names(directory: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(directory) else { return Vec::new() };
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    names
        .filter(|name| name.starts_with(ARCHIVE_PREFIX) && contains_sweep_set(&directory.join(name)))
        .sorted()
        .collect()
}

/// Renames `source` to `target`, unless `source` no longer exists. Fails if `target` exists with other contents.
pub(crate) fn move_file(source: &Path, target: &Path) -> Result<()> {
    if let (Ok(target_bytes), Ok(source_bytes)) = (fs::read(target), fs::read(source))
        && target_bytes != source_bytes
    {
        return Err(OutputDirectoryError::MoveConflict { source_path: source.to_owned() }.at(target.display()));
    }
    match fs::rename(source, target) {
        Err(cause) if source.exists() => Err(Error::from_write_failure(target, cause)),
        _ => Ok(()),
    }
}
