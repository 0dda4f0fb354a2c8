//! Warnings about mission settings and shapes that have no effect.

use super::parse_scene;
use crate::evolve::{BUILT_IN_SCENES, Scene};

#[test]
fn list_warnings_names_key_and_reason() {
    let (small, large) = ("Circle(x: 100, y: 100, radius: 9)", "Rect(x: 90, y: 90, width: 20, height: 20)");
    let whole_arena = "Circle(x: 100, y: 100, radius: 150)";
    for (fields, key, reason) in [
        ("arena: (obstacles: [Rect(x: 500, y: 500, width: 9, height: 9)])", "arena.obstacles: item 1", "outside"),
        // Only its bounding box reaches the arena.
        ("arena: (obstacles: [Circle(x: 240, y: 240, radius: 50)])", "arena.obstacles: item 1", "outside"),
        (&format!("arena: (obstacles: [{small}, {large}])"), "arena.obstacles: item 1", "inside item 2"),
        (&format!("arena: (obstacles: [{small}, {small}])"), "arena.obstacles: item 2", "inside item 1"),
        ("ground: (zones: [(area: Circle(x: 900, y: 9, radius: 9), value: 5)])", "ground.zones: item 1", "outside"),
        ("ground: (zones: [(area: Circle(x: 150, y: 150, radius: 2), value: 15)])", "ground.zones: item 1", "no cell"),
        (&format!("ground: (zones: [(area: {small}, value: 1)])"), "ground.zones: item 1", "equals ground.value"),
        (
            &format!("ground: (zones: [(area: {small}, value: 3), (area: {large}, value: 4)])"),
            "ground.zones: item 1",
            "cover all",
        ),
        (
            &format!("arena: (obstacles: [{large}]), ground: (zones: [(area: {small}, value: 3)])"),
            "ground.zones: item 1",
            "cover all",
        ),
        (&format!("ground: (zones: [(area: {whole_arena}, value: 3)])"), "ground.zones", "the same one"),
        (&format!("ground: (value: 0, zones: [(area: {whole_arena}, value: 3)])"), "ground.value", "every cell"),
        ("ground: (value: 7)", "ground.value", "the same one"),
        ("ground: (patrol: 4), trial: (steps: 10)", "ground.patrol: has no effect,", "sample count of 1"),
        ("ground: (patrol: 20)", "ground.patrol: has no effect beyond 15", "sample count of 15"),
        (&format!("start: (area: [{whole_arena}])"), "start.area", "whole arena"),
        ("start: (area: [Circle(x: 100, y: 100, radius: 100)]), mav: (count: 90)", "start.area", "can start outside"),
        ("start: (formation: Scattered), mav: (start_jitter: 9)", "mav.start_jitter", "Scattered"),
        ("mav: (start_jitter: 0.003)", "mav.start_jitter", "rounds to 0"),
        ("mav: (speed: 0.105)", "mav.speed", "acts as 0.1015625"),
        ("mav: (sonar_range: 4)", "mav.sonar_range", "inside mav.radius"),
        ("mav: (sonar_range: 20, sonar_error: 0.5)", "mav.sonar_range", "random"),
        ("arena: (height: 150), mav: (sonar_range: 250)", "mav.sonar_range", "always reaches a wall"),
        ("mav: (surveillance_range: 0.5)", "mav.surveillance_range", "every score is 0"),
        ("mav: (surveillance_range: 900)", "mav.surveillance_range", "beyond 283"),
        ("mav: (surveillance_range: 1)", "trial.cell", "inaccurate"),
        ("mav: (surveillance_range: 150), trial: (cell: 1000)", "trial.cell", "acts as 200.00"),
        ("trial: (sample_every: 151)", "trial.sample_every", "exceeds trial.steps (150)"),
    ] {
        let warnings = parse_scene(fields).list_warnings();
        let is_expected = matches!(&warnings[..], [only] if only.starts_with(key) && only.contains(reason));
        assert!(is_expected, "{fields}: {warnings:?}");
    }
}

#[test]
fn list_warnings_ignores_effective_and_default_settings() {
    let scenes = [
        "trial: (steps: 1)",
        "trial: (sample_every: 150)",
        "start: (formation: Scattered), mav: (radius: 1)",
        "arena: (obstacles: [Circle(x: 230, y: 230, radius: 50)])",
        "ground: (value: 0, zones: [(area: Circle(x: 99, y: 99, radius: 50), value: 1)])",
        // The second zone restores ground.value inside the first.
        "ground: (zones: [(area: Circle(x: 99, y: 99, radius: 50), value: 5), \
         (area: Circle(x: 99, y: 99, radius: 9), value: 1)])",
    ];
    let built_in_scenes = BUILT_IN_SCENES.iter().map(|scene| Scene::from_ron(scene.text).unwrap());
    for scene in built_in_scenes.chain(scenes.map(parse_scene)) {
        assert_eq!(scene.list_warnings(), [""; 0], "{:?}", scene.to_mission());
    }
}

#[test]
fn check_measurable_rejects_range_that_reaches_no_cell() {
    // The nearest cell centre is √2 / 8 of a cell, or 0.552 units, from the middle of a quarter.
    let check_range =
        |range: f64| parse_scene(&format!("mav: (surveillance_range: {range})")).world()?.check_measurable();
    assert!(check_range(0.54).is_err() && check_range(0.56).is_ok());
}
