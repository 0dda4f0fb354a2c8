//! Why the classifiers made a decision.

use egui::{Align2, FontId, Grid, Rect, RichText, Sense, Ui, vec2};

use crate::{
    app::theme::{self, Fade},
    rescue::training::{Explanation, FeatureReading},
};

pub fn ui(ui: &mut Ui, explanation: &Explanation) {
    let Explanation {
        readings,
        threatening_fire_distance_m: threatening_fire,
        matching_classifiers: matching,
        predictions,
        reward,
    } = explanation;
    ui.label(
        reward.map_or("No reward: the job came to no end.".to_owned(), |reward| format!("Reward earned: {reward:.1}")),
    );
    ui.separator();
    ui.label(theme::strong("What the rules saw"));
    Grid::new("readings").spacing([10.0, 0.0]).min_row_height(15.0).min_col_width(20.0).show(ui, |ui| {
        for FeatureReading { feature, value, bits } in readings {
            ui.label(theme::note(feature.label()));
            ui.label(RichText::new(if *value == u32::MAX { "none".to_owned() } else { value.to_string() }).small());
            ui.label(RichText::new(bits).monospace().size(11.0));
            ui.end_row();
        }
    });
    if let Some(metres) = threatening_fire {
        ui.label(theme::note(format!("A fire {metres} m away shortens the life left.")).color(theme::orange()));
    }
    let Some((chosen, _)) = predictions.best() else {
        ui.label("No trusted rule matched, so every ambulance was sent.");
        return;
    };
    ui.label(theme::strong("Predicted reward, by team size"));
    predictions_ui(ui, &predictions.0, chosen.into());
    ui.label(theme::strong(format!("{} matching rules", matching.len())));
    for (words, classifier) in matching {
        let colour = if classifier.action == chosen { theme::text() } else { theme::muted() };
        let text = format!("{words} ({:.1})", classifier.prediction);
        ui.label(RichText::new(text).small().color(colour)).on_hover_text(format!(
            "{}\nPredicts {:.1} ± {:.1}, with fitness {:.3}",
            classifier.condition, classifier.prediction, classifier.error, classifier.fitness
        ));
    }
}

/// A bar for each team size, with the reward above and the size below.
fn predictions_ui(ui: &mut Ui, predictions: &[Option<f32>], chosen: usize) {
    const TEXT_HEIGHT: f32 = 14.0;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 60.0), Sense::hover());
    let known = || predictions.iter().flatten().copied();
    let (low, high) = (known().fold(0.0, f32::min), known().fold(1.0, f32::max));
    let width = room.width() / predictions.len() as f32;
    for (action, prediction) in predictions.iter().enumerate() {
        let colour = if action == chosen { theme::accent() } else { theme::muted() };
        let foot = room.left_bottom() + vec2((action as f32 + 0.5) * width, -TEXT_HEIGHT);
        let height =
            prediction.map_or(0.0, |reward| (reward - low) / (high - low) * (room.height() - 2.0 * TEXT_HEIGHT));
        let bar = Rect::from_two_pos(foot - vec2(width * 0.35, height), foot + vec2(width * 0.35, 0.0));
        ui.painter().rect_filled(bar, 1, colour.faded(if action == chosen { 1.0 } else { 0.5 }));
        let reward = prediction.map_or("–".to_owned(), |reward| format!("{reward:.1}"));
        ui.painter().text(bar.center_top(), Align2::CENTER_BOTTOM, reward, FontId::proportional(11.0), colour);
        ui.painter().text(foot, Align2::CENTER_TOP, action + 1, FontId::proportional(11.0), theme::text());
    }
}
