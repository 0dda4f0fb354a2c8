//! The swarm commands, run as a process.

use std::fs;

use crate::program::TestDirectory;

#[test]
fn score_matches_reference_values() {
    let evolved_rules = "00010110 fly 0,11100100 fly 0,11100110 fly 0,11100110 fly 0,11110110 fly 0,10000110 fly 0,\
                   11110110 hover 0,11100011 fly 180,11000011 fly 180,11001001 hover 180";
    for (rules, score, last_coverage, survivors) in [
        ("######## hover 0", 0.1951, 0.1951, 9.0),
        ("######## fly 0", 0.1680, 0.0, 0.0),
        ("######## fly 45", 0.1859, 0.1743, 8.07),
        ("11111111 fly 0", 0.3903, 0.4217, 9.0),
        ("0####### fly 0,1####### hover 0", 0.2906, 0.2906, 9.0),
        ("0####### fly 0,1####### hover 45", 0.2603, 0.1458, 3.07),
        ("######## fly 0,######## hover 45,######## fly 315", 0.1056, 0.0604, 0.93),
        (evolved_rules, 0.5215, 0.5914, 8.97),
    ] {
        let flags: String = rules.split(',').map(|rule| format!(" --rule '{rule}'")).collect();
        let result = TestDirectory::new().get_json(&format!("score --trials 40000{flags}"));
        for (key, expected, tolerance) in
            [("score", score, 0.003), ("last_coverage", last_coverage, 0.003), ("survivors", survivors, 0.05)]
        {
            assert!((result[key].as_f64().unwrap() - expected).abs() <= tolerance, "{rules}: {key} {}", result[key]);
        }
    }
}

#[test]
fn score_counts_mav_steps_of_living_mavs_only() {
    let count_steps = |rule| {
        TestDirectory::new().get_json(&format!("score --trials 3 --set mav.start_jitter=0 --rule '{rule}'"))["mav_steps"].clone()
    };
    assert_eq!(count_steps("######## hover 0"), 3 * 9 * 150);
    // From x = 10 at 2 units per step, the 93rd step comes within 5 of the wall at 200.
    assert_eq!(count_steps("######## fly 0"), 3 * 9 * 93);
}

#[test]
fn evolve_output_depends_on_seed_only() {
    let directory = TestDirectory::new();
    let evolve = |options: &str| {
        let report =
            directory.get_stdout(&format!("evolve --json --set evolution.generations=30 --out out --force {options}"));
        [
            report,
            directory.read_file("out/run.ron"),
            directory.read_file("out/champion.ron"),
            directory.read_file("out/generations.csv"),
        ]
    };
    let reference = evolve("--threads 1");
    for options in ["--threads 2", "--threads 5 --simd avx2", "--simd sse4", "--simd none"] {
        assert!(evolve(options) == reference, "{options}");
    }
    assert!(evolve("--seed 2") != reference);
}

#[test]
fn score_reproduces_saved_fresh_score() {
    let directory = TestDirectory::new();
    let evolved = directory.get_json("evolve --seed 3 --set evolution.generations=8 --set mav.count=5 --out out");
    for file in ["out/champion.ron", "out"] {
        assert_eq!(directory.get_json(&format!("score {file} --seed 3 --trials 400"))["score"], evolved["fresh_score"]);
    }
    assert_eq!(directory.get_json("score out --scene paper --trials 1")["scene"]["mav"]["count"], 9);
    assert_eq!(evolved["rules"].as_array().unwrap().len() as u64, evolved["rule_count"]);

    let table = directory.read_file("out/generations.csv");
    assert!(table.starts_with("seed,generation,best_raw,") && table.lines().last().unwrap().starts_with("3,8,"));
    assert_eq!(table.lines().count(), 10);
}

#[test]
fn evolve_requires_force_to_replace_run() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --set evolution.generations=2 --out first");
    directory.get_stdout("evolve --set evolution.generations=2 --out second --seed 2");
    let before = directory.read_file("first/run.ron");
    for arguments in ["evolve --out first", "evolve --resume second --out first"] {
        directory.assert_refused(arguments, "--force");
    }
    assert_eq!(directory.read_file("first/run.ron"), before);
}

