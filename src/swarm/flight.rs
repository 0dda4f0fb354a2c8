//! One trial, recorded step by step for playback.

use super::{
    geometry::Geometry,
    kernel::{self, BatchJob, FlightRecorder},
    rules::{RuleSet, Team},
    trial::{Intervention, MavState, Trial, TrialOutcome},
    units::TickPoint,
    world::World,
};
use crate::{Cancel, Key};

/// A trial with the state of every MAV after every step.
#[derive(Clone, Debug)]
pub struct Flight {
    rules: Team,
    key: Key,
    interventions: Vec<Intervention>,
    mav_count: usize,
    /// The frames, concatenated. Each has `mav_count` states.
    states: Vec<MavState>,
    match_threshold: u32,
    outcome: TrialOutcome,
}

impl World {
    /// Runs the trial of `key` with `rules`, and records every step. `None` if cancelled.
    pub(crate) fn record_flight(&self, rules: &impl AsRef<[RuleSet]>, key: Key, cancel: &Cancel) -> Option<Flight> {
        self.record_with_interventions(&Team::from_valid_roles(rules.as_ref().iter().cloned()), key, Vec::new(), cancel)
    }

    /// Records `flight` again with `intervention` added, and without its interventions at later steps. The destination
    /// is clamped to the positions that touch no wall. `None` if cancelled.
    pub(crate) fn apply_intervention(
        &self,
        flight: &Flight,
        intervention: Intervention,
        cancel: &Cancel,
    ) -> Option<Flight> {
        let Geometry { width, height, radius, .. } = self.geometry;
        let clamp_to_arena = |TickPoint { x, y }| TickPoint {
            x: x.min(width - radius).max(radius),
            y: y.min(height - radius).max(radius),
        };
        let mut interventions = flight.interventions.clone();
        interventions.retain(|previous| previous.step <= intervention.step);
        if intervention.mav_index < flight.mav_count {
            interventions
                .push(Intervention { destination: intervention.destination.map(clamp_to_arena), ..intervention });
        }
        self.record_with_interventions(&flight.rules, flight.key, interventions, cancel)
    }

    fn record_with_interventions(
        &self,
        rules: &Team,
        key: Key,
        interventions: Vec<Intervention>,
        cancel: &Cancel,
    ) -> Option<Flight> {
        let mav_count = self.mission.mav.count as usize;
        let mut states = Vec::with_capacity(mav_count * (self.mission.trial.steps as usize + 1));
        let mut outcomes = [TrialOutcome::default()];
        let recorder = Some(FlightRecorder { states: &mut states, interventions: &interventions });
        kernel::run_batch(
            self,
            BatchJob { trials: &[Trial { rules, key }], outcomes: &mut outcomes, recorder, cancel },
        );
        (!cancel.is_cancelled()).then(|| Flight {
            rules: rules.clone(),
            key,
            interventions,
            mav_count,
            states,
            match_threshold: self.mission.mav.match_threshold,
            outcome: outcomes[0],
        })
    }
}

impl Flight {
    /// The rules of each role.
    pub fn rules(&self) -> &Team {
        &self.rules
    }

    /// Whether a user has moved or destroyed a MAV.
    pub fn has_interventions(&self) -> bool {
        !self.interventions.is_empty()
    }

    /// The result of the trial.
    pub fn outcome(&self) -> TrialOutcome {
        self.outcome
    }

    /// The number of steps, which is one less than the number of frames.
    pub fn step_count(&self) -> usize {
        self.states.len() / self.mav_count - 1
    }

    /// The state of every MAV after `step` steps. A `step` beyond the end gives the last frame.
    pub fn get_frame(&self, step: usize) -> &[MavState] {
        &self.states[step.min(self.step_count()) * self.mav_count..][..self.mav_count]
    }

    /// The indices, within its role, of the rules that best match the reading of MAV `mav_index` after `step` steps.
    pub fn find_tied_rules(&self, step: usize, mav_index: usize) -> Vec<usize> {
        let reading = self.get_frame(step)[mav_index].reading;
        self.rules[self.rules.role_of(mav_index)].best_matches(reading, self.match_threshold)
    }

    /// The index, within its role, of the rule that MAV `mav_index` follows after `step` steps. `None` if no rule
    /// reaches `mav.match_threshold`.
    pub fn find_winning_rule(&self, step: usize, mav_index: usize) -> Option<usize> {
        replay_tie_break(&self.get_frame(step)[mav_index], &self.find_tied_rules(step, mav_index))
    }

    /// For each rule of `role`, the fraction of that role's decisions that it won. The fractions sum to less than 1 if
    /// no rule matched in some decisions.
    pub fn compute_firing_shares(&self, role: usize) -> Vec<f64> {
        let (mut win_counts, mut decision_count) = (vec![0u32; self.rules[role].len()], 0u32);
        let mut ties_by_reading: Vec<Option<Vec<usize>>> = vec![None; 1 << u8::BITS];
        for step in 0..self.step_count() {
            for mav_index in (role..self.mav_count).step_by(self.rules.len()) {
                let state = &self.get_frame(step)[mav_index];
                if !state.is_alive {
                    continue;
                }
                let tied_indices = ties_by_reading[usize::from(state.reading.0)]
                    .get_or_insert_with(|| self.find_tied_rules(step, mav_index));
                if let Some(winner_index) = replay_tie_break(state, tied_indices) {
                    win_counts[winner_index] += 1;
                }
                decision_count += 1;
            }
        }
        win_counts.into_iter().map(|win_count| f64::from(win_count) / f64::from(decision_count.max(1))).collect()
    }
}

/// The element of `tied_indices` that the kernel's `RuleMatcher::break_tie` selected for the MAV in `state`.
fn replay_tie_break(state: &MavState, tied_indices: &[usize]) -> Option<usize> {
    tied_indices.get((usize::from(state.tie_break_draw) * tied_indices.len()) >> 16).copied()
}
