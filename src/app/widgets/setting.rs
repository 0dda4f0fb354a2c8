//! Editors for declared parameters.

use egui::{CollapsingHeader, DragValue, Label, Sides, Ui};

use super::{Optional, segmented, typed_value};
use crate::{
    app::theme,
    parameter::{FieldMut, FieldRef, Parameter, Settings},
};

/// A `header` that opens on the settings of one `group`, but for those that have editors `elsewhere`.
pub fn setting_group<T: Settings>(
    ui: &mut Ui,
    header: CollapsingHeader,
    (group, elsewhere): (&str, &[&str]),
    owner: &mut T,
    usual: &T,
) {
    let members =
        T::parameters().iter().filter(|parameter| parameter.group() == group && !elsewhere.contains(&parameter.key));
    header.show_unindented(ui, |ui| members.for_each(|parameter| setting_row(ui, parameter, owner, usual)));
}

/// A label and an editor on one line. A value that differs from `usual`'s is marked.
fn setting_row<T>(ui: &mut Ui, parameter: &Parameter<T>, owner: &mut T, usual: &T) {
    let colour = if parameter.is_equal_in(owner, usual) { theme::text() } else { theme::accent() };
    let text = egui::RichText::new(parameter.label).color(colour);
    let suffix = parameter.unit.split(' ').next().filter(|unit| !unit.is_empty()).map(|unit| format!(" {unit}"));
    let needs_own_line = is_wide(&parameter.field_ref(owner));
    let editor = |ui: &mut Ui| {
        let number = match parameter.field_mut(owner) {
            FieldMut::Count(value, range) => {
                let speed = (f64::from(*value) / 100.0).max(0.05);
                DragValue::new(value).range(range).speed(speed)
            }
            FieldMut::Real(value, range) => {
                let speed = (*value / 100.0).max(range.end() / 100_000.0);
                let exact = |value: f64, _| value.to_string();
                DragValue::new(value).range(range).speed(speed).custom_formatter(exact)
            }
            FieldMut::List(list) => {
                let count = list.format_items().len();
                if count > 0 && ui.small_button("Clear").clicked() {
                    list.assign_text("[]").expect("any list may be empty");
                }
                return Some(ui.weak(if count == 0 { "none drawn".to_owned() } else { format!("{count} drawn") }));
            }
            FieldMut::Choice(choice) => return Some(ui.scope(|ui| segmented(ui, choice, None)).response),
            FieldMut::OptionalCount(value, _) => {
                let typed = typed_value(
                    ui,
                    &format!("{} value", parameter.label),
                    "Type a number, or auto.",
                    &Optional(*value),
                    78.0,
                );
                *value = typed.map_or(*value, |typed| typed.0);
                return None;
            }
            FieldMut::Splits(splits) => {
                let help = "Type rising numbers, such as 30, 60. With none, the rules do not see this input.";
                *splits =
                    typed_value(ui, &format!("{} value", parameter.label), help, splits, 220.0).unwrap_or(*splits);
                return None;
            }
            FieldMut::Fraction(fraction) => {
                let (name, help) = (format!("{} value", parameter.label), "Type a fraction or a number.");
                *fraction = typed_value(ui, &name, help, fraction, 78.0).unwrap_or(*fraction);
                return None;
            }
        };
        ui.spacing_mut().interact_size.x = 78.0;
        Some(ui.add(number.suffix(suffix.unwrap_or_default()).update_while_editing(false)))
    };
    let (label, editor) = if needs_own_line {
        (ui.label(text), Sides::new().show(ui, |_| (), editor).1)
    } else {
        Sides::new().shrink_left().show(ui, |ui| ui.add(Label::new(text).truncate()), editor)
    };
    for response in editor.map(|editor| editor.labelled_by(label.id)).into_iter().chain([label]) {
        response.on_hover_ui(|ui| setting_tooltip(ui, parameter, usual));
    }
}

/// Whether its editor would squeeze a label beside it.
fn is_wide(field: &FieldRef) -> bool {
    match field {
        FieldRef::Choice(choice) => {
            choice.alternatives().iter().map(|alternative| alternative.label.len()).sum::<usize>() > 22
        }
        other => matches!(other, FieldRef::Splits(_)),
    }
}

fn setting_tooltip<T>(ui: &mut Ui, parameter: &Parameter<T>, usual: &T) {
    ui.label(parameter.help);
    if let Some(effect) = parameter.effect.describe() {
        ui.label(theme::note(effect));
    }
    let default = format!("{} = {} {}", parameter.key, parameter.get(usual), parameter.unit);
    ui.label(theme::note(format!("Default: {default}")));
}

/// A setting's name with its tooltip, and `editor` on the right.
pub fn setting_heading<T: Settings + Default>(ui: &mut Ui, key: &str, editor: impl FnOnce(&mut Ui)) {
    let parameter = T::parameter(key).expect("a declared key");
    let name = |ui: &mut Ui| {
        let label = ui.label(theme::strong(parameter.label)) | ui.weak(egui_phosphor::fill::INFO);
        label.on_hover_ui(|ui| setting_tooltip(ui, parameter, &T::default()));
    };
    Sides::new().show(ui, name, editor);
}

/// `edited` once it differs from `present` and the pointer has let go, so that a whole drag is one change.
/// Until then it waits in `draft`.
pub fn settle<T: PartialEq>(ui: &Ui, edited: T, present: &T, draft: &mut Option<T>) -> Option<T> {
    *draft = (edited != *present).then_some(edited);
    draft.take_if(|_| !ui.input(|input| input.pointer.any_down()))
}
