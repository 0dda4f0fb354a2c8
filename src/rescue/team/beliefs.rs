//! One agent's world model.

use std::mem;

use fixedbitset::FixedBitSet;
use typed_index_collections::{TiVec, ti_vec};

use super::tokens::{Fact, VictimReport};
use crate::{
    city::{BuildingId, LongRoadId, RoadKnowledge, StreetMap},
    rescue::disaster::{DisasterMap, Fieryness, PersonId},
};

/// A victim report in which only HP and damage differ counts as new once the stored one is this many cycles older.
const VICTIM_REFRESH_CYCLES: u32 = 20;

#[derive(Clone, Copy, Default)]
struct FireBelief {
    fieryness: Fieryness,
    observation_cycle: u16,
}

/// What an agent has observed or received about roads, fires, searched buildings and victims.
#[derive(Clone)]
pub struct Beliefs {
    pub roads: RoadKnowledge,
    fires: TiVec<BuildingId, FireBelief>,
    searched_buildings: FixedBitSet,
    /// The number of unsearched buildings whose main entrance is on each LongRoad.
    unsearched_counts: TiVec<LongRoadId, u32>,
    /// The sum of `unsearched_counts`.
    total_unsearched_count: usize,
    victims: TiVec<PersonId, Option<VictimReport>>,
}

/// A living victim that awaits rescue in a building that is not known to burn.
#[derive(Clone, Copy)]
pub struct WaitingVictim {
    pub report: VictimReport,
    pub building: BuildingId,
}

impl Beliefs {
    /// The beliefs of an agent that has observed nothing.
    pub fn new(map: &DisasterMap) -> Self {
        let mut unsearched_counts = ti_vec![0; map.long_roads().len()];
        for long_road in map.buildings.keys().filter_map(|building| map.get_long_road_at_entrance(building)) {
            unsearched_counts[long_road] += 1;
        }
        Self {
            roads: RoadKnowledge::new(map, map.rules().to_travel_rates()),
            fires: ti_vec![FireBelief::default(); map.buildings.len()],
            searched_buildings: FixedBitSet::with_capacity(map.buildings.len()),
            total_unsearched_count: unsearched_counts.iter().sum::<u32>() as usize,
            unsearched_counts,
            victims: TiVec::new(),
        }
    }

    /// Merges `fact` into the beliefs. Returns whether it is new, and so worth sending on.
    pub fn merge_fact(&mut self, map: &StreetMap, fact: Fact) -> bool {
        match fact {
            Fact::Road(road, state) => self.roads.update_road(map, road, state),
            Fact::Passable(long_road) => self.roads.mark_passable(map, long_road),
            Fact::Searched(building) => self.mark_searched(map, building),
            Fact::Fire(building, fieryness, cycle) => self.merge_fire(map, building, fieryness, cycle),
            Fact::Victim(report) => self.merge_victim(report),
        }
    }

    fn mark_searched(&mut self, map: &StreetMap, building: BuildingId) -> bool {
        let is_new = !self.searched_buildings.put(building.index());
        if is_new && let Some(long_road) = map.get_long_road_at_entrance(building) {
            self.unsearched_counts[long_road] -= 1;
            self.total_unsearched_count -= 1;
        }
        is_new
    }

    fn merge_fire(&mut self, map: &StreetMap, building: BuildingId, fieryness: Fieryness, cycle: u32) -> bool {
        let belief = &mut self.fires[building];
        if cycle < belief.observation_cycle.into() {
            return false;
        }
        belief.observation_cycle = cycle as u16;
        let is_new = mem::replace(&mut belief.fieryness, fieryness) != fieryness;
        // Nobody can be rescued from a building that has caught fire, so it needs no search.
        if is_new && fieryness != Fieryness::Watered {
            self.mark_searched(map, building);
        }
        is_new
    }

    fn merge_victim(&mut self, report: VictimReport) -> bool {
        if report.person >= self.victims.len() {
            self.victims.resize(report.person.index() + 1, None);
        }
        let is_new = self.victims[report.person].is_none_or(|stored| is_superseded(&stored, &report));
        if is_new {
            self.victims[report.person] = Some(report);
        }
        is_new
    }

    pub fn is_searched(&self, building: BuildingId) -> bool {
        self.searched_buildings[building.index()]
    }

    pub fn has_unsearched_building(&self, long_road: LongRoadId) -> bool {
        self.unsearched_counts[long_road] > 0
    }

    /// The number of unsearched buildings whose main entrance is on a LongRoad.
    pub fn total_unsearched_count(&self) -> usize {
        self.total_unsearched_count
    }

    pub fn iter_unsearched_buildings(&self) -> impl Iterator<Item = BuildingId> {
        self.searched_buildings.zeroes().map(BuildingId::new)
    }

    pub fn is_search_complete(&self) -> bool {
        self.total_unsearched_count == 0
    }

    pub fn get_fieryness(&self, building: BuildingId) -> Fieryness {
        self.fires[building].fieryness
    }

    pub fn is_burning(&self, building: BuildingId) -> bool {
        self.get_fieryness(building).is_burning()
    }

    pub fn iter_burning_buildings(&self) -> impl Iterator<Item = BuildingId> {
        self.fires.iter_enumerated().filter(|(_, belief)| belief.fieryness.is_burning()).map(|(building, _)| building)
    }

    /// The latest report on `person`. `None` if it is not a known victim.
    pub fn get_victim_report(&self, person: PersonId) -> Option<VictimReport> {
        *self.victims.get(person)?
    }

    /// In the order of their ids.
    pub fn iter_waiting_victims(&self) -> impl Iterator<Item = WaitingVictim> {
        self.victims.iter().flatten().filter_map(|&report| {
            let building = report.get_waiting_building()?;
            (!self.is_burning(building)).then_some(WaitingVictim { report, building })
        })
    }
}

/// Whether `received` replaces `stored`, an earlier-received report on the same victim.
fn is_superseded(stored: &VictimReport, received: &VictimReport) -> bool {
    if stored.is_final() {
        return false;
    }
    let has_changed = stored.location != received.location || stored.buriedness != received.buriedness;
    let is_refresh_due = received.cycle >= stored.cycle + VICTIM_REFRESH_CYCLES;
    received.is_final() || received.cycle > stored.cycle && (has_changed || is_refresh_due)
}
