//! The panel in which an experiment is built.

use egui::{Button, ComboBox, DragValue, RichText, ScrollArea, Sides, TextEdit, Ui};
use egui_phosphor::fill as icon;
use itertools::Itertools;

use crate::{
    app::{
        theme,
        what_if::WhatIf,
        widgets::{callout, segmented, typed_value},
    },
    parameter::{find_setting, parse_assignment},
    study::{Experiment, Factor, FactorValue, ParameterDescriptor, Subject, ValueRange},
};

pub fn ui(ui: &mut Ui, draft: &mut Experiment, scenes: &WhatIf) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        text_field(ui, "Title", &mut draft.title, f32::INFINITY);
        let mut subject = draft.subject;
        ui.horizontal(|ui| segmented(ui, &mut subject, Some(ui.available_width())));
        if subject != draft.subject {
            switch_subject(ui, draft, subject);
        }
        let knobs = subject.list_parameters();
        ui.add_space(6.0);
        ui.label(theme::strong("Vary")).on_hover_text("Every combination of these values is run.");
        let mut index = 0..;
        draft.vary.retain_mut(|factor| ui.push_id(index.next(), |ui| factor_ui(ui, factor, &knobs)).inner);
        let present = scenes.present(subject).map(|setup| setup.format_settings()).unwrap_or_default();
        let present_value = |knob: &ParameterDescriptor| {
            present.get(knob.key).cloned().or_else(|| knob.choices.first().map(|one| one.name.into()))
        };
        let unvaried = knobs.iter().filter(|knob| draft.vary.iter().all(|factor| factor.key != knob.key));
        if let Some(knob) = knob_list(ui, "Vary a setting", unvaried) {
            let values = if knob.choices.is_empty() {
                Vec::from_iter(present_value(knob))
            } else {
                knob.choices.iter().map(|one| one.name.into()).collect()
            };
            draft.vary.push(Factor {
                key: knob.key.to_owned(),
                values: values.into_iter().map(FactorValue).collect(),
                range: None,
            });
        }

        ui.add_space(6.0);
        ui.label(theme::strong("In every run")).on_hover_text("Whatever is not named has its default.");
        let mut index = 0..;
        draft.set.retain_mut(|text| ui.push_id(("set", index.next()), |ui| fixed_ui(ui, text, &knobs)).inner);
        if let Some(knob) = knob_list(ui, "Fix a setting", knobs.iter()) {
            draft.set.push(format!("{}={}", knob.key, present_value(knob).unwrap_or_default()));
        }
        let screen = if subject == Subject::Evolution { "Swarm" } else { "Rescue" };
        if let Some(setup) = scenes.present(subject)
            && ui.button(RichText::new(format!("Take the {screen} screen's settings")).small()).clicked()
        {
            draft.set = setup.list_assignments();
        }

        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let label = ui.label(theme::strong("Seeds")).on_hover_text("How many runs each combination gets.");
            ui.add(DragValue::new(&mut draft.seed_count).range(1..=10_000).speed(0.2)).labelled_by(label.id);
            ui.label("from");
            draft.first_seed =
                typed_value(ui, "First seed", "The first seed.", &draft.first_seed, 56.0).unwrap_or(draft.first_seed);
        });
    });
}

/// Each subject keeps its own draft, so that a look at another loses nothing.
fn switch_subject(ui: &Ui, draft: &mut Experiment, subject: Subject) {
    let id = |subject: Subject| ui.id().with(("draft", subject as usize));
    let mut blank = Experiment::default();
    (blank.subject, blank.seed_count) = (subject, if subject == Subject::Training { 5 } else { 20 });
    ui.data_mut(|data| {
        let left = std::mem::replace(draft, data.get_temp(id(subject)).unwrap_or(blank));
        data.insert_temp(id(left.subject), left);
    });
}

fn text_field(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> egui::Response {
    // It grows with its text.
    let field = ui.add(
        TextEdit::multiline(text)
            .desired_rows(1)
            .return_key(None)
            .desired_width(width)
            .hint_text(name)
            .background_color(theme::raised()),
    );
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(name));
    field
}

/// A drop-down list to pick a knob from.
fn knob_list<'a>(
    ui: &mut Ui,
    prompt: &str,
    knobs: impl Iterator<Item = &'a ParameterDescriptor>,
) -> Option<&'a ParameterDescriptor> {
    let list = ComboBox::from_id_salt(prompt)
        .width(ui.available_width())
        .height(420.0)
        .selected_text(format!("{}  {prompt}", icon::PLUS_CIRCLE));
    let entries = |ui: &mut Ui| {
        let is_clicked =
            |knob: &&ParameterDescriptor| ui.selectable_label(false, &knob.label).on_hover_text(knob.help).clicked();
        knobs.sorted_by_key(|knob| (!knob.is_base, &knob.label)).filter(is_clicked).last()
    };
    list.show_ui(ui, entries).inner.flatten()
}

fn find<'a>(knobs: &'a [ParameterDescriptor], key: &str) -> Option<&'a ParameterDescriptor> {
    find_setting(knobs, |knob| knob.key, key).ok()
}

