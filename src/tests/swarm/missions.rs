//! Obstacles, sonar errors and start formations in recorded flights, and evolution in the built-in scenes.

use super::{parse_scene, record_trial};
use crate::{
    Key,
    evolve::{BUILT_IN_SCENES, Run, Scene},
    swarm::{MavState, RuleSet},
    tests::fixtures::finish_run,
};

#[test]
fn obstacle_is_sensed_at_sonar_range_and_destroys_mav_on_contact() {
    // The body's radius is 5, and the rectangle's corner is 3 to the side, so contact begins beyond x = 96 and x = 95.
    for (obstacle, contact_x, first_echo_x) in [
        ("Rect(x: 100, y: 103, width: 10, height: 10)", 96.0, 48.0),
        ("Circle(x: 110, y: 100, radius: 10)", 95.0, 46.0),
    ] {
        let scene = parse_scene(&format!("arena: (obstacles: [{obstacle}]), mav: (count: 1, start_jitter: 0)"));
        let flight = record_trial(&scene, &RuleSet::parse(["######## fly 0"]).unwrap(), Key(1));
        let find_first_x = |predicate: fn(&MavState) -> bool| {
            (0..150).map(|step| flight.get_frame(step)[0]).find(predicate).unwrap().position.to_units()[0]
        };
        // The sonar's range is 50, and each step ends at an even value of x.
        assert_eq!(find_first_x(|mav| mav.reading.detects(0)), first_echo_x, "{obstacle}");
        assert!((find_first_x(|mav| !mav.is_alive) - contact_x).abs() < 0.01, "{obstacle}");
    }
}

#[test]
fn sonar_errors_occur_independently_at_configured_rate() {
    // One MAV in the centre of the arena, where nothing is in range.
    let scene = parse_scene(
        "mav: (count: 1, start_jitter: 0, sonar_error: 0.1), trial: (steps: 5000), \
         start: (area: [Rect(x: 90, y: 0, width: 100, height: 200)])",
    );
    let flight = record_trial(&scene, &RuleSet::standing_still(), Key(1));
    let measure_frequency = |predicate: &dyn Fn(u8) -> bool| {
        (0..5000).filter(|&step| predicate(flight.get_frame(step)[0].reading.0)).count() as f64 / 5000.0
    };
    assert!((0..8).all(|sonar| (measure_frequency(&|bits| bits >> sonar & 1 == 1) - 0.1).abs() < 0.015));
    assert!((measure_frequency(&|bits| bits == 0) - 0.9f64.powi(8)).abs() < 0.02);
}

#[test]
fn formations_start_inside_area_without_contact() {
    let obstacles = "arena: (obstacles: [Circle(x: 120, y: 110, radius: 12)])";
    for (formation, expected_heading_count, expects_eastern_start) in
        [("Wall", 1, false), ("Corner", 1, false), ("Scattered", 8, true)]
    {
        let scene = parse_scene(&format!(
            "{obstacles}, start: (formation: {formation}, area: [Rect(x: 50, y: 60, width: 140, height: 120)])"
        ));
        let rules = RuleSet::standing_still();
        let states: Vec<_> =
            (0..300).flat_map(|key| record_trial(&scene, &rules, Key(key)).get_frame(1).to_vec()).collect();
        let is_inside = |[x, y]: [f32; 2]| (50.0..=190.0).contains(&x) && (60.0..=180.0).contains(&y);
        assert!(states.iter().all(|mav| mav.is_alive && is_inside(mav.position.to_units())), "{formation}");
        let heading_count = (0..8).filter(|&heading| states.iter().any(|mav| mav.heading == heading)).count();
        let max_x = states.iter().map(|mav| mav.position.to_units()[0]).fold(0.0, f32::max);
        assert_eq!((heading_count, max_x > 170.0), (expected_heading_count, expects_eastern_start), "{formation}");
    }
}

#[test]
fn evolution_improves_on_generation_0_in_every_built_in_scene() {
    for built_in in BUILT_IN_SCENES {
        let mut scene = Scene::from_ron(built_in.text).unwrap();
        scene.evolution.generations = scene.evolution.generations.min(if scene.mav.count > 100 { 15 } else { 40 });
        let run = finish_run(Run::new(scene, 1).unwrap());
        let [first, last] =
            [run.champion_of(0), run.champion()].map(|champion| champion.unwrap().fresh_score.interval().unwrap());
        assert!(last[0] > 1.05 * first[1], "{}: from {first:?} to {last:?}", built_in.name);
    }
}
