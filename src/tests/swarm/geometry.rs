//! Contact, sonar beams, start areas and mirror symmetry, compared with results derived from geometry.

use glam::Vec2;
use itertools::iproduct;
use proptest::{collection::vec, prelude::*, sample::select};

use super::parse_scene;
use crate::{
    Cancel, Key,
    evolve::Scene,
    swarm::{Action, Flight, Gene, Intervention, Rule, RuleSet, Score, Shape, TickPoint, Zone},
    tests::fixtures::create_proptest_config,
};

const FLY: &str = "######## fly 0";
const HOVER: &str = "######## hover 0";

fn score_rules(scene: &Scene, rules: &[&str], trial_count: u32) -> Score {
    scene.world().unwrap().score(&RuleSet::parse(rules).unwrap(), 1, trial_count)
}

/// Records a flight in which each MAV starts at its given position, facing east, and has one rule.
fn record_from_positions(mut scene: Scene, mavs: &[([f32; 2], &str)]) -> Flight {
    (scene.mav.count, scene.mav.start_jitter) = (mavs.len() as u32, 0.0);
    let (world, cancel) = (scene.world().unwrap(), Cancel::default());
    let roles: Vec<RuleSet> = mavs.iter().map(|(_, rule)| RuleSet::parse([rule]).unwrap()).collect();
    let mut flight = world.record_flight(&roles, Key(1), &cancel).unwrap();
    for (mav_index, (position, _)) in mavs.iter().enumerate() {
        let intervention = Intervention { step: 0, mav_index, destination: Some(TickPoint::from_units(*position)) };
        flight = world.apply_intervention(&flight, intervention, &cancel).unwrap();
    }
    flight
}

fn list_survivors(flight: &Flight) -> Vec<bool> {
    flight.get_frame(flight.step_count()).iter().map(|mav| mav.is_alive).collect()
}

/// One-step scenes at speed 100 and radius 1, whose coordinates have 16 and 32 bits.
fn create_fast_scenes(obstacles: &str) -> [Scene; 2] {
    [150, 9000].map(|side| {
        parse_scene(&format!(
            "arena: (width: {side}, height: {side}, obstacles: [{obstacles}]), trial: (steps: 1, cell: 50), \
             mav: (count: 1, speed: 100, radius: 1, start_jitter: 0)"
        ))
    })
}

#[test]
fn thin_obstacle_stops_mavs_at_any_speed() {
    for (width, speed, radius) in iproduct!([150, 600], [2, 5, 10, 20, 47, 100], [0.1, 5.0]) {
        let scene = parse_scene(&format!(
            "arena: (width: {width}, obstacles: [Rect(x: 60, y: 0, width: 0.001, height: 200)]), \
             ground: (value: 0, zones: [(area: Rect(x: 100, y: 0, width: 100, height: 200), value: 1)]), \
             mav: (speed: {speed}, radius: {radius}, start_jitter: 0.1), trial: (sample_every: 1)"
        ));
        for rules in [&[FLY][..], &[FLY, "######## fly 45", "######## fly 315"]] {
            assert_eq!(score_rules(&scene, rules, 40).mean, 0.0, "width {width}, speed {speed}, radius {radius}");
        }
    }
}

#[test]
fn crashed_mav_stops_at_point_of_contact() {
    for (obstacle, start_y, expected_x) in [
        ("Rect(x: 60, y: 40, width: 0.01, height: 20)", 50.0, 59.0),
        ("Rect(x: 60, y: 40, width: 0.01, height: 20)", 60.6, 59.2),
        ("Circle(x: 60, y: 50, radius: 4)", 53.0, 56.0),
        // Tangent paths touch nothing.
        ("Rect(x: 60, y: 40, width: 0.01, height: 20)", 61.0, 120.0),
        ("Circle(x: 60, y: 50, radius: 4)", 55.0, 120.0),
    ] {
        for scene in create_fast_scenes(obstacle) {
            let mav = record_from_positions(scene, &[([20.0, start_y], FLY)]).get_frame(1)[0];
            assert!((mav.position.to_units()[0] - expected_x).abs() < 0.02, "{obstacle}: {mav:?}");
            assert_eq!(mav.is_alive, expected_x == 120.0, "{obstacle}");
        }
    }
    let [small_scene, _] = create_fast_scenes("");
    assert_eq!(
        record_from_positions(small_scene, &[([120.0, 20.0], FLY)]).get_frame(1)[0].position.to_units(),
        [149.0, 20.0]
    );
}

#[test]
fn diagonal_path_touches_corner_only_within_radius() {
    // The path y = x − 10 + offset passes the corner (60, 50) at a distance of offset / √2.
    for (offset, survives) in [(1.40, false), (1.43, true)] {
        for scene in create_fast_scenes("Rect(x: 60, y: 30, width: 20, height: 20)") {
            let flight = record_from_positions(scene, &[([30.0, 20.0 + offset], "######## fly 45")]);
            assert_eq!(list_survivors(&flight), [survives], "{offset}");
        }
    }
}

