//! Scores with obstacles, zones, patrol and faults, compared with values that can be derived analytically.

use std::f64::consts::PI;

use ruleswarm::{
    evolve::{Run, Scene},
    parameter::Settings,
    swarm::{RuleSet, Score},
};

use crate::{fixtures::finish_run, program::TestDirectory};

const FLY: &str = "######## fly 0";
const HOVER: &str = "######## hover 0";
/// The fields of a scene with one MAV, exactly in the centre of the paper's arena.
const CENTRED_MAV: &str =
    "mav: (count: 1, start_jitter: 0), start: (area: [Rect(x: 90, y: 0, width: 100, height: 200)])";

fn parse_scene(fields: &str) -> Scene {
    Scene::from_ron(&format!("Swarm({fields})")).unwrap()
}

fn score_rule(scene: &Scene, rule: &str) -> Score {
    scene.world().unwrap().score(&RuleSet::parse([rule]).unwrap(), 1, 4000)
}

#[test]
fn score_is_covered_fraction_of_ground_value() {
    let disc_area = PI * 30.0 * 30.0;
    for (ground, expected) in [
        ("ground: ()", disc_area / 40_000.0),
        (
            "ground: (zones: [(area: Rect(x: 100, y: 0, width: 100, height: 200), value: 7)])",
            disc_area * 4.0 / 160_000.0,
        ),
        ("ground: (value: 0, zones: [(area: Circle(x: 100, y: 100, radius: 60), value: 3)])", 0.25),
        ("arena: (obstacles: [Rect(x: 0, y: 0, width: 50, height: 200)])", disc_area / 30_000.0),
    ] {
        let actual = score_rule(&parse_scene(&format!("{CENTRED_MAV}, {ground}, trial: (cell: 1)")), HOVER).mean;
        assert!((actual / expected - 1.0).abs() < 0.01, "{ground}: {actual}, expected {expected}");
    }
}

#[test]
fn score_interval_contains_true_mean_for_95_percent_of_seeds() {
    let world = Scene::default().world().unwrap();
    let rules = RuleSet::parse(["0####### fly 0", "1####### hover 45"]).unwrap();
    let true_mean = world.score(&rules, 0, 100_000).mean;
    let intervals = (1..=1000).map(|seed| world.score(&rules, seed, 32).interval().unwrap());
    let hit_count = intervals.filter(|[low, high]| (*low..=*high).contains(&true_mean)).count();
    assert!((925..=975).contains(&hit_count), "{hit_count}");
}

#[test]
fn patrol_raises_score_only_for_moving_mavs() {
    let [basic_scene, patrol_scene] =
        [1, 5].map(|patrol| parse_scene(&format!("mav: (count: 1), ground: (patrol: {patrol}), trial: (steps: 80)")));
    let compute_ratio = |rule| score_rule(&patrol_scene, rule).mean / score_rule(&basic_scene, rule).mean;
    assert_eq!(compute_ratio(HOVER), 1.0);
    assert!(compute_ratio(FLY) > 2.0);
}

#[test]
fn mavs_fail_at_configured_rate() {
    let survivors = score_rule(&parse_scene("mav: (failure_rate: 0.01)"), HOVER).survivors;
    assert!((survivors - 9.0 * 0.99f64.powi(150)).abs() < 0.06, "{survivors}");
}

#[test]
fn failure_rate_below_16_bit_resolution_is_exact() {
    // These are 0.46 and 1.44 in 65,536. The standard error of the mean is below 0.015.
    for rate in [0.000_007, 0.000_022] {
        let scene = parse_scene(&format!("mav: (failure_rate: {rate}), trial: (steps: 5000, sample_every: 5000)"));
        let (actual, expected) = (score_rule(&scene, HOVER).survivors, 9.0 * (1.0f64 - rate).powi(5000));
        assert!((actual - expected).abs() < 0.04, "{rate}: {actual}, expected {expected}");
    }
}

#[test]
fn sonar_error_below_16_bit_resolution_is_exact() {
    // Any false echo sends the MAV into a wall, since it turns to the north and flies 100 units.
    let mut scene = parse_scene(&format!("{CENTRED_MAV}, trial: (steps: 5000, sample_every: 5000)"));
    (scene.mav.sonar_error, scene.mav.speed, scene.mav.match_threshold) = (0.000_007, 100.0, 8);
    let rules = (0..8).map(|sonar| format!("{}1{} fly 90", "#".repeat(sonar), "#".repeat(7 - sonar)));
    let actual = scene.world().unwrap().score(&RuleSet::parse(rules).unwrap(), 1, 4000).survivors;
    assert!((actual - (1.0f64 - 0.000_007).powi(8 * 5000)).abs() < 0.02, "{actual}");
}

#[test]
fn invalid_mission_is_rejected_with_cause() {
    for (fields, expected_cause) in [
        ("arena: (obstacles: [Circle(x: 10, y: 100, radius: 3)])", "blocks the start position at 10, 100"),
        ("arena: (obstacles: [Circle(x: 90, y: 100, radius: -3)])", "item 1 has a value out of range"),
        ("arena: (obstacles: [Square(x: 1)])", "line 1"),
        ("arena: (height: 13), mav: (count: 1)", "arena.height: the MAVs do not fit the arena; it must be at least 14"),
        ("mav: (start_jitter: 6)", "at most mav.radius (5.00), not 6.00"),
        ("ground: (value: 0)", "the total value of all cells is 0"),
        ("start: (formation: Scattered, area: [Circle(x: 9, y: 9, radius: 9)])", "do not fit start.area"),
        (
            "start: (formation: Corner, area: [Rect(x: 900, y: 900, width: 9, height: 9)])",
            "start.area: it lies outside the arena",
        ),
        ("evolution: (roles: 10)", "9 MAVs cannot fill 10 roles"),
    ] {
        let message = Scene::from_ron(&format!("Swarm({fields})")).unwrap_err().to_string();
        assert!(message.contains(expected_cause), "{message}");
    }
}

#[test]
fn shapes_round_trip_through_scene_and_run_files() {
    let mut scene = parse_scene("evolution: (generations: 2)");
    let mut run = finish_run(Run::new(scene.clone(), 1).unwrap());
    scene
        .set("arena.obstacles", "[Rect(x: 80.5, y: 20, width: 10, height: 30), Circle(x: 150, y: 150, radius: 0.1)]")
        .unwrap();
    scene.set("ground.zones", "[(area: Circle(x: 50, y: 50, radius: 9), value: 15)]").unwrap();
    assert_eq!(Scene::from_ron(&scene.to_ron()).unwrap(), scene);

    run.change_scene(scene.clone()).unwrap();
    let directory = tempfile::tempdir().unwrap();
    run.save(&directory.path().join("run.ron")).unwrap();
    assert_eq!(*Run::open(directory.path()).unwrap().scene(), scene);
}

#[test]
fn transfer_scores_saved_rules_in_every_mission() {
    let directory = TestDirectory::new();
    directory.write_file("team.ron", r#"Rules(rules: [["11111111 fly 0"], ["11111111 hover 0"]])"#);
    let report = directory.get_json("transfer team.ron");
    let missions = report["missions"].as_array().unwrap();
    let corner_row = missions.iter().find(|row| row["mission"] == "corner").unwrap();
    assert_eq!(missions.len(), 8);
    assert_eq!(
        corner_row["scores"][0]["mean"],
        directory.get_json("score team.ron --scene corner --trials 400")["score"]
    );
}
