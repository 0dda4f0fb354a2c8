//! The random draws of a step: for breaking a tie between rules, for MAV failures and for sonar errors.

use fearless_simd::prelude::*;

use super::{
    lanes::{MAX_LANE_COUNT, iter_set_bits},
    regroup::MavIndices,
};
use crate::{
    Key,
    swarm::{probability::Probability, trial::Trial},
};

// Each purpose has its own stream of draws. Sonar `k` uses `FIRST_SONAR_STREAM + k`.
const TIE_BREAK_STREAM: u64 = 0;
const FAILURE_STREAM: u64 = 1;
const FIRST_SONAR_STREAM: u64 = 2;

/// A draw is a 16-bit hash of the trial's key, the step, the MAV's index and the stream. It has no state, so a trial
/// gets the same draws in any lane of any batch.
pub struct RandomDraws<'a, S: Simd> {
    trials: &'a [Trial<'a>],
    /// Bits 0 to 15 of each trial's key.
    key_low: S::u16s,
    /// Bits 16 to 31 of each trial's key.
    key_high: S::u16s,
    /// For each slot. Empty until the first regrouping, while each slot number equals its MAV's index.
    pub mav_indices: Vec<MavIndices>,
}

#[inline(always)]
fn compute_salt(step: u32, mav_index: u16, stream: u64) -> u64 {
    Key(u64::from(step)).child(u64::from(mav_index) | stream << 32).0
}

impl<'a, S: Simd> RandomDraws<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, trials: &'a [Trial]) -> Self {
        let get_key = |lane: usize| trials.get(lane).map_or(0, |trial| trial.key.0);
        Self {
            trials,
            key_low: S::u16s::from_fn(simd, |lane| get_key(lane) as u16),
            key_high: S::u16s::from_fn(simd, |lane| (get_key(lane) >> 16) as u16),
            mav_indices: Vec::new(),
        }
    }

    /// The draw with which the MAV in `slot` breaks a tie between rules after `step` steps.
    #[inline(always)]
    pub fn draw_tie_break(&self, step: u32, slot: usize) -> S::u16s {
        self.draw_uniform(step, slot, TIE_BREAK_STREAM)
    }

    /// The lanes in which the MAV in `slot` fails.
    #[inline(always)]
    pub fn sample_failure(&self, step: u32, slot: usize, rate: Probability) -> S::mask16s {
        let fails = self.draw_uniform(step, slot, FAILURE_STREAM).simd_lt(rate.threshold);
        if rate.remainder == 0 { fails } else { fails | self.sample_remainder(step, slot, FAILURE_STREAM, rate) }
    }

    /// The bits of its reading that the MAV in `slot` receives inverted.
    #[inline(always)]
    pub fn sample_sonar_errors(&self, step: u32, slot: usize, rate: Probability) -> S::u16s {
        let mut errors = S::u16s::splat(self.key_low.token(), 0);
        for sonar in 0..8 {
            let has_error = self.draw_uniform(step, slot, FIRST_SONAR_STREAM + sonar).simd_lt(rate.threshold);
            errors = has_error.select(errors | 1 << sonar, errors);
        }
        if rate.remainder != 0 {
            for sonar in 0..8 {
                let has_error = self.sample_remainder(step, slot, FIRST_SONAR_STREAM + sonar, rate);
                errors = has_error.select(errors | 1 << sonar, errors);
            }
        }
        errors
    }

    /// The lanes in which the draw equals `rate.threshold`, and a second draw, of 64 bits, is below `rate.remainder`.
    #[inline(always)]
    fn sample_remainder(&self, step: u32, slot: usize, stream: u64, rate: Probability) -> S::mask16s {
        let is_undecided = self.draw_uniform(step, slot, stream).simd_eq(rate.threshold);
        if !is_undecided.any_true() {
            return is_undecided;
        }
        let has_event = |&lane: &usize| {
            let mav_index = self.mav_indices.get(slot).map_or(slot as u16, |indices| indices[lane]);
            let draw_64_bits = |trial: &Trial| trial.key.child(compute_salt(step, mav_index, stream)).0;
            self.trials.get(lane).is_some_and(|trial| draw_64_bits(trial) < rate.remainder)
        };
        let lane_bits = iter_set_bits(is_undecided.to_bitmask()).filter(has_event).map(|lane| 1 << lane).sum();
        S::mask16s::from_bitmask(self.key_low.token(), lane_bits)
    }

    /// A uniform 16-bit value in each lane.
    #[inline(always)]
    fn draw_uniform(&self, step: u32, slot: usize, stream: u64) -> S::u16s {
        let simd = self.key_low.token();
        let to_salt = |mav_index: u16| compute_salt(step, mav_index, stream);
        let (salt_low, salt_high) = match self.mav_indices.get(slot) {
            None => (
                S::u16s::splat(simd, to_salt(slot as u16) as u16),
                S::u16s::splat(simd, (to_salt(slot as u16) >> 16) as u16),
            ),
            Some(indices) => {
                let (mut low, mut high) = ([0; MAX_LANE_COUNT], [0; MAX_LANE_COUNT]);
                for lane in 0..S::u16s::LEN {
                    (low[lane], high[lane]) = (to_salt(indices[lane]) as u16, (to_salt(indices[lane]) >> 16) as u16);
                }
                (S::u16s::from_slice(simd, &low[..S::u16s::LEN]), S::u16s::from_slice(simd, &high[..S::u16s::LEN]))
            }
        };
        let mut bits = (self.key_low ^ salt_low) * 0x88B5;
        bits = ((bits ^ bits >> 8) + (self.key_high ^ salt_high)) * 0xDB2D;
        (bits ^ bits >> 7) * 0x2993
    }
}
