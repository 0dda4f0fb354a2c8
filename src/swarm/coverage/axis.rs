//! The division of one side of the arena into cells.

use std::ops::Range;

use crate::swarm::units::{TICKS_PER_UNIT, Ticks};

const QUARTERS_PER_CELL: usize = 4;
/// With this many fraction bits, multiplying by a reciprocal divides exactly in the largest arena.
const RECIPROCAL_BITS: u32 = 44;

/// The *phases* are the positions within a cell, along one axis, to which a MAV is rounded for coverage.
#[derive(Clone, Copy, Debug)]
pub enum Phases {
    /// The centre of each quarter. A position on the boundary of two quarters belongs to the higher one.
    Quarters,
    /// The boundary and the centre of each quarter, alternating. A position on a boundary is not rounded.
    QuartersAndBoundaries,
}

impl Phases {
    #[inline(always)]
    pub fn count(self) -> usize {
        match self {
            Self::Quarters => QUARTERS_PER_CELL,
            Self::QuartersAndBoundaries => 2 * QUARTERS_PER_CELL,
        }
    }

    /// The position of `phase`, as a fraction of a cell.
    fn to_fraction(self, phase: usize) -> f64 {
        match self {
            Self::Quarters => (phase as f64 + 0.5) / self.count() as f64,
            Self::QuartersAndBoundaries => phase as f64 / self.count() as f64,
        }
    }
}

/// One side of the arena, divided into equal cells.
#[derive(Clone, Copy, Debug)]
pub struct GridAxis {
    length: Ticks,
    pub cell_count: usize,
    pub cell_size_ticks: f64,
    /// The number of cells by which a disc can extend beyond the cell that contains its centre.
    pub disc_radius_cells: usize,
    /// A fixed-point number with [`RECIPROCAL_BITS`] fraction bits.
    quarters_per_tick: u64,
}

impl GridAxis {
    /// Divides `length` into the whole number of cells whose size is nearest to `cell_size_units`.
    pub fn new(length: Ticks, cell_size_units: f64, disc_radius: Ticks) -> Self {
        let cell_count = ((f64::from(length) / (cell_size_units * f64::from(TICKS_PER_UNIT))).round() as usize).max(1);
        let cell_size_ticks = f64::from(length) / cell_count as f64;
        Self {
            length,
            cell_count,
            cell_size_ticks,
            disc_radius_cells: ((f64::from(disc_radius) / cell_size_ticks + 0.5) as usize).min(cell_count - 1),
            quarters_per_tick: (((cell_count * QUARTERS_PER_CELL) as u64) << RECIPROCAL_BITS).div_ceil(length as u64),
        }
    }

    /// The cell and the phase of `coordinate`, which must be inside the arena.
    #[inline(always)]
    pub(super) fn locate_coordinate(&self, coordinate: Ticks, phases: Phases) -> (usize, usize) {
        let quarters = (coordinate as u64 * self.quarters_per_tick) >> RECIPROCAL_BITS;
        let (cell, quarter) = (quarters as usize / QUARTERS_PER_CELL, quarters as usize % QUARTERS_PER_CELL);
        match phases {
            Phases::Quarters => (cell, quarter),
            Phases::QuartersAndBoundaries => {
                let is_boundary =
                    quarters * self.length as u64 == coordinate as u64 * (self.cell_count * QUARTERS_PER_CELL) as u64;
                (cell, 2 * quarter + usize::from(!is_boundary))
            }
        }
    }

    pub fn disc_diameter_cells(&self) -> usize {
        2 * self.disc_radius_cells + 1
    }

    /// For each phase, the squared distance in ticks to the centre of each of a disc's cells.
    pub(super) fn tabulate_squared_distances(&self, phases: Phases) -> Vec<Vec<f64>> {
        let compute_squared_distance = |phase: usize, cell: usize| {
            let distance_cells = cell as f64 - self.disc_radius_cells as f64 + 0.5 - phases.to_fraction(phase);
            let distance_ticks = distance_cells * self.cell_size_ticks;
            distance_ticks * distance_ticks
        };
        let tabulate_phase =
            |phase: usize| (0..self.disc_diameter_cells()).map(|cell| compute_squared_distance(phase, cell)).collect();
        (0..phases.count()).map(tabulate_phase).collect()
    }

    /// Whether the centre of every cell is at a whole number of ticks.
    pub fn has_integer_centres(&self) -> bool {
        (self.length as usize).is_multiple_of(2 * self.cell_count)
    }

    /// The distance from the centre of `cell` to the interval from `low` to `high`.
    pub(super) fn measure_gap_ticks(&self, cell: usize, low: Ticks, high: Ticks) -> f64 {
        let (scale, scaled_centre) = (2 * self.cell_count as i64, (2 * cell as i64 + 1) * i64::from(self.length));
        let scaled_gap = (i64::from(low) * scale - scaled_centre).max(scaled_centre - i64::from(high) * scale).max(0);
        scaled_gap as f64 / scale as f64
    }

    /// The cells whose centres are less than `distance_ticks` from the interval from `low` to `high`. Each end is
    /// counted from its own wall, so a mirrored interval gives the mirrored cells.
    pub(super) fn find_cells_near(&self, low: Ticks, high: Ticks, distance_ticks: f64) -> Range<usize> {
        let count_cells_outside = |wall_distance: Ticks| {
            let gap_cells =
                (f64::from(wall_distance) - distance_ticks) * self.cell_count as f64 / f64::from(self.length);
            ((gap_cells + 0.5) as usize).min(self.cell_count)
        };
        count_cells_outside(low)..self.cell_count - count_cells_outside(self.length - high)
    }
}

/// The index and the bit mask of each 64-cell strip that `columns` overlaps.
pub(super) fn split_into_words(columns: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let mask_from = |column: usize, strip: usize| u64::MAX.unbounded_shl(column.saturating_sub(64 * strip) as u32);
    (columns.start / 64..columns.end.div_ceil(64))
        .map(move |strip| (strip, mask_from(columns.start, strip) & !mask_from(columns.end, strip)))
}
