//! A population of classifiers with its settings and provenance, and its file format.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{TrainingSettings, TrainingTask, encoding::InputEncoding};
use crate::{
    Key, ModelRevision, Result, StreamPurpose,
    error::InputError,
    files::{self, Existing, FileKind, FormatVersion, PROGRAM},
    rescue::RescueSettings,
    xcs::{Classifier, Condition, Input, Xcs},
};

const MAX_NUMEROSITY: u32 = 100_000;
const MAX_TOTAL_NUMEROSITY: u64 = 1_000_000;
/// The exclusive limit on the magnitude of a classifier's prediction, error, fitness and action set size.
const STATISTIC_LIMIT: f32 = 1e9;

/// Why the classifiers in a file are invalid.
#[derive(Debug, thiserror::Error)]
enum ClassifierError {
    #[error("condition: expected {expected_bit_count} symbols for settings.ranges, found {bit_count}")]
    ConditionLength { expected_bit_count: usize, bit_count: usize },
    #[error("action: must be below largest_team ({max_team_size}), not {action}; action 0 sends a team of 1")]
    Action { action: u8, max_team_size: u32 },
    #[error("numerosity: must be from 1 to {MAX_NUMEROSITY}, not {0}")]
    Numerosity(u32),
    #[error("prediction: must have a magnitude below {STATISTIC_LIMIT}, not {0}")]
    Prediction(f32),
    #[error("{key}: must be at least 0 and below {STATISTIC_LIMIT}, not {value}")]
    Statistic { key: &'static str, value: f32 },
    #[error("classifiers: the numerosities must add up to at most {MAX_TOTAL_NUMEROSITY}, not {0}")]
    TotalNumerosity(u64),
}

impl InputError for ClassifierError {}

/// How a classifier set was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Provenance {
    /// The name and version of the program that last trained it.
    pub program: String,
    /// The model revision of its latest training disasters.
    #[serde(default)]
    pub model_revision: ModelRevision,
    /// Each earlier revision that it was trained under, with the episode count at the end of that revision.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_revisions: Vec<(ModelRevision, u32)>,
    /// The seed of the training.
    pub seed: u64,
    /// The name and settings of each training city.
    pub cities: Vec<(String, RescueSettings)>,
    /// The checksum of each training city that is an imported map.
    #[serde(rename = "maps", default, skip_serializing_if = "Vec::is_empty")]
    pub map_checksums: Vec<String>,
    /// The number of disasters that it has learned from.
    #[serde(rename = "episodes")]
    pub episode_count: u32,
    /// The number of decisions that it made in those disasters.
    #[serde(rename = "decisions")]
    pub decision_count: u32,
}

/// Trained dispatch rules: the contents of a `Classifiers` file.
///
/// To dispatch with them, see [`Method::from_classifiers`](crate::rescue::dispatch::Method::from_classifiers). After
/// changing a field, call [`Self::validate`]: dispatching with or exporting an invalid set may panic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Classifiers")]
pub struct ClassifierSet {
    version: FormatVersion<{ FileKind::Classifiers.latest_version() }>,
    /// The settings of the training. They define the meaning of each condition bit and action.
    pub settings: TrainingSettings,
    /// The cities, seed and length of the training.
    #[serde(rename = "origin")]
    pub provenance: Provenance,
    /// The macroclassifiers. Action `n` sends a team of `n + 1`.
    pub classifiers: Vec<Classifier>,
}

impl ClassifierSet {
    /// A set without classifiers, stamped with the current program and model revision. `settings` must be valid.
    pub(crate) fn new(settings: TrainingSettings, provenance: Provenance) -> Self {
        Self {
            version: FormatVersion,
            settings,
            provenance: Provenance {
                program: PROGRAM.to_owned(),
                model_revision: ModelRevision::CURRENT,
                ..provenance
            },
            classifiers: Vec::new(),
        }
    }

    /// The trained rules for `task` that ship with the program: `xcs-paper`, `xcs-extended` or `xcs-fire`.
    pub fn load_shipped(task: TrainingTask) -> Arc<Self> {
        fn parse_shipped(text: &str) -> Arc<ClassifierSet> {
            Arc::new(files::parse_ron(text).expect("the shipped files are valid"))
        }
        static PAPER: LazyLock<Arc<ClassifierSet>> =
            LazyLock::new(|| parse_shipped(include_str!("../../../../assets/rules/xcs-paper.ron")));
        static EXTENDED: LazyLock<Arc<ClassifierSet>> =
            LazyLock::new(|| parse_shipped(include_str!("../../../../assets/rules/xcs-extended.ron")));
        static FIRE: LazyLock<Arc<ClassifierSet>> =
            LazyLock::new(|| parse_shipped(include_str!("../../../../assets/rules/xcs-fire.ron")));
        Arc::clone(match task {
            TrainingTask::Paper => &PAPER,
            TrainingTask::Extended => &EXTENDED,
            TrainingTask::Fire => &FIRE,
        })
    }

