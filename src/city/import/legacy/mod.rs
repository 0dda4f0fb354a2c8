//! Reads a map in the binary format of 2004.

mod binary;
mod streets_builder;
mod text;

use geo::Intersects;
use glam::I64Vec2;
use typed_index_collections::{TiVec, ti_vec};

use self::{
    binary::{BuildingRecord, NodeRecord, parse_records, read_building, read_node, read_road},
    streets_builder::{StreetsBuilder, widen_point},
    text::{QuakeZone, parse_debris_widths, parse_quake_zones, parse_scenario},
};
use super::{
    checksum::MapChecksums,
    connectivity::add_passages,
    directory::LEGACY_FILE_NAMES,
    map_files::MapFiles,
    reader::{parse_binary_file, parse_text_file},
    units::{CoordinateUnit, check_unit},
};
use crate::{
    Result,
    city::{BuildingId, City, Construction, RoadId, Scenario, Streets},
    error::InputError,
};

/// Reads the binary map and the scenario of `files`.
pub fn read_city(files: &MapFiles) -> Result<(City, MapChecksums)> {
    let directory = &files.directory;
    let [node_file, road_file, building_file] = LEGACY_FILE_NAMES.map(|name| directory.resolve_file(name));
    let nodes = parse_binary_file(&node_file, |bytes| parse_records(bytes, read_node))?;
    let roads = parse_binary_file(&road_file, |bytes| parse_records(bytes, read_road))?;
    let buildings = parse_binary_file(&building_file, |bytes| parse_records(bytes, read_building))?;

    let mut builder = StreetsBuilder::new(&nodes, &buildings);
    for node in &nodes {
        builder.add_node(node).map_err(|error| error.at(node_file.display()))?;
    }
    for road in &roads {
        builder.add_road(road).map_err(|error| error.at(format!("{}: road {}", road_file.display(), road.id)))?;
    }
    let mut construction: TiVec<BuildingId, Construction> = TiVec::new();
    for building in &buildings {
        let result = builder.add_building(building);
        construction
            .push(result.map_err(|error| error.at(format!("{}: building {}", building_file.display(), building.id)))?);
    }
    let StreetsBuilder { mut streets, locations, .. } = builder;
    let unit_note =
        check_unit(&streets, CoordinateUnit::Millimetres).map_err(|error| error.at(directory.path.display()))?;
    streets.validate().map_err(|error| error.at(directory.path.display()))?;
    let mut notes = Vec::from_iter(unit_note);

    let debris_file = directory.resolve_file("blockades.lst");
    let widths_mm = parse_text_file(&debris_file, |text| parse_debris_widths(text, roads.len()))?;
    let mut debris_mm = assign_debris(widths_mm, &nodes, &streets);
    let zones = parse_text_file(&directory.resolve_file("galpolydata.dat"), parse_quake_zones)?;
    let quake_levels = buildings.iter().map(|building| find_quake_level(building, &zones)).collect();
    notes.push("The map's own quake zones, debris and materials override the quake.* settings.".to_owned());
    if files.config_directory.is_some() {
        notes.push("The config directory is ignored.".to_owned());
    }

    let scenario = match &files.scenario_file {
        Some(file) => Some(parse_text_file(file, |text| parse_scenario(text, &locations, &streets, &mut notes))?),
        None => None,
    };
    if let count @ 1.. = count_unlisted_ignitions(&buildings, scenario.as_ref()) {
        notes.push(format!("Ignition flags in building.bin are ignored ({count}); only a scenario says what burns."));
    }
    let checksums =
        MapChecksums::from_legacy_map(&streets, &construction, &quake_levels, &debris_mm, scenario.as_ref());

    notes.extend(add_passages(&mut streets, &[]));
    streets.check_limits().map_err(|error| error.at(directory.path.display()))?;
    debris_mm.resize(streets.roads.len(), 0);
    let mut city = City {
        floor_counts: Some(construction.iter().map(|building| building.floor_count).collect()),
        materials: Some(construction.iter().map(|building| building.materials).collect()),
        quake_levels: Some(quake_levels),
        debris_mm: Some(debris_mm),
        scenario,
        notes,
        ..City::from_streets(streets)
    };
    city.statistics.node_count = nodes.len();
    city.statistics.road_count = roads.len();
    city.statistics.floor_area_m2 = city.compute_floor_area_m2();
    Ok((city, checksums))
}

/// Assigns the `widths_mm` of `blockades.lst` to the roads, which that file orders by the x and then the y of their
/// midpoints. No debris is wider than its road.
fn assign_debris(widths_mm: Vec<u32>, nodes: &[NodeRecord], streets: &Streets) -> TiVec<RoadId, u32> {
    let mut sorted_roads: Vec<RoadId> = streets.roads.keys().collect();
    sorted_roads.sort_by_key(|&road| {
        let [start_mm, end_mm]: [I64Vec2; 2] =
            streets.roads[road].ends.map(|end| widen_point(nodes[end.index()].position_mm));
        ((start_mm + end_mm) / 2).to_array()
    });
    let mut debris_mm = ti_vec![0; widths_mm.len()];
    for (road, width_mm) in sorted_roads.into_iter().zip(widths_mm) {
        debris_mm[road] = width_mm.min(streets.roads[road].width_mm);
    }
    debris_mm
}

/// Finds the level of the last of `zones` that contains `building`, or 0 if none does.
fn find_quake_level(building: &BuildingRecord, zones: &[QuakeZone]) -> u32 {
    let point_mm = geo::Point::from(building.position_mm.map(f64::from));
    zones.iter().rfind(|zone| zone.polygon_mm.intersects(&point_mm)).map_or(0, |zone| zone.level)
}

/// Counts the `buildings` that have the ignition flag and are not among the fires of `scenario`.
fn count_unlisted_ignitions(buildings: &[BuildingRecord], scenario: Option<&Scenario>) -> usize {
    let is_listed = |index: usize| scenario.is_some_and(|scenario| scenario.fires.contains(&BuildingId::new(index)));
    buildings.iter().enumerate().filter(|&(index, building)| building.is_ignited && !is_listed(index)).count()
}
