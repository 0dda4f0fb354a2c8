//! Movement along routes, and the evacuation of uninjured civilians.

use std::ops::ControlFlow;

use super::{Disaster, PersonId, person::Track};
use crate::city::{Location, NodeId, NodeSet, PersonKind, RoadId, RoadKnowledge, Route, Router, RoutingMode, Streets};

impl Route {
    /// Removes the first `entered_count` roads, and moves `start` to the far end of the last of them.
    pub(crate) fn remove_entered_roads(&mut self, streets: &Streets, entered_count: usize) {
        for road in self.roads.drain(..entered_count.min(self.roads.len())) {
            self.start = streets.roads[road].get_other_end(self.start);
        }
    }
}

/// An uninjured civilian who walks to a refuge. It keeps its route, and waits at a blocked road.
pub(super) struct Evacuee {
    pub civilian: PersonId,
    route: Route,
}

impl Disaster {
    /// Gives each uninjured civilian a route to the nearest refuge, planned without knowledge of the debris.
    pub(super) fn start_evacuation(&mut self) {
        let map = &*self.map;
        let refuges = &self.initial_state.scenario.refuges;
        let knowledge = RoadKnowledge::new(map, map.rules().to_travel_rates());
        let mut router = Router::new(map);
        let mut entrances = NodeSet::new(map);
        entrances.set_nodes(map, refuges.iter().flat_map(|&refuge| map.buildings[refuge].entrances.iter().copied()));
        for (civilian, person) in self.people.iter_enumerated() {
            if person.kind == PersonKind::Civilian
                && !person.health.is_injured()
                && !self.is_in_refuge(person.location)
                && let Some(mut route) =
                    router.find_nearest_route(map, &knowledge, person.location, RoutingMode::OpenRoads, &entrances)
            {
                route.destination_building =
                    refuges.iter().copied().find(|&refuge| map.buildings[refuge].entrances.contains(&route.end));
                self.evacuees.push(Evacuee { civilian, route });
            }
        }
    }

    /// Moves each evacuee for one cycle, and removes those who have arrived or been injured.
    pub(super) fn move_evacuees(&mut self) {
        let speed_mm_per_cycle = self.map.rules().civilian_speed_mm_per_cycle;
        let mut evacuees = std::mem::take(&mut self.evacuees);
        evacuees.retain_mut(|Evacuee { civilian, route }| {
            if self.people[*civilian].health.is_injured() {
                return false;
            }
            self.move_person(*civilian, route, speed_mm_per_cycle);
            let person = &self.people[*civilian];
            route.remove_entered_roads(&self.map, person.track.roads.len());
            person.location.building() != route.destination_building
        });
        self.evacuees = evacuees;
    }

    /// Moves the person `id`, and any passenger, at most `max_distance_mm` along `route`.
    pub(super) fn move_person(&mut self, id: PersonId, route: &Route, max_distance_mm: u32) {
        let mut track = std::mem::take(&mut self.people[id].track);
        let location = self.follow_route(self.people[id].location, route, max_distance_mm, &mut track);
        self.people[id].track = track;
        if location != self.people[id].location {
            self.remove_occupant(id);
            self.people[id].location = location;
            self.add_occupant(id);
            if let Some(passenger) = self.people[id].passenger {
                self.people[passenger].location = location;
            }
        }
    }

    /// The location at most `max_distance_mm` along `route` from `origin`. The movement ends early at a road that is
    /// blocked or not connected to the previous one. Appends the path to `track`.
    fn follow_route(&self, origin: Location, route: &Route, max_distance_mm: u32, track: &mut Track) -> Location {
        let map = &*self.map;
        let mut node = route.start;
        let mut remaining_mm = match self.approach_node(origin, node, max_distance_mm) {
            ControlFlow::Continue(remaining_mm) => remaining_mm,
            ControlFlow::Break(location) => return location,
        };
        track.nodes.push(node);

        for &id in &route.roads {
            let Some(road) = map.roads.get(id).filter(|road| road.ends.contains(&node) && !self.is_blocked(id)) else {
                return Location::Node(node);
            };
            if road.length_mm > remaining_mm {
                // More is visible from a node, so a person stops on a road only if that is a large part of the move.
                if remaining_mm < map.rules().civilian_speed_mm_per_cycle / 2 || track.roads.len() > 1 {
                    return Location::Node(node);
                }
                track.roads.push(id);
                let offset_mm = if road.ends[0] == node { remaining_mm } else { road.length_mm - remaining_mm };
                return Location::Road(id, offset_mm);
            }
            remaining_mm -= road.length_mm;
            node = road.get_other_end(node);
            track.roads.push(id);
            track.nodes.push(node);
        }

        if let Some(id) = route.destination_building
            && map.buildings.get(id).is_some_and(|building| building.entrances.contains(&node))
            && map.compute_entry_distance_mm(id, node) <= remaining_mm
        {
            Location::Building(id)
        } else {
            Location::Node(node)
        }
    }

    /// Moves from `origin` to the adjacent `node`. Continues with what remains of `max_distance_mm`, or breaks with the
    /// final location if `node` is too far, not adjacent, or beyond the debris of the current road.
    fn approach_node(&self, origin: Location, node: NodeId, max_distance_mm: u32) -> ControlFlow<Location, u32> {
        let map = &*self.map;
        let distance_mm = match origin {
            Location::Node(current_node) if current_node == node => 0,
            Location::Building(building) if map.buildings[building].entrances.contains(&node) => {
                map.compute_entry_distance_mm(building, node)
            }
            Location::Road(id, offset_mm)
                if map.roads[id].ends.contains(&node)
                    && (!self.is_blocked(id) || map.get_adjacent_node(origin) == node) =>
            {
                let is_toward_first_end = map.roads[id].ends[0] == node;
                let distance_mm = if is_toward_first_end { offset_mm } else { map.roads[id].length_mm - offset_mm };
                if distance_mm > max_distance_mm {
                    let new_offset_mm =
                        if is_toward_first_end { offset_mm - max_distance_mm } else { offset_mm + max_distance_mm };
                    return ControlFlow::Break(Location::Road(id, new_offset_mm));
                }
                distance_mm
            }
            _ => return ControlFlow::Break(origin),
        };
        // Leaving a building always succeeds, even at a speed below its entry distance.
        ControlFlow::Continue(max_distance_mm.saturating_sub(distance_mm))
    }

    fn is_blocked(&self, road: RoadId) -> bool {
        self.map.roads[road].is_blocked_by(self.debris_mm[road])
    }

    /// Removes the person `id` from the occupants of the building at its location, if that is one.
    pub(super) fn remove_occupant(&mut self, id: PersonId) {
        if let Location::Building(building) = self.people[id].location {
            self.occupants[building].retain(|&occupant| occupant != id);
        }
    }

    /// Adds the person `id` to the occupants of the building at its location, if that is one.
    pub(super) fn add_occupant(&mut self, id: PersonId) {
        if let Location::Building(building) = self.people[id].location {
            self.occupants[building].push(id);
        }
    }
}
