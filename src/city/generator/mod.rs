//! Generates a city from a seed: streets subdivide a polygon recursively into blocks, and buildings line each block.

mod block;
mod layout;
mod style_parameters;

use glam::Vec2;
use rand::{Rng, RngExt};

pub use self::layout::{LayoutSettings, Style};
use self::{
    block::{Block, DistanceRange, Line, OrientedBox, Side, Vertex},
    style_parameters::StyleParameters,
};
use super::{Building, City, NodeId, Road, Streets, streets::round_to_mm};
use crate::{Key, StreamPurpose};

/// The end of a new street snaps to an existing node within this distance, which makes a crossroads.
const JUNCTION_SNAP_DISTANCE_M: f32 = 11.0;
/// Snapping does not move the end of a street to within this distance of a corner of the block.
const CORNER_CLEARANCE_M: f32 = 12.0;
/// An entrance snaps to an existing node within this distance.
const ENTRANCE_SNAP_DISTANCE_M: f32 = 3.0;
/// Any point snaps to an existing node within this distance.
const MIN_SNAP_DISTANCE_M: f32 = 0.5;
/// The maximum offset of a street from the centre of the block that it splits, as a fraction of the block's size.
const MAX_SPLIT_OFFSET: f32 = 0.11;
/// A part with this fraction of its block's area, or more, is discarded. That ends the recursion.
const MAX_PART_FRACTION: f32 = 0.97;
/// The distance from the edge of a street to its lots.
const PAVEMENT_WIDTH_M: f32 = 0.8;
const MAX_LOT_DEPTH_M: f32 = 16.0;
/// The first row of lots takes at most half of a block that is deeper than this.
const MAX_SINGLE_ROW_DEPTH_M: f32 = 17.0;
/// A lot is extended to the end of its row if less than this would remain.
const MIN_FRONTAGE_M: f32 = 5.0;
/// The distance from a building to each side of its lot.
const SIDE_SETBACK_M: f32 = 0.45;
/// A footprint is discarded if it is this far from the pavement, or farther.
const MAX_FRONT_SETBACK_M: f32 = 1.5;
const MIN_FOOTPRINT_AREA_M2: f32 = 28.0;

impl City {
    /// Generates the city of `layout` and `seed`. It does not read `layout.seed`.
    pub fn generate(layout: &LayoutSettings, seed: u64) -> Self {
        let mut generator = CityGenerator {
            parameters: StyleParameters::new(layout.style),
            geometry: Streets::default(),
            streets: Vec::new(),
            rng: Key::new(seed, StreamPurpose::Layout).rng(),
        };
        let land = generator.add_ring_road(layout);
        generator.subdivide_block(&land);
        Self::from_streets(generator.into_streets())
    }
}

/// A straight street, which becomes one road between each two consecutive nodes on it.
struct Street {
    width_m: f32,
    /// In the order of insertion. The first is one end of the street.
    nodes: Vec<NodeId>,
}

struct CityGenerator<R> {
    parameters: StyleParameters,
    /// The nodes and buildings so far. [`Self::into_streets`] adds the roads.
    geometry: Streets,
    streets: Vec<Street>,
    rng: R,
}

