//! The disaster's models of injury, debris and difficulty, and its independence of the dispatcher.

use std::cmp::Ordering;

use geo::Intersects;
use glam::Vec2;
use proptest::prelude::*;

use super::{
    fixtures::{create_proptest_config, get_sample_path},
    map_fixtures::{create_small_city_strategy, open_built_in_city},
};
use crate::{
    Cancel,
    city::{BuildingId, NodeId, Road, Streets},
    rescue::{
        CityScene, Recording, Tally,
        disaster::{Disaster, DisasterRules, Health, InitialState, InjuryKind, Person},
        dispatch::{Method, estimate_death_cycle},
    },
    study::DisasterMeasures,
};

/// The health at the end of each cycle from 0 until death, with the noise at its mean.
fn simulate_health(burial_damage: u32, collapse_damage: u32, fire_damage: u32) -> Vec<Health> {
    let mut health = Health::default();
    let mut history = vec![health; 2];
    health.add_injury(InjuryKind::Burial, burial_damage.into());
    health.add_injury(InjuryKind::Collapse, collapse_damage.into());
    health.add_injury(InjuryKind::Fire, fire_damage.into());
    while health.hp() > 0 {
        health.apply_damage(|| Health::MEAN_NOISE);
        history.push(health);
    }
    history
}

#[test]
fn health_matches_reference_table() {
    for (damages, death_cycle, expected_hp, damage_at_100) in [
        ([3, 0, 0], 377, [9718, 9150, 7118, 3721], Some(14)),
        ([15, 0, 0], 287, [9118, 7908, 4419, 0], Some(27)),
        ([100, 0, 0], 82, [4463, 0, 0, 0], None),
        ([0, 2, 0], 268, [9763, 9207, 6533, 0], Some(15)),
        ([0, 10, 0], 203, [9327, 8157, 659, 0], Some(30)),
        ([3, 2, 0], 240, [9479, 8352, 3650, 0], Some(29)),
        ([3, 10, 0], 190, [9045, 7306, 0, 0], Some(44)),
        ([15, 2, 0], 211, [8881, 7114, 954, 0], Some(42)),
        ([15, 10, 0], 173, [8446, 6061, 0, 0], Some(58)),
        ([100, 2, 0], 79, [4227, 0, 0, 0], None),
        ([100, 10, 0], 75, [3792, 0, 0, 0], None),
        ([0, 0, 5], 226, [9578, 8723, 4046, 0], Some(22)),
        ([0, 0, 20], 141, [8679, 6086, 0, 0], Some(76)),
        ([0, 0, 100], 39, [0, 0, 0, 0], None),
        ([0, 10_000, 0], 2, [0, 0, 0, 0], None),
    ] {
        let [burial_damage, collapse_damage, fire_damage] = damages;
        let history = simulate_health(burial_damage, collapse_damage, fire_damage);
        assert_eq!(history.len() - 1, death_cycle, "{damages:?}");
        assert_eq!(
            [50, 100, 200, 300].map(|cycle| history.get(cycle).map_or(0, Health::hp)),
            expected_hp,
            "{damages:?}"
        );
        assert_eq!(history.get(100).map(Health::damage), damage_at_100, "{damages:?}");
        if fire_damage == 0 && death_cycle > 20 {
            assert_eq!(
                estimate_death_cycle(history[20].hp(), history[20].damage(), 20) as usize,
                death_cycle,
                "{damages:?}"
            );
        }
    }
}

#[test]
fn unrescued_victims_in_wood_die_at_reference_rates() {
    let scene = open_built_in_city("harbour", &["cast.civilians=5000", "cast.fires=0", "quake.wood=1"]);
    let mut disaster = Disaster::new(&scene.get_disaster_city(1), scene.settings(), 1);
    for (cycle, expected) in [(100, 0.118), (200, 0.388), (300, 0.928)] {
        while disaster.cycle() < cycle {
            disaster.run_cycle(&[]);
        }
        let victims: Vec<&Person> = disaster.people().iter().filter(|person| person.was_buried).collect();
        let dead_fraction = victims.iter().filter(|person| !person.is_alive()).count() as f64 / victims.len() as f64;
        assert!((dead_fraction - expected).abs() < 0.02, "{dead_fraction} by cycle {cycle}");
    }
}

#[test]
fn debris_thresholds_match_2004_rules() {
    let create_road = |lane_count| Road::new([NodeId::new(0), NodeId::new(1)], 10_000, 6000, lane_count);
    assert_eq!([1, 2, 3].map(|lane_count| create_road(lane_count).min_blocking_debris_mm), [3000, 4500, 5000]);
    let clearing_rate = DisasterRules::ROBOCUP_2004.clearing_rate_mm2_per_cycle;
    assert_eq!(create_road(1).compute_remaining_debris(4500, clearing_rate), 2500);
    assert_eq!(create_road(1).count_clearing_cycles(4500, clearing_rate), 3);
}

