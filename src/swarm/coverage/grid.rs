//! The grid of ground cells, and the precomputed discs of cells that a MAV covers.

use itertools::iproduct;

use super::{
    axis::{GridAxis, Phases, split_into_words},
    cell_values::CellValues,
    shape_stack::ShapeStack,
};
use crate::{
    error::InputError,
    swarm::{geometry::Geometry, settings::Mission, units::Ticks},
};

const MAX_CELLS_PER_SIDE: usize = 4096;
const MAX_DISC_RADIUS_CELLS: usize = 256;
/// The limit of the cell count multiplied by `ground.patrol`.
const MAX_PATROL_CELL_COUNT: usize = 1 << 24;
/// The number of words in the widest vector. All padding is a multiple of it.
pub(super) const MAX_VECTOR_WORDS: usize = 8;
/// The zero words around each strip of a disc: one vector before it, and enough after it to fill the last vector.
pub(super) const DISC_PADDING_WORDS: usize = 3 * MAX_VECTOR_WORDS;
/// The height of the paper scene's disc. Smaller discs are padded to it, so that they use the same specialised code.
pub(super) const MIN_DISC_ROW_COUNT: usize = 21;

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error(
        "trial.cell: the arena would be {column_count} by {row_count} cells, and the limit is {MAX_CELLS_PER_SIDE} a \
         side; use larger cells"
    )]
    TooManyCells { column_count: usize, row_count: usize },
    #[error(
        "trial.cell: mav.surveillance_range would be {radius_cells} cells, and the limit is {MAX_DISC_RADIUS_CELLS}; \
         use larger cells"
    )]
    DiscTooLarge { radius_cells: usize },
    #[error(
        "ground.patrol: {sample_count} samples of {cell_count} cells exceed the limit of {MAX_PATROL_CELL_COUNT}; use a \
         larger trial.cell"
    )]
    PatrolHistoryTooLarge { sample_count: usize, cell_count: usize },
    #[error("ground: the total value of all cells is 0; raise ground.value ({base_value}), or add a zone")]
    ZeroTotalValue { base_value: u32 },
}

impl InputError for GridError {}

/// The cells of an arena with their values, and the disc that a MAV covers from each phase of a cell.
#[derive(Clone, Debug)]
pub struct CoverageGrid {
    pub x: GridAxis,
    pub y: GridAxis,
    pub(super) phases: Phases,
    pub(super) strip_count: usize,
    /// Includes padding for discs that extend beyond the north and south walls.
    pub(super) words_per_strip: usize,
    pub(super) cell_values: CellValues,
    /// `ground.patrol`: the number of samples after which a covered cell has regained its full value.
    pub(super) patrol_sample_count: usize,
    pub(super) disc_strip_count: usize,
    pub(super) disc_row_count: usize,
    /// Indexed by y phase, x phase, strip and row. Each strip is padded, so that it can be read at any offset from a
    /// vector boundary.
    pub(super) discs: Vec<u64>,
}

impl CoverageGrid {
    pub(in crate::swarm) fn new(geometry: &Geometry, mission: &Mission) -> Result<Self, GridError> {
        let [x, y] = [geometry.width, geometry.height]
            .map(|length| GridAxis::new(length, mission.trial.cell, geometry.surveillance_range));
        let patrol_sample_count = mission.ground.patrol as usize;
        check_size_limits(x, y, patrol_sample_count)?;

        let strip_count = x.cell_count.div_ceil(64);
        let disc_row_count = y.disc_diameter_cells().max(MIN_DISC_ROW_COUNT);
        let words_per_strip = (y.cell_count + disc_row_count).next_multiple_of(MAX_VECTOR_WORDS) + MAX_VECTOR_WORDS;
        let locate_word = |strip: usize, row: usize| strip * words_per_strip + y.disc_radius_cells + row;
        let cell_values = CellValues::new(&ShapeStack::new(mission, x, y), strip_count * words_per_strip, locate_word);
        if cell_values.total_value() == 0 {
            return Err(GridError::ZeroTotalValue { base_value: mission.ground.value });
        }

        let mut grid = Self {
            x,
            y,
            phases: if geometry.has_symmetric_rounding { Phases::QuartersAndBoundaries } else { Phases::Quarters },
            strip_count,
            words_per_strip,
            cell_values,
            patrol_sample_count,
            disc_strip_count: x.disc_diameter_cells().div_ceil(64),
            disc_row_count,
            discs: Vec::new(),
        };
        grid.discs = grid.rasterise_discs(geometry.surveillance_range);
        Ok(grid)
    }

