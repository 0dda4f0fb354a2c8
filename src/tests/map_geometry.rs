//! The connectivity, units and construction of imported maps.

use std::fs;

use super::map_fixtures::{
    MapFixture, STREET, apply_settings, assert_note, format_gml, format_scaled_gml, format_scenario,
    get_sample_map_path,
};
use crate::{
    Cancel, Existing, ModelRevision,
    city::{Material, PersonKind},
    rescue::{CityScene, disaster::InitialState, dispatch::Method, recording::Recording},
};

fn open_grid(rows: &[&str], items: &[(&str, u32)]) -> CityScene {
    MapFixture::with_town(&format_gml(rows), items).open_scene("town")
}

/// The total over seeds 1 to 20.
fn count_saved(scene: &CityScene) -> u32 {
    (1..=20).map(|seed| scene.play(seed, &mut *Method::Damas.dispatcher(seed)).civilians_saved).sum()
}

fn draw_initial_state(scene: &CityScene, seed: u64) -> InitialState {
    InitialState::generate(&scene.get_city(seed), scene.settings(), seed)
}

#[test]
fn doorless_building_is_entered_from_main_network() {
    let scene = CityScene::open(&get_sample_map_path("door-on-stray-road"), None).unwrap();
    assert_note(&scene, "no way in (6)");
    assert_note(&scene, "2 pieces, but every building can be reached");
    assert!(count_saved(&scene) >= 60);

    // The building is adjacent to a component of two roads, and 40 m from the third node of the largest.
    let city = open_grid(&["rrr", "b", "  xrr"], &[]).get_city(1);
    assert_eq!(city.map.buildings.raw[1].entrances, [2usize]);
}

