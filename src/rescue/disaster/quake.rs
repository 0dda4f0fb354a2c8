//! The buildings' construction, and the quake's damage to buildings and roads.
//!
//! Each function makes the same draws whether or not the city specifies a value, so that the others are unchanged.

use rand::RngExt;
use typed_index_collections::TiVec;

use super::streams::InitialStateStream;
use crate::{
    city::{BuildingId, City, Construction, LongRoadId, Material, Materials, RoadId, StreetMap},
    rescue::settings::{Difficulty, QuakeSettings, RescueSettings},
};

/// The equally likely floor counts of a building for which the city specifies none.
const FLOOR_COUNTS: [u32; 4] = [1, 1, 2, 3];
/// The probability that a road keeps its debris with `difficulty=Easy`.
const EASY_DEBRIS_PROBABILITY: f64 = 0.4;

/// Each building's floor count and materials: as `city` specifies them, or else drawn from `seed`.
pub fn generate_construction(city: &City, quake: &QuakeSettings, seed: u64) -> TiVec<BuildingId, Construction> {
    let mut rng = InitialStateStream::Construction.derive_key(seed).rng();
    let mut construction = TiVec::with_capacity(city.map.buildings.len());
    for building in city.map.buildings.keys() {
        let is_wood = rng.random::<f64>() < quake.wood;
        let non_wood_material = if rng.random_ratio(4, 5) { Material::Steel } else { Material::Concrete };
        let material = if is_wood { Material::Wood } else { non_wood_material };
        let floor_count = FLOOR_COUNTS[rng.random_range(0..FLOOR_COUNTS.len())];
        construction.push(Construction {
            floor_count: city.floor_counts.as_ref().map_or(floor_count, |floor_counts| floor_counts[building]),
            materials: city.materials.as_ref().map_or(Materials::new(material), |materials| materials[building]),
        });
    }
    construction
}

/// The probabilities that a building's brokenness reaches each of its possible values.
struct Fragility {
    at_least_100: f64,
    at_least_50: f64,
    at_least_25: f64,
}

impl Fragility {
    /// Each probability is Φ((ln g − m) / s), for the ground acceleration g = 100 × `quake_level` + 150.
    fn new(material: Material, quake_level: u32) -> Self {
        let log_acceleration = libm::log(100.0 * f64::from(quake_level) + 150.0);
        let compute_probability = |mean: f64, standard_deviation: f64| {
            libm::erfc((mean - log_acceleration) / standard_deviation / std::f64::consts::SQRT_2) / 2.0
        };
        match material {
            Material::Wood => Self {
                at_least_100: compute_probability(6.883, 0.636),
                at_least_50: compute_probability(5.683, 0.910),
                at_least_25: compute_probability(4.045, 1.441),
            },
            Material::Steel | Material::Concrete => Self {
                at_least_100: compute_probability(8.523, 1.067),
                at_least_50: compute_probability(7.377, 1.314),
                at_least_25: compute_probability(7.862, 6.897),
            },
        }
    }

    /// The brokenness for `sample`, which is uniform from 0 to 1.
    fn select_brokenness(&self, sample: f64) -> u8 {
        if sample <= self.at_least_100 {
            100
        } else if sample <= self.at_least_50 {
            50
        } else if sample <= self.at_least_25 {
            25
        } else {
            0
        }
    }
}

