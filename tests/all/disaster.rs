//! Playing and recording disasters through the documented interface.

use std::fs;

use ruleswarm::{
    Cancel, Existing,
    rescue::{Recording, dispatch::Method},
};

use crate::map_fixtures::open_built_in_city;

#[test]
fn fire_destroys_most_of_city_unless_fought() {
    let compute_mean_standing_share = |assignments| {
        let scene = open_built_in_city("harbour", assignments);
        (1..=10).map(|seed| scene.play(seed, &mut *Method::Damas.dispatcher(seed)).standing_share).sum::<f64>() / 10.0
    };
    let with_brigades = compute_mean_standing_share(&[]);
    let without_brigades = compute_mean_standing_share(&["team.fire_brigades=Off"]);
    assert!(with_brigades > 0.9 && without_brigades < 0.5, "{with_brigades} {without_brigades}");
}

fn record_disaster() -> Recording {
    open_built_in_city("harbour", &["cycles=60"]).record(3, &Method::Fixed(2), &Cancel::default()).unwrap()
}

#[test]
fn recording_describes_played_disaster() {
    let recording = record_disaster();
    assert_eq!((&*recording.city, recording.seed, &*recording.dispatcher), ("harbour", 3, "fixed-2"));
    assert_eq!((recording.last_cycle(), recording.iter_tallies().len()), (60, 61));
    let expected = open_built_in_city("harbour", &["cycles=60"]).play(3, &mut *Method::Fixed(2).dispatcher(3));
    assert_eq!(recording.iter_tallies().next_back(), Some(expected));
}

#[test]
fn recording_round_trips_through_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("r.ron");
    let recording = record_disaster();
    recording.save(&path, Existing::Keep).unwrap();
    assert!(Recording::open(&path).unwrap() == recording);
}

#[test]
fn recording_with_unknown_node_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("r.ron");
    record_disaster().save(&path, Existing::Keep).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replacen("at: Node(", "at: Node(999", 1)).unwrap();
    let message = Recording::open(&path).unwrap_err().to_string();
    assert!(message.contains("r.ron: cycle 0: Node(999"), "{message}");
}
