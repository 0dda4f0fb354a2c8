//! The Rescue screen for an audience.

use egui::{Panel, Ui};

use super::{RescueCommand, RescueScreen, settings_panel};
use crate::app::{command::Outbox, theme};

impl RescueScreen<'_, '_> {
    pub const STAGE_KEYS: &'static str = "Page Up, Down: another disaster     Space: pause     Left, Right: one cycle";

    pub fn stage_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        let theatre = &*self.theatre;
        Panel::bottom("stage choices").resizable(false).frame(theme::panel_frame()).show(ui, |ui| {
            ui.add_enabled_ui(theatre.scene().is_some(), |ui| {
                ui.columns_const(|[dispatcher, rival, difficulty]| {
                    settings_panel::dispatcher_ui(dispatcher, theatre, outbox);
                    settings_panel::rival_ui(rival, theatre, outbox);
                    let mut settings = *theatre.settings();
                    settings_panel::difficulty_ui(difficulty, &mut settings);
                    if settings != *theatre.settings() {
                        outbox.send(RescueCommand::Tune(Box::new(settings)));
                    }
                });
            });
        });
        theme::central_panel().show(ui, |ui| self.maps_ui(ui, None, outbox));
    }
}
