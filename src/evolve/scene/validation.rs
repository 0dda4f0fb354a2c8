//! The constraints between a scene's settings, and the limits on the size of an evolution.

use super::Scene;
use crate::{
    Result,
    error::InputError,
    evolve::{EvolutionSettings, RuleLimits, Selection, Survival},
    parameter::Settings,
    swarm::World,
};

/// The limit on the trials of one generation, for a new run.
const MAX_TRIALS_PER_GENERATION: u64 = 1_000_000;
/// The limit for a saved run. Release 0.1.0 did not count the trials that re-evaluate a role's parents.
const MAX_SAVED_TRIALS_PER_GENERATION: u64 = 2 * MAX_TRIALS_PER_GENERATION;
/// The limit on the rules in the initial populations of all roles, so that they fit in memory and in a file.
const MAX_INITIAL_RULE_COUNT: u64 = 50_000_000;

/// A combination of evolution settings that cannot run.
#[derive(Debug, thiserror::Error)]
enum EvolutionSettingsError {
    #[error(
        "evolution.rules.initial: must lie between evolution.rules.min ({}) and evolution.rules.max ({}), not {}",
        limits.min, limits.max, limits.initial
    )]
    InitialLengthOutOfRange { limits: RuleLimits },
    #[error(
        "evolution.offspring: Comma survival by {selection} needs at least as many as evolution.parents \
         ({parent_count}), not {offspring_count}"
    )]
    TooFewOffspring { selection: Selection, parent_count: u32, offspring_count: u32 },
    #[error("evolution.roles: {mav_count} MAVs cannot fill {role_count} roles")]
    TooManyRoles { mav_count: u32, role_count: u32 },
    #[error(
        "evolution.trials: with {trials_per_individual} each, a generation would fly {trial_count}, and the limit is \
         {MAX_TRIALS_PER_GENERATION}"
    )]
    TooManyTrials { trials_per_individual: u32, trial_count: u64 },
    #[error(
        "evolution.rules.initial: the populations of all roles would hold {rule_count} rules, and the limit is \
         {MAX_INITIAL_RULE_COUNT}"
    )]
    TooManyInitialRules { rule_count: u64 },
}

impl InputError for EvolutionSettingsError {}

impl Scene {
    /// Validates every setting, and builds the world in which the scene's trials run.
    pub fn world(&self) -> Result<World> {
        self.check_ranges()?;
        self.evolution.check_consistency(self.mav.count)?;
        self.evolution.check_trial_count(MAX_SAVED_TRIALS_PER_GENERATION)?;
        World::new(self.to_mission())
    }

    /// Returns the scene if a new run can use it. This is stricter than [`Self::world`], which also accepts the scenes
    /// of runs that an earlier release saved.
    pub fn checked(self) -> Result<Self> {
        self.world()?.check_measurable()?;
        self.evolution.check_trial_count(MAX_TRIALS_PER_GENERATION)?;
        self.evolution.check_population_size()?;
        Ok(self)
    }

    /// Checks that a run that started with `initial_scene` can continue with this scene.
    pub(in crate::evolve) fn check_as_successor(&self, initial_scene: &Self) -> Result<()> {
        self.world()?;
        // A saved run that exceeds the limit for new runs may continue to do so.
        let max_trial_count = MAX_TRIALS_PER_GENERATION.max(initial_scene.evolution.count_peak_trials());
        Ok(self.evolution.check_trial_count(max_trial_count)?)
    }
}

type CheckResult = std::result::Result<(), EvolutionSettingsError>;

impl EvolutionSettings {
    fn check_consistency(&self, mav_count: u32) -> CheckResult {
        let Self { parents: parent_count, offspring: offspring_count, selection, .. } = *self;
        if !self.rules.allow(self.rules.initial as usize) {
            return Err(EvolutionSettingsError::InitialLengthOutOfRange { limits: self.rules });
        }
        // Only tournaments draw candidates with replacement.
        if self.survival == Survival::Comma && selection != Selection::Tournament && offspring_count < parent_count {
            return Err(EvolutionSettingsError::TooFewOffspring { selection, parent_count, offspring_count });
        }
        if self.roles > mav_count {
            return Err(EvolutionSettingsError::TooManyRoles { mav_count, role_count: self.roles });
        }
        Ok(())
    }

    fn check_trial_count(&self, max_trial_count: u64) -> CheckResult {
        let trial_count = self.count_peak_trials();
        if trial_count > max_trial_count {
            return Err(EvolutionSettingsError::TooManyTrials { trials_per_individual: self.trials, trial_count });
        }
        Ok(())
    }

    fn check_population_size(&self) -> CheckResult {
        let individual_count = u64::from(self.roles) * u64::from(self.parents.max(self.offspring));
        let rule_count = individual_count * u64::from(self.rules.initial);
        if rule_count > MAX_INITIAL_RULE_COUNT {
            return Err(EvolutionSettingsError::TooManyInitialRules { rule_count });
        }
        Ok(())
    }
}