fn remove_button(ui: &mut Ui, name: &str) -> bool {
    let button = ui.add(Button::new(icon::X_CIRCLE).frame_when_inactive(false)).on_hover_text("Remove it");
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Remove {name}")));
    button.clicked()
}

/// Returns whether the factor stays.
fn factor_ui(ui: &mut Ui, factor: &mut Factor, knobs: &[ParameterDescriptor]) -> bool {
    let Some(knob) = find(knobs, &factor.key) else { return true };
    let mut stays = true;
    callout(ui, theme::muted(), |ui| {
        let buttons = |ui: &mut Ui| {
            stays = !remove_button(ui, &knob.label);
            let mut is_range = factor.range.is_some();
            if knob.choices.is_empty() && ui.checkbox(&mut is_range, theme::note("Range")).changed() {
                let numbers = factor.values.iter().filter_map(|value| value.0.parse().ok()).collect_vec();
                let (from, to) =
                    (numbers.first().copied().unwrap_or(0.0.into()), numbers.last().copied().unwrap_or(1.0.into()));
                factor.values = factor
                    .range
                    .iter()
                    .flat_map(|span| [span.from, span.to])
                    .map(|end| FactorValue(end.to_string()))
                    .collect();
                factor.range = is_range.then_some(ValueRange { from, to, value_count: 5, is_logarithmic: false });
            }
        };
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&knob.label).on_hover_text(knob.help), buttons);
        if !knob.choices.is_empty() {
            choices_ui(ui, &mut factor.values, knob);
        } else if factor.range.is_none() || !factor.values.is_empty() {
            list_ui(ui, &mut factor.values, knob);
        }
        if let Some(span) = &mut factor.range {
            span_ui(ui, span);
        }
    });
    stays
}

fn choices_ui(ui: &mut Ui, values: &mut Vec<FactorValue>, knob: &ParameterDescriptor) {
    let own = values.iter().map(|value| value.0.clone());
    let offered = knob
        .choices
        .iter()
        .map(|one| one.name.to_owned())
        .chain(own)
        .unique_by(|name| name.to_lowercase())
        .collect_vec();
    ui.horizontal_wrapped(|ui| {
        for name in offered {
            let place = values.iter().position(|value| value.0.eq_ignore_ascii_case(&name));
            match (ui.checkbox(&mut place.is_some(), knob.get_value_label(&name)).changed(), place) {
                (true, Some(place)) => drop(values.remove(place)),
                (true, None) => values.push(FactorValue(name)),
                (false, _) => {}
            }
        }
    });
}

/// Values between commas. The text stays as it is typed for as long as it has the focus.
fn list_ui(ui: &mut Ui, values: &mut Vec<FactorValue>, knob: &ParameterDescriptor) {
    let id = ui.id().with("typed values");
    let mut text =
        ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| values.iter().map(|value| &value.0).join(", "));
    let field = text_field(ui, &format!("{} values", knob.label), &mut text, f32::INFINITY)
        .on_hover_text("Values, with commas between.");
    if field.changed() {
        // A value that is itself a list stands in brackets.
        let parts =
            if text.contains('[') { text.split_inclusive(']').collect_vec() } else { text.split(',').collect() };
        let parts = parts.into_iter().map(|part| part.trim_matches([' ', ',']));
        *values = parts.filter(|part| !part.is_empty()).map(|part| FactorValue(part.to_owned())).collect();
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn span_ui(ui: &mut Ui, span: &mut ValueRange) {
    ui.horizontal(|ui| {
        for (name, end) in [("From", &mut span.from), ("to", &mut span.to)] {
            ui.label(name);
            *end = typed_value(ui, name, "A number or a fraction.", end, 68.0).unwrap_or(*end);
        }
    });
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut span.value_count).range(2..=200).speed(0.1).suffix(" values"));
        ui.checkbox(&mut span.is_logarithmic, "Logarithmic");
    });
}

/// Returns whether the assignment stays.
fn fixed_ui(ui: &mut Ui, text: &mut String, knobs: &[ParameterDescriptor]) -> bool {
    let Some((knob, _)) = parse_assignment(text).ok().and_then(|(key, value)| Some((find(knobs, key)?, value))) else {
        return true;
    };
    let mut value = text.split_once('=').map_or("", |(_, value)| value).to_owned();
    let editor = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let stays = !remove_button(ui, &knob.label);
        if knob.choices.is_empty() {
            text_field(ui, &format!("{} value", knob.label), &mut value, 96.0);
        } else {
            ComboBox::from_id_salt("value")
                .width(104.0)
                .truncate()
                .selected_text(knob.get_value_label(&value).to_owned())
                .show_ui(ui, |ui| {
                    knob.choices
                        .iter()
                        .for_each(|one| _ = ui.selectable_value(&mut value, one.name.to_owned(), one.label));
                });
        }
        stays
    };
    let stays =
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&knob.label).on_hover_text(knob.help), editor).1;
    if !text.ends_with(&format!("={value}")) {
        *text = format!("{}={value}", knob.key);
    }
    stays
}
