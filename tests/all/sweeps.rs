//! Running, continuing and reporting sweeps.

use std::{fs, process::Stdio, time::Duration};

use rand::RngExt;
use ruleswarm::{
    Cancel, Key,
    figure::{FigureStyle, HeatMapCell, Marks},
    statistics::Estimate,
    study::{Experiment, Factor, Measure, RunCounts, Shard, Sweep, SweepSet, WorkerPool},
};

use crate::program::{TestDirectory, copy_directory, wait_until};

const EXPERIMENT: &str = r#"Experiment(
    title: "<b>Mine</b>",
    set: ["evolution.generations=12"],
    vary: [
        (key: "evolution.crossover", values: [OnePoint, /* the default */ "TwoPoint"]),
        (key: "evolution.parsimony", values: [0], range: (from: "1/10000", to: 0.01, steps: 3, log: true)),
    ],
    seeds: 6,
)"#;

fn write_experiment(text: &str) -> TestDirectory {
    let test_directory = TestDirectory::new();
    test_directory.write_file("mine.ron", text);
    test_directory
}

fn read_outputs(test_directory: &TestDirectory, output_directory: &str) -> [String; 3] {
    ["runs.csv", "generations.csv", "report.html"]
        .map(|name| test_directory.read_file(&format!("{output_directory}/{name}")))
}

#[test]
fn sweep_output_is_independent_of_kills_and_shards() {
    let test_directory = write_experiment(EXPERIMENT);
    test_directory.get_stdout("sweep mine.ron --out straight");
    let expected = read_outputs(&test_directory, "straight");
    let spawn_command = |arguments: &str| {
        test_directory.create_command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };

    let mut rng = Key(1).rng();
    let (mut kill_count, mut file_count) = (0, 0);
    while file_count < 40 {
        let mut sweep = spawn_command("sweep mine.ron --out killed --threads 2");
        let count_files = || fs::read_dir(test_directory.get_path("killed/runs")).map_or(0, |files| files.count());
        // The kill follows progress, not only a delay, so that it also interrupts a fast machine.
        wait_until("another run", || (count_files() > file_count).then_some(()));
        std::thread::sleep(Duration::from_micros(rng.random_range(0..15_000)));
        sweep.kill().unwrap();
        sweep.wait().unwrap();
        file_count = count_files();
        kill_count += 1;
    }
    test_directory.get_stdout("sweep mine.ron --out killed");
    assert!(kill_count > 1 && read_outputs(&test_directory, "killed") == expected);

    let shards = [1, 2, 3, 4].map(|shard| spawn_command(&format!("sweep mine.ron --out together --shard {shard}/4")));
    assert!(shards.map(|mut shard| shard.wait().unwrap().success()) == [true; 4]);
    assert!(read_outputs(&test_directory, "together") == expected);

    for shard in [1, 2, 3] {
        assert_eq!(
            test_directory.get_json(&format!("sweep mine.ron --out apart{shard} --shard {shard}/3"))["runs_done"],
            16
        );
        if shard > 1 {
            copy_directory(
                &test_directory.get_path(&format!("apart{shard}/runs")),
                &test_directory.get_path("apart1/runs"),
            );
        }
    }
    fs::remove_file(test_directory.get_path("mine.ron")).unwrap();
    test_directory.get_stdout("report apart1");
    assert!(read_outputs(&test_directory, "apart1") == expected);
}

#[test]
fn sweep_tables_have_one_row_per_observation_and_match_evolve() {
    let test_directory = write_experiment(EXPERIMENT);
    test_directory.get_stdout("sweep mine.ron --out out --seed 5 --seeds 2");
    let [runs, generations, report] = read_outputs(&test_directory, "out");
    assert_eq!((runs.lines().count(), generations.lines().count()), (1 + 16, 1 + 16 * 13));
    assert!(runs.starts_with("point,evolution.crossover,evolution.parsimony,seed,fresh_score,rule_count,"));
    let single_run =
        test_directory.get_json("evolve --seed 6 --set evolution.generations=12 --set evolution.parsimony=0.001");
    assert!(
        runs.contains(&format!("\n7,TwoPoint,0.001,6,{},{},", single_run["fresh_score"], single_run["rule_count"])),
        "{runs}"
    );
    assert!(report.contains("&lt;b&gt;Mine") && report.contains("<svg") && !report.contains("src="));
}

