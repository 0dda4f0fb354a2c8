//! `city` and `rescue`, run as a process.

use crate::program::TestDirectory;

#[test]
fn city_report_reflects_settings() {
    let directory = TestDirectory::new();
    let harbour = directory.get_json("city harbour --set cast.ambulances=2 --set cast.civilians=30");
    assert_eq!([&harbour["ambulances"], &harbour["civilians"], &harbour["fires"]], [2, 30, 3]);
    assert!((650..850).contains(&harbour["buildings"].as_u64().unwrap()));
    assert!(
        directory.get_json("city harbour --set difficulty=Easy")["shut_roads"].as_u64()
            < harbour["shut_roads"].as_u64()
    );
    let get_road_length =
        |city, seed| directory.get_json(&format!("city {city} --seed {seed}"))["road_length_m"].clone();
    assert!(
        get_road_length("old-town", 1) == get_road_length("old-town", 2)
            && get_road_length("random", 1) != get_road_length("random", 2)
    );

    std::fs::write(directory.get_path("printed.ron"), directory.get_stdout("scenes harbour")).unwrap();
    assert_eq!(
        directory.get_json("rescue run printed.ron")["score"],
        directory.get_json("rescue run harbour")["score"]
    );
}

#[test]
fn rescue_run_disaster_depends_only_on_its_seed() {
    let directory = TestDirectory::new();
    let run = |options: &str| directory.get_json(&format!("rescue run random --set cycles=120 {options}"));
    let report = run("--episodes 3 --threads 2");
    assert_eq!(report, run("--episodes 3 --threads 1"));
    assert_eq!(report["disasters"][2], run("--seed 3 --out third.ron")["disasters"][0]);
    assert!(directory.read_file("third.ron").starts_with("Recording("));
    assert_eq!(directory.run_command("rescue run harbour --out third.ron").exit_code, Some(2));
}

#[test]
fn rescue_compare_pairs_dispatchers_by_seed() {
    let directory = TestDirectory::new();
    let report = directory.get_json(
        "rescue compare harbour old-town --dispatcher damas --dispatcher fixed-1 --dispatcher fixed-99 --episodes 4",
    );
    let rows = report["results"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[8]["city"]), (9, &serde_json::Value::Null));
    assert_eq!(
        rows[1]["means"]["score"]["mean"],
        directory.get_json("rescue run harbour --dispatcher fixed-1 --episodes 4")["score"]
    );
    // `fixed-99` is capped at the fleet size, so it equals `damas`.
    assert_eq!(rows[2]["difference"]["score"], serde_json::json!({ "mean": 0.0, "margin": null }));
}

#[test]
fn invalid_input_exits_with_2() {
    let directory = TestDirectory::new();
    std::fs::write(directory.get_path("swarm.ron"), "Swarm()").unwrap();
    for (arguments, expected_cause) in [
        ("city harbor", "(harbour, old-town, random)"),
        ("city .", "there is no map here"),
        ("city swarm.ron", "expected a city, but this is a scene"),
        ("city harbour --set civilians=3", "did you mean cast.civilians?"),
        ("city harbour --set cast.police=9999", "from 0 to 300"),
        ("rescue run harbour --dispatcher damass", "did you mean damas?"),
        ("rescue run harbour --dispatcher fixed-0", "1 or more"),
        ("rescue compare harbour --dispatcher damas", "at least two"),
    ] {
        directory.assert_refused(arguments, expected_cause);
    }
}

#[test]
fn commands_warn_of_unused_dispatchers_and_cities() {
    let directory = TestDirectory::new();
    for (arguments, expected_warning) in [
        ("run harbour --dispatcher resq --set cast.ambulances=0", "dispatcher: has no effect"),
        ("run harbour --dispatcher damas+xcs-fire --set cast.fires=0", "dispatcher of fire brigades has no effect"),
        ("train harbour old-town --episodes 1 --out rules.ron", "old-town: is not trained on"),
    ] {
        let output = directory.run_command(&format!("rescue {arguments} --set cycles=60"));
        assert!(output.exit_code == Some(0) && output.stderr.contains(expected_warning), "{}", output.stderr);
    }
}

#[test]
fn train_prints_a_path_for_rules_with_a_built_in_name() {
    let report = TestDirectory::new().get_stdout("rescue train harbour --episodes 1 --set cycles=60 --out resq");
    assert!(report.contains("--dispatcher ./resq"), "{report}");
}

#[test]
fn run_refuses_an_output_path_with_a_trailing_separator() {
    TestDirectory::new().assert_refused("rescue run harbour --out recording/", "name a file");
}
