//! The covered cells at one instant, for drawing.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    bitmap::{CoverageBitmap, Footprint},
    grid::CoverageGrid,
};
use crate::swarm::units::TickPoint;

/// The ground cells that a swarm covers at one instant.
#[derive(Clone, Debug)]
pub struct CoverageMap {
    /// The number of cells from west to east.
    pub column_count: usize,
    /// The number of cells from south to north.
    pub row_count: usize,
    coverage: f64,
    /// Indexed by strip and row.
    words: Vec<u64>,
    /// The number of padding words before row 0 of each strip.
    row_offset: usize,
    words_per_strip: usize,
}

impl CoverageMap {
    /// The cells of `grid` that MAVs at `positions` cover. The positions must be inside the arena.
    pub(in crate::swarm) fn new(grid: &CoverageGrid, level: Level, positions: impl Iterator<Item = TickPoint>) -> Self {
        let footprints: Vec<Footprint> = positions.map(|centre| Footprint { layer: 0, centre }).collect();
        dispatch!(level, simd => {
            let mut bitmap = CoverageBitmap::new(simd, grid, 1);
            bitmap.mark_footprints(&footprints);
            let words = bitmap.vectors.iter().flat_map(|vector| vector.as_slice());
            let words = words.zip(&grid.cell_values.arena_mask).map(|(word, mask)| word & mask).collect();
            Self {
                column_count: grid.x.cell_count,
                row_count: grid.y.cell_count,
                coverage: f64::from(bitmap.take_marked_value(0)) / grid.total_value() as f64,
                words,
                row_offset: grid.y.disc_radius_cells,
                words_per_strip: grid.words_per_strip,
            }
        })
    }

    /// The covered fraction of the ground's total value.
    pub fn coverage(&self) -> f64 {
        self.coverage
    }

    /// The covered cells, as pairs of a row and a range of columns. No two ranges overlap.
    pub fn iter_covered_runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let mut remaining_bits = word;
            std::iter::from_fn(move || {
                let start = remaining_bits.lowest_one()?;
                let end = start + (remaining_bits >> start).trailing_ones();
                remaining_bits &= u64::MAX.unbounded_shl(end);
                let row = index % self.words_per_strip - self.row_offset;
                let first_column = index / self.words_per_strip * 64;
                Some((row, first_column + start as usize..first_column + end as usize))
            })
        })
    }
}
