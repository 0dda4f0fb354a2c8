//! Marking the cells that MAVs cover, and summing their values.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    axis::Phases,
    grid::{CoverageGrid, DISC_PADDING_WORDS, MAX_VECTOR_WORDS, MIN_DISC_ROW_COUNT},
};
use crate::swarm::units::TickPoint;

/// The disc of ground that one MAV covers.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// The layer of the [`CoverageBitmap`] that belongs to the MAV's trial.
    pub layer: u32,
    /// The MAV's position, which must be inside the arena.
    pub centre: TickPoint,
}

/// One layer of covered cells for each of several trials. Alternating between layers keeps each footprint from
/// stalling on the stores of the previous one.
pub struct CoverageBitmap<'a, S: Simd> {
    simd: S,
    grid: &'a CoverageGrid,
    /// The words, indexed by layer, strip and row.
    pub(super) vectors: Vec<S::u64s>,
}

impl<'a, S: Simd> CoverageBitmap<'a, S> {
    const WORDS_PER_VECTOR: usize = S::u64s::LEN;

    #[inline(always)]
    pub fn new(simd: S, grid: &'a CoverageGrid, layer_count: usize) -> Self {
        let vector_count = layer_count * grid.words_per_layer() / Self::WORDS_PER_VECTOR;
        Self { simd, grid, vectors: vec![S::u64s::splat(simd, 0); vector_count] }
    }

    /// Marks the cells that `footprints` cover.
    #[inline(never)]
    pub fn mark_footprints(&mut self, footprints: &[Footprint]) {
        // Constant sizes let the compiler unroll the loops in the common cases.
        self.simd.vectorize(
            #[inline(always)]
            || match (self.grid.strip_count, self.grid.disc_strip_count, self.grid.disc_row_count, self.grid.phases) {
                (1, 1, MIN_DISC_ROW_COUNT, Phases::Quarters) => {
                    self.mark_with_sizes(footprints, 1, 1, MIN_DISC_ROW_COUNT, Phases::Quarters)
                }
                (strip_count, 1, MIN_DISC_ROW_COUNT, Phases::Quarters) => {
                    self.mark_with_sizes(footprints, strip_count, 1, MIN_DISC_ROW_COUNT, Phases::Quarters)
                }
                (strip_count, disc_strip_count, disc_row_count, phases) => {
                    self.mark_with_sizes(footprints, strip_count, disc_strip_count, disc_row_count, phases)
                }
            },
        );
    }

    /// The parameters after `footprints` must equal the fields of `self.grid` with the same names.
    #[inline(always)]
    fn mark_with_sizes(
        &mut self,
        footprints: &[Footprint],
        strip_count: usize,
        disc_strip_count: usize,
        disc_row_count: usize,
        phases: Phases,
    ) {
        let CoverageGrid { x, y, words_per_strip, .. } = *self.grid;
        let (simd, discs, vectors) = (self.simd, &self.grid.discs[..], &mut self.vectors[..]);
        let words_per_disc_strip = disc_row_count + DISC_PADDING_WORDS;
        // Only aligned vectors are written, because overlapping unaligned stores would stall the next load.
        let vector_count = (disc_row_count + Self::WORDS_PER_VECTOR - 1).div_ceil(Self::WORDS_PER_VECTOR);
        for footprint in footprints {
            let (column, x_phase) = x.locate_coordinate(footprint.centre.x, phases);
            let (row, y_phase) = y.locate_coordinate(footprint.centre.y, phases);
            let west_column = column as isize - x.disc_radius_cells as isize;
            for disc_strip in 0..disc_strip_count {
                let first_word =
                    ((y_phase * phases.count() + x_phase) * disc_strip_count + disc_strip) * words_per_disc_strip;
                let disc = &discs[first_word + MAX_VECTOR_WORDS - row % Self::WORDS_PER_VECTOR..]
                    [..vector_count * Self::WORDS_PER_VECTOR];
                let first_column = west_column + 64 * disc_strip as isize;
                let last_column = (first_column + 63).min(west_column + x.disc_diameter_cells() as isize - 1);
                let overlapped_strips = if (strip_count, disc_strip_count) == (1, 1) {
                    0..1
                } else {
                    (first_column >> 6).max(0)..((last_column >> 6) + 1).min(strip_count as isize)
                };
                for strip in overlapped_strips {
                    let shift = first_column - 64 * strip;
                    let left_shift = S::u64s::splat(simd, shift.max(0) as u64);
                    let right_shift = S::u64s::splat(simd, (-shift).max(0) as u64);
                    let word_index = (footprint.layer as usize * strip_count + strip as usize) * words_per_strip + row;
                    let target = &mut vectors[word_index / Self::WORDS_PER_VECTOR..][..vector_count];
                    #[expect(
                        clippy::chunks_exact_to_as_chunks,
                        reason = "`as_chunks` cannot take an associated constant"
                    )]
                    for (marked, words) in target.iter_mut().zip(disc.chunks_exact(Self::WORDS_PER_VECTOR)) {
                        *marked |= (S::u64s::from_slice(simd, words) << left_shift) >> right_shift;
                    }
                }
            }
        }
    }

    /// The indices of `layer` in `self.vectors`.
    fn get_layer_range(&self, layer: usize) -> Range<usize> {
        let length = self.grid.words_per_layer() / Self::WORDS_PER_VECTOR;
        layer * length..(layer + 1) * length
    }

    /// Returns the sum of the values of the cells marked in `layer`, and clears the layer.
    #[inline(always)]
    pub fn take_marked_value(&mut self, layer: usize) -> u32 {
        let range = self.get_layer_range(layer);
        self.grid.cell_values.take_value::<S>(self.simd, &mut self.vectors[range])
    }

    /// One trial's initial state for [`Self::collect_patrol_bonus`]. Empty if `ground.patrol` is 1.
    pub fn create_patrol_history(&self) -> Vec<S::u64s> {
        let layer_count = self.grid.patrol_sample_count.saturating_sub(1);
        vec![S::u64s::splat(self.simd, 0); layer_count * self.get_layer_range(0).len()]
    }

    /// Returns the value of each cell marked in `layer`, multiplied by the number of consecutive previous samples that
    /// missed it, up to `ground.patrol` − 1. Then adds this sample to `history`, whose layer `n` has the cells that the
    /// last `n` + 1 samples missed.
    #[inline(always)]
    pub fn collect_patrol_bonus(&self, layer: usize, history: &mut [S::u64s]) -> u64 {
        let marked = &self.vectors[self.get_layer_range(layer)];
        let (mut bonus, mut history_layers) = (0, history.chunks_exact_mut(marked.len()).rev().peekable());
        while let Some(history_layer) = history_layers.next() {
            for (missed, marked) in history_layer.iter_mut().zip(marked) {
                *missed &= *marked;
            }
            bonus += u64::from(self.grid.cell_values.take_value::<S>(self.simd, history_layer));
            let newer_layer = history_layers.peek();
            for (index, (missed, marked)) in history_layer.iter_mut().zip(marked).enumerate() {
                *missed = newer_layer.map_or(!*marked, |newer_layer| newer_layer[index] & !*marked);
            }
        }
        bonus
    }
}
