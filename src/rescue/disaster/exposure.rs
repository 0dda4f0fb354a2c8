//! The heat exchange between a building and its neighbours, estimated by casting rays from its walls.

use glam::Vec2;

use super::DisasterRules;
use crate::city::{Building, BuildingId, NodeId, StreetMap};

/// The number of rays cast from each building.
const RAY_COUNT: usize = 96;
/// The distance over which the excess heat of hot air decays to 1/e.
const HOT_AIR_DECAY_LENGTH_M: f32 = 9.0;
/// The assumed maximum radius of a neighbour. A larger one may be missed by the rays.
const MAX_NEIGHBOUR_RADIUS_M: f32 = 30.0;
/// A ray starts this far outside its wall, so that it does not hit that wall.
const RAY_OFFSET_M: f32 = 0.02;
/// The fractional part of the golden ratio, whose multiples spread the rays' directions evenly.
const GOLDEN_FRACTION: f32 = 0.618_034;

/// A building that another building's rays hit.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub building: BuildingId,
    /// The fraction of the rays that hit this building first.
    pub radiation_fraction: f32,
    /// The same fraction, with each ray attenuated by its length.
    pub convection_fraction: f32,
}

/// The geometry that determines how a fire in a building spreads, and from where it can be fought.
#[derive(Debug)]
pub struct Exposure {
    pub neighbours: Vec<Neighbour>,
    pub perimeter_m: f32,
    /// The nodes from which the building can be sprayed, sorted: those within `hose_range_m`, and its entrances.
    pub spray_nodes: Vec<NodeId>,
}

/// A building that a ray may hit.
struct Obstacle {
    building: BuildingId,
    radius_m: f32,
}

struct Ray {
    origin: Vec2,
    /// A unit vector.
    direction: Vec2,
}

struct RayHit {
    building: BuildingId,
    distance_m: f32,
}

impl Exposure {
    /// The exposure of the building `id` of `map`.
    pub(super) fn compute_for_building(map: &StreetMap, rules: &DisasterRules, id: BuildingId) -> Self {
        let building = &map.buildings[id];
        let obstacles = list_obstacles(map, building, rules.radiation_range_m);
        let perimeter_m = building.iter_walls().map(|(from, to)| from.distance(to)).sum();

        let mut neighbours: Vec<Neighbour> = Vec::new();
        for ray in generate_rays(building, perimeter_m) {
            let Some(hit) = cast_ray(map, &obstacles, &ray, rules.radiation_range_m) else { continue };
            if hit.building == id {
                continue;
            }
            let neighbour = match neighbours.iter().position(|neighbour| neighbour.building == hit.building) {
                Some(index) => &mut neighbours[index],
                None => neighbours.push_mut(Neighbour {
                    building: hit.building,
                    radiation_fraction: 0.0,
                    convection_fraction: 0.0,
                }),
            };
            neighbour.radiation_fraction += 1.0 / RAY_COUNT as f32;
            neighbour.convection_fraction += libm::expf(-hit.distance_m / HOT_AIR_DECAY_LENGTH_M) / RAY_COUNT as f32;
        }

        let mut spray_nodes = map.find_nodes_within(rules.hose_range_m, building.position_m);
        spray_nodes.extend(&building.entrances);
        spray_nodes.sort_unstable();
        spray_nodes.dedup();
        Self { neighbours, perimeter_m, spray_nodes }
    }
}

/// The distance in metres from the position of `building` to its farthest corner.
fn compute_radius(building: &Building) -> f32 {
    building.outline_m.iter().map(|corner| corner.distance(building.position_m)).fold(0.0, f32::max)
}

/// The buildings that a ray of `range_m` from `source` may hit, including `source`. They are sorted by distance, so
/// that an early hit excludes the rest cheaply.
fn list_obstacles(map: &StreetMap, source: &Building, range_m: f32) -> Vec<Obstacle> {
    let mut buildings =
        map.find_buildings_within(compute_radius(source) + range_m + MAX_NEIGHBOUR_RADIUS_M, source.position_m);
    let compute_squared_distance = |id: BuildingId| map.buildings[id].position_m.distance_squared(source.position_m);
    buildings.sort_by(|&a, &b| compute_squared_distance(a).total_cmp(&compute_squared_distance(b)));
    buildings
        .into_iter()
        .map(|building| Obstacle { building, radius_m: compute_radius(&map.buildings[building]) })
        .collect()
}

/// [`RAY_COUNT`] outward rays, evenly spaced along the walls of `building`.
fn generate_rays(building: &Building, perimeter_m: f32) -> Vec<Ray> {
    let signed_area: f32 =
        building.iter_walls().map(|(from, to)| (from - building.position_m).perp_dot(to - building.position_m)).sum();
    let spacing_m = perimeter_m / RAY_COUNT as f32;
    let mut rays = Vec::with_capacity(RAY_COUNT);
    // Both are distances along the outline.
    let mut wall_start_m = 0.0;
    for (from, to) in building.iter_walls() {
        let wall_end_m = wall_start_m + from.distance(to);
        let tangent = (to - from).normalize_or_zero();
        let normal = -tangent.perp() * signed_area.signum();
        for index in (wall_start_m / spacing_m).round() as usize..(wall_end_m / spacing_m).round() as usize {
            let sine = 2.0 * (index as f32 * GOLDEN_FRACTION).fract() - 1.0;
            let direction = tangent * sine + normal * (1.0 - sine * sine).sqrt();
            let wall_point = from + tangent * ((index as f32 + 0.5) * spacing_m - wall_start_m);
            rays.push(Ray { origin: wall_point + direction * RAY_OFFSET_M, direction });
        }
        wall_start_m = wall_end_m;
    }
    rays
}

/// The first of `obstacles` that `ray` hits within `range_m`.
fn cast_ray(map: &StreetMap, obstacles: &[Obstacle], ray: &Ray, range_m: f32) -> Option<RayHit> {
    let mut nearest: Option<RayHit> = None;
    for &Obstacle { building: id, radius_m } in obstacles {
        let building = &map.buildings[id];
        let offset = building.position_m - ray.origin;
        let limit_m = nearest.as_ref().map_or(range_m, |hit| hit.distance_m);
        let misses_bounding_circle = ray.direction.perp_dot(offset).abs() > radius_m
            || !(-radius_m..limit_m + radius_m).contains(&ray.direction.dot(offset));
        if misses_bounding_circle {
            continue;
        }
        let distance_m = compute_hit_distance(building, ray);
        if distance_m < limit_m {
            nearest = Some(RayHit { building: id, distance_m });
        }
    }
    nearest
}

/// The distance in metres along `ray` to `building`: `f32::MAX` if it misses, and 0 if it starts inside, as it does
/// from a shared wall.
fn compute_hit_distance(building: &Building, ray: &Ray) -> f32 {
    let mut crossing_count = 0;
    let mut min_distance_m = f32::MAX;
    for (from, to) in building.iter_walls() {
        let determinant = ray.direction.perp_dot(to - from);
        let distance_m = (from - ray.origin).perp_dot(to - from) / determinant;
        let wall_fraction = (from - ray.origin).perp_dot(ray.direction) / determinant;
        if distance_m >= 0.0 && (0.0..1.0).contains(&wall_fraction) {
            crossing_count += 1;
            min_distance_m = min_distance_m.min(distance_m);
        }
    }
    if crossing_count % 2 == 1 { 0.0 } else { min_distance_m }
}
