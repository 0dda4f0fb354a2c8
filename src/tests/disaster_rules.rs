//! Every cycle of an episode obeys its `DisasterRules`, both those of 2004 and others.

use proptest::prelude::*;

use super::{
    fixtures::create_proptest_config,
    map_fixtures::{create_small_city_strategy, open_built_in_city},
};
use crate::{
    city::{City, Location, PersonKind, RoadId},
    rescue::{
        Episode, Tally,
        disaster::{Disaster, DisasterCity, DisasterRules, Person, RadioLimits, Station},
        dispatch::{Dispatcher, Method},
    },
};

/// Rules in which every value differs from that of 2004.
const ALTERNATIVE_RULES: DisasterRules = DisasterRules {
    first_active_cycle: 10,
    platoon_speed_mm_per_cycle: 80_000,
    civilian_speed_mm_per_cycle: 70_000,
    clearing_rate_mm2_per_cycle: 5_000_000,
    sight_range_m: 25.0,
    hearing_range_m: 1.0,
    fire_visibility_m_per_cycle: 40.0,
    hose_range_m: 15.0,
    radiation_range_m: 5.0,
    tank_capacity_litres: 4000,
    spray_rate_litres_per_cycle: 500,
    refill_rate_litres_per_cycle: 700,
    radio: RadioLimits { max_message_bytes: 40, platoon_message_limit: 2, centre_messages_per_platoon: 1 },
};

/// An episode in which all three kinds of platoon have work.
fn start_episode(rules: DisasterRules) -> Episode {
    let scene = open_built_in_city("harbour", &["cast.fires=10", "cycles=150"]);
    Episode::new(&DisasterCity::new(City::generate(&scene.settings().layout, 1), rules), scene.settings(), 1)
}

/// The extreme values that occurred in an episode.
#[derive(Debug, Default)]
struct EpisodeExtremes {
    first_platoon_move_cycle: Option<u32>,
    max_platoon_distance_m: f32,
    max_water_litres: u32,
    max_sprayed_litres: u32,
    max_refilled_litres: u32,
    max_message_bytes: usize,
    /// Whether the debris of some road fell by exactly the work of one platoon, without reaching 0.
    has_exact_clearing: bool,
}

/// Plays `episode` to its end, asserting that every cycle obeys its rules.
fn play_and_check(mut episode: Episode, dispatcher: &mut dyn Dispatcher) -> EpisodeExtremes {
    let mut extremes = EpisodeExtremes::default();
    loop {
        let previous_people = episode.disaster().people().raw.clone();
        let previous_debris_mm = episode.disaster().debris_mm().raw.clone();
        if !episode.run_cycle(dispatcher) {
            return extremes;
        }
        check_movement(&previous_people, episode.disaster(), &mut extremes);
        check_people(&previous_people, episode.disaster());
        check_water(&previous_people, episode.disaster(), &mut extremes);
        check_debris(&previous_debris_mm, episode.disaster(), &mut extremes);
        check_radio(&episode, &mut extremes);
    }
}

fn check_movement(previous_people: &[Person], disaster: &Disaster, extremes: &mut EpisodeExtremes) {
    let (map, rules) = (disaster.map(), disaster.map().rules());
    for (previous, current) in previous_people.iter().zip(disaster.people()) {
        if previous.carrier.is_some() {
            continue;
        }
        let mut path = vec![map.get_position(previous.location)];
        path.extend(current.track.nodes.iter().map(|&node| map.nodes[node]));
        path.push(map.get_position(current.location));
        let distance_m: f32 = path.array_windows().map(|[from, to]| from.distance(*to)).sum();
        let is_platoon = current.kind.is_platoon();
        let max_distance_mm =
            if is_platoon { rules.platoon_speed_mm_per_cycle } else { rules.civilian_speed_mm_per_cycle };
        assert!(distance_m <= max_distance_mm as f32 / 1000.0 + 0.5, "{:?} moved {distance_m} m", current.kind);

        let has_moved = previous.location != current.location;
        assert!(!has_moved || previous.is_alive() && previous.buriedness == 0);
        for &[from, to] in current.track.nodes.array_windows() {
            let is_open_connection = |id: RoadId| {
                map.roads[id].get_other_end(from) == to && !map.roads[id].is_blocked_by(disaster.debris_mm()[id])
            };
            assert!(
                map.iter_roads_at_node(from).any(is_open_connection),
                "no open road from node {from:?} to node {to:?}"
            );
        }
        if has_moved && let Location::Building(building) = current.location {
            assert!(map.buildings[building].entrances.contains(current.track.nodes.last().unwrap()));
        }
        if has_moved && is_platoon {
            assert!(disaster.cycle() >= rules.first_active_cycle);
            extremes.first_platoon_move_cycle.get_or_insert(disaster.cycle());
            extremes.max_platoon_distance_m = extremes.max_platoon_distance_m.max(distance_m);
        }
    }
}

