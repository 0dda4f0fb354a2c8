//! The streets, with the indices that routing and range queries need.

use std::ops::Deref;

use glam::Vec2;
use rstar::{RTree, primitives::GeomWithData};
use typed_index_collections::{TiVec, ti_vec};

use super::{
    BuildingId, Components, LongRoad, LongRoadExit, LongRoadId, NodeId, RoadId, Streets, long_roads::LongRoadGraph,
};

/// The upper limit on the distance between an entrance and the position of its building.
const MAX_ENTRY_DISTANCE_MM: u32 = 30_000;

/// An R-tree of ids by position.
#[derive(Debug)]
struct SpatialIndex<I>(RTree<GeomWithData<[f32; 2], I>>);

impl<I: From<usize> + Copy + Ord> SpatialIndex<I> {
    /// The id of each of `positions` is its index.
    fn new(positions: impl Iterator<Item = Vec2>) -> Self {
        let entries =
            positions.enumerate().map(|(index, position)| GeomWithData::new(position.to_array(), index.into()));
        Self(RTree::bulk_load(entries.collect()))
    }

    /// The ids within `range_m` of `centre`, sorted so that the result does not depend on the tree's structure.
    fn find_within(&self, range_m: f32, centre: Vec2) -> Vec<I> {
        let mut ids: Vec<I> =
            self.0.locate_within_distance(centre.to_array(), range_m * range_m).map(|entry| entry.data).collect();
        ids.sort_unstable();
        ids
    }
}

/// A city's [`Streets`], with their LongRoads, connected components and spatial indices. It is immutable.
#[derive(Debug)]
pub struct StreetMap {
    streets: Streets,
    long_roads: LongRoadGraph,
    components: Components,
    /// The buildings whose main entrance is at each node.
    buildings_by_entrance: TiVec<NodeId, Vec<BuildingId>>,
    entrance_long_roads: TiVec<BuildingId, Option<LongRoadId>>,
    building_index: SpatialIndex<BuildingId>,
    node_index: SpatialIndex<NodeId>,
    road_index: SpatialIndex<RoadId>,
}

impl Deref for StreetMap {
    type Target = Streets;

    fn deref(&self) -> &Streets {
        &self.streets
    }
}

impl StreetMap {
    pub(super) fn new(streets: Streets) -> Self {
        let long_roads = LongRoadGraph::new(&streets);
        let mut buildings_by_entrance: TiVec<NodeId, Vec<BuildingId>> = ti_vec![Vec::new(); streets.nodes.len()];
        let mut entrance_long_roads = TiVec::with_capacity(streets.buildings.len());
        for building in streets.buildings.keys() {
            let entrance = streets.get_main_entrance(building);
            buildings_by_entrance[entrance].push(building);
            entrance_long_roads.push(long_roads.exits[entrance].first().map(|exit| exit.long_road));
        }
        Self {
            long_roads,
            components: streets.find_components(),
            buildings_by_entrance,
            entrance_long_roads,
            building_index: SpatialIndex::new(streets.buildings.iter().map(|building| building.position_m)),
            node_index: SpatialIndex::new(streets.nodes.iter().copied()),
            road_index: SpatialIndex::new(streets.roads.keys().map(|road| streets.compute_midpoint(road))),
            streets,
        }
    }

    /// The connected components of the road network, over node ids.
    pub fn components(&self) -> &Components {
        &self.components
    }

    /// Every LongRoad.
    pub fn long_roads(&self) -> &TiVec<LongRoadId, LongRoad> {
        &self.long_roads.long_roads
    }

    /// The LongRoad that contains `road`.
    pub fn get_long_road_id(&self, road: RoadId) -> LongRoadId {
        self.long_roads.long_road_ids[road]
    }

    /// One of the LongRoads that `node` lies on. `None` if no road ends at `node`.
    pub fn get_long_road_at_node(&self, node: NodeId) -> Option<LongRoadId> {
        self.get_exits(node).first().map(|exit| exit.long_road)
    }

    /// One of the LongRoads at the main entrance of `building`. `None` if no road ends there.
    pub fn get_long_road_at_entrance(&self, building: BuildingId) -> Option<LongRoadId> {
        self.entrance_long_roads[building]
    }

    /// The exits from `node`, one for each road that ends at it.
    pub fn get_exits(&self, node: NodeId) -> &[LongRoadExit] {
        &self.long_roads.exits[node]
    }

    /// Each road from `exit` to the end of its LongRoad, with the node that the road leads to.
    pub fn iter_roads_ahead(&self, exit: LongRoadExit) -> impl Iterator<Item = (RoadId, NodeId)> + '_ {
        self.long_roads.iter_roads_ahead(exit)
    }

    /// The roads that end at `node`.
    pub fn iter_roads_at_node(&self, node: NodeId) -> impl Iterator<Item = RoadId> + '_ {
        self.get_exits(node).iter().filter_map(|&exit| self.iter_roads_ahead(exit).next()).map(|(road, _)| road)
    }

    /// The buildings whose main entrance is `node`.
    pub fn get_buildings_at_node(&self, node: NodeId) -> &[BuildingId] {
        &self.buildings_by_entrance[node]
    }

    /// The distance from `entrance` to the position of `building`, limited to [`MAX_ENTRY_DISTANCE_MM`].
    pub fn compute_entry_distance_mm(&self, building: BuildingId, entrance: NodeId) -> u32 {
        ((self.buildings[building].position_m.distance(self.nodes[entrance]) * 1000.0) as u32)
            .min(MAX_ENTRY_DISTANCE_MM)
    }

    /// The buildings whose positions are within `range_m` of `centre`, sorted by id.
    pub fn find_buildings_within(&self, range_m: f32, centre: Vec2) -> Vec<BuildingId> {
        self.building_index.find_within(range_m, centre)
    }

    /// The nodes within `range_m` of `centre`, sorted by id.
    pub fn find_nodes_within(&self, range_m: f32, centre: Vec2) -> Vec<NodeId> {
        self.node_index.find_within(range_m, centre)
    }

    /// The roads whose midpoints are within `range_m` of `centre`, sorted by id.
    pub fn find_roads_within(&self, range_m: f32, centre: Vec2) -> Vec<RoadId> {
        self.road_index.find_within(range_m, centre)
    }
}
