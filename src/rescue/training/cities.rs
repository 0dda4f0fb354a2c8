//! The cities of a training: the order of their disasters, and recognising them when a training is resumed.

use std::path::Path;

use super::error::TrainingError;
use crate::{
    Key, ModelRevision,
    rescue::{CityScene, Difficulty, Placement, RescueSettings, dispatch::xcs::Provenance},
};

/// Set in every training and validation seed, so that any seed below 2⁶³ is a fair test.
const TRAINING_SEED_BIT: u64 = 1 << 63;

/// The city and seed of disaster `index` in the series of `series_key`.
///
/// The series cycles through `cities`. As in the paper, rounds alternate between an easy version of each city and the
/// configured one. People and fires are placed at random.
pub(super) fn select_disaster(cities: &[CityScene], series_key: Key, index: u32) -> (CityScene, u64) {
    let round = index as usize / cities.len();
    let city = &cities[index as usize % cities.len()];
    let difficulty = if round.is_multiple_of(2) { Difficulty::Easy } else { city.settings().difficulty };
    let settings = RescueSettings { difficulty, placement: Placement::Redrawn, ..*city.settings() };
    let city = city.with_settings(settings).expect("every difficulty and placement is valid");
    (city, series_key.child(index.into()).0 | TRAINING_SEED_BIT)
}

/// The checksum of each of `cities` that is an imported map.
pub(super) fn list_map_checksums(cities: &[CityScene]) -> Vec<String> {
    cities.iter().filter_map(|city| city.checksum().map(str::to_owned)).collect()
}

/// Whether a city called `name` can be the one that a training of `revision` saved as `saved_name`. Names that collide
/// include their directories, and release 0.1.0 truncated a city file's name at its last dot.
fn is_same_city_name(name: &str, saved_name: &str, revision: ModelRevision) -> bool {
    let (path, saved_path) = (Path::new(name), Path::new(saved_name));
    let is_truncated_name = revision == ModelRevision::FIRST && path.file_stem() == saved_path.file_name();
    path.ends_with(saved_path) || saved_path.ends_with(path) || is_truncated_name
}

/// Fails if the names, order or map checksums of `cities` differ from those in `provenance`.
pub(super) fn check_same_cities(cities: &[CityScene], provenance: &Provenance) -> Result<(), TrainingError> {
    let revision = provenance.model_revision;

    let has_same_names = cities.len() == provenance.cities.len()
        && cities
            .iter()
            .zip(&provenance.cities)
            .all(|(city, (name, _))| is_same_city_name(city.name(), name, revision));
    if !has_same_names {
        return Err(TrainingError::DifferentCities {
            expected_names: provenance.cities.iter().map(|(name, _)| name.clone()).collect(),
            names: cities.iter().map(|city| city.name().to_owned()).collect(),
        });
    }

    let maps: Vec<&CityScene> = cities.iter().filter(|city| city.is_imported()).collect();
    let has_same_maps = maps.len() == provenance.map_checksums.len()
        && maps.iter().zip(&provenance.map_checksums).all(|(map, checksum)| map.matches_checksum(checksum, revision));
    if !has_same_maps {
        return Err(TrainingError::DifferentMaps {
            expected_checksums: provenance.map_checksums.clone(),
            checksums: list_map_checksums(cities),
        });
    }
    Ok(())
}
