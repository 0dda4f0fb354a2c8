//! Small controls and frames.

use egui::{Button, Color32, Frame, Modal, Sides, Ui, vec2};

use crate::{
    app::{
        command::{Command, Outbox},
        theme,
    },
    parameter::ChoiceValue,
};

/// One button for each alternative, sharing `width` if it is given.
pub fn segmented(ui: &mut Ui, choice: &mut dyn ChoiceValue, width: Option<f32>) {
    const GAP: f32 = 2.0;
    ui.spacing_mut().item_spacing.x = GAP;
    ui.spacing_mut().button_padding.x = 5.0;
    let mut alternatives: Vec<_> = choice.alternatives().iter().enumerate().collect();
    if ui.layout().prefer_right_to_left() {
        alternatives.reverse();
    }
    let each = width.map_or(0.0, |width| (width + GAP) / alternatives.len() as f32 - GAP);
    for (index, alternative) in alternatives {
        let size = if width.is_some() { 13.0 } else { 11.5 };
        let button = Button::new(egui::RichText::new(alternative.label).size(size)).selected(index == choice.index());
        let response = if width.is_some() { ui.add_sized(vec2(each, 22.0), button) } else { ui.add(button) };
        if response.clicked() {
            choice.select_index(index);
        }
    }
}

/// A row of buttons, of which the one that stands for `present` is lit.
pub fn tabs<T: PartialEq, L: Into<egui::WidgetText>>(
    ui: &mut Ui,
    present: &mut T,
    tabs: impl IntoIterator<Item = (T, L)>,
) {
    for (tab, label) in tabs {
        if ui.selectable_value(present, tab, label.into()).changed() {
            ui.ctx().request_repaint();
        }
    }
}

/// A tinted box that draws the eye.
pub fn callout(ui: &mut Ui, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme::panel().lerp_to_gamma(colour, 0.14)).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

pub fn fit_button(ui: &mut Ui, outbox: &mut Outbox) {
    let help = "Fit the view; drag to pan and scroll to zoom";
    outbox.icon_button(ui, egui_phosphor::fill::CORNERS_OUT, help, Command::FitView);
}

/// A dialog of `contents` over a footer with a `note` and any `buttons`. Returns whether it is to close.
pub fn dialog(ui: &Ui, name: &str, note: &str, contents: impl FnOnce(&mut Ui), buttons: impl FnOnce(&mut Ui)) -> bool {
    let modal = Modal::new(egui::Id::new(name)).frame(Frame::popup(ui.style()).inner_margin(18)).show(ui.ctx(), |ui| {
        contents(ui);
        ui.separator();
        let buttons = |ui: &mut Ui| {
            buttons(ui);
            ui.button("Close").clicked()
        };
        Sides::new().show(ui, |ui| ui.label(theme::note(note)), buttons).1
    });
    modal.inner || modal.should_close()
}
