//! Level 2 of a police platoon: clearing roads. It keeps no state apart from its order and its trip.

use std::ops::ControlFlow;

use super::{
    navigator::{Destination, Trip},
    state::PlatoonState,
};
use crate::{
    city::{Location, LongRoadExit, LongRoadId, NodeId, RoadId, RouteGoal, RoutingMode, StreetMap},
    rescue::{
        disaster::{PlatoonAction, Senses},
        team::{
            behaviour::{Behaviour, BehaviourOutput},
            context::TeamContext,
            tokens::PlatoonOrder,
        },
    },
};

/// [`PlatoonOrder::ClearAround`] covers the LongRoads that have a node within this distance.
const CLEAR_AROUND_RADIUS_M: f32 = 30.0;
/// The search for work stops at this many candidates. Having several lets platoons at the same location separate.
const MAX_CANDIDATE_COUNT: usize = 3;
/// A candidate may be this much farther than the nearest one.
const MAX_DETOUR_CYCLES: f32 = 0.2;

/// The goal of a route search: the nodes with an exit onto a target LongRoad whose first road needs work.
struct ClearingGoal<'a, L, R> {
    map: &'a StreetMap,
    is_target: L,
    needs_work: R,
}

impl<L: Fn(LongRoadId) -> bool, R: Fn(RoadId) -> bool> ClearingGoal<'_, L, R> {
    fn iter_matching_exits(&self, node: NodeId) -> impl Iterator<Item = LongRoadExit> {
        let is_match = |exit: &LongRoadExit| {
            (self.is_target)(exit.long_road)
                && self.map.iter_roads_ahead(*exit).next().is_some_and(|(road, _)| (self.needs_work)(road))
        };
        self.map.get_exits(node).iter().copied().filter(is_match)
    }

    /// Whether `trip` ends on a target LongRoad, and still has a road that needs work.
    fn is_served_by(&self, trip: &Trip) -> bool {
        let roads = &trip.route.roads;
        roads.last().is_some_and(|&road| (self.is_target)(self.map.get_long_road_id(road)))
            && roads.iter().any(|&road| (self.needs_work)(road))
    }

    /// One of the matching exits that are nearest to `origin`, with its node. The route to that node is left in
    /// `context.router`.
    fn select_exit(
        &self,
        state: &PlatoonState,
        origin: Location,
        context: &mut TeamContext,
    ) -> Option<(NodeId, LongRoadExit)> {
        let mut candidates = Vec::new();
        let mut min_travel_cycles = None;
        let visit_node = |node, travel_cycles: f32| {
            if travel_cycles > *min_travel_cycles.get_or_insert(travel_cycles) + MAX_DETOUR_CYCLES {
                return ControlFlow::Break(());
            }
            candidates.extend(self.iter_matching_exits(node).map(|exit| (node, exit)));
            // Work at the platoon's own node is not compared with work elsewhere.
            if travel_cycles > 0.0 && candidates.len() < MAX_CANDIDATE_COUNT {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        context.router.visit_goals(self.map, &state.beliefs.roads, [origin], RoutingMode::Clearing, self, visit_node);
        let compute_weight = |exit: &LongRoadExit| state.compute_tie_break_weight(exit.long_road.raw());
        candidates.into_iter().max_by(|(_, a), (_, b)| compute_weight(a).total_cmp(&compute_weight(b)))
    }
}

impl<L: Fn(LongRoadId) -> bool, R: Fn(RoadId) -> bool> RouteGoal for ClearingGoal<'_, L, R> {
    fn may_lie_on(&self, long_road: LongRoadId) -> bool {
        (self.is_target)(long_road)
    }

    fn is_at(&self, node: NodeId) -> bool {
        self.iter_matching_exits(node).next().is_some()
    }
}

