//! The radio protocol. A message is a sequence of tokens, and their serialised sizes count against its byte limit.

use serde::{Deserialize, Serialize};

use crate::{
    city::{BuildingId, LongRoadId, NodeId, RoadId, RoadState},
    rescue::disaster::{Fieryness, PersonId},
};

/// A victim's last observed location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VictimLocation {
    /// In need of rescue in this building.
    In(BuildingId),
    /// In an ambulance, or for another reason no longer in its building.
    Taken,
    /// A civilian in this refuge, or a platoon that has been dug out.
    Safe(Option<BuildingId>),
}

/// A victim's observed state at the end of `cycle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VictimReport {
    pub person: PersonId,
    pub cycle: u32,
    #[serde(rename = "whereabouts")]
    pub location: VictimLocation,
    pub hp: u32,
    /// In HP per cycle.
    pub damage: u32,
    pub buriedness: u32,
}

impl VictimReport {
    /// The building in which the victim is alive and awaits rescue, if any.
    pub fn get_waiting_building(&self) -> Option<BuildingId> {
        match self.location {
            VictimLocation::In(building) if self.hp > 0 => Some(building),
            _ => None,
        }
    }

    /// Whether the victim is dead or safe, so that no later report replaces this one.
    pub fn is_final(&self) -> bool {
        self.hp == 0 || matches!(self.location, VictimLocation::Safe(_))
    }
}

/// An update to an agent's world model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    Victim(VictimReport),
    /// A building's fieryness, and the cycle in which it was observed.
    Fire(BuildingId, Fieryness, u32),
    Road(RoadId, RoadState),
    /// Every road of this LongRoad is passable.
    Passable(LongRoadId),
    /// A platoon has observed this building's occupants.
    Searched(BuildingId),
}

/// A centre's order to one platoon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlatoonOrder {
    /// Dig `victim` out of `building`. The ambulance `carrier` then takes it to a refuge.
    Rescue { victim: PersonId, building: BuildingId, carrier: PersonId },
    /// Fight the fire around this building.
    #[serde(rename = "Fight")]
    FightFire(BuildingId),
    /// Drive to the first node, and clear a route from there to the second, for a platoon that is blocked.
    #[serde(rename = "OpenWay")]
    ClearRoute([NodeId; 2]),
    /// Make the nearest LongRoad that is blocked or unknown passable.
    ClearNearestLongRoad,
    /// Make this LongRoad passable.
    ClearLongRoad(LongRoadId),
    /// Make the LongRoads near this node passable.
    ClearAround(NodeId),
    /// Remove the remaining debris from roads that are already passable.
    ClearNearestRoad,
}

/// Whether a platoon can take an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Readiness {
    /// It has no task, or will have finished its task when the next order arrives.
    Free,
    Busy,
    /// It is buried, injured or low on water.
    Unavailable,
}

/// One item of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Token {
    /// An `order` of `None` cancels the previous one. `sequence_number` counts the orders to `recipient`, and wraps.
    Order {
        recipient: PersonId,
        sequence_number: u8,
        order: Option<PlatoonOrder>,
    },
    /// The sender's state. `sequence_number` is that of the last order that it received.
    Status {
        node: NodeId,
        sequence_number: u8,
        readiness: Readiness,
    },
    /// A request to the Police Station to clear a route between two nodes.
    ClearingRequest([NodeId; 2]),
    Fact(Fact),
}
