//! The Training tab: its settings, curves and checkpoints.

use egui::{Button, CollapsingHeader, Color32, Panel, ProgressBar, RichText, ScrollArea, Ui, UiBuilder};
use egui_plot::{Line, Points};

use super::{RescueCommand, trainer::Trainer};
use crate::{
    app::{
        command::Outbox,
        theme,
        widgets::{
            draw_warnings, export_button, hovered_x, menus::kept_menu, segmented, setting_group, settle, time_plot,
            visible_indices,
        },
    },
    figure::{Axis, Curve, CurveStyle, Figure},
    rescue::{
        CityScene,
        training::{Performance, Training, TrainingSettings},
    },
};

/// Single disasters differ so much that only their running mean shows a trend.
const SMOOTHING: usize = 40;

pub fn settings_ui(ui: &mut Ui, trainer: &Trainer, draft: &mut Option<TrainingSettings>, outbox: &mut Outbox) {
    let mut settings = draft.take().unwrap_or(trainer.settings);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(theme::strong("What to learn"));
    let mut task = settings.task;
    ui.horizontal(|ui| segmented(ui, &mut task, Some(ui.available_width())));
    ui.label(theme::note(task.summary()));
    let usual = TrainingSettings::from_preset(task);
    if task != settings.task {
        settings = usual;
    }
    ui.label(theme::note("Changes apply to the next training. More disasters also let this one go on."));
    draw_warnings(ui, &trainer.settings, TrainingSettings::list_warnings);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (group, title) in [("", "Training"), ("ranges", "Where inputs are cut"), ("xcs", "Classifier system")] {
            let header = CollapsingHeader::new(theme::strong(title)).default_open(group.is_empty());
            setting_group(ui, header, (group, &[]), &mut settings, &usual);
        }
    });
    if let Some(settings) = settle(ui, settings, &trainer.settings, draft) {
        outbox.send(RescueCommand::TuneTraining(Box::new(settings)));
    }
}

pub fn ui(ui: &mut Ui, trainer: &Trainer, city: Option<&CityScene>, outbox: &mut Outbox) {
    ui.horizontal(|ui| controls_ui(ui, trainer, city, outbox));
    let Some(training) = trainer.training() else {
        ui.add_space(8.0);
        ui.label(
            "A classifier system starts with no rules, and learns from one disaster after another in the open city. \
             Every so often its rules are tried on disasters that it never learns from, and kept as a checkpoint.",
        );
        return;
    };
    let (rules, done) = (training.rules(), training.learning_curve().len());
    let cities: Vec<&str> = rules.provenance.cities.iter().map(|(name, _)| name.as_str()).collect();
    ui.label(format!("{done} of {} disasters in {}", rules.settings.episode_count, cities.join(", ")));
    ui.add(
        ProgressBar::new(done as f32 / rules.settings.episode_count as f32).desired_height(4.0).fill(theme::accent()),
    );
    theme::footer(Panel::bottom("checkpoints"))
        .exact_size(ui.available_height() * 0.4)
        .show(ui, |ui| checkpoints_ui(ui, training, city.is_some(), outbox));
    ui.horizontal(|ui| {
        ui.label(theme::note(format!("Line: the last {SMOOTHING} disasters, exploring.")).color(theme::accent()));
        ui.label(theme::note("Dots: checkpoints on the validation seeds.").color(theme::orange()));
    });
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
    ui.scope_builder(UiBuilder::new().max_rect(left), |ui| {
        curve_ui(ui, "Civilians alive, %", training, |progress| 100.0 * progress.alive_share, outbox);
    });
    ui.scope_builder(UiBuilder::new().max_rect(right.with_min_x(right.left() + 14.0)), |ui| {
        curve_ui(ui, "Score", training, |progress| progress.score, outbox);
    });
}

