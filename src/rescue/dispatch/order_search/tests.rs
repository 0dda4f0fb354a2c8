//! Compares the search with brute force, over a reference model that simulates the digging cycle by cycle.

use std::iter;

use super::*;

const CYCLE: u32 = 100;
const MAX_VICTIM_COUNT: u32 = 7;
const SEED_COUNT: u64 = 40;
const CASE_COUNT: usize = MAX_VICTIM_COUNT as usize * SEED_COUNT as usize;

/// A random situation in which each victim is doomed and savable, but usually not all of them together.
struct TestCase {
    fleet_size: u32,
    busy_for: Vec<u32>,
    victims: Vec<Victim>,
}

/// The reference model's state after some rescues.
struct FleetState {
    /// The cycle in which each ambulance becomes free, in ascending order.
    free_cycles: Vec<u32>,
    rescued_indices: Vec<usize>,
}

impl TestCase {
    fn generate_random(victim_count: u32, max_fleet_size: u32, seed: u64) -> Self {
        let mut rng = Key(seed).child(victim_count.into()).rng();
        let fleet_size = rng.random_range(2..=max_fleet_size);
        let busy_count = rng.random_range(0..fleet_size);
        let mut busy_for: Vec<u32> = (0..busy_count).map(|_| rng.random_range(1..=10)).collect();
        busy_for.sort_unstable();

        // A rescue takes about 40 / fleet_size cycles of digging and 3 of travel.
        let total_rescue_cycles = victim_count * (40 / fleet_size + 3);
        let mut victims = Vec::new();
        for index in 0..victim_count as usize {
            let mut victim = Victim::new_for_test(index, rng.random_range(5..=80), 0);
            victim.travel = rng.random_range(1..=4);
            victim.transport = rng.random_range(3..=8);
            let slack_cycles = rng.random_range(0..total_rescue_cycles);
            victim.dies_at = CYCLE + victim.job_length(fleet_size) + SAFETY_MARGIN_CYCLES + slack_cycles;
            victims.push(victim);
        }
        Self { fleet_size, busy_for, victims }
    }

    fn as_situation(&self) -> Situation<'_> {
        Situation {
            cycle: CYCLE,
            last_cycle: 1000,
            fleet: self.fleet_size,
            free: self.fleet_size - self.busy_for.len() as u32,
            busy_for: &self.busy_for,
            victims: &self.victims,
        }
    }

    fn create_initial_state(&self) -> FleetState {
        let delays = iter::repeat_n(0, self.as_situation().free as usize).chain(self.busy_for.iter().copied());
        FleetState { free_cycles: delays.map(|delay| CYCLE + delay).collect(), rescued_indices: Vec::new() }
    }

    /// The state after the first `team_size` ambulances have rescued a victim. `None` if they would be too late.
    fn simulate_rescue(&self, state: &FleetState, victim_index: usize, team_size: usize) -> Option<FleetState> {
        let victim = &self.victims[victim_index];
        let total_travel_cycles: u32 = self.victims.iter().map(|victim| victim.travel).sum();
        let mean_travel_cycles = total_travel_cycles.div_ceil(self.victims.len() as u32);
        let travel_cycles =
            if state.rescued_indices.is_empty() { victim.travel } else { victim.travel.midpoint(mean_travel_cycles) };

        let mut cycle = state.free_cycles[0];
        let mut buriedness = victim.buriedness;
        let mut digger_count = 0;
        while buriedness > 0 {
            cycle += 1;
            let team = &state.free_cycles[..team_size];
            digger_count = team.iter().filter(|&&free_cycle| free_cycle + travel_cycles < cycle).count();
            buriedness = buriedness.saturating_sub(digger_count as u32);
        }
        if cycle + victim.transport + SAFETY_MARGIN_CYCLES > victim.dies_at {
            return None;
        }
        let mut free_cycles = state.free_cycles.clone();
        free_cycles[..digger_count].fill(cycle);
        free_cycles[0] += victim.transport;
        free_cycles.sort_unstable();
        Some(FleetState { free_cycles, rescued_indices: [&state.rescued_indices[..], &[victim_index]].concat() })
    }

    /// The indices of the victims that `plan` saves, in order.
    fn simulate_plan(&self, plan: &[PlannedJob]) -> Vec<usize> {
        let mut state = self.create_initial_state();
        for job in plan {
            if let Some(next_state) = self.simulate_rescue(&state, job.victim_index.into(), job.team_size.into()) {
                state = next_state;
            }
        }
        state.rescued_indices
    }

    /// The greatest number of survivors over all orders of the remaining victims and all `team_sizes`.
    fn find_max_survivor_count(&self, state: &FleetState, team_sizes: &[usize]) -> usize {
        let mut max_count = state.rescued_indices.len();
        for victim_index in (0..self.victims.len()).filter(|index| !state.rescued_indices.contains(index)) {
            for &team_size in team_sizes {
                if max_count < self.victims.len()
                    && let Some(next_state) = self.simulate_rescue(state, victim_index, team_size)
                {
                    max_count = max_count.max(self.find_max_survivor_count(&next_state, team_sizes));
                }
            }
        }
        max_count
    }
}

/// For each test case, the number of survivors by which the plan from a search in `mode` falls short of brute force.
/// Also checks that the dispatcher starts that plan's first rescue.
fn measure_shortfalls(mode: SearchMode, max_fleet_size: u32) -> Vec<usize> {
    let mut shortfalls = Vec::new();
    for (victim_count, seed) in itertools::iproduct!(1..=MAX_VICTIM_COUNT, 1..=SEED_COUNT) {
        let case = TestCase::generate_random(victim_count, max_fleet_size, seed);
        let create_search = || match mode {
            SearchMode::Resq => OrderSearch::new_resq(1, seed, Cancel::default()),
            SearchMode::Planner => OrderSearch::new_planner(seed, Cancel::default()),
        };
        let plan = create_search().search_plan(&case.as_situation()).unwrap();
        let rescued_indices = case.simulate_plan(&plan);

        if let Some(&victim) = rescued_indices.first() {
            let job = plan.iter().find(|job| usize::from(job.victim_index) == victim).unwrap();
            let expected = Choice { victim, team: job.team_size.into() };
            assert_eq!(create_search().decide(&case.as_situation()), Some(expected), "seed {seed}: {plan:?}");
        }

        let team_sizes: Vec<usize> = match mode {
            SearchMode::Resq => vec![case.fleet_size as usize],
            SearchMode::Planner => (1..=case.fleet_size as usize).collect(),
        };
        let max_count = case.find_max_survivor_count(&case.create_initial_state(), &team_sizes);
        shortfalls.push(max_count.checked_sub(rescued_indices.len()).expect("no plan beats brute force"));
    }
    shortfalls
}

/// The greedy initial plans alone fall short in 4 of the 280 cases.
#[test]
fn resq_equals_brute_force() {
    assert_eq!(measure_shortfalls(SearchMode::Resq, 6), [0; CASE_COUNT]);
}

/// The planner's search space is larger by a factor of up to 3^7, and it falls short in 11 of the 280 cases. The greedy
/// initial plans alone fall short in 25.
#[test]
fn planner_equals_brute_force_in_95_percent_of_cases() {
    let shortfalls = measure_shortfalls(SearchMode::Planner, 3);
    let miss_count = shortfalls.iter().filter(|&&shortfall| shortfall > 0).count();
    assert!(miss_count * 20 <= CASE_COUNT, "{miss_count} of {CASE_COUNT} plans are not optimal");
    assert!(shortfalls.iter().all(|&shortfall| shortfall <= 1), "{shortfalls:?}");
}
