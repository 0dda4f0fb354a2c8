//! Deletion (DELETE FROM POPULATION): selecting a classifier to delete, and deleting it.

use std::cmp::Ordering;

use rand::{Rng, RngExt};

use super::ClassifierPopulation;
use crate::xcs::{Classifier, Replacement, XcsSettings};

const SLOTS_PER_VOTE_GROUP: usize = 64;
/// Without this cap, one classifier with a fitness near 0 would exhaust the precision of its group's sum.
const MAX_LOW_FITNESS_FACTOR: f32 = 1e6;

impl ClassifierPopulation {
    /// DELETE FROM POPULATION: deletes one microclassifier at a time until at most N, `settings.population`, remain.
    /// `time` is the number of decisions so far.
    pub fn delete_excess_classifiers(&mut self, time: u32, settings: &XcsSettings, rng: &mut impl Rng) {
        while self.total_numerosity > settings.population {
            let slot = match settings.replacement {
                // Rounding error in the sums can leave the roulette without a result.
                Replacement::Roulette => {
                    self.deletion_votes.select_slot(rng).unwrap_or_else(|| self.find_least_fit_slot(time))
                }
                Replacement::Elitist => self.find_least_fit_slot(time),
            };
            self.delete_microclassifiers(slot, 1, settings);
        }
    }

    /// Subtracts `count` from the numerosity of the macroclassifier at `slot`, and deletes that if none remains.
    pub fn delete_microclassifiers(&mut self, slot: usize, count: u32, settings: &XcsSettings) {
        let classifier = &mut self.slots[slot];
        classifier.numerosity -= count;
        self.total_numerosity -= count;
        let mut deleted_fitness = 0.0;
        if classifier.numerosity == 0 {
            deleted_fitness = classifier.fitness;
            self.match_index.toggle_slot(slot, &classifier.condition, classifier.action);
            self.slot_by_rule.remove(&(classifier.condition, classifier.action));
            self.slot_versions[slot] += 1;
            self.vacant_slots.push(slot);
        }
        self.refresh_deletion_votes(&[slot], -deleted_fitness, settings);
    }

    /// Recomputes the votes of `changed_slots`, whose total fitness has changed by `fitness_change`.
    ///
    /// Butz and Wilson recompute every vote for each deletion. Here a vote keeps the mean fitness that the population
    /// had when its classifier last changed.
    pub fn refresh_deletion_votes(&mut self, changed_slots: &[usize], fitness_change: f32, settings: &XcsSettings) {
        self.total_fitness += f64::from(fitness_change);
        let mean_fitness = (self.total_fitness / f64::from(self.total_numerosity.max(1))) as f32;
        for &slot in changed_slots {
            self.deletion_votes.set_vote(slot, compute_deletion_vote(&self.slots[slot], mean_fitness, settings));
        }
    }

    /// The slot with the lowest fitness per microclassifier; ties go to the oldest time stamp. Classifiers that were
    /// created at `time` are selected last.
    fn find_least_fit_slot(&self, time: u32) -> usize {
        let compute_rank = |classifier: &Classifier| {
            let is_new = classifier.experience == 0 && classifier.last_bred == time;
            (is_new, classifier.compute_micro_fitness(), classifier.last_bred)
        };
        let occupied_slots = self.slots.iter().enumerate().filter(|(_, classifier)| classifier.numerosity > 0);
        let (slot, _) = occupied_slots
            .min_by(|(_, a), (_, b)| compute_rank(a).partial_cmp(&compute_rank(b)).unwrap_or(Ordering::Equal))
            .expect("a population above its size limit is not empty");
        slot
    }
}

/// DELETION VOTE: as × n. If exp > θ_del and F / n < δ × `mean_fitness`, it is multiplied by `mean_fitness` / (F / n).
#[inline]
fn compute_deletion_vote(classifier: &Classifier, mean_fitness: f32, settings: &XcsSettings) -> f32 {
    let numerosity = classifier.numerosity as f32;
    let fitness_threshold = settings.feeble_share as f32 * mean_fitness;
    // `&` rather than `&&` avoids an unpredictable branch.
    let has_low_fitness =
        (classifier.experience > settings.deletion_age) & (classifier.fitness < fitness_threshold * numerosity);
    let low_fitness_factor = (mean_fitness * numerosity / classifier.fitness).min(MAX_LOW_FITNESS_FACTOR);
    classifier.set_size * numerosity * if has_low_fitness { low_fitness_factor } else { 1.0 }
}

/// Each slot's deletion vote, with a sum for each group of slots, so that the roulette scans only one group.
#[derive(Clone, Default)]
pub(super) struct DeletionVotes {
    votes: Vec<f32>,
    group_sums: Vec<f64>,
}

impl DeletionVotes {
    /// Appends a slot with a vote of 0.
    pub fn append_slot(&mut self) {
        self.votes.push(0.0);
        self.group_sums.resize(self.votes.len().div_ceil(SLOTS_PER_VOTE_GROUP), 0.0);
    }

    #[inline]
    fn set_vote(&mut self, slot: usize, vote: f32) {
        let previous_vote = std::mem::replace(&mut self.votes[slot], vote);
        self.group_sums[slot / SLOTS_PER_VOTE_GROUP] += f64::from(vote) - f64::from(previous_vote);
    }

    /// Roulette-wheel selection: a slot, with a probability proportional to its vote.
    fn select_slot(&self, rng: &mut impl Rng) -> Option<usize> {
        let mut choice_point = rng.random::<f64>() * self.group_sums.iter().sum::<f64>();
        let first_slot = find_roulette_index(&self.group_sums, &mut choice_point)? * SLOTS_PER_VOTE_GROUP;
        Some(first_slot + find_roulette_index(&self.votes[first_slot..], &mut choice_point)?)
    }
}

/// The index of the vote whose interval contains `choice_point`. Subtracts the preceding votes from `choice_point`.
fn find_roulette_index<Vote: Copy + Into<f64>>(votes: &[Vote], choice_point: &mut f64) -> Option<usize> {
    for (index, &vote) in votes.iter().enumerate() {
        let vote: f64 = vote.into();
        if *choice_point < vote {
            return Some(index);
        }
        *choice_point -= vote;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;

    #[test]
    fn deletion_vote_penalises_only_experienced_classifiers_with_low_fitness() {
        let settings = XcsSettings { deletion_age: 20, feeble_share: 0.1, ..XcsSettings::default() };
        for (experience, fitness, expected_vote) in [(21, 0.5, 6.0), (20, 0.0625, 6.0), (21, 0.0625, 6.0 * 16.0)] {
            let classifier = Classifier {
                experience,
                numerosity: 2,
                set_size: 3.0,
                ..Classifier::from_condition_text("#", fitness)
            };
            assert_eq!(compute_deletion_vote(&classifier, 0.5, &settings), expected_vote);
        }
    }

    #[test]
    fn elitist_replacement_deletes_the_least_fit_classifier_that_is_not_new() {
        let settings = XcsSettings { population: 2, replacement: Replacement::Elitist, ..XcsSettings::default() };
        let mut population = ClassifierPopulation::new(1, 1);
        let handles = [("0", 0.9, 0), ("1", 0.2, 0), ("#", 0.1, 7)].map(|(condition, fitness, last_bred)| {
            let classifier = Classifier { last_bred, ..Classifier::from_condition_text(condition, fitness) };
            let slot = population.insert_classifier(classifier, &settings);
            population.create_handle(slot)
        });
        population.delete_excess_classifiers(7, &settings, &mut Key(1).rng());
        assert_eq!(handles.map(|handle| population.contains_handle(handle)), [true, false, true]);
    }
}
