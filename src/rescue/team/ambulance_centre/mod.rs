//! The Ambulance Centre: the dispatcher chooses each victim and team size, and the centre sends the nearest free
//! ambulances.

mod decision;
mod job;
mod victims;

pub use self::decision::Decision;
use self::{job::Job, victims::VictimTracker};
use super::{
    beliefs::WaitingVictim,
    centre::Centre,
    context::TeamContext,
    tokens::{Fact, Token},
};
use crate::{
    city::Location,
    rescue::{
        disaster::{PersonId, RadioPort},
        dispatch::{Dispatcher, Situation},
    },
};

/// The interval at which the centre requests a clearing for an unreachable victim.
const CLEARING_REQUEST_INTERVAL_CYCLES: u32 = 10;
/// After an attempt to dispatch that started no job, the next is this many cycles later, or when a new victim is
/// reported.
const DISPATCH_RETRY_CYCLES: u32 = 3;

pub struct AmbulanceCentre {
    centre: Centre,
    victims: VictimTracker,
    decisions: Vec<Decision>,
    /// The jobs in progress, oldest first.
    jobs: Vec<Job>,
    /// The cycle in which the dispatcher last declined, or had no reachable victim to choose.
    declined_cycle: Option<u32>,
}

impl AmbulanceCentre {
    pub fn new(centre: Centre) -> Self {
        Self {
            centre,
            victims: VictimTracker::default(),
            decisions: Vec::new(),
            jobs: Vec::new(),
            declined_cycle: None,
        }
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    /// The facts that it learned in the last cycle.
    pub fn new_facts(&self) -> &[Fact] {
        &self.centre.new_facts
    }

    /// One cycle of the paper's Ambulance Centre.
    pub fn run_cycle(&mut self, port: RadioPort<Token>, context: &mut TeamContext, dispatcher: &mut dyn Dispatcher) {
        // 1. Update the world model, and each reported victim's estimated time of death.
        self.centre.receive_messages(&port, context);
        let has_new_victim = self.victims.update_death_estimates(&self.centre.new_facts);
        if has_new_victim {
            self.declined_cycle = None;
        }

        // 2. Report the jobs that have ended, and complete the teams of the others.
        self.update_jobs(context.cycle, dispatcher);
        for job in &mut self.jobs {
            job.reinforce_team(&mut self.decisions[job.decision_index], &mut self.centre, context);
        }

        // 3. Start jobs for the ambulances that are still free.
        if self.declined_cycle.is_none_or(|cycle| context.cycle >= cycle + DISPATCH_RETRY_CYCLES) {
            while let Some(decision) = self.request_decision(context, dispatcher) {
                self.start_job(decision, context);
            }
        }

        // 4. Ask the police to clear a route to an unreachable victim.
        if context.cycle.is_multiple_of(CLEARING_REQUEST_INTERVAL_CYCLES) {
            self.request_clearing(context);
        }
        self.centre.send_messages(port);
    }

    /// Updates every job. Each one that has ended is removed, and reported to `dispatcher`.
    fn update_jobs(&mut self, cycle: u32, dispatcher: &mut dyn Dispatcher) {
        self.jobs.retain_mut(|job| {
            let decision = &mut self.decisions[job.decision_index];
            decision.report = job.update_progress(&decision.victim, &self.centre, cycle);
            if let Some(report) = decision.report {
                dispatcher.job_ended(job.decision_index, report);
            }
            decision.report.is_none()
        });
    }

    /// Asks `dispatcher` for the next job. `None` if no ambulance is free, no victim is reachable, or it declines.
    fn request_decision(&mut self, context: &mut TeamContext, dispatcher: &mut dyn Dispatcher) -> Option<Decision> {
        let free_ambulance_count = self.centre.iter_free_locations().count() as u32;
        if free_ambulance_count == 0 {
            return None;
        }
        let victims = self.victims.list_reachable_victims(self.list_unassigned_victims(), &self.centre, context);
        let situation = Situation {
            cycle: context.cycle,
            last_cycle: context.last_cycle,
            fleet: self.centre.platoons.iter().filter(|ambulance| ambulance.is_operational()).count() as u32,
            free: free_ambulance_count,
            busy_for: &self.estimate_busy_cycles(context.cycle),
            victims: &victims,
        };
        let choice = if victims.is_empty() { None } else { dispatcher.decide(&situation) };
        self.declined_cycle = choice.is_none().then_some(context.cycle);

        let choice = choice?;
        let victim = *victims.get(choice.victim)?;
        Some(Decision {
            cycle: context.cycle,
            victim,
            waiting_victim_count: victims.len() as u32,
            savable_victim_count: situation.savable_doomed(),
            fleet_size: situation.fleet,
            free_ambulance_count,
            // A victim that is not buried needs only one ambulance, for transport.
            requested_team_size: choice.team.clamp(1, situation.fleet).min(victim.buriedness.max(1)),
            team: Vec::new(),
            report: None,
        })
    }

    fn start_job(&mut self, mut decision: Decision, context: &mut TeamContext) {
        let mut job = Job::new(self.decisions.len(), context.cycle);
        job.reinforce_team(&mut decision, &mut self.centre, context);
        self.jobs.push(job);
        self.decisions.push(decision);
    }

    /// The waiting victims that have no job.
    fn list_unassigned_victims(&self) -> Vec<WaitingVictim> {
        let mut assigned: Vec<PersonId> =
            self.jobs.iter().map(|job| self.decisions[job.decision_index].victim.person).collect();
        assigned.sort_unstable();
        let waiting = self.centre.beliefs.iter_waiting_victims();
        waiting.filter(|victim| assigned.binary_search(&victim.report.person).is_err()).collect()
    }

    /// For each ambulance with a job, the estimated cycles from `current_cycle` until it is free, in ascending order.
    fn estimate_busy_cycles(&self, current_cycle: u32) -> Vec<u32> {
        let mut busy_cycles = Vec::new();
        for job in &self.jobs {
            let decision = &self.decisions[job.decision_index];
            if let Some(report) = self.centre.beliefs.get_victim_report(decision.victim.person) {
                let free_cycles = job.estimate_free_cycles(decision, &report);
                busy_cycles.extend(free_cycles.map(|cycle| cycle.saturating_sub(current_cycle).max(1)));
            }
        }
        busy_cycles.sort_unstable();
        busy_cycles
    }

    /// Requests a route from the most urgent unreachable victim to its nearest refuge.
    fn request_clearing(&mut self, context: &mut TeamContext) {
        let waiting = self.list_unassigned_victims();
        if let Some(entrance) = self.victims.find_urgent_unreachable_entrance(&waiting, &self.centre, context)
            && let Some(refuge_entrance) = context.find_nearest_refuge_entrance(Location::Node(entrance))
        {
            self.centre.request_clearing([entrance, refuge_entrance]);
        }
    }
}
