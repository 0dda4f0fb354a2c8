//! One stop of a tour, as in the file.

use serde::{Deserialize, Serialize};

use super::placeholders::{DISASTER_PLACEHOLDERS, iter_placeholders, list_swarm_placeholders};
use crate::{error::InputError, swarm::Team};

const MIN_DURATION_SECONDS: f32 = 1.0;
const MAX_DURATION_SECONDS: f32 = 3600.0;
const MAX_SWARM_COUNT: usize = 4;
const MAX_DISASTER_COUNT: u32 = 10_000;

/// An invalid stop. The caller adds its number.
#[derive(Debug, thiserror::Error)]
pub(super) enum StopError {
    #[error("seconds: must be from {MIN_DURATION_SECONDS} to {MAX_DURATION_SECONDS}, not {0}")]
    Duration(f32),
    #[error(
        "unknown placeholder {{{name}}}; this stop has {}",
        if known_names.is_empty() { "none".to_owned() } else { known_names.join(", ") }
    )]
    UnknownPlaceholder { name: String, known_names: Vec<String> },
    #[error("show: expected 1 to {MAX_SWARM_COUNT} swarms, found {0}")]
    SwarmCount(usize),
    #[error("disasters: must be from 1 to {MAX_DISASTER_COUNT}, not {0}")]
    DisasterCount(u32),
    #[error("seed: {0} is too large for the consecutive seeds of {MAX_DISASTER_COUNT} disasters")]
    SeedOverflow(u64),
}

impl InputError for StopError {}

/// One slide of a tour. A name in braces in its title or caption is a placeholder for a computed value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    /// The heading.
    pub title: String,
    /// The text that explains the content.
    #[serde(default)]
    pub caption: String,
    /// The time until the next stop, unless a key is pressed. In a file this is `seconds`.
    #[serde(rename = "seconds")]
    pub duration_seconds: f32,
    /// The content to compute and display. In a file this is `show`.
    #[serde(default, rename = "show")]
    pub content: StopContent,
}

impl Stop {
    /// Validates everything but its `set` assignments, for a tour with `seed`.
    pub(super) fn validate_fields(&self, seed: u64) -> Result<(), StopError> {
        if !(MIN_DURATION_SECONDS..=MAX_DURATION_SECONDS).contains(&self.duration_seconds) {
            return Err(StopError::Duration(self.duration_seconds));
        }
        let known_names = self.content.list_placeholders();
        for name in iter_placeholders(&self.title).chain(iter_placeholders(&self.caption)) {
            if !known_names.iter().any(|known_name| known_name == name) {
                return Err(StopError::UnknownPlaceholder { name: name.to_owned(), known_names });
            }
        }
        match &self.content {
            StopContent::Swarms(entries) if !(1..=MAX_SWARM_COUNT).contains(&entries.len()) => {
                Err(StopError::SwarmCount(entries.len()))
            }
            StopContent::Disaster(pair) | StopContent::Lives(pair) => pair.check_seeds(seed),
            StopContent::Words | StopContent::Swarms(_) => Ok(()),
        }
    }
}

/// The content of a stop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Exhibit")]
#[non_exhaustive]
pub enum StopContent {
    /// Only the title and the caption.
    #[default]
    Words,
    /// Swarms side by side, from the same start.
    Swarms(Vec<SwarmEntry>),
    /// Two dispatchers side by side, in the disaster with the median difference in civilians alive.
    Disaster(DispatcherPair),
    /// A chart of that difference, in the median disaster and in all of them.
    Lives(DispatcherPair),
}

impl StopContent {
    /// The names that its stop may put in braces.
    fn list_placeholders(&self) -> Vec<String> {
        match self {
            Self::Words => Vec::new(),
            Self::Swarms(entries) => (1..=entries.len()).flat_map(list_swarm_placeholders).collect(),
            Self::Disaster(_) | Self::Lives(_) => DISASTER_PLACEHOLDERS.map(str::to_owned).into(),
        }
    }
}

/// One swarm of a stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Entrant")]
pub struct SwarmEntry {
    /// Its label on screen.
    pub name: String,
    /// The rules that it flies. In a file this is `fly`.
    #[serde(rename = "fly")]
    pub rules: RuleSelection,
    /// `KEY=VALUE` assignments, as in an experiment.
    #[serde(default)]
    pub set: Vec<String>,
}

/// The source of a swarm's rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Flyer")]
#[non_exhaustive]
pub enum RuleSelection {
    /// The member of generation 0 whose score is nearest to that generation's mean.
    Typical,
    /// The champion of this generation.
    Champion(u32),
    /// These rules.
    Rules(Team),
}

/// Two dispatchers on the same disasters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Contest")]
pub struct DispatcherPair {
    /// The baseline's label on screen, and its name as for `--dispatcher`.
    pub left: (String, String),
    /// The same for the other dispatcher.
    pub right: (String, String),
    /// The number of disasters, on consecutive seeds from the tour's. In a file this is `disasters`.
    #[serde(rename = "disasters")]
    pub disaster_count: u32,
    /// `KEY=VALUE` assignments, as in an experiment.
    #[serde(default)]
    pub set: Vec<String>,
}

impl DispatcherPair {
    /// Fails if `disaster_count` is out of range, or if the seeds from `first_seed` could overflow.
    pub(super) fn check_seeds(&self, first_seed: u64) -> Result<(), StopError> {
        if !(1..=MAX_DISASTER_COUNT).contains(&self.disaster_count) {
            Err(StopError::DisasterCount(self.disaster_count))
        } else if first_seed.checked_add(MAX_DISASTER_COUNT.into()).is_none() {
            Err(StopError::SeedOverflow(first_seed))
        } else {
            Ok(())
        }
    }
}
