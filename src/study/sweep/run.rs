//! Computing a sweep's pending runs.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::{RunId, RunRecord, Shard, Sweep};
use crate::{
    Cancel, Existing, Result,
    files::{self, FileKind},
    study::{output_directory::RUNS_DIRECTORY, setup::Setup, worker_pool::WorkerPool},
};

impl Sweep {
    /// The runs of `shard` that are not finished, ordered by seed and then by point.
    pub fn list_pending_runs(&self, shard: Shard) -> Vec<RunId> {
        let point_count = self.results.grid().points.len();
        let mut ids = Vec::new();
        for (seed_index, seed) in self.results.experiment().seed_range().enumerate() {
            for point in 0..point_count {
                let id = RunId { point, seed };
                if shard.contains_run(seed_index, point, point_count) && self.results.get_record(id).is_none() {
                    ids.push(id);
                }
            }
        }
        ids
    }

    /// Opens the setups, and checks that the sweep can continue with them and overwrite nothing in its directory.
    pub(crate) fn check_can_run(&mut self) -> Result<()> {
        if self.setups.is_empty() {
            self.setups = self.results.experiment().build_setups()?.into();
        }
        self.check_inputs()?;
        self.results.check_replaceable_files(&self.directory)
    }

    /// The estimated work of the pending runs of `shard`, in the ticks of [`Cancel::work`]. It excludes the runs that
    /// will be copied from `earlier_sweeps`.
    pub(crate) fn count_pending_ticks(&self, shard: Shard, earlier_sweeps: &[Self]) -> u64 {
        let inputs = self.list_inputs();
        let mut ids = self.list_pending_runs(shard);
        for earlier in earlier_sweeps {
            let (earlier_inputs, earlier_seeds) = (earlier.list_inputs(), earlier.results.experiment().seed_range());
            ids.retain(|id| !(earlier_seeds.contains(&id.seed) && earlier_inputs.contains(&inputs[id.point])));
        }
        let tick_counts = self.setups.iter().map(Setup::count_ticks).collect_vec();
        ids.iter().map(|id| tick_counts[id.point]).fold(0, u64::saturating_add)
    }

    /// Computes and saves the pending runs of `shard` until cancelled, and calls `on_record` after each. A run that one
    /// of `earlier_sweeps` has is copied from there.
    pub(crate) fn run_pending(
        &mut self,
        shard: Shard,
        earlier_sweeps: &[Self],
        worker_pool: WorkerPool,
        cancel: &Cancel,
        on_record: impl Fn(RunId, &Arc<RunRecord>) + Sync,
    ) -> Result<()> {
        let (grid, inputs) = (self.results.grid(), self.list_inputs());
        let has_many_cities = self.results.experiment().has_many_cities(grid);
        let compute_record = |RunId { point, seed }| -> Result<Option<Arc<RunRecord>>> {
            if cancel.is_cancelled() {
                return Ok(None);
            }
            if let Some(record) =
                earlier_sweeps.iter().find_map(|sweep| sweep.results.find_record(&inputs[point], seed))
            {
                return Ok(Some(record.clone()));
            }
            let setup =
                if has_many_cities { self.setups[point].clone_without_cache() } else { self.setups[point].clone() };
            let summary = setup
                .run(seed, cancel)
                .map_err(|error| error.at(format!("{}, seed {seed}", grid.format_point_name(point))))?;
            Ok(summary.map(|summary| Arc::new(RunRecord::new(seed, inputs[point].clone(), summary))))
        };

        let new_records = Mutex::new(Vec::new());
        let pool_result = worker_pool.run_tasks(&self.list_pending_runs(shard), |&id| {
            if let Some(record) = compute_record(id)? {
                self.save_record(id, &record)?;
                on_record(id, &record);
                new_records.lock().expect("no thread panics with the lock").push((id, record));
            }
            Ok(())
        });
        // The runs that finished before an error remain valid.
        self.results.insert_records(new_records.into_inner().expect("no thread panics with the lock"));
        pool_result?;
        if cancel.is_cancelled() {
            return Ok(());
        }
        self.read_new_records()?;
        self.check_single_revision()?;
        self.check_inputs()
    }

    fn save_record(&self, id: RunId, record: &RunRecord) -> Result<()> {
        files::create_directory(&self.directory.join(RUNS_DIRECTORY))?;
        files::save_file(&self.get_record_path(&self.directory, id), Existing::Replace, FileKind::Outcome, 2, record)
    }
}
