//! The parts from which each screen makes its share of the menu bar.

use std::path::Path;

use egui::{
    Align, Button, Layout, RichText, ScrollArea, Ui,
    containers::menu::{self, SubMenuButton},
};

use super::typed_value;
use crate::{
    app::{
        command::{Command, Outbox},
        theme,
    },
    files::{describe_timestamped_entry, list_timestamped_entries},
};

/// A menu, with an arrow that our fonts have if it lies within another.
pub fn submenu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    if menu::is_in_menu(ui) {
        SubMenuButton::from_button(Button::new(label).right_text(egui_phosphor::fill::CARET_RIGHT)).ui(ui, contents);
    } else {
        ui.menu_button(label, contents);
    }
}

/// A menu of what the program has kept in `folder`.
pub fn kept_menu(ui: &mut Ui, label: &str, folder: &Path, outbox: &mut Outbox) {
    submenu(ui, label, |ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for path in list_timestamped_entries(folder) {
                outbox.menu_item(ui, &describe_timestamped_entry(&path), Command::Open(path));
            }
        });
        ui.label(theme::note(format!("Each is kept in {}", folder.display())));
    });
}

pub fn new_seed_button(ui: &mut Ui, outbox: &mut Outbox, help: &str, command: impl Into<Command>) {
    outbox.button(ui, Button::new(format!("{}  New seed", egui_phosphor::fill::DICE_FIVE)), help, command);
}

/// The seed with its label, laid out from the right. Returns another once it is typed.
pub fn seed_field(ui: &mut Ui, seed: u64) -> Option<u64> {
    let typed = typed_value(
        ui,
        "Seed value",
        "The same seed and settings always give the same result. Type another to start it.",
        &seed,
        64.0,
    );
    ui.weak("Seed");
    typed
}

/// What a screen is about, in whatever room is left.
pub fn purpose(ui: &mut Ui, text: &str) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(text).color(theme::muted())).truncate())
    });
}
