//! Running a setup on one seed, and summarising the run.

use std::slice;

use rayon::prelude::*;

use super::{Setup, measure::Measure, summary::RunSummary};
use crate::{
    Cancel, Key, Result, StreamPurpose,
    evolve::Run,
    rescue::{
        CityScene, Tally,
        dispatch::Method,
        training::{Checkpoint, Training, XcsDispatcher},
    },
    statistics::Estimate,
    swarm::{FRESH_TRIALS, Team, World},
};

/// The maximum number of intervals in a trace over generations. A longer evolution is subsampled.
const MAX_GENERATION_INTERVAL_COUNT: u32 = 1000;
/// The same for a trace over a disaster's cycles.
const MAX_CYCLE_INTERVAL_COUNT: u32 = 100;
/// The same for the fresh score, each value of which costs trials.
const MAX_FRESH_SCORE_INTERVAL_COUNT: u32 = 20;
/// The number of trials behind an intermediate fresh score. The mean over seeds reduces its noise.
const INTERMEDIATE_TRIAL_COUNT: u32 = 96;
/// The number of disasters that test a training's best checkpoint.
pub(crate) const TEST_DISASTER_COUNT: u64 = 100;

/// Evenly spaced steps from 0 to `last_step` inclusive, with at most `max_interval_count` intervals.
fn sample_steps(last_step: u32, max_interval_count: u32) -> impl Iterator<Item = u32> {
    (0..last_step).step_by(last_step.div_ceil(max_interval_count).max(1) as usize).chain([last_step])
}

impl Setup {
    /// Runs the setup with `seed`, on the current rayon pool. A flight is the mean over [`FRESH_TRIALS`] trials.
    /// Returns `None` if cancelled, and an error if the setup cannot be run.
    pub fn run(&self, seed: u64, cancel: &Cancel) -> Result<Option<RunSummary>> {
        Ok(match self {
            Self::Evolution(scene) => run_evolution(Run::new((**scene).clone(), seed)?, cancel),
            Self::Training(city, settings) => {
                let cities = slice::from_ref(&**city);
                let mut training = Training::new(cities, **settings, seed)?;
                training.run_in_slices(cities, cancel, |run_slice| run_slice(), |_, _| ())?;
                if cancel.is_cancelled() { None } else { test_training(&training, city, seed, cancel) }
            }
            Self::Disaster(city, method) => run_disaster(city, method, seed, cancel),
            Self::Flight(scene, team) => run_flight(&scene.world()?, team, seed, cancel),
        })
    }

    /// The estimated work of [`Self::run`], in the ticks of [`Cancel::work`].
    pub(crate) fn count_ticks(&self) -> u64 {
        match self {
            Self::Evolution(scene) => {
                let intermediate_score_count =
                    sample_steps(scene.evolution.generations, MAX_FRESH_SCORE_INTERVAL_COUNT).count() as u64 - 1;
                scene.count_evolution_ticks()
                    + intermediate_score_count * u64::from(INTERMEDIATE_TRIAL_COUNT) * u64::from(scene.trial.steps)
            }
            Self::Training(city, settings) => {
                let validation_count = u64::from(settings.episode_count.div_ceil(settings.checkpoint_interval))
                    * u64::from(settings.validation_seed_count);
                let disaster_count = u64::from(settings.episode_count) + validation_count + TEST_DISASTER_COUNT;
                disaster_count * u64::from(city.settings().cycles)
            }
            Self::Disaster(city, _) => city.settings().cycles.into(),
            Self::Flight(scene, _) => u64::from(FRESH_TRIALS) * u64::from(scene.trial.steps),
        }
    }
}

