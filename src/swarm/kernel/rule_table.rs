//! Matching rules, and breaking the tie between the rules that match best.
//!
//! A rule set is compiled once into a table that has the actions of the best-matching rules for each of the 256
//! readings. In each step, [`RuleMatcher::break_tie`] selects one of them with a random draw.

use fearless_simd::prelude::*;

use super::lanes::{MAX_LANE_COUNT, ShuffleTable, iter_set_bits, multiply_high};
use crate::swarm::rules::{Rule, RuleSet};

const READING_COUNT: usize = 256;
const ACTION_COUNT: usize = 16;
/// The largest number of tied rules whose action codes fit a [`TableEntry`].
const MAX_INLINE_TIE_SIZE: u16 = 7;

/// The best matches for one reading, as eight nibbles. The low seven have the action codes of the tied rules in
/// ascending order, and the highest has their count. Without a matching rule the action code is 0, which is to hover
/// without turning.
type TableEntry = [u16; 2];

/// The compiled rule sets of one role in the lanes of a batch.
pub struct RuleTables<S: Simd> {
    /// The tables, concatenated. Each has one entry for each reading.
    entries: Vec<TableEntry>,
    /// The index in `entries` of each lane's table.
    table_offsets: S::u16s,
    /// One for each table.
    large_ties: Vec<LargeTieTable>,
}

/// The ties of more than [`MAX_INLINE_TIE_SIZE`] rules: by action code and reading, the number of tied rules with that
/// code or a higher one. Empty if the rule set has no such tie.
#[derive(Default)]
struct LargeTieTable(Vec<[u16; READING_COUNT]>);

impl<S: Simd> RuleTables<S> {
    /// Compiles `rules_by_lane`. Adjacent lanes with clones of one rule set share a table.
    #[inline(always)]
    pub fn new<'a>(simd: S, rules_by_lane: impl Iterator<Item = &'a RuleSet>, match_threshold: u32) -> Self {
        let (mut distinct_rules, mut offsets) = (Vec::<&RuleSet>::with_capacity(MAX_LANE_COUNT), [0; MAX_LANE_COUNT]);
        for (rules, offset) in rules_by_lane.zip(&mut offsets) {
            if distinct_rules.last().is_none_or(|previous| !previous.is_clone_of(rules)) {
                distinct_rules.push(rules);
            }
            *offset = ((distinct_rules.len() - 1) * READING_COUNT) as u16;
        }
        let mut entries = vec![[0; 2]; distinct_rules.len() * READING_COUNT];
        let mut large_ties = Vec::with_capacity(distinct_rules.len());
        for (rules, table) in distinct_rules.into_iter().zip(entries.as_chunks_mut().0) {
            large_ties.push(Self::compile_table(simd, rules, match_threshold, table));
        }
        Self { entries, table_offsets: S::u16s::from_slice(simd, &offsets[..S::u16s::LEN]), large_ties }
    }

    /// Fills `table` with the best matches of `rules`. Here each lane holds a reading, not a trial.
    #[inline(always)]
    fn compile_table(
        simd: S,
        rules: &[Rule],
        match_threshold: u32,
        table: &mut [TableEntry; READING_COUNT],
    ) -> LargeTieTable {
        let lane_count = S::u16s::LEN;
        let mut sorted_rules = rules.to_vec();
        sorted_rules.sort_unstable_by_key(|rule| std::cmp::Reverse(rule.action_code()));
        let mut large_ties = LargeTieTable::default();
        let zero = S::u16s::splat(simd, 0);

        for first_reading in (0..READING_COUNT).step_by(lane_count) {
            let readings = S::u16s::from_fn(simd, |lane| lane as u16) + first_reading as u16;
            let mut min_mismatches = S::u16s::splat(simd, (Rule::SONARS as u32 - match_threshold) as u16);
            for &rule in &sorted_rules {
                min_mismatches = min_mismatches.min(count_mismatches::<S>(rule, readings));
            }

            let (mut low, mut high, mut tie_size, mut max_action_code) = (zero, zero, zero, zero);
            for &rule in &sorted_rules {
                let is_tied = count_mismatches::<S>(rule, readings).simd_eq(min_mismatches);
                let action_code = u16::from(rule.action_code());
                high = is_tied.select(high << 4 | low >> 12, high);
                low = is_tied.select(low << 4 | action_code, low);
                tie_size = is_tied.select(tie_size + 1, tie_size);
                max_action_code = is_tied.select(max_action_code.max(action_code), max_action_code);
            }
            // Duplicate rules are common. If all tied rules have the same action, size 0 selects the lowest nibble.
            tie_size = max_action_code.simd_eq(low & 15).select(zero, tie_size);
            if tie_size.simd_gt(MAX_INLINE_TIE_SIZE).any_true() {
                large_ties.count_tied_rules::<S>(&sorted_rules, first_reading, readings, min_mismatches);
            }

            let (first_half, second_half) = low.interleave(high & 0x0FFF | tie_size.min(MAX_INLINE_TIE_SIZE + 1) << 12);
            let entries = table[first_reading..][..lane_count].as_flattened_mut();
            first_half.store_slice(&mut entries[..lane_count]);
            second_half.store_slice(&mut entries[lane_count..]);
        }
        large_ties
    }
}

