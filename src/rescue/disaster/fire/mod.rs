//! The spread of fire between buildings by radiation and hot air, after the league's fire simulator.

mod building_fire;
mod fieryness;

use glam::Vec2;
use typed_index_collections::{TiVec, ti_vec};

use self::building_fire::BuildingFire;
pub use self::fieryness::Fieryness;
use super::{DisasterMap, InitialState};
use crate::city::BuildingId;

/// A change of a building's fieryness.
#[derive(Clone, Copy, Debug)]
pub struct FireEvent {
    pub cycle: u32,
    pub building: BuildingId,
    /// The new value.
    pub fieryness: Fieryness,
}

/// The cycle in which a building first caught fire, and its position.
#[derive(Clone, Copy)]
pub(super) struct Ignition {
    pub cycle: u32,
    pub position: Vec2,
}

/// The fire state of every building.
pub(super) struct FireSimulation {
    buildings: TiVec<BuildingId, BuildingFire>,
    ignitions: TiVec<BuildingId, Option<Ignition>>,
    /// The buildings that are above the ambient temperature or were just sprayed. Only these are simulated.
    active_buildings: Vec<BuildingId>,
    events: Vec<FireEvent>,
    floor_areas_m2: TiVec<BuildingId, f64>,
    total_area_m2: f64,
    /// The floor area that no longer counts toward the score.
    lost_area_m2: f64,
}

impl FireSimulation {
    /// The state at cycle 0, with the fires of `initial_state` ignited.
    pub fn new(map: &DisasterMap, initial_state: &InitialState) -> Self {
        let mut floor_areas_m2: TiVec<BuildingId, f64> = TiVec::with_capacity(map.buildings.len());
        let mut buildings: TiVec<BuildingId, BuildingFire> = TiVec::with_capacity(map.buildings.len());
        for (building, construction) in map.buildings.iter().zip(&initial_state.construction) {
            let floor_area_m2 = f64::from(building.ground_area_m2) * f64::from(construction.floor_count);
            floor_areas_m2.push(floor_area_m2);
            buildings.push(BuildingFire::new(construction.materials.in_fire, floor_area_m2));
        }
        for building in initial_state.scenario.iter_indestructible_buildings() {
            buildings[building].is_fireproof = true;
        }
        let mut simulation = Self {
            buildings,
            ignitions: ti_vec![None; map.buildings.len()],
            active_buildings: Vec::new(),
            events: Vec::new(),
            total_area_m2: floor_areas_m2.iter().sum(),
            lost_area_m2: 0.0,
            floor_areas_m2,
        };
        for &building in &initial_state.scenario.fires {
            simulation.ignite_building(map, building, 0);
        }
        simulation
    }

    pub fn get_fieryness(&self, building: BuildingId) -> Fieryness {
        self.buildings[building].fieryness
    }

    /// `None` if `building` has never been on fire.
    pub fn get_ignition(&self, building: BuildingId) -> Option<Ignition> {
        self.ignitions[building]
    }

    /// Every change of fieryness so far, in chronological order.
    pub fn events(&self) -> &[FireEvent] {
        &self.events
    }

    /// The fraction of the city's floor area that counts toward the score.
    pub fn compute_standing_share(&self) -> f64 {
        (1.0 - self.lost_area_m2 / self.total_area_m2.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// Starts a fire in `building` at the end of `cycle`.
    pub fn ignite_building(&mut self, map: &DisasterMap, building: BuildingId, cycle: u32) {
        self.activate_building(building).set_initial_fire_temperature();
        self.update_fieryness(map, building, cycle);
    }

    pub fn add_water(&mut self, building: BuildingId, water_litres: u32) {
        self.activate_building(building).add_water(water_litres);
    }

    /// Simulates `cycle`.
    ///
    /// 1. Burning buildings convert fuel into energy, and water cools its buildings.
    /// 2. Buildings lose energy to the air, and hot ones heat their neighbours.
    /// 3. Water cools its buildings again, and each building's fieryness is updated.
    pub fn simulate_cycle(&mut self, map: &DisasterMap, cycle: u32) {
        for &building in &self.active_buildings {
            let fire = &mut self.buildings[building];
            if fire.fieryness.is_burning() {
                fire.consume_fuel();
            }
            fire.evaporate_water();
        }

        // This appends the neighbours that it activates, which emit no heat until the next cycle.
        for index in 0..self.active_buildings.len() {
            self.emit_heat(map, self.active_buildings[index]);
        }

        let mut active_buildings = std::mem::take(&mut self.active_buildings);
        active_buildings.retain(|&building| {
            self.buildings[building].evaporate_water();
            self.update_fieryness(map, building, cycle);
            let fire = &mut self.buildings[building];
            fire.is_active = fire.is_above_ambient();
            fire.is_active
        });
        self.active_buildings = active_buildings;
    }

    fn emit_heat(&mut self, map: &DisasterMap, building: BuildingId) {
        let source = self.buildings[building];
        let mut lost_energy = source.compute_convection_loss();
        if source.is_hot() {
            let exposure = map.get_exposure(building);
            let radiated_energy = source.compute_radiation(exposure.perimeter_m);
            lost_energy += radiated_energy;
            for neighbour in &exposure.neighbours {
                self.activate_building(neighbour.building).absorb_heat(&source, radiated_energy, neighbour);
            }
        }
        self.buildings[building].add_energy(-lost_energy);
    }

    /// Adds `building` to the active buildings, unless it is one, and returns its state.
    fn activate_building(&mut self, building: BuildingId) -> &mut BuildingFire {
        let fire = &mut self.buildings[building];
        if !fire.is_active {
            fire.is_active = true;
            self.active_buildings.push(building);
        }
        fire
    }

    fn update_fieryness(&mut self, map: &DisasterMap, building: BuildingId, cycle: u32) {
        let fire = &mut self.buildings[building];
        let fieryness = fire.compute_fieryness();
        if fieryness != fire.fieryness {
            self.lost_area_m2 +=
                (fire.fieryness.score_weight() - fieryness.score_weight()) * self.floor_areas_m2[building];
            fire.fieryness = fieryness;
            if fieryness.is_burning() {
                self.ignitions[building]
                    .get_or_insert(Ignition { cycle, position: map.buildings[building].position_m });
            }
            self.events.push(FireEvent { cycle, building, fieryness });
        }
    }
}
