//! The checksums that identify an imported map in saved trainings and sweeps.
//!
//! They are computed over tuples of primitives, so that a change to the fields or variants of [`Streets`] or
//! [`Scenario`] cannot change them. The order and the types of the tuples' elements are part of the file format: if they
//! change, saved trainings and sweeps no longer resume. Put new data in a further suffix of [`MapChecksums::current`].

use glam::Vec2;
use serde::Serialize;
use typed_index_collections::TiVec;

use crate::{
    city::{BuildingId, Construction, Location, Material, Materials, PersonKind, RoadId, Scenario, Streets},
    files::compute_checksum,
};

/// x and y in metres.
type PointFields = (f32, f32);
/// The two end nodes, the length, the width, and the minimum width of blocking debris.
type RoadFields = (u32, u32, u32, u32, u32);
/// The position, the ground area, the entrance nodes and the outline.
type BuildingFields = (PointFields, f32, Vec<u32>, Vec<PointFields>);
/// The nodes, the roads, the buildings and the road polygons.
type StreetsFields = (Vec<PointFields>, Vec<RoadFields>, Vec<BuildingFields>, Vec<Vec<PointFields>>);
/// The codes of the materials in the collapse model and in the fire model.
type MaterialsFields = (u32, u32);
/// The floor count and the materials.
type ConstructionFields = (u32, MaterialsFields);
/// The people, the refuges, the centres and the fires. Each person and centre starts with the code of its kind.
type ScenarioFields = (Vec<(u32, LocationFields)>, Vec<u32>, Vec<(u32, u32)>, Vec<u32>);

/// A tag of 0 for a node, 1 for a road or 2 for a building, then the id, and for a road the offset.
#[derive(Serialize)]
#[serde(untagged)]
enum LocationFields {
    WithoutOffset(u32, u32),
    WithOffset(u32, u32, u32),
}

/// Identifies the contents of a map and its scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapChecksums {
    /// The checksum of the data that model revision 1 read, as it read them.
    pub first: String,
    /// `first`, followed by the checksum of any data that only later revisions read.
    pub current: String,
}

impl MapChecksums {
    /// The checksums of a binary map, before any passages are added to `streets`.
    pub(super) fn from_legacy_map(
        streets: &Streets,
        construction: &TiVec<BuildingId, Construction>,
        quake_levels: &TiVec<BuildingId, u32>,
        debris_mm: &TiVec<RoadId, u32>,
        scenario: Option<&Scenario>,
    ) -> Self {
        let construction: Vec<ConstructionFields> =
            construction.iter().map(|building| (building.floor_count, encode_materials(building.materials))).collect();
        let first = compute_checksum(&(
            encode_streets(streets),
            Some(construction),
            Some(&quake_levels.raw),
            Some(&debris_mm.raw),
            scenario.map(encode_scenario),
        ));
        Self { current: first.clone(), first }
    }

    /// The checksums of a GML map, whose streets are `first_streets` in model revision 1 and `streets` in later ones.
    pub(super) fn from_gml_map(
        first_streets: &Streets,
        streets: &Streets,
        floor_counts: Option<&TiVec<BuildingId, u32>>,
        materials: Option<&TiVec<BuildingId, Materials>>,
        scenario: Option<&Scenario>,
    ) -> Self {
        let (first_streets, streets) = (encode_streets(first_streets), encode_streets(streets));
        // Model revision 1 read no construction, quake levels or debris from a GML map.
        let absent = None::<()>;
        let first = compute_checksum(&(&first_streets, absent, absent, absent, scenario.map(encode_scenario)));
        if floor_counts.is_none() && materials.is_none() && streets == first_streets {
            return Self { current: first.clone(), first };
        }
        let floor_counts: Option<&Vec<u32>> = floor_counts.map(|table| &table.raw);
        let materials: Option<Vec<MaterialsFields>> =
            materials.map(|table| table.iter().copied().map(encode_materials).collect());
        Self { current: format!("{first}-{}", compute_checksum(&(streets, floor_counts, materials))), first }
    }
}

fn encode_point(point_m: Vec2) -> PointFields {
    (point_m.x, point_m.y)
}

fn encode_polygon(vertices_m: &[Vec2]) -> Vec<PointFields> {
    vertices_m.iter().copied().map(encode_point).collect()
}

fn encode_streets(streets: &Streets) -> StreetsFields {
    let nodes = streets.nodes.iter().copied().map(encode_point);
    let roads = streets.roads.iter().map(|road| {
        let [start, end] = road.ends;
        (start.raw(), end.raw(), road.length_mm, road.width_mm, road.min_blocking_debris_mm)
    });
    let buildings = streets.buildings.iter().map(|building| {
        let entrances = building.entrances.iter().map(|node| node.raw()).collect();
        (encode_point(building.position_m), building.ground_area_m2, entrances, encode_polygon(&building.outline_m))
    });
    let road_polygons = streets.road_polygons_m.iter().map(|polygon| encode_polygon(polygon));
    (nodes.collect(), roads.collect(), buildings.collect(), road_polygons.collect())
}

fn encode_materials(materials: Materials) -> MaterialsFields {
    let encode_material = |material| match material {
        Material::Wood => 0,
        Material::Steel => 1,
        Material::Concrete => 2,
    };
    (encode_material(materials.in_collapse), encode_material(materials.in_fire))
}

fn encode_kind(kind: PersonKind) -> u32 {
    match kind {
        PersonKind::Ambulance => 0,
        PersonKind::FireBrigade => 1,
        PersonKind::Police => 2,
        PersonKind::Civilian => 3,
    }
}

fn encode_location(location: Location) -> LocationFields {
    match location {
        Location::Node(node) => LocationFields::WithoutOffset(0, node.raw()),
        Location::Road(road, offset_mm) => LocationFields::WithOffset(1, road.raw(), offset_mm),
        Location::Building(building) => LocationFields::WithoutOffset(2, building.raw()),
    }
}

fn encode_scenario(scenario: &Scenario) -> ScenarioFields {
    (
        scenario.people.iter().map(|&(kind, location)| (encode_kind(kind), encode_location(location))).collect(),
        scenario.refuges.iter().map(|building| building.raw()).collect(),
        scenario.centres.iter().map(|&(kind, building)| (encode_kind(kind), building.raw())).collect(),
        scenario.fires.iter().map(|building| building.raw()).collect(),
    )
}
