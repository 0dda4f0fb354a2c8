//! The model that imported and generated cities share.

use std::sync::Arc;

use glam::Vec2;
use typed_index_collections::TiVec;

use super::{Building, BuildingId, Materials, RoadId, Scenario, StreetMap, Streets};

/// The size of a map as its source files count it. In a GML map, a road is a polygon and a node is a polygon's vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapStatistics {
    /// The size of the bounding box, in metres.
    pub size_m: Vec2,
    pub node_count: usize,
    pub road_count: usize,
    /// The sum over buildings of the outline's area times the stated floor count, or times 1.
    pub floor_area_m2: f64,
}

/// An imported or generated city. Each disaster draws the fields that are `None` from its seed.
#[derive(Debug)]
pub struct City {
    /// The only field that the team may read.
    pub map: Arc<StreetMap>,
    pub floor_counts: Option<TiVec<BuildingId, u32>>,
    pub materials: Option<TiVec<BuildingId, Materials>>,
    pub quake_levels: Option<TiVec<BuildingId, u32>>,
    /// The width of the debris on each road, in millimetres.
    pub debris_mm: Option<TiVec<RoadId, u32>>,
    pub scenario: Option<Scenario>,
    pub statistics: MapStatistics,
    /// One sentence for each assumption that the importer made, and each part of the files that it ignored.
    pub notes: Vec<String>,
}

impl City {
    /// A city that has `streets`, and leaves everything else to the seed.
    pub(super) fn from_streets(streets: Streets) -> Self {
        Self {
            statistics: MapStatistics {
                size_m: streets.compute_size(),
                node_count: streets.nodes.len(),
                road_count: streets.roads.len(),
                floor_area_m2: streets.buildings.iter().map(Building::compute_outline_area_m2).sum(),
            },
            map: Arc::new(StreetMap::new(streets)),
            floor_counts: None,
            materials: None,
            quake_levels: None,
            debris_mm: None,
            scenario: None,
            notes: Vec::new(),
        }
    }

    /// Computes the value of [`MapStatistics::floor_area_m2`].
    pub(super) fn compute_floor_area_m2(&self) -> f64 {
        let get_floor_count = |id: BuildingId| self.floor_counts.as_ref().map_or(1, |floor_counts| floor_counts[id]);
        let buildings = self.map.buildings.iter_enumerated();
        buildings.map(|(id, building)| building.compute_outline_area_m2() * f64::from(get_floor_count(id))).sum()
    }
}
