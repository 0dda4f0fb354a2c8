//! Times `World::score` on one thread. The throughput is in steps of living MAVs per second.

use divan::{Bencher, counter::ItemsCount};
use ruleswarm::{evolve::Scene, swarm::RuleSet};

/// An evolved rule set under which most MAVs survive, so that the batches run to their last step.
const RULES: [&str; 10] = [
    "00010110 fly 0",
    "11100100 fly 0",
    "11100110 fly 0",
    "11100110 fly 0",
    "11110110 fly 0",
    "10000110 fly 0",
    "11110110 hover 0",
    "11100011 fly 180",
    "11000011 fly 180",
    "11001001 hover 180",
];
const SEED: u64 = 1;

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    divan::main();
}

/// `trial_count` should be a multiple of 32, which fills every lane under any instruction set.
fn measure_score(bencher: Bencher, scene_name: &str, trial_count: u32) {
    let world = Scene::open(scene_name.as_ref()).unwrap().world().unwrap();
    let rules = RuleSet::parse(RULES).unwrap();
    let run_trials = || world.score(&rules, SEED, trial_count);
    bencher.counter(ItemsCount::new(run_trials().mav_steps)).bench_local(run_trials);
}

/// Nine MAVs, with 16-bit coordinates and contact at the end of each step.
#[divan::bench]
fn score_paper_scene(bencher: Bencher) {
    measure_score(bencher, "paper", 3200);
}

/// Sonar beams against obstacles, and continuous contact.
#[divan::bench]
fn score_with_obstacles(bencher: Bencher) {
    measure_score(bencher, "obstacles", 3200);
}

/// 1,000 MAVs, with 32-bit coordinates and regrouping.
#[divan::bench(sample_count = 20)]
fn score_large_swarm(bencher: Bencher) {
    measure_score(bencher, "thousand", 32);
}
