//! The temperature, fuel and water of one building. Energy and fuel are in the league's unit, which has no name.

use super::Fieryness;
use crate::{city::Material, rescue::disaster::exposure::Neighbour};

const AMBIENT_TEMPERATURE_CELSIUS: f32 = 20.0;
const IGNITION_TEMPERATURE_CELSIUS: f32 = 47.0;
/// The temperature of a building that is on fire at the start.
const INITIAL_FIRE_TEMPERATURE_CELSIUS: f32 = 70.5;
/// A building that is no more than this above the ambient temperature is no longer simulated.
const NEGLIGIBLE_EXCESS_CELSIUS: f32 = 0.05;
const KELVIN_OFFSET: f32 = 273.0;

/// The energy radiated in a cycle by a square metre of wall, per kelvin⁴.
const RADIATION_COEFFICIENT: f32 = 0.0001 * 0.0023 * 0.0023;
const WALL_HEIGHT_M: f32 = 3.0;
/// The energy exchanged in a cycle between a building and the air above it, per degree of difference.
const AIR_CONDUCTANCE: f32 = 400.0;
/// The fraction of a building's excess temperature by which the air above it is cooler. This factor and
/// [`AIR_HEATING_FACTOR`] replace the league's grid of air cells.
const AIR_COOLING_FACTOR: f32 = 0.45;
/// The fraction of the temperature difference by which a hot building heats the air above a neighbour whose
/// `convection_fraction` is 1.
const AIR_HEATING_FACTOR: f32 = 0.36;

/// The minimum fraction of its initial fuel that a burning building consumes in a cycle.
const MIN_BURN_FRACTION: f32 = 0.005;
/// The energy that a litre of water removes from a burning building.
const BURNING_WATER_COOLING: f32 = 135.0;
/// The energy that a litre of water removes from any other building.
const NON_BURNING_WATER_COOLING: f32 = 27.0;

/// The thermal state of one building.
#[derive(Clone, Copy)]
pub(super) struct BuildingFire {
    temperature_celsius: f32,
    /// Energy per degree.
    heat_capacity: f32,
    fuel: f32,
    initial_fuel: f32,
    water_litres: f32,
    /// Updated once a cycle, from [`Self::compute_fieryness`].
    pub fieryness: Fieryness,
    pub is_fireproof: bool,
    /// Whether the building is in the simulation's list of active buildings.
    pub is_active: bool,
}

impl BuildingFire {
    /// A building of `material` at the ambient temperature.
    pub fn new(material: Material, floor_area_m2: f64) -> Self {
        // The league's "volume", which takes areas in hundredths of a square metre.
        let volume = (floor_area_m2 as f32).max(0.01) * 30.0;
        let (heat_capacity, fuel) = match material {
            Material::Wood => (1.1 * volume, 1200.0 * volume),
            Material::Steel => (volume, 800.0 * volume),
            Material::Concrete => (1.5 * volume, 350.0 * volume),
        };
        Self {
            temperature_celsius: AMBIENT_TEMPERATURE_CELSIUS,
            heat_capacity,
            fuel,
            initial_fuel: fuel,
            water_litres: 0.0,
            fieryness: Fieryness::Untouched,
            is_fireproof: false,
            is_active: false,
        }
    }

    pub fn set_initial_fire_temperature(&mut self) {
        self.temperature_celsius = INITIAL_FIRE_TEMPERATURE_CELSIUS;
    }

    /// Whether the temperature is at least the ignition temperature. Only such a building heats its neighbours.
    pub fn is_hot(&self) -> bool {
        self.temperature_celsius >= IGNITION_TEMPERATURE_CELSIUS
    }

    pub fn is_above_ambient(&self) -> bool {
        self.temperature_celsius > AMBIENT_TEMPERATURE_CELSIUS + NEGLIGIBLE_EXCESS_CELSIUS
    }

    pub fn add_water(&mut self, water_litres: u32) {
        self.water_litres += water_litres as f32;
    }

