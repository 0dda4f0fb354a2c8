//! Racing, co-evolution, the Pareto front, and simplification.

use crate::{fixtures::finish_run, program::TestDirectory};
use rayon::prelude::*;
use ruleswarm::{
    Cancel,
    evolve::{Run, Scene, simplify},
    parameter::Settings,
    statistics::Estimate,
};

/// The number of trials in a run of the paper scene.
const PAPER_TRIAL_COUNT: u64 = 100_500;
const SHORT_TEAM_SETTINGS: &[(&str, &str)] =
    &[("evolution.roles", "3"), ("evolution.specialise_after", "2"), ("evolution.generations", "6")];

fn evolve_built_in(scene_name: &str, settings: &[(&str, &str)], seed: u64) -> Run {
    let mut scene = Scene::open(scene_name.as_ref()).unwrap();
    for (key, value) in settings {
        scene.set(key, value).unwrap();
    }
    finish_run(Run::new(scene, seed).unwrap())
}

/// The mean fresh score over seeds 1 to 16. Asserts that each run has the paper's mission, and at most
/// `max_trial_count` trials.
fn measure_mean_score(scene_name: &str, max_trial_count: u64) -> f64 {
    let measure_score = |seed| {
        let run = evolve_built_in(scene_name, &[], seed);
        assert!(run.trials_flown() <= max_trial_count, "{}", run.trials_flown());
        let mut paper_mission_scene = Scene::default();
        paper_mission_scene.evolution = run.scene().evolution;
        assert_eq!(*run.scene(), paper_mission_scene);
        run.champion().unwrap().fresh_score.mean
    };
    let estimate = Estimate::of((1..=16u64).into_par_iter().map(measure_score).collect::<Vec<_>>());
    println!("{scene_name}: {estimate:.4}");
    estimate.mean
}

#[test]
fn tuned_scene_exceeds_the_paper_score_within_its_trial_count() {
    assert!(measure_mean_score("tuned", PAPER_TRIAL_COUNT) >= 0.512);
}

#[test]
fn specialists_exceed_any_shared_rule_set_within_five_times_the_paper_trial_count() {
    assert!(measure_mean_score("specialists", 5 * PAPER_TRIAL_COUNT) >= 0.55);
}

#[test]
fn team_run_forms_roles_after_specialise_after() {
    let run = evolve_built_in("specialists", SHORT_TEAM_SETTINGS, 1);
    let role_counts: Vec<usize> = run.history().iter().map(|generation| generation.champion.rules.len()).collect();
    assert_eq!(role_counts, [1, 1, 1, 3, 3, 3, 3]);
    assert_eq!(run.population().len(), 3 * run.scene().evolution.parents as usize);
}

#[test]
fn team_run_resumes_exactly_before_or_after_the_roles_form() {
    let expected = evolve_built_in("specialists", SHORT_TEAM_SETTINGS, 1);
    for last_generation in ["2", "4"] {
        let directory = tempfile::tempdir().unwrap();
        let settings = [SHORT_TEAM_SETTINGS, &[("evolution.generations", last_generation)]].concat();
        evolve_built_in("specialists", &settings, 1).save(&directory.path().join("run.ron")).unwrap();
        let mut resumed = Run::open(directory.path()).unwrap();
        resumed.change_scene(expected.scene().clone()).unwrap();
        assert!(finish_run(resumed).history() == expected.history());
    }
}

#[test]
fn score_command_reproduces_the_fresh_score_of_a_saved_team() {
    let directory = TestDirectory::new();
    let flags: String = SHORT_TEAM_SETTINGS.iter().map(|(key, value)| format!(" --set {key}={value}")).collect();
    let evolved = directory.get_json(&format!("evolve specialists --out out{flags}"));
    let scored = directory.get_json("score out/champion.ron --trials 400");
    assert_eq!((&scored["score"], &scored["rule_count"]), (&evolved["fresh_score"], &evolved["rule_count"]));
    assert_eq!(evolved["rules"].as_array().unwrap().len(), 3);
}

#[test]
fn invalid_rule_in_a_team_file_is_reported_with_its_line() {
    let directory = TestDirectory::new();
    std::fs::write(directory.get_path("bad.ron"), "Rules(rules: [\n[\"11111111 fly 0\"],\n[\"1111 fly 0\"]])").unwrap();
    assert!(directory.run_command("score bad.ron").stderr.contains("bad.ron: line 3"));
}

#[test]
fn front_scene_reaches_a_score_of_0_5_within_three_rules() {
    let directory = TestDirectory::new();
    let report = directory.get_json("evolve front --out out");
    let front = report["front"].as_array().unwrap();
    let lengths: Vec<u64> = front.iter().map(|member| member["rule_count"].as_u64().unwrap()).collect();
    assert!(lengths[0] == 1 && lengths.len() >= 3 && lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
    let short_length = lengths.iter().rfind(|&&length| length <= 3).unwrap();
    assert!(directory.get_json(&format!("score out/front/{short_length}-rules.ron"))["score"].as_f64().unwrap() >= 0.5);
}

#[test]
fn simplify_reduces_a_long_champion_to_a_tenth_with_negligible_loss() {
    (1..=16u64).into_par_iter().for_each(|seed| {
        let run = evolve_built_in("paper", &[("evolution.parsimony", "0")], seed);
        let (world, champion) = (run.world_at(0), run.champion().unwrap().rules);
        let (simplified, _) = simplify(&world, &champion, seed, None, &Cancel::default()).unwrap().after;
        let [score_before, score_after] = [&champion, &simplified].map(|team| world.score(team, 999, 10_000).mean);
        let (count_before, count_after) = (champion.rule_count(), simplified.rule_count());
        println!("seed {seed}: {count_before} rules at {score_before:.4} to {count_after} at {score_after:.4}");
        assert!(score_after >= score_before - 0.005, "seed {seed}");
        assert!(count_before < 100 || count_after * 10 <= count_before, "seed {seed}");
    });
}

#[test]
fn simplify_command_writes_a_new_file_without_duplicate_rules() {
    let directory = TestDirectory::new();
    let text = r#"Rules(rules: ["11111111 fly 0", "11111111 fly 0", "11111111 fly 0"])"#;
    std::fs::write(directory.get_path("long.ron"), text).unwrap();
    let report = directory.get_json("simplify long.ron --out short.ron");
    assert_eq!((&report["rule_count"], &report["rule_count_before"]), (&1.into(), &3.into()));
    assert_eq!(directory.get_json("score short.ron --trials 400")["score"], report["fresh_score"]);
    assert_eq!(directory.run_command("simplify long.ron --out short.ron").exit_code, Some(2));
}
