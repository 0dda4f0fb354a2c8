//! The settings on the left.

use egui::{Button, CollapsingHeader, Panel, RichText, ScrollArea, Ui, vec2};

use super::{SwarmCommand, evolution::Evolution, headline_settings};
use crate::{
    app::{
        command::Outbox,
        theme,
        what_if::WhatIfCommand,
        widgets::{callout, draw_warnings, setting_group, settle},
    },
    evolve::{Generation, Scene},
    study::Setup,
};

const GROUPS: [(&str, &str); 6] = [
    ("evolution", "Evolution"),
    ("mav", "Vehicles"),
    ("arena", "Arena"),
    ("ground", "Ground"),
    ("start", "Start"),
    ("trial", "Trials"),
];

/// The run's own settings.
pub fn ui(ui: &mut Ui, evolution: &Evolution, draft: &mut Option<Scene>, outbox: &mut Outbox) {
    let mut scene = draft.take().unwrap_or_else(|| evolution.settings().clone());
    theme::footer(Panel::bottom("settings footer")).show(ui, |ui| {
        draw_warnings(ui, evolution.run().scene(), Scene::list_warnings);
        consequences_ui(ui, evolution, outbox);
        restore_ui(ui, evolution, &mut scene, Scene::default());
    });
    groups_ui(ui, evolution.run().history().last(), &mut scene, outbox);
    if let Some(scene) = settle(ui, scene, evolution.settings(), draft) {
        outbox.send(SwarmCommand::Tune(Box::new(scene)));
    }
}

/// Settings that are only `tried`, while the run keeps its own.
pub fn trial_ui(ui: &mut Ui, (tried, evolution): (&Scene, &Evolution), draft: &mut Option<Scene>, outbox: &mut Outbox) {
    let mut scene = draft.take().unwrap_or_else(|| tried.clone());
    theme::footer(Panel::bottom("trial footer")).show(ui, |ui| {
        draw_warnings(ui, tried, Scene::list_warnings);
        ui.label(theme::note("The run that you watch keeps its own settings until you adopt these."));
        ui.add_enabled_ui(tried != evolution.settings(), |ui| {
            let button = theme::primary("Adopt in the run").min_size(vec2(ui.available_width(), 24.0));
            outbox.button(
                ui,
                button,
                "They apply from its next generation",
                WhatIfCommand::Adopt(Setup::Evolution(tried.clone().into())),
            );
        });
    });
    groups_ui(ui, None, &mut scene, outbox);
    if let Some(scene) = settle(ui, scene, tried, draft) {
        outbox.send(WhatIfCommand::TrySwarm(Box::new(scene)));
    }
}

fn groups_ui(ui: &mut Ui, latest: Option<&Generation>, scene: &mut Scene, outbox: &mut Outbox) {
    let (paper, is_tall) = (Scene::default(), ui.available_height() > 850.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        headline_settings::ui(ui, latest, scene, outbox);
        ui.separator();
        ui.spacing_mut().indent = 18.0;
        for (group, title) in GROUPS {
            let header = CollapsingHeader::new(theme::strong(title)).default_open(is_tall && title == GROUPS[0].1);
            setting_group(ui, header, (group, &headline_settings::KEYS), scene, &paper);
        }
    });
}

fn restore_ui(ui: &mut Ui, evolution: &Evolution, scene: &mut Scene, mut paper: Scene) {
    // A run that has gone past the paper's end is not cut short.
    if evolution.run().next_generation() > paper.evolution.generations {
        paper.evolution.generations = scene.evolution.generations;
    }
    ui.add_enabled_ui(*scene != paper, |ui| {
        let button = ui.add_sized(vec2(ui.available_width(), 24.0), Button::new("Restore the paper's values"));
        if button.on_disabled_hover_text("Every setting has the paper scene's value.").clicked() {
            *scene = paper;
        }
    });
}

/// What the settings are waiting for, if anything.
fn consequences_ui(ui: &mut Ui, evolution: &Evolution, outbox: &mut Outbox) {
    let run = evolution.run();
    if let Some(refusal) = evolution.refusal() {
        return callout(ui, theme::danger(), |ui| {
            ui.label(theme::strong("These settings cannot run"));
            ui.label(RichText::new(refusal).small());
            let undo = SwarmCommand::Tune(Box::new(run.scene().clone()));
            outbox.button(ui, Button::new("Take them back"), "The run goes on with its earlier settings", undo);
        });
    }
    let waiting: Vec<&str> = evolution.awaiting_restart().map(|parameter| parameter.label).collect();
    if !waiting.is_empty() {
        callout(ui, theme::orange(), |ui| {
            ui.label(format!("Needs a restart: {}.", waiting.join(", ").to_lowercase()));
            outbox.button(
                ui,
                theme::primary("Restart now"),
                "This run stays under File, Earlier runs",
                SwarmCommand::Restart,
            );
        });
    }
    if run.pending_changes().iter().any(|change| !change.edit.is_generation_limit()) && !evolution.is_running() {
        let next = run.next_generation();
        let rescoring = if run.scene_at(next - 1).has_same_mission(run.scene()) {
            ""
        } else {
            ", which scores the population anew"
        };
        let verb = if run.is_finished() { "Run on" } else { "Run" };
        callout(ui, theme::accent(), |ui| {
            ui.label(format!("Your change applies from generation {next}{rescoring}."));
            outbox.button(ui, Button::new(format!("{verb} with it")), "Go on evolving", SwarmCommand::RunOrPause);
        });
    }
}
