//! The dialog in which a plot is styled for print, and saved.

use bevy::prelude::*;
use egui::{Button, DragValue, Grid, ScrollArea, TextEdit, Ui, vec2};
use itertools::Itertools;

use super::preview;
use crate::{
    Existing,
    app::{
        background::Background,
        command::{Command, Outbox},
        file_dialogs::Files,
        theme,
        widgets::{Optional, dialog, typed_value},
    },
    figure::{Axis, Curve, Figure, FigureStyle, Marks},
    files::{format_file_stem, write_file_atomically},
};

const CONTROLS_WIDTH: f32 = 290.0;
const MOST_CURVES_LISTED: usize = 40;
/// More points on a curve would slow the frame, and show nothing more.
const MOST_SPOTS_PREVIEWED: usize = 1000;
/// Each with its millimetres and its type size.
const PRESETS: [(&str, [f64; 2], f64); 3] =
    [("Column", [85.0, 62.0], 8.0), ("Page", [160.0, 95.0], 9.0), ("Slide", [254.0, 143.0], 18.0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureCommand {
    SaveSvg,
    SaveCsv,
}

#[derive(Resource, Default)]
pub struct FigureDialog {
    /// The figure with its name, while the dialog is open.
    subject: Option<(String, Figure)>,
    /// Which of its curves are left out.
    hidden: Vec<bool>,
    /// Its size and type carry over to the next figure.
    style: FigureStyle,
}

pub fn apply_commands(
    mut commands: MessageReader<Command>,
    mut dialog: ResMut<FigureDialog>,
    (mut files, background): (ResMut<Files>, Res<Background>),
) {
    for command in commands.read() {
        match command {
            Command::ExportFigure(name, figure) => {
                let FigureStyle { size_mm: millimetres, font_size_pt: font_points, greyscale, .. } = dialog.style;
                dialog.style = FigureStyle { size_mm: millimetres, font_size_pt: font_points, greyscale, ..default() };
                (dialog.subject, dialog.hidden) = (Some((name.clone(), (**figure).clone())), Vec::new());
            }
            Command::Figure(command) => {
                let (Some((name, figure)), style) = (dialog.subject.clone(), dialog.style.clone()) else { continue };
                let (name, figure) = (format_file_stem(&name), without(&figure, &dialog.hidden, usize::MAX));
                match command {
                    FigureCommand::SaveCsv => {
                        files.save_as(&background, name + ".csv", move |_, path| figure.save_csv(path))
                    }
                    FigureCommand::SaveSvg => files.save_as(&background, name + ".svg", move |_, path| {
                        write_file_atomically(path, Existing::Replace, |out| {
                            out.write_all(figure.to_svg(&style).as_bytes())
                        })
                    }),
                }
            }
            _ => {}
        }
    }
}

impl FigureDialog {
    pub fn is_open(&self) -> bool {
        self.subject.is_some()
    }

    pub fn ui(&mut self, ui: &Ui, outbox: &mut Outbox) {
        let (Some((name, figure)), style) = (&mut self.subject, &mut self.style) else { return };
        let size = (ui.ctx().viewport_rect().size() - vec2(90.0, 190.0)).min(vec2(980.0, 440.0));
        let contents = |ui: &mut Ui| {
            ui.set_width(size.x);
            ui.heading(format!("Export {name}"));
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ScrollArea::vertical().min_scrolled_height(size.y).max_height(size.y).show(ui, |ui| {
                        Grid::new("figure style").show(ui, |ui| {
                            style_ui(ui, figure, style);
                            curves_ui(ui, figure, &mut self.hidden);
                        })
                    })
                });
                let (_, room) = ui.allocate_space(vec2(ui.available_width().min(size.x - CONTROLS_WIDTH), size.y));
                preview::paint(ui.painter(), room, &without(figure, &self.hidden, MOST_SPOTS_PREVIEWED), style);
            });
        };
        let buttons = |ui: &mut Ui| {
            outbox.button(
                ui,
                theme::primary("Save SVG…"),
                "The figure as shown",
                Command::Figure(FigureCommand::SaveSvg),
            );
            outbox.button(ui, Button::new("Save CSV…"), "All its numbers", Command::Figure(FigureCommand::SaveCsv));
        };
        if dialog(ui, "export figure", "", contents, buttons) {
            self.subject = None;
        }
    }
}