#[test]
fn sweep_continues_with_more_seeds_but_rejects_other_settings() {
    let test_directory = write_experiment(r#"Experiment(set: ["scene=scene.ron"], seeds: 1)"#);
    test_directory.write_file("scene.ron", "Swarm(evolution: (generations: 1))");
    test_directory.get_stdout("sweep mine.ron --out out");
    assert_eq!(test_directory.get_json("sweep mine.ron --out out --seeds 3")["runs_done"], 3);
    let outputs_before = read_outputs(&test_directory, "out");

    let other_settings = test_directory.run_command("sweep mine.ron --out out --set mav.count=4");
    let fewer_seeds = test_directory.run_command("sweep mine.ron --out out --seeds 2");
    test_directory.write_file("scene.ron", "Swarm(evolution: (generations: 2))");
    let edited_scene = test_directory.run_command("sweep mine.ron --out out");
    for (output, expected_cause) in [
        (other_settings, "differs in mav.count=4"),
        (fewer_seeds, "runs of seed 3"),
        (edited_scene, "it ran with evolution.generations 1"),
    ] {
        assert!(output.exit_code == Some(2) && output.stderr.contains(expected_cause), "{}", output.stderr);
    }
    assert!(read_outputs(&test_directory, "out") == outputs_before);
    assert_eq!(test_directory.get_json("report out")["runs_done"], 3);

    test_directory.get_stdout("sweep mine.ron --out elsewhere --seeds 3");
    fs::copy(
        test_directory.get_path("elsewhere/runs/point-1-seed-2.ron"),
        test_directory.get_path("out/runs/point-1-seed-2.ron"),
    )
    .unwrap();
    assert!(test_directory.run_command("report out").stderr.contains("generations 2, and its point's first run has 1"));
}

#[test]
fn sweep_rejects_changed_rules_checksum() {
    let test_directory =
        write_experiment(r#"Experiment(subject: Disaster, set: ["cycles=20", "dispatcher=rules.ron"], seeds: 1)"#);
    let rules = include_str!("../samples/classifiers-1.ron");
    test_directory.write_file("rules.ron", rules);
    test_directory.get_stdout("sweep mine.ron --out out");
    test_directory.write_file("rules.ron", format!("// A comment changes nothing.\n{rules}"));
    test_directory.get_stdout("sweep mine.ron --out out --seeds 2");
    test_directory.write_file("rules.ron", rules.replace("action: 1", "action: 0"));
    assert!(
        test_directory.run_command("sweep mine.ron --out out --seeds 3").stderr.contains("it ran with rules_checksum")
    );
}

#[test]
fn sweep_rejects_invalid_experiment_before_writing() {
    for (fields, expected_message) in [
        (r#"vary: [(key: "mav.sped", values: [1])]"#, "did you mean mav.speed?"),
        (r#"vary: [(key: "mav.speed")]"#, "values or a range"),
        (r#"vary: [(key: "mav.count", values: [9, 500])]"#, "500 MAVs do not fit"),
        (r#"vary: [(key: "mav.speed", range: (from: 0, to: 2, steps: 3, log: true))]"#, "above 0"),
        (r#"vary: [(key: "mav.speed", range: (from: 1, to: 2, steps: 900))], seeds: 900"#, "exceed the limit"),
        (r#"set: ["scene=nowhere.ron"]"#, "nowhere.ron: cannot read it"),
        ("seeds: 0", "at least one"),
        ("\nsubject: Swarm", "line 2"),
    ] {
        let test_directory = write_experiment(&format!("Experiment({fields})"));
        let output = test_directory.run_command("sweep mine.ron --out out");
        assert!(
            output.exit_code == Some(2)
                && output.stderr.contains("mine.ron: ")
                && output.stderr.contains(expected_message),
            "{}",
            output.stderr
        );
        assert!(!test_directory.get_path("out").exists());
    }
}

#[test]
fn training_sweep_varies_city_and_classifier_settings() {
    let test_directory = write_experiment(
        r#"Experiment(subject: Training, seeds: 1, set: ["episodes=4", "check_every=2", "validation_seeds=1", "cycles=30"],
            vary: [(key: "ranges.life", values: [[30, 60], [50]]), (key: "difficulty", values: [Easy])])"#,
    );
    test_directory.get_stdout("sweep mine.ron --out out");
    let checkpoints = test_directory.read_file("out/disasters.csv");
    assert!(checkpoints.lines().count() == 5 && checkpoints.contains("\n1,\"[30, 60]\",Easy,1,4,"), "{checkpoints}");
}

#[test]
fn heat_map_averages_pooled_points_seed_by_seed() {
    let test_directory = TestDirectory::new();
    let experiment = r#"Experiment(seeds: 4, set: ["evolution.generations=0", "evolution.parents=4", "trial.steps=20"], vary: [
        (key: "mav.speed", values: [2]), (key: "mav.radius", values: [5]), (key: "mav.count", values: [1, 12])])"#;
    test_directory.write_file("mine.ron", experiment);
    test_directory.get_stdout("sweep mine.ron --out out");
    let sweep_set = SweepSet::open(&test_directory.get_path("out")).unwrap();
    let results = sweep_set.sweeps[0].results();
    let [one_mav, twelve_mavs] = [0, 1].map(|point| results.list_display_values(point, Measure::FreshScore));
    let Marks::HeatMap(map) = results.plot_heat_map(Measure::FreshScore, [0, 1]).marks else {
        panic!("expected a heat map")
    };
    let value = Estimate::of(one_mav.iter().zip(twelve_mavs).map(|(a, b)| (a + b) / 2.0));
    assert_eq!(map.cells, [HeatMapCell { column: 0, row: 0, value }]);
}

#[test]
fn library_sweep_matches_command_and_reopens() {
    let mut experiment = Experiment::default();
    experiment.set = ["evolution.generations=0", "evolution.parents=4", "trial.steps=20"].map(str::to_owned).into();
    experiment.vary = vec![Factor::new("mav.count", [1, 9])];
    experiment.seed_count = 3;
    let test_directory = TestDirectory::new();
    let directory = test_directory.get_path("library");
    let mut sweep_set = SweepSet::from(Sweep::create_or_resume(experiment, &directory).unwrap());
    sweep_set.run(Shard::ALL, WorkerPool::new(Some(2)), &Cancel::default(), |_, _, _| ()).unwrap();

    let reopened = SweepSet::open(&directory).unwrap();
    assert_eq!(reopened.count_runs(), RunCounts { finished: 6, total: 6 });
    assert!(!reopened.is_swarm_paper() && reopened.judge_claims().is_empty());
    let results = reopened.sweeps[0].results();
    let [one_mav, nine_mavs] = [0, 1].map(|point| results.list_display_values(point, Measure::FreshScore));
    let expected = Estimate::of(nine_mavs.iter().zip(one_mav).map(|(value, baseline)| value - baseline));
    assert_eq!(results.compute_paired_difference(&[1], &[0], Measure::FreshScore).estimate_mean(), expected);

    reopened.save(&directory, &FigureStyle::default()).unwrap();
    test_directory.get_stdout("sweep library/sweep.ron --out command");
    assert!(read_outputs(&test_directory, "library") == read_outputs(&test_directory, "command"));
}

#[cfg(unix)]
#[test]
fn sweep_reports_progress_within_a_run_and_stops_on_a_signal() {
    use std::io::{BufRead, BufReader};

    let test_directory = TestDirectory::new();
    test_directory.write_file("mine.ron", r#"Experiment(set: ["evolution.generations=100000"])"#);
    let mut child =
        test_directory.create_command("sweep mine.ron --out out --threads 1").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.find(|line| line.ends_with(" left")).unwrap().starts_with("0/20 runs"));
    crate::program::send_interrupt(&child);
    assert!(lines.last().unwrap().contains("stopped with 0 of 20 runs done"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
