//! The recorded state at the end of one cycle.

use std::iter;

use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use crate::{
    city::{BuildingId, Location, NodeId, RoadId, RoadState},
    rescue::{
        disaster::{Disaster, Fieryness, Person, PersonId, Tally},
        episode::Episode,
        team::{Fact, Intent},
    },
};

/// A person at the end of a cycle. Files omit the fields that have their default values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Figure")]
pub struct PersonState {
    #[serde(rename = "at")]
    pub location: Location,
    pub hp: u32,
    /// In HP per cycle; 0 for a dead person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u32,
    #[serde(default, skip_serializing_if = "is_default", rename = "buried")]
    pub buriedness: u32,
    #[serde(default, skip_serializing_if = "is_default", rename = "water")]
    pub water_litres: u32,
    /// The ambulance that carries this person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carrier: Option<PersonId>,
    /// The nodes reached in this cycle, in order.
    #[serde(default, skip_serializing_if = "is_default", rename = "via")]
    pub passed_nodes: Vec<NodeId>,
    /// The default for a civilian.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intent: Intent,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl PersonState {
    fn new(person: &Person, intent: Intent) -> Self {
        Self {
            location: person.location,
            hp: person.health.hp(),
            damage: if person.is_alive() { person.health.damage() } else { 0 },
            buriedness: person.buriedness,
            water_litres: person.water_litres,
            carrier: person.carrier,
            passed_nodes: person.track.nodes.clone(),
            intent,
        }
    }
}

/// The state at the end of one cycle. For buildings, roads and the centre's beliefs, it holds only the changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Frame")]
pub struct DisasterFrame {
    pub tally: Tally,
    pub people: TiVec<PersonId, PersonState>,
    #[serde(rename = "fires")]
    pub fire_changes: Vec<(BuildingId, Fieryness)>,
    /// Each road whose debris changed, with the new width in millimetres.
    #[serde(rename = "debris")]
    pub debris_changes: Vec<(RoadId, u32)>,
    /// The facts that the Ambulance Centre learned, with a passable LongRoad expanded into its roads.
    #[serde(rename = "learned")]
    pub learned_facts: Vec<Fact>,
}

impl DisasterFrame {
    /// The last cycle of `episode`. `recorded_debris_mm` is the debris as of the previous frame, and is updated.
    pub(super) fn from_episode(episode: &Episode, recorded_debris_mm: &mut TiVec<RoadId, u32>) -> Self {
        let disaster = episode.disaster();
        let intents = episode.team().iter_intents().chain(iter::repeat(Intent::default()));
        Self {
            tally: disaster.compute_tally(),
            people: disaster
                .people()
                .iter()
                .zip(intents)
                .map(|(person, intent)| PersonState::new(person, intent))
                .collect(),
            fire_changes: list_fire_changes(disaster),
            debris_changes: record_debris_changes(disaster, recorded_debris_mm),
            learned_facts: list_learned_facts(episode),
        }
    }
}

fn list_fire_changes(disaster: &Disaster) -> Vec<(BuildingId, Fieryness)> {
    let events = disaster.fire_events();
    let first_index = events.partition_point(|event| event.cycle < disaster.cycle());
    events[first_index..].iter().map(|event| (event.building, event.fieryness)).collect()
}

fn record_debris_changes(disaster: &Disaster, recorded_debris_mm: &mut TiVec<RoadId, u32>) -> Vec<(RoadId, u32)> {
    let mut changes = Vec::new();
    for (road, &width_mm) in disaster.debris_mm().iter_enumerated() {
        if recorded_debris_mm[road] != width_mm {
            recorded_debris_mm[road] = width_mm;
            changes.push((road, width_mm));
        }
    }
    changes
}

fn list_learned_facts(episode: &Episode) -> Vec<Fact> {
    let long_roads = episode.disaster().map().long_roads();
    let mut facts = Vec::new();
    for &fact in episode.team().new_centre_facts() {
        if let Fact::Passable(long_road) = fact {
            facts.extend(long_roads[long_road].roads.iter().map(|&road| Fact::Road(road, RoadState::Passed)));
        } else {
            facts.push(fact);
        }
    }
    facts
}
