//! Results saved by release 0.1.0 open with their stored values, and can be continued under the current model.

use std::path::Path;

use crate::program::{TestDirectory, copy_directory};
use ruleswarm::{
    ModelRevision,
    evolve::{Edit, Run},
    rescue::training::Training,
};

/// A test directory that holds the files in `tests/samples/release-0.1.0`, among them the six-building map `town`.
pub fn create_directory_with_samples() -> TestDirectory {
    let directory = TestDirectory::new();
    copy_directory(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/release-0.1.0"), &directory.get_path(""));
    directory
}

#[test]
fn run_in_unchanged_scene_continues_like_a_new_run() {
    let directory = create_directory_with_samples();
    let resumed = directory.get_json("evolve --resume front-run --set evolution.generations=6");
    let settings = "--set evolution.parents=4 --set evolution.offspring=4 --set evolution.rules.initial=2";
    let new = directory
        .get_json(&format!("evolve {settings} --set evolution.goal=Front --set evolution.generations=6 --out new"));
    assert_eq!(resumed, new);
    assert_eq!(directory.read_file("front-run/generations.csv"), directory.read_file("new/generations.csv"));
}

#[test]
fn run_in_changed_scene_is_rescored_under_the_current_revision() {
    let directory = create_directory_with_samples();
    let saved = Run::open(&directory.get_path("obstacles-run")).unwrap();
    let output = directory.run_command("evolve --resume obstacles-run --set evolution.generations=4");
    assert!(output.exit_code == Some(0) && output.stderr.contains("model revision 2"), "{}", output.stderr);

    let run = Run::open(&directory.get_path("obstacles-run")).unwrap();
    assert_eq!(run.history()[..3], *saved.history());
    assert_eq!(
        [2, 3].map(|generation| run.find_model_revision(generation)),
        [ModelRevision::FIRST, ModelRevision::CURRENT]
    );
    assert_eq!(run.changes().iter().filter(|change| matches!(change.edit, Edit::ModelRevision { .. })).count(), 1);
    // Only generation 3 flies its four parents again, in this scene's one trial each.
    assert_eq!(run.history()[3].trials_flown, run.history()[4].trials_flown + 4);
    let table = directory.read_file("obstacles-run/generations.csv");
    let revisions: Vec<_> = table.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(revisions, ["model_revision", "1", "1", "1", "2", "2"]);
}

#[test]
fn finished_run_resume_leaves_files_unchanged() {
    let directory = create_directory_with_samples();
    let read_files = || {
        ["run.ron", "champion.ron", "generations.csv"].map(|name| directory.read_file(&format!("obstacles-run/{name}")))
    };
    let before = read_files();
    let output = directory.run_command("evolve --resume obstacles-run");
    assert!(output.exit_code == Some(0) && output.stderr.contains("uses model revision 2"), "{}", output.stderr);
    assert_eq!(read_files(), before);
    let [from_rules, from_run] = ["obstacles-run/champion.ron", "obstacles-run"]
        .map(|path| directory.get_json(&format!("score {path} --trials 50")));
    assert_eq!(from_rules["score"], from_run["score"]);
}

#[test]
fn training_continues_without_pooling_revisions() {
    let directory = create_directory_with_samples();
    let saved = Training::open(&directory.get_path("rate-0.training.ron")).unwrap();
    directory.get_stdout("rescue run town --dispatcher rate-0.1");
    directory.get_stdout("rescue train town --out rate-0.1 --resume --episodes 4");

    let training = Training::open(&directory.get_path("rate-0.1.training.ron")).unwrap();
    assert_eq!(training.learning_curve()[..2], *saved.learning_curve());
    assert_eq!(training.checkpoints()[0].validation, saved.checkpoints()[0].validation);
    let revisions: Vec<_> =
        training.checkpoints().iter().map(|checkpoint| checkpoint.model_revision.to_string()).collect();
    // The third is the earlier best, validated again.
    assert_eq!(revisions, ["1", "1", "2", "2", "2"]);
    assert_eq!(training.checkpoints()[2].rules.classifiers, saved.find_best_checkpoint().unwrap().rules.classifiers);
    assert_eq!(training.find_best_checkpoint().unwrap().model_revision, ModelRevision::CURRENT);
    assert_eq!(training.rules().provenance.earlier_revisions, [(ModelRevision::FIRST, 2)]);
}

#[test]
fn later_model_revision_is_refused() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --set evolution.generations=0 --out run");
    directory
        .write_file("later.ron", directory.read_file("run/run.ron").replace("model_revision: 2", "model_revision: 99"));
    directory.assert_refused("evolve --resume later.ron", "needs a newer ruleswarm");
}
