//! Lets plotters draw on the screen, so that a figure's preview is made by the code that makes its file.

use std::{convert::Infallible, f32::consts::FRAC_PI_2};

use egui::{
    Align, Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, emath::Rot2, epaint::TextShape,
    vec2,
};
use geo::TriangulateEarcut;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontTransform,
    text_anchor::{HPos, VPos},
};

use crate::{
    app::theme::{self, fade_over_white},
    figure::{FONT_SCALE, Figure, FigureStyle},
};

/// Paints the figure as large as it fits in `room`.
pub fn paint(painter: &Painter, room: Rect, figure: &Figure, style: &FigureStyle) {
    let units = Vec2::from(style.compute_backend_size().map(|side| side as f32));
    let scale = (room.size() / units).min_elem();
    let page = Rect::from_center_size(room.center(), units * scale);
    let canvas =
        Canvas { painter: painter.with_clip_rect(page), origin: page.min, scale, units: style.compute_backend_size() };
    figure.draw_on_backend(canvas, style).expect("painting cannot fail");
    painter.rect_stroke(page, 0, (1.0, theme::outline()), egui::StrokeKind::Outside);
}

struct Canvas {
    painter: Painter,
    origin: Pos2,
    scale: f32,
    units: [u32; 2],
}

type Painted = Result<(), DrawingErrorKind<Infallible>>;

fn colour(BackendColor { alpha, rgb: (red, green, blue) }: BackendColor) -> Color32 {
    fade_over_white(Color32::from_rgb(red, green, blue), alpha as f32)
}

impl Canvas {
    fn at(&self, (x, y): BackendCoord) -> Pos2 {
        self.origin + vec2(x as f32, y as f32) * self.scale
    }

    fn stroke(&self, style: &impl BackendStyle) -> Stroke {
        Stroke::new(style.stroke_width() as f32 * self.scale, colour(style.color()))
    }

    fn add(&self, shape: impl Into<Shape>) -> Painted {
        self.painter.add(shape);
        Ok(())
    }
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.units.into()
    }

    fn ensure_prepared(&mut self) -> Painted {
        Ok(())
    }

    fn present(&mut self) -> Painted {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, paint: BackendColor) -> Painted {
        self.draw_circle(point, 1, &paint, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Painted {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Painted {
        self.add(Shape::line(path.into_iter().map(|point| self.at(point)).collect(), self.stroke(style)))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        corner: BackendCoord,
        opposite: BackendCoord,
        style: &S,
        _: bool,
    ) -> Painted {
        self.add(Shape::rect_filled(Rect::from_two_pos(self.at(corner), self.at(opposite)), 0, colour(style.color())))
    }

    fn draw_circle<S: BackendStyle>(&mut self, centre: BackendCoord, radius: u32, style: &S, _: bool) -> Painted {
        self.add(Shape::circle_filled(self.at(centre), radius as f32 * self.scale, colour(style.color())))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Painted {
        let ring: geo::LineString<f32> = corners.into_iter().map(|corner| <[f32; 2]>::from(self.at(corner))).collect();
        let mut mesh = Mesh::default();
        for corner in
            geo::Polygon::new(ring, Vec::new()).earcut_triangles_iter().flat_map(|triangle| triangle.to_array())
        {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(corner.x_y().into(), colour(style.color()));
        }
        self.add(mesh)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, place: BackendCoord) -> Painted {
        let font = FontId::proportional(((style.size() / FONT_SCALE) as f32 * self.scale).round().max(1.0));
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, colour(style.color()));
        let across = match style.anchor().h_pos {
            HPos::Left => Align::Min,
            HPos::Center => Align::Center,
            HPos::Right => Align::Max,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => Align::Min,
            VPos::Center => Align::Center,
            VPos::Bottom => Align::Max,
        };
        let angle = if let FontTransform::Rotate270 = style.transform() { -FRAC_PI_2 } else { 0.0 };
        let corner = Align2([across, down]).anchor_size(Pos2::ZERO, galley.size()).min.to_vec2();
        self.add(
            TextShape::new(self.at(place) + Rot2::from_angle(angle) * corner, galley, Color32::BLACK).with_angle(angle),
        )
    }
}
