//! The Rules tab: a population of classifiers as a map and as a table.

use std::sync::Arc;

use egui::{Align, Align2, Button, FontId, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};
use egui_phosphor::fill as icon;

use super::RescueCommand;
use crate::{
    app::{command::Outbox, theme},
    rescue::training::{ClassifierSet, TrainingTask},
    xcs::Classifier,
};

const ROW_HEIGHT: f32 = 18.0;
const COLUMN_WIDTH: f32 = 66.0;

struct Column {
    name: &'static str,
    help: &'static str,
    decimals: usize,
    value: fn(&Classifier) -> f32,
}

const COLUMNS: [Column; 6] = [
    Column { name: "Team", help: "How many it sends.", decimals: 0, value: |one| f32::from(one.action + 1) },
    Column { name: "Reward", help: "The reward that it predicts.", decimals: 1, value: |one| one.prediction },
    Column { name: "Error", help: "How far off that usually is.", decimals: 1, value: |one| one.error },
    Column { name: "Fitness", help: "Its accuracy beside its rivals'.", decimals: 3, value: |one| one.fitness },
    Column {
        name: "Used",
        help: "The rewards that it has learned from.",
        decimals: 0,
        value: |one| one.experience as f32,
    },
    Column { name: "Copies", help: "Its numerosity.", decimals: 0, value: |one| one.numerosity as f32 },
];

/// How the table is sorted.
#[derive(Clone, Copy)]
pub struct Sorting {
    column: usize,
    is_rising: bool,
}

impl Default for Sorting {
    fn default() -> Self {
        Self { column: 3, is_rising: false }
    }
}

pub fn ui(ui: &mut Ui, name: &str, rules: &Arc<ClassifierSet>, sorting: &mut Sorting, outbox: &mut Outbox) {
    ui.horizontal(|ui| {
        outbox.button(
            ui,
            Button::new("Save rules…"),
            "As a file that restores them exactly",
            RescueCommand::SaveRules(rules.clone()),
        );
        outbox.button(
            ui,
            Button::new("Export CSV…"),
            "One row for each classifier",
            RescueCommand::ExportRules(rules.clone()),
        );
        let about = format!(
            "{name}: {} classifiers, from {} disasters",
            rules.classifiers.len(),
            rules.provenance.episode_count
        );
        ui.add(Label::new(theme::strong(about)).truncate());
    });
    if rules.settings.task != TrainingTask::Fire {
        team_map_ui(ui, rules);
    }
    table_ui(ui, rules, sorting);
}

fn team_map_ui(ui: &mut Ui, rules: &ClassifierSet) {
    const STEP: u32 = 10;
    const LIVES: u32 = 20;
    const BURIALS: u32 = 6;
    ui.label(theme::note(
        "Ambulances sent to a typical victim. A dash means that no rule is trusted there, and all go.",
    ));
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 160.0), Sense::hover());
    let grid = Rect::from_min_max(room.min + vec2(66.0, 0.0), room.max - vec2(0.0, 34.0));
    let size = grid.size() / vec2(LIVES as f32, BURIALS as f32);
    let (painter, team_for) = (ui.painter(), rules.create_typical_team_lookup());
    let caption = |at, anchor, text: String| painter.text(at, anchor, text, FontId::proportional(11.0), theme::muted());
    for (column, row) in (0..LIVES).flat_map(|column| (0..BURIALS).map(move |row| (column, row))) {
        let (life, burial) = ((column + 1) * STEP, (row + 1) * STEP);
        let cell = Rect::from_min_size(grid.left_bottom() + size * vec2(column as f32, -1.0 - row as f32), size);
        let team = team_for(life, burial);
        let share = team.map_or(0.0, |team| team as f32 / rules.settings.max_team_size as f32);
        painter.rect_filled(cell.shrink(0.5), 2, theme::panel().lerp_to_gamma(theme::accent(), share));
        let ink = if share > 0.6 { theme::backdrop() } else { theme::text() };
        let text = team.map_or("–".to_owned(), |team| team.to_string());
        painter.text(cell.center(), Align2::CENTER_CENTER, text, FontId::proportional(12.0), ink);
        if column == 0 {
            caption(cell.left_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, format!("buried {burial}"));
        }
        if row == 0 {
            caption(cell.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP, life.to_string());
        }
    }
    caption(pos2(grid.center().x, room.bottom()), Align2::CENTER_BOTTOM, "cycles to live".to_owned());
}

fn table_ui(ui: &mut Ui, rules: &ClassifierSet, sorting: &mut Sorting) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, column) in COLUMNS.iter().enumerate() {
            let (is_chosen, arrow) =
                (index == sorting.column, if sorting.is_rising { icon::CARET_UP } else { icon::CARET_DOWN });
            let text = if is_chosen { format!("{} {arrow}", column.name) } else { column.name.to_owned() };
            let button = Button::new(RichText::new(text).small()).selected(is_chosen);
            if ui.add_sized(vec2(COLUMN_WIDTH, 22.0), button).on_hover_text(column.help).clicked() {
                *sorting = Sorting { column: index, is_rising: is_chosen && !sorting.is_rising };
                ui.ctx().request_repaint();
            }
        }
        ui.add_space(12.0);
        ui.label(theme::strong("Rule"));
    });
    let (key, sign) = (COLUMNS[sorting.column].value, if sorting.is_rising { 1.0 } else { -1.0 });
    let mut sorted: Vec<&Classifier> = rules.classifiers.iter().collect();
    sorted.sort_by(|a, b| (sign * key(a)).total_cmp(&(sign * key(b))));
    let encoding = rules.create_encoding();
    ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, sorted.len(), |ui, rows| {
        for classifier in &sorted[rows] {
            ui.horizontal(|ui| {
                for Column { decimals, value, .. } in &COLUMNS {
                    let size = vec2(COLUMN_WIDTH, ROW_HEIGHT);
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        ui.set_min_size(size);
                        ui.add_space(10.0);
                        ui.monospace(format!("{:.decimals$}", value(classifier)));
                    });
                }
                ui.add_space(12.0);
                ui.add(Label::new(encoding.describe_classifier(classifier)).truncate())
                    .on_hover_text(RichText::new(classifier.condition.to_string()).monospace());
            });
        }
    });
}
