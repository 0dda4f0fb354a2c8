//! The files that `rescue train` writes for one `--out`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Error, Existing, ModelRevision, Result,
    cli::{
        error::{CommandError, OutputPathError},
        output::print_message,
        output_files::{prepare_output_path, save_in_data_directory},
        progress::show_loading,
    },
    files::{self, FileKind, FileLock, FileTransaction, RonFile},
    rescue::training::{ClassifierSet, Training},
};

/// The paths of a training's files, locked against other processes.
pub struct TrainingFiles {
    /// The best checkpoint's classifier set.
    pub rules_file: PathBuf,
    /// The same classifiers as a table.
    pub csv_file: PathBuf,
    /// The whole training, for `--resume`.
    pub training_file: PathBuf,
    /// The autosave of an unfinished training that will replace the other files.
    partial_training_file: PathBuf,
    /// Whether autosaves go to `partial_training_file`.
    is_replacement: bool,
    _lock: FileLock,
}

/// `rules_file` without a final `.ron`, followed by `suffix`.
fn derive_path(rules_file: &Path, suffix: &str) -> PathBuf {
    let has_ron_extension = rules_file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if has_ron_extension { rules_file.with_extension(suffix) } else { rules_file.with_added_extension(suffix) }
}

impl TrainingFiles {
    /// Checks and locks the paths that derive from `rules_file`. Fails on an existing file unless `may_exist`.
    pub fn prepare_paths(rules_file: &Path, may_exist: bool) -> Result<Self> {
        let csv_file = derive_path(rules_file, "classifiers.csv");
        let training_file = derive_path(rules_file, "training.ron");
        let partial_training_file = derive_path(rules_file, "training.partial.ron");
        prepare_output_path(rules_file, Some(FileKind::Classifiers), may_exist)?;
        prepare_output_path(&csv_file, None, may_exist)?;
        let lock = FileLock::try_acquire(&training_file)?;
        prepare_output_path(&training_file, Some(FileKind::Training), may_exist)?;
        prepare_output_path(&partial_training_file, Some(FileKind::Training), may_exist)?;
        let is_replacement =
            [rules_file, &csv_file, &training_file, &partial_training_file].iter().any(|file| file.exists());
        Ok(Self {
            rules_file: rules_file.to_owned(),
            csv_file,
            training_file,
            partial_training_file,
            is_replacement,
            _lock: lock,
        })
    }

    /// Reads the training to continue. Unless `is_forced`, fails if the rules or CSV file was edited.
    pub fn open_training(&mut self, is_forced: bool) -> Result<Training> {
        self.is_replacement = self.partial_training_file.exists();
        if self.is_replacement {
            print_message(&format!(
                "Continuing {}, which replaces the earlier files when it finishes. Delete it to resume the earlier training.",
                self.partial_training_file.display()
            ));
            return Training::open(&self.partial_training_file);
        }
        let training = match self.open_legacy_training() {
            Some(training) => training,
            None => show_loading(&self.training_file, || Training::open(&self.training_file))?,
        };
        match self.find_edited_file(&training) {
            Some(file) if !is_forced => Err(OutputPathError::EditedFile(file.to_owned()).into()),
            _ => Ok(training),
        }
    }

    /// The training that release 0.1.0 saved for this `--out`, if `training_file` does not exist. That release
    /// truncated the name at its last dot, whatever followed.
    fn open_legacy_training(&self) -> Option<Training> {
        if self.training_file.exists() {
            return None;
        }
        let legacy_file = self.rules_file.with_extension("training.ron");
        let training = Training::open(&legacy_file).ok()?;
        if training.rules().provenance.model_revision != ModelRevision::FIRST {
            return None;
        }
        print_message(&format!("Continuing {} as {}.", legacy_file.display(), self.training_file.display()));
        Some(training)
    }

    /// The rules or CSV file, if it exists and matches no checkpoint of `training`.
    fn find_edited_file(&self, training: &Training) -> Option<&Path> {
        let checkpoints = training.checkpoints();
        if self.rules_file.exists() {
            let source = RonFile::read(&self.rules_file).ok().filter(|source| !source.has_comments());
            let saved_rules = source.and_then(|source| source.parse_as::<ClassifierSet>(FileKind::Classifiers).ok());
            let is_unedited = saved_rules
                .is_some_and(|rules| checkpoints.iter().any(|checkpoint| checkpoint.rules.is_equivalent_to(&rules)));
            if !is_unedited {
                return Some(&self.rules_file);
            }
        }
        if let Ok(csv) = fs::read(&self.csv_file)
            && !checkpoints.iter().any(|checkpoint| checkpoint.rules.is_exported_as(&csv))
        {
            return Some(&self.csv_file);
        }
        None
    }

    fn get_autosave_path(&self) -> &Path {
        if self.is_replacement { &self.partial_training_file } else { &self.training_file }
    }

    /// Saves an unfinished training.
    pub fn autosave_training(&self, training: &Training) -> Result<()> {
        training.save(self.get_autosave_path(), Existing::Replace)
    }

    /// Deletes the autosave of a training that cannot learn.
    pub fn discard_autosave(&self) -> Result<()> {
        files::remove_file(self.get_autosave_path())
    }

    /// Writes all three files. No earlier file is replaced until all new ones are written.
    pub fn save_results(&self, training: &Training, best_rules: &ClassifierSet) -> Result<()> {
        let mut transaction = FileTransaction::default();
        transaction.stage_file(&self.training_file, |path| training.save(path, Existing::Replace))?;
        transaction.stage_file(&self.rules_file, |path| best_rules.save(path, Existing::Replace))?;
        transaction.stage_file(&self.csv_file, |path| best_rules.export_csv(path, Existing::Replace))?;
        transaction.commit()?;
        if self.partial_training_file.exists() { files::remove_file(&self.partial_training_file) } else { Ok(()) }
    }

    /// Saves `training` and its best rules in the data directory, after a save failed with `cause`. Their names are
    /// those that `--out NAME.ron --resume` expects. The returned error names the path.
    pub fn save_fallback(&self, training: &Training, cause: Error) -> Error {
        let title = self.rules_file.file_stem().unwrap_or_default().to_string_lossy();
        let save = |path: &Path| {
            training.save(path, Existing::Replace)?;
            let rules_file = path.with_extension("").with_extension("ron");
            training.find_best_checkpoint().map_or(Ok(()), |best| best.rules.save(&rules_file, Existing::Replace))
        };
        CommandError::Save { cause, fallback: save_in_data_directory("trainings", &title, "training.ron", save) }.into()
    }
}
