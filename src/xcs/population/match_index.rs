//! Matching (GENERATE MATCH SET): the conditions are stored transposed, so that 512 are tested at once.

use fearless_simd::{Level, dispatch};

use crate::xcs::{Condition, Input};

const WORDS_PER_ROW: usize = 8;
const SLOTS_PER_BLOCK: usize = 64 * WORDS_PER_ROW;

/// A bit set over the slots of one block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SlotRow([u64; WORDS_PER_ROW]);

/// A bitmap index of the population's conditions and actions.
///
/// In each block, row `2 * i + v` marks the slots that do not match when input bit i has the value v. Row
/// `2 * bit_count + a` marks the slots whose action is a.
#[derive(Clone)]
pub struct MatchIndex {
    bit_count: usize,
    rows_per_block: usize,
    rows: Vec<SlotRow>,
    simd_level: Level,
}

impl MatchIndex {
    pub fn new(bit_count: usize, action_count: usize) -> Self {
        Self { bit_count, rows_per_block: 2 * bit_count + action_count, rows: Vec::new(), simd_level: Level::new() }
    }

    /// Adds `condition` and `action` at a vacant `slot`. A second call with the same arguments removes them.
    pub fn toggle_slot(&mut self, slot: usize, condition: &Condition, action: u8) {
        let first_row = slot / SLOTS_PER_BLOCK * self.rows_per_block;
        if first_row == self.rows.len() {
            self.rows.resize(first_row + self.rows_per_block, SlotRow::default());
        }
        let mut toggle_in_row =
            |row: usize| self.rows[first_row + row].0[slot % SLOTS_PER_BLOCK / 64] ^= 1 << (slot % 64);
        let mut remaining_bits = condition.care_mask;
        while remaining_bits != 0 {
            let bit_index = remaining_bits.trailing_zeros() as usize;
            toggle_in_row(2 * bit_index + usize::from(condition.value >> bit_index & 1 == 0));
            remaining_bits &= remaining_bits - 1;
        }
        toggle_in_row(2 * self.bit_count + usize::from(action));
    }

    /// Calls `visit` with each slot that matches `input`, in ascending order: the match set, or with `action_filter`
    /// the action set. Returns a bit mask of the actions in the whole match set.
    pub fn visit_matches(&self, input: Input, action_filter: Option<u8>, mut visit: impl FnMut(usize)) -> u32 {
        let mut input_rows = [0u8; Input::BITS as usize];
        for (bit_index, row) in input_rows[..self.bit_count].iter_mut().enumerate() {
            *row = 2 * bit_index as u8 + (input >> bit_index & 1) as u8;
        }
        let mut matched_actions = 0;
        dispatch!(self.simd_level, _ => {
            for (block_index, block) in self.rows.chunks_exact(self.rows_per_block).enumerate() {
                let mut mismatched = [0; WORDS_PER_ROW];
                for &row in &input_rows[..self.bit_count] {
                    mismatched = std::array::from_fn(|word| mismatched[word] | block[usize::from(row)].0[word]);
                }
                let mut selected = [0u64; WORDS_PER_ROW];
                for (action, action_row) in (0..).zip(&block[2 * self.bit_count..]) {
                    let matched: [u64; WORDS_PER_ROW] =
                        std::array::from_fn(|word| action_row.0[word] & !mismatched[word]);
                    matched_actions |= u32::from(matched != [0; WORDS_PER_ROW]) << action;
                    if action_filter.is_none_or(|filter| filter == action) {
                        selected = std::array::from_fn(|word| selected[word] | matched[word]);
                    }
                }
                for (word, mut slots) in selected.into_iter().enumerate() {
                    while slots != 0 {
                        visit(block_index * SLOTS_PER_BLOCK + word * 64 + slots.trailing_zeros() as usize);
                        slots &= slots - 1;
                    }
                }
            }
        });
        matched_actions
    }
}
