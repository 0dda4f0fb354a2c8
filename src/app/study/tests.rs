//! The Experiments screen, used through its controls.

use egui_kittest::kittest::Queryable;

use super::Lab;
use crate::{
    app::{command::Command, rescue::Theatre, swarm::Evolution, test_window::TestWindow},
    study::{Measure, RunId},
};

fn opened(text: &str) -> (tempfile::TempDir, TestWindow) {
    let home = tempfile::tempdir().unwrap();
    let (mut window, file) = (TestWindow::open(None, home.path()), home.path().join("mine.ron"));
    std::fs::write(&file, text).unwrap();
    window.send(Command::Open(file));
    window.wait_for("In every run");
    (home, window)
}

fn run(window: &mut TestWindow, until: &str) {
    window.click("  Run");
    window.wait_for(until);
    window.wait_for("Report");
}

#[test]
fn an_experiment_is_built_run_and_extended_and_a_point_opens_its_very_run() {
    let (home, mut window) = opened(
        r#"Experiment(set: ["evolution.generations=3"], seeds: 2, vary: [
            (key: "evolution.crossover", values: [OnePoint]), (key: "mav.count", values: [4])])"#,
    );
    assert_eq!(window.resource::<Lab>().draft.vary.len(), 2);
    window.click("Two-point");
    window.type_into("Number of MAVs values", ", 6");
    run(&mut window, "8 of 8 runs");
    window.type_into("Seeds", "3");
    run(&mut window, "12 of 12 runs");
    assert_eq!(crate::files::list_timestamped_entries(&home.path().join("sweeps")).len(), 1);
    for chart in ["Curves", "Heat map", "Box plots"] {
        window.0.get_by_label(chart).click();
        window.settle();
        assert!(window.shows("Export Fresh score"));
    }

    window.click("Two-point, 6");
    window.click("Open seed 2");
    window.wait_for("Generation 3 of 3, finished");
    let results = window.resource::<Lab>().campaign().unwrap().sweeps[0].results();
    let recorded = results.get_record(RunId { point: 3, seed: 2 }).unwrap().summary.results[&Measure::FreshScore];
    assert_eq!(window.resource::<Evolution>().run().champion().unwrap().fresh_score.mean, recorded);
}

#[test]
fn a_disasters_point_opens_on_the_rescue_screen() {
    let (_home, mut window) = opened(
        r#"Experiment(subject: Disaster, seeds: 2, set: ["cycles=40"], vary: [(key: "dispatcher", values: [damas, "fixed-2"])])"#,
    );
    run(&mut window, "4 of 4 runs");
    window.0.get_all_by_label_contains("fixed-2").next_back().unwrap().click();
    window.settle();
    window.click("Open seed 2");
    window.wait_for("by fixed-2");
    let recording = &window.resource::<Theatre>().replay().unwrap().recording;
    assert_eq!((recording.seed, recording.last_cycle()), (2, 40));
}

#[test]
fn a_value_that_cannot_run_is_explained() {
    let (_home, mut window) = opened(r#"Experiment(vary: [(key: "mav.count", values: [9, 0])])"#);
    window.click("  Run");
    window.wait_for("mav.count: must be a whole number from 1");
}

#[test]
fn a_look_at_another_subject_loses_nothing() {
    let (_home, mut window) = opened(r#"Experiment(title: "Mine", vary: [(key: "mav.count", values: [4, 5])])"#);
    let before = window.resource::<Lab>().draft.clone();
    for (subject, factors) in [("Disaster", 0), ("Evolution", 1)] {
        window.0.get_by_label(subject).click();
        window.settle();
        assert_eq!(window.resource::<Lab>().draft.vary.len(), factors);
    }
    assert_eq!(window.resource::<Lab>().draft, before);
}
