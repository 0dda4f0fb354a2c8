//! The zones and obstacles that contain the centre of each ground cell.

use std::ops::Range;

use super::axis::GridAxis;
use crate::swarm::{region::Region, settings::Mission};

/// A mission's zones followed by its obstacles. Where they overlap, the last one determines the value of a cell. A
/// *shape mask* is a set of them, with bit `i` for shape `i`.
pub struct ShapeStack {
    x: GridAxis,
    y: GridAxis,
    /// Each shape's region and cell value.
    shapes: Vec<(Region, u32)>,
    /// The value of a cell outside all shapes.
    base_value: u32,
}

impl ShapeStack {
    pub fn new(mission: &Mission, x: GridAxis, y: GridAxis) -> Self {
        let zones = mission.ground.zones.iter().map(|zone| (Region::from(&zone.area), zone.value));
        let obstacles = mission.arena.obstacles.iter().map(|shape| (Region::from(shape), 0));
        Self { x, y, shapes: zones.chain(obstacles).collect(), base_value: mission.ground.value }
    }

    /// The value of a cell that is inside the shapes of `shape_mask`.
    pub fn get_value(&self, shape_mask: u128) -> u32 {
        shape_mask.highest_one().map_or(self.base_value, |top_index| self.shapes[top_index as usize].1)
    }

    /// Calls `visit` with the row, the columns and the shape mask of each run of cells that are inside the same shapes.
    /// A shape contains the cells whose centres are less than one tick from its region.
    pub fn for_each_run(&self, mut visit: impl FnMut(usize, Range<usize>, u128)) {
        let mut edges: Vec<(usize, u128)> = Vec::new();
        for row in 0..self.y.cell_count {
            edges.clear();
            for (index, (Region { low, high, rounding }, _)) in self.shapes.iter().enumerate() {
                let (gap_ticks, limit_ticks) = (self.y.measure_gap_ticks(row, low.y, high.y), f64::from(rounding + 1));
                if gap_ticks < limit_ticks {
                    let half_chord_ticks = (limit_ticks * limit_ticks - gap_ticks * gap_ticks).sqrt();
                    let columns = self.x.find_cells_near(low.x, high.x, half_chord_ticks);
                    if !columns.is_empty() {
                        edges.extend([columns.start, columns.end].map(|column| (column, 1 << index)));
                    }
                }
            }
            edges.push((self.x.cell_count, 0));
            edges.sort_unstable_by_key(|&(column, _)| column);
            let (mut start, mut shape_mask) = (0, 0);
            for &(end, shape_bit) in &edges {
                if start < end {
                    visit(row, start..end, shape_mask);
                }
                (start, shape_mask) = (end, shape_mask ^ shape_bit);
            }
        }
    }
}
