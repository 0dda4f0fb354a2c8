//! The revision of the simulation models that produced a result.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

/// Incremented whenever a release changes the result of any seed. Results of different revisions are never pooled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct ModelRevision(u32);

impl ModelRevision {
    /// The models of release 0.1.0, whose files record no revision.
    pub const FIRST: Self = Self(1);
    /// The models of this program.
    pub const CURRENT: Self = Self(2);
}

/// The revision of a file that records none.
impl Default for ModelRevision {
    fn default() -> Self {
        Self::FIRST
    }
}

impl fmt::Display for ModelRevision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for ModelRevision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Self(u32::deserialize(deserializer)?) {
            revision if (Self::FIRST..=Self::CURRENT).contains(&revision) => Ok(revision),
            revision => Err(de::Error::custom(format!(
                "model_revision: must be from {} to {}, not {revision}; a later revision needs a newer ruleswarm",
                Self::FIRST,
                Self::CURRENT
            ))),
        }
    }
}
