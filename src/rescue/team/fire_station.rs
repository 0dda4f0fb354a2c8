//! The Fire Station: it clusters burning buildings into fires, and assigns the fire brigades to them.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use super::{
    beliefs::Beliefs,
    centre::{Centre, PlatoonStatus},
    context::TeamContext,
    fire_priority::compute_fire_priority,
    tokens::{PlatoonOrder, Token},
};
use crate::{
    city::{BuildingId, Location, RoutingMode},
    rescue::{
        disaster::{DisasterMap, RadioPort},
        dispatch::{Dispatcher, FireView},
    },
};

/// The interval at which free brigades are assigned to fires.
const ASSIGNMENT_INTERVAL_CYCLES: u32 = 2;
/// The interval at which busy brigades are reassigned. With a shorter one, they would spend their time driving.
const REASSIGNMENT_INTERVAL_CYCLES: u32 = 4;
/// The fixed rule sends one brigade for each multiple of this in [`Fire::area_m2`].
const AREA_PER_BRIGADE_M2: f32 = 60.0;
/// A brigade keeps its order while the order's building is within this distance of the fire's focus.
const ORDER_TOLERANCE_M: f32 = 30.0;
/// The delay between a dispatcher's decision about a fire and the report of that fire's area.
const REVIEW_DELAY_CYCLES: u32 = 10;
/// A fire whose focus is within this distance of an earlier fire's focus counts as the same fire.
const SAME_FIRE_DISTANCE_M: f32 = 70.0;

/// A connected cluster of burning buildings that heat each other.
struct Fire {
    /// The building with the highest priority.
    focus: BuildingId,
    /// The ground area of its buildings that have a priority above 0.
    area_m2: f32,
}

impl Fire {
    /// The number of brigades by the fixed rule.
    fn compute_default_brigade_count(&self) -> u32 {
        ((self.area_m2 / AREA_PER_BRIGADE_M2).ceil() as u32).max(1)
    }
}

/// A dispatcher's decision about a fire whose result has not been reported yet.
struct PendingReview {
    decision_cycle: u32,
    focus: BuildingId,
}

pub struct FireStation {
    centre: Centre,
    /// Oldest first.
    pending_reviews: VecDeque<PendingReview>,
    completed_review_count: usize,
}

impl FireStation {
    pub fn new(centre: Centre) -> Self {
        Self { centre, pending_reviews: VecDeque::new(), completed_review_count: 0 }
    }

    /// One cycle: receive reports, periodically cluster the fires and assign the brigades, and send the orders.
    pub fn run_cycle(&mut self, port: RadioPort<Token>, context: &mut TeamContext, dispatcher: &mut dyn Dispatcher) {
        self.centre.receive_messages(&port, context);
        if context.cycle.is_multiple_of(ASSIGNMENT_INTERVAL_CYCLES)
            && self.centre.platoons.iter().any(|brigade| is_reassignment_cycle(context.cycle) || brigade.is_free())
        {
            let fires = cluster_fires(&self.centre.beliefs, &context.map);
            self.review_decisions(&fires, context, dispatcher);
            self.assign_brigades(&fires, context, dispatcher);
        }
        self.centre.send_messages(port);
    }

    /// Reports to `dispatcher` the current area of each fire that it decided on [`REVIEW_DELAY_CYCLES`] or more ago.
    fn review_decisions(&mut self, fires: &[Fire], context: &TeamContext, dispatcher: &mut dyn Dispatcher) {
        let get_position = |building: BuildingId| context.map.buildings[building].position_m;
        while let Some(review) =
            self.pending_reviews.pop_front_if(|review| context.cycle >= review.decision_cycle + REVIEW_DELAY_CYCLES)
        {
            let is_same_fire =
                |fire: &&Fire| get_position(fire.focus).distance(get_position(review.focus)) < SAME_FIRE_DISTANCE_M;
            let area_m2 = fires.iter().filter(is_same_fire).map(|fire| fire.area_m2 as u32).sum();
            dispatcher.fire_reviewed(self.completed_review_count, area_m2);
            self.completed_review_count += 1;
        }
    }

