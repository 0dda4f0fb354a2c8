//! Converts the records of a binary map to [`Streets`].

use std::collections::HashMap;

use glam::{I64Vec2, Vec2};

use super::binary::{BuildingRecord, NodeRecord, RoadRecord};
use crate::{
    city::{Building, Construction, Location, Material, Materials, NodeId, Road, Streets},
    error::InputError,
};

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("id {id} is used twice")]
    DuplicateId { id: i32 },
    #[error("node {id} is not in node.bin")]
    UnknownNode { id: i32 },
    #[error("material: must be 0, 1 or 2, not {code}")]
    UnknownMaterial { code: u32 },
    #[error("expected at least 1 entrance and 3 vertices, found {entrance_count} and {vertex_count}")]
    IncompleteBuilding { entrance_count: usize, vertex_count: usize },
}

impl InputError for RecordError {}

/// Widens `point_mm`, so that sums and differences of coordinates do not overflow.
pub fn widen_point(point_mm: [i32; 2]) -> I64Vec2 {
    point_mm.map(i64::from).into()
}

pub struct StreetsBuilder {
    pub streets: Streets,
    /// The location of each id in the files. Nodes, roads and buildings share one range of ids.
    pub locations: HashMap<i64, Location>,
    origin_mm: I64Vec2,
}

impl StreetsBuilder {
    /// An empty builder whose origin is the south-west corner of `nodes` and `buildings`. Some maps lie thousands of
    /// kilometres from their files' origin, where `f32` is too coarse.
    pub fn new(nodes: &[NodeRecord], buildings: &[BuildingRecord]) -> Self {
        let vertices_mm = buildings.iter().flat_map(|building| building.outline_mm.iter().copied());
        let points_mm = nodes.iter().map(|node| node.position_mm).chain(vertices_mm);
        let origin_mm = points_mm.map(widen_point).fold(I64Vec2::MAX, I64Vec2::min);
        Self { streets: Streets::default(), locations: HashMap::new(), origin_mm }
    }

    pub fn add_node(&mut self, record: &NodeRecord) -> Result<(), RecordError> {
        let position_m = self.convert_point(record.position_mm);
        let node = self.streets.nodes.push_and_get_key(position_m);
        self.register_id(record.id, Location::Node(node))
    }

    pub fn add_road(&mut self, record: &RoadRecord) -> Result<(), RecordError> {
        let ends = [self.resolve_node(record.end_ids[0])?, self.resolve_node(record.end_ids[1])?];
        let road = Road::new(ends, record.length_mm, record.width_mm, record.lanes_per_direction);
        let road = self.streets.roads.push_and_get_key(road);
        self.register_id(record.id, Location::Road(road, 0))
    }

    /// Adds the footprint of `record`, and returns its floor count and materials.
    pub fn add_building(&mut self, record: &BuildingRecord) -> Result<Construction, RecordError> {
        let mut vertices_m: Vec<Vec2> = record.outline_mm.iter().map(|&vertex| self.convert_point(vertex)).collect();
        if vertices_m.first() == vertices_m.last() {
            vertices_m.pop();
        }
        if record.entrance_ids.is_empty() || vertices_m.len() < 3 {
            let (entrance_count, vertex_count) = (record.entrance_ids.len(), vertices_m.len());
            return Err(RecordError::IncompleteBuilding { entrance_count, vertex_count });
        }
        let building = Building {
            position_m: self.convert_point(record.position_mm),
            ground_area_m2: record.ground_area_dm2 as f32 / 100.0,
            entrances: record.entrance_ids.iter().map(|&id| self.resolve_node(id)).collect::<Result<_, _>>()?,
            outline_m: vertices_m,
        };
        let building = self.streets.buildings.push_and_get_key(building);
        self.register_id(record.id, Location::Building(building))?;

        let decode_material = |code: u32| Material::from_code(code).ok_or(RecordError::UnknownMaterial { code });
        let materials = Materials {
            in_collapse: decode_material(record.collapse_material_code)?,
            in_fire: decode_material(record.fire_material_code)?,
        };
        Ok(Construction { floor_count: record.floor_count.max(1), materials })
    }

    /// Converts `point_mm` to metres from the origin.
    fn convert_point(&self, point_mm: [i32; 2]) -> Vec2 {
        (widen_point(point_mm).saturating_sub(self.origin_mm).as_dvec2() / 1000.0).as_vec2()
    }

    fn register_id(&mut self, id: i32, location: Location) -> Result<(), RecordError> {
        match self.locations.insert(id.into(), location) {
            Some(_) => Err(RecordError::DuplicateId { id }),
            None => Ok(()),
        }
    }

    fn resolve_node(&self, id: i32) -> Result<NodeId, RecordError> {
        match self.locations.get(&i64::from(id)) {
            Some(&Location::Node(node)) => Ok(node),
            _ => Err(RecordError::UnknownNode { id }),
        }
    }
}
