//! Level 1: searching for civilians in the buildings that no platoon has observed.

use std::ops::ControlFlow;

use glam::Vec2;

use super::{navigator::Destination, state::PlatoonState};
use crate::{
    city::{BuildingId, Location, LongRoadId, NodeId, RouteGoal, StreetMap},
    rescue::{
        disaster::{DisasterMap, PlatoonAction, Senses},
        team::{behaviour::Behaviour, beliefs::Beliefs, context::TeamContext},
    },
};

/// The maximum number of entrances that are compared as the next destination.
const MAX_CANDIDATE_COUNT: usize = 6;
/// The first entrance that is more than this much farther than the nearest one is the last candidate.
const MAX_DETOUR_CYCLES: f32 = 0.3;
/// With at most 1 in this many buildings unsearched, a platoon routes directly to one of them.
const SPARSE_BUILDING_RATIO: usize = 20;
/// The delay before a platoon that found nothing to search tries again.
const RETRY_CYCLES: u32 = 8;
/// The same delay if a road has been opened since then.
const RETRY_AFTER_OPENING_CYCLES: u32 = 2;

/// The entrances of unsearched buildings, as the goal of a route search.
struct UnsearchedEntrances<'a> {
    map: &'a StreetMap,
    beliefs: &'a Beliefs,
}

impl RouteGoal for UnsearchedEntrances<'_> {
    fn may_lie_on(&self, long_road: LongRoadId) -> bool {
        self.beliefs.has_unsearched_building(long_road)
    }

    fn is_at(&self, node: NodeId) -> bool {
        self.map.get_buildings_at_node(node).iter().any(|&building| !self.beliefs.is_searched(building))
    }
}

/// The entrance of an unsearched building, and the travel time to it.
struct Candidate {
    entrance: NodeId,
    travel_cycles: f32,
}

/// An attempt that found no reachable unsearched building.
#[derive(Clone, Copy)]
struct SearchFailure {
    cycle: u32,
    /// The number of roads that were known to have been opened by `cycle`.
    opened_road_count: u32,
}

#[derive(Default)]
pub struct BuildingSearch {
    /// The platoon's position when it last heard a cry from a person that is not a known victim.
    cry_position: Option<Vec2>,
    last_failure: Option<SearchFailure>,
}

impl BuildingSearch {
    pub fn record_cries(&mut self, beliefs: &Beliefs, senses: Senses, context: &TeamContext) {
        if !beliefs.is_search_complete()
            && senses.hear_cries().any(|person| beliefs.get_victim_report(person).is_none())
        {
            self.cry_position = Some(context.map.get_position(senses.location()));
        }
    }

