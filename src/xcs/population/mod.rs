//! The population of macroclassifiers: storage, matching, insertion and deletion.

mod deletion;
mod match_index;

use rustc_hash::FxHashMap;

use self::{deletion::DeletionVotes, match_index::MatchIndex};
use super::{Classifier, Condition, Input, XcsSettings};

/// A reference to a classifier that may be deleted, and its slot reused, before the reference is next used.
#[derive(Clone, Copy, Debug)]
pub struct ClassifierHandle {
    pub slot: usize,
    slot_version: u32,
}

/// An arena of macroclassifiers. A classifier keeps its slot, which is its index in `slots`, until it is deleted.
#[derive(Clone)]
pub struct ClassifierPopulation {
    /// A numerosity of 0 marks a vacant slot. After changing an estimate, call [`Self::refresh_deletion_votes`].
    pub slots: Vec<Classifier>,
    pub match_index: MatchIndex,
    /// For each slot, the number of macroclassifiers that have been deleted from it.
    slot_versions: Vec<u32>,
    vacant_slots: Vec<usize>,
    slot_by_rule: FxHashMap<(Condition, u8), usize>,
    deletion_votes: DeletionVotes,
    total_numerosity: u32,
    total_fitness: f64,
}

impl ClassifierPopulation {
    pub fn new(bit_count: usize, action_count: usize) -> Self {
        Self {
            slots: Vec::new(),
            match_index: MatchIndex::new(bit_count, action_count),
            slot_versions: Vec::new(),
            vacant_slots: Vec::new(),
            slot_by_rule: FxHashMap::default(),
            deletion_votes: DeletionVotes::default(),
            total_numerosity: 0,
            total_fitness: 0.0,
        }
    }

    /// The macroclassifiers, in slot order.
    pub fn iter(&self) -> impl Iterator<Item = &Classifier> {
        self.slots.iter().filter(|classifier| classifier.numerosity > 0)
    }

    /// The macroclassifiers that match `input`, in slot order.
    pub fn collect_match_set(&self, input: Input) -> Vec<&Classifier> {
        let mut match_set = Vec::new();
        self.match_index.visit_matches(input, None, |slot| match_set.push(&self.slots[slot]));
        match_set
    }

    pub fn create_handle(&self, slot: usize) -> ClassifierHandle {
        ClassifierHandle { slot, slot_version: self.slot_versions[slot] }
    }

    /// Whether the classifier that `handle` refers to has not been deleted.
    pub fn contains_handle(&self, handle: ClassifierHandle) -> bool {
        self.slot_versions[handle.slot] == handle.slot_version
    }

    /// INSERT IN POPULATION: adds `classifier`, or adds its numerosity to the macroclassifier that has the same
    /// condition and action. Returns the slot.
    pub fn insert_classifier(&mut self, classifier: Classifier, settings: &XcsSettings) -> usize {
        let rule = (classifier.condition, classifier.action);
        if let Some(&slot) = self.slot_by_rule.get(&rule) {
            self.increase_numerosity(slot, classifier.numerosity, settings);
            return slot;
        }
        let slot = self.vacant_slots.pop().unwrap_or_else(|| {
            self.slots.push(classifier);
            self.slot_versions.push(0);
            self.deletion_votes.append_slot();
            self.slots.len() - 1
        });
        self.slots[slot] = classifier;
        self.slot_by_rule.insert(rule, slot);
        self.match_index.toggle_slot(slot, &classifier.condition, classifier.action);
        self.total_numerosity += classifier.numerosity;
        self.refresh_deletion_votes(&[slot], classifier.fitness, settings);
        slot
    }

    /// Adds `count` microclassifiers to the macroclassifier at `slot`.
    pub fn increase_numerosity(&mut self, slot: usize, count: u32, settings: &XcsSettings) {
        self.slots[slot].numerosity += count;
        self.total_numerosity += count;
        self.refresh_deletion_votes(&[slot], 0.0, settings);
    }
}