    /// Assigns every operational brigade to one of `fires`, which are served in order.
    fn assign_brigades(&mut self, fires: &[Fire], context: &mut TeamContext, dispatcher: &mut dyn Dispatcher) {
        let brigades = &self.centre.platoons;
        let mut unassigned: Vec<usize> =
            (0..brigades.len()).filter(|&index| brigades[index].is_operational()).collect();

        // First, each fire gets brigades that have an open route to it.
        for fire in fires {
            if unassigned.is_empty() {
                return;
            }
            let candidates = self.list_brigades_with_route(fire, &unassigned, context);
            if candidates.is_empty() {
                continue;
            }
            let view =
                FireView { area: fire.area_m2 as u32, fires: fires.len() as u32, spare: unassigned.len() as u32 };
            let decision = dispatcher.brigades_for(&view);
            if decision.is_some() {
                self.pending_reviews.push_back(PendingReview { decision_cycle: context.cycle, focus: fire.focus });
            }
            let brigade_count = decision.unwrap_or_else(|| fire.compute_default_brigade_count());
            let assigned = self.assign_nearest_brigades(fire, candidates, brigade_count, context);
            unassigned.retain(|index| !assigned.contains(index));
        }

        // The remaining brigades are assigned round-robin. Those that are blocked will request a clearing.
        for fire in fires.iter().cycle() {
            if unassigned.is_empty() {
                return;
            }
            let brigade_count = fire.compute_default_brigade_count();
            let assigned = self.assign_nearest_brigades(fire, unassigned.clone(), brigade_count, context);
            unassigned.retain(|index| !assigned.contains(index));
        }
    }

    /// Those of `brigade_indices` that can reach `fire` on roads not known to be blocked.
    fn list_brigades_with_route(
        &self,
        fire: &Fire,
        brigade_indices: &[usize],
        context: &mut TeamContext,
    ) -> Vec<usize> {
        let roads = &self.centre.beliefs.roads;
        if roads.is_all_passable() {
            return brigade_indices.to_vec();
        }
        let TeamContext { map, router, target_nodes, .. } = context;
        let get_node = |index: usize| self.centre.platoons[index].node;
        target_nodes.set_nodes(map, brigade_indices.iter().map(|&index| get_node(index)));
        let origins = map.get_exposure(fire.focus).spray_nodes.iter().copied().map(Location::Node);
        router.search_all_goals(map, roads, origins, RoutingMode::OpenRoads, target_nodes);
        brigade_indices.iter().copied().filter(|&index| router.get_cost_cycles(get_node(index)).is_some()).collect()
    }

    /// Assigns the `brigade_count` of `candidates` that are nearest to `fire`, and returns their indices.
    fn assign_nearest_brigades(
        &mut self,
        fire: &Fire,
        mut candidates: Vec<usize>,
        brigade_count: u32,
        context: &TeamContext,
    ) -> Vec<usize> {
        let map = &*context.map;
        let focus_position = map.buildings[fire.focus].position_m;
        // A brigade that is on its way counts as being at its order's building, so that orders do not oscillate.
        let compute_distance_m = |index: usize| {
            let brigade = &self.centre.platoons[index];
            let order_distance_m = compute_order_distance_m(brigade, focus_position, map).unwrap_or(f32::MAX);
            map.nodes[brigade.node].distance(focus_position).min(order_distance_m)
        };
        candidates.sort_by(|&a, &b| compute_distance_m(a).total_cmp(&compute_distance_m(b)));
        candidates.truncate(brigade_count as usize);

        for &index in &candidates {
            let needs_order = compute_order_distance_m(&self.centre.platoons[index], focus_position, map)
                .is_none_or(|distance_m| is_reassignment_cycle(context.cycle) && distance_m > ORDER_TOLERANCE_M);
            if needs_order {
                self.centre.issue_order(index, PlatoonOrder::FightFire(fire.focus));
            }
        }
        candidates
    }
}

fn is_reassignment_cycle(cycle: u32) -> bool {
    cycle.is_multiple_of(REASSIGNMENT_INTERVAL_CYCLES)
}

/// The distance from the building in the order of `brigade` to `position`. `None` if it has no order.
fn compute_order_distance_m(brigade: &PlatoonStatus, position: Vec2, map: &DisasterMap) -> Option<f32> {
    match brigade.order {
        Some(PlatoonOrder::FightFire(building)) => Some(map.buildings[building].position_m.distance(position)),
        _ => None,
    }
}

/// The fires that have a priority above 0. The smallest is first, because a small fire can still be extinguished.
fn cluster_fires(beliefs: &Beliefs, map: &DisasterMap) -> Vec<Fire> {
    let mut unvisited: BTreeSet<BuildingId> = beliefs.iter_burning_buildings().collect();
    let mut fires = Vec::new();
    while let Some(first_building) = unvisited.pop_first() {
        let mut fire = Fire { focus: first_building, area_m2: 0.0 };
        let mut max_priority = 0.0;
        let mut stack = vec![first_building];
        while let Some(building) = stack.pop() {
            for neighbour in &map.get_exposure(building).neighbours {
                if beliefs.is_burning(neighbour.building) && unvisited.remove(&neighbour.building) {
                    stack.push(neighbour.building);
                }
            }
            let priority = compute_fire_priority(building, beliefs, map);
            if priority > 0.0 {
                fire.area_m2 += map.buildings[building].ground_area_m2;
            }
            if priority > max_priority {
                max_priority = priority;
                fire.focus = building;
            }
        }
        if max_priority > 0.0 {
            fires.push(fire);
        }
    }
    fires.sort_by(|a, b| a.area_m2.total_cmp(&b.area_m2));
    fires
}
