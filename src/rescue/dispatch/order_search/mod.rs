//! The `resq` and `planner` dispatchers: a steady-state genetic algorithm that orders the known victims so that the
//! greatest number survive.

mod plan;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rand::{Rng, RngExt, rngs::Xoshiro256PlusPlus};

use self::plan::{Plan, PlanEvaluator, PlanFitness, PlannedJob, SAFETY_MARGIN_CYCLES};
use super::{
    dispatcher::{Choice, Dispatcher},
    situation::{ASSUMED_FIRE_SPEED_M_PER_CYCLE, Situation, Victim},
};
use crate::{Cancel, Key, StreamPurpose, rescue::disaster::PersonId};

const POPULATION_SIZE: usize = 16;
/// The number of offspring per decision and per candidate victim, at an effort of 1.
const OFFSPRING_PER_VICTIM: usize = 40;
/// Candidate victims beyond this number do not lengthen the search.
const MAX_BUDGETED_VICTIM_COUNT: usize = 60;
const PLANNER_EFFORT: usize = 2;

/// The sort key of a greedy order of victims.
type SortKey = fn(&Victim) -> (u32, u32);

/// The orders of the initial population: earliest death first, least buried first, and a compromise.
const GREEDY_SORT_KEYS: [SortKey; 3] = [
    |victim| (victim.dies_at, victim.buriedness),
    |victim| (victim.buriedness, victim.dies_at),
    |victim| (victim.dies_at / 40, victim.buriedness),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SearchMode {
    /// Our version of ResQ Freiburg's method: it searches only the order, and every team is the whole fleet.
    Resq,
    /// It searches the order and the team sizes, and expects a victim to die when a known fire reaches it.
    Planner,
}

/// A member of the population.
struct ScoredPlan {
    fitness: PlanFitness,
    plan: Plan,
}

/// A job of the previous decision's plan. It names the victim by id, because indices change between decisions.
struct PreviousJob {
    victim: PersonId,
    team_size: u16,
}

/// Searches for the best plan at every decision, and starts that plan's first job.
pub struct OrderSearch {
    mode: SearchMode,
    /// A multiplier of [`OFFSPRING_PER_VICTIM`].
    effort: usize,
    previous_plan: Vec<PreviousJob>,
    rng: Xoshiro256PlusPlus,
    /// Ends the search early. The caller must then discard the disaster's result.
    cancel: Cancel,
}

impl OrderSearch {
    /// The `resq` dispatcher, with `effort` times its default number of offspring.
    pub fn new_resq(effort: u32, seed: u64, cancel: Cancel) -> Self {
        Self::new(SearchMode::Resq, effort as usize, seed, cancel)
    }

    /// The `planner` dispatcher.
    pub fn new_planner(seed: u64, cancel: Cancel) -> Self {
        Self::new(SearchMode::Planner, PLANNER_EFFORT, seed, cancel)
    }

    fn new(mode: SearchMode, effort: usize, seed: u64, cancel: Cancel) -> Self {
        Self { mode, effort, previous_plan: Vec::new(), rng: Key::new(seed, StreamPurpose::Learning).rng(), cancel }
    }

    /// Runs the genetic algorithm on the victims that are doomed and savable, and returns the fittest plan. `None` if
    /// there is no such victim.
    fn search_plan(&mut self, situation: &Situation) -> Option<Plan> {
        let candidates = list_candidate_indices(situation);
        if candidates.is_empty() {
            return None;
        }
        let mut evaluator = PlanEvaluator::new(situation);
        let mut score_plan = |plan: Plan| ScoredPlan { fitness: evaluator.evaluate_plan(&plan).fitness, plan };

        // The population is always sorted, fittest first.
        let initial_plans = self.create_initial_plans(situation, &candidates);
        let mut population: Vec<ScoredPlan> = initial_plans.into_iter().map(&mut score_plan).collect();
        population.sort_by_key(|member| Reverse(member.fitness));

        let mut is_in_child = vec![false; situation.victims.len()];
        let offspring_count = self.effort * OFFSPRING_PER_VICTIM * candidates.len().min(MAX_BUDGETED_VICTIM_COUNT);
        for _ in 0..offspring_count {
            if self.cancel.is_cancelled() {
                break;
            }
            let first_parent = &population[sample_low_index(population.len(), &mut self.rng)].plan;
            let second_parent = &population[sample_low_index(population.len(), &mut self.rng)].plan;
            let mut plan = self.cross_plans(first_parent, second_parent, &mut is_in_child);
            self.mutate_plan(&mut plan, situation.fleet as u16);

            let child = score_plan(plan);
            let rank = population.partition_point(|member| member.fitness >= child.fitness);
            population.insert(rank, child);
            population.truncate(POPULATION_SIZE);
        }
        Some(population.swap_remove(0).plan)
    }

    /// The previous plan brought up to date, and then each greedy order with each of a few minimum team sizes.
    fn create_initial_plans(&self, situation: &Situation, candidates: &[u16]) -> Vec<Plan> {
        let min_team_sizes: &[u16] = match self.mode {
            SearchMode::Resq => &[u16::MAX],
            SearchMode::Planner => &[1, 2, 3, u16::MAX],
        };
        let mut plans = Vec::new();
        for sort_key in GREEDY_SORT_KEYS {
            for &min_team_size in min_team_sizes {
                plans.push(create_greedy_plan(situation, candidates, sort_key, min_team_size));
            }
        }
        plans.insert(0, self.update_previous_plan(situation, candidates, &plans[0]));
        plans
    }

    /// The previous plan's jobs for victims that are still `candidates`. Each job of `greedy_plan` for another victim
    /// is inserted before the first victim that dies later.
    fn update_previous_plan(&self, situation: &Situation, candidates: &[u16], greedy_plan: &[PlannedJob]) -> Plan {
        let get_victim = |index: u16| &situation.victims[usize::from(index)];
        let mut plan = Plan::new();
        for job in &self.previous_plan {
            if let Some(&victim_index) = candidates.iter().find(|&&index| get_victim(index).person == job.victim) {
                plan.push(PlannedJob { victim_index, team_size: job.team_size });
            }
        }
        for &new_job in greedy_plan {
            if !plan.iter().any(|job| job.victim_index == new_job.victim_index) {
                let death_cycle = get_victim(new_job.victim_index).dies_at;
                let index = plan.iter().position(|job| get_victim(job.victim_index).dies_at > death_cycle);
                plan.insert(index.unwrap_or(plan.len()), new_job);
            }
        }
        plan
    }

    /// With probability 1/3, order crossover: a prefix of `first_parent`, and then the other victims in the order of
    /// `second_parent`. Otherwise a copy of `first_parent`. `is_in_child` is a scratch buffer indexed by victim.
    fn cross_plans(
        &mut self,
        first_parent: &[PlannedJob],
        second_parent: &[PlannedJob],
        is_in_child: &mut [bool],
    ) -> Plan {
        let job_count = first_parent.len();
        let prefix_length = if self.rng.random_ratio(1, 3) { self.rng.random_range(0..=job_count) } else { job_count };
        let mut child = first_parent[..prefix_length].to_vec();
        is_in_child.fill(false);
        for job in &child {
            is_in_child[usize::from(job.victim_index)] = true;
        }
        child.extend(second_parent.iter().filter(|job| !is_in_child[usize::from(job.victim_index)]));
        child
    }

    /// Applies one or two mutations. Each swaps two jobs, moves a job, or (for the planner) redraws a team size from 1
    /// to `fleet_size`. Early jobs mutate more often, because only the first job is carried out.
    fn mutate_plan(&mut self, plan: &mut Plan, fleet_size: u16) {
        let rng = &mut self.rng;
        let job_count = plan.len();
        let operator_count = match self.mode {
            SearchMode::Resq => 2,
            SearchMode::Planner => 3,
        };
        for _ in 0..rng.random_range(1..=2) {
            let source_index = sample_low_index(job_count, rng);
            let low_target_index = sample_low_index(job_count, rng);
            match rng.random_range(0..operator_count) {
                0 => plan.swap(source_index, rng.random_range(0..job_count)),
                1 => {
                    let job = plan.remove(source_index);
                    let target_index = if rng.random() { low_target_index } else { rng.random_range(0..job_count) };
                    plan.insert(target_index, job);
                }
                _ => plan[source_index].team_size = 1 + sample_low_index(fleet_size.into(), rng) as u16,
            }
        }
    }

    /// Stores `plan` as the starting point of the next decision's search.
    fn store_plan(&mut self, plan: &[PlannedJob], situation: &Situation) {
        let convert_job = |job: &PlannedJob| PreviousJob {
            victim: situation.victims[usize::from(job.victim_index)].person,
            team_size: job.team_size,
        };
        self.previous_plan = plan.iter().map(convert_job).collect();
    }
}

impl Dispatcher for OrderSearch {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let victims = match self.mode {
            SearchMode::Resq => situation.victims,
            SearchMode::Planner => &situation.victims_minding_fire(ASSUMED_FIRE_SPEED_M_PER_CYCLE),
        };
        let situation = &Situation { victims, ..*situation };

        if let Some(plan) = self.search_plan(situation) {
            self.store_plan(&plan, situation);
            if let Some(job) = PlanEvaluator::new(situation).evaluate_plan(&plan).first_feasible_job {
                let team = match self.mode {
                    SearchMode::Resq => situation.fleet,
                    SearchMode::Planner => job.team_size.into(),
                };
                return Some(Choice { victim: job.victim_index.into(), team });
            }
        }
        // If no plan saves a doomed victim, decide as `damas` does.
        Some(Choice { victim: situation.damas_victim(|victim| victim.dies_at)?, team: situation.fleet })
    }
}

