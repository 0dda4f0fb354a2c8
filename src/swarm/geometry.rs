//! A mission's lengths, rounded to ticks.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{
    settings::{Formation, Mission},
    units::{TICKS_PER_UNIT, Ticks, to_ticks},
};

/// From this start jitter on, positions vary so much that the direction of rounding has no measurable effect.
const MIN_DITHERING_JITTER: Ticks = TICKS_PER_UNIT / 2;

/// The size of the arena, and the lengths of `MavSettings`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub width: Ticks,
    pub height: Ticks,
    pub radius: Ticks,
    pub start_jitter: Ticks,
    /// The length of one step.
    pub speed: Ticks,
    /// The component of a diagonal step along each axis.
    pub diagonal_speed: Ticks,
    pub sonar_range: Ticks,
    /// The component of a diagonal sonar's range along each axis.
    pub diagonal_sonar_range: Ticks,
    pub surveillance_range: Ticks,
    /// Whether start positions and coverage are rounded identically on both sides of the arena. Otherwise they are
    /// rounded down, which is faster, and whose bias the random start offsets remove.
    pub has_symmetric_rounding: bool,
}

impl Geometry {
    pub fn new(Mission { arena, mav, start, .. }: &Mission) -> Self {
        Self {
            width: to_ticks(arena.width),
            height: to_ticks(arena.height),
            radius: to_ticks(mav.radius),
            start_jitter: to_ticks(mav.start_jitter),
            speed: to_ticks(mav.speed),
            diagonal_speed: to_ticks(mav.speed * FRAC_1_SQRT_2),
            sonar_range: to_ticks(mav.sonar_range),
            diagonal_sonar_range: to_ticks(mav.sonar_range * FRAC_1_SQRT_2),
            surveillance_range: to_ticks(mav.surveillance_range),
            has_symmetric_rounding: start.formation != Formation::Scattered
                && to_ticks(mav.start_jitter) < MIN_DITHERING_JITTER,
        }
    }

    /// Whether every position that a MAV can reach, including one step beyond a wall, fits 16 bits.
    pub fn fits_16_bits(&self) -> bool {
        self.width.max(self.height) + self.speed <= Ticks::from(i16::MAX)
    }
}
