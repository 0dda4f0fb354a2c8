//! Invalid and corrupted map files, the choice of scenario, and the checksums that identify a map.

use std::fs;

use proptest::{prelude::*, sample::Index};
use ruleswarm::{
    Error,
    rescue::{CityScene, Tally, dispatch::Method},
};

use crate::{
    fixtures::create_proptest_config,
    map_fixtures::{MapFile, MapFixture, assert_note, create_gml_files, create_legacy_files},
    program::TestDirectory,
};

/// Creates a working directory for the command line, with `files` in its subdirectory `town`.
fn create_town_directory(files: &[MapFile]) -> TestDirectory {
    let directory = TestDirectory::new();
    fs::create_dir(directory.get_path("town")).unwrap();
    for (name, bytes) in files {
        fs::write(directory.get_path("town").join(name), bytes).unwrap();
    }
    directory
}

fn play_first_seed(scene: &CityScene) -> Tally {
    scene.play(1, &mut *Method::Damas.dispatcher(1))
}

/// A change that makes one file of a map invalid.
enum Corruption {
    Delete,
    /// Removes the last 9 bytes.
    Truncate,
    Overwrite(&'static str),
    /// Replaces the first occurrence of the first text with the second.
    Replace(&'static str, &'static str),
    SetWord {
        index: usize,
        value: i32,
    },
}

/// Asserts that the map of `files`, with `corruption` applied to `file_name`, gives an input error that contains
/// `file_name` and `expected`.
#[track_caller]
fn assert_corruption_rejected(files: &[MapFile], file_name: &str, corruption: Corruption, expected: &str) {
    let fixture = MapFixture::with_files("Città/map", files);
    let path = fixture.get_path("Città/map").join(file_name);
    let mut bytes = fs::read(&path).unwrap();
    let result = match corruption {
        Corruption::Delete => fs::remove_file(&path),
        Corruption::Truncate => fs::write(&path, &bytes[..bytes.len() - 9]),
        Corruption::Overwrite(text) => fs::write(&path, text),
        Corruption::Replace(from, to) => fs::write(&path, String::from_utf8(bytes).unwrap().replacen(from, to, 1)),
        Corruption::SetWord { index, value } => {
            bytes[4 * index..][..4].copy_from_slice(&value.to_le_bytes());
            fs::write(&path, bytes)
        }
    };
    result.unwrap();
    fixture.assert_rejected("Città", file_name);
    fixture.assert_rejected("Città", expected);
}

#[test]
fn scenario_is_named_file_or_drawn_from_seed() {
    let fixture = MapFixture::with_files("Città/map", &create_legacy_files());
    let (map_path, scenario_path) = (fixture.get_path("Città"), fixture.get_path("Città/map/gisini-2.txt"));
    fs::rename(fixture.get_path("Città/map/gisini.txt"), &scenario_path).unwrap();
    for (path, scenario) in [(&map_path, Some(scenario_path.as_path())), (&scenario_path, None)] {
        assert_eq!(play_first_seed(&CityScene::open(path, scenario).unwrap()).civilians, 2);
    }
    let without_scenario = fixture.open_scene("Città");
    assert_note(&without_scenario, "no scenario");
    assert_eq!(play_first_seed(&without_scenario).civilians, 1);
}

#[test]
fn invalid_legacy_map_error_names_file_and_cause() {
    let files = create_legacy_files();
    for file_name in ["node.bin", "road.bin", "building.bin", "blockades.lst", "galpolydata.dat"] {
        assert_corruption_rejected(&files, file_name, Corruption::Delete, "cannot read it");
    }
    for (file_name, corruption, expected) in [
        ("building.bin", Corruption::Truncate, "record 2 of 2"),
        ("blockades.lst", Corruption::Truncate, "2 values for 3 roads"),
        ("node.bin", Corruption::SetWord { index: 3, value: i32::MAX }, "limit"),
        ("road.bin", Corruption::SetWord { index: 6, value: 55 }, "road 20: node 55 is not in node.bin"),
        ("gisini.txt", Corruption::Replace("Civilian=7\n", "Civilian=77\n"), "line 3: id 77 is not on the map"),
        ("gisini.txt", Corruption::Replace("Refuge = 8", "Refuge=0"), "id 0 is not a building"),
        ("gisini.txt", Corruption::Replace("# Civ", "Civ"), "older layout"),
        ("gisini.txt", Corruption::Overwrite(""), "the file is empty"),
    ] {
        assert_corruption_rejected(&files, file_name, corruption, expected);
    }
}

#[test]
fn invalid_gml_map_error_names_file_and_cause() {
    let files = create_gml_files();
    for (file_name, corruption, expected) in [
        ("map.gml", Corruption::Truncate, "truncated"),
        ("map.gml", Corruption::Replace("#21", "#99"), "edge 99 does not exist"),
        ("map.gml", Corruption::Replace(r#"neighbour="1""#, r#"neighbour="9""#), "neighbour 9 does not exist"),
        ("map.gml", Corruption::Overwrite("<Topology/>"), "Meijo"),
        ("scenario.xml", Corruption::Replace(r#""0""#, r#""44""#), "line 3: id 44 is not on the map"),
    ] {
        assert_corruption_rejected(&files, file_name, corruption, expected);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(1500))]

    #[test]
    fn corrupted_map_is_rejected_or_playable(is_gml: bool, file_index: Index, edits: Vec<(Index, u8)>) {
        const TEXT_BYTES: &[u8; 16] = b"0123456789-,. \n#";
        let mut files = if is_gml { create_gml_files() } else { create_legacy_files() };
        let (name, bytes) = file_index.get_mut(&mut files);
        for (offset, byte) in edits.into_iter().take(2) {
            *offset.get_mut(bytes) = if name.ends_with(".bin") { byte } else { TEXT_BYTES[usize::from(byte % 16)] };
        }
        let fixture = MapFixture::with_files("Città/map", &files);
        match CityScene::open(&fixture.get_path("Città"), None) {
            Ok(scene) => prop_assert!(play_first_seed(&scene).score.is_finite()),
            Err(error) => prop_assert!(matches!(error, Error::Input(_))),
        }
    }
}

#[test]
fn resume_rejects_changed_map_checksum() {
    let directory = create_town_directory(&create_legacy_files());
    directory.write_file("experiment.ron", r#"Experiment(subject: Disaster, set: ["city=town", "cycles=20"])"#);
    directory.get_stdout("rescue train town --out a.ron --episodes 6 --set cycles=60 --set cast.civilians=20");
    directory.get_stdout("rescue train town --out a.ron --resume --episodes 7");
    directory.get_stdout("sweep experiment.ron --out out --seeds 7");

    directory.write_file("town/gisini.txt", "Refuge=8\nCivilian=7");
    for (command, expected) in [
        ("rescue train town --out a.ron --resume --episodes 8", "began on another map or scenario"),
        ("sweep experiment.ron --out out --seeds 8", "it ran with map_checksum"),
    ] {
        let stderr = directory.run_command(command).stderr;
        assert!(stderr.contains(expected), "{command}: {stderr}");
    }
}

/// If these values change, the trainings and sweeps that users have saved no longer resume.
#[test]
fn map_and_rules_checksums_match_format_1() {
    for (files, map_checksum) in [(create_legacy_files(), "ac09c7a6"), (create_gml_files(), "55c24ed0")] {
        let directory = create_town_directory(&files);
        directory.write_file("rules.ron", include_str!("../samples/classifiers-1.ron"));
        let experiment = r#"Experiment(subject: Disaster, set: ["city=town", "dispatcher=rules.ron"], seeds: 1)"#;
        directory.write_file("experiment.ron", experiment);
        directory.get_stdout("sweep experiment.ron --out out");
        let run = directory.read_file("out/runs/point-1-seed-1.ron");
        for line in [format!(r#""map_checksum": "{map_checksum}""#), r#""rules_checksum": "895913fe""#.to_owned()] {
            assert!(run.contains(&line), "{line} is not in {run}");
        }
    }
}