impl LargeTieTable {
    /// Fills in the counts for `readings`, which start at `first_reading`. `sorted_rules` are in descending order of
    /// action code, and a rule is tied if it has `min_mismatches`.
    #[inline(always)]
    fn count_tied_rules<S: Simd>(
        &mut self,
        sorted_rules: &[Rule],
        first_reading: usize,
        readings: S::u16s,
        min_mismatches: S::u16s,
    ) {
        self.0.resize(ACTION_COUNT, [0; READING_COUNT]);
        let mut count = S::u16s::splat(readings.token(), 0);
        let mut rules = sorted_rules.iter().peekable();
        for (action_code, counts) in self.0.iter_mut().enumerate().rev() {
            while let Some(&rule) = rules.next_if(|rule| usize::from(rule.action_code()) == action_code) {
                count = count_mismatches::<S>(rule, readings).simd_eq(min_mismatches).select(count + 1, count);
            }
            count.store_slice(&mut counts[first_reading..][..S::u16s::LEN]);
        }
    }

    /// [`RuleMatcher::break_tie`] for one lane. The low byte of `entry_index` is the reading.
    #[inline(always)]
    fn break_large_tie(&self, entry_index: u16, draw: u16) -> u16 {
        let reading = usize::from(entry_index as u8);
        let counts = &self.0[..ACTION_COUNT];
        let tie_size = counts[0][reading];
        let rank_from_end = tie_size - ((u32::from(draw) * u32::from(tie_size)) >> 16) as u16;
        // A binary search for the highest action code whose count includes that rank.
        let includes_rank = |code: usize| counts[code][reading] >= rank_from_end;
        [8, 4, 2, 1].into_iter().fold(0, |code, stride| code + stride * usize::from(includes_rank(code + stride)))
            as u16
    }
}

/// The number of condition genes of `rule` that disagree with each of `readings`.
#[inline(always)]
fn count_mismatches<S: Simd>(rule: Rule, readings: S::u16s) -> S::u16s {
    let differing_bits = (readings ^ u16::from(rule.condition_bits())) & u16::from(rule.specified_mask());
    differing_bits.bitcast::<S::u8s>().count_ones().bitcast()
}

/// One slot's reading in every lane, and the rules that match it best.
pub struct RuleMatcher<'a, S: Simd> {
    tables: &'a RuleTables<S>,
    /// Indices into `tables.entries`: the offset of the lane's table plus its reading.
    entry_indices: S::u16s,
    best_matches: [TableEntry; MAX_LANE_COUNT],
}

impl<'a, S: Simd> RuleMatcher<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, tables: &'a RuleTables<S>) -> Self {
        Self { tables, entry_indices: S::u16s::splat(simd, 0), best_matches: [[0; 2]; MAX_LANE_COUNT] }
    }

    #[inline(always)]
    pub fn reading(&self) -> S::u16s {
        self.entry_indices & 0xFF
    }

    #[inline(always)]
    pub fn set_reading(&mut self, reading: S::u16s) {
        self.entry_indices = reading | self.tables.table_offsets;
    }

    /// Loads the table entry for each lane's reading. This is separate from [`Self::break_tie`], whose wide loads would
    /// otherwise stall on these narrow stores.
    #[inline(always)]
    pub fn load_best_matches(&mut self) {
        let (entries, indices) = (&self.tables.entries[..], self.entry_indices.as_slice());

        for lane in 0..S::u16s::LEN {
            self.best_matches[lane] = entries[usize::from(indices[lane])];
        }
    }

    /// Breaks the tie between the rules that match best, uniformly at random. Of `n` tied rules, sorted by action, the
    /// one at index `draw × n / 2¹⁶` wins, so each rule, not each action, has the same probability.
    ///
    /// Returns the winner's action code in the lanes of `is_alive`, and 0 in the others.
    #[inline(always)]
    pub fn break_tie(&self, simd: S, draw: S::u16s, is_alive: S::mask16s) -> S::u16s {
        let (first_half, second_half) = self.best_matches[..S::u16s::LEN].as_flattened().split_at(S::u16s::LEN);
        let (low, high) = S::u16s::from_slice(simd, first_half).deinterleave(S::u16s::from_slice(simd, second_half));
        let tie_size = high >> 12;
        let winner_index = multiply_high::<S>(draw, tie_size);
        // Each factor shifts the winner's nibble to the top of its word.
        let factors = ShuffleTable::new(simd, [4096, 256, 16, 1, 4096, 256, 16, 1]);
        let mut action_code = (winner_index.simd_lt(4).select(low, high) * factors.look_up(winner_index)) >> 12;

        let is_large_tie = tie_size.simd_gt(MAX_INLINE_TIE_SIZE) & is_alive;
        if is_large_tie.any_true() {
            let (mut action_codes, draws) = (action_code.to_array(), draw.to_array());
            for lane in iter_set_bits(is_large_tie.to_bitmask()) {
                let table = &self.tables.large_ties[usize::from(self.entry_indices[lane]) / READING_COUNT];
                action_codes.as_mut()[lane] = table.break_large_tie(self.entry_indices[lane], draws.as_ref()[lane]);
            }
            action_code = S::u16s::load_array(simd, action_codes);
        }
        is_alive.select(action_code, S::u16s::splat(simd, 0))
    }
}
