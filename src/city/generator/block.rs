//! Convex polygons of land, and their clipping by lines. All lengths are in metres.

use geo::{Area, Centroid};
use glam::Vec2;

use crate::city::streets::create_polygon;

/// Clipping removes the sides that are no longer than this.
const MIN_SIDE_LENGTH_M: f32 = 0.05;

/// A line through `point`, and the half-plane that the unit vector `normal` points into.
#[derive(Clone, Copy)]
pub struct Line {
    pub point: Vec2,
    pub normal: Vec2,
}

impl Line {
    /// Computes the distance from the line to `point`, positive in the direction of the normal.
    fn compute_signed_distance(self, point: Vec2) -> f32 {
        (point - self.point).dot(self.normal)
    }

    /// The parallel line at `distance_m` in the direction of the normal.
    pub fn with_offset(self, distance_m: f32) -> Self {
        Self { point: self.point + self.normal * distance_m, ..self }
    }

    /// The same line with the opposite half-plane.
    pub fn with_opposite_normal(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    /// Finds the point at which the line intersects `side`.
    fn find_intersection(self, side: Side) -> Option<Vec2> {
        let (start_m, end_m) = (self.compute_signed_distance(side.start), self.compute_signed_distance(side.end));
        ((start_m < 0.0) != (end_m < 0.0)).then(|| side.start.lerp(side.end, start_m / (start_m - end_m)))
    }
}

/// A vertex of a block, with the street along the side that starts there.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec2,
    pub street_index: usize,
}

/// An edge of a block, with the street along it.
#[derive(Clone, Copy)]
pub struct Side {
    pub start: Vec2,
    pub end: Vec2,
    pub street_index: usize,
}

impl Side {
    pub fn length_m(self) -> f32 {
        self.start.distance(self.end)
    }

    /// The unit vector from the start to the end.
    pub fn direction(self) -> Vec2 {
        (self.end - self.start).normalize_or_zero()
    }

    /// Finds the point of the side that is nearest to `point`.
    pub fn find_nearest_point(self, point: Vec2) -> Vec2 {
        let Self { start, end, .. } = self;
        start.lerp(end, ((point - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0))
    }
}

/// The range of the signed distances from a line to the vertices of a block.
pub struct DistanceRange {
    pub min_m: f32,
    pub max_m: f32,
}

/// The bounding box of a block that is aligned with the block's longest side.
pub struct OrientedBox {
    /// The unit vector along the longer dimension of the box.
    pub long_axis: Vec2,
    pub length_m: f32,
    pub depth_m: f32,
}

/// A convex polygon, with its vertices in counter-clockwise order.
#[derive(Clone)]
pub struct Block(Vec<Vertex>);

impl Block {
    pub fn new(vertices: impl Iterator<Item = Vertex>) -> Self {
        Self(vertices.collect())
    }

    pub fn iter_sides(&self) -> impl Iterator<Item = Side> + '_ {
        let pairs = self.0.iter().zip(self.0.iter().cycle().skip(1));
        pairs.map(|(start, end)| Side { start: start.position, end: end.position, street_index: start.street_index })
    }

    /// Iterates over the sides that `line` intersects, each with the point of intersection.
    pub fn iter_intersections(&self, line: Line) -> impl Iterator<Item = (Side, Vec2)> + '_ {
        self.iter_sides().filter_map(move |side| Some((side, line.find_intersection(side)?)))
    }

    /// Returns the part in the half-plane of `line`. The new side lies along street `street_index`.
    pub fn clip_at_street(&self, line: Line, street_index: usize) -> Self {
        let mut vertices = Vec::new();
        for side in self.iter_sides() {
            let is_start_inside = line.compute_signed_distance(side.start) >= 0.0;
            if is_start_inside {
                vertices.push(Vertex { position: side.start, street_index: side.street_index });
            }
            if let Some(position) = line.find_intersection(side) {
                let street_index = if is_start_inside { street_index } else { side.street_index };
                vertices.push(Vertex { position, street_index });
            }
        }
        let clipped = Self(vertices);
        let sides = clipped.iter_sides().filter(|side| side.length_m() > MIN_SIDE_LENGTH_M);
        Self::new(sides.map(|side| Vertex { position: side.start, street_index: side.street_index }))
    }

    /// Returns the part in the half-plane of `line`, for callers that do not read the street indices of the result.
    pub fn clip_to(&self, line: Line) -> Self {
        self.clip_at_street(line, 0)
    }

    pub fn compute_distance_range(&self, line: Line) -> DistanceRange {
        let mut range = DistanceRange { min_m: f32::MAX, max_m: f32::MIN };
        for vertex in &self.0 {
            let distance_m = line.compute_signed_distance(vertex.position);
            range.min_m = range.min_m.min(distance_m);
            range.max_m = range.max_m.max(distance_m);
        }
        range
    }

    pub fn compute_oriented_box(&self) -> OrientedBox {
        let side_vectors = self.iter_sides().map(|side| side.end - side.start);
        let longest_side = side_vectors.max_by(|a, b| a.length().total_cmp(&b.length()));
        let axis = longest_side.unwrap_or(Vec2::X).normalize_or(Vec2::X);
        let [parallel_m, perpendicular_m] = [axis, axis.perp()].map(|normal| {
            let range = self.compute_distance_range(Line { point: Vec2::ZERO, normal });
            range.max_m - range.min_m
        });
        if parallel_m >= perpendicular_m {
            OrientedBox { long_axis: axis, length_m: parallel_m, depth_m: perpendicular_m }
        } else {
            OrientedBox { long_axis: axis.perp(), length_m: perpendicular_m, depth_m: parallel_m }
        }
    }

    /// Computes the centre of the bounding box that is aligned with the unit vector `axis`.
    pub fn compute_box_centre(&self, axis: Vec2) -> Vec2 {
        let compute_component = |normal: Vec2| {
            let range = self.compute_distance_range(Line { point: Vec2::ZERO, normal });
            normal * range.min_m.midpoint(range.max_m)
        };
        compute_component(axis) + compute_component(axis.perp())
    }

    pub fn compute_area_m2(&self) -> f32 {
        self.to_polygon().unsigned_area() as f32
    }

    pub fn compute_centroid(&self) -> Vec2 {
        self.to_polygon().centroid().map_or(Vec2::ZERO, |point| Vec2::new(point.x() as f32, point.y() as f32))
    }

    fn to_polygon(&self) -> geo::Polygon {
        create_polygon(self.0.iter().map(|vertex| vertex.position.as_dvec2().into()))
    }
}