/// Each building's brokenness, drawn by its material and its quake level.
pub fn generate_brokenness(
    city: &City,
    construction: &TiVec<BuildingId, Construction>,
    quake: &QuakeSettings,
    seed: u64,
) -> TiVec<BuildingId, u8> {
    let levels = city.quake_levels.clone().unwrap_or_else(|| generate_quake_levels(&city.map, quake, seed));
    let max_level = levels.iter().copied().max().unwrap_or(0);
    let tabulate_fragility =
        |material| -> Vec<Fragility> { (0..=max_level).map(|level| Fragility::new(material, level)).collect() };
    let wood_fragility = tabulate_fragility(Material::Wood);
    let steel_or_concrete_fragility = tabulate_fragility(Material::Steel);

    let mut rng = InitialStateStream::Collapse.derive_key(seed).rng();
    let mut brokenness = TiVec::with_capacity(construction.len());
    for (construction, &level) in construction.iter().zip(&levels) {
        let fragility_by_level = match construction.materials.in_collapse {
            Material::Wood => &wood_fragility,
            Material::Steel | Material::Concrete => &steel_or_concrete_fragility,
        };
        brokenness.push(fragility_by_level[level as usize].select_brokenness(rng.random()));
    }
    brokenness
}

/// Each building's quake level, which falls linearly with its distance from a random building.
fn generate_quake_levels(map: &StreetMap, quake: &QuakeSettings, seed: u64) -> TiVec<BuildingId, u32> {
    let mut rng = InitialStateStream::Epicentre.derive_key(seed).rng();
    let epicentre = map.buildings.raw[rng.random_range(0..map.buildings.len())].position_m;
    let distances_m = map.buildings.iter().map(|building| f64::from(building.position_m.distance(epicentre)));
    let max_distance_m = distances_m.clone().fold(1.0, f64::max);
    distances_m
        .map(|distance_m| (f64::from(quake.level) * (1.0 - quake.falloff * distance_m / max_distance_m)).round() as u32)
        .collect()
}

/// The width of the debris on each road, in millimetres: as `city` specifies it, or else drawn from `seed`.
pub fn generate_debris(city: &City, settings: &RescueSettings, seed: u64) -> TiVec<RoadId, u32> {
    let map = &*city.map;
    let mut rng = InitialStateStream::Debris.derive_key(seed).rng();
    let retention_probability = if settings.difficulty == Difficulty::Easy { EASY_DEBRIS_PROBABILITY } else { 1.0 };
    // Debris is clustered by LongRoad, as on the league's maps. The product of the two probabilities is `quake.debris`.
    let long_road_probability = libm::pow(settings.quake.debris, 0.65);
    let road_probability = libm::pow(settings.quake.debris, 0.35);
    let is_long_road_affected: TiVec<LongRoadId, bool> =
        map.long_roads().iter().map(|_| rng.random::<f64>() < long_road_probability).collect();

    let mut debris_mm = TiVec::with_capacity(map.roads.len());
    for (id, road) in map.roads.iter_enumerated() {
        let is_road_affected = rng.random::<f64>() < road_probability;
        // With 0.4 to 1 of the width covered, five in six roads with debris are blocked, as in Kobe.
        let width_fraction = 0.4 + 0.6 * rng.random::<f64>();
        let is_retained = rng.random::<f64>() < retention_probability;
        let width_mm = match &city.debris_mm {
            Some(specified_debris_mm) => specified_debris_mm[id],
            None if is_long_road_affected[map.get_long_road_id(id)] && is_road_affected => {
                (width_fraction * f64::from(road.width_mm)) as u32
            }
            None => 0,
        };
        debris_mm.push(if is_retained { width_mm } else { 0 });
    }
    debris_mm
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fragility_matches_2004_table() {
        for (material, level, expected) in [
            (Material::Wood, 0, [0.002, 0.228, 0.519]),
            (Material::Wood, 4, [0.184, 0.571, 0.187]),
            (Material::Wood, 8, [0.483, 0.418, 0.073]),
            (Material::Steel, 2, [0.006, 0.118, 0.262]),
            (Material::Concrete, 8, [0.059, 0.287, 0.096]),
        ] {
            let Fragility { at_least_100, at_least_50, at_least_25 } = Fragility::new(material, level);
            let probabilities = [at_least_100, at_least_50 - at_least_100, at_least_25 - at_least_50];
            assert!(
                probabilities.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 0.001),
                "{probabilities:?}"
            );
        }
    }
}
