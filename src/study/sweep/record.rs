//! The saved result of one run of a sweep.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::{
    ModelRevision, Result,
    error::InputError,
    evolve::Scene,
    files::{FileKind, FormatVersion, PROGRAM},
    parameter::Settings,
    study::setup::{Inputs, MAP_CHECKSUM_KEY, Measure, RunSummary, Setup, Subject, normalise_inputs},
};

/// Every measure is below this value.
const MEASURE_LIMIT: f64 = 1e12;

/// The source of the inputs against which a record is checked.
#[derive(Clone, Copy, Debug, strum::Display)]
pub(super) enum InputSource {
    #[strum(to_string = "the experiment now")]
    Experiment,
    #[strum(to_string = "its point's first run")]
    FirstRunOfPoint,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RecordError {
    #[error("seed: expected {expected} from the file name, found {found}")]
    Seed { expected: u64, found: u64 },
    #[error("{}: must be at least 0 and below {MEASURE_LIMIT:e}, not {value}", <&str>::from(measure))]
    OutOfRange { measure: Measure, value: f64 },
    #[error("traces, {}: expected {step_count} values, one for each step, found {value_count}", <&str>::from(measure))]
    TraceLength { measure: Measure, step_count: usize, value_count: usize },
    #[error("the run's settings differ: it ran with {key} {recorded}, and {input_source} has {expected}")]
    ChangedInput { key: String, recorded: String, expected: String, input_source: InputSource },
    #[error(
        "the run's map differs: it ran with map_checksum {checksum}, and the map or scenario of {city} has changed"
    )]
    ChangedMap { checksum: String, city: String },
    #[error(
        "the run is of model revision {0}, and revision {current} gives another result for its seed",
        current = ModelRevision::CURRENT
    )]
    OutdatedRevision(ModelRevision),
}

impl InputError for RecordError {}

/// The identity of one run of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunId {
    /// The index of its point in the grid.
    pub point: usize,
    /// Its seed.
    pub seed: u64,
}

/// The program and the model revision that computed a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RunOrigin {
    /// The program's name and version.
    pub program: String,
    /// The revision of its simulation models.
    pub model_revision: ModelRevision,
}

impl RunOrigin {
    /// The running program.
    pub fn current() -> Self {
        Self { program: PROGRAM.to_owned(), model_revision: ModelRevision::CURRENT }
    }
}

impl fmt::Display for RunOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (model revision {})", self.program, self.model_revision)
    }
}

/// A finished run with all its inputs, as saved in a sweep's `runs` directory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Outcome")]
pub struct RunRecord {
    version: FormatVersion<{ FileKind::Outcome.latest_version() }>,
    /// The name and version of the program that computed it.
    pub program: String,
    /// The revision of that program's simulation models.
    #[serde(default)]
    pub model_revision: ModelRevision,
    /// Its seed.
    pub seed: u64,
    /// The value of every setting as text, by key, with the checksums of any map and trained rules.
    pub settings: BTreeMap<String, String>,
    /// Its measures.
    pub summary: RunSummary,
}

impl RunRecord {
    pub(super) fn new(seed: u64, inputs: Inputs, summary: RunSummary) -> Self {
        let RunOrigin { program, model_revision } = RunOrigin::current();
        Self { version: FormatVersion, program, model_revision, seed, settings: inputs, summary }
    }

    /// Validates a record that was read from the file of run `id`.
    pub(super) fn validate_contents(&self, id: RunId) -> std::result::Result<(), RecordError> {
        if self.seed != id.seed {
            return Err(RecordError::Seed { expected: id.seed, found: self.seed });
        }
        let check_range = |measure: Measure, value: f64| {
            if (0.0..MEASURE_LIMIT).contains(&value) { Ok(()) } else { Err(RecordError::OutOfRange { measure, value }) }
        };
        for (&measure, &value) in &self.summary.results {
            check_range(measure, value)?;
        }
        for (&measure, trace) in &self.summary.traces {
            for &value in &trace.values {
                check_range(measure, value)?;
            }
            let (step_count, value_count) = (trace.steps.len(), trace.values.len());
            if step_count != value_count {
                return Err(RecordError::TraceLength { measure, step_count, value_count });
            }
        }
        Ok(())
    }

    /// Fails unless it ran with `inputs`, in any spelling.
    pub(super) fn check_inputs(
        &self,
        inputs: &Inputs,
        input_source: InputSource,
    ) -> std::result::Result<(), RecordError> {
        if self.settings == *inputs {
            return Ok(());
        }
        let normalised_inputs = normalise_inputs(inputs);
        for (key, value) in normalise_inputs(&self.settings) {
            if normalised_inputs.get(&key) != Some(&value) {
                let recorded = self.settings[&key].clone();
                let expected = inputs.get(&key).map_or("nothing", String::as_str).to_owned();
                return Err(RecordError::ChangedInput { key, recorded, expected, input_source });
            }
        }
        Ok(())
    }

    /// Fails if it ran on another map or scenario than that of `setup`, by the checksum of its own model revision.
    pub(super) fn check_map(&self, setup: &Setup) -> std::result::Result<(), RecordError> {
        if let Some(checksum) = self.settings.get(MAP_CHECKSUM_KEY)
            && let Some(city) = setup.city()
            && city.is_imported()
            && !city.matches_checksum(checksum, self.model_revision)
        {
            return Err(RecordError::ChangedMap { checksum: checksum.clone(), city: city.name().to_owned() });
        }
        Ok(())
    }

    /// The scene of an evolution's run, from its recorded settings.
    pub(super) fn restore_scene(&self) -> Result<Scene> {
        let mut scene = Scene::default();
        for (key, value) in &self.settings {
            scene.set(key, value)?;
        }
        Ok(scene)
    }

    /// Whether the current model gives the same result for this run of `subject`.
    pub(super) fn is_reproducible(&self, subject: Subject) -> bool {
        let is_unchanged = |scene: Scene| scene.to_mission().is_unchanged_since(self.model_revision);
        self.model_revision == ModelRevision::CURRENT
            || subject == Subject::Evolution && self.restore_scene().is_ok_and(is_unchanged)
    }
}
