//! The table of how the rules on screen do in other missions.

use egui::{Button, Grid, ScrollArea, Ui};

use super::{SwarmCommand, appraisal::CarryOver};
use crate::{
    app::{
        command::Outbox,
        theme::{self, percent},
        widgets::dialog,
    },
    evolve::BUILT_IN_SCENES,
};

const HEIGHT: f32 = 280.0;

pub fn ui(ui: &Ui, table: &CarryOver, outbox: &mut Outbox) {
    let contents = |ui: &mut Ui| {
        ui.set_width(520.0);
        ui.heading(format!("{}, in other missions", table.title));
        ui.label(theme::note(
            "Fresh scores of the same rules, unchanged. Standing still shows what each mission gives away.",
        ));
        let list = |ui: &mut Ui| {
            Grid::new("missions").striped(true).min_col_width(92.0).show(ui, |ui| rows_ui(ui, table, outbox))
        };
        // As high from the start as when it is full, so that no button moves under the pointer.
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(HEIGHT).max_height(HEIGHT).show(ui, list);
    };
    if dialog(ui, "carry over", "", contents, |_| ()) {
        outbox.send(SwarmCommand::ShowCarryOver(false));
    }
}

fn rows_ui(ui: &mut Ui, table: &CarryOver, outbox: &mut Outbox) {
    for heading in ["Mission", "These rules", "Standing still", "Survive"] {
        ui.label(theme::strong(heading));
    }
    ui.end_row();
    for row in &table.rows {
        let (score, still) = (row.scores[0], row.standing_still);
        let about = BUILT_IN_SCENES
            .iter()
            .find(|scene| scene.name == row.mission)
            .map_or("The scene on screen", |scene| scene.summary);
        ui.label(&row.mission).on_hover_text(about);
        let text = percent(score.mean, 1) + &theme::format_margin(score.margin, " ");
        ui.colored_label(if score.mean > still.mean { theme::yellow() } else { theme::danger() }, text);
        ui.label(percent(still.mean, 1));
        ui.label(format!("{:.1} of {}", score.survivors, row.scene.mav.count));
        let fly =
            SwarmCommand::FlyGuest(format!("In {}", row.mission), table.team.clone(), Some(row.scene.clone().into()));
        if outbox.button(ui, Button::new("Fly there"), "The run goes on as it was", fly).clicked() {
            outbox.send(SwarmCommand::ShowCarryOver(false));
        }
        ui.end_row();
    }
}