    /// For each pair of phases, the cells whose centres are within `radius` of a MAV.
    fn rasterise_discs(&self, radius: Ticks) -> Vec<u64> {
        let words_per_disc_strip = self.disc_row_count + DISC_PADDING_WORDS;
        let words_per_disc = self.disc_strip_count * words_per_disc_strip;
        let mut discs = vec![0; self.phases.count().pow(2) * words_per_disc];
        let (squared_radius, centre_column) = (f64::from(radius).powi(2), self.x.disc_radius_cells);
        let [x_squares_by_phase, y_squares_by_phase] =
            [self.x, self.y].map(|axis| axis.tabulate_squared_distances(self.phases));
        let phase_pairs = iproduct!(&y_squares_by_phase, &x_squares_by_phase);
        for (disc, (y_squares, x_squares)) in discs.chunks_mut(words_per_disc).zip(phase_pairs) {
            // The distances decrease up to the MAV's column, and increase after it.
            let (western_squares, eastern_squares) = x_squares.split_at(centre_column);
            for (row, y_square) in y_squares.iter().enumerate() {
                let is_covered = |x_square: &f64| x_square + y_square <= squared_radius;
                let start_column = western_squares.partition_point(|x_square| !is_covered(x_square));
                let end_column = centre_column + eastern_squares.partition_point(is_covered);
                for (strip, bits) in split_into_words(start_column..end_column) {
                    disc[strip * words_per_disc_strip + MAX_VECTOR_WORDS + row] = bits;
                }
            }
        }
        discs
    }

    /// Whether there is a position from which a MAV covers at least one cell.
    pub fn can_cover_any_cell(&self) -> bool {
        self.discs.iter().any(|&word| word != 0)
    }

    /// The approximate number of words that one sample of one trial with `mav_count` MAVs processes.
    pub fn estimate_sample_cost(&self, mav_count: usize) -> usize {
        mav_count * (self.disc_strip_count + 1) * self.disc_row_count
            + 4 * self.words_per_layer() * self.patrol_sample_count
    }

    /// The sum of the values of all cells.
    pub fn total_value(&self) -> u64 {
        self.cell_values.total_value()
    }

    /// The fraction of the total value that is in the most valuable `area_fraction` of the cells.
    pub fn compute_max_value_fraction(&self, area_fraction: f64) -> f64 {
        let cell_count = area_fraction * (self.x.cell_count * self.y.cell_count) as f64;
        self.cell_values.sum_highest_values(cell_count) / self.total_value() as f64
    }

    pub(super) fn words_per_layer(&self) -> usize {
        self.strip_count * self.words_per_strip
    }
}

/// Rejects a grid that would use too much memory.
fn check_size_limits(x: GridAxis, y: GridAxis, patrol_sample_count: usize) -> Result<(), GridError> {
    if x.cell_count.max(y.cell_count) > MAX_CELLS_PER_SIDE {
        return Err(GridError::TooManyCells { column_count: x.cell_count, row_count: y.cell_count });
    }
    let radius_cells = x.disc_radius_cells.max(y.disc_radius_cells);
    if radius_cells > MAX_DISC_RADIUS_CELLS {
        return Err(GridError::DiscTooLarge { radius_cells });
    }
    let cell_count = x.cell_count * y.cell_count;
    if patrol_sample_count > 1 && cell_count * patrol_sample_count > MAX_PATROL_CELL_COUNT {
        return Err(GridError::PatrolHistoryTooLarge { sample_count: patrol_sample_count, cell_count });
    }
    Ok(())
}
