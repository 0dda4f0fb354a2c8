//! Values that are typed as text.

use egui::{Ui, vec2};

use crate::app::theme;

/// A field that shows `value` as text. Returns a different value once it has been typed in full.
pub fn typed_value<T>(ui: &mut Ui, name: &str, help: &str, value: &T, width: f32) -> Option<T>
where
    T: std::str::FromStr<Err: std::fmt::Display> + std::fmt::Display + PartialEq,
{
    let id = ui.id().with(name);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.to_string());
    let fault = text.trim().parse::<T>().err().map(|fault| fault.to_string());
    let colour = if fault.is_none() { theme::text() } else { theme::danger() };
    let field = egui::TextEdit::singleline(&mut text)
        .id(id)
        .text_color(colour)
        .background_color(theme::raised())
        .horizontal_align(egui::Align::Center);
    let response = ui.add_sized(vec2(width, 22.0), field.vertical_align(egui::Align::Center)).on_hover_text(help);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    if response.gained_focus() {
        // Typing replaces the old value, as in the number fields.
        let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        state.store(ui.ctx(), id);
    }
    let is_entered = response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    let typed = text.trim().parse().ok().filter(|typed| is_entered && typed != value);
    if response.has_focus() {
        fault.inspect(|fault| response.show_tooltip_text(fault));
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    typed
}

/// A number that can be left to the program.
#[derive(PartialEq)]
pub struct Optional<T>(pub Option<T>);

impl<T: std::fmt::Display> std::fmt::Display for Optional<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.0 {
            Some(count) => count.fmt(f),
            None => f.write_str("auto"),
        }
    }
}

impl<T: std::str::FromStr> std::str::FromStr for Optional<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_automatic = ["", "auto", "none"].iter().any(|word| text.eq_ignore_ascii_case(word));
        Ok(Self(if is_automatic { None } else { Some(text.parse()?) }))
    }
}
