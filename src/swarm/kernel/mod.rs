//! The swarm simulation. It runs a batch of trials in parallel, one in each SIMD lane.
//!
//! [`simulate_batch`] is the step loop, and [`batch`] has a method for each of its phases. A *slot* is an index into
//! the per-MAV arrays of a batch. It equals the MAV's index until [`regroup`] reorders the MAVs of each lane.
//!
//! Every function that uses a vector is `#[inline(always)]`, because only code that is inlined into `dispatch!` is
//! compiled for the selected instruction set.

mod batch;
mod draws;
mod lanes;
mod neighbours;
mod obstacles;
mod paths;
mod regroup;
mod rule_table;
mod sonar;

use fearless_simd::{Level, dispatch, prelude::*};
use itertools::Itertools;

use self::{
    batch::Batch,
    lanes::{Coordinate, NarrowCoordinate, WideCoordinate},
    rule_table::RuleTables,
};
use super::{
    trial::{Intervention, MavState, Trial, TrialOutcome},
    world::World,
};
use crate::Cancel;

/// The number of trials in a full batch at `level`.
pub(super) fn get_lane_count(level: Level) -> usize {
    fn count_lanes<S: Simd>(_: S) -> usize {
        S::u16s::LEN
    }
    dispatch!(level, simd => count_lanes(simd))
}

/// The inputs and outputs of one batch.
pub(super) struct BatchJob<'a> {
    /// At least one, and at most one for each lane.
    pub trials: &'a [Trial<'a>],
    /// One for each trial, initially zero. They are incomplete if the job is cancelled.
    pub outcomes: &'a mut [TrialOutcome],
    /// Only a batch of one trial can be recorded.
    pub recorder: Option<FlightRecorder<'a>>,
    pub cancel: &'a Cancel,
}

/// The additional input and output of a recorded trial.
pub(super) struct FlightRecorder<'a> {
    /// Receives the state of every MAV at the start and after each step.
    pub states: &'a mut Vec<MavState>,
    pub interventions: &'a [Intervention],
}

/// Runs the trials of `job` to their last step, with the narrowest coordinates that fit the arena.
pub(super) fn run_batch(world: &World, job: BatchJob) {
    if world.geometry.fits_16_bits() {
        dispatch!(world.simd_level, simd => simulate_batch::<_, NarrowCoordinate<_>>(simd, world, job));
    } else {
        dispatch!(world.simd_level, simd => simulate_batch::<_, WideCoordinate<_>>(simd, world, job));
    }
}

/// The trial of Bassett and De Jong (2000). In each step, all living MAVs do the following at the same time:
///
/// 1. **Sense.** Each of the eight sonars reports whether a MAV, a wall or an obstacle is in range.
/// 2. **Match.** The rule whose condition agrees with the most sonars wins. A tie between rules is broken uniformly at
///    random, in [`rule_table::RuleMatcher::break_tie`]. Below `mav.match_threshold` no rule wins, and the MAV hovers.
/// 3. **Act.** The MAV turns by the rule's angle, and then flies or hovers.
/// 4. **Collide.** A MAV that touches a wall, an obstacle or another MAV is destroyed.
/// 5. **Sample.** After every `trial.sample_every` steps, and after the last, the covered ground is added to the score.
///
/// An iteration of the loop ends with the sensing for the next step, so that a recorded state has the reading for its
/// own position. Iteration 0 moves nothing, and provides the readings for step 1.
#[inline(always)]
fn simulate_batch<S: Simd, C: Coordinate<S>>(simd: S, world: &World, mut job: BatchJob) {
    let (mav_count, trial_settings) = (world.mission.mav.count as usize, world.mission.trial);
    // If the teams differ in size, their roles do not repeat with a common period, and each MAV needs its own tables.
    let team_size = job.trials.iter().map(|trial| trial.rules.len()).all_equal_value();
    let role_count = team_size.map_or(mav_count, |team_size| team_size.min(mav_count));
    let mut tables_by_role = Vec::with_capacity(role_count);
    for role in 0..role_count {
        if job.cancel.is_cancelled() {
            return;
        }
        let rules_by_lane = job.trials.iter().map(|trial| &trial.rules[role % trial.rules.len()]);
        tables_by_role.push(RuleTables::new(simd, rules_by_lane, world.mission.mav.match_threshold));
    }

    let mut batch = Batch::<S, C>::new(simd, world, job.trials, &tables_by_role, job.outcomes);
    let (is_continuous, progress_interval) = (world.has_continuous_contact(), world.compute_progress_interval());
    let report_steps =
        |step_count: u32| job.cancel.work_counter().add_completed(u64::from(step_count) * job.trials.len() as u64);
    let mut reported_step = 0;
    for step in 0..=trial_settings.steps {
        // Match and act, on the readings of the previous iteration.
        if is_continuous {
            batch.begin_paths();
        }
        if step > 0 {
            batch.match_and_act(step - 1);
        }
        if let Some(FlightRecorder { interventions, .. }) = job.recorder {
            for intervention in interventions.iter().filter(|intervention| intervention.step == step) {
                batch.apply_intervention(intervention);
            }
        }

        // Collide. Regrouping reorders the slots, so the paths of the step are resolved before it.
        if is_continuous {
            batch.collide_along_paths(step);
        }
        // Recorded states and the tables of roles are indexed by MAV, so they rule out regrouping.
        batch.update_neighbour_lists(step, role_count == 1 && job.recorder.is_none());
        if !is_continuous {
            batch.collide_at_step_end(step);
        }

        // Sense. Only a recording uses the readings after the last step.
        if step < trial_settings.steps || job.recorder.is_some() {
            batch.sense_surroundings(step);
        }

        // Sample.
        if step > 0 && trial_settings.samples_after(step) {
            batch.sample_coverage();
        }

        match &mut job.recorder {
            Some(recorder) => batch.record_states(step, recorder.states),
            None if batch.has_no_survivors() => break,
            None => {}
        }
        if job.cancel.is_cancelled() {
            return;
        }
        if step == reported_step + progress_interval {
            report_steps(progress_interval);
            reported_step = step;
        }
    }
    report_steps(trial_settings.steps - reported_step);
    batch.finish_outcomes();
}
