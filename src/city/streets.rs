//! The geometry of a city. Positions are in metres from the south-west corner of its bounding box.

use geo::Area;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use typed_index_collections::TiVec;

use super::{Components, id::define_id};
use crate::error::InputError;

define_id! {
    /// The index of a node: a point where roads meet, or an entrance of a building.
    NodeId
}
define_id! {
    /// The index of a [`Road`].
    RoadId
}
define_id! {
    /// The index of a building in its city.
    BuildingId
}

/// Converts `length_m` to the nearest millimetre.
pub(super) fn round_to_mm(length_m: f32) -> u32 {
    (length_m * 1000.0).round() as u32
}

/// Creates a polygon without holes from its `vertices`.
pub(super) fn create_polygon(vertices: impl IntoIterator<Item = [f64; 2]>) -> geo::Polygon {
    geo::Polygon::new(vertices.into_iter().collect(), Vec::new())
}

/// A straight road between two nodes. Its lengths are in millimetres, as in the rules for debris.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub ends: [NodeId; 2],
    #[serde(rename = "length")]
    pub length_mm: u32,
    #[serde(rename = "width")]
    pub width_mm: u32,
    /// The minimum width of debris that leaves no lane open.
    #[serde(rename = "shut_by")]
    pub min_blocking_debris_mm: u32,
}

impl Road {
    /// A road with `lanes_per_direction`, or with one lane in each direction if that is 0.
    pub fn new(ends: [NodeId; 2], length_mm: u32, width_mm: u32, lanes_per_direction: u32) -> Self {
        // Debris covers both sides equally, and blocks a lane when it covers half of that lane.
        let lane_count = 2 * u64::from(lanes_per_direction.max(1));
        let threshold_mm = ((lane_count - 1) * u64::from(width_mm)).div_ceil(lane_count) as u32;
        Self { ends, length_mm, width_mm, min_blocking_debris_mm: threshold_mm.max(1) }
    }

    /// Returns the end that is not `end`.
    pub fn get_other_end(&self, end: NodeId) -> NodeId {
        self.ends[usize::from(self.ends[0] == end)]
    }

    /// Whether debris of width `debris_mm` leaves no lane open.
    pub fn is_blocked_by(&self, debris_mm: u32) -> bool {
        debris_mm >= self.min_blocking_debris_mm
    }

    /// Computes the width, in millimetres, that remains of `debris_mm` after one police platoon clears for a cycle.
    pub fn compute_remaining_debris(&self, debris_mm: u32, clearing_rate_mm2_per_cycle: u64) -> u32 {
        let length_mm = u64::from(self.length_mm.max(1));
        ((u64::from(debris_mm) * length_mm).saturating_sub(clearing_rate_mm2_per_cycle) / length_mm) as u32
    }

    /// Counts the cycles that one police platoon needs to remove debris of width `debris_mm`.
    pub fn count_clearing_cycles(&self, debris_mm: u32, clearing_rate_mm2_per_cycle: u64) -> u32 {
        (u64::from(debris_mm) * u64::from(self.length_mm.max(1))).div_ceil(clearing_rate_mm2_per_cycle) as u32
    }
}

/// A building's footprint and entrances.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Building {
    /// The position of anyone inside the building.
    #[serde(rename = "position")]
    pub position_m: Vec2,
    /// The area that the map states, which the fire model and the score use. It can differ from the outline's area.
    #[serde(rename = "ground_area")]
    pub ground_area_m2: f32,
    /// Never empty. The first is the main entrance.
    pub entrances: Vec<NodeId>,
    /// The vertices of the footprint. The first is not repeated at the end.
    #[serde(rename = "outline")]
    pub outline_m: Vec<Vec2>,
}

impl Building {
    /// Computes the area that the outline encloses.
    pub(super) fn compute_outline_area_m2(&self) -> f64 {
        create_polygon(self.outline_m.iter().map(|vertex| vertex.as_dvec2().into())).unsigned_area()
    }

    /// Adds `node` to the entrances, unless it is one already.
    pub(super) fn add_entrance(&mut self, node: NodeId) {
        if !self.entrances.contains(&node) {
            self.entrances.push(node);
        }
    }

