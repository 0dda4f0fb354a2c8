//! One generation of the genetic algorithm, for one population, after Bassett and De Jong, "Evolving Behaviors for
//! Cooperating Agents" (2000): breed, evaluate, and select the survivors.

use itertools::Itertools;
use rand::{Rng, RngExt};

use super::{
    EvolutionSettings, Individual, Selection, Starts,
    generation::EvaluationCost,
    operators::{
        crossover::apply_crossover,
        mutation::{GeneMutator, generate_random_rule, mutate_length},
        selection::{collect_candidates, draw_mating_order, select_by_tournament, select_by_truncation},
        wildcards::{compute_wildcard_fraction, convert_wildcards},
    },
};
use crate::{
    Cancel, Key, StreamPurpose,
    swarm::{RuleSet, Team, Trial, World},
};

/// The child index of role 0's key. Individuals use the indices from 0, so the two ranges do not overlap.
const FIRST_ROLE_KEY_INDEX: u64 = u64::MAX / 2;

/// What a change to the run requires of the parents before they breed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParentUpdate {
    Unchanged,
    /// Their fitness was measured in another mission or under another model revision.
    Reevaluate,
    /// Their genes are converted to this fraction of wildcards, and they are then re-evaluated.
    ConvertWildcards(f64),
}

/// Under co-evolution, an individual is evaluated as the role at `role_index` of `team`.
#[derive(Clone, Copy)]
pub(super) struct RoleContext<'a> {
    pub role_index: usize,
    pub team: &'a Team,
}

/// The inputs of one population's generation. Every method that runs trials returns `None` if cancelled.
pub(super) struct GenerationStep<'a> {
    pub seed: u64,
    pub generation: u32,
    pub settings: &'a EvolutionSettings,
    pub world: &'a World,
    pub role_context: Option<RoleContext<'a>>,
    pub cost: &'a mut EvaluationCost,
    pub cancel: &'a Cancel,
}

