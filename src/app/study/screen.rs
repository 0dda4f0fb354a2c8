//! The layout of the Experiments screen.

use bevy::{ecs::system::SystemParam, prelude::*};
use egui::{Button, Label, Panel, ProgressBar, RichText, Sides, Ui, vec2};
use egui_phosphor::fill as icon;
use indicatif::HumanDuration;

use super::{Lab, StudyCommand, builder, points_panel, results_panel::ResultsView};
use crate::{
    app::{
        command::{Command, Outbox},
        regions::Regions,
        theme,
        what_if::WhatIf,
        widgets::{mark_picture_area, menus},
    },
    study::{BUILT_IN_EXPERIMENTS, SweepSet},
};

#[derive(SystemParam)]
pub struct StudyScreen<'w> {
    lab: ResMut<'w, Lab>,
    view: ResMut<'w, ResultsView>,
}

impl StudyScreen<'_> {
    pub const ABOUT: &'static [&'static str] = &[
        "An experiment runs every combination of some settings, each with many seeds, since one run is mostly luck.",
        "Choose what to vary on the left, and run it. Results fill in as they come. In the box plots each dot is a \
         run, which a click opens.",
        "Every run is kept as it ends. An experiment that was stopped goes on from File, Earlier experiments.",
    ];

    /// This screen's share of the menu bar, laid out from the right.
    pub fn title_bar_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let help = "Run its four experiments with 20 seeds a point, and judge its claims";
        outbox.button(
            ui,
            Button::new(format!("{}  Reproduce the swarm paper", icon::FLASK)),
            help,
            StudyCommand::ReproduceSwarmPaper,
        );
        ui.menu_button("Examples", |ui| {
            for example in BUILT_IN_EXPERIMENTS {
                outbox.menu_item(ui, example.summary, Command::Open(example.name.into()));
            }
        });
        menus::purpose(ui, "Settings crossed with many seeds, to tell an effect from luck.");
    }

    pub fn menu_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        menus::kept_menu(ui, "Earlier experiments", self.lab.folder(), outbox);
        outbox.menu_item(ui, "Save experiment…", StudyCommand::SaveExperiment);
        ui.add_enabled_ui(self.lab.campaign().is_some(), |ui| {
            outbox.menu_item(ui, "Save report and CSV…", StudyCommand::SaveReport)
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, scenes: &WhatIf, outbox: &mut Outbox) {
        let (regions, lab, view) = (Regions::of(ui), &mut *self.lab, &mut *self.view);
        regions.left(Panel::left("experiment")).show(ui, |ui| {
            theme::footer(Panel::bottom("run the experiment")).show(ui, |ui| run_button_ui(ui, lab, outbox));
            builder::ui(ui, &mut lab.draft, scenes);
        });
        if let Some(shown) = lab.campaign().and_then(|campaign| view.shown(campaign)) {
            regions
                .right(Panel::right("points"))
                .show(ui, |ui| points_panel::ui(ui, shown, &mut view.selected_point, outbox));
        }
        theme::central_panel().show(ui, |ui| {
            mark_picture_area(ui, ui.clip_rect());
            let Some(campaign) = lab.campaign() else {
                let prompt = "Choose what to vary on the left, or take one of the Examples above. Then press Run.";
                ui.add_space(ui.available_height() * 0.4);
                ui.vertical_centered(|ui| {
                    ui.weak(prompt);
                    ui.weak("What you ran before is under File, Earlier experiments.");
                });
                return;
            };
            progress_ui(ui, lab, campaign, outbox);
            view.ui(ui, campaign, outbox);
        });
    }
}

fn run_button_ui(ui: &mut Ui, lab: &Lab, outbox: &mut Outbox) {
    match lab.draft.build_grid() {
        Ok(grid) => {
            let (points, seeds) = (grid.points.len(), lab.draft.seed_count as usize);
            ui.label(theme::note(format!("{points} × {seeds} seeds = {} runs", points * seeds)));
            let run = theme::primary(format!("{}  Run", icon::PLAY)).min_size(vec2(ui.available_width(), 26.0));
            outbox.button(ui, run, "The results on screen stay under File, Earlier experiments", StudyCommand::Run);
        }
        Err(fault) => _ = ui.colored_label(theme::danger(), fault.to_string()),
    }
}

fn progress_ui(ui: &mut Ui, lab: &Lab, campaign: &SweepSet, outbox: &mut Outbox) {
    let crate::study::RunCounts { finished: done, total: all } = campaign.count_runs();
    let title =
        if campaign.is_swarm_paper() { "The swarm paper" } else { &campaign.sweeps[0].results().experiment().title };
    let controls = |ui: &mut Ui| {
        if lab.is_running() {
            outbox.button(ui, Button::new("Stop"), "It can go on later", StudyCommand::Stop);
        } else {
            outbox.button(
                ui,
                Button::new("Report"),
                "Show the report in a browser. The File menu saves a copy",
                StudyCommand::ViewReport,
            );
            if done < all {
                outbox.button(ui, theme::primary("Go on"), "Do the runs that are left", StudyCommand::GoOn);
            }
        }
        ui.label(theme::note(match lab.time_left() {
            _ if lab.is_remaking() => "Opening the run…".to_owned(),
            Some(left) => format!("{done} of {all} runs, {} left", HumanDuration(left)),
            None => format!("{done} of {all} runs"),
        }));
    };
    Sides::new().shrink_left().show(ui, |ui| ui.add(Label::new(RichText::new(title).heading()).truncate()), controls);
    ui.add(ProgressBar::new(done as f32 / all as f32).desired_height(3.0).fill(theme::accent()));
}