    /// Adds `energy`, which may be negative. The temperature does not fall below the ambient temperature.
    pub fn add_energy(&mut self, energy: f32) {
        self.temperature_celsius =
            (self.temperature_celsius + energy / self.heat_capacity).max(AMBIENT_TEMPERATURE_CELSIUS);
    }

    /// Converts max(0.005, 0.2 × T / 1000 × the fraction of fuel left) of the initial fuel into energy.
    pub fn consume_fuel(&mut self) {
        let burn_fraction =
            (0.2 * self.temperature_celsius / 1000.0 * self.fuel / self.initial_fuel).max(MIN_BURN_FRACTION);
        let consumed_fuel = (burn_fraction * self.initial_fuel).min(self.fuel);
        self.fuel -= consumed_fuel;
        self.add_energy(consumed_fuel);
    }

    /// Cools the building with its water, down to the ambient temperature at most. Unused water remains.
    pub fn evaporate_water(&mut self) {
        if self.water_litres > 0.0 {
            let energy_per_litre =
                if self.fieryness.is_burning() { BURNING_WATER_COOLING } else { NON_BURNING_WATER_COOLING };
            let evaporated_litres = self.water_litres.min(self.compute_excess_energy() / energy_per_litre);
            self.water_litres -= evaporated_litres;
            self.add_energy(-evaporated_litres * energy_per_litre);
        }
    }

    /// The energy lost to the air in a cycle.
    pub fn compute_convection_loss(&self) -> f32 {
        AIR_COOLING_FACTOR * self.compute_air_conductance() * (self.temperature_celsius - AMBIENT_TEMPERATURE_CELSIUS)
    }

    /// The energy radiated in a cycle by walls of length `perimeter_m`: proportional to the fourth power of the
    /// absolute temperature, and at most half of the excess energy.
    pub fn compute_radiation(&self, perimeter_m: f32) -> f32 {
        let kelvin = self.temperature_celsius + KELVIN_OFFSET;
        let squared_kelvin = kelvin * kelvin;
        (RADIATION_COEFFICIENT * squared_kelvin * squared_kelvin * perimeter_m * WALL_HEIGHT_M)
            .min(self.compute_excess_energy() / 2.0)
    }

    /// Adds the energy that this building receives as the `neighbour` of `source`, which radiates `radiated_energy`.
    pub fn absorb_heat(&mut self, source: &Self, radiated_energy: f32, neighbour: &Neighbour) {
        let convected_energy = AIR_HEATING_FACTOR
            * neighbour.convection_fraction
            * self.compute_air_conductance()
            * (source.temperature_celsius - self.temperature_celsius).max(0.0);
        self.add_energy(radiated_energy * neighbour.radiation_fraction + convected_energy);
    }

    /// The fieryness that follows from the previous one and the current temperature, fuel and water.
    pub fn compute_fieryness(&self) -> Fieryness {
        let (if_burning, if_extinguished) = if self.fuel < 0.33 * self.initial_fuel {
            (Fieryness::Inferno, Fieryness::Gutted)
        } else if self.fuel < 0.66 * self.initial_fuel {
            (Fieryness::Burning, Fieryness::Scorched)
        } else {
            (Fieryness::Heating, Fieryness::Singed)
        };
        let has_never_burned = matches!(self.fieryness, Fieryness::Untouched | Fieryness::Watered);
        if self.is_hot() && self.fuel > 0.0 && !self.is_fireproof {
            if_burning
        } else if has_never_burned {
            if self.water_litres > 0.0 { Fieryness::Watered } else { self.fieryness }
        } else if self.fuel <= 0.0 {
            Fieryness::BurntOut
        } else {
            if_extinguished
        }
    }

    /// The energy above that at the ambient temperature.
    fn compute_excess_energy(&self) -> f32 {
        (self.temperature_celsius - AMBIENT_TEMPERATURE_CELSIUS) * self.heat_capacity
    }

    /// [`AIR_CONDUCTANCE`], limited for a small building, whose temperature would otherwise overshoot the air's.
    fn compute_air_conductance(&self) -> f32 {
        AIR_CONDUCTANCE.min(self.heat_capacity / 4.0)
    }
}
