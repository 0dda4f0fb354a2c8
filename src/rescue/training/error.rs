//! Why a training cannot be created, read or continued.

use crate::error::InputError;

#[derive(Debug, thiserror::Error)]
pub(super) enum TrainingError {
    #[error("cities: a training needs at least 1 city, found 0")]
    NoCities,
    #[error("largest_team: nothing can be learned with 1, because it leaves only one action")]
    SingleAction,
    /// Holds one message for each city.
    #[error("{}", .0.join("\n"))]
    NoUsableCity(Vec<String>),
    #[error(
        "nothing can be learned: {episode_count} of {episode_count} disasters needed no decision; check that \
         quake.level buries people or cast.fires lights fires, that they can be reached, and that cycles leaves time to \
         find them"
    )]
    NoDecisions { episode_count: u32 },
    #[error("cities: this training continues only in {}, not in {}", expected_names.join(", "), names.join(", "))]
    DifferentCities { expected_names: Vec<String>, names: Vec<String> },
    #[error(
        "maps: this training began on another map or scenario of that name; expected the checksums \
         {expected_checksums:?}, found {checksums:?}"
    )]
    DifferentMaps { expected_checksums: Vec<String>, checksums: Vec<String> },
    #[error("curve: expected {episode_count} entries, found {entry_count}")]
    CurveLength { episode_count: usize, entry_count: usize },
    #[error("score: must be at least 0 and below {limit}, not {score}")]
    Score { score: f64, limit: f64 },
    #[error("alive_share: must be from 0 to 1, not {0}")]
    AliveShare(f64),
}

impl InputError for TrainingError {}
