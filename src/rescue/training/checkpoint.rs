//! Checkpoints, and their validation on disasters that are never learned from.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cities::select_disaster;
use crate::{
    Cancel, Key, ModelRevision, StreamPurpose,
    rescue::{
        CityScene, Tally,
        dispatch::xcs::{ClassifierSet, XcsDispatcher},
    },
};

/// The result of one disaster, or the mean result of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Progress")]
#[non_exhaustive]
pub struct Performance {
    /// The final [`Tally::score`].
    pub score: f64,
    /// The final [`Tally::alive_share`], from 0 to 1.
    pub alive_share: f64,
}

impl Performance {
    /// The means over `tallies`.
    pub(super) fn from_tallies(tallies: &[Tally]) -> Self {
        let compute_mean = |measure: fn(&Tally) -> f64| tallies.iter().map(measure).sum::<f64>() / tallies.len() as f64;
        Self { score: compute_mean(|tally| tally.score), alive_share: compute_mean(Tally::alive_share) }
    }
}

/// The rules at one point of a training, with their validation result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The model revision under which `validation` was measured.
    #[serde(default)]
    pub model_revision: ModelRevision,
    /// The mean result of the frozen rules over the validation disasters.
    pub validation: Performance,
    /// The rules. Their provenance holds the number of episodes so far.
    pub rules: Arc<ClassifierSet>,
}

/// Plays the validation disasters in `cities` with `rules` frozen. `None` if cancelled.
pub(super) fn create_checkpoint(
    rules: &Arc<ClassifierSet>,
    cities: &[CityScene],
    cancel: &Cancel,
) -> Option<Checkpoint> {
    let series_key = Key::new(rules.provenance.seed, StreamPurpose::Validation);
    let play_disaster = |index| {
        cancel.continue_unless_cancelled()?;
        let (city, seed) = select_disaster(cities, series_key, index);
        city.play_unless_cancelled(seed, &mut XcsDispatcher::new_frozen(rules), cancel)
    };
    let indices = 0..rules.settings.validation_seed_count;
    let tallies: Vec<Tally> = indices.into_par_iter().map(play_disaster).collect::<Option<_>>()?;
    Some(Checkpoint {
        model_revision: ModelRevision::CURRENT,
        validation: Performance::from_tallies(&tallies),
        rules: Arc::clone(rules),
    })
}
