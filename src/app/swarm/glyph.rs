//! The shapes that stand for a MAV and its sonars.

use std::f32::consts::TAU;

use egui::{
    Color32, CursorIcon, Label, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use crate::{
    app::theme::{self, Fade},
    swarm::{Gene, Reading},
};

theme::shades! {
    sonar_colour = 0xE69F00, 0xE08E00;
    clear_colour = 0x4A586B, 0xAEB9C7;
}

pub const GLYPH_SIZE: f32 = 32.0;
/// Straight up the screen, in eighths of a circle counter-clockwise from east.
const UP: f32 = 2.0;

/// The unit vector on screen of a direction in eighths of a circle.
pub fn direction(eighths: f32) -> Vec2 {
    Vec2::angled(-eighths * TAU / 8.0)
}

/// A dart that points along `heading`.
pub fn paint_dart(painter: &Painter, centre: Pos2, radius: f32, heading: f32, colour: Color32) {
    let corner = |turn: f32, reach: f32| centre + direction(heading + turn) * radius * reach;
    for wing in [3.1, -3.1] {
        painter.add(Shape::convex_polygon(
            vec![corner(0.0, 1.0), corner(wing, 1.0), corner(4.0, 0.4)],
            colour,
            Stroke::NONE,
        ));
    }
    // Hides the seam that smoothing leaves between the wings.
    painter.line_segment([corner(0.0, 0.7), corner(4.0, 0.35)], (1.0, colour));
}

/// A glyph, or room for one, beside two lines of text.
pub fn glyph_line(ui: &mut Ui, genes: Option<[Gene; 8]>, headline: RichText, detail: String) {
    ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(Vec2::splat(GLYPH_SIZE));
        genes.into_iter().for_each(|genes| paint_glyph(ui, rect, genes));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(headline).truncate());
            ui.add(Label::new(RichText::new(detail).monospace().color(theme::muted())).truncate());
        });
    });
}

/// A glyph in which a click on a sonar takes it to its next state.
pub fn editable_glyph(ui: &mut Ui, size: f32, name: &str, genes: &mut [Gene; 8]) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    if let Some(pointer) = response.hover_pos().or(response.interact_pointer_pos()) {
        let eighths = -(pointer - rect.center()).angle() * 8.0 / TAU;
        let sonar = (eighths - UP).round().rem_euclid(8.0) as usize % 8;
        if response.clicked() {
            genes[sonar] = match genes[sonar] {
                Gene::Wildcard => Gene::Blocked,
                Gene::Blocked => Gene::Clear,
                Gene::Clear => Gene::Wildcard,
            };
        }
        let middle = rect.center() + direction(UP + sonar as f32) * size * 0.375;
        ui.painter().circle_filled(middle, size * 0.2, theme::text().faded(0.25));
        let side = ["ahead", "ahead left", "left", "behind left", "behind", "behind right", "right", "ahead right"];
        let state = ["should be clear (0)", "should detect something (1)", "either will do (#)"][genes[sonar] as usize];
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(format!("Sonar {}: {state}. Click to change it.", side[sonar]));
    }
    paint_glyph(ui, rect, *genes);
}

/// A MAV facing up, in a ring of eight sonars: lit for an echo, grey for none, a dot for either.
fn paint_glyph(ui: &Ui, rect: Rect, genes: [Gene; 8]) {
    let (centre, radius) = (rect.center(), rect.width() / 2.0);
    for (sonar, gene) in genes.into_iter().enumerate() {
        let at = |turn: f32, reach: f32| centre + direction(UP + sonar as f32 + turn) * radius * reach;
        let wedge = vec![at(0.38, 0.5), at(0.42, 1.0), at(0.0, 1.0), at(-0.42, 1.0), at(-0.38, 0.5)];
        ui.painter().add(match gene {
            Gene::Blocked => Shape::convex_polygon(wedge, sonar_colour(), Stroke::NONE),
            Gene::Clear => Shape::convex_polygon(wedge, clear_colour(), Stroke::NONE),
            Gene::Wildcard => Shape::circle_filled(at(0.0, 0.75), 1.2, theme::muted()),
        });
    }
    paint_dart(ui.painter(), centre + vec2(0.0, 0.3), radius * 0.34, UP, theme::text());
}

/// A reading, as the condition that it would meet exactly.
pub fn as_genes(reading: Reading) -> [Gene; 8] {
    std::array::from_fn(|sonar| if reading.detects(sonar) { Gene::Blocked } else { Gene::Clear })
}