fn controls_ui(ui: &mut Ui, trainer: &Trainer, city: Option<&CityScene>, outbox: &mut Outbox) {
    match city {
        _ if trainer.is_running() => {
            outbox.button(ui, theme::primary("Stop"), "It can go on later", RescueCommand::StopTraining);
        }
        Some(city) => {
            let (start, help) =
                (format!("Train in {}", city.name()), "Start from no rules, with the settings on the right");
            outbox.button(ui, theme::primary(start), help, RescueCommand::StartTraining);
            if trainer.can_resume() {
                outbox.button(
                    ui,
                    Button::new("Resume"),
                    "Go on as if it had never stopped",
                    RescueCommand::ResumeTraining,
                );
            }
        }
        None => drop(ui.label("Choose a city to train in.")),
    }
    if trainer.training().is_some() {
        outbox.button(ui, Button::new("Save training…"), "With all its checkpoints", RescueCommand::SaveTraining);
    }
    kept_menu(ui, "Earlier trainings", trainer.folder(), outbox);
}

fn curve_ui(ui: &mut Ui, title: &str, training: &Training, value: fn(&Performance) -> f64, outbox: &mut Outbox) {
    let curve = training.learning_curve();
    let smoothed = |index: usize| {
        let recent = &curve[(index + 1).saturating_sub(SMOOTHING)..=index];
        recent.iter().map(value).sum::<f64>() / recent.len() as f64
    };
    ui.label(theme::strong(title));
    let end = training.rules().settings.episode_count.into();
    let time = Axis::new_numeric("disasters learned from");
    let dots: Vec<[f64; 2]> = training
        .checkpoints()
        .iter()
        .map(|one| [one.rules.provenance.episode_count.into(), value(&one.validation)])
        .collect();
    let plot = time_plot(ui, title, &time, end, "").show(ui, |plot| {
        let settled =
            visible_indices(plot, curve.len()).into_iter().filter(|&index| index + 1 >= SMOOTHING.min(curve.len()));
        let line: Vec<[f64; 2]> = settled.map(|index| [index as f64 + 1.0, smoothed(index)]).collect();
        plot.line(Line::new("", line).color(theme::accent()).width(1.5));
        plot.points(Points::new("", dots.clone()).color(theme::orange()).radius(3.0));
    });
    export_button(ui, &plot, title, outbox, || {
        let line = (SMOOTHING.min(curve.len()).saturating_sub(1)..curve.len())
            .map(|index| [index as f64 + 1.0, smoothed(index)]);
        let curves = vec![
            Curve::new("Training, running mean", CurveStyle::Line, line),
            Curve::new("Checkpoints", CurveStyle::Dots, dots),
        ];
        Figure::from_curves([&time.label, title], curves)
    });
    if let Some(index) = hovered_x(ui, &plot, curve.len()) {
        plot.response.on_hover_text_at_pointer(format!("Disaster {}: {:.1}", index + 1, smoothed(index)));
    }
}

fn checkpoints_ui(ui: &mut Ui, training: &Training, can_replay: bool, outbox: &mut Outbox) {
    let (checkpoints, best) = (training.checkpoints(), training.find_best_checkpoint());
    ui.label(theme::strong("Checkpoints"));
    if checkpoints.is_empty() {
        ui.label(theme::note(format!(
            "The first comes after {} disasters.",
            training.rules().settings.checkpoint_interval
        )));
    }
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
        ui,
        22.0,
        checkpoints.len(),
        |ui, rows| {
            for checkpoint in &checkpoints[rows] {
                let (rules, is_best) = (&checkpoint.rules, best.is_some_and(|best| std::ptr::eq(best, checkpoint)));
                let colour: Color32 = if is_best { theme::orange() } else { theme::text() };
                let text = format!(
                    "after {:>4}   {:>5} alive   score {:>5.1}   {:>4} rules{}",
                    rules.provenance.episode_count,
                    theme::percent(checkpoint.validation.alive_share, 1),
                    checkpoint.validation.score,
                    rules.classifiers.len(),
                    if is_best { "   best" } else { "" }
                );
                ui.horizontal(|ui| {
                    ui.add_enabled_ui(can_replay, |ui| {
                        let replay = RescueCommand::UseRules(
                            format!("checkpoint {}", rules.provenance.episode_count),
                            rules.clone(),
                        );
                        outbox.button(
                            ui,
                            Button::new("Replay"),
                            "Let these rules dispatch in the open disaster",
                            replay,
                        );
                    });
                    outbox.button(
                        ui,
                        Button::new("Save…"),
                        "Save these rules",
                        RescueCommand::SaveRules(rules.clone()),
                    );
                    ui.label(RichText::new(text).monospace().color(colour));
                });
            }
        },
    );
}
