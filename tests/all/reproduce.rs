//! `reproduce swarm` and `reproduce rescue`.

use crate::program::TestDirectory;

/// The command for a small version of the rescue paper's experiment.
pub const RESCUE_PAPER: &str =
    "reproduce rescue --tests 3 --set episodes=8 --set cycles=60 --set check_every=4 --set validation_seeds=2";

#[test]
fn reproduce_swarm_judges_claims_from_its_runs() {
    let test_directory = TestDirectory::new();
    let get_verdict = |output_directory: &str, settings: &str| {
        let report = test_directory.get_json(&format!("reproduce swarm --out {output_directory} --seeds 12 --set evolution.offspring=30 --set evolution.parents=30 --set evolution.trials=1 {settings}"));
        let claims = report["claims"].as_array().unwrap();
        claims.iter().find(|claim| claim["claim"].as_str().unwrap().contains("shorter")).unwrap()["verdict"].clone()
    };
    assert_eq!(get_verdict("long", "--set evolution.generations=60 --set trial.steps=50"), "supported");
    assert_eq!(get_verdict("none", "--set evolution.generations=0"), "inconclusive");
    assert!(
        test_directory.read_file("long/report.html").contains("Plus or Comma survival")
            && test_directory.get_path("long/wildcards/runs.csv").exists()
    );
}

/// The means of an independent implementation over 16 runs, whose standard errors are about 0.006.
#[test]
#[ignore = "takes a minute"]
fn reproduce_swarm_matches_independent_implementation() {
    let report = TestDirectory::new().get_json("reproduce swarm --out out");
    let crossover = [0.492, 0.481, 0.468, 0.456, 0.454, 0.425, 0.498, 0.499, 0.487, 0.491, 0.487, 0.455];
    for (sweep, expected) in [(0, &crossover[..]), (3, &[0.470, 0.487])] {
        for (point, expected) in report["sweeps"][sweep]["points"].as_array().unwrap().iter().zip(expected) {
            let [mean, margin] = ["mean", "margin"].map(|part| point["means"]["fresh_score"][part].as_f64().unwrap());
            // 2.093 is Student's t for 20 runs.
            let z_score = (mean - expected) / (margin / 2.093).hypot(0.006);
            println!("{}: {mean:.3} for {expected}, {z_score:+.1} standard errors", point["values"]);
            assert!(z_score.abs() <= 3.0);
        }
    }
}

#[test]
fn reproduce_rescue_judges_score_and_lives_city_by_city() {
    let report = TestDirectory::new().get_json(&format!("{RESCUE_PAPER} --out out"));
    let count_evidence = |phrase: &str, measure: &str| {
        let claims = report["claims"].as_array().unwrap();
        let claim = claims.iter().find(|claim| claim["claim"].as_str().unwrap().contains(phrase)).unwrap();
        claim["evidence"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|item| item[0].as_str().unwrap().starts_with(measure))
            .count()
    };
    assert_eq!(count_evidence("more people alive than random", "Civilians alive"), 2 * 3);
    assert_eq!(count_evidence("score higher than random", "Score"), 2 * 3);
    assert_eq!(count_evidence("fewer alive than ResQ", "Civilians alive"), 2 * 3);
    assert_eq!(count_evidence("fixed team size", "Civilians alive"), 2 * 5);
}

#[cfg(unix)]
mod interrupted {
    use std::{
        fs,
        process::{Child, Stdio},
    };

    use super::*;
    use crate::program::{send_interrupt, wait_until};

    /// Starts `reproduce rescue`, and returns once it has started its tests.
    fn start_tests(test_directory: &TestDirectory) -> Child {
        let mut command = test_directory.create_command(&format!("{RESCUE_PAPER} --out out --threads 1"));
        let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the first tests", || {
            test_directory.get_path("out/reproduce-progress/tests-1-1.ron").exists().then_some(())
        });
        child
    }

    #[test]
    fn reproduce_rescue_continues_after_a_signal() {
        let test_directory = TestDirectory::new();
        let mut child = start_tests(&test_directory);
        send_interrupt(&child);
        assert_eq!(child.wait().unwrap().code(), Some(1));
        test_directory.assert_refused(&format!("{RESCUE_PAPER} --out out --seed 2"), "unfinished work with seed 1");

        // The marked tally shows that saved tests are not played again.
        let path = test_directory.get_path("out/reproduce-progress/tests-1-1.ron");
        let saved = fs::read_to_string(&path).unwrap();
        fs::write(&path, saved.replacen("(score:", "(score:9000", 1)).unwrap();
        test_directory.get_stdout(&format!("{RESCUE_PAPER} --out out"));
        test_directory.get_stdout(&format!("{RESCUE_PAPER} --out straight"));
        let [resumed, straight] =
            ["out", "straight"].map(|name| test_directory.read_file(&format!("{name}/disasters.csv")));
        assert!(
            resumed.lines().nth(1).unwrap().contains(",9000") && resumed.lines().skip(2).eq(straight.lines().skip(2))
        );
        assert_eq!(test_directory.read_file("out/training.csv"), test_directory.read_file("straight/training.csv"));
        assert!(!test_directory.get_path("out/reproduce-progress").exists());
    }

    #[test]
    fn reproduce_rescue_saves_results_in_data_directory_if_out_fails() {
        let test_directory = TestDirectory::new();
        let child = start_tests(&test_directory);
        test_directory.write_file("out/training.csv", "mine");
        let output = child.wait_with_output().unwrap();
        let fallback_directory =
            fs::read_dir(test_directory.get_path("home/reports")).unwrap().next().unwrap().unwrap().path();
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(fallback_directory.to_str().unwrap())
        );
        assert!(
            fallback_directory.join("report.html").is_file() && test_directory.read_file("out/training.csv") == "mine"
        );
    }
}
