//! The ground truth of a disaster, and its simulation under a set of [`DisasterRules`].
//!
//! The team never holds a [`Disaster`]. Each platoon gets only its own [`Senses`].

mod actions;
mod exposure;
mod fire;
mod health;
#[cfg(test)]
mod hidden_state_tests;
mod initial_state;
mod map;
mod movement;
mod person;
mod quake;
mod radio;
mod rules;
mod scenario;
mod senses;
mod streams;
mod tally;

use std::sync::Arc;

use glam::Vec2;
use typed_index_collections::{TiVec, ti_vec};

pub(super) use self::scenario::{compute_count, generate_scenario};
pub use self::{
    actions::PlatoonAction,
    fire::{Fieryness, FireEvent},
    health::{FULL_HP, Health, INJURY_CYCLE, InjuryKind},
    initial_state::InitialState,
    map::{DisasterCity, DisasterMap},
    person::{Person, PersonId},
    radio::{Message, Radio, RadioPort, Station},
    rules::{DisasterRules, RadioLimits},
    senses::{FarFireCursor, PersonObservation, Senses},
    tally::Tally,
};
use self::{fire::FireSimulation, movement::Evacuee};
use super::settings::{RescueSettings, Sight};
use crate::city::{BuildingId, Location, RoadId};

/// A civilian's call for help.
struct Cry {
    person: PersonId,
    position: Vec2,
}

/// The state of the people, roads and buildings of one disaster.
pub struct Disaster {
    map: Arc<DisasterMap>,
    initial_state: InitialState,
    sight: Sight,
    cycle: u32,
    /// The platoons, followed by the civilians.
    people: TiVec<PersonId, Person>,
    platoon_count: usize,
    /// The people in each building, excluding passengers.
    occupants: TiVec<BuildingId, Vec<PersonId>>,
    is_refuge: TiVec<BuildingId, bool>,
    debris_mm: TiVec<RoadId, u32>,
    fires: FireSimulation,
    evacuees: Vec<Evacuee>,
    /// The cries of the last cycle.
    cries: Vec<Cry>,
}

impl Disaster {
    /// The disaster of `seed` at cycle 0: buildings have collapsed and roads are blocked, but nobody is injured yet.
    pub fn new(city: &DisasterCity, settings: &RescueSettings, seed: u64) -> Self {
        let initial_state = InitialState::generate(city.city(), settings, seed);
        let map = city.map().clone();
        let people = person::create_people(&initial_state.scenario, map.rules(), seed);
        let mut occupants = ti_vec![Vec::new(); map.buildings.len()];
        for (id, person) in people.iter_enumerated() {
            if let Location::Building(building) = person.location {
                occupants[building].push(id);
            }
        }
        let mut is_refuge = ti_vec![false; map.buildings.len()];
        for &refuge in &initial_state.scenario.refuges {
            is_refuge[refuge] = true;
        }
        Self {
            sight: settings.sight,
            cycle: 0,
            platoon_count: people.iter().filter(|person| person.kind.is_platoon()).count(),
            people,
            occupants,
            is_refuge,
            debris_mm: initial_state.debris_mm.clone(),
            fires: FireSimulation::new(&map, &initial_state),
            evacuees: Vec::new(),
            cries: Vec::new(),
            initial_state,
            map,
        }
    }

    /// Simulates one cycle. `actions` holds one action for each platoon, in the order of their ids.
    ///
    /// 1. From the rules' `first_active_cycle`, each platoon performs its action. An illegal action has no effect.
    /// 2. Uninjured civilians walk toward a refuge.
    /// 3. In [`INJURY_CYCLE`], people in broken buildings are buried and injured, and the other civilians plan their
    ///    routes to a refuge.
    /// 4. Fires burn and spread.
    /// 5. Injuries stop in a refuge, and grow and reduce HP elsewhere. Injured civilians may cry out.
    pub fn run_cycle(&mut self, actions: &[PlatoonAction]) {
        self.start_cycle();
        if self.cycle >= self.map.rules().first_active_cycle {
            self.perform_actions(actions);
        }
        self.move_evacuees();
        if self.cycle == INJURY_CYCLE {
            self.apply_collapse_injuries();
            self.start_evacuation();
        }
        self.fires.simulate_cycle(&self.map, self.cycle);
        self.update_health();
    }

    fn start_cycle(&mut self) {
        self.cycle += 1;
        self.cries.clear();
        for person in &mut self.people {
            person.track.clear();
        }
    }

    fn apply_collapse_injuries(&mut self) {
        for person in &mut self.people {
            if let Location::Building(building) = person.location {
                let material = self.initial_state.construction[building].materials.in_collapse;
                person.apply_collapse(material, self.initial_state.brokenness[building]);
            }
        }
    }

    fn update_health(&mut self) {
        for (id, person) in self.people.iter_mut_enumerated().filter(|(_, person)| person.is_alive()) {
            let building = person.location.building();
            if person.carrier.is_none() && building.is_some_and(|building| self.is_refuge[building]) {
                person.receive_treatment();
            }
            let is_in_fire = building.is_some_and(|building| self.fires.get_fieryness(building).is_burning());
            let cries_out = person.update_health(self.cycle, is_in_fire);
            if cries_out {
                self.cries.push(Cry { person: id, position: self.map.get_position(person.location) });
            }
        }
    }

    fn is_in_refuge(&self, location: Location) -> bool {
        location.building().is_some_and(|building| self.is_refuge[building])
    }

    /// The last cycle that was simulated.
    pub fn cycle(&self) -> u32 {
        self.cycle
    }

    /// The streets and the rules.
    pub fn map(&self) -> &DisasterMap {
        &self.map
    }

    /// The state at cycle 0.
    pub fn initial_state(&self) -> &InitialState {
        &self.initial_state
    }

    /// The platoons, followed by the civilians.
    pub fn people(&self) -> &TiVec<PersonId, Person> {
        &self.people
    }

    /// The width of the debris on each road.
    pub fn debris_mm(&self) -> &TiVec<RoadId, u32> {
        &self.debris_mm
    }

    /// Every change of a building's fieryness so far, in chronological order.
    pub fn fire_events(&self) -> &[FireEvent] {
        self.fires.events()
    }
}