fn check_people(previous_people: &[Person], disaster: &Disaster) {
    let people = disaster.people();
    assert_eq!(people.len(), previous_people.len());
    for ((id, person), previous) in people.iter_enumerated().zip(previous_people) {
        let carriers: Vec<_> = people.keys().filter(|&other| people[other].passenger == Some(id)).collect();
        assert_eq!(carriers, Vec::from_iter(person.carrier));
        if let Some(carrier) = person.carrier {
            assert!(people[carrier].location == person.location && person.buriedness == 0);
        }
        assert!(person.kind == previous.kind && person.health.hp() <= previous.health.hp());
        let ambulance_count = people
            .iter()
            .filter(|other| other.kind == PersonKind::Ambulance && other.location == person.location)
            .count();
        assert!(previous.buriedness.saturating_sub(person.buriedness) as usize <= ambulance_count);
    }
}

fn check_water(previous_people: &[Person], disaster: &Disaster, extremes: &mut EpisodeExtremes) {
    for (previous, current) in previous_people.iter().zip(disaster.people()) {
        let (previous_litres, current_litres) = (previous.water_litres, current.water_litres);
        extremes.max_water_litres = extremes.max_water_litres.max(current_litres);
        extremes.max_sprayed_litres = extremes.max_sprayed_litres.max(previous_litres.saturating_sub(current_litres));
        extremes.max_refilled_litres = extremes.max_refilled_litres.max(current_litres.saturating_sub(previous_litres));
    }
    let rules = disaster.map().rules();
    assert!(extremes.max_water_litres <= rules.tank_capacity_litres);
    assert!(extremes.max_sprayed_litres <= rules.spray_rate_litres_per_cycle);
    assert!(extremes.max_refilled_litres <= rules.refill_rate_litres_per_cycle);
}

fn check_debris(previous_debris_mm: &[u32], disaster: &Disaster, extremes: &mut EpisodeExtremes) {
    let clearing_rate = disaster.map().rules().clearing_rate_mm2_per_cycle;
    for (id, &current_mm) in disaster.debris_mm().iter_enumerated() {
        let previous_mm = previous_debris_mm[id.index()];
        assert!(current_mm <= previous_mm);
        if 0 < current_mm && current_mm < previous_mm {
            extremes.has_exact_clearing |=
                current_mm == disaster.map().roads[id].compute_remaining_debris(previous_mm, clearing_rate);
        }
    }
}

