//! The contents that sweeps and `reproduce` preserve in their directories: the runs of release 0.1.0, and users' files.

use std::fs;

use crate::{
    fixtures::get_sample_path,
    program::{TestDirectory, copy_directory},
    reproduce::RESCUE_PAPER,
};

const DISASTERS: &str = r#"Experiment(title: "Two dispatchers", subject: Disaster, set: ["cycles=60"], seeds: 2,
    vary: [(key: "dispatcher", values: [damas, "xcs-paper"])])"#;
const EVOLUTIONS: &str = r#"Experiment(seeds: 1, set: ["evolution.generations=0", "evolution.parents=4"])"#;

/// A test directory with the sweep `name` that release 0.1.0 saved in `old`, and `experiment` in `mine.ron`.
fn copy_sample(name: &str, experiment: &str) -> TestDirectory {
    let test_directory = TestDirectory::new();
    copy_directory(&get_sample_path(name), &test_directory.get_path("old"));
    test_directory.write_file("mine.ron", experiment);
    test_directory
}

#[test]
fn report_keeps_the_points_and_figures_of_first_release() {
    for (name, run_count) in [("sweep-1-disaster", 4), ("sweep-1-range", 2), ("sweep-1-commas", 3)] {
        let test_directory = copy_sample(name, "");
        let stored_table = test_directory.read_file("old/runs.csv");
        let report = test_directory.get_json("report old");
        assert_eq!(
            [&report["runs_done"], &report["runs"], &report["model_revision"]],
            [run_count, run_count, 1],
            "{name}"
        );
        assert_eq!(test_directory.read_file("old/runs.csv"), stored_table, "{name}");
        assert!(test_directory.read_file("old/report.html").contains("made by ruleswarm 0.1.0 (model revision 1)."));
    }
}

#[test]
fn sweep_archives_outdated_runs_before_adding_seeds() {
    let test_directory = copy_sample("sweep-1-disaster", DISASTERS);
    let (stored_table, stored_report) =
        (test_directory.read_file("old/runs.csv"), test_directory.read_file("old/report.html"));
    let output = test_directory.run_command("sweep mine.ron --out old --seeds 3");
    assert!(output.exit_code == Some(0) && output.stderr.contains("model-revision-1"), "{}", output.stderr);
    assert_eq!(test_directory.read_file("old/model-revision-1/report.html"), stored_report);

    test_directory.get_stdout("sweep mine.ron --out new --seeds 3");
    assert_eq!(test_directory.read_file("old/runs.csv"), test_directory.read_file("new/runs.csv"));
    assert_eq!(test_directory.get_json("report old")["sweeps"][0]["origins"].as_array().unwrap().len(), 1);
    let archived = test_directory.get_json("report old/model-revision-1");
    assert_eq!([&archived["runs_done"], &archived["runs"], &archived["model_revision"]], [4, 4, 1]);
    assert_eq!(test_directory.read_file("old/model-revision-1/runs.csv"), stored_table);
}

#[test]
fn sweep_only_reports_complete_outdated_runs() {
    let test_directory = copy_sample("sweep-1-disaster", DISASTERS);
    let output = test_directory.run_command("sweep mine.ron --out old");
    assert!(output.exit_code == Some(0) && output.stderr.contains("gives other results"), "{}", output.stderr);
    assert!(!test_directory.get_path("old/model-revision-1").exists());
}

#[test]
fn copied_runs_of_two_revisions_are_never_pooled() {
    let test_directory = copy_sample("sweep-1-disaster", DISASTERS);
    test_directory.get_stdout("sweep mine.ron --out new");
    let expected = test_directory.read_file("new/runs.csv");
    fs::copy(
        test_directory.get_path("old/runs/point-2-seed-1.ron"),
        test_directory.get_path("new/runs/point-2-seed-1.ron"),
    )
    .unwrap();
    test_directory.assert_refused("report new", "point-2-seed-1.ron is of model revision 1");
    test_directory.get_stdout("sweep mine.ron --out new");
    assert_eq!(test_directory.read_file("new/runs.csv"), expected);
    assert_eq!(test_directory.get_json("report new/model-revision-1")["runs_done"], 1);
}

#[test]
fn sweep_continues_old_runs_of_an_unchanged_scene() {
    let test_directory = copy_sample("sweep-1", include_str!("../samples/experiment-1.ron"));
    assert_eq!(test_directory.get_json("sweep mine.ron --out old --seeds 2")["runs_done"], 4);
    assert!(
        test_directory.read_file("old/runs/point-1-seed-3.ron").contains("version: 1")
            && !test_directory.get_path("old/model-revision-1").exists()
    );
    test_directory.get_stdout("sweep mine.ron --out new --seeds 2");
    assert_eq!(test_directory.read_file("old/generations.csv"), test_directory.read_file("new/generations.csv"));
}

