//! The settings of a city scene. The table in `parameters.rs` has each setting's description and range.

#![expect(missing_docs, reason = "the table of parameters explains each field")]

use serde::{Deserialize, Serialize};

use crate::{
    city::LayoutSettings,
    files::{self, FormatVersion},
    parameter::{Switch, choice},
};

choice! {
    /// The number of fires and the amount of debris.
    Difficulty {
        Normal = "Normal",
        /// Half as many fires, and debris on 40% as many roads.
        Easy = "Easy",
    }
}

choice! {
    /// The source of the start locations of people and fires.
    Placement {
        /// The locations in the city's scenario, if it has one.
        Fixed = "Fixed",
        /// Random locations for each seed.
        Redrawn = "Redrawn",
    }
}

choice! {
    /// The precision with which a platoon observes another person's health.
    Sight {
        Exact = "Exact",
        /// HP to the nearest 1,000 and damage to the nearest 10.
        Rounded = "Rounded",
    }
}

/// The quake's strength and damage, for a city whose map does not specify them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Quake")]
pub struct QuakeSettings {
    pub level: u32,
    pub falloff: f64,
    pub debris: f64,
    pub wood: f64,
}

impl Default for QuakeSettings {
    fn default() -> Self {
        Self { level: 6, falloff: 0.5, debris: 0.25, wood: 0.75 }
    }
}

/// The numbers of people, refuges and fires. `None` uses the scenario's number, or else one in proportion to the
/// city's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Cast")]
pub struct CastSettings {
    pub civilians: Option<u32>,
    pub ambulances: Option<u32>,
    pub fire_brigades: Option<u32>,
    pub police: Option<u32>,
    pub refuges: Option<u32>,
    pub fires: Option<u32>,
}

/// Switches that disable parts of the team, to measure their contributions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Team")]
pub struct TeamSettings {
    pub ambulances: Switch,
    pub fire_brigades: Switch,
    pub police: Switch,
    pub radio: Switch,
}

impl Default for TeamSettings {
    fn default() -> Self {
        Self { ambulances: Switch::On, fire_brigades: Switch::On, police: Switch::On, radio: Switch::On }
    }
}

/// Every setting of a disaster. `docs/cities.md` describes each, and so does
/// [`Settings::parameters`](crate::parameter::Settings::parameters).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "City")]
pub struct RescueSettings {
    pub(crate) version: FormatVersion<{ files::FileKind::City.latest_version() }>,
    pub difficulty: Difficulty,
    pub placement: Placement,
    pub sight: Sight,
    pub cycles: u32,
    pub cast: CastSettings,
    pub team: TeamSettings,
    pub quake: QuakeSettings,
    pub layout: LayoutSettings,
}

impl Default for RescueSettings {
    fn default() -> Self {
        Self {
            version: FormatVersion,
            difficulty: Difficulty::Normal,
            placement: Placement::Fixed,
            sight: Sight::Exact,
            cycles: 300,
            cast: CastSettings::default(),
            team: TeamSettings::default(),
            quake: QuakeSettings::default(),
            layout: LayoutSettings::default(),
        }
    }
}
