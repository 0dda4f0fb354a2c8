//! The sequential verdict of What if, which is read after every seed.

use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::{
    Cancel, Key,
    evolve::Scene,
    statistics::Estimate,
    study::{
        Measure, RunSummary, Setup, Subject,
        what_if::{MAX_SEED_COUNT, MIN_SEED_COUNT, PairedResult, SequentialVerdict},
    },
};

const REPLICATION_COUNT: u64 = 2000;

/// Small evolutions with `settings`, on the seeds from 1 to `seed_count`.
fn run_evolutions(settings: &str, seed_count: u64) -> Vec<RunSummary> {
    let scene = format!("Swarm(trial: (steps: 60), evolution: (parents: 16, offspring: 16, trials: 2, {settings}))");
    let setup = Setup::Evolution(Scene::from_ron(&scene).unwrap().into());
    (1..=seed_count).into_par_iter().map(|seed| setup.run(seed, &Cancel::default()).unwrap().unwrap()).collect()
}

fn shuffle_runs(runs: &[RunSummary], key: Key) -> Vec<&RunSummary> {
    let mut runs: Vec<&RunSummary> = runs.iter().collect();
    runs.shuffle(&mut key.rng());
    runs
}

/// The share of replications in which `detects_difference` holds after any number of seeds. Each replication draws its
/// own order of `runs` and of `baseline`.
fn estimate_detection_rate(
    runs: &[RunSummary],
    baseline: &[RunSummary],
    detects_difference: impl Fn(&[&RunSummary], &[&RunSummary]) -> bool + Sync,
) -> f64 {
    let is_ever_detected = |&replication: &u64| {
        let runs = shuffle_runs(runs, Key(replication).child(0));
        let baseline = shuffle_runs(baseline, Key(replication).child(1));
        (MIN_SEED_COUNT..=MAX_SEED_COUNT)
            .any(|seed_count| detects_difference(&runs[..seed_count], &baseline[..seed_count]))
    };
    (0..REPLICATION_COUNT).into_par_iter().filter(is_ever_detected).count() as f64 / REPLICATION_COUNT as f64
}

fn has_sequential_verdict(runs: &[&RunSummary], baseline: &[&RunSummary]) -> bool {
    let verdict = PairedResult::from_runs(Subject::Evolution, runs, baseline).unwrap().judge_difference();
    matches!(verdict, SequentialVerdict::Better | SequentialVerdict::Worse)
}

/// Whether Student's interval, which is valid only for a fixed number of seeds, excludes zero.
fn has_fixed_sample_verdict(runs: &[&RunSummary], baseline: &[&RunSummary]) -> bool {
    let get_score = |run: &RunSummary| run.get_display_value(Measure::FreshScore);
    let differences = runs.iter().zip(baseline).map(|(run, baseline_run)| get_score(run) - get_score(baseline_run));
    Estimate::of(differences).sign().is_some()
}

#[test]
fn sequential_verdict_has_low_false_alarm_rate_and_high_power() {
    let baseline = run_evolutions("generations: 3", 3000);
    let false_alarm_rate = estimate_detection_rate(&baseline, &baseline, has_sequential_verdict);
    let fixed_sample_rate = estimate_detection_rate(&baseline, &baseline, has_fixed_sample_verdict);
    let power = estimate_detection_rate(&run_evolutions("generations: 15", 300), &baseline, has_sequential_verdict);
    println!("false alarm rate {false_alarm_rate}, and {fixed_sample_rate} with fixed-sample intervals; power {power}");
    assert!(false_alarm_rate <= 0.05 && fixed_sample_rate > 0.2 && power > 0.9);
}

#[test]
fn paired_result_has_no_interval_while_nearly_all_seeds_tie() {
    let create_run = |share| RunSummary { results: [(Measure::AliveShare, share)].into(), ..RunSummary::default() };
    let (baseline_run, better_run) = (create_run(0.5), create_run(0.51));
    let compare_runs = |better_count: usize| {
        let runs: Vec<_> =
            (0..MAX_SEED_COUNT).map(|index| if index < better_count { &better_run } else { &baseline_run }).collect();
        let result = PairedResult::from_runs(Subject::Disaster, &runs, &[&baseline_run; MAX_SEED_COUNT]).unwrap();
        (result.difference.margin.is_some(), result.judge_difference())
    };
    assert_eq!([0, 1, 4, MAX_SEED_COUNT].map(compare_runs), [(false, SequentialVerdict::NoInterval); 4]);
    assert_eq!(
        [5, 30].map(compare_runs),
        [(true, SequentialVerdict::NoClearDifference), (true, SequentialVerdict::Better)]
    );
}
