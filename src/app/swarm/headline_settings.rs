//! The three settings that the paper studies: wildcard ratio, parsimony and crossover.

use egui::{Align2, Button, DragValue, FontId, Sides, Slider, Ui, WidgetInfo, pos2, vec2};

use super::SwarmCommand;
use crate::{
    app::{
        command::Outbox,
        theme,
        widgets::{segmented, setting_heading, typed_value},
    },
    evolve::{Generation, Scene},
    parameter::{ChoiceValue, Fraction},
    swarm::Rule,
};

pub const KEYS: [&str; 3] = ["evolution.wildcard_ratio", "evolution.parsimony", "evolution.crossover"];

/// The denominators of the parsimony values in the paper's experiments, besides 0.
const PAPER_PARSIMONY: [f64; 5] = [24_000.0, 2400.0, 1200.0, 600.0, 300.0];
/// The slider's logarithmic part runs between these denominators, from `LOG_START` of its length on.
const WEAKEST: f64 = 50_000.0;
const STRONGEST: f64 = 100.0;
const LOG_START: f64 = 0.1;
/// How much of the slider's length a notch attracts, on either side.
const NOTCH_PULL: f64 = 0.022;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headline {
    Wildcards,
    Parsimony,
    Crossover,
}

impl Headline {
    /// `scene` with this setting at its next round value up (1) or down (-1).
    pub fn nudged(self, mut scene: Scene, steps: isize) -> Scene {
        let settings = &mut scene.evolution;
        match self {
            Self::Wildcards => {
                settings.wildcard_ratio = ((settings.wildcard_ratio * 5.0).round() + steps as f64).clamp(0.0, 5.0) / 5.0
            }
            Self::Parsimony => {
                let present = settings.parsimony;
                let mut notches =
                    [0.0.into()].into_iter().chain(PAPER_PARSIMONY.map(|denominator| Fraction::new(1.0, denominator)));
                let next = match steps {
                    1.. => notches.find(|notch| notch.value() > present.value()),
                    _ => notches.rfind(|notch| notch.value() < present.value()),
                };
                settings.parsimony = next.unwrap_or(present);
            }
            Self::Crossover => settings.crossover.select_index(1 - settings.crossover.index()),
        }
        scene
    }
}

/// With a `latest` generation, each setting also says what it means for that.
pub fn ui(ui: &mut Ui, latest: Option<&Generation>, scene: &mut Scene, outbox: &mut Outbox) {
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().item_spacing.y = 4.0;
    wildcard_ui(ui, latest, &mut scene.evolution.wildcard_ratio, outbox);
    ui.add_space(8.0);
    parsimony_ui(ui, latest, &mut scene.evolution.parsimony);
    ui.add_space(10.0);
    crossover_ui(ui, scene);
    ui.add_space(6.0);
}

/// The same in three columns.
pub fn side_by_side(ui: &mut Ui, scene: &mut Scene, outbox: &mut Outbox) {
    ui.spacing_mut().item_spacing = vec2(22.0, 4.0);
    ui.columns_const(|columns: &mut [Ui; 3]| {
        for ui in columns.iter_mut() {
            (ui.spacing_mut().slider_width, ui.spacing_mut().item_spacing.x) = (ui.available_width(), 6.0);
        }
        let [wildcards, parsimony, crossover] = columns;
        wildcard_ui(wildcards, None, &mut scene.evolution.wildcard_ratio, outbox);
        parsimony_ui(parsimony, None, &mut scene.evolution.parsimony);
        crossover_ui(crossover, scene);
    });
}

fn crossover_ui(ui: &mut Ui, scene: &mut Scene) {
    setting_heading::<Scene>(ui, KEYS[2], |_| ());
    ui.horizontal(|ui| segmented(ui, &mut scene.evolution.crossover, Some(ui.available_width())));
}

fn wildcard_ui(ui: &mut Ui, latest: Option<&Generation>, ratio: &mut f64, outbox: &mut Outbox) {
    setting_heading::<Scene>(ui, KEYS[0], |ui| {
        let number = DragValue::new(ratio).range(0.0..=1.0).speed(0.01).update_while_editing(false);
        let typed = |text: &str| match text.trim().strip_suffix('%') {
            Some(percentage) => percentage.trim().parse().ok().map(|percentage: f64| percentage / 100.0),
            None => text.parse().ok().map(Fraction::value),
        };
        ui.add_sized(vec2(78.0, 22.0), number.min_decimals(2).custom_parser(typed));
    });
    let mut hundredths = (*ratio * 100.0).round() as u32;
    let slider = ui.add(Slider::new(&mut hundredths, 0..=100).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, *ratio, "Wildcard ratio slider"));
    if slider.changed() {
        *ratio = f64::from(hundredths) / 100.0;
    }

    let Some(share) = latest.map(|generation| generation.wildcard_share) else { return };
    let present = |ui: &mut Ui| {
        ui.label(theme::note(format!("In the population: {share:.2}"))).on_hover_text(
            "The actual share of wildcards. A new ratio reaches a running population only through rare mutations.",
        );
    };
    Sides::new().show(ui, present, |ui| {
        ui.add_enabled_ui((share - *ratio).abs() >= 0.005, |ui| {
            let help =
                "Change the population's genes to this share of wildcards now, and score it anew. The run records it";
            let convert = Button::new(egui::RichText::new("Convert now").small());
            outbox
                .button(ui, convert, help, SwarmCommand::ConvertWildcards)
                .on_disabled_hover_text("The population has this share already.");
        });
    });
}

