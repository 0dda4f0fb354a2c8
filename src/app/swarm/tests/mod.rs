//! The Swarm screen, used through its controls.

mod editing;
mod keeping;
mod tuning;
mod watching;

use egui::{Key, PointerButton};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::{
    Evolution, Playback, SwarmCommand,
    entities::{Body, MavId},
    worker::Pace,
};
use crate::{
    Cancel,
    app::{command::Command, preferences::Preferences, test_window::TestWindow, widgets::TimelineCommand},
    evolve::{Edit, Run, Scene, store::RulesFile},
    swarm::{RuleSet, Shape, Team, TickPoint, Zone},
};

fn evolved(generations: u32, of: u32) -> Run {
    let mut scene = Scene::default();
    scene.evolution.generations = of;
    let (mut run, cancel) = (Run::new(scene, 1).unwrap(), Cancel::default());
    run.evolve(&cancel, |run| {
        if run.next_generation() > generations {
            cancel.cancel();
        }
    });
    run
}

/// A window paused at generation 5 of 12.
fn paused() -> (TempDir, TestWindow) {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(Some(evolved(5, 12)), home.path());
    window.send(SwarmCommand::SetPace(Pace::FLAT_OUT));
    window.wait_for("Champion of generation 5");
    (home, window)
}

fn run_of(window: &TestWindow) -> &Run {
    window.resource::<Evolution>().run()
}

fn pending(window: &TestWindow) -> Vec<String> {
    run_of(window).pending_changes().iter().map(|change| change.edit.to_string()).collect()
}
