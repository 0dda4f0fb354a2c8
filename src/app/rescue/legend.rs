//! The map's legend, whose entries switch their layers.

use egui::Ui;

use super::{city_paint::Layers, palette, people_paint::swatch_of};
use crate::{
    app::{
        theme,
        widgets::{Swatch, legend_toggle},
    },
    city::PersonKind,
};

pub fn ui(ui: &mut Ui, layers: &mut Layers) {
    let Layers {
        collapse,
        fire,
        debris,
        landmarks,
        jobs,
        people: [ambulances, brigades, police, civilians],
        buried,
        dead,
    } = layers;
    let look = |kind| (swatch_of(kind), palette::of_kind(kind));
    ui.separator();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.columns_const(|[left, right]| {
        let entries = [
            (civilians, look(PersonKind::Civilian), "Civilian", "Darker as its health fails."),
            (buried, (Swatch::Ring, palette::buried()), "Buried", "Under rubble, and must be dug out."),
            (dead, (Swatch::Ring, theme::muted()), "Dead", "Black, in a grey ring."),
            (ambulances, look(PersonKind::Ambulance), "Ambulance", "Digs people out and carries them to a refuge."),
            (brigades, look(PersonKind::FireBrigade), "Fire brigade", "Puts out fires."),
            (police, look(PersonKind::Police), "Police", "Clears debris."),
            (
                jobs,
                (Swatch::Dashes, theme::text()),
                "Job",
                "From an ambulance to its victim, and in blue from a hose to its fire.",
            ),
            (collapse, (Swatch::Area, palette::collapsed()), "Collapsed", "Browner for worse damage; slate is intact."),
            (
                fire,
                (Swatch::Area, palette::flame()),
                "Fire",
                "Yellow, orange and red as it burns down; blue once put out; black when burnt out.",
            ),
            (
                debris,
                (Swatch::Cross, palette::debris()),
                "Shut road",
                "Nobody passes until police clear it. A dot is debris that can be passed.",
            ),
            (
                landmarks,
                (Swatch::Area, palette::refuge()),
                "Refuge",
                "Marked with a house. The centres are marked with an aerial in their platoons' colour.",
            ),
        ];
        for (index, (shown, look, label, help)) in entries.into_iter().enumerate() {
            legend_toggle(if index < 6 { left } else { right }, shown, look, label, help);
        }
    });
}
