//! Draws roads, debris and buildings.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape};
use egui_phosphor::fill as icon;
use glam::Vec2;

use super::{
    moment::{Moment, Perspective},
    palette,
    replay::Replay,
};
use crate::{
    app::{
        theme::{self, Fade},
        widgets::{Projection, Swatch},
    },
    city::{BuildingId, PersonKind, RoadState},
    rescue::disaster::{Fieryness, INJURY_CYCLE},
};

/// Beyond this many buildings in view, their edges are left unsmoothed for speed.
const MOST_OUTLINES: usize = 2500;

/// What is drawn.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Layers {
    pub collapse: bool,
    pub fire: bool,
    pub debris: bool,
    pub landmarks: bool,
    pub jobs: bool,
    /// By [`Kind`].
    pub people: [bool; 4],
    pub buried: bool,
    pub dead: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            collapse: true,
            fire: true,
            debris: true,
            landmarks: true,
            jobs: true,
            people: [true; 4],
            buried: true,
            dead: true,
        }
    }
}

pub struct CityPainter<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
    pub replay: &'a Replay,
    pub moment: &'a Moment,
    pub cycle: usize,
    pub perspective: Perspective,
    pub layers: Layers,
}

impl CityPainter<'_> {
    pub fn point(&self, position: Vec2) -> Pos2 {
        self.projection.point(position.into())
    }

    pub fn paint_city(&self) {
        self.paint_roads();
        self.paint_buildings();
        if self.layers.debris {
            self.paint_debris();
        }
        if self.layers.landmarks {
            self.paint_landmarks();
        }
    }

    /// Adds a shape to `mesh` and returns its corners, if any of it is in view.
    fn fill(&self, mesh: &mut Mesh, outline: &[Vec2], triangles: &[u32], colour: Color32) -> Option<Vec<Pos2>> {
        let corners: Vec<Pos2> = outline.iter().map(|&corner| self.point(corner)).collect();
        Rect::from_points(&corners).intersects(self.painter.clip_rect()).then(|| {
            let first = mesh.vertices.len() as u32;
            corners.iter().for_each(|&corner| mesh.colored_vertex(corner, colour));
            mesh.indices.extend(triangles.iter().map(|index| first + index));
            corners
        })
    }

    fn paint_roads(&self) {
        let (streets, known) = (&self.replay.recording.streets, &self.moment.picture(self.perspective).roads);
        let is_paved = !streets.road_polygons_m.is_empty();
        let mut paving = Mesh::default();
        for (outline, triangles) in streets.road_polygons_m.iter().zip(&self.replay.paving_triangles) {
            self.fill(
                &mut paving,
                outline,
                triangles,
                if self.perspective == Perspective::Truth { palette::road() } else { palette::unknown() },
            );
        }
        self.painter.add(paving);
        if is_paved && self.perspective == Perspective::Truth {
            return;
        }
        for (road, &state) in streets.roads.iter().zip(known) {
            let ends = road.ends.map(|end| self.point(streets.nodes[end]));
            // Old maps have roads wider than the gaps between their buildings.
            let width = ((road.width_mm as f32 / 1000.0).min(if is_paved { 3.0 } else { 9.0 }) * self.projection.scale)
                .max(1.5);
            if Rect::from_points(&ends).expand(width).intersects(self.painter.clip_rect()) {
                let colour = if state == RoadState::Unknown { palette::unknown() } else { palette::road() };
                // Overlapping its neighbours a little closes the gaps at bends.
                let overlap = (ends[1] - ends[0]).normalized() * width * 0.35;
                self.painter.line_segment([ends[0] - overlap, ends[1] + overlap], (width, colour));
            }
        }
    }

    fn building_colour(&self, building: BuildingId) -> Color32 {
        let recording = &self.replay.recording;
        let fieryness =
            if self.layers.fire { self.moment.picture(self.perspective).fires[building] } else { Fieryness::Untouched };
        match self.perspective {
            _ if self.layers.landmarks && recording.refuges.contains(&building) => palette::refuge(),
            Perspective::Centre if fieryness == Fieryness::Untouched && !self.moment.searched[building] => {
                palette::unknown().lerp_to_gamma(palette::intact(), 0.2)
            }
            Perspective::Truth if self.layers.collapse && self.cycle + 1 >= INJURY_CYCLE as usize => {
                palette::of_building(fieryness, recording.brokenness[building])
            }
            _ => palette::of_building(fieryness, 0),
        }
    }

    fn paint_buildings(&self) {
        let (mut mesh, mut outlines) = (Mesh::default(), Vec::new());
        for (id, building) in self.replay.recording.streets.buildings.iter_enumerated() {
            outlines.extend(self.fill(
                &mut mesh,
                &building.outline_m,
                &self.replay.building_triangles[id],
                self.building_colour(id),
            ));
        }
        self.painter.add(mesh);
        if outlines.len() <= MOST_OUTLINES {
            self.painter
                .extend(outlines.into_iter().map(|corners| Shape::closed_line(corners, (1.0, theme::backdrop()))));
        }
    }

    /// A cross for a shut road, and a dot for debris that can be passed.
    fn paint_debris(&self) {
        let (streets, known) = (&self.replay.recording.streets, &self.moment.picture(self.perspective).roads);
        let size = (4.0 * self.projection.scale).clamp(4.0, 13.0);
        for (id, state) in known.iter_enumerated().filter(|(_, state)| state.has_debris()) {
            let middle = self.point(streets.compute_midpoint(id));
            if state.is_blocked(&streets.roads[id]) {
                Swatch::Cross.paint(
                    self.painter,
                    Rect::from_center_size(middle, egui::Vec2::splat(size)),
                    palette::debris(),
                );
            } else {
                self.painter.circle_filled(middle, size * 0.16, palette::debris().faded(0.5));
            }
        }
    }

    fn paint_landmarks(&self) {
        let recording = &self.replay.recording;
        let refuges =
            recording.refuges.iter().map(|&building| (building, icon::HOUSE, palette::of_kind(PersonKind::Civilian)));
        let centres =
            recording.centres.iter().map(|&(kind, building)| (building, icon::BROADCAST, palette::of_kind(kind)));
        for (building, symbol, colour) in refuges.chain(centres) {
            // Above the building, since people gather in its middle.
            let place = self.point(recording.streets.buildings[building].position_m) - egui::vec2(0.0, 13.0);
            self.painter.circle(place, 8.5, theme::backdrop(), (1.0, colour));
            self.painter.text(place, Align2::CENTER_CENTER, symbol, FontId::proportional(11.0), colour);
        }
    }
}
