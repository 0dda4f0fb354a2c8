//! The settings of a mission. Lengths are in arena units.

use serde::{Deserialize, Serialize};

use super::shape::{Shape, Zone};
use crate::parameter::{List, choice};

/// The settings of a scene that determine the score of a rule set.
#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    /// The walls and obstacles.
    pub arena: ArenaSettings,
    /// The values of the ground cells.
    pub ground: GroundSettings,
    /// The start positions.
    pub start: StartSettings,
    /// The vehicles.
    pub mav: MavSettings,
    /// The duration and the sampling of a trial.
    pub trial: TrialSettings,
}

/// The walled rectangle in which the swarm flies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Arena")]
pub struct ArenaSettings {
    /// The size from west to east, in arena units.
    pub width: f64,
    /// The size from south to north, in arena units.
    pub height: f64,
    /// Shapes that sonars detect, and that destroy a MAV on contact. The cells inside them have the value 0.
    pub obstacles: List<Shape, 64>,
}

impl Default for ArenaSettings {
    fn default() -> Self {
        Self { width: 200.0, height: 200.0, obstacles: List::default() }
    }
}

/// The values of the ground cells. A score is the covered fraction of their sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Ground")]
pub struct GroundSettings {
    /// The value of a cell outside all zones.
    pub value: u32,
    /// Areas with their own cell values. Where zones overlap, the later one applies.
    pub zones: List<Zone, 32>,
    /// A covered cell earns its value once for each sample since it was last covered, up to this many times. 1 disables
    /// the patrol bonus.
    pub patrol: u32,
}

impl Default for GroundSettings {
    fn default() -> Self {
        Self { value: 1, zones: List::default(), patrol: 1 }
    }
}

choice! {
    /// The arrangement of the MAVs at the start of a trial.
    #[derive(Default)]
    Formation {
        /// In columns along the west side, facing east.
        #[default]
        Wall = "Wall",
        /// Packed into the south-west corner, facing north-east.
        Corner = "Corner",
        /// Each at a random position in its own patch, with a random heading.
        Scattered = "Scattered",
    }
}

/// The start positions of the MAVs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Start")]
pub struct StartSettings {
    /// The arrangement of the MAVs within `area`.
    pub formation: Formation,
    /// At most one shape. If it is empty, the formation uses the whole arena.
    pub area: List<Shape, 1>,
}

/// The properties that all MAVs share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Mav")]
pub struct MavSettings {
    /// The number of MAVs at the start.
    pub count: u32,
    /// The radius of a MAV's body, in arena units.
    pub radius: f64,
    /// The distance that a flying MAV moves in one step, in arena units.
    pub speed: f64,
    /// The maximum random offset of a start position along each axis, in arena units.
    pub start_jitter: f64,
    /// The range of each of the eight sonars from the MAV's centre, in arena units.
    pub sonar_range: f64,
    /// The radius of the disc of ground that a MAV covers, in arena units.
    pub surveillance_range: f64,
    /// The minimum number of condition genes, from 0 to 8, that must agree with a reading for a rule to win.
    pub match_threshold: u32,
    /// The probability that a sonar's output is inverted, for each sonar and step.
    pub sonar_error: f64,
    /// The probability that a MAV fails and is destroyed, for each MAV and step.
    pub failure_rate: f64,
}

impl Default for MavSettings {
    fn default() -> Self {
        Self {
            count: 9,
            radius: 5.0,
            speed: 2.0,
            start_jitter: 2.0,
            sonar_range: 50.0,
            surveillance_range: 30.0,
            match_threshold: 4,
            sonar_error: 0.0,
            failure_rate: 0.0,
        }
    }
}

/// The duration of a trial, and the sampling of its coverage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Trial")]
pub struct TrialSettings {
    /// The number of steps in a trial.
    pub steps: u32,
    /// The number of steps between samples of coverage. The last step is always sampled.
    pub sample_every: u32,
    /// The side of a ground cell, in arena units. It is adjusted so that whole cells divide the arena.
    pub cell: f64,
}

impl Default for TrialSettings {
    fn default() -> Self {
        Self { steps: 150, sample_every: 10, cell: 3.125 }
    }
}

impl TrialSettings {
    /// Whether coverage is sampled after `step` steps.
    pub fn samples_after(&self, step: u32) -> bool {
        step.is_multiple_of(self.sample_every) || step == self.steps
    }

    /// The number of samples of coverage in a trial.
    pub fn samples(&self) -> u32 {
        self.steps.div_ceil(self.sample_every)
    }
}
