//! A city scene's cast, cache and warnings, compared with the disasters that it generates.

use std::sync::Arc;

use super::map_fixtures::{MapFixture, apply_settings, open_built_in_city};
use crate::{
    Cancel,
    city::PersonKind,
    rescue::{CityScene, disaster::InitialState, dispatch::Method},
};

#[test]
fn default_cast_stops_at_limits() {
    let scene = open_built_in_city("harbour", &["layout.width=3000", "layout.height=3000"]);
    let scenario = InitialState::generate(&scene.get_city(1), scene.settings(), 1).scenario;
    assert_eq!((PersonKind::PLATOONS.map(|kind| scenario.count_people(kind)), scenario.refuges.len()), ([300; 3], 200));
}

#[test]
fn fleet_matches_disaster() {
    let town = MapFixture::with_legacy_town().open_scene("town");
    let changed_town = apply_settings(&town, &["cast.ambulances=4", "placement=Redrawn"]);
    for scene in [open_built_in_city("random", &[]), open_built_in_city("old-town", &[]), town, changed_town] {
        for seed in 1..=3 {
            let (fleet, scenario) =
                (scene.get_fleet(seed), InitialState::generate(&scene.get_city(seed), scene.settings(), seed).scenario);
            let expected = [PersonKind::Civilian, PersonKind::Ambulance, PersonKind::FireBrigade, PersonKind::Police]
                .map(|kind| scenario.count_people(kind) as u32);
            assert_eq!([fleet.civilians, fleet.ambulances, fleet.fire_brigades, fleet.police], expected);
        }
    }
}

#[test]
fn generated_city_is_shared_except_with_uncached_clone() {
    let scene = open_built_in_city("harbour", &[]);
    let (clone, uncached) = (apply_settings(&scene, &["cycles=20"]), scene.clone_without_cache());
    assert!(Arc::ptr_eq(&clone.get_city(1), &scene.get_city(2)));
    assert_eq!(**uncached.get_city(1).map, **scene.get_city(1).map);
    let weak_city = Arc::downgrade(&uncached.get_city(1));
    drop(uncached);
    assert!(weak_city.upgrade().is_none());
    assert_ne!(**apply_settings(&scene, &["layout.seed=2"]).get_city(1).map, **scene.get_city(1).map);
}

#[test]
fn setting_with_warning_leaves_disaster_unchanged() {
    let (town, harbour) =
        (MapFixture::with_legacy_town().open_scene("town"), open_built_in_city("harbour", &["cycles=60"]));
    for (scene, context, assignment) in [
        (&town, &[][..], "quake.level=0"),
        (&town, &[], "quake.falloff=2"),
        (&town, &[], "quake.debris=0.9"),
        (&town, &[], "quake.wood=0"),
        (&town, &[], "team.fire_brigades=Off"),
        (&harbour, &[], "placement=Redrawn"),
        (&harbour, &["quake.level=0"], "quake.falloff=1"),
        (&harbour, &["quake.debris=0", "cast.fires=1"], "difficulty=Easy"),
        (&harbour, &["cast.ambulances=0"], "sight=Rounded"),
        (&harbour, &["team.ambulances=Off"], "sight=Rounded"),
        (&harbour, &["cast.ambulances=0"], "team.ambulances=Off"),
        (&harbour, &["cast.fires=0"], "team.fire_brigades=Off"),
        (&harbour, &["cast.police=0"], "team.police=Off"),
        (&harbour, &["cast.ambulances=0", "cast.fire_brigades=0", "cast.police=0"], "team.radio=Off"),
    ] {
        let baseline = apply_settings(scene, context);
        let changed = apply_settings(&baseline, &[assignment]);
        let expected = format!("{}: has no effect, because ", assignment.split_once('=').unwrap().0);
        assert!(baseline.list_warnings().is_empty(), "{context:?}");
        assert!(matches!(&changed.list_warnings()[..], [warning] if warning.starts_with(&expected)), "{assignment}");
        let list_states = |scene: &CityScene| {
            let recording = scene.record(1, &Method::Damas, &Cancel::default()).unwrap();
            let people = recording.frames.iter().flat_map(|frame| &frame.people);
            let locations: Vec<_> = people.map(|person| person.location).collect();
            (recording.iter_tallies().collect::<Vec<_>>(), locations)
        };
        assert!(list_states(&changed) == list_states(&baseline), "{context:?} {assignment}");
    }
}
