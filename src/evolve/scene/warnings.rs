//! Warnings about settings that have no effect.

use super::Scene;
use crate::{
    evolve::{Goal, Selection},
    parameter::{InactivityRule, list_inactive_settings},
};

impl Scene {
    /// One message for each setting or shape that has no effect on an evolution, with the reason.
    pub fn list_warnings(&self) -> Vec<String> {
        let (evolution, create_rule) = (&self.evolution, InactivityRule::new);
        let breeding_keys = &[
            "evolution.offspring",
            "evolution.survival",
            "evolution.selection",
            "evolution.race_rounds",
            "evolution.crossover",
            "evolution.crossover_rate",
            "evolution.mutation_rate",
            "evolution.resize_rate",
        ];
        let has_roles = evolution.roles_at(evolution.generations) > 1;
        let is_length_fixed = evolution.rules.min == evolution.rules.max;
        let is_length_inherited = evolution.crossover_rate == 0.0 && evolution.resize_rate == 0.0;
        let rules = [
            create_rule(breeding_keys, evolution.generations == 0, "evolution.generations is 0"),
            create_rule(
                &["evolution.race_rounds"],
                evolution.selection != Selection::Race,
                "evolution.selection is not Race",
            ),
            create_rule(&["evolution.crossover"], evolution.crossover_rate == 0.0, "evolution.crossover_rate is 0"),
            create_rule(
                &["evolution.roles"],
                !has_roles,
                "the run ends before the roles form; lower evolution.specialise_after or raise evolution.generations",
            ),
            create_rule(&["evolution.specialise_after"], evolution.roles == 1, "evolution.roles is 1"),
            create_rule(
                &["evolution.resize_rate", "evolution.parsimony"],
                is_length_fixed,
                "evolution.rules.min equals evolution.rules.max",
            ),
            create_rule(
                &["evolution.rules.min", "evolution.rules.max", "evolution.parsimony"],
                is_length_inherited,
                "evolution.crossover_rate and evolution.resize_rate are 0, so no rule set changes its length",
            ),
        ];
        let mut warnings = self.to_mission().list_warnings();
        warnings.extend(list_inactive_settings(self, &Self::default(), &rules));
        if evolution.goal == Goal::Front && has_roles {
            warnings.push("evolution.goal: Front reports no front, because evolution.roles is above 1".to_owned());
        }
        warnings
    }
}
