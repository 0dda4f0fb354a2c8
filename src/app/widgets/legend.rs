//! Legend entries that switch their layer or series on and off.

use egui::{
    Color32, CursorIcon, Painter, Rect, Sense, Shape, Stroke, TextStyle, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::theme::{self, Fade};

/// How a legend shows a thing.
#[derive(Clone, Copy)]
pub enum Swatch {
    Area,
    Dot,
    Square,
    Triangle,
    Diamond,
    Ring,
    Wedge,
    Cross,
    Line,
    Dashes,
    /// A line in a band.
    Band,
}

impl Swatch {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let (centre, stroke) = (rect.center(), Stroke::new((rect.height() * 0.22).clamp(1.1, 2.0), colour));
        let across = [rect.left_center(), rect.right_center()];
        let square = Rect::from_center_size(centre, vec2(rect.height(), rect.height()));
        painter.extend(match self {
            Self::Area => vec![Shape::rect_filled(square, 2, colour)],
            Self::Dot => vec![Shape::circle_filled(centre, rect.height() / 2.0, colour)],
            Self::Square => vec![Shape::rect_filled(square.scale_from_center(0.85), 1, colour)],
            Self::Triangle => {
                let larger = square.scale_from_center(1.1);
                vec![Shape::convex_polygon(
                    vec![larger.center_top(), larger.right_bottom(), larger.left_bottom()],
                    colour,
                    Stroke::NONE,
                )]
            }
            Self::Diamond => {
                let larger = square.scale_from_center(1.15);
                let corners =
                    vec![larger.center_top(), larger.right_center(), larger.center_bottom(), larger.left_center()];
                vec![Shape::convex_polygon(corners, colour, Stroke::NONE)]
            }
            Self::Ring => vec![Shape::circle_stroke(centre, rect.height() / 2.0, (1.2, colour))],
            Self::Wedge => {
                vec![Shape::convex_polygon(
                    vec![rect.left_center(), rect.right_top(), rect.right_bottom()],
                    colour,
                    Stroke::NONE,
                )]
            }
            Self::Cross => {
                let inner = square.shrink(square.height() * 0.1);
                let strokes = [[inner.left_top(), inner.right_bottom()], [inner.left_bottom(), inner.right_top()]];
                strokes.map(|ends| Shape::line_segment(ends, stroke)).into()
            }
            Self::Line => vec![Shape::line_segment(across, stroke)],
            Self::Dashes => Shape::dashed_line(&across, (1.5, colour), 3.5, 2.0),
            Self::Band => {
                vec![Shape::rect_filled(rect, 1, colour.faded(0.25)), Shape::line_segment(across, stroke)]
            }
        });
    }
}

pub fn legend_toggle(ui: &mut Ui, shown: &mut bool, (swatch, colour): (Swatch, Color32), label: &str, help: &str) {
    let text =
        ui.painter().layout_no_wrap(label.to_owned(), TextStyle::Small.resolve(ui.style()), Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 27.0, 20.0), Sense::click());
    *shown ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *shown, label));

    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, theme::raised());
    }
    let strength = if *shown { 1.0 } else { 0.35 };
    let sample = Rect::from_center_size(pos2(rect.left() + 11.0, rect.center().y), vec2(14.0, 10.0));
    swatch.paint(ui.painter(), sample, colour.faded(strength));
    let text_corner = pos2(rect.left() + 23.0, rect.center().y - text.size().y / 2.0);
    ui.painter().galley(text_corner, text, theme::text().faded(strength));
    let action = if *shown { "hide" } else { "show" };
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{help}\nClick to {action} it."));
}
