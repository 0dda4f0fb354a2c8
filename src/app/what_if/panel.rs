//! The verdict, its plots, and the list of what is compared.

use std::cmp::Ordering;

use egui::{Button, Color32, Label, Panel, ProgressBar, RichText, ScrollArea, Sides, TextEdit, Ui, UiBuilder, vec2};
use egui_phosphor::fill as icon;

use super::{
    WhatIf, WhatIfCommand,
    bench::{Bench, Entry},
};
use crate::{
    app::{
        command::{Command, Outbox},
        regions::Regions,
        theme,
        widgets::{FigureView, callout, mark_picture_area},
    },
    study::{
        Subject,
        what_if::{MAX_SEED_COUNT, MIN_SEED_COUNT, PairedResult},
    },
};

const VERDICT_HELP: &str = "Both run on the same seeds, taken in order. The interval is wider than the bands, so that \
    you may stop whenever you like: settings that do equally well are ever called different at most about 5% of the time.";

impl WhatIf {
    /// The switch between the scene and the what-if, above a screen's settings.
    pub fn switch_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        ui.columns_const(|[watch, what_if]| {
            for (ui, label, help, is_open) in [
                (watch, "Watch", "Show one run", false),
                (
                    what_if,
                    "What if",
                    "Try the settings on many seeds against a baseline, since one run is mostly luck",
                    true,
                ),
            ] {
                let button = Button::new(theme::strong(label)).selected(self.is_open == is_open);
                let response = ui.add_sized(vec2(ui.available_width(), 24.0), button).on_hover_text(help);
                if response.clicked() {
                    outbox.send(WhatIfCommand::Show(is_open));
                }
            }
        });
        if let Some(shown @ (Subject::Disaster | Subject::Training)) = self.shown() {
            ui.horizontal(|ui| {
                ui.weak("Try");
                for (subject, label, help) in [
                    (Subject::Disaster, "Disasters", "The city and its dispatcher"),
                    (Subject::Training, "Trainings", "Whole trainings in this city, which take seconds each"),
                ] {
                    outbox.button(ui, Button::selectable(subject == shown, label), help, WhatIfCommand::Try(subject));
                }
            });
        }
        ui.separator();
    }

    /// Everything to the right of the settings.
    pub fn ui(&mut self, ui: &mut Ui, regions: Regions, outbox: &mut Outbox) {
        let Some(bench) = self.shown().map(|subject| &self.benches[subject as usize]) else { return };
        let [present, baseline, named @ ..] = &bench.entries[..] else { return };
        regions.right(Panel::right("compared settings")).show(ui, |ui| {
            history_ui(ui, bench, outbox);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                entry_ui(ui, 0, present, outbox);
                keep_ui(ui, &mut self.new_name, present, outbox);
                for (index, entry) in (1..).zip([baseline].into_iter().chain(named)) {
                    ui.separator();
                    entry_ui(ui, index, entry, outbox);
                }
            });
        });
        theme::central_panel().show(ui, |ui| {
            mark_picture_area(ui, ui.clip_rect());
            verdict_ui(ui, present, baseline);
            let (upper, lower) = ui.available_rect_before_wrap().split_top_bottom_at_fraction(0.6);
            for (figure, room) in bench.figures.iter().zip([upper, lower]) {
                let view =
                    FigureView { figure, name: &figure.y.label, highlighted: None, click_help: "", has_legend: true };
                ui.scope_builder(UiBuilder::new().max_rect(room), |ui| view.ui(ui, outbox));
            }
        });
    }
}

fn colour_of(standing: &PairedResult) -> Color32 {
    match standing.difference.sign() {
        Some(Ordering::Greater) => theme::green(),
        Some(_) => theme::danger(),
        None => theme::muted(),
    }
}

