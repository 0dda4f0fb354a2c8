//! The team's behaviour over whole disasters, and its routes through a quake's debris.

use std::{collections::HashSet, mem, sync::Arc};

use petgraph::{algo::dijkstra, graph::UnGraph};
use proptest::prelude::*;

use super::fixtures::{create_proptest_config, get_map_path};
use crate::{
    Cancel,
    city::{Location, NodeId, NodeSet, PersonKind, RoadKnowledge, RoadState, Router, RoutingMode},
    parameter::Settings,
    rescue::{
        CityScene, Episode, RescueSettings,
        disaster::{DisasterCity, DisasterRules, InitialState},
        dispatch::Method,
        recording::Recording,
        team::{Behaviour, Fact, Intent},
    },
};

/// A platoon counts as idle or oscillating only if it is so for this many consecutive cycles, because orders take a few
/// cycles to arrive, and another platoon can search a building while this one drives to it.
const WINDOW_CYCLES: usize = 5;

/// The built-in city `name`, with each key in `overrides` set to its value.
fn open_city(name: &str, overrides: &[(&str, &str)]) -> CityScene {
    let scene = CityScene::open(name.as_ref(), None).unwrap();
    let mut settings = *scene.settings();
    for (key, value) in overrides {
        settings.set(key, value).unwrap();
    }
    scene.with_settings(settings).unwrap()
}

fn record_disaster(scene: &CityScene, seed: u64, method: &Method) -> Recording {
    scene.record(seed, method, &Cancel::default()).unwrap()
}

/// Asserts that under 1% of the platoon-cycles are idle, and under 0.1% oscillate between two locations. Ambulances are
/// checked until the last decision, and the other platoons until the last building is searched.
fn assert_platoons_make_progress(scene: &CityScene) {
    let first_active_cycle = DisasterRules::ROBOCUP_2004.first_active_cycle as usize;
    let mut window_count = 0;
    let mut idle_count = 0;
    let mut oscillating_count = 0;
    for seed in 1..=5 {
        let recording = record_disaster(scene, seed, &Method::Damas);
        let frames = &recording.frames;
        let last_decision_cycle = recording.decisions.last().unwrap().cycle as usize;
        let last_search_cycle = frames
            .iter()
            .rposition(|frame| frame.learned_facts.iter().any(|fact| matches!(fact, Fact::Searched(_))))
            .unwrap();
        for (id, &kind) in recording.person_kinds.iter_enumerated().filter(|(_, kind)| kind.is_platoon()) {
            let end_cycle = if kind == PersonKind::Ambulance { last_decision_cycle } else { last_search_cycle };
            for window in frames[first_active_cycle..end_cycle].windows(WINDOW_CYCLES) {
                let states: Vec<_> = window.iter().map(|frame| &frame.people[id]).collect();
                let is_idle =
                    states.iter().all(|state| state.hp > 0 && matches!(state.intent, Intent(Behaviour::Rest, _)));
                let is_oscillating = states.array_windows().all(|[first, second, third]| {
                    third.location == first.location && third.location != second.location
                });
                window_count += 1;
                idle_count += usize::from(is_idle);
                oscillating_count += usize::from(is_oscillating);
            }
        }
    }
    let summary = format!(
        "{}: {idle_count} idle and {oscillating_count} oscillating in {window_count} platoon-cycles",
        scene.name()
    );
    println!("{summary}");
    assert!(idle_count * 100 < window_count && oscillating_count * 1000 < window_count, "{summary}");
}

