//! The initial locations of people, refuges, centres and fires.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{BuildingId, Location};

/// A kind of platoon, or a civilian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, enum_map::Enum)]
pub enum PersonKind {
    Ambulance,
    FireBrigade,
    Police,
    Civilian,
}

impl PersonKind {
    /// The kinds that have a centre and a radio channel.
    pub const PLATOONS: [Self; 3] = [Self::Ambulance, Self::FireBrigade, Self::Police];

    /// Whether this kind is a member of the team, which acts and has a radio.
    pub fn is_platoon(self) -> bool {
        Self::PLATOONS.contains(&self)
    }

    /// The display name, such as "Fire brigade".
    pub fn name(self) -> &'static str {
        match self {
            Self::Ambulance => "Ambulance",
            Self::FireBrigade => "Fire brigade",
            Self::Police => "Police",
            Self::Civilian => "Civilian",
        }
    }
}

/// The people, refuges, centres and initial fires of a disaster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenario {
    pub people: Vec<(PersonKind, Location)>,
    pub refuges: Vec<BuildingId>,
    /// The building of each centre, with the kind of platoon that it commands. A centre also works without a building.
    pub centres: Vec<(PersonKind, BuildingId)>,
    pub fires: Vec<BuildingId>,
}

impl Scenario {
    /// Counts the people of `kind`.
    pub fn count_people(&self, kind: PersonKind) -> usize {
        self.people.iter().filter(|&&(person_kind, _)| person_kind == kind).count()
    }

    /// Removes the fires on refuges and centres. Returns their number.
    pub(super) fn remove_fires_on_indestructible_buildings(&mut self) -> usize {
        let indestructible: HashSet<BuildingId> = self.iter_indestructible_buildings().collect();
        self.fires.extract_if(.., |building| indestructible.contains(building)).count()
    }

    /// Iterates over the refuges and centres, which neither collapse nor burn.
    pub fn iter_indestructible_buildings(&self) -> impl Iterator<Item = BuildingId> + '_ {
        self.refuges.iter().copied().chain(self.centres.iter().map(|&(_, building)| building))
    }
}
