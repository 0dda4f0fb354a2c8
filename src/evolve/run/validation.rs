//! Validating a deserialised run, and restoring the state that its file omits.

use super::{Change, Edit, Run};
use crate::{
    ModelRevision, Result,
    error::InputError,
    evolve::{Generation, Individual, RuleLimits, Scene},
    swarm::RuleSet,
};

/// Leaves room in a `u32` for the additional trials of later races.
const MAX_TRIALS_PER_INDIVIDUAL: u32 = i32::MAX as u32;

/// An inconsistency in a run file.
#[derive(Debug, thiserror::Error)]
enum SavedRunError {
    #[error("out of order or beyond the history: expected a generation from {min_generation} to {max_generation}")]
    ChangeOutOfOrder { min_generation: u32, max_generation: u32 },
    #[error(
        "population: must be empty exactly when history is, found {member_count} members and {generation_count} \
         generations"
    )]
    EmptyPopulationOrHistory { member_count: usize, generation_count: usize },
    #[error("population: {member_count} members do not divide equally among {role_count} roles")]
    UnequalRoleSizes { member_count: usize, role_count: usize },
    #[error("number: expected {expected}, found {actual}")]
    GenerationNumber { expected: u32, actual: u32 },
    #[error("{field_name}: expected {expected} roles from the scene, found {actual}")]
    RoleCount { field_name: &'static str, expected: usize, actual: usize },
    #[error("{field_name}: must be from 0 to 1, not {value}")]
    FractionOutOfRange { field_name: &'static str, value: f64 },
    #[error("mean_rules: must be from 1 to {}, not {value}", RuleSet::MAX_RULES)]
    MeanRuleCountOutOfRange { value: f64 },
    #[error("rules: evolution.rules allows {} to {} rules, not {rule_count}", limits.min, limits.max)]
    RuleCountOutOfRange { limits: RuleLimits, rule_count: usize },
    #[error("trials: must be from 1 to {MAX_TRIALS_PER_INDIVIDUAL}, not {trial_count}")]
    TrialCountOutOfRange { trial_count: u32 },
}

impl InputError for SavedRunError {}

type CheckResult = std::result::Result<(), SavedRunError>;

impl Run {
    /// Validates a deserialised run, and prepares it to continue.
    pub(in crate::evolve) fn finish_loading(mut self) -> Result<Self> {
        self.initial_scene.world().map_err(|error| error.at("scene"))?;
        self.scene = self.replay_changes()?;
        self.check_population_size()?;
        let limits = self.initial_scene.evolution.rules;
        for (index, individual) in self.population.iter().enumerate() {
            check_individual(individual, limits)
                .map_err(|error| error.at(format!("population, member {}", index + 1)))?;
        }
        for (number, generation) in (0..).zip(&self.history) {
            self.check_generation(number, generation)
                .map_err(|error| error.at(format!("history, generation {number}")))?;
        }
        self.adopt_current_model();
        Ok(self)
    }

    /// Applies the change log to the initial scene, validating the scene of each generation that has changes.
    fn replay_changes(&self) -> Result<Scene> {
        let mut scene = self.initial_scene.clone();
        let (mut min_generation, max_generation) = (1, self.next_generation());
        for changes in self.changes.chunk_by(|a, b| a.generation == b.generation) {
            let generation = changes[0].generation;
            let location = format!("changes, generation {generation}");
            if !(min_generation..=max_generation).contains(&generation) {
                return Err(SavedRunError::ChangeOutOfOrder { min_generation, max_generation }.at(&location));
            }
            for change in changes {
                change.edit.apply_to_scene(&mut scene).map_err(|error| error.at(&location))?;
            }
            scene.world().map_err(|error| error.at(&location))?;
            min_generation = generation + 1;
        }
        Ok(scene)
    }

    fn check_population_size(&self) -> CheckResult {
        let member_count = self.population.len();
        if self.population.is_empty() != self.history.is_empty() {
            return Err(SavedRunError::EmptyPopulationOrHistory { member_count, generation_count: self.history.len() });
        }
        let role_count = self.history.last().map_or(1, |latest| latest.champion.rules.len());
        if !member_count.is_multiple_of(role_count) {
            return Err(SavedRunError::UnequalRoleSizes { member_count, role_count });
        }
        Ok(())
    }

    /// Checks the entry at index `number` of the history.
    fn check_generation(&self, number: u32, generation: &Generation) -> CheckResult {
        if generation.number != number {
            return Err(SavedRunError::GenerationNumber { expected: number, actual: generation.number });
        }
        let settings = &self.initial_scene.evolution;
        let role_count = settings.roles_at(number);
        check_role_count("champion.rules", role_count, generation.champion.rules.len())?;
        check_role_count("roles", if role_count > 1 { role_count } else { 0 }, generation.roles.len())?;
        check_statistics(generation)?;
        if let Some(typical) = &generation.typical {
            check_individual(typical, settings.rules)?;
        }
        check_individual(&generation.champion, settings.rules)
    }

    /// Prepares a run of an earlier model revision to continue. If no later revision changes its scores, it becomes a
    /// run of the current revision. Otherwise the new revision is logged, so that the next generation re-evaluates its
    /// parents.
    fn adopt_current_model(&mut self) {
        let generation = self.next_generation();
        if self.find_model_revision(generation) == ModelRevision::CURRENT {
            return;
        }
        let change_generations =
            self.changes.iter().map(|change| change.generation).filter(|&number| number < generation);
        let is_unchanged = |number| self.scene_at(number).to_mission().is_unchanged_since(self.model_revision);
        if generation == 0 || change_generations.chain([0]).all(is_unchanged) {
            self.model_revision = ModelRevision::CURRENT;
        } else {
            self.changes.push(Change { generation, edit: Edit::ModelRevision { revision: ModelRevision::CURRENT } });
        }
    }
}

fn check_role_count(field_name: &'static str, expected: usize, actual: usize) -> CheckResult {
    (actual == expected).ok_or(SavedRunError::RoleCount { field_name, expected, actual })
}

fn check_fraction(field_name: &'static str, value: f64) -> CheckResult {
    (0.0..=1.0).contains(&value).ok_or(SavedRunError::FractionOutOfRange { field_name, value })
}

fn check_statistics(generation: &Generation) -> CheckResult {
    check_fraction("best_raw", generation.best_raw)?;
    check_fraction("mean_raw", generation.mean_raw)?;
    check_fraction("spread_raw", generation.spread_raw)?;
    check_fraction("best_adjusted", generation.best_adjusted)?;
    check_fraction("mean_adjusted", generation.mean_adjusted)?;
    check_fraction("wildcard_share", generation.wildcard_share)?;
    for role in &generation.roles {
        check_fraction("roles.best_raw", role.best_raw)?;
        check_fraction("roles.mean_raw", role.mean_raw)?;
    }
    let value = generation.mean_rules;
    (1.0..=RuleSet::MAX_RULES as f64).contains(&value).ok_or(SavedRunError::MeanRuleCountOutOfRange { value })
}

fn check_individual(individual: &Individual<impl AsRef<[RuleSet]>>, limits: RuleLimits) -> CheckResult {
    check_fraction("raw_fitness", individual.raw_fitness)?;
    if let Some(rules) = individual.rules.as_ref().iter().find(|rules| !limits.allow(rules.len())) {
        return Err(SavedRunError::RuleCountOutOfRange { limits, rule_count: rules.len() });
    }
    let trial_count = individual.trials;
    (1..=MAX_TRIALS_PER_INDIVIDUAL).contains(&trial_count).ok_or(SavedRunError::TrialCountOutOfRange { trial_count })
}
