//! A generation's population, and the statistics that a run records about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Individual,
    operators::{selection::find_fittest, wildcards::compute_wildcard_fraction},
};
use crate::swarm::Team;

/// The survivors of one generation. Under co-evolution, the roles' equally large populations, concatenated.
pub type Population = Arc<[Individual]>;

/// The statistics of a generation's survivors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Generation {
    /// The generation's number. 0 is the random initial population.
    pub number: u32,
    /// The highest raw fitness.
    pub best_raw: f64,
    /// The mean raw fitness.
    pub mean_raw: f64,
    /// The standard deviation of raw fitness.
    pub spread_raw: f64,
    /// The champion's adjusted fitness.
    pub best_adjusted: f64,
    /// The mean adjusted fitness.
    pub mean_adjusted: f64,
    /// The mean number of rules in a rule set.
    pub mean_rules: f64,
    /// The minimum number of rules in a rule set.
    pub fewest_rules: u32,
    /// The maximum number of rules in a rule set.
    pub most_rules: u32,
    /// The fraction of all condition genes that are wildcards.
    pub wildcard_share: f64,
    /// The number of trials that this generation ran.
    pub trials_flown: u64,
    /// The number of steps in those trials, summed over the living MAVs.
    pub mav_steps: u64,
    /// The survivor with the best adjusted fitness; ties go to the oldest. Under co-evolution, the team of each role's
    /// best rule set, with the fitness and trials of the last role's.
    pub champion: Individual<Team>,
    /// The survivor whose raw fitness is nearest the mean. Only generation 0 records one, as a baseline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typical: Option<Individual>,
    /// Under co-evolution, the statistics of each role's population. Otherwise empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<RoleSummary>,
}

/// The statistics of one role's survivors. A survivor's fitness is the score of the team with it in that role.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoleSummary {
    /// The raw fitness of the survivor with the best adjusted fitness.
    pub best_raw: f64,
    /// The mean raw fitness.
    pub mean_raw: f64,
}

/// The amount of simulation that a generation used.
#[derive(Clone, Copy, Default)]
pub(super) struct EvaluationCost {
    pub trial_count: u64,
    pub mav_step_count: u64,
}

fn compute_mean(individuals: &[Individual], get_value: impl Fn(&Individual) -> f64) -> f64 {
    individuals.iter().map(get_value).sum::<f64>() / individuals.len() as f64
}

impl Generation {
    /// The statistics of generation `number`. `best_team` holds the best rule set of each role in `survivors`.
    pub(super) fn from_survivors(
        number: u32,
        survivors: &[Individual],
        best_team: Team,
        parsimony: f64,
        cost: EvaluationCost,
    ) -> Self {
        let role_size = survivors.len() / best_team.len();
        // Only the last role was evaluated together with the best rule set of every other role.
        let champion = find_fittest(&survivors[survivors.len() - role_size..], parsimony);
        let summarise_role = |members: &[Individual]| RoleSummary {
            best_raw: find_fittest(members, parsimony).raw_fitness,
            mean_raw: compute_mean(members, |member| member.raw_fitness),
        };
        let roles =
            if best_team.len() > 1 { survivors.chunks(role_size).map(summarise_role).collect() } else { Vec::new() };

        let mean_raw = compute_mean(survivors, |survivor| survivor.raw_fitness);
        let compute_deviation = |survivor: &Individual| (survivor.raw_fitness - mean_raw).abs();
        let variance = compute_mean(survivors, |survivor| compute_deviation(survivor) * compute_deviation(survivor));
        let typical = match number {
            0 => survivors.iter().min_by(|a, b| compute_deviation(a).total_cmp(&compute_deviation(b))).cloned(),
            _ => None,
        };
        let rule_counts = survivors.iter().map(|survivor| survivor.rules.len() as u32);
        Self {
            number,
            best_raw: survivors.iter().map(|survivor| survivor.raw_fitness).fold(0.0, f64::max),
            mean_raw,
            spread_raw: variance.sqrt(),
            best_adjusted: champion.adjusted_fitness(parsimony),
            mean_adjusted: compute_mean(survivors, |survivor| survivor.adjusted_fitness(parsimony)),
            mean_rules: compute_mean(survivors, |survivor| survivor.rules.len() as f64),
            fewest_rules: rule_counts.clone().min().unwrap_or(0),
            most_rules: rule_counts.max().unwrap_or(0),
            wildcard_share: compute_wildcard_fraction(survivors.iter().map(|survivor| &survivor.rules)),
            trials_flown: cost.trial_count,
            mav_steps: cost.mav_step_count,
            champion: champion.with_rules(best_team),
            typical,
            roles,
        }
    }
}
