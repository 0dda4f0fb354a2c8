//! The centre's estimates for each victim: its time of death, its travel and transport times, and its distance to a
//! fire.

use std::mem;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::{
    city::{BuildingId, Location, NodeId, RoutingMode},
    rescue::{
        disaster::PersonId,
        dispatch::{Victim, estimate_death_cycle},
        team::{
            beliefs::{Beliefs, WaitingVictim},
            centre::Centre,
            context::TeamContext,
            tokens::Fact,
        },
    },
};

/// The lifetime of the cache of [`BuildingDistances`].
const DISTANCE_CACHE_CYCLES: u32 = 5;
/// One cycle to load a civilian, and one to unload it.
const LOADING_CYCLES: u32 = 2;
/// A clearing is requested only for a victim that is estimated to live for more than this many cycles.
const MIN_LIFETIME_FOR_CLEARING_CYCLES: u32 = 30;

/// The distances from a victim's building to the nearest refuge and the nearest known fire.
struct BuildingDistances {
    refuge_cycles: u32,
    /// `None` if no fire is known.
    fire_distance_m: Option<u32>,
}

#[derive(Default)]
pub struct VictimTracker {
    /// The estimated cycle of each victim's death. 0 for a person that has not been reported.
    death_cycles: TiVec<PersonId, u32>,
    distance_cache: FxHashMap<BuildingId, BuildingDistances>,
    cache_expiry_cycle: u32,
}

impl VictimTracker {
    /// Estimates the time of death of each victim that `facts` report on. Returns whether any of them was unknown.
    pub fn update_death_estimates(&mut self, facts: &[Fact]) -> bool {
        let mut has_new_victim = false;
        for fact in facts {
            if let Fact::Victim(report) = fact {
                if report.person >= self.death_cycles.len() {
                    self.death_cycles.resize(report.person.index() + 1, 0);
                }
                let death_cycle = estimate_death_cycle(report.hp, report.damage, report.cycle);
                has_new_victim |= mem::replace(&mut self.death_cycles[report.person], death_cycle) == 0;
            }
        }
        has_new_victim
    }

    /// The dispatcher's view of those in `waiting` that are estimated to be alive, and that a free ambulance can reach.
    pub fn list_reachable_victims(
        &mut self,
        mut waiting: Vec<WaitingVictim>,
        centre: &Centre,
        context: &mut TeamContext,
    ) -> Vec<Victim> {
        waiting.retain(|victim| self.death_cycles[victim.report.person] > context.cycle);
        if waiting.is_empty() {
            return Vec::new();
        }
        self.update_distance_cache(&waiting, &centre.beliefs, context);
        search_routes_to_victims(&waiting, centre.iter_free_locations(), &centre.beliefs, context);

        let mut victims = Vec::new();
        for WaitingVictim { report, building } in waiting {
            let Some(travel_cycles) = context.router.get_cost_cycles(context.map.get_main_entrance(building)) else {
                continue;
            };
            let distances = &self.distance_cache[&building];
            victims.push(Victim {
                person: report.person,
                building,
                position: context.map.buildings[building].position_m,
                hp: report.hp,
                damage: report.damage,
                buriedness: report.buriedness,
                dies_at: self.death_cycles[report.person],
                fire_gap: distances.fire_distance_m,
                travel: round_up_cycles(travel_cycles),
                transport: if context.is_platoon(report.person) { 0 } else { distances.refuge_cycles + LOADING_CYCLES },
            });
        }
        victims
    }

    /// Computes the distances for each building in `waiting` that is not in the cache.
    fn update_distance_cache(&mut self, waiting: &[WaitingVictim], beliefs: &Beliefs, context: &mut TeamContext) {
        if context.cycle >= self.cache_expiry_cycle {
            self.distance_cache.clear();
            self.cache_expiry_cycle = context.cycle + DISTANCE_CACHE_CYCLES;
        }
        let buildings = waiting.iter().map(|victim| victim.building);
        let uncached: Vec<BuildingId> =
            buildings.filter(|building| !self.distance_cache.contains_key(building)).collect();
        if uncached.is_empty() {
            return;
        }
        let map = &*context.map;
        context.target_nodes.set_nodes(map, uncached.iter().map(|&building| map.get_main_entrance(building)));
        // A blocked road on the route to a refuge costs the time to clear it.
        let refuges = context.refuges.iter().copied().map(Location::Building);
        context.router.search_all_goals(map, &beliefs.roads, refuges, RoutingMode::Clearing, &context.target_nodes);

        let fire_positions: Vec<_> =
            beliefs.iter_burning_buildings().map(|fire| map.buildings[fire].position_m).collect();
        for building in uncached {
            let position = map.buildings[building].position_m;
            let squared_distances = fire_positions.iter().map(|fire| fire.distance_squared(position) as u32);
            let distances = BuildingDistances {
                refuge_cycles: context
                    .router
                    .get_cost_cycles(map.get_main_entrance(building))
                    .map_or(context.last_cycle, round_up_cycles),
                fire_distance_m: squared_distances.min().map(u32::isqrt),
            };
            self.distance_cache.insert(building, distances);
        }
    }

    /// The main entrance for the victim in `waiting` that dies first, among those that no operational ambulance can
    /// reach and that live long enough for a clearing to help.
    pub fn find_urgent_unreachable_entrance(
        &self,
        waiting: &[WaitingVictim],
        centre: &Centre,
        context: &mut TeamContext,
    ) -> Option<NodeId> {
        if waiting.is_empty() || centre.beliefs.roads.is_all_passable() {
            return None;
        }
        let ambulances = centre.platoons.iter().filter(|ambulance| ambulance.is_operational());
        let origins = ambulances.map(|ambulance| Location::Node(ambulance.node));
        search_routes_to_victims(waiting, origins, &centre.beliefs, context);

        let candidates = waiting.iter().filter_map(|victim| {
            let death_cycle = self.death_cycles[victim.report.person];
            let entrance = context.map.get_main_entrance(victim.building);
            let has_time = death_cycle > context.cycle + MIN_LIFETIME_FOR_CLEARING_CYCLES;
            (has_time && context.router.get_cost_cycles(entrance).is_none()).then_some((death_cycle, entrance))
        });
        candidates.min().map(|(_, entrance)| entrance)
    }
}

/// Searches the open routes from the nearest of `origins` to each victim's main entrance. The results are left in
/// `context.router`.
fn search_routes_to_victims(
    victims: &[WaitingVictim],
    origins: impl Iterator<Item = Location>,
    beliefs: &Beliefs,
    context: &mut TeamContext,
) {
    let map = &*context.map;
    context.target_nodes.set_nodes(map, victims.iter().map(|victim| map.get_main_entrance(victim.building)));
    context.router.search_all_goals(map, &beliefs.roads, origins, RoutingMode::OpenRoads, &context.target_nodes);
}

/// A route's cost as a whole number of cycles, and at least 1.
pub fn round_up_cycles(cycles: f32) -> u32 {
    (cycles.ceil() as u32).max(1)
}
