//! The state of a disaster before anyone acts.

use typed_index_collections::TiVec;

use super::{quake, scenario::generate_scenario};
use crate::{
    city::{BuildingId, City, Construction, RoadId, Scenario},
    rescue::settings::RescueSettings,
};

/// The state of a disaster at cycle 0. It depends only on the city, the settings and the seed.
#[derive(Clone, Debug, PartialEq)]
pub struct InitialState {
    /// Its people are grouped by kind, with the civilians last.
    pub scenario: Scenario,
    pub construction: TiVec<BuildingId, Construction>,
    /// 0, 25, 50 or 100.
    pub brokenness: TiVec<BuildingId, u8>,
    /// The width of the debris on each road.
    pub debris_mm: TiVec<RoadId, u32>,
}

impl InitialState {
    /// Takes the values that `city` specifies, and draws the rest from `seed`.
    pub fn generate(city: &City, settings: &RescueSettings, seed: u64) -> Self {
        let scenario = generate_scenario(city, settings, seed);
        let construction = quake::generate_construction(city, &settings.quake, seed);
        let mut brokenness = quake::generate_brokenness(city, &construction, &settings.quake, seed);
        for building in scenario.iter_indestructible_buildings() {
            brokenness[building] = 0;
        }
        Self { scenario, construction, brokenness, debris_mm: quake::generate_debris(city, settings, seed) }
    }
}
