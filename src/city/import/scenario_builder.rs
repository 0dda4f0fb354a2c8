//! Collects the entries of a scenario file, in either format.

use itertools::Itertools;

use crate::{
    city::{CastRole, Location, PersonKind, Scenario},
    error::InputError,
};

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("id {id} is not on the map")]
    UnknownId { id: i64 },
    #[error("id {id} is not a building")]
    NotABuilding { id: i64 },
    #[error(
        "the scenario has {item_count} {}; the limit is {}, as for {}",
        .role.plural_name(), .role.max_count(), .role.key()
    )]
    TooManyItems { role: CastRole, item_count: usize },
}

impl InputError for ScenarioError {}

/// The type of object that one line or element of a scenario declares.
#[derive(Clone, Copy)]
pub enum EntryType {
    Person(PersonKind),
    Centre(PersonKind),
    Refuge,
    Fire,
}

impl EntryType {
    /// The type that either format calls `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "civilian" => Self::Person(PersonKind::Civilian),
            "ambulanceteam" => Self::Person(PersonKind::Ambulance),
            "firebrigade" => Self::Person(PersonKind::FireBrigade),
            "policeforce" => Self::Person(PersonKind::Police),
            "ambulancecenter" | "ambulancecentre" => Self::Centre(PersonKind::Ambulance),
            "firestation" => Self::Centre(PersonKind::FireBrigade),
            "policeoffice" => Self::Centre(PersonKind::Police),
            "refuge" => Self::Refuge,
            "fire" | "firepoint" => Self::Fire,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct ScenarioBuilder(Scenario);

impl ScenarioBuilder {
    /// Adds an entry at `location`, which the file calls `id`. `location` is `None` if the map has no such id.
    pub fn add_entry(
        &mut self,
        entry_type: EntryType,
        id: i64,
        location: Option<Location>,
    ) -> Result<(), ScenarioError> {
        let location = location.ok_or(ScenarioError::UnknownId { id })?;
        let building = location.building().ok_or(ScenarioError::NotABuilding { id });
        match entry_type {
            EntryType::Person(kind) => self.0.people.push((kind, location)),
            EntryType::Centre(kind) => self.0.centres.push((kind, building?)),
            EntryType::Refuge => self.0.refuges.push(building?),
            EntryType::Fire => self.0.fires.push(building?),
        }
        Ok(())
    }

    /// Returns the scenario without duplicate refuges and fires. Fails if it exceeds a limit of the `cast` settings.
    pub fn build(self) -> Result<Scenario, ScenarioError> {
        let mut scenario = self.0;
        for buildings in [&mut scenario.refuges, &mut scenario.fires] {
            *buildings = buildings.iter().copied().unique().collect();
        }
        for role in CastRole::ALL {
            let item_count = role.count_items(&scenario);
            if item_count > role.max_count() as usize {
                return Err(ScenarioError::TooManyItems { role, item_count });
            }
        }
        Ok(scenario)
    }
}
