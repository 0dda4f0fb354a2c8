//! A city under a set of rules, with the caches that all of its disasters share.

use std::{
    cmp::Reverse,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use typed_index_collections::{TiVec, ti_vec};

use super::{DisasterRules, exposure::Exposure};
use crate::city::{
    BuildingId, City, Location, LongRoadId, NodeId, NodeSet, RoadId, RoadKnowledge, Router, RoutingMode, StreetMap,
};

/// The number of route origins from which the traffic on each LongRoad is estimated.
const TRAFFIC_SOURCE_COUNT: usize = 24;
/// The number of route destinations for each origin.
const TRAFFIC_DESTINATION_COUNT: usize = 4 * TRAFFIC_SOURCE_COUNT;

/// A city, with its street map under a set of rules. Clones share both.
#[derive(Clone, Debug)]
pub struct DisasterCity {
    city: Arc<City>,
    map: Arc<DisasterMap>,
}

impl DisasterCity {
    /// `city` under `rules`, with empty caches.
    pub fn new(city: City, rules: DisasterRules) -> Self {
        Self { map: Arc::new(DisasterMap::new(city.map.clone(), rules)), city: Arc::new(city) }
    }

    /// The whole city, including the data that is hidden from the team.
    pub fn city(&self) -> &Arc<City> {
        &self.city
    }

    /// The streets and the rules, which the team may know.
    pub fn map(&self) -> &Arc<DisasterMap> {
        &self.map
    }
}

/// The buildings and roads within sight of a node or a building, each sorted by id.
#[derive(Debug)]
pub struct VisibleSet {
    pub buildings: Vec<BuildingId>,
    pub roads: Vec<RoadId>,
}

/// A street map, a set of rules, and the values that follow from those two alone. It holds no state of any disaster,
/// so the team is given it.
///
/// Each cache entry is computed on first use, since a disaster touches only part of a city.
#[derive(Debug)]
pub struct DisasterMap {
    street_map: Arc<StreetMap>,
    rules: DisasterRules,
    visible_from_node: TiVec<NodeId, OnceLock<VisibleSet>>,
    visible_from_building: TiVec<BuildingId, OnceLock<VisibleSet>>,
    exposures: TiVec<BuildingId, OnceLock<Exposure>>,
    busiest_long_roads: OnceLock<Vec<LongRoadId>>,
}

impl Deref for DisasterMap {
    type Target = StreetMap;

    fn deref(&self) -> &StreetMap {
        &self.street_map
    }
}

impl DisasterMap {
    fn new(street_map: Arc<StreetMap>, rules: DisasterRules) -> Self {
        Self {
            rules,
            visible_from_node: street_map.nodes.iter().map(|_| OnceLock::new()).collect(),
            visible_from_building: street_map.buildings.iter().map(|_| OnceLock::new()).collect(),
            exposures: street_map.buildings.iter().map(|_| OnceLock::new()).collect(),
            busiest_long_roads: OnceLock::new(),
            street_map,
        }
    }

    /// The rules of every disaster on this map.
    pub fn rules(&self) -> &DisasterRules {
        &self.rules
    }

    /// The buildings and roads within `sight_range_m` of `location`, and the roads that end at it. `None` partway along
    /// a road, where only that road is seen.
    pub fn get_visible_set(&self, location: Location) -> Option<&VisibleSet> {
        let cache = match location {
            Location::Node(node) => &self.visible_from_node[node],
            Location::Building(building) => &self.visible_from_building[building],
            Location::Road(..) => return None,
        };
        Some(cache.get_or_init(|| self.compute_visible_set(location)))
    }

    fn compute_visible_set(&self, location: Location) -> VisibleSet {
        let position = self.get_position(location);
        let mut roads = self.find_roads_within(self.rules.sight_range_m, position);
        if let Location::Node(node) = location {
            roads.extend(self.iter_roads_at_node(node));
        }
        roads.sort_unstable();
        roads.dedup();
        VisibleSet { buildings: self.find_buildings_within(self.rules.sight_range_m, position), roads }
    }

    /// The neighbours that a fire in `building` heats, and the nodes from which it can be sprayed.
    pub fn get_exposure(&self, building: BuildingId) -> &Exposure {
        self.exposures[building].get_or_init(|| Exposure::compute_for_building(&self.street_map, &self.rules, building))
    }

    /// The LongRoads on a sample of routes between buildings, in descending order of the number of those routes.
    pub fn busiest_long_roads(&self) -> &[LongRoadId] {
        self.busiest_long_roads.get_or_init(|| self.rank_long_roads_by_traffic())
    }

    fn rank_long_roads_by_traffic(&self) -> Vec<LongRoadId> {
        let map = &*self.street_map;
        let doors: Vec<NodeId> = map.buildings.keys().map(|building| map.get_main_entrance(building)).collect();
        let sample_doors = |count: usize| doors.iter().copied().step_by(doors.len().div_ceil(count));
        let knowledge = RoadKnowledge::new(map, self.rules.to_travel_rates());
        let mut router = Router::new(map);
        let mut destinations = NodeSet::new(map);
        destinations.set_nodes(map, sample_doors(TRAFFIC_DESTINATION_COUNT));

        let mut route_counts: TiVec<LongRoadId, u32> = ti_vec![0; map.long_roads().len()];
        for source in sample_doors(TRAFFIC_SOURCE_COUNT) {
            router.search_all_goals(map, &knowledge, [Location::Node(source)], RoutingMode::OpenRoads, &destinations);
            for destination in sample_doors(TRAFFIC_DESTINATION_COUNT) {
                let Some(route) = router.build_route(map, destination) else { continue };
                for section in route.roads.chunk_by(|&a, &b| map.get_long_road_id(a) == map.get_long_road_id(b)) {
                    route_counts[map.get_long_road_id(section[0])] += 1;
                }
            }
        }
        let mut ranking: Vec<LongRoadId> = route_counts.keys().filter(|&id| route_counts[id] > 0).collect();
        ranking.sort_by_key(|&id| Reverse(route_counts[id]));
        ranking
    }
}
