//! Which files of a directory are the map and the scenario, and the errors for files that are neither.

use std::fs;

use crate::{document::Document, rescue::CityScene};

use super::map_fixtures::{MapFixture, STREET, assert_note, format_gml, format_scenario};

const APPLE_DOUBLE: &[u8] = b"\0\x05\x16\x07\0\x02\0\0Mac OS X";

fn count_buildings(scene: &CityScene) -> usize {
    scene.get_city(1).map.buildings.len()
}

#[test]
fn hidden_files_and_archive_metadata_are_skipped() {
    let fixture = MapFixture::new();
    fixture.write_file("unpacked/town/city.gml", format_gml(STREET));
    for name in ["town/._city.gml", "town/.#city.gml", "__MACOSX/map.gml", ".trash/map.gml", "._town.gml"] {
        fixture.write_file(&format!("unpacked/{name}"), APPLE_DOUBLE);
    }
    for path in ["unpacked", "unpacked/town"] {
        let scene = fixture.open_scene(path);
        assert_eq!((scene.name(), count_buildings(&scene)), ("town", 3));
    }
}

#[test]
fn several_maps_in_one_directory_are_rejected_or_noted() {
    let fixture = MapFixture::new();
    fixture.write_file("town/a.gml", format_gml(STREET));
    fixture.write_file("town/b.gml", format_gml(&["rr", "bb"]));
    fixture.assert_rejected("town", "several maps here; name one of a.gml, b.gml");
    assert_eq!(count_buildings(&fixture.open_scene("town/b.gml")), 2);

    fixture.write_file("town/map.gml", format_gml(&["rr", "b"]));
    assert_eq!(count_buildings(&fixture.open_scene("town")), 1);
    assert_note(&fixture.open_scene("town"), "The map is map.gml, not a.gml, b.gml.");
}

#[test]
fn directory_with_both_formats_follows_named_file() {
    let fixture = MapFixture::with_legacy_town();
    fixture.write_file("town/map.gml", format_gml(STREET));
    fixture.write_file("town/scenario.xml", format_scenario(&[]));
    assert_note(&fixture.open_scene("town"), "The binary map is used, not map.gml.");
    let counts = ["town", "town/gisini.txt", "town/map.gml", "town/scenario.xml"]
        .map(|path| count_buildings(&fixture.open_scene(path)));
    assert_eq!(counts, [2, 2, 3, 3]);

    let result = CityScene::open(&fixture.get_path("town/map.gml"), Some(&fixture.get_path("town/gisini.txt")));
    assert!(result.unwrap_err().to_string().contains("gisini.txt: this is a scenario for a binary map"));
}

#[test]
fn misnamed_scenario_is_listed_and_opens_by_name() {
    let fixture = MapFixture::new();
    fixture.write_file("town/map/map.gml", format_gml(STREET));
    fixture.write_file("town/map/pom.xml", "<project/>");
    let scenario = format!("<?xml version=\"1.0\"?>\n<!-- <map> -->\n{}", format_scenario(&[("civilian", 100); 4]));
    for name in ["map/scenario (1).xml", "map/scenario.xml.txt", "scenario.xml"] {
        fixture.write_file(&format!("town/{name}"), &scenario);
    }
    let scene = fixture.open_scene("town");
    assert_note(&scene, "No scenario.xml was found");
    assert_note(&scene, "Candidates for --scenario: scenario (1).xml, scenario.xml.txt, ..");
    assert_eq!(fixture.open_scene("town/map/scenario.xml.txt").get_fleet(1).civilians, 4);

    let fixture = MapFixture::with_legacy_town();
    fs::rename(fixture.get_path("town/gisini.txt"), fixture.get_path("town/gisini.bak")).unwrap();
    assert_note(&fixture.open_scene("town"), "Candidates for --scenario: gisini.bak.");
    assert_eq!(fixture.open_scene("town/gisini.bak").get_fleet(1).civilians, 2);
}

#[test]
fn misnamed_map_is_listed_and_opens_by_name() {
    let fixture = MapFixture::new();
    fixture.write_file("town/map.gml.txt", format_gml(STREET));
    fixture.write_file("town/scenario.xml", format_scenario(&[("civilian", 100); 4]));
    fixture.assert_rejected("town", "map.gml.txt is a GML map without the extension .gml");
    assert_eq!(fixture.open_scene("town/map.gml.txt").get_fleet(1).civilians, 4);
}

#[test]
fn unusable_file_is_rejected_with_its_kind() {
    let (fixture, scenario) = (MapFixture::new(), format_scenario(&[]));
    let tar = [&[0; 257][..], b"ustar"].concat();
    for (name, contents, expected) in [
        ("zip/town.zip", &b"PK\x03\x04\x14\0"[..], "unpack it"),
        ("gz/map.gml.gz", b"\x1F\x8B\x08\0", "unpack it"),
        ("tar/town.tar", &tar, "unpack it"),
        ("osm/export.osm", b"<?xml version=\"1.0\"?>\n<osm version=\"0.6\"/>", "OpenStreetMap data"),
        ("xml/scenario.xml", scenario.as_bytes(), "pass this file with --scenario"),
        ("txt/gisini.txt", b"Civilian=7", "pass this file with --scenario"),
    ] {
        fixture.write_file(name, contents);
        for path in [name, name.split_once('/').unwrap().0] {
            fixture.assert_rejected(path, expected);
            let message = Document::open(&fixture.get_path(path), None).unwrap_err().to_string();
            assert!(message.contains(expected), "{path}: {message}");
        }
    }
}

#[test]
fn utf_16_map_with_encoding_declaration_opens() {
    let fixture = MapFixture::new();
    let encode = |text: String| {
        let document = format!("\u{FEFF}<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n{text}");
        document.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    fixture.write_file("town/map.gml", encode(format_gml(STREET)));
    fixture.write_file("town/night.txt", encode(format_scenario(&[("civilian", 100); 4])));
    let scene = fixture.open_scene("town/night.txt");
    assert_eq!((count_buildings(&scene), scene.get_fleet(1).civilians), (3, 4));
}
