//! The value of each ground cell, stored as one bit plane for each binary digit.

use fearless_simd::prelude::*;

use super::{axis::split_into_words, shape_stack::ShapeStack};
use crate::swarm::shape::Zone;

/// Every plane has the layout of one layer of a `CoverageBitmap`, and is 0 in the padding.
#[derive(Clone, Debug)]
pub(super) struct CellValues {
    /// The bits that are cells of the arena.
    pub arena_mask: Vec<u64>,
    /// Only those in which at least one bit is set.
    planes: Vec<BitPlane>,
    /// The number of cells with each value.
    histogram: [u64; Zone::MAX_VALUE as usize + 1],
}

/// The cells in whose value bit `bit_index` is set.
#[derive(Clone, Debug)]
struct BitPlane {
    bit_index: u32,
    words: Vec<u64>,
}

impl CellValues {
    /// A plane has `word_count` words, and `locate_word` gives the index of the word for a strip and a row.
    pub fn new(shapes: &ShapeStack, word_count: usize, locate_word: impl Fn(usize, usize) -> usize) -> Self {
        let (mut arena_mask, mut histogram) = (vec![0u64; word_count], [0; Zone::MAX_VALUE as usize + 1]);
        let create_plane = |bit_index: u32| BitPlane { bit_index, words: vec![0; word_count] };
        let mut planes: Vec<BitPlane> = (0..Zone::MAX_VALUE.bit_width()).map(create_plane).collect();
        shapes.for_each_run(|row, columns, shape_mask| {
            let value = shapes.get_value(shape_mask);
            histogram[value as usize] += columns.len() as u64;
            for (strip, bits) in split_into_words(columns) {
                let word_index = locate_word(strip, row);
                arena_mask[word_index] |= bits;
                for plane in planes.iter_mut().filter(|plane| value >> plane.bit_index & 1 == 1) {
                    plane.words[word_index] |= bits;
                }
            }
        });
        planes.retain(|plane| plane.words.iter().any(|&word| word != 0));
        Self { arena_mask, planes, histogram }
    }

    /// The sum of the values of all cells.
    pub fn total_value(&self) -> u64 {
        (0..).zip(self.histogram).map(|(value, cell_count)| value * cell_count).sum()
    }

    /// The sum of the values of the `cell_count` most valuable cells.
    pub fn sum_highest_values(&self, cell_count: f64) -> f64 {
        let (mut sum, mut remaining_count) = (0.0, cell_count);
        for (value, &available_count) in self.histogram.iter().enumerate().rev() {
            let used_count = remaining_count.min(available_count as f64);
            remaining_count -= used_count;
            sum += used_count * value as f64;
        }
        sum
    }

    /// Returns the sum of the values of the cells that are set in `marked`, and clears `marked`.
    #[inline(always)]
    pub fn take_value<S: Simd>(&self, simd: S, marked: &mut [S::u64s]) -> u32 {
        let (zero, mut value) = (S::u64s::splat(simd, 0), 0);
        let [other_planes @ .., last_plane] = &self.planes[..] else { return 0 };
        for plane in other_planes {
            value += sum_plane::<S>(plane, marked, |marked| marked);
        }
        value + sum_plane::<S>(last_plane, marked, |_| zero)
    }
}

/// The contribution of `plane` to the value of the `marked` cells. Each vector of `marked` is then replaced by the
/// result of `update`.
#[inline(always)]
fn sum_plane<S: Simd>(plane: &BitPlane, marked: &mut [S::u64s], update: impl Fn(S::u64s) -> S::u64s) -> u32 {
    let simd = marked[0].token();
    let mut count = S::u64s::splat(simd, 0);
    for (marked, words) in marked.iter_mut().zip(plane.words.chunks_exact(S::u64s::LEN)) {
        count += (*marked & S::u64s::from_slice(simd, words)).count_ones();
        *marked = update(*marked);
    }
    (count.reduce_sum() as u32) << plane.bit_index
}
