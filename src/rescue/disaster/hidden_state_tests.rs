//! Ground truth that no platoon has sensed cannot change the team's actions.
//!
//! Each test plays a baseline episode, and notes where the platoons were until some cycle. It then replays the episode
//! with everything outside their range altered. That range is computed here from positions alone, so that a leak in
//! `Senses` cannot hide itself.

use std::collections::HashSet;

use glam::Vec2;

use super::{Disaster, INJURY_CYCLE, InjuryKind, PersonId};
use crate::{
    city::{BuildingId, Location, PersonKind, RoadId},
    parameter::Settings,
    rescue::{CityScene, dispatch::Method},
};

/// The state is altered at the end of this cycle: after the injuries, and before the team's first observation.
const ALTERATION_CYCLE: u32 = INJURY_CYCLE + 1;
/// The number of cycles in which an observation reaches a centre, and its order a platoon, with a margin.
const REACTION_CYCLES: u32 = 10;
const LAST_CYCLE: u32 = 150;
/// The 2004 rules' range of sight.
const SIGHT_RANGE_M: f32 = 10.0;

/// A city without fires, and with a team so small that much of it stays unseen for many cycles.
fn create_scene(debris_fraction: &str) -> CityScene {
    let scene = CityScene::open("harbour".as_ref(), None).unwrap();
    let mut settings = *scene.settings();
    for (key, value) in [
        ("layout.width", "700"),
        ("layout.height", "500"),
        ("cast.ambulances", "3"),
        ("cast.fire_brigades", "3"),
        ("cast.police", "3"),
        ("cast.fires", "0"),
        ("quake.debris", debris_fraction),
    ] {
        settings.set(key, value).unwrap();
    }
    scene.with_settings(settings).unwrap()
}

/// Where the platoons have been.
#[derive(Default)]
struct PlatoonHistory {
    /// Each platoon's position at the end of each cycle.
    positions: Vec<Vec2>,
    /// The roads that a platoon entered, or at an end of which it stopped.
    touched_roads: HashSet<RoadId>,
}

impl PlatoonHistory {
    /// The history of the unaltered episode, up to the end of `last_cycle`.
    fn record_baseline(scene: &CityScene, seed: u64, last_cycle: u32) -> Self {
        let mut episode = scene.start_episode(seed);
        let mut dispatcher = Method::Damas.dispatcher(seed);
        let mut history = Self::default();
        while episode.disaster().cycle() < last_cycle {
            episode.run_cycle(&mut *dispatcher);
            let map = episode.disaster().map();
            for platoon in episode.disaster().people().iter().filter(|person| person.kind.is_platoon()) {
                history.positions.push(map.get_position(platoon.location));
                history.touched_roads.extend(&platoon.track.roads);
                if let Location::Node(node) = platoon.location {
                    history.touched_roads.extend(map.iter_roads_at_node(node));
                }
            }
        }
        history
    }

    fn has_been_within(&self, range_m: f32, target: Vec2) -> bool {
        // The centimetre allows for rounding at the boundary.
        self.positions.iter().any(|position| position.distance(target) <= range_m + 0.01)
    }
}

/// The first cycle in which the team's actions differ between the baseline and an episode to which `alter_state` is
/// applied.
fn find_first_difference(scene: &CityScene, seed: u64, alter_state: impl Fn(&mut Disaster)) -> Option<u32> {
    let (mut baseline, mut altered) = (scene.start_episode(seed), scene.start_episode(seed));
    let (mut baseline_dispatcher, mut altered_dispatcher) =
        (Method::Damas.dispatcher(seed), Method::Damas.dispatcher(seed));
    for cycle in 1..=LAST_CYCLE {
        let actions = baseline.select_actions(&mut *baseline_dispatcher);
        if altered.select_actions(&mut *altered_dispatcher) != actions {
            return Some(cycle);
        }
        baseline.finish_cycle(&actions);
        altered.finish_cycle(&actions);
        if cycle == ALTERATION_CYCLE {
            alter_state(altered.disaster_mut());
        }
    }
    None
}

/// Checks that altering the items not sensed by the end of `last_hidden_cycle` changes no action based on that cycle or
/// an earlier one. As controls, it does change a later action, and altering the other items changes an early one.
fn assert_only_sensed_items_matter<T: Copy>(
    scene: &CityScene,
    last_hidden_cycle: u32,
    list_items: impl Fn(&Disaster) -> Vec<T>,
    is_sensed: impl Fn(&Disaster, &PlatoonHistory, T) -> bool,
    alter_item: impl Fn(&mut Disaster, T),
) {
    for seed in 1..=3 {
        let history = PlatoonHistory::record_baseline(scene, seed, last_hidden_cycle);
        let find_difference = |alters_sensed_items: bool| {
            find_first_difference(scene, seed, |disaster| {
                for item in list_items(disaster) {
                    if is_sensed(disaster, &history, item) == alters_sensed_items {
                        alter_item(disaster, item);
                    }
                }
            })
        };
        let hidden_cycle = find_difference(false).expect("the altered items are sensed before LAST_CYCLE");
        assert!(hidden_cycle > last_hidden_cycle + 1, "seed {seed}: hidden state changed cycle {hidden_cycle}");
        let sensed_cycle = find_difference(true).expect("sensed items change an action");
        assert!(sensed_cycle <= last_hidden_cycle + REACTION_CYCLES, "seed {seed}: no change until {sensed_cycle}");
    }
}

#[test]
fn unseen_debris_does_not_change_actions() {
    assert_only_sensed_items_matter(
        &create_scene("0.2"),
        20,
        |disaster| disaster.map.roads.keys().collect(),
        |disaster, history, road: RoadId| {
            history.touched_roads.contains(&road)
                || history.has_been_within(SIGHT_RANGE_M, disaster.map.compute_midpoint(road))
        },
        // Blocks an open road, and clears a blocked one.
        |disaster, id| {
            let road = &disaster.map.roads[id];
            disaster.debris_mm[id] = if road.is_blocked_by(disaster.debris_mm[id]) { 0 } else { road.width_mm };
        },
    );
}

#[test]
fn unseen_victims_do_not_change_actions() {
    assert_only_sensed_items_matter(
        &create_scene("0"),
        20,
        |disaster| {
            let people = disaster.people.iter_enumerated();
            people
                .filter(|(_, person)| person.kind == PersonKind::Civilian && person.was_buried)
                .map(|(id, _)| id)
                .collect()
        },
        |disaster, history, victim: PersonId| {
            history.has_been_within(SIGHT_RANGE_M, disaster.map.get_position(disaster.people[victim].location))
        },
        // The victim was injured already and does not die of this by cycle 20, so its audible cries stay the same.
        |disaster, victim| {
            disaster.people[victim].buriedness = 0;
            disaster.people[victim].health.add_injury(InjuryKind::Burial, 20.0);
        },
    );
}

#[test]
fn distant_fires_do_not_change_actions() {
    // After 3 cycles a fire is visible from 30 m. The other 30 m allow for its spread to a neighbour.
    let range_m = 60.0;
    assert_only_sensed_items_matter(
        &create_scene("0"),
        ALTERATION_CYCLE + 3,
        |disaster| disaster.map.buildings.keys().step_by(5).collect(),
        |disaster, history, building: BuildingId| {
            history.has_been_within(range_m, disaster.map.buildings[building].position_m)
        },
        |disaster, building| disaster.fires.ignite_building(&disaster.map, building, ALTERATION_CYCLE),
    );
}