#[test]
fn easy_difficulty_removes_fires_and_debris() {
    let [normal, easy] = ["difficulty=Normal", "difficulty=Easy"].map(|assignment| {
        let scene = open_built_in_city("old-town", &[assignment]);
        InitialState::generate(&scene.get_city(1), scene.settings(), 1)
    });
    assert_eq!((normal.scenario.fires.len(), easy.scenario.fires.len()), (6, 3));
    assert_eq!(normal.brokenness, easy.brokenness);
    assert!(
        easy.debris_mm.iter().zip(&normal.debris_mm).all(|(easy_mm, normal_mm)| *easy_mm == 0 || easy_mm == normal_mm)
    );
}

#[test]
fn easy_difficulty_raises_score() {
    let [normal, easy]: [Vec<Tally>; 2] = ["difficulty=Normal", "difficulty=Easy"].map(|assignment| {
        let scene = open_built_in_city("old-town", &[assignment]);
        (1..=10).map(|seed| scene.play(seed, &mut *Method::Damas.dispatcher(seed))).collect()
    });
    assert_eq!(DisasterMeasures::estimate_differences(&easy, &normal).score.sign(), Some(Ordering::Greater));
}

#[test]
fn format_1_recording_matches_its_city_file() {
    let recording = Recording::open(&get_sample_path("recording-1.ron")).unwrap();
    assert_eq!((recording.last_cycle(), recording.person_kinds.len()), (40, 9));
    assert!(!recording.decisions.is_empty());
    assert_eq!(*CityScene::open(&get_sample_path("city-1.ron"), None).unwrap().settings(), recording.settings);
}

/// The first cycle in which the fieryness of `building` changes, or `usize::MAX`.
fn find_first_fire_cycle(recording: &Recording, building: BuildingId) -> usize {
    let mut frames = recording.frames.iter();
    frames.position(|frame| frame.fire_changes.iter().any(|&(id, _)| id == building)).unwrap_or(usize::MAX)
}

fn assert_same_disaster(first: &Recording, second: &Recording) {
    assert!(first.streets == second.streets && first.brokenness == second.brokenness);
    assert!(first.frames[..4] == second.frames[..4]);
    // While a victim is buried and not in a fire in both recordings, its HP is identical.
    for (victim, state) in first.frames[3].people.iter_enumerated().filter(|(_, state)| state.buriedness > 0) {
        let building = state.location.building().unwrap();
        let fire_cycle = find_first_fire_cycle(first, building).min(find_first_fire_cycle(second, building));
        for cycle in 3..fire_cycle.min(first.frames.len()) {
            let [first_state, second_state] = [first, second].map(|recording| &recording.frames[cycle].people[victim]);
            if first_state.buriedness == 0 || second_state.buriedness == 0 {
                break;
            }
            assert_eq!(first_state.hp, second_state.hp, "person {victim:?}, cycle {cycle}");
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(120))]

    #[test]
    fn seed_gives_every_dispatcher_same_disaster(scene in create_small_city_strategy(), seed: u64) {
        let record_disaster = |method| scene.record(seed, &method, &Cancel::default()).unwrap();
        assert_same_disaster(&record_disaster(Method::Damas), &record_disaster(Method::Fixed(1)));
    }

    #[test]
    fn generated_city_is_connected(scene in create_small_city_strategy(), seed: u64) {
        let map = scene.get_city(seed).map.clone();
        let mut is_reached = vec![false; map.nodes.len()];
        let mut frontier = vec![map.roads.raw[0].ends[0]];
        while let Some(node) = frontier.pop() {
            if !is_reached[node.index()] {
                is_reached[node.index()] = true;
                frontier.extend(map.iter_roads_at_node(node).map(|road| map.roads[road].get_other_end(node)));
            }
        }
        prop_assert!(!is_reached.contains(&false) && map.buildings.len() > 10);
    }

    #[test]
    fn generated_buildings_intersect_nothing(scene in create_small_city_strategy(), seed: u64) {
        assert_buildings_intersect_nothing(&scene.get_city(seed).map);
    }
}

fn assert_buildings_intersect_nothing(streets: &Streets) {
    let to_coordinates = |point: Vec2| point.as_dvec2().to_array();
    let mut roads = Vec::new();
    for road in &streets.roads {
        let [start, end] = road.ends.map(|node| to_coordinates(streets.nodes[node]));
        roads.push(geo::Line::new(start, end));
    }
    let mut polygons: Vec<geo::Polygon> = Vec::new();
    for building in &streets.buildings {
        let polygon = geo::Polygon::new(building.outline_m.iter().copied().map(to_coordinates).collect(), Vec::new());
        assert!(!polygons.iter().any(|other| other.intersects(&polygon)));
        assert!(!roads.iter().any(|road| road.intersects(&polygon)));
        polygons.push(polygon);
    }
}
