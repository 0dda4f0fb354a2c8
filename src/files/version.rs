//! File format versions: the latest for each kind of file, and the check of a file's `version` field.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{FileKind, PROGRAM};

impl FileKind {
    /// The format version that this program writes for this kind of file, and the highest that it reads. Increment it
    /// when the previous release could not read what is written.
    pub const fn latest_version(self) -> u32 {
        match self {
            Self::Swarm | Self::City | Self::Recording | Self::Experiment | Self::Tour => 1,
            Self::Rules | Self::Run | Self::Classifiers | Self::Training | Self::Outcome | Self::Preferences => 2,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
enum VersionError {
    #[error("format versions start at 1")]
    Zero,
    #[error("this file has format version {found}, and {PROGRAM} reads up to {latest}; it needs a newer ruleswarm")]
    TooNew { found: u32, latest: u32 },
}

/// Checks that the version `found` in a file is from 1 to `latest`.
fn check_file_version(found: u32, latest: u32) -> Result<(), VersionError> {
    match found {
        0 => Err(VersionError::Zero),
        _ if found > latest => Err(VersionError::TooNew { found, latest }),
        _ => Ok(()),
    }
}

/// The `version` field of a file, where `LATEST` is its kind's [`FileKind::latest_version`].
///
/// It writes `LATEST`, and checks the version when it is deserialised. Declare it first, so that a newer file is
/// rejected before any of its keys is reported as unknown. It stores nothing, so it does not affect equality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FormatVersion<const LATEST: u32>;

impl<const LATEST: u32> Serialize for FormatVersion<LATEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LATEST.serialize(serializer)
    }
}

impl<'de, const LATEST: u32> Deserialize<'de> for FormatVersion<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check_file_version(u32::deserialize(deserializer)?, LATEST).map_err(de::Error::custom)?;
        Ok(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn check_file_version_accepts_one_to_latest() {
        let results = [0, 1, 2, 3].map(|found| check_file_version(found, 2));
        let too_new = VersionError::TooNew { found: 3, latest: 2 };
        assert_eq!(results, [Err(VersionError::Zero), Ok(()), Ok(()), Err(too_new)]);
    }

    #[test]
    fn earlier_version_equals_latest_and_is_written_as_latest() {
        let [earlier, latest] = ["1", "2"].map(|text| ron::from_str::<FormatVersion<2>>(text).unwrap());
        assert_eq!(earlier, latest);
        assert_eq!(ron::to_string(&earlier).unwrap(), "2");
    }
}
