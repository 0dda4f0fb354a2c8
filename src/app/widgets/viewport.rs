//! Panning and zooming over a rectangular world whose y axis points up.

use egui::{Pos2, Rect, Response, Ui, Vec2, vec2};

const MOST_ZOOM: f32 = 100.0;

/// What part of a world is in view, whatever the sizes of the world and the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// 1 fits the whole world.
    zoom: f32,
    /// The middle of the view, in shares of the world's size.
    centre: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Vec2::splat(0.5) }
    }
}

impl Viewport {
    /// How a world of `size` falls on `screen`.
    pub fn project(&self, size: Vec2, screen: Rect) -> Projection {
        let scale = ((screen.size() / size).min_elem() * self.zoom).max(f32::EPSILON);
        Projection { origin: screen.center() - self.centre * size * vec2(scale, -scale), scale }
    }

    /// Drags pan, the wheel or a pinch zooms about the pointer, and a double click fits.
    pub fn interact(&mut self, ui: &Ui, response: &Response, size: Vec2) {
        let shares_a_point = |viewport: &Self| vec2(1.0, -1.0) / size / viewport.project(size, response.rect).scale;
        self.centre -= response.drag_delta() * shares_a_point(self);
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            let before = shares_a_point(self);
            self.zoom = (self.zoom * factor).clamp(0.5, MOST_ZOOM);
            self.centre += (pointer - response.rect.center()) * (before - shares_a_point(self));
        }
        self.centre = self.centre.clamp(Vec2::ZERO, Vec2::splat(1.0));
        if response.double_clicked() {
            *self = Self::default();
        }
    }
}

/// From world units to points on the screen.
#[derive(Clone, Copy)]
pub struct Projection {
    origin: Pos2,
    /// Points for each world unit.
    pub scale: f32,
}

impl Projection {
    pub fn point(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.origin + vec2(x, -y) * self.scale
    }

    /// The place in the world that lies at `point`.
    pub fn place(&self, point: Pos2) -> [f32; 2] {
        ((point - self.origin) / vec2(self.scale, -self.scale)).into()
    }

    pub fn rect(&self, corner: [f32; 2], opposite: [f32; 2]) -> Rect {
        Rect::from_two_pos(self.point(corner), self.point(opposite))
    }
}
