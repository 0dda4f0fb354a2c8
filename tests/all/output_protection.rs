//! No command replaces an input, an edited file or an earlier result without `--force`, or loses finished work.

use std::{fs, path::PathBuf};

use crate::{program::TestDirectory, released_files::create_directory_with_samples};
use ruleswarm::{
    Cancel, Existing,
    rescue::{
        CityScene,
        training::{ClassifierSet, Training, TrainingSettings, TrainingTask},
    },
};

const SHORT_RUN: &str = "--set evolution.generations=3 --set evolution.parents=8 --set evolution.offspring=8";
pub const SHORT_TRAINING: &str = "rescue train town --set validation_seeds=1 --set cycles=60";

pub fn list_directory(directory: &TestDirectory, name: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(directory.get_path(name)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn resume_keeps_edited_results_unless_forced() {
    for (file, edit) in [("champion.ron", "// my notes\n"), ("generations.csv", "notes\n")] {
        let (directory, file) = (TestDirectory::new(), format!("run/{file}"));
        directory.get_stdout(&format!("evolve {SHORT_RUN} --out run"));
        let edited = directory.read_file(&file) + edit;
        directory.write_file(&file, &edited);

        directory.get_stdout("evolve --resume run");
        directory.assert_refused("evolve --resume run --set evolution.generations=5", "--force");
        assert_eq!(directory.read_file(&file), edited);
        directory.get_stdout("evolve --resume run --set evolution.generations=5 --force");
        assert!(!directory.read_file(&file).contains("notes"));
    }
}

#[test]
fn resume_of_finished_run_keeps_simplified_champion() {
    let directory = TestDirectory::new();
    directory.get_stdout(&format!("evolve {SHORT_RUN} --out run"));
    directory.get_stdout("simplify run --out run/champion.ron --force");
    let simplified = directory.read_file("run/champion.ron");
    assert!(directory.get_stdout("evolve --resume run").contains("Fresh score"));
    assert_eq!(directory.read_file("run/champion.ron"), simplified);
}

#[test]
fn front_files_are_deleted_only_by_force() {
    let directory = TestDirectory::new();
    directory.get_stdout(&format!("evolve {SHORT_RUN} --set evolution.goal=Front --out run"));
    let front_files = list_directory(&directory, "run/front");
    directory.get_stdout("evolve --resume run --set evolution.goal=Fitness --set evolution.generations=4");
    assert_eq!(list_directory(&directory, "run/front"), front_files);
    // These files are from generation 3, and are still recognised as unedited.
    directory.get_stdout("evolve --resume run --set evolution.goal=Front --set evolution.generations=5");

    for name in ["run.ron", "champion.ron", "generations.csv"] {
        fs::remove_file(directory.get_path("run").join(name)).unwrap();
    }
    directory.assert_refused(&format!("evolve {SHORT_RUN} --out run"), "run/front/");
    assert!(!list_directory(&directory, "run/front").is_empty());
    directory.get_stdout(&format!("evolve {SHORT_RUN} --out run --force"));
    assert!(list_directory(&directory, "run/front").is_empty());
}

#[test]
fn input_is_never_replaced() {
    let directory = create_directory_with_samples();
    for (command, input) in [
        ("rescue run town --force --out", "town/scenario.xml"),
        ("rescue run town --force --out", "town/../town/map.gml"),
        ("rescue train town --force --out", "town/scenario.xml"),
        ("simplify front-run/champion.ron --force --out", "front-run/champion.ron"),
    ] {
        let before = directory.read_file(input);
        directory.assert_refused(&format!("{command} {input}"), "is an input");
        assert_eq!(directory.read_file(input), before);
    }
}

#[test]
fn training_file_names_preserve_dots() {
    let directory = create_directory_with_samples();
    for rate in ["0.2", "0.5"] {
        directory
            .get_stdout(&format!("{SHORT_TRAINING} --episodes 2 --set xcs.learning_rate={rate} --out beta-{rate}"));
    }
    directory.get_stdout("rescue train town --episodes 3 --out beta-0.2 --resume");
    let rules = ClassifierSet::open(&directory.get_path("beta-0.2")).unwrap();
    assert_eq!((rules.settings.xcs.learning_rate, rules.settings.episode_count), (0.2, 3));
    assert!(directory.get_path("beta-0.5.training.ron").exists());
    let table = directory.read_file("beta-0.5.classifiers.csv");
    assert!(table.is_ascii() && table.contains("-> send"), "{table}");
}

#[test]
fn training_resume_keeps_edited_rules_unless_forced() {
    let directory = create_directory_with_samples();
    directory.get_stdout(&format!("{SHORT_TRAINING} --episodes 2 --out rules.ron"));
    let edited = directory.read_file("rules.ron").replacen("numerosity: ", "numerosity: 1", 1);
    directory.write_file("rules.ron", &edited);
    directory.assert_refused("rescue train town --out rules.ron --resume", "--force");
    assert_eq!(directory.read_file("rules.ron"), edited);
    directory.get_stdout("rescue train town --out rules.ron --resume --force");
    assert_ne!(directory.read_file("rules.ron"), edited);
}

#[test]
fn training_shortened_to_played_episodes_is_validated() {
    let directory = create_directory_with_samples();
    let cities = [CityScene::open(&directory.get_path("town"), None).unwrap()];
    let mut training = Training::new(&cities, TrainingSettings::from_preset(TrainingTask::Paper), 1).unwrap();
    let cancel = Cancel::default();
    let cancel_after_three_episodes = |training: &Training| {
        if training.learning_curve().len() == 3 {
            cancel.cancel();
        }
    };
    training.train(&cities, &cancel, cancel_after_three_episodes).unwrap();
    training.save(&directory.get_path("rules.training.ron"), Existing::Keep).unwrap();
    assert_eq!(directory.get_json("rescue train town --out rules.ron --resume --episodes 3")["best"]["episode"], 3);
    assert!(ClassifierSet::open(&directory.get_path("rules.ron")).is_ok());
}

#[cfg(unix)]
mod unix {
    use std::{os::unix::fs::PermissionsExt, process::Command};

    use super::*;
    use crate::program::CommandOutput;

    #[test]
    fn replaced_file_keeps_its_mode() {
        let directory = TestDirectory::new();
        directory.get_stdout(&format!("evolve {SHORT_RUN} --out run"));
        fs::set_permissions(directory.get_path("run/champion.ron"), fs::Permissions::from_mode(0o600)).unwrap();
        directory.get_stdout(&format!("evolve {SHORT_RUN} --out run --force --seed 2"));
        assert!(directory.read_file("run/champion.ron").contains("seed: 2"));
        assert_eq!(fs::metadata(directory.get_path("run/champion.ron")).unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn forced_run_on_full_disk_leaves_earlier_results() {
        let directory = TestDirectory::new();
        directory.get_stdout(&format!("evolve {SHORT_RUN} --out run"));
        let read_files =
            || ["run.ron", "champion.ron", "generations.csv"].map(|name| directory.read_file(&format!("run/{name}")));
        let before = read_files();
        let mut command = Command::new("sh");
        command.args([
            "-c",
            "trap '' XFSZ; ulimit -f 8; exec \"$0\" evolve --set evolution.generations=3 --out run --force",
        ]);
        command
            .arg(env!("CARGO_BIN_EXE_ruleswarm"))
            .current_dir(directory.get_path(""))
            .env("RULESWARM_HOME", directory.get_path("home"));
        assert_eq!(CommandOutput::capture_from(&mut command).exit_code, Some(1));
        assert_eq!(read_files(), before);
    }

    #[test]
    fn unwritable_result_is_saved_in_data_directory() {
        let directory = create_directory_with_samples();
        // No file can be created in /proc, not even by root.
        for (command, subdirectory) in [("simplify front-run", "rules"), ("rescue run town", "recordings")] {
            if cfg!(target_os = "linux") {
                let output = directory.run_command(&format!("{command} --out /proc/result.ron"));
                let fallback_file = list_directory(&directory, &format!("home/{subdirectory}")).remove(0);
                assert!(output.exit_code == Some(1) && !output.stdout.is_empty(), "{}", output.stderr);
                assert!(output.stderr.contains(fallback_file.to_str().unwrap()), "{}", output.stderr);
            }
        }
    }
}
