//! The bar across the top of the window.

use std::path::PathBuf;

use egui::{Align, Button, Layout, Panel, RichText, Theme, Ui, vec2};

use super::{
    Screen,
    command::{Command, Outbox},
    export::Shot,
    file_dialogs::file_name,
    rescue::RescueScreen,
    study::StudyScreen,
    swarm::SwarmScreen,
    theme,
    what_if::WhatIf,
    widgets::menus::submenu,
};
use crate::{evolve::BUILT_IN_SCENES, rescue::BUILT_IN_CITIES};

pub struct MenuBar<'a, 'w, 's> {
    pub screen: Screen,
    pub swarm: &'a SwarmScreen<'w, 's>,
    pub rescue: &'a RescueScreen<'w, 's>,
    pub study: &'a StudyScreen<'w>,
    pub what_if: &'a WhatIf,
    pub recent_files: &'a [PathBuf],
}

impl MenuBar<'_, '_, '_> {
    pub fn ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let frame = theme::panel_frame().inner_margin(vec2(12.0, 6.0));
        Panel::top("menu bar").resizable(false).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("ruleswarm").heading().color(theme::accent()));
                ui.allocate_ui(vec2(220.0, ui.available_height()), |ui| {
                    egui::MenuBar::new().ui(ui, |ui| {
                        ui.spacing_mut().button_padding.x = 4.0;
                        ui.menu_button("File", |ui| self.file_menu(ui, outbox));
                        ui.menu_button("Edit", |ui| self.edit_menu(ui, outbox));
                        ui.menu_button("View", |ui| view_menu(ui, outbox));
                        ui.menu_button("Demo", |ui| {
                            outbox.menu_item(ui, "Give the tour", Command::StartTour);
                            outbox.menu_item(ui, "Present this scene", Command::Present(true));
                        });
                        outbox.button(
                            ui,
                            Button::new("Help"),
                            "What this shows, and the keys",
                            Command::ShowHelp(true),
                        );
                    });
                });
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for tab in [Screen::Swarm, Screen::Rescue, Screen::Experiments] {
                        let button = Button::new(theme::strong(format!("{tab:?}"))).selected(tab == self.screen);
                        outbox.button(ui, button, "Show this screen; the others lose nothing", Command::Show(tab));
                    }
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| match self.screen {
                    Screen::Swarm => self.swarm.title_bar_ui(ui, outbox),
                    Screen::Rescue => self.rescue.title_bar_ui(ui, outbox),
                    Screen::Experiments => self.study.title_bar_ui(ui, outbox),
                });
            });
        });
    }

    fn file_menu(&self, ui: &mut Ui, outbox: &mut Outbox) {
        outbox.menu_item(ui, "Open…", Command::Browse);
        outbox.menu_item(ui, "Open a map's, run's or sweep's folder…", Command::BrowseForFolder);
        submenu(ui, "Recent files", |ui| {
            for path in self.recent_files {
                outbox.button(ui, Button::new(file_name(path)), &path.to_string_lossy(), Command::Open(path.clone()));
            }
            if self.recent_files.is_empty() {
                ui.label(theme::note("What you open or save is listed here."));
            }
        });
        submenu(ui, "Built-in scenes", |ui| {
            for scene in BUILT_IN_SCENES.iter().chain(BUILT_IN_CITIES) {
                outbox.button(ui, Button::new(scene.name), scene.summary, Command::Open(scene.name.into()));
            }
        });
        ui.separator();
        match self.screen {
            Screen::Swarm => self.swarm.menu_ui(ui, outbox),
            Screen::Rescue => self.rescue.menu_ui(ui, outbox),
            Screen::Experiments => self.study.menu_ui(ui, outbox),
        }
        ui.separator();
        outbox.menu_item(ui, "Export the view as PNG…", Command::Shoot(Shot::View));
        outbox.menu_item(ui, "Export the window as PNG…", Command::Shoot(Shot::Window));
        let (what, is_on_screen) = match self.screen {
            Screen::Rescue => ("disaster", self.rescue.shows_map()),
            other => ("flight", other == Screen::Swarm),
        };
        ui.add_enabled_ui(is_on_screen && self.what_if.shown().is_none(), |ui| {
            outbox.menu_item(ui, &format!("Export the {what} as GIF…"), Command::Shoot(Shot::Film));
        });
        ui.separator();
        outbox.menu_item(ui, "Quit", Command::Quit);
    }

    fn edit_menu(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let rules =
            self.swarm.edited_rules().filter(|_| self.screen == Screen::Swarm && self.what_if.shown().is_none());
        for (steps, verb) in [(-1, "Undo"), (1, "Redo")] {
            let (what, is_possible) = match rules {
                Some(history) => ("rules", history.can_move(steps)),
                None => ("settings", self.what_if.can_travel(steps)),
            };
            ui.add_enabled_ui(is_possible, |ui| {
                outbox.menu_item(ui, &format!("{verb} a change of {what}"), Command::Travel(steps))
            });
        }
    }
}

fn view_menu(ui: &mut Ui, outbox: &mut Outbox) {
    outbox.menu_item(ui, "Fit the view", Command::FitView);
    ui.separator();
    for (theme, label) in [(Theme::Dark, "Dark theme"), (Theme::Light, "Light theme")] {
        if ui.radio(ui.ctx().theme() == theme, label).clicked() {
            outbox.send(Command::SetTheme(theme));
        }
    }
    ui.separator();
    egui::gui_zoom::zoom_menu_buttons(ui);
}
