//! The contribution of each role to its team's score.

use serde::Serialize;

use super::Comparison;
use crate::{
    Cancel,
    statistics::Estimate,
    study::setup::Measure,
    swarm::{RuleSet, Team, World},
};

/// The paired change in a team's fresh score, as a share from -1 to 1, when one role's rules are replaced.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoleContribution {
    /// The change if the role stands still.
    pub if_standing_still: Estimate,
    /// The change if the role has the rules of the next role. This distinguishes a specialist from an interchangeable
    /// role.
    #[serde(rename = "if_like_the_next")]
    pub if_copying_next_role: Estimate,
}

impl RoleContribution {
    /// The contribution of each role of `team`, on the fresh trials of `seed` in `world`. `None` if cancelled.
    pub fn estimate_for_each_role(world: &World, team: &Team, seed: u64, cancel: &Cancel) -> Option<Vec<Self>> {
        // The unchanged team is the baseline, at index 0. Two variants follow for each role.
        let mut teams = vec![team.clone()];
        for role in 0..team.len() {
            teams.push(team.with_role(role, &RuleSet::standing_still()));
            teams.push(team.with_role(role, &team[team.role_of(role + 1)]));
        }
        let comparison = Comparison::run_flights(world, &teams, seed, cancel)?;
        let estimate_change =
            |index| comparison.compute_paired_difference(index, 0, Measure::FreshScore).estimate_mean();
        let contributions = (0..team.len()).map(|role| Self {
            if_standing_still: estimate_change(2 * role + 1),
            if_copying_next_role: estimate_change(2 * role + 2),
        });
        Some(contributions.collect())
    }
}