fn parsimony_ui(ui: &mut Ui, latest: Option<&Generation>, parsimony: &mut Fraction) {
    setting_heading::<Scene>(ui, KEYS[1], |ui| {
        let help = "Type a fraction such as 1/600, or a number.";
        *parsimony = typed_value(ui, "Parsimony value", help, parsimony, 78.0).unwrap_or(*parsimony);
    });
    let mut place = place_of(parsimony.value());
    let slider = ui.add(Slider::new(&mut place, 0.0..=1.0).show_value(false).smart_aim(false).step_by(0.0));
    slider.widget_info(|| WidgetInfo::slider(true, place, "Parsimony slider"));
    if slider.changed() {
        *parsimony = parsimony_at(place);
    }
    paint_notches(ui, theme::slider_rail(slider.rect));

    if let Some(champion) = latest.map(|generation| &generation.champion) {
        // Each role pays for its own rules.
        let rules = champion.rules.rule_count().div_ceil(champion.rules.len());
        let length = match (champion.rules.len(), rules) {
            (2.., _) => format!("{rules} a role"),
            (_, 1) => "1 rule".to_owned(),
            _ => format!("{rules} rules"),
        };
        let penalty = theme::percent((parsimony.value() * (rules * Rule::GENES) as f64).min(1.0), 1);
        ui.label(theme::note(format!("Latest champion's penalty: {penalty} ({length})")))
            .on_hover_text("The share of its raw fitness that the latest champion loses at this parsimony.");
    }
}

fn paint_notches(ui: &mut Ui, rail: egui::Rect) {
    ui.add_space(15.0);
    let notches = PAPER_PARSIMONY.map(|denominator| (1.0 / denominator, format!("1/{denominator}")));
    for (index, (value, label)) in [(0.0, "0".to_owned())].into_iter().chain(notches).enumerate() {
        let x = rail.lerp_inside(vec2(place_of(value) as f32, 0.0)).x;
        ui.painter().vline(x, rail.bottom() - 4.0..=rail.bottom() + 1.0, (1.0, theme::muted()));
        // The two that lie close between others have no room for a label.
        if !matches!(index, 3 | 4) {
            ui.painter().text(
                pos2(x, rail.bottom() + 2.0),
                Align2::CENTER_TOP,
                label,
                FontId::proportional(10.0),
                theme::muted(),
            );
        }
    }
}

/// Where a parsimony lies on the slider, from 0 to 1.
fn place_of(parsimony: f64) -> f64 {
    if parsimony <= 0.0 {
        return 0.0;
    }
    LOG_START + (1.0 - LOG_START) * ((parsimony * WEAKEST).ln() / (WEAKEST / STRONGEST).ln()).clamp(0.0, 1.0)
}

/// The parsimony at a place on the slider: 0, a notch, or a fraction with a round denominator.
fn parsimony_at(place: f64) -> Fraction {
    if place < LOG_START / 2.0 {
        return 0.0.into();
    }
    let notch =
        PAPER_PARSIMONY.into_iter().find(|denominator| (place_of(1.0 / denominator) - place).abs() < NOTCH_PULL);
    let exact = WEAKEST * (STRONGEST / WEAKEST).powf(((place - LOG_START) / (1.0 - LOG_START)).max(0.0));
    let second_digit = 10f64.powi(exact.log10() as i32 - 1);
    Fraction::new(1.0, notch.unwrap_or((exact / second_digit).round() * second_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slider_rises_from_0_through_every_value_of_the_paper() {
        let mut values: Vec<Fraction> = (0..=100).map(|place| parsimony_at(f64::from(place) / 100.0)).collect();
        assert!(values.is_sorted_by_key(|fraction| fraction.value()));
        values.dedup();
        let texts: Vec<String> = values.iter().map(Fraction::to_string).collect();
        for wanted in ["0", "1/50000", "1/24000", "1/2400", "1/1200", "1/600", "1/300", "1/100"] {
            assert!(texts.iter().any(|text| text == wanted), "{wanted} is not in {texts:?}");
        }
    }
}
