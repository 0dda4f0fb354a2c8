//! Draws what a mission puts in the arena: valued ground, obstacles and the start area.

use egui::{Align2, Color32, FontId, Painter, Stroke, StrokeKind};

use crate::{
    app::{
        theme::{self, Fade},
        widgets::Projection,
    },
    swarm::{Mission, Shape, Zone},
};

theme::shades! {
    unseen_ground = 0x131820, 0xF1F3F6;
    obstacle_colour = 0x566172, 0x7F8A99;
}

pub struct MissionPainter<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
    pub mission: &'a Mission,
}

impl MissionPainter<'_> {
    pub fn walls(&self) -> egui::Rect {
        self.projection.rect([0.0, 0.0], [self.mission.arena.width as f32, self.mission.arena.height as f32])
    }

    pub fn bounds(&self, shape: &Shape) -> egui::Rect {
        match *shape {
            Shape::Rect { x, y, width, height } => self.projection.rect([x, y], [x + width, y + height]),
            Shape::Circle { x, y, radius } => self.projection.rect([x - radius, y - radius], [x + radius, y + radius]),
        }
    }

    pub fn paint_shape(&self, shape: &Shape, fill: Color32, stroke: impl Into<Stroke>) {
        let (painter, bounds) = (self.painter.with_clip_rect(self.walls()), self.bounds(shape));
        match *shape {
            Shape::Rect { .. } => painter.rect(bounds, 0, fill, stroke, StrokeKind::Inside),
            Shape::Circle { .. } => painter.circle(bounds.center(), bounds.width() / 2.0, fill, stroke),
        };
    }

    pub fn paint_ground(&self) {
        self.painter.rect_filled(self.walls(), 0, unseen_ground());
    }

    /// All that lies over the ground, whether that is in view or not.
    pub fn paint_features(&self) {
        let Mission { arena, ground, start, .. } = self.mission;
        for &Zone { ref area, value } in ground.zones.iter() {
            let colour = if value >= ground.value { theme::green() } else { theme::muted() };
            self.paint_shape(area, colour.faded(0.12 + 0.02 * value as f32), (1.0, colour.faded(0.8)));
            let middle = self.bounds(area).intersect(self.walls()).center();
            self.painter.text(middle, Align2::CENTER_CENTER, format!("×{value}"), FontId::proportional(13.0), colour);
        }
        for area in start.area.iter() {
            self.paint_shape(area, Color32::TRANSPARENT, (1.0, theme::pink().faded(0.8)));
        }
        for obstacle in arena.obstacles.iter() {
            self.paint_shape(obstacle, obstacle_colour(), (1.0, theme::muted()));
        }
        self.painter.rect_stroke(self.walls(), 0, (1.5, theme::muted().faded(0.7)), StrokeKind::Inside);
    }
}
