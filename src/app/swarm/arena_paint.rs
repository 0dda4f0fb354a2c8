//! Draws one swarm in its arena.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::{
    entities::{Mav, MavId},
    glyph::{direction, paint_dart, sonar_colour},
    mission_paint::{MissionPainter, unseen_ground},
};
use crate::{
    app::{
        theme::{self, Fade},
        widgets::{Projection, Swatch},
    },
    swarm::{CoverageMap, Mission},
};

theme::shades! {
    seen_ground = 0x1B4A68, 0xB5DAF1;
}

/// A MAV is never drawn smaller than this many points in radius.
const LEAST_RADIUS: f32 = 2.0;
/// A smaller one is only a dart.
const DETAILED_RADIUS: f32 = 4.0;
/// Discs and beams that reach fewer points than this would only hide the MAVs.
const LEAST_REACH: f32 = 12.0;

/// What is drawn besides the MAVs themselves.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Layers {
    pub ground: bool,
    pub discs: bool,
    pub sonar: bool,
    pub trails: bool,
    pub crashes: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { ground: true, discs: true, sonar: true, trails: true, crashes: true }
    }
}

pub struct ArenaPainter<'a> {
    pub painter: &'a Painter,
    pub projection: Projection,
    pub mission: &'a Mission,
    pub layers: Layers,
    pub selected: Option<MavId>,
}

