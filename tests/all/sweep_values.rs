//! The parsing of an experiment's values, names and paths, and its warnings.

use std::fs;

use crate::program::{CommandOutput, TestDirectory};
use ruleswarm::{
    figure::Marks,
    study::{Experiment, Measure, SweepSet},
};

const SHORT_RUN_OPTIONS: &str = "--set evolution.generations=0 --set evolution.parents=4 --set trial.steps=20";

fn write_experiment(fields: &str) -> TestDirectory {
    let test_directory = TestDirectory::new();
    test_directory.write_file("mine.ron", format!("Experiment(seeds: 1, {fields})"));
    test_directory
}

fn expand_factor(factor: &str) -> ruleswarm::Result<Vec<String>> {
    let experiment = Experiment::open(&write_experiment(&format!("vary: [({factor})]")).get_path("mine.ron"))?;
    experiment.build_setups()?;
    Ok(experiment.build_grid()?.factors.swap_remove(0).values)
}

#[test]
fn factor_rejects_misread_and_repeated_values() {
    for (factor, expected_cause) in [
        (r#"key: "evolution.mutation_rate", values: [0,1, 0,01, 0,001]"#, "commas separate values"),
        (r#"key: "mav.speed", values: [1,5, 2,5, 3,5]"#, "commas separate values"),
        (r#"key: "mav.speed", values: [1,5, 2,25]"#, "1,5 would be read as two values"),
        (r#"key: "evolution.generations", values: [5, 1,000]"#, "commas separate values"),
        (r#"key: "evolution.generations", values: [200, 1,500]"#, "1,500 would be read as two values"),
        (r#"key: "evolution.parsimony", values: [0.5, "1/2"]"#, "0.5 and 1/2 are the same value"),
        (r#"key: "evolution.crossover_rate", values: [0.5, "50%"]"#, "are the same value"),
        (r#"key: "mav.count", values: [6, 6.0]"#, "are the same value"),
        (r#"key: "evolution.crossover", values: [onepoint, OnePoint]"#, "are the same value"),
        (r#"key: "scene", values: [paper, Paper]"#, "are the same value"),
        (r#"key: "mav.count", range: (from: 1.5, to: 4, steps: 2)"#, "must be whole numbers, not 1.5"),
        (r#"key: "evolution.parents", range: (from: 10, to: 50, step: 10)"#, "the number of values"),
    ] {
        let error = expand_factor(factor).unwrap_err().to_string();
        assert!(error.contains(expected_cause), "{factor}: {error}");
    }
}

#[test]
fn factor_expands_to_exact_sorted_values() {
    for (factor, expected) in [
        (
            r#"key: "evolution.crossover_rate", range: (from: 0.9999, to: 1, steps: 5)"#,
            "0.9999 0.999925 0.99995 0.999975 1",
        ),
        (r#"key: "trial.cell", range: (from: 1.5625, to: 6.25, steps: 3, log: true)"#, "1.5625 3.125 6.25"),
        (r#"key: "evolution.parsimony", range: (from: "1/2400", to: "1/300", steps: 3)"#, "1/2400 0.001875 1/300"),
        (
            r#"key: "evolution.mutation_rate", range: (from: 0.001, to: 0.01, steps: 3, log: true)"#,
            "0.001 0.003162 0.01",
        ),
        (r#"key: "arena.width", range: (from: 1000, to: 1002, steps: 4)"#, "1000 1000.67 1001.33 1002"),
        (r#"key: "evolution.parsimony", values: ["1/2"], range: (from: 0, to: 1, steps: 3)"#, "0 1/2 1"),
        (r#"key: "evolution.crossover_rate", values: ["50%", "0,25"]"#, "0.25 0.5"),
        (r#"key: "mav.count", values: [2,4,8]"#, "2 4 8"),
        (r#"key: "mav.count", values: [2,4, 8]"#, "2 4 8"),
    ] {
        assert_eq!(expand_factor(factor).unwrap().join(" "), expected, "{factor}");
    }
}

#[test]
fn plots_sort_numbers_while_files_keep_point_numbers() {
    let test_directory = write_experiment(
        r#"vary: [(key: "mav.count", values: [2, 10, 20, 4, 6]), (key: "evolution.parsimony", values: ["1/300", 0])]"#,
    );
    let report = test_directory.get_json(&format!("sweep mine.ron --out out {SHORT_RUN_OPTIONS}"));
    assert_eq!(report["sweeps"][0]["points"][2]["values"]["mav.count"], "10");
    assert!(test_directory.read_file("out/runs.csv").lines().nth(4).unwrap().starts_with("4,10,0,1,"));
    assert!(test_directory.read_file("out/runs/point-4-seed-1.ron").contains(r#""mav.count": "10""#));

    let sweep_set = SweepSet::open(&test_directory.get_path("out")).unwrap();
    let figure = sweep_set.sweeps[0].results().plot_means(Measure::FreshScore, 0);
    let Marks::Curves(curves) = &figure.marks else { panic!("expected curves") };
    assert_eq!(figure.x.categories, ["2", "4", "6", "10", "20"]);
    assert!(curves[0].points.is_sorted_by_key(|spot| spot.y), "{curves:?}");

    sweep_set.sweeps[0]
        .results()
        .plot_heat_map(Measure::FreshScore, [0, 1])
        .save_csv(&test_directory.get_path("map.csv"))
        .unwrap();
    assert!(test_directory.read_file("map.csv").contains(&format!("\n2,{},", 1.0 / 300.0)));
}

#[test]
fn sweep_continues_an_experiment_that_resolves_to_the_same_points() {
    let test_directory = write_experiment(r#"vary: [(key: "mav.speed", values: [1, 2])]"#);
    test_directory.get_stdout(&format!(
        "sweep mine.ron --out out {SHORT_RUN_OPTIONS} --set mav.count=3 --set evolution.parsimony=1/2"
    ));
    let continue_with = |options: &str| {
        test_directory.get_json(&format!("sweep mine.ron --out out {options} {SHORT_RUN_OPTIONS}"))["runs_done"].clone()
    };
    assert_eq!(continue_with("--seeds 2 --set evolution.parsimony=0.5 --set MAV.count=3"), 4);
    fs::write(
        test_directory.get_path("mine.ron"),
        r#"Experiment(set: ["scene=paper"], vary: [(key: "mav.speed", values: [2.0, 1])])"#,
    )
    .unwrap();
    assert_eq!(continue_with("--seeds 3 --set evolution.parsimony=0.5 --set mav.count=3"), 6);
    assert!(test_directory.read_file("out/runs/point-1-seed-3.ron").contains(r#""mav.speed": "1""#));
}

fn get_civilian_count(test_directory: &TestDirectory, directory: &str) -> String {
    let record = test_directory.read_file(&format!("{directory}/runs/point-1-seed-1.ron"));
    record.split(r#""cast.civilians": ""#).nth(1).unwrap().split('"').next().unwrap().to_owned()
}

#[test]
fn relative_paths_start_at_their_file_or_the_working_directory() {
    let test_directory = TestDirectory::new();
    for (directory, civilian_count) in [(".", 10), ("plans", 20), ("user", 30)] {
        fs::create_dir_all(test_directory.get_path(directory)).unwrap();
        fs::write(
            test_directory.get_path(directory).join("town.ron"),
            format!("City(cast: (civilians: {civilian_count}))"),
        )
        .unwrap();
    }
    for (index, (city, options, expected)) in [
        ("town.ron", "", "20"),
        ("town.ron", "--set city=town.ron", "10"),
        (r"..\\town.ron", "", "10"),
        ("~/town.ron", "", "30"),
        ("town.ron", "--set city=~/town.ron", "30"),
    ]
    .into_iter()
    .enumerate()
    {
        let experiment = format!(r#"Experiment(subject: Disaster, seeds: 1, set: ["cycles=10", "city={city}"])"#);
        test_directory.write_file("plans/e.ron", experiment);
        let mut command = test_directory.create_command(&format!("sweep plans/e.ron --out out{index} {options}"));
        let output = CommandOutput::capture_from(
            command.env("HOME", test_directory.get_path("user")).env("USERPROFILE", test_directory.get_path("user")),
        );
        assert_eq!(output.exit_code, Some(0), "{}", output.stderr);
        assert_eq!(get_civilian_count(&test_directory, &format!("out{index}")), expected, "{city} {options}");
    }
}

#[test]
fn bare_name_means_the_built_in() {
    let test_directory = write_experiment(r#"subject: Disaster, set: ["cycles=10"]"#);
    test_directory.write_file("harbour", "City(cast: (civilians: 6))");
    for (directory, options, is_built_in, is_warned) in
        [("a", "", true, false), ("b", "--set city=harbour", true, true), ("c", "--set city=./harbour", false, false)]
    {
        let output = test_directory.run_command(&format!("sweep mine.ron --out {directory} {options}"));
        assert_eq!(output.stderr.contains("write ./harbour"), is_warned, "{}", output.stderr);
        assert_eq!(get_civilian_count(&test_directory, directory) != "6", is_built_in);
    }

    fs::create_dir(test_directory.get_path("paper")).unwrap();
    let stop = r#"(title: "a", seconds: 5, show: Swarms([(name: "a", fly: Typical, set: ["scene=paper"])]))"#;
    test_directory.write_file("tour.ron", format!("Tour(stops: [{stop}])"));
    let stderr = test_directory.run_command("tour tour.ron").stderr;
    assert!(
        stderr.contains("warning: stop 1: paper: using the built-in") && stderr.contains("cannot open the window"),
        "{stderr}"
    );
}

#[test]
fn sweep_warns_only_of_settings_inactive_at_every_point() {
    let list_warnings = |fields: &str| {
        let experiment = Experiment::open(&write_experiment(fields).get_path("mine.ron")).unwrap();
        experiment.list_warnings(&experiment.build_setups().unwrap())
    };
    for (fields, expected) in [
        (
            r#"set: ["start.formation=Scattered"], vary: [(key: "mav.start_jitter", values: [2, 3, 4])]"#,
            "mav.start_jitter: has no effect",
        ),
        (r#"subject: Training, set: ["patience=7"]"#, "patience: has no effect"),
        (r#"set: ["mav.count=4"], vary: [(key: "mav.count", values: [2, 3])]"#, "the key is also varied"),
        (r#"set: ["mav.count=4", "mav.count=5"]"#, "the key is later set to 5"),
        (r#"vary: [(key: "mav.count", range: (from: 1, to: 3, steps: 5))]"#, "only 3 of its 5 values are distinct"),
        (
            r#"subject: Disaster, set: ["cast.ambulances=0"], vary: [(key: "dispatcher", values: [damas, resq])]"#,
            "dispatcher: has no effect",
        ),
    ] {
        let warnings = list_warnings(fields);
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{fields}: {warnings:?}");
    }
    for fields in [
        r#"set: ["mav.start_jitter=3"], vary: [(key: "start.formation", values: [Scattered, Wall])]"#,
        r#"vary: [(key: "mav.start_jitter", values: [3, 4]), (key: "start.formation", values: [Scattered, Wall])]"#,
    ] {
        assert_eq!(list_warnings(fields), [""; 0], "{fields}");
    }
}

#[test]
fn sweep_rejects_a_training_that_can_learn_nothing() {
    let test_directory = write_experiment(r#"subject: Training, vary: [(key: "cast.civilians", values: [10, 0])]"#);
    let output = test_directory.run_command("sweep mine.ron --out out");
    assert!(output.exit_code == Some(2) && output.stderr.contains("nothing can be learned"), "{}", output.stderr);
    assert!(!test_directory.get_path("out").exists());

    // This is found only by playing.
    let test_directory = write_experiment(
        r#"subject: Training, set: ["quake.level=0", "cast.fires=0", "cycles=10", "episodes=2", "validation_seeds=1"]"#,
    );
    let output = test_directory.run_command("sweep mine.ron --out out");
    assert!(
        output.exit_code == Some(2) && output.stderr.contains("seed 1: nothing can be learned"),
        "{}",
        output.stderr
    );
}