    /// Iterates over the edges of the outline, each as its start and end vertex.
    pub fn iter_walls(&self) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
        self.outline_m.iter().copied().zip(self.outline_m.iter().copied().cycle().skip(1))
    }
}

/// The location of a person in the street graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Location {
    Node(NodeId),
    /// A road, and the offset from its first end in millimetres.
    Road(RoadId, u32),
    Building(BuildingId),
}

impl Location {
    /// The building, if the location is inside one.
    pub fn building(self) -> Option<BuildingId> {
        match self {
            Self::Building(building) => Some(building),
            _ => None,
        }
    }
}

/// A violated limit or invariant of [`Streets`].
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StreetsError {
    #[error("a city may have at most {} {item_name}, not {item_count}", Streets::MAX_ITEM_COUNT)]
    TooManyItems { item_name: &'static str, item_count: usize },
    #[error("a city may measure at most {} km, but has a point at {point_m} m", Streets::MAX_SIZE_M / 1000.0)]
    PointOutOfRange { point_m: Vec2 },
    #[error("a city may measure at most {} km, but road {road:?} measures {size_mm} mm", Streets::MAX_SIZE_M / 1000.0)]
    RoadTooLarge { road: RoadId, size_mm: u32 },
    #[error("a city needs at least one road and one building, but has {road_count} and {building_count}")]
    Empty { road_count: usize, building_count: usize },
    #[error("road {road:?} ends at node {node:?}, which does not exist")]
    UnknownRoadEnd { road: RoadId, node: NodeId },
    #[error("building {building:?} has no entrance")]
    NoEntrance { building: BuildingId },
    #[error("building {building:?} has an entrance at node {node:?}, which does not exist")]
    UnknownEntrance { building: BuildingId, node: NodeId },
    #[error("building {building:?}: outline: expected at least 3 vertices, found {vertex_count}")]
    TooFewVertices { building: BuildingId, vertex_count: usize },
    #[error("building {building:?}: ground_area: must be at least 0, not {area_m2}")]
    InvalidGroundArea { building: BuildingId, area_m2: f32 },
}

impl InputError for StreetsError {}

/// The nodes, roads and buildings of a city.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Streets {
    /// The position of each node, in metres.
    pub nodes: TiVec<NodeId, Vec2>,
    pub roads: TiVec<RoadId, Road>,
    pub buildings: TiVec<BuildingId, Building>,
    /// The outlines of the road surface, which are only drawn. Empty unless the map is GML.
    #[serde(rename = "paving")]
    pub road_polygons_m: Vec<Vec<Vec2>>,
}

impl Streets {
    /// The limit on the number of nodes, of roads and of buildings.
    pub const MAX_ITEM_COUNT: usize = 100_000;
    /// The limit on the magnitude of a coordinate, and on the length and width of a road.
    pub const MAX_SIZE_M: f32 = 50_000.0;

    /// Returns the coordinates of `location`, in metres.
    pub fn get_position(&self, location: Location) -> Vec2 {
        match location {
            Location::Node(node) => self.nodes[node],
            Location::Building(building) => self.buildings[building].position_m,
            Location::Road(id, offset_mm) => {
                let road = &self.roads[id];
                let [start, end] = road.ends;
                self.nodes[start].lerp(self.nodes[end], offset_mm as f32 / road.length_mm.max(1) as f32)
            }
        }
    }

    /// Whether the id of `location` exists, and any offset is within its road.
    pub fn contains(&self, location: Location) -> bool {
        match location {
            Location::Node(node) => node < self.nodes.len(),
            Location::Road(id, offset_mm) => self.roads.get(id).is_some_and(|road| offset_mm <= road.length_mm),
            Location::Building(building) => building < self.buildings.len(),
        }
    }

    /// Computes the midpoint of `road`, which is the position of its debris, in metres.
    pub fn compute_midpoint(&self, road: RoadId) -> Vec2 {
        let [start, end] = self.roads[road].ends;
        self.nodes[start].midpoint(self.nodes[end])
    }

