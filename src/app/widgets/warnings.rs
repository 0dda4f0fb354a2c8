//! A list of the settings that have no effect.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::callout;
use crate::app::theme;

/// Draws the warnings that `list_warnings` gives for `settings`. It is called again only when they change.
pub fn draw_warnings<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    settings: &T,
    list_warnings: impl FnOnce(&T) -> Vec<String>,
) {
    let id = ui.id().with("warnings");
    let cached = ui.data(|data| data.get_temp::<Arc<(T, Vec<String>)>>(id)).filter(|cached| cached.0 == *settings);
    let cached = cached.unwrap_or_else(|| Arc::new((settings.clone(), list_warnings(settings))));
    let (_, warnings) = &*cached;
    if let Some(first_warning) = warnings.first() {
        callout(ui, theme::orange(), |ui| {
            ui.label(RichText::new(first_warning).small());
            if warnings.len() > 1 {
                ui.label(theme::note(format!("and {} more", warnings.len() - 1)))
                    .on_hover_text(warnings[1..].join("\n"));
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, cached));
}