    /// The paper's control, `random-rules`: a full, untrained population drawn from `seed`. Each classifier covers a
    /// random input, and has a random action and prediction.
    pub fn generate_random(seed: u64) -> Self {
        let settings = TrainingSettings { min_experience: 0, ..TrainingSettings::from_preset(TrainingTask::Paper) };
        let mut rules = Self::new(settings, Provenance { seed, ..Provenance::default() });
        let encoding = rules.create_encoding();
        let mut rng = Key::new(seed, StreamPurpose::Learning).rng();
        for _ in 0..settings.xcs.population {
            let mut input: Input = 0;
            for field in &encoding.fields {
                input |= field.range_codes[rng.random_range(0..=field.range_codes.len() - 1)];
            }
            let mut care_mask: Input = 0;
            for bit_index in 0..encoding.bit_count() {
                care_mask |= Input::from(!rng.random_bool(settings.xcs.wildcard_probability)) << bit_index;
            }
            rules.classifiers.push(Classifier {
                condition: Condition::new(input, care_mask, encoding.bit_count()),
                action: rng.random_range(0..settings.max_team_size as u8),
                prediction: rng.random_range(0.0..100.0),
                error: settings.xcs.initial_error as f32,
                fitness: 0.0,
                experience: 0,
                numerosity: 1,
                set_size: 1.0,
                last_bred: 0,
            });
        }
        rules
    }

    /// Reads and validates a `Classifiers` file.
    pub fn open(path: &Path) -> Result<Self> {
        files::open_file(path, FileKind::Classifiers, |rules: Self| rules.validate().map(|()| rules))
    }

    /// Writes a `Classifiers` file, which `--dispatcher` accepts.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        files::save_file(path, existing, FileKind::Classifiers, 2, self)
    }

    /// The layout of the input. `self.settings` must be valid.
    pub(crate) fn create_encoding(&self) -> InputEncoding {
        InputEncoding::new(&self.settings).expect("the settings were validated")
    }

    /// A classifier system whose population is a copy of these classifiers.
    pub(super) fn create_xcs(&self) -> Xcs {
        Xcs::new(self.settings.xcs, self.create_encoding().bit_count(), self.settings.max_team_size as u8)
            .with_classifiers(&self.classifiers, self.provenance.decision_count)
    }

    /// Fails if a setting is out of range, or a classifier does not fit the settings.
    pub fn validate(&self) -> Result<()> {
        self.settings.checked().map_err(|error| error.at("settings"))?;
        let bit_count = self.create_encoding().bit_count();
        for (number, classifier) in (1..).zip(&self.classifiers) {
            validate_classifier(classifier, bit_count, self.settings.max_team_size)
                .map_err(|error| error.at(format!("classifier {number}")))?;
        }
        let total_numerosity = self.classifiers.iter().map(|classifier| u64::from(classifier.numerosity)).sum();
        if total_numerosity > MAX_TOTAL_NUMEROSITY {
            return Err(ClassifierError::TotalNumerosity(total_numerosity).into());
        }
        Ok(())
    }

    /// Whether `other` has the same classifiers and settings, ignoring `settings.episode_count`.
    pub(crate) fn is_equivalent_to(&self, other: &Self) -> bool {
        let other_settings = TrainingSettings { episode_count: self.settings.episode_count, ..other.settings };
        self.settings == other_settings && self.classifiers == other.classifiers
    }
}

fn validate_classifier(
    classifier: &Classifier,
    expected_bit_count: usize,
    max_team_size: u32,
) -> std::result::Result<(), ClassifierError> {
    let bit_count = classifier.condition.bits();
    if bit_count != expected_bit_count {
        return Err(ClassifierError::ConditionLength { expected_bit_count, bit_count });
    }
    if u32::from(classifier.action) >= max_team_size {
        return Err(ClassifierError::Action { action: classifier.action, max_team_size });
    }
    if !(1..=MAX_NUMEROSITY).contains(&classifier.numerosity) {
        return Err(ClassifierError::Numerosity(classifier.numerosity));
    }
    let valid_range = 0.0..STATISTIC_LIMIT;
    if !valid_range.contains(&classifier.prediction.abs()) {
        return Err(ClassifierError::Prediction(classifier.prediction));
    }
    for (key, value) in
        [("error", classifier.error), ("fitness", classifier.fitness), ("set_size", classifier.set_size)]
    {
        if !valid_range.contains(&value) {
            return Err(ClassifierError::Statistic { key, value });
        }
    }
    Ok(())
}
