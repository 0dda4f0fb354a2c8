//! The checksum of a classifier set, which sweeps save as `rules_checksum`.
//!
//! It covers the explicit lists of primitive values below, so adding or reordering a struct field does not change it.
//! Editing a list changes every checksum, after which saved sweeps cannot be resumed.

use serde::Serialize;

use super::{ClassifierSet, FeatureRanges, TrainingSettings};
use crate::{
    files::compute_checksum,
    xcs::{Classifier, XcsSettings},
};

impl ClassifierSet {
    /// The checksum of the settings and the classifiers. The provenance is excluded.
    pub(crate) fn compute_checksum(&self) -> String {
        let classifiers: Vec<_> = self.classifiers.iter().map(list_classifier_fields).collect();
        compute_checksum(&(list_training_fields(&self.settings), classifiers))
    }
}

fn list_training_fields(settings: &TrainingSettings) -> impl Serialize {
    (
        settings.task as u32,
        settings.episode_count,
        settings.checkpoint_interval,
        settings.validation_seed_count,
        settings.exploration_probability,
        settings.victim_exploration_probability,
        settings.max_team_size,
        settings.min_experience,
        settings.reward_decay_cycles,
        settings.fire_speed_m_per_cycle,
        settings.coding as u32,
        list_range_fields(&settings.ranges),
        list_xcs_fields(&settings.xcs),
    )
}

fn list_range_fields(ranges: &FeatureRanges) -> [&[u32]; 10] {
    [
        &ranges.cycles_to_live,
        &ranges.buriedness,
        &ranges.cycle,
        &ranges.min_team_size,
        &ranges.travel_cycles,
        &ranges.free_ambulances,
        &ranges.waiting_victims,
        &ranges.fire_area_m2,
        &ranges.fire_count,
        &ranges.spare_brigades,
    ]
}

/// The tuples are nested because serde supports at most 16 elements. Nesting does not affect the encoding.
fn list_xcs_fields(xcs: &XcsSettings) -> impl Serialize {
    (
        (xcs.population, xcs.wildcard_probability, xcs.covering as u32),
        (xcs.initial_prediction, xcs.initial_error, xcs.initial_fitness),
        (xcs.learning_rate, xcs.error_threshold, xcs.accuracy_drop, xcs.error_exponent),
        (xcs.ga_trigger as u32, xcs.ga_age, xcs.ga_probability),
        (xcs.selection as u32, xcs.tournament_size, xcs.tournament_share),
        (xcs.crossover as u32, xcs.crossover_rate, xcs.mutation as u32, xcs.mutation_rate),
        (xcs.replacement as u32, xcs.deletion_age, xcs.feeble_share),
        (xcs.ga_subsumption as u32, xcs.set_subsumption as u32, xcs.subsumption_age),
    )
}

fn list_classifier_fields(classifier: &Classifier) -> impl Serialize {
    (
        classifier.condition.to_string(),
        classifier.action,
        classifier.prediction,
        classifier.error,
        classifier.fitness,
        classifier.experience,
        classifier.numerosity,
        classifier.set_size,
        classifier.last_bred,
    )
}