#[cfg(unix)]
#[test]
fn evolve_resume_matches_uninterrupted_run() {
    use crate::program::{send_interrupt, wait_until};

    let directory = TestDirectory::new();
    let evolve = "evolve --json --threads 1 --set evolution.generations=3000 --out";
    let child =
        directory.create_command(&format!("{evolve} stopped")).stderr(std::process::Stdio::piped()).spawn().unwrap();
    wait_until("the run to start", || directory.get_path("stopped/run.ron").exists().then_some(()));
    std::thread::sleep(std::time::Duration::from_millis(50));
    send_interrupt(&child);
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(stopped.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&stopped.stderr).contains("ruleswarm evolve --resume stopped"));

    assert_eq!(
        directory.get_stdout("evolve --json --resume stopped"),
        directory.get_stdout(&format!("{evolve} uninterrupted"))
    );
    for file in ["run.ron", "champion.ron", "generations.csv"] {
        assert!(
            directory.read_file(&format!("stopped/{file}")) == directory.read_file(&format!("uninterrupted/{file}")),
            "{file}"
        );
    }
}

#[test]
fn printed_scene_evolves_like_built_in_scene() {
    let directory = TestDirectory::new();
    assert!(directory.get_stdout("scenes").starts_with("paper "));
    fs::write(directory.get_path("printed.ron"), directory.get_stdout("scenes paper")).unwrap();
    let evolve = |scene| directory.get_json(&format!("evolve {scene} --set evolution.generations=2"));
    assert_eq!(evolve("printed.ron"), evolve("paper"));
}

#[test]
fn invalid_input_exits_with_2_without_stdout() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --set evolution.generations=0 --out out");
    for (arguments, expected_cause) in [
        ("evolve --json --set parsimony=0", "did you mean evolution.parsimony?"),
        ("evolve --set mav.speed=NaN", "mav.speed: must be a number from 0.1 to 100"),
        ("evolve --set evolution.crossover=Uniform", "OnePoint or TwoPoint"),
        ("evolve --set mav.count", "KEY=VALUE"),
        ("evolve --set mav.count=300", "do not fit"),
        ("evolve papr", "no such file, directory or built-in scene (paper, tuned"),
        ("evolve out/champion.ron", "expected a scene, but this is a rule set"),
        ("evolve --resume out/champion.ron", "expected a run, but this is a rule set"),
        ("evolve --resume out --set evolution.rules.max=9", "cannot change during a run"),
        ("score paper", "expected a rule set or a run, but this is a scene"),
        ("score --rule '0 fly 0'", "--rule"),
        ("open missing.ron", "missing.ron: cannot read it"),
        ("scenes pepar", "did you mean paper?"),
    ] {
        let output = directory.run_command(arguments);
        assert_eq!((output.exit_code, output.stdout.as_str()), (Some(2), ""), "{arguments}");
        assert!(output.stderr.contains(expected_cause), "{arguments}: {}", output.stderr);
    }
}

#[test]
fn directory_creation_failure_exits_with_1() {
    let directory = TestDirectory::new();
    fs::write(directory.get_path("file"), "").unwrap();
    let output = directory.run_command("evolve --out file/out");
    assert!(output.exit_code == Some(1) && output.stderr.contains("cannot write file/out"), "{}", output.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn default_command_evolves_without_display() {
    let directory = TestDirectory::new();
    let output = directory.run_command("");
    assert!(output.stderr.contains("No window"), "{}", output.stderr);
    assert_eq!((output.exit_code, output.stdout), (Some(0), directory.get_stdout("evolve")));
    assert_eq!(directory.run_command("open paper").exit_code, Some(1));
}

#[test]
fn forced_output_replaces_only_same_file_kind() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --out run --set evolution.generations=1");
    for _ in 0..2 {
        directory.get_stdout("simplify run --out new/directory/short.ron --force");
    }
    for (command, expected_cause) in [
        ("simplify run --out run/run.ron --force", "run/run.ron holds a run"),
        ("rescue train harbour --out run --force", "run is a directory"),
        ("evolve run", "`ruleswarm evolve --resume` takes it"),
        ("evolve harbour", "this is a city"),
    ] {
        directory.assert_refused(command, expected_cause);
    }
    assert!(directory.read_file("run/run.ron").starts_with("Run(") && !directory.get_path("run.training.ron").exists());
}

#[test]
fn sweep_set_option_removes_factor() {
    let options = "--seeds 1 --set evolution.generations=1 --set evolution.crossover=OnePoint";
    assert_eq!(TestDirectory::new().get_json(&format!("sweep crossover --out study {options}"))["runs"], 6);
}

#[test]
fn evolve_resume_from_run_file_updates_directory() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --out run --set evolution.generations=1");
    directory.get_stdout("evolve --resume run/run.ron --set evolution.generations=4");
    assert!(directory.read_file("run/champion.ron").contains("generation: 4"));
    assert_eq!(directory.read_file("run/generations.csv").lines().count(), 6);
}
