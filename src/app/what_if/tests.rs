//! What if, used through its controls.

use egui_kittest::kittest::Queryable;

use super::WhatIf;
use crate::{
    app::{Screen, command::Command, rescue::RescueCommand, swarm::Evolution, test_window::TestWindow},
    evolve::{Run, Scene},
    rescue::dispatch::Method,
    study::{Setup, Subject},
};

fn short_run() -> Option<Run> {
    Run::new(Scene::from_ron("Swarm(evolution: (generations: 4, parents: 20, offspring: 20))").unwrap(), 1).ok()
}

fn count(window: &TestWindow) -> u32 {
    let Some(Setup::Evolution(scene)) = window.resource::<WhatIf>().present(Subject::Evolution) else {
        panic!("no scene")
    };
    scene.mav.count
}

#[test]
fn a_change_gets_a_verdict_and_can_be_kept_undone_adopted_and_pinned() {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(short_run(), home.path());
    window.wait_for("finished");
    window.click("What if");
    assert!(window.shows("Change a setting on the left"));
    window.click("Vehicles");
    window.type_into("Number of MAVs", "3");
    window.wait_for("Worse");
    window.wait_for("100 of 100 seeds");
    window.type_into("Name for the settings", "Few <b>");
    window.wait_for("Forget");

    window.click("Undo");
    assert!(count(&window) == 9 && window.shows("Change a setting on the left") && window.shows("Worse: -"));
    window.click("Redo");
    assert_eq!(count(&window), 3);
    assert!(window.resource::<Evolution>().run().changes().is_empty());
    drop(window);

    let mut window = TestWindow::open(short_run(), home.path());
    window.wait_for("finished");
    window.click("What if");
    window.wait_for("Few <b>");
    window.0.get_all_by_label("Pin as baseline").next_back().unwrap().click();
    window.wait_for("Better");
    window.0.get_all_by_label("Adopt").next_back().unwrap().click();
    window.settle();
    assert_eq!((count(&window), window.resource::<Evolution>().settings().mav.count), (3, 3));
    window.click("Forget");
    assert!(!window.shows("Forget"));
    window.click("Watch");
    window.send(Command::Travel(-1));
    assert_eq!(window.resource::<Evolution>().settings().mav.count, 9);
}

#[test]
fn dispatchers_are_tried_on_many_disasters() {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(short_run(), home.path());
    window.send(Command::Show(Screen::Rescue));
    window.wait_for("Dispatcher");
    window.click("What if");
    window.send(RescueCommand::SetDispatcher(Method::RandomRules));
    window.wait_for("Worse");
    assert!(window.shows("Dispatcher random-rules") && window.shows("civilians saved against"));
    window.click("Undo");
    window.wait_for("Change a setting on the left");
    window.click("Trainings");
    assert!(window.shows("What to learn") && window.resource::<WhatIf>().shown() == Some(Subject::Training));
}
