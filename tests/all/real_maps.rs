//! The league's maps, which are not distributed with ruleswarm. `RULESWARM_MAPS` names their directory.

use std::collections::BTreeMap;

use ruleswarm::{
    Cancel,
    parameter::Settings,
    rescue::{CityScene, dispatch::Method},
    study::{DisasterMeasures, play_seeds},
};

use crate::{fixtures::get_map_path, program::TestDirectory};

/// The fields of a row of `MANIFEST.tsv`, by column name.
type ManifestRow = BTreeMap<String, String>;

fn open_map(name: &str) -> CityScene {
    CityScene::open(&get_map_path(name), None).unwrap()
}

/// Runs `ruleswarm city --json` on the map called `name`.
fn run_city_command(name: &str) -> serde_json::Value {
    TestDirectory::new().get_json(&format!("city {}", shell_words::quote(&get_map_path(name).to_string_lossy())))
}

/// Reads the manifest's rows for the supported maps, or else those for the unsupported ones.
fn read_manifest(is_supported: bool) -> Vec<ManifestRow> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(get_map_path("MANIFEST.tsv")).unwrap();
    let mut rows: Vec<ManifestRow> = reader.deserialize().map(Result::unwrap).collect();
    rows.retain(|row| row["map"].starts_with("unsupported") != is_supported);
    assert!(rows.len() >= if is_supported { 9 } else { 1 });
    rows
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn city_report_matches_manifest() {
    let shared_keys = [
        "nodes",
        "roads",
        "buildings",
        "civilians",
        "ambulances",
        "fire_brigades",
        "police",
        "centres",
        "refuges",
        "fires",
        "road_length_m",
        "floor_area_m2",
    ];
    let renamed_keys = [("bbox_w_m", "width_m"), ("bbox_h_m", "height_m")];
    for row in read_manifest(true) {
        let report = run_city_command(&row["map"]);
        for (column, key) in shared_keys.map(|key| (key, key)).into_iter().chain(renamed_keys) {
            assert_eq!(report[key].as_f64(), row[column].parse().ok(), "{} {key}", row["map"]);
        }
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn supported_map_plays_to_last_cycle() {
    for row in read_manifest(true) {
        let recording = open_map(&row["map"]).record(1, &Method::Damas, &Cancel::default()).unwrap();
        assert_eq!(recording.last_cycle(), 300, "{}", row["map"]);
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn unsupported_map_error_names_dialect() {
    for row in read_manifest(false) {
        assert!(CityScene::open(&get_map_path(&row["map"]), None).unwrap_err().to_string().contains("Meijo"));
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn debris_and_long_road_counts_match_check_values() {
    let keys = ["roads_with_debris", "shut_roads", "clearing_cycles", "long_roads"];
    for (name, expected) in [
        ("legacy/Kobe", [244, 202, 539, 208]),
        ("legacy/Foligno", [377, 377, 583, 468]),
        ("legacy/Foligno_early", [377, 377, 583, 468]),
        ("legacy/RandomSmall", [866, 588, 1740, 135]),
        ("legacy/Southampton", [0, 0, 0, 86]),
    ] {
        let report = run_city_command(name);
        assert_eq!(keys.map(|key| report[key].as_u64().unwrap()), expected, "{name}");
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn disabling_any_team_part_lowers_score() {
    for name in ["legacy/Kobe", "legacy/Foligno"] {
        let scene = open_map(name);
        let baseline = play_seeds(&scene, &Method::Damas, 1..=20, &Cancel::default()).unwrap();
        assert!(DisasterMeasures::estimate_means(&baseline).civilians_saved.mean >= 28.0, "{name}");
        for part in ["police", "fire_brigades", "ambulances", "radio"] {
            let mut settings = *scene.settings();
            settings.set(&format!("team.{part}"), "Off").unwrap();
            let tallies =
                play_seeds(&scene.with_settings(settings).unwrap(), &Method::Damas, 1..=20, &Cancel::default())
                    .unwrap();
            let change = DisasterMeasures::estimate_differences(&tallies, &baseline).score;
            println!("{name} without {part}: score {change:+.1}");
            assert_eq!(change.sign(), Some(std::cmp::Ordering::Less), "{name} without {part}: {change}");
        }
    }
}
