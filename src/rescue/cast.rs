//! The number of people, refuges and fires in a disaster.

use serde::Serialize;

use super::settings::CastSettings;

use crate::city::{CastRole, PersonKind, Scenario};

impl CastRole {
    /// The count that `cast` sets, or else the number of items in `scenario`. `None` if the default applies.
    pub fn find_stated_count(self, cast: &CastSettings, scenario: Option<&Scenario>) -> Option<usize> {
        let setting = match self {
            Self::Person(PersonKind::Ambulance) => cast.ambulances,
            Self::Person(PersonKind::FireBrigade) => cast.fire_brigades,
            Self::Person(PersonKind::Police) => cast.police,
            Self::Person(PersonKind::Civilian) => cast.civilians,
            Self::Refuge => cast.refuges,
            Self::Fire => cast.fires,
        };
        // Every disaster needs a refuge.
        let listed_count =
            scenario.map(|scenario| self.count_items(scenario)).filter(|&count| count > 0 || self != Self::Refuge);
        setting.map(|count| count as usize).or(listed_count)
    }

    /// The count in proportion to `building_count`, with about Kobe's ratios, from 1 to [`Self::max_count`].
    pub fn compute_default_count(self, building_count: usize) -> usize {
        let buildings_per_item = match self {
            Self::Person(PersonKind::Ambulance) => 110,
            Self::Person(PersonKind::FireBrigade) => 90,
            Self::Person(PersonKind::Police) => 100,
            Self::Person(PersonKind::Civilian) => 10,
            Self::Refuge => 160,
            Self::Fire => 250,
        };
        ((building_count + buildings_per_item / 2) / buildings_per_item).clamp(1, self.max_count() as usize)
    }
}

/// The number of people of each kind in a disaster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fleet {
    /// The number of civilians.
    pub civilians: u32,
    /// The number of ambulances.
    pub ambulances: u32,
    /// The number of fire brigades.
    pub fire_brigades: u32,
    /// The number of police platoons.
    pub police: u32,
}
