//! Keeping the runs of an earlier model revision apart from those of the current one.

use std::{fs, io, path::Path};

use super::{RunRecord, Shard, Sweep, error::SweepError, output::list_output_files, record::InputSource};
use crate::{
    Existing, ModelRevision, Result, files,
    study::{
        output_directory::{EXPERIMENT_FILE, RUNS_DIRECTORY, ignore_existing_file, move_file},
        setup::MAP_CHECKSUM_KEY,
    },
};

impl Sweep {
    /// The revision of those of its runs that the current model would not reproduce, if there are any.
    pub fn outdated_revision(&self) -> Option<ModelRevision> {
        self.outdated_revision
    }

    pub(super) fn is_outdated(&self, record: &RunRecord) -> bool {
        self.outdated_revision == Some(record.model_revision)
    }

    /// Fails if it has both outdated runs and runs of another revision.
    pub(super) fn check_single_revision(&self) -> Result<()> {
        let find_record =
            |is_outdated| self.results.iter_records().find(|(_, record)| self.is_outdated(record) == is_outdated);
        if let Some((outdated_id, outdated_record)) = find_record(true)
            && let Some((other_id, other_record)) = find_record(false)
        {
            let error = SweepError::MixedRevisions {
                outdated_path: self.get_record_path(&self.directory, outdated_id),
                outdated_revision: outdated_record.model_revision,
                other_path: self.get_record_path(&self.directory, other_id),
                other_revision: other_record.model_revision,
            };
            return Err(error.into());
        }
        Ok(())
    }

    /// Whether all its runs are finished, are of `revision`, and had the experiment's current inputs.
    pub(crate) fn is_complete_in(&self, revision: ModelRevision) -> bool {
        let mut inputs = self.list_inputs();
        self.list_pending_runs(Shard::ALL).is_empty()
            && self.results.iter_records().all(|(id, record)| {
                // A map's checksum depends on the revision, and `check_inputs` has compared it.
                if let Some(checksum) = record.settings.get(MAP_CHECKSUM_KEY) {
                    inputs[id.point].insert(MAP_CHECKSUM_KEY.to_owned(), checksum.clone());
                }
                record.model_revision == revision
                    && record.check_inputs(&inputs[id.point], InputSource::Experiment).is_ok()
            })
    }

    /// Moves the runs of `revision` into `archive`, which becomes the directory of a separate sweep. The move is
    /// idempotent, so it can be repeated after an interruption, and other shards may perform it concurrently.
    pub(crate) fn archive_runs(&mut self, revision: ModelRevision, archive: &Path) -> Result<()> {
        files::create_directory(&archive.join(RUNS_DIRECTORY))?;
        let copy_experiment =
            |writer: &mut dyn io::Write| writer.write_all(&fs::read(self.directory.join(EXPERIMENT_FILE))?);
        ignore_existing_file(files::write_file_atomically(
            &archive.join(EXPERIMENT_FILE),
            Existing::Keep,
            copy_experiment,
        ))?;
        if self.results.iter_records().all(|(_, record)| record.model_revision == revision) {
            for file_name in list_output_files(self.results.experiment().subject) {
                move_file(&self.directory.join(&file_name), &archive.join(&file_name))?;
            }
        }
        for (id, _) in self.results.iter_records() {
            // Read again, since another shard may have moved the file and saved a new run under its name.
            if self.read_record(id)?.is_some_and(|record| record.model_revision == revision) {
                move_file(&self.get_record_path(&self.directory, id), &self.get_record_path(archive, id))?;
            }
        }
        self.results.remove_revision(revision);
        self.outdated_revision = self.results.find_outdated_revision();
        Ok(())
    }
}
