//! The finished runs of an experiment, and their means and paired differences.

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;

use super::{
    experiment::Experiment,
    grid::ParameterGrid,
    record::{InputSource, RecordError, RunId, RunOrigin, RunRecord},
};
use crate::{
    ModelRevision, Result,
    statistics::{Estimate, PairedDifference},
    study::{
        comparison::SampleSeries,
        setup::{Inputs, Measure, Setup, Subject},
    },
};

/// The progress of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunCounts {
    /// The number of finished runs.
    pub finished: usize,
    /// The number of points times the number of seeds.
    pub total: usize,
}

/// An experiment with its finished runs. Its means and differences are in display units, so shares are percentages.
#[derive(Clone, Debug)]
pub struct SweepResults {
    experiment: Experiment,
    grid: ParameterGrid,
    records: BTreeMap<RunId, Arc<RunRecord>>,
}

impl SweepResults {
    /// The results of `experiment` before any run.
    pub(super) fn new(experiment: Experiment) -> Result<Self> {
        Ok(Self { grid: experiment.build_saved_grid()?, experiment, records: BTreeMap::new() })
    }

    pub(super) fn insert_records(&mut self, records: impl IntoIterator<Item = (RunId, Arc<RunRecord>)>) {
        self.records.extend(records);
    }

    pub(super) fn remove_revision(&mut self, revision: ModelRevision) {
        self.records.retain(|_, record| record.model_revision != revision);
    }

    /// The experiment that the runs belong to.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The experiment's points.
    pub fn grid(&self) -> &ParameterGrid {
        &self.grid
    }

    /// The numbers of finished runs and of all runs.
    pub fn count_runs(&self) -> RunCounts {
        RunCounts { finished: self.records.len(), total: self.grid.points.len() * self.experiment.seed_count as usize }
    }

    /// The record of run `id`, if it is finished.
    pub fn get_record(&self, id: RunId) -> Option<&Arc<RunRecord>> {
        self.records.get(&id)
    }

    /// Every finished run, by point and then by seed.
    pub fn iter_records(&self) -> impl Iterator<Item = (RunId, &RunRecord)> {
        self.records.iter().map(|(&id, record)| (id, &**record))
    }

    /// The finished runs of `point`, by seed.
    pub fn iter_point_records(&self, point: usize) -> impl Iterator<Item = &RunRecord> {
        self.records.range(RunId { point, seed: 0 }..=RunId { point, seed: u64::MAX }).map(|(_, record)| &**record)
    }

    /// A finished run with exactly these `inputs` and `seed`, at any point.
    pub(super) fn find_record(&self, inputs: &Inputs, seed: u64) -> Option<&Arc<RunRecord>> {
        let mut records = (0..self.grid.points.len()).filter_map(|point| self.get_record(RunId { point, seed }));
        records.find(|record| record.settings == *inputs)
    }

    /// The distinct origins of its runs.
    pub fn list_origins(&self) -> Vec<RunOrigin> {
        let origins = self.records.values().map(|record| (record.model_revision, &record.program)).sorted().dedup();
        origins.map(|(model_revision, program)| RunOrigin { program: program.clone(), model_revision }).collect()
    }

    /// The earliest revision that has a run which the current model would not reproduce.
    pub(super) fn find_outdated_revision(&self) -> Option<ModelRevision> {
        // The runs of one point and revision share their settings, so the first of them is representative.
        let mut first_records = BTreeMap::new();
        for (id, record) in self.iter_records() {
            first_records.entry((record.model_revision, id.point)).or_insert(record);
        }
        let outdated = first_records.into_values().find(|record| !record.is_reproducible(self.experiment.subject))?;
        Some(outdated.model_revision)
    }

    /// The value of `measure` in each finished run of `point` that has one.
    pub fn list_display_values(&self, point: usize, measure: Measure) -> Vec<f64> {
        self.iter_point_records(point)
            .map(|record| record.summary.get_display_value(measure))
            .filter(|value| value.is_finite())
            .collect()
    }

    /// The mean of `measure` at `point`. `None` until a run has a value for it.
    pub fn estimate_mean(&self, point: usize, measure: Measure) -> Option<Estimate> {
        let values = self.list_display_values(point, measure);
        (!values.is_empty()).then(|| Estimate::of(values))
    }

    /// For each seed of the experiment, the mean of `measure` over `points`. It is missing unless all of them have a
    /// value for that seed, so that an unfinished sweep does not favour its fast points.
    pub fn extract_series(&self, points: &[usize], measure: Measure) -> SampleSeries {
        let average_points = |seed| {
            let get_value = |&point: &usize| match self.get_record(RunId { point, seed }) {
                Some(record) => record.summary.get_display_value(measure),
                None => f64::NAN,
            };
            points.iter().map(get_value).sum::<f64>() / points.len() as f64
        };
        self.experiment.seed_range().map(average_points).collect()
    }

    /// The paired difference in `measure`: the mean over `points` minus the mean over `baseline_points`, seed by seed.
    pub fn compute_paired_difference(
        &self,
        points: &[usize],
        baseline_points: &[usize],
        measure: Measure,
    ) -> PairedDifference {
        self.extract_series(points, measure).compute_paired_difference(&self.extract_series(baseline_points, measure))
    }

    /// The setup that repeats run `id`. A finished evolution's comes from its record, and needs no scene file. Fails if
    /// the model or the setup's files have changed since the run.
    pub fn restore_setup(&self, id: RunId) -> Result<Setup> {
        let subject = self.experiment.subject;
        let restore = || -> Result<Setup> {
            let Some(record) = self.get_record(id) else {
                return Ok(self.experiment.build_setups()?.swap_remove(id.point));
            };
            if !record.is_reproducible(subject) {
                return Err(RecordError::OutdatedRevision(record.model_revision).into());
            }
            if subject == Subject::Evolution {
                return Ok(Setup::Evolution(record.restore_scene()?.checked()?.into()));
            }
            let setup = self.experiment.build_setups()?.swap_remove(id.point);
            record.check_inputs(&setup.list_inputs(), InputSource::Experiment)?;
            Ok(setup)
        };
        restore().map_err(|error| error.at(format!("cannot repeat the run of seed {}", id.seed)))
    }
}