#[test]
fn fast_mavs_collide_only_when_they_meet() {
    let (fly_west, fly_north) = ("######## fly 180", "######## fly 90");
    let first = ([20.0, 60.0], FLY);
    for (others, expected) in [
        (&[([130.0, 60.0], fly_west)][..], &[false, false][..]),
        (&[([130.0, 61.9], fly_west)], &[false, false]),
        (&[([130.0, 62.0], fly_west)], &[true, true]),
        // The paths cross at the same time, and at different times.
        (&[([60.0, 20.0], fly_north)], &[false, false]),
        (&[([70.0, 20.0], fly_north)], &[true, true]),
        // One follows the other.
        (&[([23.0, 60.0], FLY)], &[true, true]),
        // A destroyed MAV does not continue to the next one.
        (&[([50.0, 60.0], HOVER), ([90.0, 60.0], HOVER)], &[false, false, true]),
        // It touches two at the same time.
        (&[([50.0, 61.5], HOVER), ([50.0, 58.5], HOVER)], &[false, false, false]),
    ] {
        for scene in create_fast_scenes("") {
            assert_eq!(
                list_survivors(&record_from_positions(scene, &[&[first], others].concat())),
                expected,
                "{others:?}"
            );
        }
    }
}

#[test]
fn obstacle_shields_mav_behind_it() {
    for speed in [5, 100] {
        let scene = parse_scene(&format!(
            "arena: (obstacles: [Rect(x: 60, y: 0, width: 0.1, height: 200)]), mav: (speed: {speed})"
        ));
        assert_eq!(
            list_survivors(&record_from_positions(scene, &[([54.0, 20.0], FLY), ([65.2, 20.0], HOVER)])),
            [false, true]
        );
    }
}

#[test]
fn sonar_detects_obstacle_at_distance_of_first_contact() {
    // From (100, 100), with radius 5: the obstacle, the sonar, and the distance that the body can travel along it.
    for (obstacle, sonar, distance) in [
        ("Circle(x: 400, y: 390, radius: 300)", 0, 300.0 - (305.0f64.powi(2) - 290.0f64.powi(2)).sqrt()),
        ("Circle(x: 150, y: 112, radius: 8)", 0, 45.0),
        ("Circle(x: 103, y: 60, radius: 0.001)", 6, 36.0),
        ("Circle(x: 60, y: 140, radius: 10)", 3, 40.0 * 2f64.sqrt() - 15.0),
        ("Circle(x: 400, y: 400, radius: 380)", 1, 300.0 * 2f64.sqrt() - 385.0),
        ("Rect(x: 130, y: 130, width: 9, height: 9)", 1, 30.0 * 2f64.sqrt() - 5.0),
        ("Rect(x: 130, y: 20, width: 1, height: 99)", 7, 25.0 * 2f64.sqrt()),
        ("Rect(x: 50, y: 104, width: 10, height: 9)", 4, 37.0),
        // Only the corners of a bounding box would be met.
        ("Rect(x: 130, y: 113, width: 9, height: 9)", 1, f64::INFINITY),
        ("Circle(x: 104, y: 114.5, radius: 9)", 0, f64::INFINITY),
    ] {
        let mut scene = parse_scene(&format!("arena: (width: 900, height: 900, obstacles: [{obstacle}])"));
        for (range, is_detected) in [(distance.min(99.0) - 0.05, false), (distance + 0.05, true)] {
            scene.mav.sonar_range = range;
            if range.is_finite() {
                let mav = record_from_positions(scene.clone(), &[([100.0, 100.0], HOVER)]).get_frame(0)[0];
                assert_eq!(
                    (mav.is_alive, mav.reading.detects(sonar)),
                    (true, is_detected),
                    "{obstacle} at range {range}"
                );
            }
        }
    }
}

#[test]
fn obstacle_outside_arena_changes_nothing() {
    let rules = ["0####### fly 0", "1####### hover 45"];
    let scene = parse_scene("arena: (obstacles: [Rect(x: 200, y: 0, width: 9, height: 200)])");
    assert_eq!(score_rules(&scene, &rules, 100), score_rules(&Scene::default(), &rules, 100));
}

#[test]
fn circular_start_area_contains_every_mav() {
    // The second swarm fits only with bodies that extend beyond the circle.
    for ((count, radius, margin), formation) in
        iproduct!([(9, 50.0, 5.0), (5, 30.0, 0.0)], ["Wall", "Corner", "Scattered"])
    {
        let scene = parse_scene(&format!(
            "mav: (count: {count}), trial: (steps: 1), \
             start: (formation: {formation}, area: [Circle(x: 90, y: 110, radius: {radius})])"
        ));
        let (world, rules) = (scene.world().unwrap(), RuleSet::standing_still());
        for key in 0..200 {
            for mav in world.record_flight(&rules, Key(key), &Cancel::default()).unwrap().get_frame(1) {
                let distance = Vec2::from(mav.position.to_units()).distance(Vec2::new(90.0, 110.0));
                assert!(mav.is_alive && distance <= radius - margin + 0.001, "{formation} in radius {radius}: {mav:?}");
            }
        }
    }
}

