//! Saving and reading `Rules` files.

use std::fs;

use super::fixtures::{create_scene, finish_run};
use crate::{
    evolve::{
        Edit, Run,
        store::{RulesFile, SwarmDocument},
    },
    parameter::Settings,
    swarm::{RuleSet, Team},
};

#[test]
fn largest_team_round_trips() {
    let directory = tempfile::tempdir().unwrap();
    let rules = RuleSet::parse(vec!["00000000 hover 315"; RuleSet::MAX_RULES]).unwrap();
    let team = Team::try_from(vec![rules; 200]).unwrap();
    RulesFile::from(team.clone()).save(&directory.path().join("team.ron")).unwrap();
    assert!(Team::open(&directory.path().join("team.ron")).unwrap() == team);
}

#[test]
fn save_preserves_comments() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(
        directory.path().join("a.ron"),
        "Rules(rules: [\n// \"first\" idea\n\"0####### fly 0\", // ahead\n\"1####### hover 45\",\n// last\n])",
    )
    .unwrap();
    let SwarmDocument::Rules(file) = SwarmDocument::open(&directory.path().join("a.ron")).unwrap() else {
        panic!("expected rules")
    };
    file.save(&directory.path().join("b.ron")).unwrap();
    let lines: Vec<String> = fs::read_to_string(directory.path().join("b.ron"))
        .unwrap()
        .lines()
        .map(|line| line.trim().to_owned())
        .collect();
    assert_eq!(lines[3..7], ["// \"first\" idea", "\"0####### fly 0\", // ahead", "\"1####### hover 45\",", "// last"]);
}

#[test]
fn champion_origin_reproduces_run_with_changed_settings() {
    let mut run = finish_run(Run::new(create_scene(&[("evolution.generations", "3")]), 5).unwrap());
    run.change_scene(create_scene(&[("evolution.generations", "8"), ("mav.speed", "3")])).unwrap();
    let directory = tempfile::tempdir().unwrap();
    finish_run(run).champion().unwrap().save(&directory.path().join("rules.ron")).unwrap();
    let SwarmDocument::Rules(file) = SwarmDocument::open(&directory.path().join("rules.ron")).unwrap() else {
        panic!("expected rules")
    };

    let origin = file.origin.unwrap();
    let mut rerun = finish_run(Run::new(origin.initial_scene.unwrap(), origin.seed).unwrap());
    let mut scene = rerun.scene().clone();
    for change in &origin.changes {
        let Edit::Set { key, value } = &change.edit else { panic!("expected a setting") };
        assert_eq!(change.generation, rerun.next_generation());
        scene.set(key, value).unwrap();
    }
    rerun.change_scene(scene).unwrap();
    assert_eq!(finish_run(rerun).champion_of(origin.generation.unwrap()).unwrap().rules, file.rules);
}