impl ArenaPainter<'_> {
    /// `in_view` is the ground that is seen now, and then what was seen ever longer ago.
    pub fn paint(&self, in_view: &[CoverageMap], mavs: &[Mav]) {
        let mission = MissionPainter { painter: self.painter, projection: self.projection, mission: self.mission };
        mission.paint_ground();
        let inside = self.painter.with_clip_rect(mission.walls());
        let living = || mavs.iter().filter(|mav| mav.body.alive);
        for (age, ground) in in_view.iter().enumerate().rev().filter(|_| self.layers.ground) {
            let fading = if age == 0 { 0.0 } else { 0.35 + 0.65 * age as f32 / self.mission.ground.patrol as f32 };
            inside.add(self.lit_ground(ground, seen_ground().lerp_to_gamma(unseen_ground(), fading)));
        }
        mission.paint_features();
        for mav in living().filter(|mav| self.layers.discs && self.points(mav.surveillance.range) > LEAST_REACH) {
            inside.circle_stroke(
                self.centre(mav),
                self.points(mav.surveillance.range),
                (1.0, theme::accent().faded(0.55)),
            );
        }
        if self.layers.sonar {
            let is_legible = |mav: &&Mav| self.points(mav.sonar.range) > LEAST_REACH || self.selected == Some(mav.id);
            inside.extend(self.echoes(living().filter(is_legible)));
        }
        if self.layers.trails {
            mavs.iter().for_each(|mav| self.paint_trail(&inside, mav));
        }
        let mut specks = Mesh::default();
        for mav in mavs {
            self.paint_body(mav, &mut specks);
        }
        self.painter.add(specks);
    }

    /// A MAV that is being dragged to `pointer`, and what it will see there.
    pub fn paint_lifted(&self, mav: &Mav, pointer: Pos2) {
        let radius = self.points(mav.body.radius).max(DETAILED_RADIUS);
        self.painter.extend(Shape::dashed_line(&[self.centre(mav), pointer], (1.0, theme::yellow()), 4.0, 4.0));
        self.painter.circle(
            pointer,
            self.points(mav.surveillance.range),
            theme::accent().faded(0.15),
            (1.0, theme::accent()),
        );
        self.painter.circle(pointer, radius, theme::backdrop(), (2.0, theme::yellow()));
        paint_dart(self.painter, pointer, radius * 0.78, mav.body.heading.into(), theme::ink());
    }

    pub fn centre(&self, mav: &Mav) -> Pos2 {
        self.projection.point(mav.body.place)
    }

    fn points(&self, units: f32) -> f32 {
        units * self.projection.scale
    }

    fn lit_ground(&self, ground: &CoverageMap, colour: Color32) -> Mesh {
        let size = [self.mission.arena.width as f32, self.mission.arena.height as f32];
        let corner = |column: usize, row: usize| {
            [size[0] * column as f32 / ground.column_count as f32, size[1] * row as f32 / ground.row_count as f32]
        };
        let mut mesh = Mesh::default();
        // Rows thinner than a point share one.
        let band = (1.0 / self.points(size[1] / ground.row_count as f32)).ceil().max(1.0) as usize;
        for (row, columns) in ground.iter_covered_runs().filter(|(row, _)| row % band == 0) {
            mesh.add_colored_rect(
                self.projection.rect(corner(columns.start, row), corner(columns.end, row + band)),
                colour,
            );
        }
        mesh
    }

    /// For each sonar that detects something, a bright mark by the body and a faint beam out to its range.
    fn echoes<'m>(&self, mavs: impl Iterator<Item = &'m Mav<'m>>) -> impl Iterator<Item = Shape> {
        let (mut mesh, mut marks) = (Mesh::default(), Vec::new());
        for mav in mavs {
            let (centre, body, range) = (self.centre(mav), self.points(mav.body.radius), self.points(mav.sonar.range));
            let beam =
                if self.selected == Some(mav.id) { [(body, 0.4), (range, 0.2)] } else { [(body, 0.3), (range, 0.02)] };
            for sonar in (0..8).filter(|&sonar| mav.sonar.reading.detects(sonar)) {
                let bearing = f32::from(mav.body.heading) + sonar as f32;
                add_wedge(&mut mesh, centre, bearing, beam);
                if body >= DETAILED_RADIUS {
                    let mark = [-0.3, -0.1, 0.1, 0.3].map(|turn| centre + direction(bearing + turn) * body * 1.45);
                    marks.push(Shape::line(mark.into(), (body * 0.42, sonar_colour())));
                }
            }
        }
        [Shape::mesh(mesh)].into_iter().chain(marks)
    }

    /// Older thirds of a trail are fainter.
    fn paint_trail(&self, painter: &Painter, mav: &Mav) {
        let mut points: Vec<Pos2> = mav.trail.0.iter().map(|&place| self.projection.point(place)).collect();
        points.reverse();
        points.dedup_by(|older, kept| older.distance_sq(*kept) < LEAST_RADIUS * LEAST_RADIUS);
        let last = points.len().saturating_sub(1);
        for (third, strength) in [0.55, 0.3, 0.15].into_iter().enumerate() {
            let (from, to) = (last * third / 3, last * (third + 1) / 3);
            if from < to {
                painter.line(
                    points[from..=to].to_vec(),
                    Stroke::new(1.2, mav.body.role.map_or(theme::text(), theme::series).faded(strength)),
                );
            }
        }
    }

    /// The smallest go into `specks`, since a thousand smoothed shapes would slow the frame.
    fn paint_body(&self, mav: &Mav, specks: &mut Mesh) {
        let (painter, centre) = (self.painter, self.centre(mav));
        let radius = self.points(mav.body.radius).max(LEAST_RADIUS);
        if !painter.clip_rect().expand(radius).contains(centre) {
            return;
        }
        let colour = mav.body.role.map_or(theme::ink(), theme::series);
        if !mav.body.alive {
            if self.layers.crashes {
                Swatch::Cross.paint(
                    painter,
                    Rect::from_center_size(centre, Vec2::splat(radius * 1.6)),
                    theme::danger(),
                );
            }
        } else if radius == LEAST_RADIUS {
            let first = specks.vertices.len() as u32;
            for turn in [0.0, 3.2, -3.2] {
                specks.colored_vertex(centre + direction(f32::from(mav.body.heading) + turn) * radius * 1.4, colour);
            }
            specks.add_triangle(first, first + 1, first + 2);
        } else if radius < DETAILED_RADIUS {
            paint_dart(painter, centre, radius * 1.4, mav.body.heading.into(), colour);
        } else {
            painter.circle(
                centre,
                radius,
                theme::backdrop().faded(0.85),
                mav.body.role.map_or((1.0, theme::muted()), |_| (1.8, colour)),
            );
            paint_dart(painter, centre, radius * 0.78, mav.body.heading.into(), colour);
        }
        if self.selected == Some(mav.id) {
            painter.circle_stroke(centre, radius + 3.0, (2.0, theme::yellow()));
            let beside = centre + Vec2::new(radius + 4.0, -radius);
            painter.text(beside, Align2::LEFT_BOTTOM, mav.id.index + 1, FontId::proportional(12.0), theme::yellow());
            if mav.body.alive && self.layers.sonar {
                let range =
                    Shape::circle_stroke(centre, self.points(mav.sonar.range), (1.0, sonar_colour().faded(0.5)));
                painter.add(range);
            }
        }
    }
}

/// Adds a sonar's sector between two arcs, each given as a radius and an opacity.
fn add_wedge(mesh: &mut Mesh, centre: Pos2, bearing: f32, arcs: [(f32, f32); 2]) {
    let first = mesh.vertices.len() as u32;
    for turn in [-0.47, -0.16, 0.16, 0.47] {
        let outward = direction(bearing + turn);
        for (radius, opacity) in arcs {
            mesh.colored_vertex(centre + outward * radius, sonar_colour().faded(opacity));
        }
    }
    (first..first + 6).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
}