fn assert_equal_within_margins(first: Score, second: Score) {
    let margin = first.margin.unwrap() + second.margin.unwrap();
    assert!((first.mean - second.mean).abs() <= margin, "{first:?}, {second:?}");
}

#[test]
fn mirrored_rules_score_equally_among_symmetric_obstacles() {
    let scene = parse_scene(
        "arena: (obstacles: [Circle(x: 100, y: 100, radius: 20), Rect(x: 50, y: 40, width: 10, height: 120)]), \
         ground: (patrol: 6), mav: (count: 4), trial: (steps: 300)",
    );
    let left = ["100####1 fly 90", "1#1#1#10 fly 0", "00####1# fly 0", "##001110 hover 90"];
    let right = ["11####00 fly 270", "101#1#1# fly 0", "0#1####0 fly 0", "#011100# hover 270"];
    assert_equal_within_margins(score_rules(&scene, &left, 20_000), score_rules(&scene, &right, 20_000));
}

#[test]
fn scattered_start_favours_no_side() {
    // Five MAVs use five of the nine patches.
    let [south_west, others @ ..] = [(0, 0), (140, 0), (0, 140), (140, 140)].map(|(x, y)| {
        let scene = parse_scene(&format!(
            "start: (formation: Scattered), mav: (count: 5), trial: (steps: 1), \
             ground: (value: 0, zones: [(area: Rect(x: {x}, y: {y}, width: 60, height: 60), value: 1)])"
        ));
        score_rules(&scene, &[HOVER], 10_000)
    });
    for other in others {
        assert_equal_within_margins(south_west, other);
    }
}

/// A shape on a grid of quarter units, where rounding ties are frequent, and its north-south mirror image.
fn generate_mirrored_shapes(height: f32) -> impl Strategy<Value = [Shape; 2]> {
    (any::<bool>(), [160..600u16, 0..320, 1..160, 1..160]).prop_map(move |(is_circle, quarters)| {
        let [x, y, width, length] = quarters.map(|quarters| f32::from(quarters) / 4.0);
        if is_circle {
            [y, height - y].map(|y| Shape::Circle { x, y, radius: width / 2.0 })
        } else {
            [y, height - y - length].map(|y| Shape::Rect { x, y, width, height: length })
        }
    })
}

/// A scene without start jitter, and its north-south mirror image.
fn generate_mirrored_scenes() -> impl Strategy<Value = [Scene; 2]> {
    select(vec![121.0f32, 200.0, 300.0]).prop_flat_map(|height| {
        let generate_shapes = || vec(generate_mirrored_shapes(height), 0..4);
        let lengths =
            (select(vec![1.0, 2.0, 7.5, 25.0]), select(vec![20.0, 50.0, 250.0]), select(vec![2.0, 3.125, 7.0]));
        (generate_shapes(), generate_shapes(), 1..8u32, lengths).prop_map(
            move |(obstacles, zones, count, (speed, sonar_range, cell))| {
                [0, 1].map(|side| {
                    let mut scene = Scene::default();
                    (scene.arena.height, scene.trial.cell, scene.mav.match_threshold) = (height.into(), cell, 8);
                    (scene.mav.count, scene.mav.radius, scene.mav.start_jitter) = (count, 3.0, 0.0);
                    (scene.mav.speed, scene.mav.sonar_range) = (speed, sonar_range);
                    let zones = (2..).zip(&zones).map(|(value, areas)| Zone { area: areas[side].clone(), value });
                    scene.ground.zones = zones.collect::<Vec<_>>().try_into().unwrap();
                    let obstacles = obstacles.iter().map(|shapes| shapes[side].clone());
                    scene.arena.obstacles = obstacles.collect::<Vec<_>>().try_into().unwrap();
                    scene
                })
            },
        )
    })
}

proptest! {
    #![proptest_config(create_proptest_config(400))]

    /// There is one rule for each reading, so no tie is drawn.
    #[test]
    fn mirrored_scene_has_identical_score(
        scenes in generate_mirrored_scenes(),
        turns in vec(prop_oneof![Just(0), 0..8u8], 256),
    ) {
        let [original, mirrored] = [(scenes[0].clone(), 1), (scenes[1].clone(), 7)].map(|(scene, sign)| {
            let rules = turns.iter().enumerate().map(|(reading, turn)| {
                let select_gene = |sonar| [Gene::Clear, Gene::Blocked][reading >> (sonar * sign % 8) & 1];
                Rule::new(std::array::from_fn(select_gene), Action { turn: turn * sign as u8 % 8, flies: true })
            });
            scene.world().unwrap().score(&RuleSet::try_from(rules.collect::<Vec<_>>()).unwrap(), 1, 1)
        });
        prop_assert_eq!(original, mirrored);
    }
}
