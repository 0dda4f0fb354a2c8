//! Comparisons of setups on shared seeds, in the library and in `rescue compare` and `transfer`.

use std::cmp::Ordering;

use ruleswarm::{
    Cancel,
    evolve::Scene,
    statistics::Estimate,
    study::{Comparison, DisasterMeasures, Experiment, Measure, Setup, Subject, Transfer, play_seeds},
    swarm::{FRESH_TRIALS, RuleSet, Team},
};

use crate::{
    fixtures::{create_scene, get_sample_path},
    program::TestDirectory,
};

/// An experiment of `subject` that sets the space-separated `assignments`.
fn create_experiment(subject: Subject, assignments: &str) -> Experiment {
    let mut experiment = Experiment::default();
    experiment.subject = subject;
    experiment.set = assignments.split(' ').map(str::to_owned).collect();
    experiment
}

fn create_setup(subject: Subject, assignments: &str) -> Setup {
    create_experiment(subject, assignments).build_setups().unwrap().swap_remove(0)
}

fn create_stationary_flight(scene: Scene) -> Setup {
    Setup::Flight(scene.into(), RuleSet::standing_still().into())
}

fn run_comparison(setups: &[Setup], first_seed: u64, sample_count: u32) -> Comparison {
    Comparison::run(setups, first_seed, sample_count, &Cancel::default()).unwrap().unwrap()
}

#[test]
fn comparison_of_flights_matches_score_and_transfer() {
    let scene = create_scene(&[("trial.steps", "20")]);
    let team = Team::open(&get_sample_path("team-1.ron")).unwrap();
    let setups = [create_stationary_flight(scene.clone()), Setup::Flight(scene.clone().into(), team.clone())];
    let comparison = run_comparison(&setups, 7, FRESH_TRIALS);

    let score = scene.world().unwrap().score(&team, 7, FRESH_TRIALS);
    assert_eq!(comparison.get_score(1), Some(score));
    assert_eq!(setups[1].run(7, &Cancel::default()).unwrap().unwrap().results[&Measure::FreshScore], score.mean);
    let transfer = Transfer::run(&[team], "short", &scene, 7, &Cancel::default()).unwrap().unwrap();
    assert_eq!(transfer.scores, [score]);
    assert_eq!(comparison.get_score(0), Some(transfer.standing_still));

    let difference = comparison.compute_paired_difference(1, 0, Measure::FreshScore).estimate_mean();
    assert!((difference.mean - (score.mean - transfer.standing_still.mean)).abs() < 1e-12, "{difference}");
}

#[test]
fn comparison_of_flights_shares_trials() {
    let baseline = create_stationary_flight(create_scene(&[("trial.steps", "20"), ("start.formation", "Scattered")]));
    let single_mav = baseline.with_changes([("mav.count", "1")]).unwrap();
    let comparison = run_comparison(&[baseline.clone(), baseline, single_mav], 1, 20);
    let estimate_difference =
        |index| comparison.compute_paired_difference(index, 0, Measure::FreshScore).estimate_mean();

    // The starts differ between trials, so only shared trials make every difference zero.
    assert!(comparison.extract_series(0, Measure::FreshScore).estimate_mean().margin.is_some());
    assert_eq!(estimate_difference(1), Estimate { mean: 0.0, margin: None });
    assert_eq!(estimate_difference(2).sign(), Some(Ordering::Less));
}

#[test]
fn comparison_of_disasters_uses_consecutive_seeds() {
    let setups =
        ["damas", "fixed-1"].map(|name| create_setup(Subject::Disaster, &format!("cycles=60 dispatcher={name}")));
    let comparison = run_comparison(&setups, 5, 3);
    let [baseline, tallies] = setups.map(|setup| {
        let Setup::Disaster(city, method) = setup else { panic!("expected a disaster, found {setup:?}") };
        play_seeds(&city, &method, 5..=7, &Cancel::default()).unwrap()
    });
    assert_eq!(comparison.get_tallies(1), tallies);
    assert_eq!(
        comparison.compute_paired_difference(1, 0, Measure::Score).estimate_mean(),
        DisasterMeasures::estimate_differences(&tallies, &baseline).score
    );
}

#[test]
fn comparison_of_evolutions_uses_consecutive_seeds() {
    let setups = [create_setup(Subject::Evolution, "evolution.generations=0 evolution.parents=4 trial.steps=20")];
    let expected =
        [3, 4].map(|seed| setups[0].run(seed, &Cancel::default()).unwrap().unwrap().results[&Measure::FreshScore]);
    assert_eq!(run_comparison(&setups, 3, 2).extract_series(0, Measure::FreshScore).values(), expected);
}