fn verdict_ui(ui: &mut Ui, present: &Entry, baseline: &Entry) {
    let seeds = present.seeds.min(baseline.seeds);
    let (colour, verdict, detail) = match &present.standing {
        _ if present.refusal.is_some() => {
            (theme::danger(), "These settings cannot run", present.refusal.clone().unwrap_or_default())
        }
        _ if present.setup == baseline.setup => (
            theme::accent(),
            "Change a setting on the left",
            "Its effect will appear here beside the baseline, as a mean over many seeds with a 95% band.".to_owned(),
        ),
        Some(standing) => (colour_of(standing), standing.judge_difference().label(), format!("{standing}.")),
        None => (theme::muted(), "Trying it…", format!("The first verdict comes after {MIN_SEED_COUNT} seeds.")),
    };
    callout(ui, colour, |ui| {
        let ink = if colour == theme::muted() { theme::text() } else { colour };
        Sides::new().show(
            ui,
            |ui| ui.label(RichText::new(verdict).font(theme::strong_font(20.0)).color(ink)),
            |ui| {
                (ui.weak(icon::INFO) | ui.label(theme::note(format!("{seeds} of {MAX_SEED_COUNT} seeds"))))
                    .on_hover_text(VERDICT_HELP)
            },
        );
        ui.label(detail);
        ui.add(ProgressBar::new(seeds as f32 / MAX_SEED_COUNT as f32).desired_height(3.0).fill(colour));
    });
}

fn history_ui(ui: &mut Ui, bench: &Bench, outbox: &mut Outbox) {
    ui.horizontal(|ui| {
        for (steps, symbol, label) in [(-1, icon::ARROW_U_UP_LEFT, "Undo"), (1, icon::ARROW_U_UP_RIGHT, "Redo")] {
            ui.add_enabled_ui(bench.history.can_move(steps), |ui| {
                let help = format!("{label} a change of settings");
                outbox.button(ui, Button::new(format!("{symbol}  {label}")), &help, Command::Travel(steps));
            });
        }
    });
    ui.separator();
}

fn keep_ui(ui: &mut Ui, name: &mut String, present: &Entry, outbox: &mut Outbox) {
    ui.horizontal(|ui| {
        let field =
            TextEdit::singleline(name).hint_text("A name for these").char_limit(60).background_color(theme::raised());
        let field = ui.add(field.desired_width(ui.available_width() - 64.0));
        ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Name for the settings"));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.button("Keep").on_hover_text("Keep these settings in the list, also for later days").clicked()
            || is_entered
        {
            let by_changes = present.changes.first().map_or("As the baseline", String::as_str);
            outbox.send(WhatIfCommand::Keep(if name.trim().is_empty() { by_changes } else { name.trim() }.to_owned()));
            name.clear();
        }
    });
}

/// The `index`-th entry: the present settings, the baseline, or a named one.
fn entry_ui(ui: &mut Ui, index: usize, entry: &Entry, outbox: &mut Outbox) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add(Label::new(theme::strong(&entry.name).color(theme::series(index))).truncate());
    let settings = match index {
        1 if entry.changes.is_empty() => "The same as the present settings".to_owned(),
        _ if entry.changes.is_empty() => "The same as the baseline".to_owned(),
        _ => entry.changes.join(", "),
    };
    ui.label(theme::note(settings));
    if let Some(standing) = entry.standing.as_ref().filter(|_| index > 1) {
        let verdict = format!("{}: {:+.1} points", standing.judge_difference().label(), standing.difference);
        ui.colored_label(colour_of(standing), verdict)
            .on_hover_text(format!("{standing}, on {} seeds.", standing.seed_count));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut button = |is_enabled: bool, label: &str, help: &str, command: WhatIfCommand| {
            ui.add_enabled_ui(is_enabled, |ui| {
                outbox.button(ui, Button::new(RichText::new(label).small()), help, command)
            });
        };
        if index > 0 {
            let adopt = WhatIfCommand::Adopt(entry.setup.clone());
            button(true, "Adopt", "Make these the present settings, and those that you watch", adopt);
        }
        if index != 1 {
            let name = if index == 0 { "Baseline".to_owned() } else { format!("Baseline ({})", entry.name) };
            let pin = WhatIfCommand::Pin(name, entry.setup.clone());
            button(!entry.changes.is_empty(), "Pin as baseline", "Compare everything else with these", pin);
        }
        if index > 1 {
            button(true, "Forget", "Take these off the list", WhatIfCommand::Forget(index - 2));
        }
    });
}
