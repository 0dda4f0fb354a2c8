//! The list of an experiment's points, and of the runs behind the selected one.

use egui::{Button, Panel, ScrollArea, Ui};
use itertools::Itertools;

use super::StudyCommand;
use crate::{
    app::{command::Outbox, theme},
    study::{Measure, RunId, SweepResults},
};

const ROW_HEIGHT: f32 = 22.0;

pub fn ui(
    ui: &mut Ui,
    (sweep, results, measure): (usize, &SweepResults, Measure),
    selected: &mut Option<usize>,
    outbox: &mut Outbox,
) {
    let grid = results.grid();
    ui.spacing_mut().item_spacing.y = 2.0;
    selected.take_if(|point| *point >= grid.points.len());
    if let Some(point) = *selected {
        let runs = results.iter_point_records(point).collect_vec();
        theme::footer(Panel::bottom("runs of a point")).exact_size(ui.available_height() * 0.38).show(ui, |ui| {
            ui.separator();
            ui.label(theme::strong(format!("Runs of {}", grid.format_point_name(point))));
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, runs.len(), |ui, rows| {
                for run in &runs[rows] {
                    let row = row(
                        ui,
                        false,
                        format!("Open seed {}", run.seed),
                        format!("{:.1}", run.summary.get_display_value(measure)),
                    );
                    outbox.button(
                        ui,
                        row,
                        "Show this very run",
                        StudyCommand::OpenRun(sweep, RunId { point, seed: run.seed }),
                    );
                }
            });
        });
    }
    ui.label(theme::strong(measure.format_label()));
    // As long either way, so that a click does not move the rows.
    let note = match selected {
        None => "Means with their 95% intervals.\nClick one to compare the others with it.",
        Some(_) => "Differences from the selected one,\ncoloured where they are clear.",
    };
    ui.label(theme::note(note));
    ui.add_space(4.0);
    ScrollArea::vertical().id_salt("points").auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        grid.points.len(),
        |ui, points| {
            for point in points {
                let figure = match selected.filter(|&selected| selected != point) {
                    Some(selected) => {
                        let difference =
                            results.compute_paired_difference(&[point], &[selected], measure).estimate_mean();
                        let colour = difference.sign().map_or(theme::muted(), |sign| {
                            if sign.is_gt() { theme::accent() } else { theme::orange() }
                        });
                        difference
                            .mean
                            .is_finite()
                            .then(|| egui::RichText::new(format!("{difference:+.1}")).color(colour))
                    }
                    None => results.estimate_mean(point, measure).map(|mean| format!("{mean:.1}").into()),
                };
                if ui
                    .add(row(ui, *selected == Some(point), grid.format_point_name(point), figure.unwrap_or_default()))
                    .clicked()
                {
                    *selected = (*selected != Some(point)).then_some(point);
                    ui.ctx().request_repaint();
                }
            }
        },
    );
}

fn row(ui: &Ui, is_selected: bool, name: String, figure: impl Into<egui::RichText>) -> Button<'static> {
    Button::selectable(is_selected, name)
        .right_text(figure.into())
        .truncate()
        .min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))
}
