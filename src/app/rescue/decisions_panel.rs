//! The panel on the right: the dispatch decisions, and whatever is selected.

use egui::{Button, Panel, RichText, ScrollArea, Sides, Ui, vec2};

use super::{
    RescueCommand, inspector,
    replay::Replay,
    theatre::{Selection, Theatre},
    why_panel,
};
use crate::app::{
    command::Outbox,
    theme::{self, Fade},
    widgets::callout,
};

const ROW_HEIGHT: f32 = 22.0;

pub fn ui(ui: &mut Ui, theatre: &Theatre, replay: &Replay, outbox: &mut Outbox) {
    let (cycle, decisions) = (theatre.timeline.step(), &replay.recording.decisions);
    ui.spacing_mut().item_spacing.y = 3.0;
    // The selected decision, if there are classifiers to explain it.
    let explained = match theatre.selection() {
        Some(Selection::Decision(index)) if replay.recording.classifier_set.is_some() => Some(index),
        _ => None,
    };
    let mut footer = theme::footer(Panel::bottom("rescue inspector"));
    if explained.is_some() {
        footer = footer.exact_size(ui.available_height() * 0.74);
    }
    footer.show(ui, |ui| match theatre.selection() {
        None => {
            drop(ui.label(theme::note("Click a dispatch to go there, or anyone on the map to see what it is doing.")))
        }
        Some(Selection::Person(person)) => {
            callout(ui, theme::muted(), |ui| inspector::person_ui(ui, replay, person, cycle))
        }
        Some(Selection::Decision(index)) => callout(ui, theme::muted(), |ui| {
            let Some(rules) = &replay.recording.classifier_set else {
                return inspector::decision_ui(ui, replay, &decisions[index]);
            };
            ScrollArea::vertical().id_salt(index).auto_shrink(false).show(ui, |ui| {
                inspector::decision_ui(ui, replay, &decisions[index]);
                why_panel::ui(ui, &decisions[index].compute_explanation(rules, replay.recording.last_cycle() as u32));
            });
        }),
    });

    Sides::new().shrink_right().truncate().show(
        ui,
        |ui| ui.label(theme::strong(format!("{} dispatches", decisions.len()))),
        |ui| ui.label(theme::note(format!("by {}", replay.recording.dispatcher))),
    );
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    if theatre.timeline.playing && !ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
        let made = decisions.partition_point(|decision| decision.cycle as usize <= cycle);
        list = list.vertical_scroll_offset((made as f32 * (ROW_HEIGHT + 1.0) - ui.available_height() * 0.7).max(0.0));
    }
    // The inspector grows with a selection, and would push its row out of sight.
    let was_explaining =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), explained.is_some()));
    if let Some(index) = explained.filter(|_| !was_explaining) {
        list = list.vertical_scroll_offset(index.saturating_sub(2) as f32 * (ROW_HEIGHT + 1.0));
    }
    list.show_rows(ui, ROW_HEIGHT, decisions.len(), |ui, rows| {
        for index in rows {
            let decision = &decisions[index];
            let strength = if decision.cycle as usize <= cycle { 1.0 } else { 0.55 };
            let (outcome, _, colour) = inspector::outcome(replay, decision);
            let faded = |text: RichText, colour: egui::Color32| text.color(colour.faded(strength));
            let text = (
                faded(RichText::new(format!("{:>3} ", decision.cycle)).monospace(), theme::muted()),
                faded(RichText::new(replay.name(decision.victim.person)), theme::text()),
                faded(RichText::new(format!(" ·  {} sent", decision.requested_team_size)).small(), theme::muted()),
            );
            let row = Button::selectable(theatre.selection() == Some(Selection::Decision(index)), text)
                .right_text(faded(RichText::new(outcome).small(), colour))
                .min_size(vec2(ui.available_width(), ROW_HEIGHT))
                .truncate();
            outbox.button(
                ui,
                row,
                "The cycle, the victim, how many ambulances were sent, and how it ended",
                RescueCommand::Select(Some(Selection::Decision(index))),
            );
        }
    });
}
