//! The inputs and outputs of one trial.

use super::{
    rules::{Reading, RuleSet},
    units::TickPoint,
};
use crate::Key;

/// The input of one trial.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    /// A rule set for each role.
    pub rules: &'a [RuleSet],
    /// Determines every random draw: the start positions, the winner of each tie between rules, and the faults.
    pub key: Key,
}

/// The result of one trial. It consists of integers, so that sums do not depend on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrialOutcome {
    /// The value of the covered cells, including patrol bonuses, summed over the samples.
    pub total_value: u64,
    /// The value of the cells that the last sample covers, without patrol bonuses.
    pub last_sample_value: u32,
    /// The number of MAVs alive at the end.
    pub survivor_count: u32,
    /// The number of steps taken by living MAVs.
    pub mav_steps: u64,
}

impl TrialOutcome {
    /// Accounts for a MAV that is destroyed after `step_count` steps.
    pub(super) fn record_loss(&mut self, step_count: u32) {
        self.survivor_count -= 1;
        self.mav_steps += u64::from(step_count);
    }
}

/// The state of a MAV between two steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MavState {
    /// The position of its centre. A destroyed MAV keeps its last position.
    pub position: TickPoint,
    /// Eighths of a circle counter-clockwise from east.
    pub heading: u8,
    /// False once it has crashed or failed.
    pub is_alive: bool,
    /// The reading that its rules are matched against in the next step.
    pub reading: Reading,
    /// The draw that breaks a tie between rules in the next step.
    pub(super) tie_break_draw: u16,
}

/// A user's change to one MAV during a recorded trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intervention {
    /// The number of steps after which it is applied.
    pub step: u32,
    /// The index of the MAV in the swarm.
    pub mav_index: usize,
    /// The position that the MAV is moved to; `None` destroys it.
    pub destination: Option<TickPoint>,
}
