//! A city scene's names, limits and warnings.

use ruleswarm::rescue::{
    CityScene,
    dispatch::{Choice, Dispatcher, Situation},
};

use crate::{
    map_fixtures::{MapFixture, STREET, apply_settings, format_gml, format_scenario, open_built_in_city},
    program::TestDirectory,
};

#[test]
fn clashing_names_get_distinct_path_suffixes() {
    let fixture = MapFixture::new();
    for name in ["day1/town/map.gml", "day1/town/other.gml", "day2/town/map/map.gml", "port/map.gml"] {
        fixture.write_file(name, format_gml(STREET));
    }
    for name in ["day1/town/scenario.xml", "day1/town/night.xml"] {
        fixture.write_file(name, format_scenario(&[]));
    }
    for name in ["day1/town.ron", "day1/v1.5.ron", "day2/v1.5.ron", "day1/v1.6", "day1/a.osm.ron", "day1/harbour.ron"] {
        fixture.write_file(name, "City()");
    }
    for (paths, expected) in [
        (&["day1/town", "port", "day2/town"][..], &["day1/town", "port", "day2/town"][..]),
        (&["day1/town", "day1/town/map.gml", "day2/../day1/town"], &["town", "town", "town"]),
        (&["day1/town", "day1/town/night.xml"], &["town/scenario.xml", "town/night.xml"]),
        (&["day1/town", "day1/town/other.gml"], &["town/map.gml", "town/other.gml"]),
        (&["day1/town", "day1/town.ron", "day1/a.osm.ron"], &["town", "town.ron", "a.osm"]),
        (&["day1/v1.5.ron", "day2/v1.5.ron", "day1/v1.6"], &["day1/v1.5", "day2/v1.5", "v1.6"]),
    ] {
        let mut scenes: Vec<CityScene> = paths.iter().map(|path| fixture.open_scene(path)).collect();
        CityScene::disambiguate_names(&mut scenes);
        assert_eq!(scenes.iter().map(CityScene::name).collect::<Vec<_>>(), expected);
    }
    let mut scenes = [open_built_in_city("harbour", &[]), fixture.open_scene("day1/harbour.ron")];
    CityScene::disambiguate_names(&mut scenes);
    assert_eq!(scenes.each_ref().map(CityScene::name), ["harbour", "day1/harbour"]);
}

#[test]
fn scenario_above_cast_limit_is_rejected() {
    for (element, limit, name) in [
        ("ambulanceteam", 300, "ambulances"),
        ("firebrigade", 300, "fire brigades"),
        ("policeforce", 300, "police"),
        ("civilian", 5000, "civilians"),
    ] {
        let create_fixture = |count| MapFixture::with_town(&format_gml(STREET), &vec![(element, 100); count]);
        create_fixture(limit).open_scene("town");
        let expected = format!("scenario.xml: the scenario has {} {name}; the limit is {limit}", limit + 1);
        create_fixture(limit + 1).assert_rejected("town", &expected);
    }
    let (roads, buildings) = ("r".repeat(99), "b".repeat(99));
    let gml = format_gml(&[roads.as_str(), &buildings].repeat(6));
    let building_ids = || (0..1200).filter(|id| id / 100 % 2 == 1 && id % 100 < 99);
    for (element, limit) in [("refuge", 200), ("fire", 500)] {
        let items: Vec<_> = building_ids().take(limit + 1).map(|id| (element, id)).collect();
        MapFixture::with_town(&gml, &items).assert_rejected("town", &format!("the limit is {limit}"));
    }
    let fixture = MapFixture::with_legacy_town();
    fixture.write_file("town/gisini.txt", "PoliceForce=0\n".repeat(301));
    fixture.assert_rejected("town", "gisini.txt: the scenario has 301 police; the limit is 300");
}

#[test]
fn effective_settings_give_no_warning() {
    let assignments = ["difficulty=Easy", "sight=Rounded", "team.police=Off", "team.radio=Off", "cast.fires=20"];
    for name in ["harbour", "old-town", "random"] {
        assert_eq!(open_built_in_city(name, &[]).list_warnings(), [""; 0]);
        assert_eq!(
            apply_settings(&open_built_in_city(name, &assignments), &["quake.wood=0.1"]).list_warnings(),
            [""; 0]
        );
    }
    let town = MapFixture::with_legacy_town().open_scene("town");
    assert_eq!(apply_settings(&town, &["placement=Redrawn", "difficulty=Easy"]).list_warnings(), [""; 0]);
}

#[test]
fn notes_report_too_few_buildings_for_fires() {
    let has_note = |assignment| {
        let scene = open_built_in_city("harbour", &["layout.width=120", "layout.height=120", assignment]);
        scene.notes().concat().contains("too few buildings")
    };
    assert_eq!(["cast.fires=2", "cast.fires=500"].map(has_note), [false, true]);
}

#[test]
fn city_command_warns_of_cast_that_does_not_fit() {
    let directory = TestDirectory::new();
    std::fs::write(directory.get_path("map.gml"), format_gml(STREET)).unwrap();
    let stderr = directory.run_command("city map.gml --set cast.refuges=2 --set cast.fires=5").stderr;
    assert!(
        stderr.contains("warning: cast.fires: has no effect above 1") && !stderr.contains("cast.refuges"),
        "{stderr}"
    );
}

/// Declines every victim, and counts those without a `fire_gap` once a fire is known.
#[derive(Default)]
struct VictimCounter {
    victim_count: usize,
    missing_distance_count: usize,
    first_known_fire_cycle: Option<u32>,
}

impl Dispatcher for VictimCounter {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        if situation.victims.iter().any(|victim| victim.fire_gap.is_some()) {
            self.first_known_fire_cycle.get_or_insert(situation.cycle);
        }
        // Every cached distance is recomputed within 5 cycles of the first report of a fire.
        if self.first_known_fire_cycle.is_some_and(|cycle| situation.cycle >= cycle + 5) {
            self.victim_count += situation.victims.len();
            self.missing_distance_count += situation.victims.iter().filter(|victim| victim.fire_gap.is_none()).count();
        }
        None
    }
}

#[test]
fn new_victim_has_fire_distance_when_first_offered() {
    let mut counter = VictimCounter::default();
    open_built_in_city("harbour", &["cast.fires=10", "team.fire_brigades=Off", "cycles=50"]).play(1, &mut counter);
    assert!(counter.victim_count > 100, "{}", counter.victim_count);
    assert_eq!(counter.missing_distance_count, 0);
}