impl GenerationStep<'_> {
    /// Generation 0: `settings.parents` random rule sets of `settings.rules.initial` rules each, evaluated.
    pub fn create_initial_population(&mut self) -> Option<Vec<Individual>> {
        let EvolutionSettings { parents: parent_count, rules: limits, wildcard_ratio, .. } = *self.settings;
        let mut rng = self.derive_key(StreamPurpose::Breeding).rng();
        let generate_rule_set = |_| {
            RuleSet::from_valid_rules(
                (0..limits.initial).map(|_| generate_random_rule(wildcard_ratio, &mut rng)).collect(),
            )
        };
        self.evaluate_rule_sets((0..parent_count).map(generate_rule_set).collect(), StreamPurpose::Training)
    }

    /// One generation: returns the survivors that follow `parents`. `update` and `inserted_rule_sets` come from the
    /// run's pending changes, and are not part of the paper's algorithm.
    pub fn evolve_population(
        &mut self,
        parents: &[Individual],
        update: ParentUpdate,
        inserted_rule_sets: Vec<RuleSet>,
    ) -> Option<Vec<Individual>> {
        let parents = self.update_parents(parents, update)?;
        let parents = self.replace_worst_parents(parents, inserted_rule_sets)?;

        let mut rng = self.derive_key(StreamPurpose::Breeding).rng();
        let children = self.breed_children(&parents, &mut rng);
        let offspring = self.evaluate_rule_sets(children, StreamPurpose::Training)?;
        self.select_survivors(&parents, &offspring, &mut rng)
    }

    /// Reproduction: each pair of mates is crossed with probability `settings.crossover_rate`, and otherwise copied.
    /// Both children are then mutated. Returns `settings.offspring` children.
    fn breed_children(&self, parents: &[Individual], rng: &mut impl Rng) -> Vec<RuleSet> {
        let settings = self.settings;
        let offspring_count = settings.offspring as usize;
        let mut mutator = GeneMutator::new(settings.mutation_rate, settings.wildcard_ratio, rng);
        let mating_order = draw_mating_order(parents.len(), offspring_count, rng);
        let (index_pairs, _) = mating_order.as_chunks::<2>();

        let mut children = Vec::with_capacity(mating_order.len());
        for index_pair in index_pairs {
            let mates = index_pair.map(|index| &parents[index].rules[..]);
            let siblings = if rng.random_bool(settings.crossover_rate) {
                apply_crossover(settings.crossover, mates, settings.rules, rng)
            } else {
                mates.map(<[_]>::to_vec)
            };
            for mut child in siblings {
                mutator.mutate_genes(&mut child, rng);
                mutate_length(&mut child, settings, rng);
                children.push(RuleSet::from_valid_rules(child));
            }
        }
        children.truncate(offspring_count);
        children
    }

    /// Survival: selects `settings.parents` survivors. Parents keep their earlier fitness. The paper uses binary
    /// tournaments; truncation and racing are this project's additions.
    fn select_survivors(
        &mut self,
        parents: &[Individual],
        offspring: &[Individual],
        rng: &mut impl Rng,
    ) -> Option<Vec<Individual>> {
        let settings = self.settings;
        let candidates = collect_candidates(parents, offspring, settings.survival);
        match settings.selection {
            Selection::Tournament => Some(select_by_tournament(&candidates, settings, rng)),
            Selection::Truncation => Some(select_by_truncation(&candidates, settings.parents as usize, settings)),
            Selection::Race => self.select_by_race(&candidates),
        }
    }

    /// Racing: duplicate rule sets are removed. Each round then drops the worst entrants, and runs additional trials
    /// for the rest. If too few remain, they are repeated to fill the population.
    fn select_by_race(&mut self, candidates: &[&Individual]) -> Option<Vec<Individual>> {
        let mut entrants = candidates.iter().copied().unique_by(|candidate| &candidate.rules).cloned().collect_vec();
        for round in self.settings.plan_race_rounds() {
            entrants =
                select_by_truncation(&entrants.iter().collect_vec(), round.entrant_count as usize, self.settings);
            self.run_additional_trials(&mut entrants, round.trials_per_entrant)?;
        }
        Some(entrants.iter().cycle().take(self.settings.parents as usize).cloned().collect())
    }

    /// Applies `update` to copies of `parents`, and re-evaluates them if their fitness is out of date.
    fn update_parents(&mut self, parents: &[Individual], update: ParentUpdate) -> Option<Vec<Individual>> {
        let mut parents = parents.to_vec();
        if let ParentUpdate::ConvertWildcards(target_fraction) = update {
            let current_fraction = compute_wildcard_fraction(parents.iter().map(|parent| &parent.rules));
            let mut rng = self.derive_key(StreamPurpose::Converting).rng();
            for parent in &mut parents {
                parent.rules = convert_wildcards(&parent.rules, current_fraction, target_fraction, &mut rng);
            }
        }
        // Under co-evolution, the other roles have changed since this population was last evaluated.
        if update != ParentUpdate::Unchanged || self.role_context.is_some() {
            self.evaluate_individuals(&mut parents, StreamPurpose::Rescoring)?;
        }
        Some(parents)
    }

    /// Evaluates `rule_sets`, and substitutes them for the same number of the worst `parents`.
    fn replace_worst_parents(&mut self, parents: Vec<Individual>, rule_sets: Vec<RuleSet>) -> Option<Vec<Individual>> {
        if rule_sets.is_empty() {
            return Some(parents);
        }
        let mut population = self.evaluate_rule_sets(rule_sets, StreamPurpose::Inserting)?;
        population.extend(select_by_truncation(&parents.iter().collect_vec(), parents.len(), self.settings));
        population.truncate(parents.len());
        Some(population)
    }

    /// Creates an individual of this generation from each of `rule_sets`, and evaluates it.
    fn evaluate_rule_sets(&mut self, rule_sets: Vec<RuleSet>, purpose: StreamPurpose) -> Option<Vec<Individual>> {
        let create_individual =
            |rules| Individual { raw_fitness: 0.0, born: self.generation, trials: 0, key: Key(0), rules };
        let mut individuals = rule_sets.into_iter().map(create_individual).collect_vec();
        self.evaluate_individuals(&mut individuals, purpose)?;
        Some(individuals)
    }

    /// Evaluation: sets each raw fitness to the mean score of `settings.trials` new trials.
    fn evaluate_individuals(&mut self, individuals: &mut [Individual], purpose: StreamPurpose) -> Option<()> {
        let (purpose_key, shared_key) = (self.derive_key(purpose), self.derive_key(StreamPurpose::Training));
        for (index, individual) in individuals.iter_mut().enumerate() {
            individual.trials = 0;
            individual.key = match self.settings.starts {
                Starts::Own => purpose_key.child(index as u64),
                Starts::Shared => shared_key,
            };
        }
        self.run_additional_trials(individuals, self.settings.trials)
    }

    /// Runs the next `trial_count` trials of each individual, and updates its raw fitness to the mean of all its
    /// trials.
    fn run_additional_trials(&mut self, individuals: &mut [Individual], trial_count: u32) -> Option<()> {
        let teams: Option<Vec<Team>> = self.role_context.map(|RoleContext { role_index, team }| {
            individuals.iter().map(|individual| team.with_role(role_index, &individual.rules)).collect()
        });
        let mut trials = Vec::with_capacity(individuals.len() * trial_count as usize);
        for (index, individual) in individuals.iter().enumerate() {
            let rules: &[RuleSet] = match &teams {
                Some(teams) => teams[index].as_ref(),
                None => individual.rules.as_ref(),
            };
            let first_trial = u64::from(individual.trials);
            let trial_indices = first_trial..first_trial + u64::from(trial_count);
            trials.extend(trial_indices.map(|trial_index| Trial { rules, key: individual.key.child(trial_index) }));
        }
        let all_outcomes = self.world.run_trials(&trials, self.cancel)?;

        self.cost.trial_count += all_outcomes.len() as u64;
        self.cost.mav_step_count += all_outcomes.iter().map(|outcome| outcome.mav_steps).sum::<u64>();
        for (individual, outcomes) in individuals.iter_mut().zip(all_outcomes.chunks(trial_count as usize)) {
            individual.trials += trial_count;
            let weight = f64::from(trial_count) / f64::from(individual.trials);
            individual.raw_fitness =
                individual.raw_fitness * (1.0 - weight) + self.world.compute_mean_score(outcomes) * weight;
        }
        Some(())
    }

    /// The root of this generation's and this role's random stream for `purpose`.
    fn derive_key(&self, purpose: StreamPurpose) -> Key {
        let key = Key::new(self.seed, purpose).child(self.generation.into());
        match self.role_context {
            Some(context) => key.child(FIRST_ROLE_KEY_INDEX + context.role_index as u64),
            None => key,
        }
    }
}
