//! The priority of extinguishing a building, which the Fire Station and the fire brigades compute alike.

use super::beliefs::Beliefs;
use crate::{
    city::BuildingId,
    rescue::disaster::{DisasterMap, Fieryness},
};

/// A smaller building is assumed to need as much water as one of this ground area.
const MIN_GROUND_AREA_M2: f32 = 20.0;

/// The benefit of spraying `building` per unit of water: its own remaining value plus the heat that it passes to
/// neighbours that can still ignite. 0 if it is not known to burn, or if there is no benefit.
pub fn compute_fire_priority(building: BuildingId, beliefs: &Beliefs, map: &DisasterMap) -> f32 {
    let (remaining_value, water_factor) = match beliefs.get_fieryness(building) {
        Fieryness::Heating => (0.1, 1.0),
        Fieryness::Burning => (0.03, 4.0),
        Fieryness::Inferno => (0.0, 4.0),
        _ => return 0.0,
    };
    let can_ignite =
        |other: BuildingId| !beliefs.is_burning(other) && beliefs.get_fieryness(other).score_weight() > 0.0;
    let neighbours = map.get_exposure(building).neighbours.iter().filter(|neighbour| can_ignite(neighbour.building));
    let spread_risk: f32 = neighbours.map(|neighbour| neighbour.convection_fraction).sum();
    (remaining_value + spread_risk) / (water_factor * map.buildings[building].ground_area_m2.max(MIN_GROUND_AREA_M2))
}
