//! Rescue plans, and their evaluation with predicted travel and digging times.

use std::{cmp::Reverse, iter};

use crate::rescue::dispatch::situation::{Situation, Victim};

/// Time estimates are inexact, so a rescue counts only if it is predicted to end this many cycles before the death.
pub const SAFETY_MARGIN_CYCLES: u32 = 1;

/// One rescue in a [`Plan`].
#[derive(Clone, Copy, Debug)]
pub struct PlannedJob {
    /// An index into [`Situation::victims`].
    pub victim_index: u16,
    pub team_size: u16,
}

/// Rescues in the order in which they start.
pub type Plan = Vec<PlannedJob>;

/// The fitness of a plan. More survivors are better; among equals, less ambulance time is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanFitness {
    pub survivor_count: u32,
    /// The ambulance-cycles of travel and digging.
    pub ambulance_cycles: Reverse<u64>,
}

/// The predicted result of a plan.
pub struct PlanEvaluation {
    pub fitness: PlanFitness,
    /// The first job that ends in time, if any does.
    pub first_feasible_job: Option<PlannedJob>,
}

/// The predicted end of the digging for one victim.
struct DiggingEstimate {
    end_cycle: u32,
    /// The number of ambulances that arrive before `end_cycle`; at least 1.
    digger_count: usize,
}

/// Evaluates plans for one situation.
pub struct PlanEvaluator<'a> {
    situation: &'a Situation<'a>,
    /// The mean of [`Victim::travel`] over all victims, rounded up.
    mean_travel_cycles: u32,
    /// Scratch buffer: the cycle in which each ambulance can next receive an order, in ascending order.
    free_cycles: Vec<u32>,
}

impl<'a> PlanEvaluator<'a> {
    /// `situation` must have at least one victim and one ambulance.
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let total_travel_cycles: u32 = situation.victims.iter().map(|victim| victim.travel).sum();
        let mean_travel_cycles = total_travel_cycles.div_ceil(situation.victims.len() as u32);
        Self { situation, mean_travel_cycles, free_cycles: Vec::new() }
    }

    /// Assigns each job of `plan` in turn to the ambulances that are free first. A job that would end too late is
    /// skipped, and takes no ambulance time.
    pub fn evaluate_plan(&mut self, plan: &[PlannedJob]) -> PlanEvaluation {
        let Situation { cycle, free, busy_for, victims, .. } = *self.situation;
        let delays = iter::repeat_n(0, free as usize).chain(busy_for.iter().copied());
        self.free_cycles.clear();
        self.free_cycles.extend(delays.map(|delay| cycle + delay));

        let mut survivor_count = 0;
        let mut ambulance_cycles = 0;
        let mut first_feasible_job = None;
        for &job in plan {
            let victim = &victims[usize::from(job.victim_index)];
            // `victim.travel` is measured from the ambulances' current positions, so it is exact only for the first
            // job.
            let travel_cycles = match first_feasible_job {
                None => victim.travel,
                Some(_) => victim.travel.midpoint(self.mean_travel_cycles),
            };
            let DiggingEstimate { end_cycle, digger_count } =
                self.estimate_digging(victim, job.team_size.into(), travel_cycles);
            if end_cycle + victim.transport + SAFETY_MARGIN_CYCLES > victim.dies_at {
                continue;
            }
            for free_cycle in &mut self.free_cycles[..digger_count] {
                ambulance_cycles += u64::from(end_cycle.saturating_sub(*free_cycle));
                *free_cycle = end_cycle;
            }
            // One of the diggers carries the victim to a refuge.
            self.free_cycles[digger_count - 1] += victim.transport;
            self.free_cycles.sort_unstable();
            survivor_count += 1;
            first_feasible_job.get_or_insert(job);
        }
        let fitness = PlanFitness { survivor_count, ambulance_cycles: Reverse(ambulance_cycles) };
        PlanEvaluation { fitness, first_feasible_job }
    }

    /// Predicts the digging by the first `team_size` ambulances to be free, each of which arrives `travel_cycles`
    /// later.
    ///
    /// Each ambulance removes one unit of buriedness per cycle, so `n` diggers finish in cycle
    /// (buriedness + sum of their arrival cycles) / `n`.
    fn estimate_digging(&self, victim: &Victim, team_size: usize, travel_cycles: u32) -> DiggingEstimate {
        let mut cycle_sum = victim.buriedness + self.free_cycles[0] + travel_cycles;
        let mut digger_count = 1;
        while digger_count < team_size.min(self.free_cycles.len()) {
            let arrival_cycle = self.free_cycles[digger_count] + travel_cycles;
            if arrival_cycle * digger_count as u32 >= cycle_sum {
                break;
            }
            cycle_sum += arrival_cycle;
            digger_count += 1;
        }
        DiggingEstimate { end_cycle: cycle_sum.div_ceil(digger_count as u32), digger_count }
    }
}