impl<R: Rng> CityGenerator<R> {
    /// Adds the streets that bound the city, and returns the block inside them.
    fn add_ring_road(&mut self, layout: &LayoutSettings) -> Block {
        let size_m = Vec2::new(layout.width as f32, layout.height as f32);
        let mut draw_fraction = |min: f32, max: f32| self.rng.random_range(min..max);
        // The unit square, counter-clockwise, with one corner cut off by a shoreline or all four by a town wall.
        let corners = match layout.style {
            Style::Grid => {
                let (shore_x, shore_y) = (draw_fraction(0.6, 0.8), draw_fraction(0.1, 0.25));
                vec![[0.0, 0.0], [shore_x, 0.0], [1.0, shore_y], [1.0, 1.0], [0.0, 1.0]]
            }
            Style::Winding => {
                let insets: [f32; 8] = std::array::from_fn(|_| draw_fraction(0.12, 0.34));
                vec![
                    [insets[0], 0.0],
                    [1.0 - insets[1], 0.0],
                    [1.0, insets[2]],
                    [1.0, 1.0 - insets[3]],
                    [1.0 - insets[4], 1.0],
                    [insets[5], 1.0],
                    [0.0, 1.0 - insets[6]],
                    [0.0, insets[7]],
                ]
            }
        };
        let positions = &mut self.geometry.nodes;
        let nodes: Vec<NodeId> =
            corners.into_iter().map(|corner| positions.push_and_get_key(Vec2::from(corner) * size_m)).collect();
        for (&start, &end) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            self.streets.push(Street { width_m: self.parameters.street_width_m, nodes: vec![start, end] });
        }
        Block::new(
            nodes.iter().enumerate().map(|(street_index, &node)| Vertex { position: positions[node], street_index }),
        )
    }

    /// Splits `block` with a street, recursively, and adds buildings to each part that is within the style's limits.
    fn subdivide_block(&mut self, block: &Block) {
        let OrientedBox { long_axis, length_m, depth_m } = block.compute_oriented_box();
        let StyleParameters { max_block_depth_m, max_block_length_m, max_skew, .. } = self.parameters;
        if depth_m <= max_block_depth_m && length_m <= max_block_length_m {
            self.fill_block(block);
            return;
        }
        // Splitting the longer dimension gives squares. Only a block that is short enough is split into strips.
        let is_split_lengthwise = depth_m > max_block_depth_m && length_m <= max_block_length_m;
        let (axis, span_m) = if is_split_lengthwise { (long_axis.perp(), depth_m) } else { (long_axis, length_m) };
        let offset: f32 = self.rng.random_range(-MAX_SPLIT_OFFSET..MAX_SPLIT_OFFSET);
        let skew: f32 = self.rng.random_range(-max_skew..max_skew);
        let split_line = Line {
            point: block.compute_box_centre(long_axis) + axis * span_m * offset,
            normal: (axis + axis.perp() * skew).normalize(),
        };

        let mut intersections = block.iter_intersections(split_line);
        let (Some(first), Some(second)) = (intersections.next(), intersections.next()) else { return };
        let ends = [first, second].map(|(side, point)| {
            let snap_distance_m = JUNCTION_SNAP_DISTANCE_M
                .min(side.start.distance(point) - CORNER_CLEARANCE_M)
                .min(side.end.distance(point) - CORNER_CLEARANCE_M);
            self.find_or_add_node(side.street_index, point, snap_distance_m)
        });
        let [start, end] = ends.map(|node| self.geometry.nodes[node]);
        let Some(normal) = (end - start).perp().try_normalize() else { return };
        let street_index = self.streets.len();
        let width_m = self.parameters.select_street_width_m(length_m * depth_m);
        self.streets.push(Street { width_m, nodes: ends.into() });
        for normal in [normal, -normal] {
            let part = block.clip_at_street(Line { point: start, normal }, street_index);
            if part.compute_area_m2() < block.compute_area_m2() * MAX_PART_FRACTION {
                self.subdivide_block(&part);
            }
        }
    }

    /// Returns the nearest node of street `street_index` within `snap_distance_m` of `point`, or else adds one at `point`.
    fn find_or_add_node(&mut self, street_index: usize, point: Vec2, snap_distance_m: f32) -> NodeId {
        let street = &mut self.streets[street_index];
        let compute_distance = |node: NodeId| self.geometry.nodes[node].distance(point);
        let nearest = street.nodes.iter().copied().min_by(|&a, &b| compute_distance(a).total_cmp(&compute_distance(b)));
        if let Some(node) = nearest
            && compute_distance(node) <= snap_distance_m.max(MIN_SNAP_DISTANCE_M)
        {
            return node;
        }
        let node = self.geometry.nodes.push_and_get_key(point);
        street.nodes.push(node);
        node
    }

    /// Adds a row of buildings along each side of `block`, the longest side first.
    fn fill_block(&mut self, block: &Block) {
        if block.compute_area_m2() < 1.0 || self.rng.random_bool(self.parameters.vacancy_probability) {
            return;
        }
        let mut sides: Vec<Side> = block.iter_sides().collect();
        sides.sort_by(|a, b| b.length_m().total_cmp(&a.length_m()));
        let front_lines: Vec<Line> = sides.iter().map(|&side| self.compute_front_line(side)).collect();
        let mut free_land = front_lines.iter().fold(block.clone(), |land, &line| land.clip_to(line));

        for (row_index, (side, front_line)) in sides.into_iter().zip(front_lines).enumerate() {
            let free_depth_m = free_land.compute_distance_range(front_line).max_m;
            let depth_m = if row_index == 0 && free_depth_m > MAX_SINGLE_ROW_DEPTH_M {
                (free_depth_m / 2.0).min(MAX_LOT_DEPTH_M)
            } else {
                MAX_LOT_DEPTH_M
            };
            let back_line = front_line.with_offset(depth_m);
            let row = free_land.clip_to(back_line.with_opposite_normal());
            free_land = free_land.clip_to(back_line);
            self.fill_row(&row, side, front_line, depth_m);
        }
    }

    /// Computes the front boundary of the lots along `side`. Its normal points into the block.
    fn compute_front_line(&self, side: Side) -> Line {
        let street_axis = Line { point: side.start, normal: side.direction().perp() };
        street_axis.with_offset(self.streets[side.street_index].width_m / 2.0 + PAVEMENT_WIDTH_M)
    }

    /// Divides `row`, the strip of `depth_m` behind `front_line`, into lots along `side`, and adds their buildings.
    fn fill_row(&mut self, row: &Block, side: Side, front_line: Line, depth_m: f32) {
        let lot_boundary = Line { point: side.start, normal: side.direction() };
        let DistanceRange { min_m: mut lot_start_m, max_m: row_end_m } = row.compute_distance_range(lot_boundary);
        while lot_start_m < row_end_m {
            let frontage_m = self.rng.random_range(self.parameters.frontage_m.clone());
            let front_setback_m: f32 = self.rng.random_range(0.0..1.0);
            let depth_fraction: f32 = self.rng.random_range(0.68..0.96);
            let is_last_lot = row_end_m - lot_start_m < frontage_m + MIN_FRONTAGE_M;
            let lot_end_m = if is_last_lot { row_end_m } else { lot_start_m + frontage_m };
            let footprint = row
                .clip_to(lot_boundary.with_offset(lot_start_m + SIDE_SETBACK_M))
                .clip_to(lot_boundary.with_offset(lot_end_m - SIDE_SETBACK_M).with_opposite_normal())
                .clip_to(front_line.with_offset(front_setback_m))
                .clip_to(front_line.with_offset(depth_m * depth_fraction).with_opposite_normal());
            if footprint.compute_distance_range(front_line).min_m < MAX_FRONT_SETBACK_M
                && footprint.compute_area_m2() > MIN_FOOTPRINT_AREA_M2
                && !self.rng.random_bool(self.parameters.vacancy_probability)
            {
                self.add_building(&footprint, side);
            }
            lot_start_m = lot_end_m;
        }
    }

    /// Adds a building with `footprint`, and its entrance on the street along `side`.
    fn add_building(&mut self, footprint: &Block, side: Side) {
        // Whole centimetres keep recording files small.
        let round_to_cm = |point: Vec2| (point * 100.0).round() / 100.0;
        let centroid = round_to_cm(footprint.compute_centroid());
        let entrance =
            self.find_or_add_node(side.street_index, side.find_nearest_point(centroid), ENTRANCE_SNAP_DISTANCE_M);
        self.geometry.buildings.push(Building {
            position_m: centroid,
            ground_area_m2: footprint.compute_area_m2().round(),
            entrances: vec![entrance],
            outline_m: footprint.iter_sides().map(|wall| round_to_cm(wall.start)).collect(),
        });
    }

    /// Adds a road between each two consecutive nodes of each street, and returns the complete geometry.
    fn into_streets(mut self) -> Streets {
        let Streets { nodes, roads, .. } = &mut self.geometry;
        for street in &mut self.streets {
            let origin = nodes[street.nodes[0]];
            street.nodes.sort_by(|&a, &b| nodes[a].distance(origin).total_cmp(&nodes[b].distance(origin)));
            for &[start, end] in street.nodes.array_windows() {
                let length_mm = round_to_mm(nodes[start].distance(nodes[end]));
                roads.push(Road::new([start, end], length_mm, round_to_mm(street.width_m), 1));
            }
        }
        self.geometry
    }
}