#[test]
fn comparison_distinguishes_errors_from_cancellation() {
    let cancel = Cancel::default();
    let setups = [create_setup(Subject::Disaster, "cycles=10")];
    let get_message =
        |first_seed, sample_count| Comparison::run(&setups, first_seed, sample_count, &cancel).unwrap_err().to_string();
    assert!(get_message(1, 0).starts_with("sample_count"));
    assert!(get_message(u64::MAX, 2).starts_with("first_seed"));

    let mut invalid_scene = Scene::default();
    invalid_scene.mav.count = 0;
    assert!(Transfer::run(&[], "invalid", &invalid_scene, 1, &cancel).is_err());
    assert!(Comparison::run(&[create_stationary_flight(invalid_scene)], 1, 2, &cancel).is_err());

    cancel.cancel();
    assert!(Comparison::run(&setups, 1, 2, &cancel).unwrap().is_none());
}

#[test]
fn experiment_from_setup_rebuilds_the_setup() {
    for (subject, assignments) in [
        (Subject::Evolution, "mav.count=4 evolution.parsimony=1/300"),
        (Subject::Training, "preset=Extended city=old-town ranges.life=5,9 cast.fires=2"),
        (Subject::Disaster, "dispatcher=fixed-2+xcs-fire city=random difficulty=Easy"),
    ] {
        let setup = create_setup(subject, assignments);
        let experiment = Experiment::from_setup("Copy", &setup).unwrap();
        assert!(experiment.set.len() <= 4 && experiment.build_setups().unwrap() == [setup], "{:?}", experiment.set);
    }
    assert!(Experiment::from_setup("Flight", &create_stationary_flight(Scene::default())).is_err());
}

#[test]
fn rescue_compare_averages_cities_seed_by_seed() {
    let test_directory = TestDirectory::new();
    let options = "--episodes 4 --set cycles=60";
    let list_scores = |city| {
        let report = test_directory.get_json(&format!("rescue run {city} --dispatcher damas {options}"));
        report["disasters"].as_array().unwrap().iter().map(|tally| tally["score"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    test_directory.write_file("small.ron", "City(cast: (civilians: 10))");
    let expected =
        Estimate::of(list_scores("harbour").iter().zip(list_scores("small.ron")).map(|(a, b)| (a + b) / 2.0));
    let report = test_directory
        .get_json(&format!("rescue compare harbour small.ron --dispatcher damas --dispatcher fixed-1 {options}"));
    let margin = report["results"][4]["means"]["score"]["margin"].as_f64().unwrap();
    assert!((margin - expected.margin.unwrap()).abs() < 1e-9, "{margin} for {expected}");
    assert_eq!(report["scenes"][1]["fleet"]["civilians"], 10);
}

#[test]
fn rescue_compare_gives_no_verdict_on_equal_differences() {
    let text =
        TestDirectory::new().get_stdout("rescue compare harbour --dispatcher damas --dispatcher fixed-99 --episodes 2");
    assert!(text.contains(" 0.0, cannot tell") && !text.contains("± 0.0"), "{text}");
}

#[test]
fn rescue_compare_rejects_inputs_that_cannot_differ() {
    for (arguments, expected_cause) in [
        ("harbour Harbour --dispatcher damas --dispatcher resq", "harbour and Harbour are the same"),
        ("harbour --dispatcher resq --dispatcher resq-x1", "resq and resq-x1 are the same"),
        ("harbour --dispatcher resq --dispatcher damas --set cast.ambulances=0", "there are no ambulances"),
    ] {
        TestDirectory::new().assert_refused(&format!("rescue compare {arguments} --episodes 1"), expected_cause);
    }
}

#[test]
fn alive_share_of_no_civilians_is_absent() {
    let test_directory = TestDirectory::new();
    let options = "--set cast.civilians=0 --set cycles=20";
    assert!(test_directory.get_json(&format!("rescue run harbour {options}"))["alive_share"].is_null());
    let comparison = test_directory
        .get_json(&format!("rescue compare harbour --dispatcher damas --dispatcher xcs-fire --episodes 2 {options}"));
    assert!(
        comparison["results"][1]["means"]["alive_share"].is_null()
            && comparison["results"][1]["difference"]["alive_share"].is_null()
    );

    test_directory.write_file("mine.ron", "Experiment(subject: Disaster, seeds: 2)");
    let table = test_directory.get_stdout(&format!("sweep mine.ron --out out {options}"));
    assert!(table.contains("n/a") && test_directory.read_file("out/runs.csv").contains("\n1,1,,0,"), "{table}");
}

#[test]
fn transfer_prints_no_margin_for_a_deterministic_score() {
    let test_directory = TestDirectory::new();
    test_directory.write_file("team.ron", include_str!("../samples/team-1.ron"));
    let table = test_directory.get_stdout("transfer team.ron --scene paper --set mav.start_jitter=0");
    let standing_still =
        table.lines().nth(1).unwrap().split("   ").filter(|cell| !cell.trim().is_empty()).nth(1).unwrap();
    assert!(standing_still.trim().parse::<f64>().is_ok(), "{table}");
}
