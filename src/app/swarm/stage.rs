//! The Swarm screen for an audience.

use egui::{Panel, RichText, Sense, Sides, Ui, vec2};

use super::{Evolution, SwarmCommand, SwarmScreen, headline_settings};
use crate::app::{command::Outbox, theme, widgets::settle};

impl SwarmScreen<'_, '_> {
    pub const STAGE_KEYS: &'static str =
        "Page Up, Down: champions     W, S, C: the controls (Shift for less)     Space: pause     Ctrl+R: restart";

    pub fn stage_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        let evolution = &*self.evolution;
        Panel::top("stage heading").resizable(false).frame(theme::panel_frame()).show(ui, |ui| {
            let latest = evolution.fresh().at_or_before(evolution.run().next_generation());
            let score = latest.map(|(_, score)| format!("Best score {}", theme::percent(score.mean, 0)));
            let large = |text: String| RichText::new(text).font(theme::strong_font(21.0));
            let progress = |ui: &mut Ui| {
                ui.label(large(score.unwrap_or_default()).color(theme::yellow()));
                sparkline(ui, evolution);
            };
            Sides::new().height(40.0).show(
                ui,
                |ui| ui.label(large(evolution.status().replace(", finished", ""))),
                progress,
            );
        });
        Panel::bottom("stage controls").resizable(false).frame(theme::panel_frame()).show(ui, |ui| {
            let mut scene = self.view.draft.take().unwrap_or_else(|| evolution.settings().clone());
            headline_settings::side_by_side(ui, &mut scene, outbox);
            if let Some(scene) = settle(ui, scene, evolution.settings(), &mut self.view.draft) {
                outbox.send(SwarmCommand::TuneOnStage(Box::new(scene)));
            }
        });
        theme::central_panel().show(ui, |ui| self.arenas_ui(ui, outbox));
    }
}

/// The champions' fresh scores so far, with a mark at each change of settings.
fn sparkline(ui: &mut Ui, evolution: &Evolution) {
    const POINTS: u32 = 100;
    let (room, _) = ui.allocate_exact_size(vec2(170.0, 36.0), Sense::hover());
    let (run, end) = (evolution.run(), evolution.run().scene().evolution.generations.max(1));
    let reached =
        (0..=POINTS).map(|point| point * end / POINTS).take_while(|&generation| generation < run.next_generation());
    let scores: Vec<(u32, f32)> =
        reached.filter_map(|at| Some((at, evolution.fresh().at_or_before(at)?.1.mean as f32))).collect();
    let (low, high) = scores
        .iter()
        .fold((1.0f32, 0.0f32), |(low, high), &(_, score)| (low.min(score - 0.01), high.max(score + 0.01)));
    let x = |generation: u32| egui::lerp(room.x_range(), (generation as f32 / end as f32).min(1.0));
    ui.painter().rect_filled(room, 3, theme::backdrop());
    for change in run.list_significant_changes() {
        ui.painter().vline(x(change.generation), room.y_range(), (1.0, theme::orange()));
    }
    let points =
        scores.iter().map(|&(at, score)| egui::pos2(x(at), egui::remap(score, low..=high, room.bottom()..=room.top())));
    ui.painter().line(points.collect(), (2.0, theme::yellow()));
}