#[test]
fn opening_stated_by_road_alone_is_an_entrance() {
    let gml = format_gml(&["rrr r", "b   b"]).replace(r#" rcr:neighbour="4""#, "");
    let city = MapFixture::with_town(&gml, &[]).open_scene("town").get_city(1);
    assert_eq!(city.map.buildings.raw[1].entrances, [3usize]);
}

#[test]
fn building_between_roads_is_routed_through() {
    let scene = CityScene::open(&get_sample_map_path("gatehouse"), None).unwrap();
    assert_note(&scene, "Routes pass through 1 building");
    assert!(!scene.notes().concat().contains("pieces"));
    assert!(count_saved(&scene) >= 60);

    let file = tempfile::NamedTempFile::new().unwrap();
    let recording = scene.record(1, &Method::Damas, &Cancel::default()).unwrap();
    recording.save(file.path(), Existing::Replace).unwrap();
    assert_eq!(Recording::open(file.path()).unwrap(), recording);
}

#[test]
fn passages_are_added_only_where_they_join_components() {
    for (rows, added_node_count, added_length_m) in [
        // A chain of three buildings, with a dead end of two on its side.
        (&["rrgggrr", "   g", "   g"][..], 3, 80),
        // Two parallel passages.
        (&["rbr", "r r", "rbr"], 2, 80),
        // The only way between two single roads.
        (&["rbr"], 1, 40),
        // A shortcut within one component.
        (&["rbr", "rrr"], 0, 0),
    ] {
        let city = open_grid(rows, &[]).get_city(1);
        let road_shape_count = city.map.road_polygons_m.len();
        let passages = city.map.roads.iter().filter(|road| road.ends.iter().any(|&end| end >= road_shape_count));
        let length_m = passages.map(|road| road.length_mm / 1000).sum::<u32>();
        let actual = (city.map.components().count(), city.map.nodes.len() - road_shape_count, length_m);
        assert_eq!(actual, (1, added_node_count, added_length_m), "{rows:?}");
    }
}

#[test]
fn legacy_building_joins_disconnected_roads() {
    // Keeping only the road from node 0 to node 1 leaves node 2 joined by a building alone.
    let fixture = MapFixture::with_legacy_town();
    let bytes = fs::read(fixture.get_path("town/road.bin")).unwrap();
    fixture.write_file("town/road.bin", [&bytes[..12], &1i32.to_le_bytes(), &bytes[16 + 68..][..68]].concat());
    fixture.write_file("town/blockades.lst", "0");
    let scene = fixture.open_scene("town");
    let city = scene.get_city(1);
    assert_eq!((city.map.components().count(), city.statistics.road_count, city.map.roads.len()), (1, 1, 3));
    assert!(count_saved(&scene) > 0);
}

#[test]
fn disconnected_roads_are_reported() {
    let scene = CityScene::open(&get_sample_map_path("roads-in-pieces"), None).unwrap();
    assert_note(&scene, "The roads form 2 pieces, and 3 buildings with 6 civilians cannot be reached from the refuge.");

    let rows = ["rrr rr r", "bbb bb b"];
    let items = [("refuge", 100), ("refuge", 104), ("ambulanceteam", 0), ("civilian", 105), ("policeforce", 7)];
    let scene = open_grid(&rows, &items);
    assert_note(&scene, "3 pieces, and 1 building cannot be reached from any refuge");
    assert_note(&scene, "1 platoon cannot reach any refuge");
    assert_note(&scene, "ambulances cannot reach 1 civilian");
    assert_note(&open_grid(&rows, &[]), "3 buildings cannot be reached from the main road network");
}

#[test]
fn drawn_refuges_and_platoons_are_on_main_network() {
    let scene = apply_settings(&open_grid(&["rr rrr", "bb bbb"], &[]), &["cast.ambulances=5"]);
    let map = scene.get_city(1).map.clone();
    for scenario in (1..=20).map(|seed| draw_initial_state(&scene, seed).scenario) {
        assert_eq!(scenario.count_people(PersonKind::Ambulance), 5);
        assert!(map.buildings[scenario.refuges[0]].position_m.x > 60.0);
        assert!(scenario.people.iter().all(|&(_, location)| map.get_position(location).x > 60.0));
    }
}

#[test]
fn map_without_neighbours_is_rejected_with_cause() {
    let gml = format_gml(STREET).replace("rcr:neighbour", "rcr:neighbor");
    MapFixture::with_town(&gml, &[]).assert_rejected("town", "none of its 3 roads opens into another");
    MapFixture::with_town(&format_gml(&["rrr"]), &[]).assert_rejected("town", "3 rcr:road and 0 rcr:building");
}

#[test]
fn wrong_unit_is_rejected_by_name() {
    for (scale, expected) in [
        (1.0 / 111_000.0, "under a metre wide and its median building 0.00018 m across"),
        (1.0 / 111_000.0, "look like degrees"),
        (0.001, "look like kilometres"),
        (100.0, "look like millimetres or centimetres"),
        (1000.0, "look like millimetres or centimetres"),
        (0.0, "no area"),
    ] {
        MapFixture::with_town(&format_scaled_gml(STREET, scale), &[]).assert_rejected("town", expected);
    }
    let scene = MapFixture::with_town(&format_scaled_gml(STREET, 10.0), &[]).open_scene("town");
    assert_note(&scene, "200.0 m across; check that the coordinates are in metres");
    assert!(!open_grid(STREET, &[]).notes().concat().contains("coordinates"));
}

#[test]
fn unknown_elements_are_skipped_with_note() {
    let space = r#"<rcr:space gml:id="50"/></rcr:map>"#;
    let gml =
        format_gml(STREET).replace("</rcr:map>", space).replacen(r##""#0"/><"##, r##""#0" rcr:neighbour="50"/><"##, 2);
    let scene = MapFixture::with_town(&gml, &[("drone", 0), ("civilian", 100), ("drone", 999)]).open_scene("town");
    assert_note(&scene, "<space> is ignored (1).");
    assert_note(&scene, "<drone> is ignored (2).");
    assert_eq!(scene.get_fleet(1).civilians, 1);

    let fixture = MapFixture::with_legacy_town();
    fixture.write_file("town/gisini.txt", "Drone=0\nCivilian=7\nDrone = 1,5\nDrone2=0");
    assert_note(&fixture.open_scene("town"), "The key Drone is ignored (2).");
    for (line, expected) in [("Civilian 7", "line 2: expected a line such as"), ("Civilian0=7", "older layout")] {
        fixture.write_file("town/gisini.txt", format!("Refuge=8\n{line}"));
        fixture.assert_rejected("town", expected);
    }
}

#[test]
fn fire_on_refuge_or_centre_is_dropped_with_note() {
    let items = [("fire", 100), ("refuge", 100), ("firestation", 101), ("fire", 101), ("fire", 102)];
    let scene = open_grid(&["rrrrr", "bbbbb"], &items);
    assert_note(&scene, "are dropped (2)");
    assert!((1..=5).all(|seed| draw_initial_state(&scene, seed).scenario.fires == [2usize]));
}

/// [`STREET`] with `attributes` on the face of each building, in order.
fn format_gml_with_faces(attributes: [&str; 3]) -> String {
    (100..).zip(attributes).fold(format_gml(STREET), |gml, (id, attributes)| {
        gml.replace(&format!(r#""{id}"><gml:Face"#), &format!(r#""{id}"><gml:Face {attributes}"#))
    })
}

#[test]
fn floors_and_building_codes_are_used_unless_config_randomises_them() {
    let gml =
        format_gml_with_faces([r#"rcr:floors="7" rcr:buildingcode="2""#, r#"rcr:floors="4" rcr:buildingcode="1""#, ""]);
    let fixture = MapFixture::with_town(&gml, &[]);
    let read_construction = |config: &str| {
        fixture.write_file("town/config/gis.cfg", config);
        let scene = apply_settings(&fixture.open_scene("town"), &["quake.wood=1"]);
        let construction = draw_initial_state(&scene, 1).construction;
        let pairs = construction.iter().map(|building| (building.floor_count, building.materials.in_fire));
        let (floors, materials): (Vec<_>, Vec<_>) = pairs.unzip();
        (floors, materials, scene.list_warnings().len())
    };
    let stated_materials = vec![Material::Concrete, Material::Steel, Material::Wood];
    assert_eq!(fixture.open_scene("town").get_city(1).statistics.floor_area_m2, 400.0 * 12.0);
    let disabled = "# gis.map.floor-placement.random: true\ngis.map.building-code-placement.random: false";
    assert_eq!(read_construction(disabled), (vec![7, 4, 1], stated_materials.clone(), 1));
    assert_eq!(read_construction("gis.map.max-floor: 5").0, [5, 4, 1]);
    let (floors, materials, _) = read_construction("!include common.cfg\ngis.map.floor-placement.random : true # on");
    assert!(floors.iter().all(|&count| count <= 3) && materials == stated_materials);
    assert_eq!(
        read_construction("gis.map.building-code-placement.random=True"),
        (vec![7, 4, 1], vec![Material::Wood; 3], 0)
    );

    fixture.write_file("town/config/gis.cfg", "\ngis.map.floor-placement.random: perhaps");
    fixture.assert_rejected("town", "gis.cfg: line 2: gis.map.floor-placement.random: must be true or false");
    MapFixture::with_town(&format_gml_with_faces(["", r#"rcr:floors="two""#, ""]), &[])
        .assert_rejected("town", "rcr:floors must be a whole number");
}

#[test]
fn checksum_of_first_release_matches_only_unchanged_map() {
    // Each value is the `map_checksum` of a sweep by release 0.1.0.
    for (name, checksum, is_repaired) in [
        ("door-on-stray-road", "d6da47a8", true),
        ("gatehouse", "4f080b85", true),
        ("roads-in-pieces", "7972d2c9", false),
    ] {
        let scene = CityScene::open(&get_sample_map_path(name), None).unwrap();
        assert!(scene.matches_checksum(checksum, ModelRevision::FIRST), "{name}");
        assert_eq!(scene.matches_checksum(checksum, ModelRevision::CURRENT), !is_repaired, "{name}");

        let fixture = MapFixture::new();
        let gml = fs::read_to_string(get_sample_map_path(name).join("map.gml")).unwrap();
        fixture.write_file("town/scenario.xml", fs::read(get_sample_map_path(name).join("scenario.xml")).unwrap());
        let list_matches = |gml: String| {
            fixture.write_file("town/map.gml", gml);
            let scene = fixture.open_scene("town");
            [ModelRevision::FIRST, ModelRevision::CURRENT].map(|revision| scene.matches_checksum(checksum, revision))
        };
        assert_eq!(list_matches(gml.replace(">20,0<", ">21,0<")), [false, false], "{name}");
        // Release 0.1.0 did not read floors, so its checksum does not cover them.
        assert_eq!(list_matches(gml.replace("<gml:Face>", r#"<gml:Face rcr:floors="2">"#)), [true, false], "{name}");
        fixture.write_file("town/scenario.xml", format_scenario(&[("refuge", 101)]));
        assert_eq!(list_matches(gml), [false, false], "{name}");
    }
}
