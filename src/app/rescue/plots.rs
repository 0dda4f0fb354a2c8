//! People and the score by cycle.

use egui::{Color32, CursorIcon, Ui, UiBuilder, vec2};
use egui_plot::{Line, VLine};

use super::{palette, replay::Replay};
use crate::{
    app::{
        command::Outbox,
        theme::{self, Fade},
        widgets::{Swatch, TimelineCommand, export_button, hovered_x, legend_toggle, time_plot},
    },
    city::PersonKind,
    figure::{self, Axis, CurveStyle, Figure},
    rescue::disaster::Tally,
};

struct Curve {
    name: &'static str,
    help: &'static str,
    colour: Color32,
    value: fn(&Tally) -> f64,
}

pub fn ui(ui: &mut Ui, replay: &Replay, cycle: usize, shown: &mut [bool; 4], outbox: &mut Outbox) {
    let curves = [
        Curve {
            name: "Alive",
            help: "Civilians with any HP left.",
            colour: palette::of_kind(PersonKind::Civilian),
            value: |tally| tally.civilians_alive.into(),
        },
        Curve {
            name: "Buried",
            help: "Alive, and still under rubble.",
            colour: palette::buried(),
            value: |tally| tally.civilians_buried.into(),
        },
        Curve {
            name: "Saved",
            help: "Dug out, and brought alive to a refuge.",
            colour: theme::accent(),
            value: |tally| tally.civilians_saved.into(),
        },
        Curve {
            name: "2004 formula",
            help: "(People alive + their share of all HP) × √(share of the city standing). Platoons count as people. \
                   It cannot be compared with the competition's scores.",
            colour: theme::pink(),
            value: |tally| tally.score,
        },
    ];
    let (people, score) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.58);
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    for (title, room, range) in [("Civilians", people, 0..3), ("Score", score.with_min_x(score.left() + 14.0), 3..4)] {
        ui.scope_builder(UiBuilder::new().max_rect(room), |ui| {
            plot_ui(ui, title, &curves[range.clone()], &mut shown[range], replay, cycle, outbox);
        });
    }
}

fn plot_ui(
    ui: &mut Ui,
    title: &str,
    curves: &[Curve],
    shown: &mut [bool],
    replay: &Replay,
    cycle: usize,
    outbox: &mut Outbox,
) {
    let time_label =
        if ui.ctx().viewport_rect().width() < 1200.0 { "cycle" } else { "cycle (minutes since the quake)" };
    let (frames, time) = (&replay.recording.frames, Axis::new_numeric(time_label));
    let points_of = |curve: &Curve| -> Vec<[f64; 2]> {
        frames.iter().enumerate().map(|(cycle, frame)| [cycle as f64, (curve.value)(&frame.tally)]).collect()
    };
    ui.horizontal(|ui| {
        ui.label(theme::strong(title));
        for (curve, shown) in curves.iter().zip(&mut *shown) {
            legend_toggle(ui, shown, (Swatch::Line, curve.colour), curve.name, curve.help);
        }
    });
    let plot = time_plot(ui, title, &time, (frames.len() - 1) as f64, "");
    let plot = plot.include_y(0.0).include_y(1.0).show(ui, |plot| {
        for (curve, _) in curves.iter().zip(&*shown).filter(|(_, shown)| **shown) {
            let points = points_of(curve);
            // What is still to come is faint.
            plot.line(Line::new("", points[cycle..].to_vec()).color(curve.colour.faded(0.25)).width(1.2));
            plot.line(Line::new("", points[..=cycle].to_vec()).color(curve.colour).width(1.8));
        }
        plot.vline(VLine::new("", cycle as f64).color(theme::text().faded(0.35)).width(1.0));
    });
    export_button(ui, &plot, title, outbox, || {
        let shown = curves.iter().zip(&*shown).filter(|(_, shown)| **shown);
        let curves = shown.map(|(curve, _)| figure::Curve::new(curve.name, CurveStyle::Line, points_of(curve)));
        Figure::from_curves([&time.label, &title.to_lowercase()], curves.collect())
    });
    let Some(pointed_at) = hovered_x(ui, &plot, frames.len()) else { return };
    if plot.response.clicked() {
        outbox.send(TimelineCommand::Seek(pointed_at));
    }
    plot.response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
        ui.label(theme::strong(format!("Cycle {pointed_at}")));
        for curve in curves {
            ui.colored_label(
                curve.colour,
                format!("{}: {}", curve.name, ((curve.value)(&frames[pointed_at].tally) * 10.0).round() / 10.0),
            );
        }
    });
}