/// Selects the next action for the current order. The order ends when it has no reachable work left.
pub fn execute_order(state: &mut PlatoonState, senses: Senses, context: &mut TeamContext) -> Option<BehaviourOutput> {
    let roads = &state.beliefs.roads;
    let action = match state.order? {
        PlatoonOrder::ClearRoute(ends) => clear_route(state, ends, senses, context),
        PlatoonOrder::ClearNearestLongRoad if roads.is_all_passable() => None,
        PlatoonOrder::ClearNearestLongRoad => clear_long_road(state, |_| true, senses, context),
        PlatoonOrder::ClearLongRoad(target) if roads.is_passable(target) => None,
        PlatoonOrder::ClearLongRoad(target) => clear_long_road(state, |long_road| long_road == target, senses, context),
        PlatoonOrder::ClearAround(node) => clear_around_node(state, node, senses, context),
        PlatoonOrder::ClearNearestRoad => clear_nearest_road(state, senses, context),
        PlatoonOrder::Rescue { .. } | PlatoonOrder::FightFire(_) => None,
    };
    match action {
        Some(action @ PlatoonAction::Clear(_)) => Some(BehaviourOutput::new(Behaviour::Clear, action)),
        Some(action) => Some(BehaviourOutput::new(Behaviour::GoToDebris, action)),
        None => {
            state.order = None;
            None
        }
    }
}

/// Drives to the first of `ends` and then to the second, clearing the blocked roads on the way.
fn clear_route(
    state: &mut PlatoonState,
    ends: [NodeId; 2],
    senses: Senses,
    context: &mut TeamContext,
) -> Option<PlatoonAction> {
    let [first, second] = ends;
    if senses.location() != Location::Node(first) {
        return state.travel_to(Destination::Node(first), senses, context);
    }
    if first == second {
        return None;
    }
    state.order = Some(PlatoonOrder::ClearRoute([second, second]));
    state.travel_to(Destination::Node(second), senses, context)
}

fn clear_around_node(
    state: &mut PlatoonState,
    node: NodeId,
    senses: Senses,
    context: &mut TeamContext,
) -> Option<PlatoonAction> {
    let map = &*context.map;
    let mut targets = Vec::new();
    for nearby_node in map.find_nodes_within(CLEAR_AROUND_RADIUS_M, map.nodes[node]) {
        let long_roads = map.get_exits(nearby_node).iter().map(|exit| exit.long_road);
        targets.extend(long_roads.filter(|&long_road| !state.beliefs.roads.is_passable(long_road)));
    }
    if targets.is_empty() {
        return None;
    }
    clear_long_road(state, |long_road| targets.contains(&long_road), senses, context)
}

/// Drives through the nearest LongRoad that satisfies `is_target` and is blocked or unknown, clearing it on the way.
fn clear_long_road(
    state: &mut PlatoonState,
    is_target: impl Fn(LongRoadId) -> bool,
    senses: Senses,
    context: &mut TeamContext,
) -> Option<PlatoonAction> {
    let map = context.map.clone();
    let roads = &state.beliefs.roads;
    let goal = ClearingGoal {
        map: &map,
        is_target: |long_road| !roads.is_passable(long_road) && is_target(long_road),
        needs_work: |road| roads.is_unknown_or_blocked(&map, road),
    };
    let destination = match state.navigator.trip() {
        Some(trip) if goal.is_served_by(trip) => trip.destination,
        _ => {
            let (start, exit) = goal.select_exit(state, senses.location(), context)?;
            let mut route = context.router.build_route(&map, start)?;
            route.roads.extend(map.iter_roads_ahead(exit).map(|(road, _)| road));
            route.end = exit.far_end;
            let destination = Destination::Node(exit.far_end);
            state.navigator.start_trip(destination, route);
            destination
        }
    };
    state.travel_to(destination, senses, context)
}

/// Clears an adjacent road that has any debris, or drives to the nearest such road.
fn clear_nearest_road(state: &mut PlatoonState, senses: Senses, context: &mut TeamContext) -> Option<PlatoonAction> {
    let map = context.map.clone();
    let has_debris = |road| state.beliefs.roads.get_state(&map, road).has_debris();
    if let Location::Node(node) = senses.location()
        && let Some(road) = map.iter_roads_at_node(node).find(|&road| has_debris(road))
    {
        return Some(PlatoonAction::Clear(road));
    }
    let goal = ClearingGoal { map: &map, is_target: |_| true, needs_work: has_debris };
    let node = match state.navigator.trip() {
        Some(trip) if goal.is_at(trip.route.end) => trip.route.end,
        _ => goal.select_exit(state, senses.location(), context).map(|(node, _)| node)?,
    };
    state.travel_to(Destination::Node(node), senses, context)
}
