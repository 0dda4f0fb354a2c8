//! Running trials in parallel, and summarising them as a score.
//!
//! A *fresh* trial is one whose key no search uses, so a fresh score has no selection bias.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    kernel::{self, BatchJob},
    rules::RuleSet,
    trial::{Trial, TrialOutcome},
    world::World,
};
use crate::{Cancel, Key, StreamPurpose, statistics::Estimate};

/// The number of trials in a champion's fresh score.
pub const FRESH_TRIALS: u32 = 400;
/// A quick score has about this product of its trial count and `mav.count`.
const QUICK_SCORE_MAV_TRIALS: u32 = 32_000;
const MIN_QUICK_TRIAL_COUNT: u32 = 32;

/// The performance of a rule set or a team, averaged over a number of trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
    /// The covered fraction of the ground's total value, averaged over all samples.
    pub mean: f64,
    /// Half the width of the 95% confidence interval of `mean` (Student's t). `None` for a single trial.
    pub margin: Option<f64>,
    /// The covered fraction of the ground's total value at the last sample.
    pub last_coverage: f64,
    /// The mean number of MAVs alive at the end.
    pub survivors: f64,
    /// The number of trials.
    pub trials: u32,
    /// The number of steps taken by living MAVs, summed over all trials.
    pub mav_steps: u64,
}

impl Score {
    /// The lower and the upper bound of the 95% confidence interval of `mean`. `None` for a single trial.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin.map(|margin| [self.mean - margin, self.mean + margin])
    }
}

impl World {
    /// Scores `rules`, a rule set or a team, in the first `trial_count` fresh trials of `seed`. A `trial_count` of 0
    /// counts as 1. The trials run on the current rayon pool, and the result does not depend on its size.
    pub fn score(&self, rules: &impl AsRef<[RuleSet]>, seed: u64, trial_count: u32) -> Score {
        self.score_unless_cancelled(rules, seed, trial_count, &Cancel::default()).expect("the flag is never set")
    }

    /// As [`Self::score`], but returns `None` if `cancel` is set before the trials finish.
    pub fn score_unless_cancelled(
        &self,
        rules: &impl AsRef<[RuleSet]>,
        seed: u64,
        trial_count: u32,
        cancel: &Cancel,
    ) -> Option<Score> {
        Some(self.summarise_trials(&self.run_fresh_trials(rules.as_ref(), seed, trial_count, cancel)?))
    }

    /// The number of trials for an interactive score. A large swarm gets fewer, because its trials cost more and
    /// their scores vary less.
    pub(crate) fn compute_quick_trial_count(&self) -> u32 {
        (QUICK_SCORE_MAV_TRIALS / self.mission.mav.count).clamp(MIN_QUICK_TRIAL_COUNT, FRESH_TRIALS)
    }

    /// Scores `rules` in the number of trials that `compute_quick_trial_count` returns. `None` if cancelled.
    pub(crate) fn compute_quick_score(
        &self,
        rules: &impl AsRef<[RuleSet]>,
        seed: u64,
        cancel: &Cancel,
    ) -> Option<Score> {
        self.score_unless_cancelled(rules, seed, self.compute_quick_trial_count(), cancel)
    }

    /// Runs the first `trial_count` fresh trials of `seed`, and at least one. `None` if cancelled.
    pub(crate) fn run_fresh_trials(
        &self,
        rules: &[RuleSet],
        seed: u64,
        trial_count: u32,
        cancel: &Cancel,
    ) -> Option<Vec<TrialOutcome>> {
        let root_key = Key::new(seed, StreamPurpose::Fresh);
        let trials: Vec<Trial> =
            (0..trial_count.max(1)).map(|index| Trial { rules, key: root_key.child(index.into()) }).collect();
        self.run_trials(&trials, cancel)
    }

    /// Runs `trials` in batches on the current rayon pool. `None` if cancelled.
    ///
    /// Advances the work counter of `cancel` by `trial.steps` for each trial. Adjacent trials with clones of one rule
    /// set share its compiled table.
    pub(crate) fn run_trials(&self, trials: &[Trial], cancel: &Cancel) -> Option<Vec<TrialOutcome>> {
        let lane_count = kernel::get_lane_count(self.simd_level);
        let mut outcomes = vec![TrialOutcome::default(); trials.len()];
        let batches = trials.par_chunks(lane_count).zip(outcomes.par_chunks_mut(lane_count));
        batches.with_max_len(1).for_each(|(trials, outcomes)| {
            if !cancel.is_cancelled() {
                kernel::run_batch(self, BatchJob { trials, outcomes, recorder: None, cancel });
            }
        });
        (!cancel.is_cancelled()).then_some(outcomes)
    }

    /// The covered fraction of the ground's total value, averaged over all samples of `outcomes`. This is the raw
    /// fitness of Bassett and De Jong (2000).
    pub(crate) fn compute_mean_score(&self, outcomes: &[TrialOutcome]) -> f64 {
        let covered_value: u64 = outcomes.iter().map(|outcome| outcome.total_value).sum();
        let sample_count = f64::from(self.mission.trial.samples());
        covered_value as f64 / (self.grid.total_value() as f64 * sample_count * outcomes.len() as f64)
    }

    /// The means over `outcomes`, which are trials of one rule set or team.
    pub(crate) fn summarise_trials(&self, outcomes: &[TrialOutcome]) -> Score {
        let trial_count = outcomes.len() as f64;
        let sum_field = |get_field: fn(&TrialOutcome) -> u64| outcomes.iter().map(get_field).sum::<u64>();
        Score {
            mean: self.compute_mean_score(outcomes),
            margin: Estimate::of(outcomes.iter().map(|outcome| self.compute_mean_score(&[*outcome]))).margin,
            last_coverage: sum_field(|outcome| outcome.last_sample_value.into()) as f64
                / (trial_count * self.grid.total_value() as f64),
            survivors: sum_field(|outcome| outcome.survivor_count.into()) as f64 / trial_count,
            trials: outcomes.len() as u32,
            mav_steps: sum_field(|outcome| outcome.mav_steps),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cancel, evolve::Scene, swarm::RuleSet};

    #[test]
    fn run_trials_reports_every_step_of_every_trial() {
        // Flying straight ends the small swarm's batches early, and the large swarm reports after each step.
        for (name, rule) in itertools::iproduct!(["paper", "thousand"], ["######## hover 0", "######## fly 0"]) {
            let (world, cancel) = (Scene::open(name.as_ref()).unwrap().world().unwrap(), Cancel::default());
            world.score_unless_cancelled(&RuleSet::parse([rule]).unwrap(), 1, 37, &cancel).unwrap();
            assert_eq!(cancel.work_counter().completed(), 37 * 150, "{name}, {rule}");
        }
    }
}
