//! Counting the trials of an evolution before it runs, for limits and progress estimates.

use super::Scene;
use crate::{evolve::EvolutionSettings, swarm::FRESH_TRIALS};

impl EvolutionSettings {
    /// The trials of `generation`, if no change to the run makes it re-evaluate its parents.
    fn count_trials(&self, generation: u32) -> u64 {
        if generation == 0 {
            return u64::from(self.parents) * u64::from(self.trials);
        }
        let role_count = self.roles_at(generation) as u64;
        // A role's parents are re-evaluated in every generation, because the other roles have changed.
        let evaluated_count = self.offspring + if role_count > 1 { self.parents } else { 0 };
        let mut trials_per_role = u64::from(evaluated_count) * u64::from(self.trials);
        for round in self.plan_race_rounds() {
            trials_per_role += u64::from(round.entrant_count) * u64::from(round.trials_per_entrant);
        }
        role_count * trials_per_role
    }

    /// The trials of the most expensive generation.
    pub(super) fn count_peak_trials(&self) -> u64 {
        self.count_trials(0).max(self.count_trials(u32::MAX))
    }
}

impl Scene {
    /// The trial steps of a whole evolution and of its champion's fresh score.
    pub(crate) fn count_evolution_ticks(&self) -> u64 {
        self.count_ticks_from(0)
    }

    /// The trial steps of the generations from `first_generation` on, and of the champion's fresh score.
    pub(crate) fn count_ticks_from(&self, first_generation: u32) -> u64 {
        let EvolutionSettings { generations: last_generation, specialise_after, .. } = self.evolution;
        // Within each phase, every generation runs the same number of trials.
        let phases = [0..=0, 1..=specialise_after, specialise_after + 1..=last_generation];
        let mut trial_count = u64::from(FRESH_TRIALS);
        for phase in phases {
            let (first, last) = phase.into_inner();
            let generation_count = (last.min(last_generation) + 1).saturating_sub(first.max(first_generation));
            trial_count += u64::from(generation_count) * self.evolution.count_trials(first);
        }
        trial_count * u64::from(self.trial.steps)
    }
}
