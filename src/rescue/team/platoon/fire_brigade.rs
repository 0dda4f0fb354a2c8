//! Level 2 of a fire brigade: extinguish a fire, and refill the tank.

use super::{navigator::Destination, state::PlatoonState};
use crate::{
    city::{BuildingId, Location},
    rescue::{
        disaster::{DisasterMap, PlatoonAction, Senses},
        team::{
            behaviour::{Behaviour, BehaviourOutput},
            context::TeamContext,
            fire_priority::compute_fire_priority,
            tokens::{PlatoonOrder, Readiness},
        },
    },
};

/// A brigade selects its target within this distance of the building in its order.
const TARGET_RADIUS_M: f32 = 60.0;
/// Moving costs a cycle, so a brigade leaves a target in range only for one with more than this multiple of its
/// priority.
const MOVE_PRIORITY_RATIO: f32 = 5.0;
/// The maximum number of targets to which a brigade searches for a route in one cycle.
const MAX_ROUTED_TARGET_COUNT: usize = 3;
/// A brigade without a centre divides each fire's priority by its distance plus this offset.
const DISTANCE_OFFSET_M: f32 = 100.0;

#[derive(Default)]
pub struct FireBrigade {
    is_refilling: bool,
}

/// A burning building that is worth spraying.
struct Target {
    building: BuildingId,
    priority: f32,
}

impl FireBrigade {
    /// Refills the tank if necessary, and otherwise fights the fire in the current order.
    pub fn execute_order(
        &mut self,
        state: &mut PlatoonState,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<BehaviourOutput> {
        self.is_refilling = self.should_refill(state, senses.water_litres(), context.map.rules().tank_capacity_litres);
        if self.is_refilling {
            return refill_tank(state, senses, context);
        }
        match state.order {
            Some(PlatoonOrder::FightFire(focus)) => fight_fire(state, focus, senses, context),
            _ => None,
        }
    }

    /// A brigade starts to refill when its tank is empty. Without an order, it also starts below half, or below full
    /// once the search is complete. It stops when the tank is full, or at two thirds if it has an order.
    fn should_refill(&self, state: &PlatoonState, water_litres: u32, capacity_litres: u32) -> bool {
        if water_litres == 0 {
            true
        } else if state.order.is_some() {
            self.is_refilling && water_litres < capacity_litres * 2 / 3
        } else {
            water_litres < capacity_litres
                && (self.is_refilling || water_litres < capacity_litres / 2 || state.beliefs.is_search_complete())
        }
    }
}

/// Drives to a refuge and rests there. Below half a tank, the brigade drops its order and reports as unavailable.
fn refill_tank(state: &mut PlatoonState, senses: Senses, context: &mut TeamContext) -> Option<BehaviourOutput> {
    if senses.water_litres() < context.map.rules().tank_capacity_litres / 2 {
        state.order = None;
        state.readiness = Readiness::Unavailable;
    }
    let action = match context.get_refuge_at(senses.location()) {
        Some(_) => PlatoonAction::Rest,
        None => state.travel_or_request_clearing(Destination::Refuge, senses, context)?,
    };
    Some(BehaviourOutput::new(Behaviour::Refill, action))
}

/// Sprays the best target around `focus` that is in range, or drives to a much better one. The order ends when there is
/// no target.
fn fight_fire(
    state: &mut PlatoonState,
    focus: BuildingId,
    senses: Senses,
    context: &mut TeamContext,
) -> Option<BehaviourOutput> {
    let targets = list_targets(state, focus, &context.map);
    if targets.is_empty() {
        state.order = None;
        return None;
    }
    let target_in_range = match senses.location() {
        Location::Node(node) => {
            targets.iter().find(|target| context.map.get_exposure(target.building).spray_nodes.contains(&node))
        }
        _ => None,
    };
    let move_threshold = target_in_range.map_or(0.0, |target| target.priority * MOVE_PRIORITY_RATIO);
    for target in targets.iter().take(MAX_ROUTED_TARGET_COUNT) {
        if target.priority > move_threshold
            && let Some(action) =
                state.travel_or_request_clearing(Destination::HoseRange(target.building), senses, context)
        {
            return Some(BehaviourOutput::new(Behaviour::GoToFire, action));
        }
    }
    Some(BehaviourOutput::new(Behaviour::Extinguish, PlatoonAction::Extinguish(target_in_range?.building)))
}

/// The targets within [`TARGET_RADIUS_M`] of `focus`, in descending order of priority.
fn list_targets(state: &PlatoonState, focus: BuildingId, map: &DisasterMap) -> Vec<Target> {
    let mut targets = Vec::new();
    for building in map.find_buildings_within(TARGET_RADIUS_M, map.buildings[focus].position_m) {
        let weight = state.compute_tie_break_weight(building.raw());
        let priority = compute_fire_priority(building, &state.beliefs, map) * weight;
        if priority > 0.0 {
            targets.push(Target { building, priority });
        }
    }
    targets.sort_by(|a, b| b.priority.total_cmp(&a.priority));
    targets
}

/// The order to fight the known fire with the highest priority for its distance.
pub fn select_autonomous_order(state: &PlatoonState, senses: Senses, context: &TeamContext) -> Option<PlatoonOrder> {
    let map = &*context.map;
    let position = map.get_position(senses.location());
    let create_target = |building: BuildingId| {
        let distance_m = map.buildings[building].position_m.distance(position);
        let priority = compute_fire_priority(building, &state.beliefs, map) / (DISTANCE_OFFSET_M + distance_m);
        Target { building, priority }
    };
    let targets = state.beliefs.iter_burning_buildings().map(create_target);
    let best = targets.max_by(|a, b| a.priority.total_cmp(&b.priority))?;
    (best.priority > 0.0).then_some(PlatoonOrder::FightFire(best.building))
}
