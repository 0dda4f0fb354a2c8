//! A rule set with its fitness, and the parsimony penalty.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{Key, swarm::RuleSet};

/// A member of a population or, with a [`Team`](crate::swarm::Team) as `Rules`, a generation's champion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Individual<Rules = RuleSet> {
    /// The mean score of its trials, from 0 to 1 (f).
    pub raw_fitness: f64,
    /// The number of the generation that created it.
    pub born: u32,
    /// The number of trials that `raw_fitness` averages.
    pub trials: u32,
    /// The parent of those trials' random keys: trial i uses child i.
    pub key: Key,
    /// The genome: the rules that control the MAVs.
    pub rules: Rules,
}

impl<Rules> Individual<Rules> {
    /// The keys that reproduce the trials of `raw_fitness`.
    pub(crate) fn derive_trial_keys(&self) -> impl Iterator<Item = Key> + use<Rules> {
        let root_key = self.key;
        (0..self.trials).map(move |trial_index| root_key.child(trial_index.into()))
    }

    /// A copy with `rules` replaced.
    pub(super) fn with_rules<OtherRules>(&self, rules: OtherRules) -> Individual<OtherRules> {
        Individual { raw_fitness: self.raw_fitness, born: self.born, trials: self.trials, key: self.key, rules }
    }
}

impl Individual {
    /// The fraction of raw fitness that is subtracted: `parsimony` α times the length l in genes. It can exceed 1.
    pub fn penalty(&self, parsimony: f64) -> f64 {
        parsimony * self.rules.genes() as f64
    }

    /// The paper's f − α × l × f, with `parsimony` as α, but at least 0.
    pub fn adjusted_fitness(&self, parsimony: f64) -> f64 {
        self.raw_fitness * (1.0 - self.penalty(parsimony)).max(0.0)
    }

    /// `Greater` if `self` has a higher adjusted fitness than `other`, or an equal one and is older.
    pub(super) fn compare_fitness(&self, other: &Self, parsimony: f64) -> Ordering {
        let fitness_order = if self.penalty(parsimony) >= 1.0 || other.penalty(parsimony) >= 1.0 {
            // Here the paper's formula would favour a lower raw fitness, so the shorter rule set wins instead.
            other.rules.len().cmp(&self.rules.len()).then(self.raw_fitness.total_cmp(&other.raw_fitness))
        } else {
            self.adjusted_fitness(parsimony).total_cmp(&other.adjusted_fitness(parsimony))
        };
        fitness_order.then(other.born.cmp(&self.born))
    }
}
