//! Reads a GML map, in which every road and building is a polygon. Each road polygon becomes a node of the street graph,
//! and each opening between two of them a [`Road`].

mod config;
mod construction;
mod error;
mod scenario;
mod shapes;
mod xml;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::Path,
};

use geo::{Area, Centroid};
use glam::{DVec2, Vec2};
use roxmltree::Node;

use self::{
    config::GmlConfig,
    construction::{StatedConstruction, parse_construction},
    error::GmlError,
    scenario::parse_scenario,
    shapes::{GmlGeometry, GmlShape, ShapeOpening, is_known_element, parse_geometry},
    xml::{GML_NAMESPACE, locate_error, parse_document},
};
use super::{
    checksum::MapChecksums,
    connectivity::{InnerDoor, add_passages, assign_nearest_entrances, inherit_entrances},
    map_files::MapFiles,
    notes::describe_unknown_names,
    reader::parse_text_file,
    units::{CoordinateUnit, check_unit},
};
use crate::{
    Result,
    city::{
        Building, BuildingId, City, Location, NodeId, Road, Streets,
        streets::{create_polygon, round_to_mm},
    },
};

/// Reads the map in `gml_file`, with the scenario and the configuration of `files`.
pub fn read_city(gml_file: &Path, files: &MapFiles) -> Result<(City, MapChecksums)> {
    let config = match &files.config_directory {
        Some(directory) => GmlConfig::read_directory(directory)?,
        None => GmlConfig::default(),
    };
    let mut map = parse_text_file(gml_file, |text| GmlMap::parse_map(text, &config))?;
    // Model revision 1 ignored the connectivity of the roads in assigning entrances.
    let mut first_streets = map.streets.clone();
    inherit_entrances(&mut first_streets, &map.inner_doors);
    assign_nearest_entrances(&mut first_streets, |_| true);
    map.connect_buildings().map_err(|error| error.at(gml_file.display()))?;

    let mut city = City::from_streets(map.streets);
    city.floor_counts = map.construction.floor_counts;
    city.materials = map.construction.materials;
    city.statistics.node_count = map.point_count;
    city.statistics.road_count = city.map.road_polygons_m.len();
    city.statistics.size_m = map.size_m;
    city.statistics.floor_area_m2 = city.compute_floor_area_m2();
    city.notes = map.notes;
    city.notes.extend(map.construction.notes);
    if files.config_directory.is_some() {
        city.notes.push("The config directory is read only for its choice of floors and materials.".to_owned());
    }
    if let Some(file) = &files.scenario_file {
        city.scenario = Some(parse_text_file(file, |text| parse_scenario(text, &map.locations, &mut city.notes))?);
    }

    let checksums = MapChecksums::from_gml_map(
        &first_streets,
        &city.map,
        city.floor_counts.as_ref(),
        city.materials.as_ref(),
        city.scenario.as_ref(),
    );
    Ok((city, checksums))
}

/// The data of a GML file. Until [`Self::connect_buildings`], a building has only the entrances that its edges state.
struct GmlMap {
    streets: Streets,
    /// The location of each shape, by its id.
    locations: HashMap<i64, Location>,
    inner_doors: Vec<InnerDoor>,
    /// The openings from roads into buildings.
    road_doors: Vec<(NodeId, BuildingId)>,
    construction: StatedConstruction,
    point_count: usize,
    /// The size of the bounding box of the points.
    size_m: Vec2,
    notes: Vec<String>,
}

impl GmlMap {
    fn parse_map(text: &str, config: &GmlConfig) -> Result<Self> {
        let document = parse_document(text)?;
        let root = document.root_element();
        let GmlGeometry { points_m, shapes } = parse_geometry(root)?;

        let origin_m = points_m.values().copied().fold(DVec2::MAX, DVec2::min);
        let (mut streets, mut locations) = (Streets::default(), HashMap::new());
        for (&id, shape) in &shapes {
            locations.insert(id, add_shape(&mut streets, shape, origin_m));
        }
        if streets.nodes.is_empty() || streets.buildings.is_empty() {
            let (road_count, building_count) = (streets.nodes.len(), streets.buildings.len());
            return Err(GmlError::NoRoadOrBuilding { road_count, building_count }.into());
        }
        let mut notes = Vec::from_iter(check_unit(&streets, CoordinateUnit::Metres)?);
        streets.check_limits()?;

        let unknown_elements: Vec<Node> =
            root.descendants().filter(|&node| node.is_element() && !is_known_element(node)).collect();
        let unknown_names = unknown_elements.iter().map(|element| format!("<{}>", element.tag_name().name()));
        notes.extend(describe_unknown_names(unknown_names));
        let ignored_ids: HashSet<i64> = unknown_elements
            .iter()
            .filter_map(|element| element.attribute((GML_NAMESPACE, "id"))?.trim().parse().ok())
            .collect();
        let buildings: Vec<Node> =
            shapes.values().filter(|shape| !shape.is_road()).map(|shape| shape.element).collect();
        let mut map = Self {
            streets,
            locations,
            inner_doors: Vec::new(),
            road_doors: Vec::new(),
            construction: parse_construction(&buildings, config)?,
            point_count: points_m.len(),
            size_m: (points_m.values().copied().fold(DVec2::MIN, DVec2::max) - origin_m).as_vec2(),
            notes,
        };
        map.add_openings(&shapes, &ignored_ids)?;
        Ok(map)
    }

