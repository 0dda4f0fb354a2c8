//! The controls over evolution itself.

use egui::{Align, Button, Layout, Slider, Ui, WidgetInfo, vec2};
use egui_phosphor::fill as icon;

use super::{
    SwarmCommand,
    evolution::{Evolution, RUN_ON},
    worker::Pace,
};
use crate::app::{command::Outbox, theme};

/// The pace slider's far end, which stands for flat out.
const PACE_AT_END: f64 = 300.0;

pub fn ui(ui: &mut Ui, evolution: &Evolution, outbox: &mut Outbox) {
    let is_narrow = ui.available_width() < 600.0;
    ui.horizontal(|ui| {
        let (label, help) = if evolution.is_running() {
            (format!("{}  Pause", icon::PAUSE), "Pause evolution".to_owned())
        } else if evolution.run().is_finished() {
            (format!("{}  Run on", icon::PLAY), format!("Evolve for {RUN_ON} more generations"))
        } else {
            (format!("{}  Run", icon::PLAY), "Go on evolving".to_owned())
        };
        outbox.button(ui, theme::primary(label).min_size(vec2(84.0, 0.0)), &help, SwarmCommand::RunOrPause);
        let one = Button::new(format!("{}  One{}", icon::SKIP_FORWARD, if is_narrow { "" } else { " generation" }));
        outbox.button(ui, one, "Make one generation, then pause", SwarmCommand::OneGeneration);
        ui.add_space(6.0);
        pace_ui(ui, evolution.pace(), is_narrow, outbox);
        let status = if is_narrow { evolution.status().replace("Generation ", "") } else { evolution.status() };
        let status = egui::Label::new(theme::strong(status)).truncate();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(status));
    });
}

fn pace_ui(ui: &mut Ui, pace: Pace, is_narrow: bool, outbox: &mut Outbox) {
    ui.weak("Pace");
    ui.spacing_mut().slider_width = (ui.available_width() * 0.2).clamp(50.0, 160.0);
    let mut rate = pace.0.min(PACE_AT_END);
    let slider = ui.add(Slider::new(&mut rate, Pace::SLOWEST.0..=PACE_AT_END).logarithmic(true).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, rate, "Pace"));
    if slider.on_hover_text("Generations a second. The far right is flat out. Results do not depend on it.").changed() {
        outbox.send(SwarmCommand::SetPace(if rate >= PACE_AT_END { Pace::FLAT_OUT } else { Pace(rate) }));
    }
    ui.label(theme::note(match pace {
        _ if is_narrow => return,
        Pace::FLAT_OUT => "flat out".to_owned(),
        Pace(rate) => format!("{} a second", (rate * 10.0).round() / 10.0),
    }));
}
