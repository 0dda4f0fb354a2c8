//! A scene: the settings of a mission and of the genetic algorithm that evolves rules for it.

mod parameters;
mod validation;
mod warnings;
mod workload;

use serde::{Deserialize, Serialize};

use super::EvolutionSettings;
use crate::{
    Result,
    files::{self, BuiltIn, FormatVersion, built_in},
    parameter::{Parameter, Settings},
    swarm::{ArenaSettings, GroundSettings, MavSettings, Mission, StartSettings, TrialSettings},
};

/// Every setting of a run. The default is the paper scene. `docs/scenes.md` explains each, and so does
/// [`Settings::parameters`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Swarm")]
pub struct Scene {
    pub(crate) version: FormatVersion<{ files::FileKind::Swarm.latest_version() }>,
    /// The walls and obstacles.
    pub arena: ArenaSettings,
    /// The value of each part of the ground.
    pub ground: GroundSettings,
    /// The swarm's start positions.
    pub start: StartSettings,
    /// The MAVs' number, size, speed and sensors.
    pub mav: MavSettings,
    /// The length and scoring of a trial.
    pub trial: TrialSettings,
    /// The genetic algorithm.
    pub evolution: EvolutionSettings,
}

/// The swarm scenes that can be named instead of a file.
pub static BUILT_IN_SCENES: &[BuiltIn] = &[
    built_in!("", "paper", "Nine MAVs learn to watch an empty arena, after Bassett and De Jong (2000)"),
    built_in!("", "tuned", "The paper's world and number of trials, with a better search"),
    built_in!("", "specialists", "Each MAV evolves rules of its own, as part of a team"),
    built_in!("", "front", "The best rule set at every length, in one search"),
    built_in!("", "obstacles", "Mission: buildings and towers to fly between"),
    built_in!("", "valued", "Mission: some ground is worth far more than the rest"),
    built_in!("", "patrol", "Mission: too few MAVs to see it all, and ground gains worth while unseen"),
    built_in!("", "faults", "Mission: sonars that err, and MAVs that fail"),
    built_in!("", "corner", "Mission: the swarm starts packed into a corner"),
    built_in!("", "scattered", "Mission: the swarm starts strewn over one quarter, facing any way"),
    built_in!("", "thousand", "Mission: 1,000 MAVs in an arena to match"),
];

impl Settings for Scene {
    const FIRST_WORD: &'static str = files::FileKind::Swarm.first_word();
    const FORMAT_VERSION: u32 = files::FileKind::Swarm.latest_version();

    fn parameters() -> &'static [Parameter<Self>] {
        parameters::PARAMETERS
    }
}

impl Scene {
    /// The highest generation number that a run can reach.
    pub const MAX_GENERATIONS: u32 = 100_000;

    /// Parses and validates the `text` of a scene file.
    pub fn from_ron(text: &str) -> Result<Self> {
        let scene: Self = files::parse_ron(text)?;
        scene.world()?;
        Ok(scene)
    }

    /// Each built-in scene with its name.
    pub(crate) fn list_built_ins() -> impl Iterator<Item = (&'static str, Self)> {
        BUILT_IN_SCENES
            .iter()
            .map(|scene| (scene.name, files::parse_ron(scene.text).expect("built-in scenes are valid")))
    }

    /// The built-in scene that differs from this one in the fewest settings, with its name.
    pub(crate) fn find_nearest_built_in(&self) -> (&'static str, Self) {
        Self::list_built_ins()
            .min_by_key(|(_, scene)| self.differences(scene).count())
            .expect("BUILT_IN_SCENES is not empty")
    }

    /// Whether every rule set has the same score in this scene and in `other`.
    pub(crate) fn has_same_mission(&self, other: &Self) -> bool {
        self.to_mission() == other.to_mission()
    }

    /// The settings that determine a rule set's score.
    pub(crate) fn to_mission(&self) -> Mission {
        Mission {
            arena: self.arena.clone(),
            ground: self.ground.clone(),
            start: self.start.clone(),
            mav: self.mav,
            trial: self.trial,
        }
    }
}
