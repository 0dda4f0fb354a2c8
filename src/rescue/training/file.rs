//! Reading and writing a `Training` file.

use std::path::Path;

use super::{Performance, Training, error::TrainingError};
use crate::{
    Result,
    files::{self, Existing, FileKind},
};

/// The exclusive limit on a score in a file.
const SCORE_LIMIT: f64 = 1e6;

impl Training {
    /// Reads and validates a `Training` file. [`Self::train`] continues it.
    pub fn open(path: &Path) -> Result<Self> {
        files::open_file(path, FileKind::Training, |training: Self| training.validate_contents().map(|()| training))
    }

    /// Writes a `Training` file: the current rules, the learning curve and every checkpoint.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        files::save_file(path, existing, FileKind::Training, 2, self)
    }

    fn validate_contents(&self) -> Result<()> {
        for checkpoint in self.checkpoints() {
            checkpoint.rules.validate()?;
        }
        self.rules().validate()?;

        let (episode_count, entry_count) =
            (self.rules().provenance.episode_count as usize, self.learning_curve().len());
        if entry_count != episode_count {
            return Err(TrainingError::CurveLength { episode_count, entry_count }.into());
        }
        let validations = self.checkpoints().iter().map(|checkpoint| &checkpoint.validation);
        for &Performance { score, alive_share } in self.learning_curve().iter().chain(validations) {
            if !(0.0..SCORE_LIMIT).contains(&score) {
                return Err(TrainingError::Score { score, limit: SCORE_LIMIT }.into());
            }
            if !(0.0..=1.0).contains(&alive_share) {
                return Err(TrainingError::AliveShare(alive_share).into());
            }
        }
        Ok(())
    }
}