fn style_ui(ui: &mut Ui, figure: &mut Figure, style: &mut FigureStyle) {
    row(ui, "Fit for a", |ui| {
        for (name, millimetres, font_points) in PRESETS {
            let is_chosen = (style.size_mm, style.font_size_pt) == (millimetres, font_points);
            if ui.add(Button::new(name).selected(is_chosen)).clicked() {
                (style.size_mm, style.font_size_pt) = (millimetres, font_points);
            }
        }
    });
    row(ui, "Size", |ui| {
        for side in &mut style.size_mm {
            ui.add(DragValue::new(side).range(40.0..=1200.0).suffix(" mm").max_decimals(0).update_while_editing(false));
        }
    });
    row(ui, "Type", |ui| {
        let largest = style.size_mm[0].min(style.size_mm[1]) / 5.0;
        ui.add(DragValue::new(&mut style.font_size_pt).range(4.0..=largest).speed(0.1).suffix(" pt").max_decimals(0));
        ui.checkbox(&mut style.greyscale, "Greyscale");
    });
    text_row(ui, "Title", &mut style.title);
    for (index, (name, axis)) in [("X", &mut figure.x), ("Y", &mut figure.y)].into_iter().enumerate() {
        axis_ui(ui, name, axis, &mut style.limits[index], &mut style.logarithmic[index]);
    }
}

fn curves_ui(ui: &mut Ui, figure: &mut Figure, hidden: &mut Vec<bool>) {
    let Marks::Curves(curves) = &mut figure.marks else { return };
    hidden.resize(curves.len(), false);
    for (curve, is_hidden) in curves.iter_mut().zip(hidden).take(MOST_CURVES_LISTED) {
        *is_hidden ^= ui.checkbox(&mut !*is_hidden, "Show").changed();
        ui.add(TextEdit::singleline(&mut curve.name).desired_width(196.0).background_color(theme::raised()));
        ui.end_row();
    }
}

/// The figure without its `hidden` curves, and with an even sample of about `most_spots` from each other one.
fn without(figure: &Figure, hidden: &[bool], most_spots: usize) -> Figure {
    let Marks::Curves(curves) = &figure.marks else { return figure.clone() };
    let thinned = |Curve { name, style: look, palette_index: hue, points: spots }: &Curve| {
        let sample = spots.iter().step_by(spots.len().div_ceil(most_spots).max(1)).chain(spots.last());
        Curve {
            name: name.clone(),
            style: *look,
            palette_index: *hue,
            points: sample.dedup_by(|a, b| std::ptr::eq(*a, *b)).copied().collect(),
        }
    };
    let shown = curves.iter().enumerate().filter(|&(index, _)| hidden.get(index) != Some(&true));
    Figure {
        x: figure.x.clone(),
        y: figure.y.clone(),
        marks: Marks::Curves(shown.map(|(_, curve)| thinned(curve)).collect()),
    }
}

fn axis_ui(ui: &mut Ui, name: &str, axis: &mut Axis, limits: &mut [Option<f64>; 2], is_log: &mut bool) {
    text_row(ui, &format!("{name} label"), &mut axis.label);
    if axis.categories.is_empty() {
        row(ui, &format!("{name} limits"), |ui| {
            for (limit, end) in limits.iter_mut().zip(["from", "to"]) {
                let typed =
                    typed_value(ui, &format!("{name} {end}"), "Type a number, or auto.", &Optional(*limit), 60.0);
                *limit = typed.map_or(*limit, |typed| typed.0);
            }
            ui.checkbox(is_log, "Log").on_hover_text("A logarithmic axis leaves out what is not above zero.");
        });
    }
}

fn text_row(ui: &mut Ui, label: &str, text: &mut String) {
    let label = ui.label(label);
    ui.add(TextEdit::singleline(text).desired_width(196.0).background_color(theme::raised())).labelled_by(label.id);
    ui.end_row();
}

fn row(ui: &mut Ui, label: &str, editors: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(editors);
    ui.end_row();
}
