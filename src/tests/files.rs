//! Saving and opening the swarm's files, and the errors for invalid ones.

use std::fs;

use super::fixtures::{create_proptest_config, create_scene, finish_run, get_sample_path};
use crate::{
    Error,
    evolve::{
        Run, Scene,
        store::{AutosaveDirectory, RulesFile, SwarmDocument},
    },
    parameter::Settings,
};
use proptest::prelude::*;

const SAVED_RUN: &str = include_str!("../../tests/samples/run-1.ron");

fn open_contents(contents: impl AsRef<[u8]>) -> crate::Result<SwarmDocument> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my scène.ron");
    fs::write(&path, contents).unwrap();
    SwarmDocument::open(&path)
}

#[track_caller]
fn assert_rejected(contents: impl AsRef<[u8]>, expected: &[&str]) {
    let Err(Error::Input(message)) = open_contents(contents) else { panic!("not rejected as bad input: {expected:?}") };
    for part in expected.iter().chain(&["my scène.ron"]) {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}

#[test]
fn invalid_scene_error_names_location_and_cause() {
    assert_rejected("Swarm(\n  mav: (cuont: 9),\n)", &["line 2", "\"cuont\"", "did you mean count?"]);
    assert_rejected("Swarm(evolution: (crossover: twopoint))", &["line 1", "did you mean TwoPoint?"]);
    assert_rejected("Swarm(mav: (count: 0))", &["mav.count", "from 1 to 2000, not 0"]);
    assert_rejected("Swarm(mav: (count: 9.5))", &["line 1", "whole number"]);
    assert_rejected("Swarm(mav: (count: -3))", &["line 1", "negative"]);
    assert_rejected("Swarm(mav: (speed: NaN))", &["mav.speed", "not NaN"]);
    assert_rejected("Swarm(mav: (speed: 2,5))", &["line 1", "a decimal takes a point"]);
    assert_rejected("Swarm(mav: (speed: \"2\"))", &["line 1", "expected a number"]);
    assert_rejected("Swarm(mav: (speed: 2, speed: 3))", &["line 1", "speed"]);
    assert_rejected("Swarm(evolution: (parsimony: \"1/0\"))", &["evolution.parsimony", "not 1/0"]);
    assert_rejected("Swarm(evolution: (parsimony: 1/300))", &["line 1", "in quotes"]);
    assert_rejected("Swarm(evolution: (rules: (min: 6)))", &["evolution.rules.initial", "(6)"]);
    assert_rejected("Swarm(mav: (count: 200))", &["mav.count", "do not fit the arena"]);
    assert_rejected("Swarm(mav: (start_jitter: 6))", &["mav.start_jitter", "collision"]);
    assert_rejected("Swarm(arena: (width: 10000), trial: (cell: 1))", &["trial.cell", "limit"]);
    assert_rejected("Swarm(version: 2, obstacles: [])", &["version 2", "newer ruleswarm"]);
    assert_rejected("Swarm(\n  mav.count: 12,\n)", &["line 2", "write mav: (count: "]);
    assert_rejected("# mine\nSwarm()", &["line 1", "comments begin with //"]);
    assert_rejected("Swarm(\n  # mine\n  mav: (count: 12),\n)", &["line 2", "comments begin with //"]);
    assert_rejected("swarm()", &["did you mean Swarm("]);
    assert_rejected("Swarm(evolution: (parsimony: “1/600”))", &["straight double quotes"]);
    assert_rejected("Swarm(evolution: (parsimony: '1/600'))", &["double quotes"]);
    assert_rejected("Swarm(evolution: (mutation_rate: 1/200))", &["in quotes"]);
    assert_rejected("Swarm(mav: (count = 12))", &["colon"]);
    assert_rejected("Swarm(evolution: (population: 50))", &["did you mean parents?"]);
}

#[test]
fn invalid_rules_or_run_error_names_location_and_cause() {
    assert_rejected("Rules(rules: [\n\"######## fly 0\",\n\"### fly 0\",\n])", &["line 3", "8 sonars"]);
    assert_rejected("Rules(rules: [])", &["1 to 1000 rules, not 0"]);
    assert_rejected(&SAVED_RUN[..SAVED_RUN.len() / 2], &["line ", "ends too early"]);
    assert_rejected(SAVED_RUN.replace("number: 2,", "number: 7,"), &["history, generation 2"]);
    assert_rejected(SAVED_RUN.replace("mav.speed", "mav.sped"), &["changes, generation", "mav.speed?"]);
    assert_rejected(SAVED_RUN.replace("trials: 5, key", "trials: 0, key"), &["population, member 1", "trials"]);
}

#[test]
fn foreign_or_oversized_file_is_rejected() {
    assert_rejected("", &["empty"]);
    assert_rejected("generation,best\n0,0.3\n", &["not a ruleswarm file"]);
    assert_rejected(b"\x89PNG\r\n\x1a\n\0\0", &["not a ruleswarm file"]);

    assert_rejected(format!("Swarm({})", " ".repeat(2 << 20)), &["at most 1 MB"]);
}

#[test]
fn scene_is_equal_in_every_encoding_and_layout() {
    let scene =
        create_scene(&[("evolution.parsimony", "0.002"), ("trial.cell", "2.5"), ("evolution.survival", "comma")]);
    let typed = "Swarm ( trial:(cell:2.5), evolution:(survival:Comma,parsimony:2e-3,), ) // the end";
    let from_windows = format!("\u{FEFF}{}", scene.to_ron().replace('\n', "\r\n"));
    let latin_1 = [b"// caf\xE9\n", typed.as_bytes()].concat();
    for contents in [
        scene.to_ron().into_bytes(),
        scene.to_ron().replace('\n', "\r").replace(' ', "\u{A0}").into(),
        typed.into(),
        from_windows.into(),
        latin_1,
        format!("\u{FEFF}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{FEFF}{typed}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        typed.replace("2.5", "\"5/2\"").into(),
    ] {
        assert!(matches!(open_contents(contents).unwrap(), SwarmDocument::Scene(read) if read == scene));
    }
}

#[test]
fn run_with_pending_changes_resumes_exactly() {
    let mut run = finish_run(Run::new(create_scene(&[("evolution.generations", "4")]), u64::MAX).unwrap());
    let settings = [("evolution.generations", "9"), ("mav.speed", "2.7"), ("evolution.wildcard_ratio", "0.3")];
    run.change_scene(create_scene(&settings)).unwrap();
    run.convert_wildcards();
    let directory = tempfile::tempdir().unwrap();
    run.save(&directory.path().join("run.ron")).unwrap();
    let opened = Run::open(directory.path()).unwrap();
    assert_eq!(opened, run);
    assert_eq!(finish_run(opened), finish_run(run));
}

/// The samples are never rewritten: a new format version adds its own beside them.
#[test]
fn format_1_run_is_reproduced_from_its_scene_and_seed() {
    let saved = Run::open(&get_sample_path("run-1.ron")).unwrap();
    assert_eq!(Scene::open(&get_sample_path("scene-1.ron")).unwrap(), saved.scene_at(0));

    let mut rerun = finish_run(Run::new(saved.scene_at(0), saved.seed()).unwrap());
    rerun.change_scene(saved.scene().clone()).unwrap();
    let rerun = finish_run(rerun);
    assert_eq!((rerun.history(), rerun.population()), (saved.history(), saved.population()));

    let SwarmDocument::Rules(champion) = SwarmDocument::open(&get_sample_path("rules-1.ron")).unwrap() else {
        panic!("not rules")
    };
    let recomputed = RulesFile::from(rerun.champion().unwrap());
    assert_eq!(champion.rules, recomputed.rules);
    assert_eq!(champion.origin.unwrap().fresh_score, recomputed.origin.unwrap().fresh_score);
}

#[test]
fn autosave_slot_keeps_only_its_latest_run() {
    let directory = tempfile::tempdir().unwrap();
    let autosaves = AutosaveDirectory::new(directory.path().join("runs"));
    let evolve_run = |seed, generations| {
        finish_run(Run::new(create_scene(&[("evolution.generations", generations)]), seed).unwrap())
    };
    let (mut first_slot, mut second_slot) = (autosaves.create_slot(), autosaves.create_slot());
    first_slot.save_run(&evolve_run(1, "1")).unwrap();
    first_slot.save_run(&evolve_run(1, "2")).unwrap();
    second_slot.save_run(&evolve_run(5, "3")).unwrap();
    let saved_runs = autosaves.list_runs();
    assert_eq!(saved_runs.iter().map(|run| (run.seed, run.generation)).collect::<Vec<_>>(), [(5, 3), (1, 2)]);
    assert_eq!(Run::open(&saved_runs[1].path).unwrap(), evolve_run(1, "2"));
}

proptest! {
    #![proptest_config(create_proptest_config(1500))]

    #[test]
    fn corrupted_run_is_rejected_or_can_resume(
        offset in 0..SAVED_RUN.len(),
        removed_count in 0..6usize,
        patch in "[0-9(),\"\\[\\]#. -]{0,3}|NaN|e99",
    ) {
        let mut text = SAVED_RUN.to_owned();
        text.replace_range(offset..(offset + removed_count).min(text.len()), &patch);
        match open_contents(text) {
            Ok(SwarmDocument::Run(run)) => {
                let (generation, _) = run.create_evolver().evolve_generation(&Default::default()).unwrap();
                prop_assert_eq!(generation.number, run.next_generation());
            }
            other => prop_assert!(matches!(other, Err(Error::Input(_)))),
        }
    }
}
