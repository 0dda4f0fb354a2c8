//! The data that the importer reads from each map format.

use std::fs;

use super::map_fixtures::{MapFixture, assert_note, create_gml_files, create_legacy_files};
use crate::{
    city::{Location, Material, PersonKind, RoadId},
    rescue::dispatch::Method,
};

#[test]
fn legacy_import_reads_irregular_files() {
    let scene = MapFixture::with_files("Città/map", &create_legacy_files()).open_scene("Città");
    let city = scene.get_city(1);
    assert_eq!((scene.name(), city.statistics.floor_area_m2, city.map.long_roads().len()), ("Città", 400.0, 2));
    // The first line belongs to the westernmost road, and is capped at its width.
    assert_eq!(city.debris_mm.as_ref().unwrap().raw, [0, 6000, 0]);
    assert_eq!(city.quake_levels.as_ref().unwrap().raw, [3, 8]);
    let (floor_count, materials) =
        (city.floor_counts.as_ref().unwrap().raw[0], city.materials.as_ref().unwrap().raw[0]);
    assert_eq!((floor_count, materials.in_collapse, materials.in_fire), (2, Material::Wood, Material::Concrete));
    let scenario = city.scenario.as_ref().unwrap();
    assert_eq!(scenario.count_people(PersonKind::Civilian), 2);
    assert!(scenario.people.contains(&(PersonKind::Police, Location::Road(RoadId::new(1), 15_000))));
    assert_note(&scene, "important buildings");
    for seed in 1..=10 {
        assert!(scene.play(seed, &mut *Method::Damas.dispatcher(seed)).civilians_alive > 0, "seed {seed}");
    }
}

#[test]
fn gml_import_builds_graph_from_openings() {
    let fixture = MapFixture::with_files("Città/map", &create_gml_files());
    fs::create_dir(fixture.get_path("Città/config")).unwrap();
    let scene = fixture.open_scene("Città");
    let city = scene.get_city(1);
    assert_eq!(
        (city.statistics.road_count, city.map.roads.raw[0].length_mm, city.map.roads.raw[0].width_mm),
        (2, 10_000, 10_000)
    );
    assert!(
        city.map.buildings.iter().all(|building| building.entrances == [1usize] && building.ground_area_m2 == 100.0)
    );
    assert_eq!(city.scenario.as_ref().unwrap().count_people(PersonKind::Civilian), 1);
    for expected in ["2004 rules", "config", "Hydrants", "beds", "Aftershocks", "without a building"] {
        assert_note(&scene, expected);
    }
}

#[test]
fn import_accepts_any_path_letter_case_and_line_ending() {
    for files in [create_legacy_files(), create_gml_files()] {
        let expected = MapFixture::with_files("Città/map", &files).open_scene("Città").get_city(1);

        let fixture = MapFixture::new();
        let mut paths = ["", "Città", "Città/map"].map(str::to_owned).to_vec();
        for (name, bytes) in files {
            let path = format!("Città/map/{}", name.to_uppercase());
            if name.ends_with(".bin") {
                fixture.write_file(&path, bytes);
            } else {
                let text = String::from_utf8(bytes).unwrap().replace('\n', " \r\n");
                fixture.write_file(&path, format!("\u{FEFF}\n{text}  \n\n"));
            }
            paths.push(path);
        }
        for path in paths {
            let city = fixture.open_scene(&path).get_city(1);
            assert_eq!(**city.map, **expected.map, "{path}");
            assert_eq!((&city.scenario, &city.debris_mm), (&expected.scenario, &expected.debris_mm), "{path}");
        }
    }
}
