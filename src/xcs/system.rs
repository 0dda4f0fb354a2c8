//! The XCS cycle: predict, commit to an action, and learn from its reward.

use rand::{Rng, RngExt};

use super::{
    Classifier, Covering, Input, Predictions, XcsSettings,
    covering::{generate_covering_classifier, is_match_set_weak},
    discovery::GeneticAlgorithm,
    population::{ClassifierHandle, ClassifierPopulation},
    prediction::generate_prediction_array,
    subsumption::subsume_in_action_set,
    update::update_action_set,
};
use crate::parameter::Switch;

/// A set of actions is a `u32` bit mask.
const MAX_ACTION_COUNT: u8 = u32::BITS as u8;
/// Enough for most action sets, so that a ticket needs one allocation.
const ACTION_SET_CAPACITY: usize = 64;

/// A population of classifiers that learns the reward of each action for each input.
#[derive(Clone)]
pub struct Xcs {
    settings: XcsSettings,
    bit_count: usize,
    action_count: u8,
    population: ClassifierPopulation,
    /// The number of decisions so far (t).
    time: u32,
    // Reused by `reward`, to avoid allocation.
    action_set_buffer: Vec<usize>,
    accuracy_buffer: Vec<f32>,
}

/// A decision whose reward is pending: its input and its action set. Pass it to [`Xcs::reward`].
#[derive(Debug)]
pub struct Ticket {
    input: Input,
    action_set: Vec<ClassifierHandle>,
}

impl Xcs {
    /// An empty system for inputs of `bit_count` bits and for `action_count` actions.
    ///
    /// # Panics
    /// If `bit_count` is above 128, or `action_count` is not from 1 to 32.
    pub fn new(settings: XcsSettings, bit_count: usize, action_count: u8) -> Self {
        assert!(bit_count <= Input::BITS as usize && (1..=MAX_ACTION_COUNT).contains(&action_count));
        Self {
            settings,
            bit_count,
            action_count,
            population: ClassifierPopulation::new(bit_count, action_count.into()),
            time: 0,
            action_set_buffer: Vec::new(),
            accuracy_buffer: Vec::new(),
        }
    }

    /// Inserts `classifiers`, which must fit the system's bit and action counts, and sets the number of decisions to
    /// `time`.
    #[must_use]
    pub fn with_classifiers(mut self, classifiers: &[Classifier], time: u32) -> Self {
        for &classifier in classifiers {
            self.population.insert_classifier(classifier, &self.settings);
        }
        // Deletion votes depend on the mean fitness, which is final only after the last insertion.
        let all_slots: Vec<usize> = (0..self.population.slots.len()).collect();
        self.population.refresh_deletion_votes(&all_slots, 0.0, &self.settings);
        Self { time, ..self }
    }

    /// The macroclassifiers of the population.
    pub fn classifiers(&self) -> impl Iterator<Item = &Classifier> {
        self.population.iter()
    }

    /// The number of decisions so far.
    pub fn time(&self) -> u32 {
        self.time
    }

    /// The match set of `input`, without covering.
    pub fn matching(&self, input: Input) -> Vec<&Classifier> {
        self.population.collect_match_set(input)
    }

    /// GENERATE PREDICTION ARRAY: for each action, the fitness-weighted mean prediction of the classifiers that match
    /// `input` and have at least `min_experience`.
    pub fn predict(&self, input: Input, min_experience: u32) -> Predictions {
        generate_prediction_array(&self.population, input, self.action_count, min_experience)
    }

    /// Records the decision to take `action` for `input`: GENERATE MATCH SET, with covering, and GENERATE ACTION SET.
    pub fn commit(&mut self, input: Input, action: u8, rng: &mut impl Rng) -> Ticket {
        self.time = self.time.saturating_add(1);
        if self.settings.covering == Covering::WeakMatch && is_match_set_weak(&self.population, input) {
            let random_action = rng.random_range(0..self.action_count);
            self.cover_input(input, random_action, rng);
        }

        let mut action_set = Vec::with_capacity(ACTION_SET_CAPACITY);
        let matched_actions = self.population.match_index.visit_matches(input, Some(action), |slot| {
            action_set.push(self.population.create_handle(slot));
        });

        let required_actions = match self.settings.covering {
            Covering::EveryAction => u32::MAX >> (MAX_ACTION_COUNT - self.action_count),
            Covering::WeakMatch => 1 << action,
        };
        let missing_actions = required_actions & !matched_actions;
        for missing_action in (0..self.action_count).filter(|index| missing_actions & 1 << index != 0) {
            let handle = self.cover_input(input, missing_action, rng);
            if missing_action == action {
                action_set.push(handle);
            }
        }
        Ticket { input, action_set }
    }

    /// Learns from the `reward` of the decision in `ticket`: UPDATE SET, DO ACTION SET SUBSUMPTION and RUN GA.
    /// Classifiers that were deleted since the decision are omitted from its action set.
    pub fn reward(&mut self, ticket: Ticket, reward: f32, rng: &mut impl Rng) {
        let (settings, population, action_set) = (&self.settings, &mut self.population, &mut self.action_set_buffer);
        let valid_handles = ticket.action_set.into_iter().filter(|&handle| population.contains_handle(handle));
        action_set.clear();
        action_set.extend(valid_handles.map(|handle| handle.slot));
        if action_set.is_empty() {
            return;
        }

        update_action_set(population, action_set, reward, settings, &mut self.accuracy_buffer);
        if settings.set_subsumption == Switch::On {
            subsume_in_action_set(population, action_set, settings);
        }
        let algorithm = GeneticAlgorithm { settings, bit_count: self.bit_count, action_count: self.action_count };
        algorithm.run_if_triggered(population, action_set, ticket.input, self.time, rng);
    }

    /// Inserts a covering classifier for `input` and `action`, and then enforces the population's size limit.
    fn cover_input(&mut self, input: Input, action: u8, rng: &mut impl Rng) -> ClassifierHandle {
        let classifier = generate_covering_classifier(input, self.bit_count, action, self.time, &self.settings, rng);
        let slot = self.population.insert_classifier(classifier, &self.settings);
        let handle = self.population.create_handle(slot);
        self.population.delete_excess_classifiers(self.time, &self.settings, rng);
        handle
    }
}