fn check_radio(episode: &Episode, extremes: &mut EpisodeExtremes) {
    let (radio, people) = (episode.radio(), episode.disaster().people());
    let limits = episode.disaster().map().rules().radio;
    for (_, message) in radio.iter_messages() {
        let mut buffer = [0; 1024];
        let byte_count: usize =
            message.tokens().iter().map(|token| postcard::to_slice(token, &mut buffer).unwrap().len()).sum();
        assert!(byte_count <= limits.max_message_bytes);
        extremes.max_message_bytes = extremes.max_message_bytes.max(byte_count);
    }

    let check_station = |station: Station, message_limit: usize| {
        assert!(radio.iter_messages().filter(|(sender, _)| *sender == station).count() <= message_limit);
        assert!(radio.receive_messages(station).count() <= message_limit);
        for &(sender, _) in radio.receive_messages(station) {
            let are_centres = matches!((sender, station), (Station::Centre(_), Station::Centre(_)));
            assert!(sender.kind() == station.kind() || are_centres, "{station:?} received from {sender:?}");
        }
    };
    for (id, platoon) in people.iter_enumerated().filter(|(_, person)| person.kind.is_platoon()) {
        check_station(Station::Platoon(platoon.kind, id), limits.platoon_message_limit);
    }
    for kind in PersonKind::PLATOONS {
        let platoon_count = people.iter().filter(|person| person.kind == kind).count();
        let message_limit = (limits.centre_messages_per_platoon * platoon_count).max(limits.platoon_message_limit);
        check_station(Station::Centre(kind), message_limit);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(120))]

    #[test]
    fn every_cycle_obeys_2004_rules(scene in create_small_city_strategy(), seed: u64, team_size in 1..9u32) {
        play_and_check(scene.start_episode(seed), &mut *Method::Fixed(team_size).dispatcher(seed));
    }
}

#[test]
fn scene_uses_2004_limits() {
    let rules = *open_built_in_city("harbour", &[]).get_disaster_city(1).map().rules();
    assert_eq!((rules.platoon_speed_mm_per_cycle, rules.civilian_speed_mm_per_cycle), (333_000, 50_000));
    let expected = RadioLimits { max_message_bytes: 256, platoon_message_limit: 4, centre_messages_per_platoon: 2 };
    assert_eq!(rules.radio, expected);
}

#[test]
fn episode_reaches_limits_of_alternative_rules() {
    let extremes = play_and_check(start_episode(ALTERNATIVE_RULES), &mut *Method::Damas.dispatcher(1));
    assert_eq!(extremes.first_platoon_move_cycle, Some(10));
    assert_eq!(
        (extremes.max_water_litres, extremes.max_sprayed_litres, extremes.max_refilled_litres),
        (4000, 500, 700)
    );
    assert!(extremes.has_exact_clearing);
    // Whole roads and whole tokens seldom add up to a limit exactly.
    assert!(extremes.max_platoon_distance_m > 60.0 && extremes.max_message_bytes > 30, "{extremes:?}");
}

/// The tally of each cycle, and every person's location in it.
fn trace_episode(rules: DisasterRules) -> Vec<(Tally, Vec<Location>)> {
    let mut episode = start_episode(rules);
    let mut dispatcher = Method::Damas.dispatcher(1);
    let mut trace = Vec::new();
    while episode.run_cycle(&mut *dispatcher) {
        let disaster = episode.disaster();
        trace.push((disaster.compute_tally(), disaster.people().iter().map(|person| person.location).collect()));
    }
    trace
}

#[test]
fn each_rule_changes_episode() {
    let baseline = trace_episode(DisasterRules::ROBOCUP_2004);
    assert!(trace_episode(DisasterRules::ROBOCUP_2004) == baseline);
    macro_rules! assert_change {
        ($($field:ident).+) => {
            let mut rules = DisasterRules::ROBOCUP_2004;
            rules.$($field).+ = ALTERNATIVE_RULES.$($field).+;
            assert!(trace_episode(rules) != baseline, "{} has no effect", stringify!($($field).+));
        };
    }
    assert_change!(first_active_cycle);
    assert_change!(platoon_speed_mm_per_cycle);
    assert_change!(civilian_speed_mm_per_cycle);
    assert_change!(clearing_rate_mm2_per_cycle);
    assert_change!(sight_range_m);
    assert_change!(hearing_range_m);
    assert_change!(fire_visibility_m_per_cycle);
    assert_change!(hose_range_m);
    assert_change!(radiation_range_m);
    assert_change!(tank_capacity_litres);
    assert_change!(spray_rate_litres_per_cycle);
    assert_change!(refill_rate_litres_per_cycle);
    assert_change!(radio.max_message_bytes);
    assert_change!(radio.platoon_message_limit);
    assert_change!(radio.centre_messages_per_platoon);
}
