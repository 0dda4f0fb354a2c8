//! Sensing MAVs and walls.
//!
//! A set of compass directions has one bit for each: bit 0 is east, and bit 2 is north. Both bytes of a lane hold the
//! same eight bits, so that a shift rotates them.

use fearless_simd::prelude::*;

use super::lanes::{BodyLanes, Coordinate, ShuffleTable, multiply_high};
use crate::swarm::geometry::Geometry;

pub const EAST: u16 = 0x0101;
pub const NORTH_EAST: u16 = EAST << 1;
pub const NORTH: u16 = EAST << 2;
pub const NORTH_WEST: u16 = EAST << 3;
pub const WEST: u16 = EAST << 4;
pub const SOUTH_WEST: u16 = EAST << 5;
pub const SOUTH: u16 = EAST << 6;
pub const SOUTH_EAST: u16 = EAST << 7;
const DIAGONALS: u16 = NORTH_EAST | NORTH_WEST | SOUTH_WEST | SOUTH_EAST;
/// tan 22.5° × 2¹⁶: the slope of the boundary between an axis-aligned sector and a diagonal one.
const SECTOR_BOUNDARY_SLOPE: u16 = 27_146;

/// The constants of a world's sonars, as vectors.
#[derive(Clone, Copy)]
pub struct SonarModel<S: Simd> {
    simd: S,
    geometry: Geometry,
    /// Offsets are multiplied by this so that the range fills 16 bits, which makes the high half of a square precise.
    scale: S::u16s,
    /// The smallest offset that is out of range.
    out_of_range_ticks: S::u16s,
    /// The high 16 bits of the square of the scaled range.
    squared_scaled_range: S::u16s,
    /// 2 to the power of (7 − heading).
    rotation_by_heading: ShuffleTable<S>,
}

impl<S: Simd> SonarModel<S> {
    #[inline(always)]
    pub fn new(simd: S, geometry: Geometry) -> Self {
        let out_of_range_ticks = geometry.sonar_range as u16 + 1;
        let shift = out_of_range_ticks.leading_zeros();
        Self {
            simd,
            geometry,
            scale: S::u16s::splat(simd, 1 << shift),
            out_of_range_ticks: S::u16s::splat(simd, out_of_range_ticks),
            squared_scaled_range: S::u16s::splat(simd, (((geometry.sonar_range as u32) << shift).pow(2) >> 16) as u16),
            rotation_by_heading: ShuffleTable::new(simd, [128, 64, 32, 16, 8, 4, 2, 1]),
        }
    }

    #[inline(always)]
    fn select_bits(&self, mask: S::mask16s, if_true: u16, if_false: u16) -> S::u16s {
        mask.select(S::u16s::splat(self.simd, if_true), S::u16s::splat(self.simd, if_false))
    }

    /// The direction in which `observer` detects `target`, or 0 if it is out of range or either is destroyed.
    #[inline(always)]
    pub fn detect_mav<C: Coordinate<S>>(&self, observer: &BodyLanes<S, C>, target: &BodyLanes<S, C>) -> S::u16s {
        let (dx, dy) = observer.compute_offset_ticks(target);
        let x = dx.unsigned_abs().min(self.out_of_range_ticks) * self.scale;
        let y = dy.unsigned_abs().min(self.out_of_range_ticks) * self.scale;
        let squared_distance =
            multiply_high::<S>(x, x).saturating_add(multiply_high::<S>(y, y)) | observer.dead_mask | target.dead_mask;

        // Each of the three tests excludes some directions, and exactly one direction passes all of them.
        let eastern = NORTH_EAST | EAST | SOUTH_EAST;
        let western = NORTH_WEST | WEST | SOUTH_WEST;
        let northern = NORTH_WEST | NORTH | NORTH_EAST;
        let southern = SOUTH_WEST | SOUTH | SOUTH_EAST;
        let by_x = ((dx >> 15).cast_unsigned() & (eastern | western)) ^ !western;
        let by_y = ((dy >> 15).cast_unsigned() & (northern | southern)) ^ !southern;
        let slope = S::u16s::splat(self.simd, SECTOR_BOUNDARY_SLOPE);
        let if_steep = self.select_bits(x.simd_le(multiply_high::<S>(y, slope)), NORTH | SOUTH, DIAGONALS);
        let by_slope = y.simd_le(multiply_high::<S>(x, slope)).select(S::u16s::splat(self.simd, EAST | WEST), if_steep);

        let is_in_range = squared_distance.simd_le(self.squared_scaled_range);
        is_in_range.select(by_x & by_y & by_slope, S::u16s::splat(self.simd, 0))
    }

    /// The directions in which the point at the sonar's range is beyond a wall.
    #[inline(always)]
    pub fn detect_walls<C: Coordinate<S>>(&self, body: &BodyLanes<S, C>) -> S::u16s {
        let Geometry { width, height, sonar_range, diagonal_sonar_range, .. } = self.geometry;
        self.select_bits(body.x.is_above(width - sonar_range), EAST, 0)
            | self.select_bits(body.y.is_above(height - sonar_range), NORTH, 0)
            | self.select_bits(body.x.is_below(sonar_range), WEST, 0)
            | self.select_bits(body.y.is_below(sonar_range), SOUTH, 0)
            | self.select_bits(body.x.is_above(width - diagonal_sonar_range), NORTH_EAST | SOUTH_EAST, 0)
            | self.select_bits(body.y.is_above(height - diagonal_sonar_range), NORTH_EAST | NORTH_WEST, 0)
            | self.select_bits(body.x.is_below(diagonal_sonar_range), NORTH_WEST | SOUTH_WEST, 0)
            | self.select_bits(body.y.is_below(diagonal_sonar_range), SOUTH_EAST | SOUTH_WEST, 0)
    }

    /// A MAV's reading, relative to its `heading`. `outgoing` has the compass directions in which it detects something,
    /// and `incoming` those in which other MAVs detect it.
    #[inline(always)]
    pub fn compute_reading(&self, outgoing: S::u16s, incoming: S::u16s, heading: S::u16s) -> S::u16s {
        let directions = outgoing | incoming >> 4 | incoming << 4;
        // The multiplication replaces a shift by a different count in each lane, which AVX2 lacks.
        ((directions * self.rotation_by_heading.look_up(heading)) >> 7) & 0xFF
    }
}