    /// Converts the openings of `shapes` to roads and doors. An opening into one of `ignored_ids` is a wall.
    fn add_openings(&mut self, shapes: &BTreeMap<i64, GmlShape>, ignored_ids: &HashSet<i64>) -> Result<()> {
        let mut road_widths_m: BTreeMap<[NodeId; 2], f64> = BTreeMap::new();
        for (id, shape) in shapes {
            for &ShapeOpening { neighbour_id, width_m } in &shape.openings {
                match (self.locations[id], self.locations.get(&neighbour_id).copied()) {
                    (Location::Node(from), Some(Location::Node(to))) if from != to => {
                        let max_width_m = road_widths_m.entry([from.min(to), from.max(to)]).or_default();
                        *max_width_m = max_width_m.max(width_m);
                    }
                    (Location::Node(node), Some(Location::Building(building))) => {
                        self.road_doors.push((node, building))
                    }
                    (Location::Building(building), Some(Location::Node(node))) => {
                        self.streets.buildings[building].add_entrance(node);
                    }
                    (Location::Building(from), Some(Location::Building(to))) => self.inner_doors.push([from, to]),
                    (_, None) if !ignored_ids.contains(&neighbour_id) => {
                        let error = GmlError::UnknownReference { target_name: "neighbour", id: neighbour_id };
                        return Err(locate_error(shape.element, error));
                    }
                    _ => {}
                }
            }
        }
        let Streets { nodes, roads, .. } = &mut self.streets;
        for (ends, width_m) in road_widths_m {
            let length_mm = round_to_mm(nodes[ends[0]].distance(nodes[ends[1]]));
            roads.push(Road::new(ends, length_mm, (width_m * 1000.0).round() as u32, 1));
        }
        Ok(())
    }

    /// Joins roads through buildings, and gives every building an entrance. An opening counts if either side states it.
    fn connect_buildings(&mut self) -> Result<()> {
        let Self { streets, inner_doors, road_doors, notes, .. } = self;
        for &(node, building) in road_doors.iter() {
            streets.buildings[building].add_entrance(node);
        }
        notes.extend(add_passages(streets, inner_doors));
        if streets.roads.is_empty() {
            return Err(GmlError::NoAdjacentRoads { road_count: streets.nodes.len() }.into());
        }
        inherit_entrances(streets, inner_doors);
        let two_way_doors: Vec<InnerDoor> = inner_doors.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
        inherit_entrances(streets, &two_way_doors);
        let components = streets.find_components();
        if let count @ 1.. = assign_nearest_entrances(streets, |node| components.is_in_largest(node)) {
            notes.push(format!(
                "Buildings with no way in ({count}) are entered from the nearest road of the main network."
            ));
        }
        Ok(streets.validate()?)
    }
}

/// Adds `shape` to `streets`, relative to `origin_m`: a road as a node at its centroid, or a building without entrances.
fn add_shape(streets: &mut Streets, shape: &GmlShape, origin_m: DVec2) -> Location {
    let polygon = create_polygon(shape.vertices_m.iter().map(|vertex| (vertex - origin_m).into()));
    let centroid_m = polygon.centroid().map_or(DVec2::ZERO, |centroid| DVec2::from(centroid.x_y())).as_vec2();
    let vertices_m = shape.vertices_m.iter().map(|vertex| (vertex - origin_m).as_vec2()).collect();
    if shape.is_road() {
        streets.road_polygons_m.push(vertices_m);
        return Location::Node(streets.nodes.push_and_get_key(centroid_m));
    }
    Location::Building(streets.buildings.push_and_get_key(Building {
        position_m: centroid_m,
        ground_area_m2: polygon.unsigned_area().floor() as f32,
        entrances: Vec::new(),
        outline_m: vertices_m,
    }))
}