#[test]
fn sweep_continues_a_range_with_its_stored_rounding() {
    let test_directory = copy_sample("sweep-1-range", include_str!("../samples/sweep-1-range/sweep.ron"));
    for seed_count in [2, 3] {
        assert_eq!(
            test_directory.get_json(&format!("sweep mine.ron --out old --seeds {seed_count}"))["runs_done"],
            2 * seed_count
        );
    }
    assert_eq!(test_directory.get_json("sweep mine.ron --out new")["runs_done"], 5);
}

#[test]
fn reproduce_swarm_archives_all_four_sweeps_together() {
    let test_directory = TestDirectory::new();
    let command = "reproduce swarm --out out --set scene=obstacles --set evolution.generations=0 --set evolution.parents=2 --set trial.steps=10";
    test_directory.get_stdout(&format!("{command} --seeds 1"));
    for name in ["crossover", "wildcards", "parsimony", "survival"] {
        for entry in fs::read_dir(test_directory.get_path("out").join(name).join("runs")).unwrap().flatten() {
            let text = fs::read_to_string(entry.path()).unwrap();
            fs::write(entry.path(), text.replace("model_revision: 2,", "")).unwrap();
        }
    }
    fs::remove_file(test_directory.get_path("out/survival/runs/point-1-seed-1.ron")).unwrap();
    let report = test_directory.get_json(&format!("{command} --seeds 1"));
    for sweep in report["sweeps"].as_array().unwrap() {
        assert!(
            matches!(&sweep["origins"].as_array().unwrap()[..], [origin] if origin["model_revision"] == 2),
            "{sweep}"
        );
    }
    let archived = test_directory.get_json("report out/model-revision-1");
    assert_eq!([&archived["runs_done"], &archived["model_revision"]], [31, 1]);
}

#[test]
fn sweep_never_replaces_a_file_that_it_did_not_write() {
    let test_directory = copy_sample("sweep-1", EVOLUTIONS);
    test_directory.get_stdout("evolve --set evolution.generations=0 --out run");
    for command in ["sweep mine.ron", "reproduce swarm", RESCUE_PAPER] {
        test_directory.assert_refused(&format!("{command} --out run"), "the directory holds a run");
    }
    test_directory.assert_refused(&format!("{RESCUE_PAPER} --out old --force"), "the directory holds the sweeps");
    test_directory.assert_refused("reproduce swarm --out old", "the directory holds the sweeps");

    test_directory.get_stdout("sweep mine.ron --out out");
    for (name, contents) in [
        ("generations.csv", test_directory.read_file("run/generations.csv")),
        ("runs.csv", test_directory.read_file("out/runs.csv") + "my notes\n"),
        ("report.html", test_directory.read_file("out/report.html").replace("<h1>", "<h1>My ")),
    ] {
        let path = test_directory.get_path("out").join(name);
        fs::write(&path, &contents).unwrap();
        test_directory.assert_refused("report out", name);
        test_directory.assert_refused("sweep mine.ron --out out --seeds 2", name);
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        fs::remove_file(path).unwrap();
    }
    assert_eq!(test_directory.get_json("sweep out/sweep.ron --out out --seeds 2")["runs_done"], 2);
}

#[test]
fn sweep_never_rewrites_a_handwritten_experiment() {
    let test_directory = TestDirectory::new();
    fs::create_dir(test_directory.get_path("out")).unwrap();
    test_directory.write_file("out/sweep.ron", EVOLUTIONS);
    test_directory.get_stdout("sweep out/sweep.ron --out out");
    test_directory.assert_refused("sweep out/sweep.ron --out out --seeds 2", "written or edited by hand");
    assert_eq!(test_directory.read_file("out/sweep.ron"), EVOLUTIONS);
}

#[test]
fn report_warns_of_runs_outside_the_seed_range() {
    let test_directory = TestDirectory::new();
    test_directory.write_file("mine.ron", EVOLUTIONS);
    test_directory.get_stdout("sweep mine.ron --out study");
    assert!(!test_directory.run_command("report study").stderr.contains("omits"));
    let entry = fs::read_dir(test_directory.get_path("study/runs")).unwrap().next().unwrap().unwrap();
    fs::copy(entry.path(), test_directory.get_path("study/runs/point-1-seed-9.ron")).unwrap();
    assert!(test_directory.run_command("report study").stderr.contains("omits 1 of the files"));
}

#[test]
fn evolve_refuses_the_directory_of_a_sweep() {
    let test_directory = TestDirectory::new();
    test_directory.write_file("mine.ron", EVOLUTIONS);
    test_directory.get_stdout("sweep mine.ron --out study");
    test_directory.assert_refused("evolve --out study --force", "holds the sweeps of another command");
}
