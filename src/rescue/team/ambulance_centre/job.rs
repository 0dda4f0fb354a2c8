//! A rescue in progress: assigning ambulances to it, and detecting its end.

use std::ops::ControlFlow;

use super::{decision::Decision, victims::round_up_cycles};
use crate::{
    city::{BuildingId, Location, RoutingMode},
    rescue::{
        dispatch::{Ending, JobReport, Victim},
        team::{
            centre::Centre,
            context::TeamContext,
            tokens::{PlatoonOrder, VictimReport},
        },
    },
};

/// Ambulances report free just before they finish, so a job is given up only after this many cycles without any.
const UNSTAFFED_TIMEOUT_CYCLES: u32 = 3;
/// A job whose team has at most this many cycles of digging left gets no more ambulances.
const FINAL_DIGGING_CYCLES: u32 = 3;

pub struct Job {
    /// The index of the decision that started it.
    pub decision_index: usize,
    /// The indices, in [`Centre::platoons`], of the ambulances that are still assigned. The first is the carrier.
    ambulance_indices: Vec<usize>,
    /// The ambulance-cycles spent so far.
    effort: u32,
    last_staffed_cycle: u32,
}

impl Job {
    pub fn new(decision_index: usize, cycle: u32) -> Self {
        Self { decision_index, ambulance_indices: Vec::new(), effort: 0, last_staffed_cycle: cycle }
    }

    /// Adds one cycle of effort, and removes the ambulances that have left. Returns the report if the job has ended.
    pub fn update_progress(&mut self, victim: &Victim, centre: &Centre, cycle: u32) -> Option<JobReport> {
        self.effort += self.ambulance_indices.len() as u32;
        self.ambulance_indices.retain(|&index| match centre.platoons[index].order {
            Some(PlatoonOrder::Rescue { victim: person, .. }) => person == victim.person,
            _ => false,
        });
        if !self.ambulance_indices.is_empty() {
            self.last_staffed_cycle = cycle;
        }

        let report = centre.beliefs.get_victim_report(victim.person)?;
        let is_waiting = report.get_waiting_building().is_some();
        let ending = if report.hp == 0 {
            Ending::Died
        } else if report.is_final() {
            Ending::Saved
        } else if is_waiting && centre.beliefs.is_burning(victim.building) {
            Ending::Burned
        } else if is_waiting && cycle > self.last_staffed_cycle + UNSTAFFED_TIMEOUT_CYCLES {
            Ending::GivenUp
        } else {
            return None;
        };
        Some(JobReport { ending, cycle, effort: self.effort })
    }

    /// If the team is smaller than `decision` requested, sends the nearest free ambulances that would arrive before the
    /// digging ends, and adds them to `decision.team`.
    pub fn reinforce_team(&mut self, decision: &mut Decision, centre: &mut Centre, context: &mut TeamContext) {
        let victim = decision.victim;
        let Some(report) = centre.beliefs.get_victim_report(victim.person) else { return };
        let assigned_count = self.ambulance_indices.len() as u32;
        let missing_count = decision.requested_team_size.saturating_sub(assigned_count) as usize;
        // An ambulance that gave up is replaced, but not one that left because the digging is nearly finished.
        let is_finishing = !decision.team.is_empty()
            && report.buriedness < victim.buriedness
            && report.buriedness <= FINAL_DIGGING_CYCLES * decision.team.len() as u32;
        if report.get_waiting_building().is_none() || missing_count == 0 || is_finishing {
            return;
        }

        let cycle = context.cycle;
        let digging_start_cycle = estimate_digging_start(decision, &report);
        let is_useful_arrival = |travel_cycles: u32| {
            let digging_cycles = (cycle + travel_cycles + 1).saturating_sub(digging_start_cycle);
            assigned_count == 0 || report.buriedness > assigned_count * digging_cycles
        };
        if !is_useful_arrival(1) {
            return;
        }
        for index in find_nearest_free_ambulances(victim.building, missing_count, is_useful_arrival, centre, context) {
            let id = centre.platoons[index].id;
            if !decision.team.iter().any(|&(member, _)| member == id) {
                decision.team.push((id, cycle));
            }
            self.ambulance_indices.push(index);
            let carrier = centre.platoons[self.ambulance_indices[0]].id;
            centre
                .issue_order(index, PlatoonOrder::Rescue { victim: victim.person, building: victim.building, carrier });
        }
    }

    /// The estimated cycle in which each assigned ambulance becomes free, given the latest `report` on the victim.
    pub fn estimate_free_cycles(&self, decision: &Decision, report: &VictimReport) -> impl Iterator<Item = u32> {
        // The team is assumed to grow halfway to its requested size.
        let team_size = decision.requested_team_size.midpoint(self.ambulance_indices.len() as u32).max(1);
        let digging_end_cycle = estimate_digging_start(decision, report) + report.buriedness.div_ceil(team_size);
        let transport_end_cycle = digging_end_cycle + decision.victim.transport;
        (0..self.ambulance_indices.len())
            .map(move |rank| if rank == 0 { transport_end_cycle } else { digging_end_cycle })
    }
}

/// The cycle from which the buriedness in `report` decreases: that of the report, or of the first arrival if later.
fn estimate_digging_start(decision: &Decision, report: &VictimReport) -> u32 {
    report.cycle.max(decision.cycle + decision.victim.travel)
}

/// The indices of at most `max_count` free ambulances with an open route to `building`, nearest first. The search stops
/// at the first travel time, in cycles, that `is_useful_arrival` rejects.
fn find_nearest_free_ambulances(
    building: BuildingId,
    max_count: usize,
    is_useful_arrival: impl Fn(u32) -> bool,
    centre: &Centre,
    context: &mut TeamContext,
) -> Vec<usize> {
    let mut indices = Vec::new();
    let max_count = max_count.min(centre.iter_free_locations().count());
    if max_count == 0 {
        return indices;
    }
    let TeamContext { map, router, target_nodes, .. } = context;
    target_nodes.set_nodes(map, centre.iter_free_locations().map(|location| map.get_adjacent_node(location)));
    let visit_node = |node, travel_cycles| {
        if !is_useful_arrival(round_up_cycles(travel_cycles)) {
            return ControlFlow::Break(());
        }
        for (index, ambulance) in centre.platoons.iter().enumerate() {
            if ambulance.is_free() && ambulance.node == node {
                indices.push(index);
            }
        }
        if indices.len() >= max_count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let origins = [Location::Building(building)];
    router.visit_goals(map, &centre.beliefs.roads, origins, RoutingMode::OpenRoads, &*target_nodes, visit_node);
    indices.truncate(max_count);
    indices
}
