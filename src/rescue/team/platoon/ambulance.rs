//! Level 2 of an ambulance: dig a victim out, and carry it to a refuge.

use super::{navigator::Destination, state::PlatoonState};
use crate::{
    city::{BuildingId, Location, PersonKind, Route, RoutingMode},
    rescue::{
        disaster::{DisasterMap, PersonId, PersonObservation, PlatoonAction, Senses},
        dispatch::estimate_death_cycle,
        team::{
            behaviour::{Behaviour, BehaviourOutput},
            beliefs::WaitingVictim,
            context::TeamContext,
            tokens::{Fact, PlatoonOrder, Readiness, VictimLocation, VictimReport},
        },
    },
};

/// The delay between reporting free and receiving the next order.
const ORDER_LATENCY_CYCLES: u32 = 2;
/// The cycles that an ambulance without a centre allows for travel and transport when it selects a victim.
const AUTONOMOUS_MARGIN_CYCLES: u32 = 5;

#[derive(Default)]
pub struct Ambulance {
    /// An order that arrived before the current job was finished.
    pub next_order: Option<PlatoonOrder>,
}

/// The fields of [`PlatoonOrder::Rescue`].
#[derive(Clone, Copy)]
struct RescueOrder {
    victim: PersonId,
    building: BuildingId,
    carrier: PersonId,
}

impl Ambulance {
    /// Delivers the passenger if there is one, and otherwise works on the current order, or on the next one.
    pub fn execute_order(
        &mut self,
        state: &mut PlatoonState,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<BehaviourOutput> {
        if let Some(passenger) = senses.passenger() {
            let action = self.carry_passenger(state, passenger, senses, context)?;
            return Some(BehaviourOutput::new(Behaviour::Carry, action));
        }
        while let Some(PlatoonOrder::Rescue { victim, building, carrier }) = state.order {
            let order = RescueOrder { victim, building, carrier };
            if let Some(output) = self.rescue_victim(state, order, senses, context) {
                return Some(output);
            }
            state.order = self.next_order.take();
        }
        None
    }

    /// Drives to the victim, digs, or loads it. `None` once this ambulance has nothing more to do for `order`.
    fn rescue_victim(
        &self,
        state: &mut PlatoonState,
        order: RescueOrder,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<BehaviourOutput> {
        let last_report = state.beliefs.get_victim_report(order.victim);
        if last_report.is_some_and(|report| report.get_waiting_building().is_none())
            || state.beliefs.is_burning(order.building)
        {
            return None;
        }
        if senses.location() != Location::Building(order.building) {
            let action = state.travel_or_request_clearing(Destination::Building(order.building), senses, context)?;
            return Some(BehaviourOutput::new(Behaviour::GoToVictim, action));
        }
        if let Some(victim) = senses.observe_occupants().find(|occupant| occupant.person == order.victim) {
            return self.dig_or_load(state, victim, order.carrier, senses);
        }
        if let Some(report) = last_report {
            let report = VictimReport { cycle: context.cycle - 1, location: VictimLocation::Taken, ..report };
            state.report_fact(Fact::Victim(report), context);
        }
        None
    }

    /// Selects this ambulance's part of the work on `victim`, in the victim's building.
    ///
    /// All ambulances there observe the same occupants, so they agree on their ranks without a message: `carrier` is
    /// first, and the others follow by id. The first `victim.buriedness` ranks dig, and rank 0 loads a civilian.
    fn dig_or_load(
        &self,
        state: &mut PlatoonState,
        victim: PersonObservation,
        carrier: PersonId,
        senses: Senses,
    ) -> Option<BehaviourOutput> {
        let get_sort_key = |id: PersonId| (id != carrier, id);
        let mut team_size = 0;
        let mut rank = 0;
        for occupant in senses.observe_occupants() {
            if occupant.kind == PersonKind::Ambulance && occupant.hp > 0 && occupant.buriedness == 0 {
                team_size += 1;
                rank += u32::from(get_sort_key(occupant.person) < get_sort_key(state.id));
            }
        }
        let will_carry = victim.kind == PersonKind::Civilian && rank == 0;
        if victim.buriedness <= rank {
            return will_carry.then(|| BehaviourOutput::new(Behaviour::Carry, PlatoonAction::Load(victim.person)));
        }
        if !will_carry && victim.buriedness <= ORDER_LATENCY_CYCLES * team_size + rank {
            self.report_upcoming_availability(state);
        }
        Some(BehaviourOutput::new(Behaviour::Dig, PlatoonAction::Rescue(victim.person)))
    }

    /// Drives to a refuge, and unloads `passenger` there or when it dies. `None` if no route is known.
    fn carry_passenger(
        &self,
        state: &mut PlatoonState,
        passenger: PersonObservation,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<PlatoonAction> {
        let refuge = context.get_refuge_at(senses.location());
        let location = if refuge.is_some() { VictimLocation::Safe(refuge) } else { VictimLocation::Taken };
        state.report_victim(passenger, location, context);
        if refuge.is_some() || passenger.hp == 0 {
            self.report_upcoming_availability(state);
            return Some(PlatoonAction::Unload);
        }
        let action = state.travel_or_request_clearing(Destination::Refuge, senses, context)?;
        if let PlatoonAction::Move(route) = &action
            && is_within_one_cycle(route, &context.map)
        {
            self.report_upcoming_availability(state);
        }
        Some(action)
    }

    /// Reports free before the job ends, so that the next order arrives without an idle cycle.
    fn report_upcoming_availability(&self, state: &mut PlatoonState) {
        if self.next_order.is_none() {
            state.readiness = Readiness::Free;
        }
    }
}

fn is_within_one_cycle(route: &Route, map: &DisasterMap) -> bool {
    let length_mm: u64 = route.roads.iter().map(|&road| u64::from(map.roads[road].length_mm)).sum();
    length_mm < map.rules().platoon_speed_mm_per_cycle.into()
}

/// The order to rescue the victim that this ambulance can dig out soonest, among those that it can save alone.
pub fn select_autonomous_order(
    state: &PlatoonState,
    senses: Senses,
    context: &mut TeamContext,
) -> Option<PlatoonOrder> {
    let is_savable = |WaitingVictim { report, .. }: &WaitingVictim| {
        let end_cycle = context.cycle + report.buriedness + AUTONOMOUS_MARGIN_CYCLES;
        end_cycle < estimate_death_cycle(report.hp, report.damage, report.cycle)
    };
    let savable: Vec<WaitingVictim> = state.beliefs.iter_waiting_victims().filter(is_savable).collect();
    if savable.is_empty() {
        return None;
    }
    let TeamContext { map, router, target_nodes, .. } = context;
    target_nodes.set_nodes(map, savable.iter().map(|victim| map.get_main_entrance(victim.building)));
    router.search_all_goals(map, &state.beliefs.roads, [senses.location()], RoutingMode::OpenRoads, target_nodes);

    let reachable = savable.iter().filter_map(|victim| {
        let travel_cycles = router.get_cost_cycles(map.get_main_entrance(victim.building))? as u32;
        Some((victim, travel_cycles + victim.report.buriedness))
    });
    let (victim, _) = reachable.min_by_key(|&(_, duration_cycles)| duration_cycles)?;
    Some(PlatoonOrder::Rescue { victim: victim.report.person, building: victim.building, carrier: state.id })
}