    /// Returns the first entrance of `building`.
    pub fn get_main_entrance(&self, building: BuildingId) -> NodeId {
        self.buildings[building].entrances[0]
    }

    /// Returns the node of `location`, the nearer end of its road, or the main entrance of its building.
    pub fn get_adjacent_node(&self, location: Location) -> NodeId {
        match location {
            Location::Node(node) => node,
            Location::Road(id, offset_mm) => self.roads[id].ends[usize::from(offset_mm > self.roads[id].length_mm / 2)],
            Location::Building(building) => self.get_main_entrance(building),
        }
    }

    /// Computes the size of the bounding box in metres, at least 1 on each axis.
    pub fn compute_size(&self) -> Vec2 {
        self.compute_max_corner().max(Vec2::ONE)
    }

    /// Computes the north-east corner of the bounding box, in metres.
    pub(super) fn compute_max_corner(&self) -> Vec2 {
        self.iter_points().fold(Vec2::ZERO, Vec2::max)
    }

    /// Finds the connected components of the road network, over node ids.
    pub(super) fn find_components(&self) -> Components {
        Components::new(self.nodes.len(), self.roads.iter().map(|road| road.ends))
    }

    /// Iterates over the nodes, and the vertices of all building outlines and road polygons.
    fn iter_points(&self) -> impl Iterator<Item = Vec2> + '_ {
        let outlines = self.buildings.iter().map(|building| &building.outline_m).chain(&self.road_polygons_m);
        self.nodes.iter().chain(outlines.flatten()).copied()
    }

    /// Checks the item counts against [`Self::MAX_ITEM_COUNT`], and the coordinates and road sizes against
    /// [`Self::MAX_SIZE_M`].
    pub(super) fn check_limits(&self) -> Result<(), StreetsError> {
        let counts = [("nodes", self.nodes.len()), ("roads", self.roads.len()), ("buildings", self.buildings.len())];
        for (item_name, item_count) in counts {
            if item_count > Self::MAX_ITEM_COUNT {
                return Err(StreetsError::TooManyItems { item_name, item_count });
            }
        }
        for point_m in self.iter_points().chain(self.buildings.iter().map(|building| building.position_m)) {
            // A NaN coordinate fails this comparison too.
            if !point_m.abs().cmple(Vec2::splat(Self::MAX_SIZE_M)).all() {
                return Err(StreetsError::PointOutOfRange { point_m });
            }
        }
        for (id, road) in self.roads.iter_enumerated() {
            let size_mm = road.length_mm.max(road.width_mm);
            if size_mm as f32 > Self::MAX_SIZE_M * 1000.0 {
                return Err(StreetsError::RoadTooLarge { road: id, size_mm });
            }
        }
        Ok(())
    }

    /// Checks the limits, and the invariants that let other modules index the tables without further checks. It does
    /// not check connectivity.
    pub(crate) fn validate(&self) -> Result<(), StreetsError> {
        self.check_limits()?;
        if self.roads.is_empty() || self.buildings.is_empty() {
            return Err(StreetsError::Empty { road_count: self.roads.len(), building_count: self.buildings.len() });
        }
        let find_unknown_node = |nodes: &[NodeId]| nodes.iter().copied().find(|&node| node >= self.nodes.len());
        for (id, road) in self.roads.iter_enumerated() {
            if let Some(node) = find_unknown_node(&road.ends) {
                return Err(StreetsError::UnknownRoadEnd { road: id, node });
            }
        }
        for (id, building) in self.buildings.iter_enumerated() {
            if building.entrances.is_empty() {
                return Err(StreetsError::NoEntrance { building: id });
            }
            if let Some(node) = find_unknown_node(&building.entrances) {
                return Err(StreetsError::UnknownEntrance { building: id, node });
            }
            if building.outline_m.len() < 3 {
                return Err(StreetsError::TooFewVertices { building: id, vertex_count: building.outline_m.len() });
            }
            if building.ground_area_m2 < 0.0 || building.ground_area_m2.is_nan() {
                return Err(StreetsError::InvalidGroundArea { building: id, area_m2: building.ground_area_m2 });
            }
        }
        Ok(())
    }
}