fn run_evolution(mut run: Run, cancel: &Cancel) -> Option<RunSummary> {
    let last_generation = run.scene().evolution.generations;
    run.evolve(cancel, |_| ());
    let world = run.world_at(0);
    let mut summary = RunSummary::default();
    for number in sample_steps(last_generation, MAX_FRESH_SCORE_INTERVAL_COUNT) {
        let trial_count = if number == last_generation { FRESH_TRIALS } else { INTERMEDIATE_TRIAL_COUNT };
        // A cancelled run lacks its later generations.
        let champion = &run.history().get(number as usize)?.champion;
        let score = world.score_unless_cancelled(&champion.rules, run.seed(), trial_count, cancel)?;
        summary.push_value(number, Measure::FreshScore, score.mean);
        summary.push_value(number, Measure::Survivors, score.survivors);
    }
    for number in sample_steps(last_generation, MAX_GENERATION_INTERVAL_COUNT) {
        let generation = &run.history()[number as usize];
        summary.push_value(number, Measure::RawFitness, generation.champion.raw_fitness);
        summary.push_value(number, Measure::MeanRawFitness, generation.mean_raw);
        summary.push_value(number, Measure::RuleCount, generation.champion.rules.rule_count() as f64);
        summary.push_value(number, Measure::MeanRuleCount, generation.mean_rules);
    }
    Some(summary)
}

fn run_flight(world: &World, team: &Team, seed: u64, cancel: &Cancel) -> Option<RunSummary> {
    let score = world.score_unless_cancelled(team, seed, FRESH_TRIALS, cancel)?;
    let results = [
        (Measure::FreshScore, score.mean),
        (Measure::Survivors, score.survivors),
        (Measure::RuleCount, team.rule_count() as f64),
    ];
    Some(RunSummary { results: results.into(), ..RunSummary::default() })
}

/// Summarises a finished `training`. Its traces are the checkpoints' validations, and its results are those of the
/// best checkpoint in new disasters, since selection biases that checkpoint's validation upwards.
fn test_training(training: &Training, city: &CityScene, seed: u64, cancel: &Cancel) -> Option<RunSummary> {
    let mut summary = RunSummary::default();
    for Checkpoint { validation, rules, .. } in training.checkpoints() {
        let step = rules.provenance.episode_count;
        summary.push_value(step, Measure::AliveShare, validation.alive_share);
        summary.push_value(step, Measure::Score, validation.score);
        summary.push_value(step, Measure::Classifiers, rules.classifiers.len() as f64);
    }
    let best_rules = &training.find_best_checkpoint()?.rules;
    let play_test = |index| {
        cancel.continue_unless_cancelled()?;
        let test_seed = Key::new(seed, StreamPurpose::Fresh).child(index).0;
        city.play_unless_cancelled(test_seed, &mut XcsDispatcher::new_frozen(best_rules), cancel)
    };
    let tallies: Vec<Tally> = (0..TEST_DISASTER_COUNT).into_par_iter().map(play_test).collect::<Option<_>>()?;
    summary.results.extend([
        (Measure::AliveShare, Estimate::of(tallies.iter().map(Tally::alive_share)).mean),
        (Measure::Score, Estimate::of(tallies.iter().map(|tally| tally.score)).mean),
        (Measure::Classifiers, best_rules.classifiers.len() as f64),
    ]);
    if tallies.iter().all(|tally| Measure::AliveShare.read_tally(tally).is_none()) {
        summary.results.remove(&Measure::AliveShare);
        summary.traces.remove(&Measure::AliveShare);
    }
    Some(summary)
}

fn run_disaster(city: &CityScene, method: &Method, seed: u64, cancel: &Cancel) -> Option<RunSummary> {
    let mut episode = city.start_episode(seed);
    let mut dispatcher = method.cancellable_dispatcher(seed, cancel);
    let mut summary = RunSummary::default();
    for cycle in sample_steps(city.settings().cycles, MAX_CYCLE_INTERVAL_COUNT) {
        while episode.disaster().cycle() < cycle && episode.run_cycle(&mut *dispatcher) {
            cancel.continue_unless_cancelled()?;
            cancel.work_counter().add_completed(1);
        }
        let tally = episode.disaster().compute_tally();
        for measure in [Measure::AliveShare, Measure::CiviliansSaved, Measure::Score] {
            if let Some(value) = measure.read_tally(&tally) {
                summary.push_value(cycle, measure, value);
            }
        }
    }
    // A cancelled dispatcher ends its search early, which changes the result.
    cancel.continue_unless_cancelled()?;
    Some(summary)
}