/// The indices of the victims that are doomed, and that the whole fleet could still save.
fn list_candidate_indices(situation: &Situation) -> Vec<u16> {
    let is_candidate = |victim| situation.is_doomed(victim) && situation.is_in_time(victim, situation.fleet);
    (0..).zip(situation.victims).filter(|&(_, victim)| is_candidate(victim)).map(|(index, _)| index).collect()
}

/// Orders `candidates` by `sort_key`. Each team is the smallest that is in time if sent now, raised to `min_team_size`
/// and capped at the fleet.
fn create_greedy_plan(situation: &Situation, candidates: &[u16], sort_key: SortKey, min_team_size: u16) -> Plan {
    let get_victim = |index: u16| &situation.victims[usize::from(index)];
    let create_job = |&victim_index: &u16| {
        let required_team_size =
            situation.fewest_in_time(get_victim(victim_index), SAFETY_MARGIN_CYCLES).unwrap_or(situation.fleet);
        PlannedJob { victim_index, team_size: min_team_size.max(required_team_size as u16).min(situation.fleet as u16) }
    };
    let mut plan: Plan = candidates.iter().map(create_job).collect();
    plan.sort_by_key(|job| sort_key(get_victim(job.victim_index)));
    plan
}

/// The smaller of two uniform indices below `length`. On a sorted population, this is binary tournament selection.
fn sample_low_index(length: usize, rng: &mut impl Rng) -> usize {
    rng.random_range(0..length).min(rng.random_range(0..length))
}