    /// The next move of the search. `None` if the search is complete, or no unsearched building is reachable.
    pub fn select_action(
        &mut self,
        state: &mut PlatoonState,
        previous_behaviour: Behaviour,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<PlatoonAction> {
        // A blocked ambulance with a passenger waits for its road to be cleared.
        if state.beliefs.is_search_complete() || senses.passenger().is_some() {
            return None;
        }
        if let Some(destination) = self.get_unfinished_destination(state, previous_behaviour, &context.map)
            && let Some(action) = state.travel_to(destination, senses, context)
        {
            return Some(action);
        }
        if self.is_waiting_to_retry(&state.beliefs, context.cycle) {
            return None;
        }
        let origin = senses.location();
        let destination = self
            .plan_trip_to_sparse_building(state, origin, context)
            .or_else(|| self.plan_trip_to_viewpoint(state, origin, context));
        match destination {
            Some(destination) => state.travel_to(destination, senses, context),
            None => {
                self.record_failure(state, origin, context);
                None
            }
        }
    }

    /// The destination of the current trip, if there is still something to search there.
    fn get_unfinished_destination(
        &self,
        state: &PlatoonState,
        previous_behaviour: Behaviour,
        map: &DisasterMap,
    ) -> Option<Destination> {
        let destination = state.navigator.trip()?.destination;
        let is_unfinished = match destination {
            Destination::Building(building) => !state.beliefs.is_searched(building),
            Destination::Node(node) => {
                previous_behaviour == Behaviour::Search
                    && self.compute_search_value(Location::Node(node), &state.beliefs, map) > 0.0
            }
            Destination::HoseRange(_) | Destination::Refuge => false,
        };
        is_unfinished.then_some(destination)
    }

    fn is_waiting_to_retry(&self, beliefs: &Beliefs, cycle: u32) -> bool {
        let Some(failure) = self.last_failure else { return false };
        let has_opened_road = failure.opened_road_count != beliefs.roads.opened_road_count();
        cycle < failure.cycle + if has_opened_road { RETRY_AFTER_OPENING_CYCLES } else { RETRY_CYCLES }
    }

    /// Delays the next attempt. If no refuge is reachable from `origin` either, the platoon requests a clearing.
    fn record_failure(&mut self, state: &mut PlatoonState, origin: Location, context: &mut TeamContext) {
        let roads = &state.beliefs.roads;
        self.last_failure = Some(SearchFailure { cycle: context.cycle, opened_road_count: roads.opened_road_count() });
        if state.unreachable_node.is_none()
            && context.find_route_to_refuge(roads, origin, state.navigator.routing_mode()).is_none()
        {
            state.unreachable_node = context.find_nearest_refuge_entrance(origin);
        }
    }

    /// When few buildings are unsearched, plans a trip to one that is near in a straight line. They are then far apart,
    /// so a route search toward one of them is cheaper than a search in all directions.
    fn plan_trip_to_sparse_building(
        &mut self,
        state: &mut PlatoonState,
        origin: Location,
        context: &mut TeamContext,
    ) -> Option<Destination> {
        let (map, beliefs) = (&*context.map, &state.beliefs);
        let may_be_unreachable = self.last_failure.is_some() && !beliefs.roads.is_all_passable();
        if may_be_unreachable || beliefs.total_unsearched_count() > map.buildings.len() / SPARSE_BUILDING_RATIO {
            return None;
        }
        let position = map.get_position(origin);
        let compute_cost = |building: BuildingId| {
            map.buildings[building].position_m.distance(position) * state.compute_tie_break_weight(building.raw())
        };
        let costs = beliefs.iter_unsearched_buildings().map(|building| (building, compute_cost(building)));
        let (building, _) = costs.min_by(|(_, a), (_, b)| a.total_cmp(b))?;

        let mode = state.navigator.routing_mode();
        let Some(route) = context.find_route_into(&beliefs.roads, origin, mode, &[building]) else {
            // Dated to the start of the disaster, this disables the shortcut without delaying later attempts.
            self.last_failure = Some(SearchFailure { cycle: 0, opened_road_count: 0 });
            return None;
        };
        state.navigator.start_trip(Destination::Building(building), route);
        Some(Destination::Building(building))
    }

    /// Plans a trip to the nearby entrance or building with the highest search value per cycle of travel.
    fn plan_trip_to_viewpoint(
        &self,
        state: &mut PlatoonState,
        origin: Location,
        context: &mut TeamContext,
    ) -> Option<Destination> {
        let candidates = find_nearest_entrances(state, origin, context);
        let (map, beliefs) = (&*context.map, &state.beliefs);
        let mut best = None;
        let mut max_score = f32::NEG_INFINITY;
        for Candidate { entrance, travel_cycles } in candidates {
            let weight = state.compute_tie_break_weight(entrance.raw());
            let buildings =
                map.get_buildings_at_node(entrance).iter().copied().filter(|&building| !beliefs.is_searched(building));
            for viewpoint in buildings.map(Location::Building).chain([Location::Node(entrance)]) {
                let score = self.compute_search_value(viewpoint, beliefs, map) * weight / travel_cycles.max(1.0);
                if score.total_cmp(&max_score).is_ge() {
                    max_score = score;
                    best = Some((viewpoint, entrance));
                }
            }
        }
        let (viewpoint, entrance) = best?;

        let mut route = context.router.build_route(map, entrance)?;
        route.destination_building = viewpoint.building();
        let destination = route.destination_building.map_or(Destination::Node(entrance), Destination::Building);
        state.navigator.start_trip(destination, route);
        Some(destination)
    }

    /// The number of unsearched buildings that are visible from `viewpoint`. Those within hearing range of
    /// `cry_position` count double.
    fn compute_search_value(&self, viewpoint: Location, beliefs: &Beliefs, map: &DisasterMap) -> f32 {
        let Some(visible) = map.get_visible_set(viewpoint) else { return 0.0 };
        let is_near_cry = |building: BuildingId| {
            let position = map.buildings[building].position_m;
            self.cry_position.is_some_and(|cry_position| cry_position.distance(position) <= map.rules().hearing_range_m)
        };
        let unsearched = visible.buildings.iter().filter(|&&building| !beliefs.is_searched(building));
        unsearched.map(|&building| if is_near_cry(building) { 2.0 } else { 1.0 }).sum()
    }
}

/// The entrances of unsearched buildings that are nearest to `origin`. Their routes are left in `context.router`.
fn find_nearest_entrances(state: &PlatoonState, origin: Location, context: &mut TeamContext) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::with_capacity(MAX_CANDIDATE_COUNT);
    let visit_entrance = |entrance, travel_cycles| {
        candidates.push(Candidate { entrance, travel_cycles });
        if candidates.len() == MAX_CANDIDATE_COUNT || travel_cycles > candidates[0].travel_cycles + MAX_DETOUR_CYCLES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let goal = UnsearchedEntrances { map: &context.map, beliefs: &state.beliefs };
    let mode = state.navigator.routing_mode();
    context.router.visit_goals(&context.map, &state.beliefs.roads, [origin], mode, &goal, visit_entrance);
    candidates
}
