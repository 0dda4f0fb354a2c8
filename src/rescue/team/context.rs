//! The data that all agents share: the configuration, the current cycle, and scratch buffers for routing.

use std::sync::Arc;

use super::configuration::TeamConfiguration;
use crate::{
    city::{BuildingId, Location, NodeId, NodeSet, RoadKnowledge, Route, Router, RoutingMode},
    rescue::disaster::{DisasterMap, PersonId},
};

pub struct TeamContext {
    pub map: Arc<DisasterMap>,
    /// Sorted by id.
    pub refuges: Arc<[BuildingId]>,
    platoon_count: usize,
    pub last_cycle: u32,
    /// The cycle whose actions are being selected. The agents observe the end of the previous one.
    pub cycle: u32,
    /// A scratch buffer. No agent reads the results of another agent's search.
    pub router: Router,
    /// A scratch buffer for the goal of a search.
    pub target_nodes: NodeSet,
}

impl TeamContext {
    pub fn new(mut configuration: TeamConfiguration) -> Self {
        configuration.refuges.sort_unstable();
        Self {
            router: Router::new(&configuration.map),
            target_nodes: NodeSet::new(&configuration.map),
            map: configuration.map,
            refuges: configuration.refuges.into(),
            platoon_count: configuration.platoon_kinds.len(),
            last_cycle: configuration.last_cycle,
            cycle: 0,
        }
    }

    pub fn is_refuge(&self, building: BuildingId) -> bool {
        self.refuges.binary_search(&building).is_ok()
    }

    /// The refuge at `location`, if there is one.
    pub fn get_refuge_at(&self, location: Location) -> Option<BuildingId> {
        location.building().filter(|&building| self.is_refuge(building))
    }

    pub fn is_platoon(&self, person: PersonId) -> bool {
        person < self.platoon_count
    }

    /// The route from `origin` to the nearest of `targets`.
    pub fn find_route(
        &mut self,
        roads: &RoadKnowledge,
        origin: Location,
        mode: RoutingMode,
        targets: impl IntoIterator<Item = NodeId>,
    ) -> Option<Route> {
        self.target_nodes.set_nodes(&self.map, targets);
        self.router.find_nearest_route(&self.map, roads, origin, mode, &self.target_nodes)
    }

    /// The route from `origin` into the nearest of `buildings`.
    pub fn find_route_into(
        &mut self,
        roads: &RoadKnowledge,
        origin: Location,
        mode: RoutingMode,
        buildings: &[BuildingId],
    ) -> Option<Route> {
        let map = &*self.map;
        let get_entrances = |building: BuildingId| &map.buildings[building].entrances;
        self.target_nodes
            .set_nodes(map, buildings.iter().flat_map(|&building| get_entrances(building).iter().copied()));
        let mut route = self.router.find_nearest_route(map, roads, origin, mode, &self.target_nodes)?;
        route.destination_building =
            buildings.iter().copied().find(|&building| get_entrances(building).contains(&route.end));
        Some(route)
    }

    /// The route from `origin` into the nearest refuge.
    pub fn find_route_to_refuge(
        &mut self,
        roads: &RoadKnowledge,
        origin: Location,
        mode: RoutingMode,
    ) -> Option<Route> {
        let refuges = self.refuges.clone();
        self.find_route_into(roads, origin, mode, &refuges)
    }

    /// The main entrance of the refuge that is nearest to `origin` in a straight line.
    pub fn find_nearest_refuge_entrance(&self, origin: Location) -> Option<NodeId> {
        let position = self.map.get_position(origin);
        let compute_squared_distance =
            |refuge: BuildingId| self.map.buildings[refuge].position_m.distance_squared(position);
        let nearest =
            self.refuges.iter().min_by(|&&a, &&b| compute_squared_distance(a).total_cmp(&compute_squared_distance(b)));
        nearest.map(|&refuge| self.map.get_main_entrance(refuge))
    }
}