#[test]
fn platoons_make_progress_in_built_in_cities() {
    for name in ["harbour", "old-town"] {
        assert_platoons_make_progress(&open_city(name, &[]));
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn platoons_make_progress_on_real_maps() {
    for name in ["legacy/Kobe", "legacy/Foligno"] {
        assert_platoons_make_progress(&CityScene::open(&get_map_path(name), None).unwrap());
    }
}

#[test]
fn team_uses_every_behaviour_and_order() {
    let scene = open_city("old-town", &[]);
    let mut behaviours = HashSet::new();
    let mut order_variants = HashSet::new();
    let mut has_late_member = false;
    for seed in 1..=6 {
        let recording = record_disaster(&scene, seed, &Method::Fixed(3));
        for person in recording.frames.iter().flat_map(|frame| &frame.people) {
            let Intent(behaviour, order) = person.intent;
            behaviours.insert(behaviour.description());
            order_variants.extend(order.as_ref().map(mem::discriminant));
        }
        for decision in &recording.decisions {
            has_late_member |= decision.team.iter().any(|&(_, order_cycle)| order_cycle > decision.cycle);
        }
    }
    // `CallForHelp` does not occur: no platoon in a generated city starts indoors, so none is buried.
    assert_eq!(behaviours.len(), 12, "{behaviours:?}");
    assert_eq!(order_variants.len(), 7, "{order_variants:?}");
    assert!(has_late_member);
}

#[test]
fn buried_platoon_calls_for_help_until_dug_out() {
    let overrides = [("cast.civilians", "0"), ("cast.fires", "0"), ("quake.debris", "0"), ("quake.wood", "1")];
    let scene = open_city("harbour", &overrides);
    let mut city = Arc::into_inner(open_city("random", &[]).get_city(1)).unwrap();
    let InitialState { mut scenario, brokenness, .. } = InitialState::generate(&city, scene.settings(), 1);
    let collapsed_building = brokenness.position(|&percent| percent == 100).unwrap();
    scenario.people.push((PersonKind::Police, Location::Building(collapsed_building)));
    city.scenario = Some(scenario);

    let mut episode = Episode::new(&DisasterCity::new(city, DisasterRules::ROBOCUP_2004), scene.settings(), 1);
    let mut dispatcher = Method::Damas.dispatcher(1);
    let mut behaviours = Vec::new();
    while episode.run_cycle(&mut *dispatcher) {
        let Intent(behaviour, _) = episode.team().iter_intents().last().unwrap();
        behaviours.push(behaviour);
    }
    behaviours.dedup();
    assert_eq!(behaviours[..3], [Behaviour::Rest, Behaviour::CallForHelp, Behaviour::SeekRefuge]);
}

/// Small generated cities of either style, with debris on up to 60% of the roads.
fn generate_small_city() -> impl Strategy<Value = CityScene> {
    (any::<bool>(), 120.0..450.0, 120.0..350.0, 0.0..0.6).prop_map(
        |(is_winding, width_m, height_m, debris_fraction)| {
            let mut settings = RescueSettings::default();
            settings.layout.width = width_m;
            settings.layout.height = height_m;
            settings.quake.debris = debris_fraction;
            if is_winding {
                settings.set("layout.style", "Winding").unwrap();
            }
            CityScene::generated("small", settings).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn route_around_debris_is_near_shortest(scene in generate_small_city(), seed: u64, ends: [prop::sample::Index; 2]) {
        let city = scene.get_city(seed);
        let map = &*city.map;
        let mut knowledge = RoadKnowledge::new(map, DisasterRules::ROBOCUP_2004.to_travel_rates());
        for (road, &debris_mm) in InitialState::generate(&city, scene.settings(), seed).debris_mm.iter_enumerated() {
            knowledge.update_road(map, road, RoadState::from_debris(debris_mm));
        }
        let [origin, target] = ends.map(|end| NodeId::new(end.index(map.nodes.len())));

        let mut graph = UnGraph::<(), u32>::default();
        let vertices: Vec<_> = map.nodes.iter().map(|_| graph.add_node(())).collect();
        for (_, road) in map.roads.iter_enumerated().filter(|&(id, _)| !knowledge.is_blocked(map, id)) {
            graph.add_edge(vertices[road.ends[0].index()], vertices[road.ends[1].index()], road.length_mm);
        }
        let min_lengths_mm = dijkstra(&graph, vertices[origin.index()], None, |edge| *edge.weight());
        let min_length_mm = min_lengths_mm.get(&vertices[target.index()]);

        let mut goal = NodeSet::new(map);
        goal.set_nodes(map, [target]);
        let route = Router::new(map).find_nearest_route(map, &knowledge, Location::Node(origin), RoutingMode::OpenRoads, &goal);
        prop_assert_eq!(route.is_some(), min_length_mm.is_some());
        if let (Some(route), Some(&min_length_mm)) = (route, min_length_mm) {
            prop_assert!(route.roads.iter().all(|&road| !knowledge.is_blocked(map, road)));
            prop_assert_eq!(route.roads.iter().fold(origin, |node, &road| map.roads[road].get_other_end(node)), target);
            let length_mm: u32 = route.roads.iter().map(|&road| map.roads[road].length_mm).sum();
            prop_assert!(f64::from(length_mm) <= 1.3 * f64::from(min_length_mm) + 1000.0);
        }
    }
}
