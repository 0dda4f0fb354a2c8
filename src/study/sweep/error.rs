//! The reasons why a directory cannot be opened or continued as a sweep.

use std::path::PathBuf;

use super::record::RecordError;
use crate::{Error, ModelRevision, error::InputError};

#[derive(Debug, thiserror::Error)]
pub(super) enum SweepError {
    #[error("no sweep was started in this directory")]
    NotFound,
    #[error("{cause}\nDelete the file, and the sweep repeats that run.")]
    InvalidRecord { cause: Error },
    #[error("{cause}; keep such runs in separate directories")]
    IncompatibleRecord { cause: RecordError },
    #[error(
        "the directory holds another experiment, {title:?}, which differs in {}; choose another directory",
        differences.join(", ")
    )]
    DifferentExperiment { title: String, differences: Vec<String> },
    #[error(
        "the directory holds runs of seed {seed}, outside the seeds {first_seed} to {last_seed}; include that seed, or \
         choose another directory"
    )]
    ExcludedSeed { seed: u64, first_seed: u64, last_seed: u64 },
    #[error(
        "the file was written or edited by hand, and other seeds or another title would replace it; change them in \
         the file, or choose another directory"
    )]
    HandwrittenExperiment,
    #[error(
        "{} is of model revision {outdated_revision} and {} is of model revision {other_revision}, and results of \
         different revisions are never pooled; keep them in separate directories, or run the sweep again, which moves \
         the older runs into a subdirectory",
        outdated_path.display(),
        other_path.display()
    )]
    MixedRevisions {
        outdated_path: PathBuf,
        outdated_revision: ModelRevision,
        other_path: PathBuf,
        other_revision: ModelRevision,
    },
}

impl InputError for SweepError {}
