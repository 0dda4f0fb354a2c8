//! The entries of a run's change log.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    ModelRevision, Result,
    error::InputError,
    evolve::{RuleLimits, Scene},
    parameter::{ChangeEffect, Settings},
    swarm::Team,
};

/// An edit to a run in progress, with the generation at which it takes effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The first generation that the edit affects.
    pub generation: u32,
    /// The edit.
    pub edit: Edit,
}

/// An edit to a run in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// A setting has a new value.
    Set {
        /// The setting's key, as for `--set`.
        key: String,
        /// The new value, as for `--set`.
        value: String,
    },
    /// The parents' genes are converted to a new fraction of wildcards, and the parents are re-evaluated.
    ConvertWildcards {
        /// The new fraction, from 0 to 1.
        ratio: f64,
    },
    /// In each role, a given rule set is evaluated and replaces the least fit parent.
    Insert {
        /// One rule set for all roles, or one for each.
        rules: Team,
    },
    /// The run continues under a later model revision that changes its mission's scores, so the parents are
    /// re-evaluated.
    ModelRevision {
        /// The revision from this generation on.
        revision: ModelRevision,
    },
}

/// The reason that an edit cannot be applied to a run.
#[derive(Debug, thiserror::Error)]
pub(super) enum EditError {
    #[error("{key}: cannot change during a run; start a new one")]
    RequiresRestart { key: String },
    #[error("ratio: must be from 0 to 1, not {ratio}")]
    RatioOutOfRange { ratio: f64 },
    #[error("evolution.rules: this run allows {} to {} rules, not {rule_count}", limits.min, limits.max)]
    RuleCountOutOfRange { limits: RuleLimits, rule_count: usize },
    #[error("rules: expected one role or the {expected_count} of generation {generation}, found {role_count} roles")]
    RoleCountMismatch { generation: u32, expected_count: usize, role_count: usize },
    #[error("cannot insert rules before generation 0 has created a population")]
    NoPopulation,
}

impl InputError for EditError {}

impl Edit {
    /// Whether it sets `evolution.generations`, which affects no generation's results.
    pub(crate) fn is_generation_limit(&self) -> bool {
        matches!(self, Self::Set { key, .. } if key == "evolution.generations")
    }

    /// Validates the edit against `scene` and, if it changes a setting, applies it.
    pub(super) fn apply_to_scene(&self, scene: &mut Scene) -> Result<()> {
        match self {
            Self::Set { key, value } => {
                if Scene::parameter(key)?.effect == ChangeEffect::Restart {
                    return Err(EditError::RequiresRestart { key: key.clone() }.into());
                }
                scene.set(key, value)?;
            }
            Self::Insert { rules } => {
                let limits = scene.evolution.rules;
                if let Some(rule_set) = rules.iter().find(|rule_set| !limits.allow(rule_set.len())) {
                    return Err(EditError::RuleCountOutOfRange { limits, rule_count: rule_set.len() }.into());
                }
            }
            &Self::ConvertWildcards { ratio } => {
                if !(0.0..=1.0).contains(&ratio) {
                    return Err(EditError::RatioOutOfRange { ratio }.into());
                }
            }
            Self::ModelRevision { .. } => {}
        }
        Ok(())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set { key, value } => {
                let label = Scene::parameter(key).map_or(key.as_str(), |parameter| parameter.label);
                // A list of shapes is too long for a one-line description.
                let is_list = value.starts_with('[');
                if is_list { write!(f, "{label} changed") } else { write!(f, "{label} set to {value}") }
            }
            Self::ModelRevision { revision } => write!(f, "Model revision {revision}"),
            Self::Insert { .. } => f.write_str("Rules put in by hand"),
            Self::ConvertWildcards { ratio } => write!(f, "Genes converted to {:.0}% wildcards", ratio * 100.0),
        }
    }
}
