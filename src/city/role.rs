//! The countable items of a scenario, and their limits.

use super::{PersonKind, Scenario};

/// A class of item that a scenario lists and one of the `cast` settings counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastRole {
    Person(PersonKind),
    Refuge,
    Fire,
}

impl CastRole {
    pub const ALL: [Self; 6] = [
        Self::Person(PersonKind::Ambulance),
        Self::Person(PersonKind::FireBrigade),
        Self::Person(PersonKind::Police),
        Self::Person(PersonKind::Civilian),
        Self::Refuge,
        Self::Fire,
    ];

    /// The key of the setting that holds its count.
    pub fn key(self) -> &'static str {
        match self {
            Self::Person(PersonKind::Ambulance) => "cast.ambulances",
            Self::Person(PersonKind::FireBrigade) => "cast.fire_brigades",
            Self::Person(PersonKind::Police) => "cast.police",
            Self::Person(PersonKind::Civilian) => "cast.civilians",
            Self::Refuge => "cast.refuges",
            Self::Fire => "cast.fires",
        }
    }

    /// Its name in a message, such as "fire brigades".
    pub fn plural_name(self) -> &'static str {
        match self {
            Self::Person(PersonKind::Ambulance) => "ambulances",
            Self::Person(PersonKind::FireBrigade) => "fire brigades",
            Self::Person(PersonKind::Police) => "police",
            Self::Person(PersonKind::Civilian) => "civilians",
            Self::Refuge => "refuges",
            Self::Fire => "fires",
        }
    }

    /// The limit on its count, whether that comes from a setting, a scenario or the default.
    pub const fn max_count(self) -> u32 {
        match self {
            Self::Person(PersonKind::Civilian) => 5000,
            Self::Person(_) => 300,
            Self::Refuge => 200,
            Self::Fire => 500,
        }
    }

    /// Counts the items of this class in `scenario`.
    pub fn count_items(self, scenario: &Scenario) -> usize {
        match self {
            Self::Person(kind) => scenario.count_people(kind),
            Self::Refuge => scenario.refuges.len(),
            Self::Fire => scenario.fires.len(),
        }
    }
}
