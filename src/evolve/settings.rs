//! The settings of the genetic algorithm.

use serde::{Deserialize, Serialize};

use crate::parameter::{Fraction, choice};

choice! {
    /// The candidates for survival.
    Survival {
        /// Parents and offspring.
        Plus = "Plus",
        /// Offspring only.
        Comma = "Comma",
    }
}

choice! {
    /// How survivors are selected from the candidates.
    Selection {
        /// Each survivor is the fitter of two random candidates.
        Tournament = "Tournament",
        /// The fittest candidates survive.
        Truncation = "Truncation",
        /// Each of several rounds drops the least fit candidates, and runs additional trials for the rest.
        Race = "Race",
    }
}

choice! {
    /// Which random trials evaluate a rule set.
    Starts {
        /// Each rule set has different trials.
        Own = "Own",
        /// All rule sets that a generation evaluates have the same trials.
        Shared = "Shared",
    }
}

choice! {
    /// The objective of selection.
    Goal {
        /// The best adjusted fitness.
        Fitness = "Fitness",
        /// The Pareto front: the best raw fitness for each number of rules.
        Front = "Front",
    }
}

choice! {
    /// The crossover operator.
    Crossover {
        /// Swaps the tails after a cut point between two rules.
        OnePoint = "OnePoint" as "One-point",
        /// Swaps the segments between two cut points, which may be inside rules.
        TwoPoint = "TwoPoint" as "Two-point",
    }
}

/// The limits on the number of rules in an individual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RuleLimits {
    /// The number of rules in generation 0.
    pub initial: u32,
    /// The minimum number of rules.
    pub min: u32,
    /// The maximum number of rules.
    pub max: u32,
}

impl Default for RuleLimits {
    fn default() -> Self {
        Self { initial: 5, min: 1, max: 200 }
    }
}

impl RuleLimits {
    /// Whether `rule_count` is from `min` to `max`.
    pub fn allow(&self, rule_count: usize) -> bool {
        (self.min as usize..=self.max as usize).contains(&rule_count)
    }
}

/// The genetic algorithm's settings. `docs/scenes.md` gives their ranges, under `evolution`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Evolution")]
pub struct EvolutionSettings {
    /// The population size: the number of survivors of each generation, for each role.
    pub parents: u32,
    /// The number of children in each generation, for each role.
    pub offspring: u32,
    /// The number of the last generation.
    pub generations: u32,
    /// The number of trials that evaluate a new individual.
    pub trials: u32,
    /// The candidates for survival.
    pub survival: Survival,
    /// The survivor selection method.
    pub selection: Selection,
    /// The crossover operator.
    pub crossover: Crossover,
    /// The probability that a pair of parents is crossed rather than copied.
    pub crossover_rate: f64,
    /// The probability that each gene of a child mutates.
    pub mutation_rate: f64,
    /// The fraction of raw fitness that is subtracted for each gene (the paper's α).
    pub parsimony: Fraction,
    /// The expected fraction of condition genes that are wildcards, in random rules and under mutation.
    pub wildcard_ratio: f64,
    /// The limits on the length of a rule set.
    pub rules: RuleLimits,
    /// The number of rounds of [`Selection::Race`].
    pub race_rounds: u32,
    /// Whether the individuals of a generation share their trials.
    pub starts: Starts,
    /// The probability that a child loses a rule and, independently, that it gains a random one.
    pub resize_rate: f64,
    /// The objective of selection.
    pub goal: Goal,
    /// The number of rule sets in a team. Above 1, the roles co-evolve in separate populations.
    pub roles: u32,
    /// The last generation with a single population.
    pub specialise_after: u32,
}

impl Default for EvolutionSettings {
    fn default() -> Self {
        Self {
            parents: 100,
            offspring: 100,
            generations: 200,
            trials: 5,
            survival: Survival::Plus,
            selection: Selection::Tournament,
            crossover: Crossover::TwoPoint,
            crossover_rate: 1.0,
            mutation_rate: 0.001,
            parsimony: Fraction::new(1.0, 2400.0),
            wildcard_ratio: 0.0,
            rules: RuleLimits::default(),
            race_rounds: 3,
            starts: Starts::Own,
            resize_rate: 0.0,
            goal: Goal::Fitness,
            roles: 1,
            specialise_after: 0,
        }
    }
}

/// One round of [`Selection::Race`].
pub(super) struct RaceRound {
    pub entrant_count: u32,
    pub trials_per_entrant: u32,
}

impl EvolutionSettings {
    /// The number of roles, and so of populations, in `generation`.
    pub fn roles_at(&self, generation: u32) -> usize {
        if generation > self.specialise_after { self.roles as usize } else { 1 }
    }

    /// The rounds of a race; none under another selection method. From round to round, the number of entrants
    /// decreases by a constant factor, down to `parents`, and the trials for each entrant double.
    pub(super) fn plan_race_rounds(&self) -> impl Iterator<Item = RaceRound> + use<> {
        let Self { parents, offspring, trials, .. } = *self;
        let candidate_count = f64::from(offspring + if self.survival == Survival::Plus { parents } else { 0 });
        let round_count = if self.selection == Selection::Race { self.race_rounds } else { 0 };
        (1..=round_count).map(move |round| {
            let progress = f64::from(round) / f64::from(round_count);
            let entrant_count = candidate_count * libm::pow(f64::from(parents) / candidate_count, progress);
            RaceRound { entrant_count: entrant_count.round() as u32, trials_per_entrant: trials << round }
        })
    }
}
