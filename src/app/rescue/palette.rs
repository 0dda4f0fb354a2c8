//! The city's colours. People have the league's, and each kind has its own shape as well.

use egui::Color32;

use crate::{
    app::theme::{shade, shades},
    city::PersonKind,
    rescue::disaster::{FULL_HP, Fieryness},
};

shades! {
    road = 0x2B333F, 0xDDE1E6;
    unknown = 0x181D25, 0xF4F5F7;
    debris = 0xC98BB4, 0xA23E82;
    intact = 0x414D5E, 0xB4BFCD;
    collapsed = 0x624B38, 0xC2A487;
    refuge = 0x1E7A5A, 0x58B896;
    flame = 0xF58F1F, 0xE87A00;
    put_out = 0x2F628C, 0x7FB0DA;
    burnt_out = 0x261B1B, 0x655A5A;
    buried = 0xF0E442, 0x9A7B00;
}
pub const DEAD: Color32 = Color32::BLACK;

pub fn of_kind(kind: PersonKind) -> Color32 {
    match kind {
        PersonKind::Ambulance => shade(0xFFFFFF, 0x26303C),
        PersonKind::FireBrigade => shade(0xFF4A4A, 0xD91E1E),
        PersonKind::Police => shade(0x4D9BFF, 0x1565D8),
        PersonKind::Civilian => shade(0x3DE08A, 0x0BA355),
    }
}

/// A civilian darkens as its HP falls.
pub fn of_health(hp: u32) -> Color32 {
    Color32::from_rgb(0x12, 0x3A, 0x24)
        .lerp_to_gamma(of_kind(PersonKind::Civilian), (hp as f32 / FULL_HP as f32).min(1.0))
}

pub fn of_building(fieryness: Fieryness, brokenness: u8) -> Color32 {
    match fieryness {
        Fieryness::Untouched => intact().lerp_to_gamma(collapsed(), f32::from(brokenness.min(100)) / 100.0),
        Fieryness::Heating => Color32::from_rgb(0xFA, 0xC8, 0x3C),
        Fieryness::Burning => flame(),
        Fieryness::Inferno => Color32::from_rgb(0xB0, 0x42, 0x18),
        Fieryness::Watered | Fieryness::Singed => put_out(),
        Fieryness::Scorched | Fieryness::Gutted => put_out().lerp_to_gamma(burnt_out(), 0.45),
        Fieryness::BurntOut => burnt_out(),
    }
}
