//! The sheet that says what a screen shows, and lists its keys.

use egui::{Grid, ScrollArea, Ui};
use itertools::Itertools;

use super::{
    Screen,
    command::{Command, Outbox},
    keys::{BINDINGS, Scope},
    theme,
    widgets::dialog,
};
use crate::files::PROGRAM;

pub fn ui(ui: &Ui, screen: Screen, about: &[&str], outbox: &mut Outbox) {
    let window = ui.ctx().viewport_rect().size();
    let is_scene = screen != Screen::Experiments;
    let contents = |ui: &mut Ui| {
        ui.set_width((window.x - 80.0).min(1040.0));
        ui.spacing_mut().item_spacing.x = 20.0;
        ScrollArea::vertical().max_height(window.y - 140.0).show(ui, |ui| {
            ui.columns_const(|[words, here, elsewhere]| {
                words.heading("What you are watching");
                words.with_layout(egui::Layout::default(), |ui| {
                    about.iter().for_each(|paragraph| _ = ui.label(*paragraph))
                });
                keys_ui(
                    here,
                    "On this screen",
                    |scope| scope == Scope::On(screen) || scope == Scope::Scenes && is_scene,
                    None,
                );
                let zoom = ("Ctrl+Plus, Minus, 0", "Larger, smaller, usual size");
                keys_ui(
                    elsewhere,
                    "On every screen",
                    |scope| matches!(scope, Scope::Everywhere | Scope::Desk),
                    Some(zoom),
                );
                let is_on_stage = |scope| matches!(scope, Scope::Presenting | Scope::PresentingSwarm | Scope::Touring);
                keys_ui(elsewhere, "When presenting", is_on_stage, None);
            });
        });
    };
    if dialog(ui, "help", PROGRAM, contents, |_| ()) {
        outbox.send(Command::ShowHelp(false));
    }
}

fn keys_ui(ui: &mut Ui, heading: &str, is_listed: impl Fn(Scope) -> bool, more: Option<(&str, &str)>) {
    let listed = BINDINGS.iter().filter(|binding| is_listed(binding.scope)).chunk_by(|binding| binding.name);
    let lines = listed.into_iter().map(|(name, bindings)| {
        let keys = bindings.map(|binding| ui.ctx().format_shortcut(&binding.shortcut)).join(", ");
        (keys.replace(", Ctrl+2, Ctrl+3", ", 2, 3"), name)
    });
    let lines = lines.chain(more.map(|(keys, name)| (keys.to_owned(), name))).collect_vec();
    ui.heading(heading);
    Grid::new(heading).min_row_height(15.0).spacing([10.0, 4.0]).min_col_width(112.0).show(ui, |ui| {
        for (keys, name) in lines {
            ui.label(theme::note(keys));
            ui.label(name);
            ui.end_row();
        }
    });
    ui.add_space(8.0);
}
