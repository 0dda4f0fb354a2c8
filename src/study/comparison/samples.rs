//! The results of one setup on the shared samples of a comparison.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rayon::prelude::*;

use super::paired::SampleSeries;
use crate::{
    Cancel, Result,
    rescue::{CityScene, Tally, dispatch::Method},
    study::setup::{Measure, RunSummary, Setup},
    swarm::{Score, Team, World},
};

/// Plays the disaster of each of `seeds` in `scene` with `method`, on the current rayon pool. Returns the final tallies
/// in the order of the seeds, or `None` if cancelled.
pub fn play_seeds(
    scene: &CityScene,
    method: &Method,
    seeds: RangeInclusive<u64>,
    cancel: &Cancel,
) -> Option<Vec<Tally>> {
    let play_seed = |seed| {
        cancel.continue_unless_cancelled()?;
        scene.play_unless_cancelled(seed, &mut *method.cancellable_dispatcher(seed, cancel), cancel)
    };
    seeds.collect_vec().into_par_iter().map(play_seed).collect()
}

/// The measures of one trial of a flight.
#[derive(Clone, Copy, Debug)]
pub(super) struct TrialResult {
    score: f64,
    survivor_count: f64,
}

/// One result for each sample.
#[derive(Clone, Debug)]
pub(super) enum Samples {
    /// Evolutions or trainings.
    Runs(Vec<RunSummary>),
    Disasters(Vec<Tally>),
    /// The trials of a flight, and the `score` over all of them.
    Trials {
        trials: Vec<TrialResult>,
        score: Score,
        rule_count: usize,
    },
}

impl Samples {
    /// Runs `setup` once with each of `seeds`. `None` if cancelled.
    pub fn run_seeds(setup: &Setup, seeds: RangeInclusive<u64>, cancel: &Cancel) -> Result<Option<Self>> {
        let results: Vec<_> = seeds.collect_vec().into_par_iter().map(|seed| setup.run(seed, cancel)).collect();
        // Collected in order, so that the error does not depend on the threads.
        let summaries: Option<Vec<RunSummary>> = results.into_iter().try_collect()?;
        Ok(summaries.map(Self::Runs))
    }

    /// Flies `team` in the first `trial_count` fresh trials of `seed`. `None` if cancelled.
    pub fn fly_trials(world: &World, team: &Team, seed: u64, trial_count: u32, cancel: &Cancel) -> Option<Self> {
        let outcomes = world.run_fresh_trials(team, seed, trial_count, cancel)?;
        let trials = outcomes.iter().map(|outcome| TrialResult {
            score: world.compute_mean_score(&[*outcome]),
            survivor_count: outcome.survivor_count.into(),
        });
        let score = world.summarise_trials(&outcomes);
        Some(Self::Trials { trials: trials.collect(), score, rule_count: team.rule_count() })
    }

    pub fn extract_series(&self, measure: Measure) -> SampleSeries {
        match self {
            Self::Runs(runs) => runs.iter().map(|run| run.results.get(&measure).copied().unwrap_or(f64::NAN)).collect(),
            Self::Disasters(tallies) => {
                tallies.iter().map(|tally| measure.read_tally(tally).unwrap_or(f64::NAN)).collect()
            }
            Self::Trials { trials, rule_count, .. } => {
                let read_trial = |trial: &TrialResult| match measure {
                    Measure::FreshScore => trial.score,
                    Measure::Survivors => trial.survivor_count,
                    Measure::RuleCount => *rule_count as f64,
                    _ => f64::NAN,
                };
                trials.iter().map(read_trial).collect()
            }
        }
    }
}
