//! Vectors with one trial in each lane, and the two widths in which they hold a coordinate.

use fearless_simd::prelude::*;

use crate::swarm::{
    geometry::Geometry,
    units::{HALF_UNIT_SHIFT, TickPoint, Ticks},
};

/// The number of 16-bit lanes of the widest instruction set.
pub const MAX_LANE_COUNT: usize = 32;

/// The high 16 bits of each product. The shuffles cancel out, so this compiles to one instruction.
#[inline(always)]
pub fn multiply_high<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    let (first, second) = a.widening_mul(b);
    let (first, second) = (first.bitcast::<S::u16s>(), second.bitcast::<S::u16s>());
    if cfg!(target_endian = "little") { first.unzip_high(second) } else { first.unzip_low(second) }
}

/// The lanes in which the vector (`x`, `y`) is shorter than the square root of `squared_limit`.
#[inline(always)]
pub fn is_shorter<S: Simd>(x: S::i16s, y: S::i16s, squared_limit: u32) -> S::mask16s {
    let (first, second) = x.interleave(y);
    let first = first.pairwise_dot_product(first).cast_unsigned().simd_lt(squared_limit);
    let second = second.pairwise_dot_product(second).cast_unsigned().simd_lt(squared_limit);
    first.narrow(second)
}

/// A table of eight values, which each lane indexes with a byte shuffle.
#[derive(Clone, Copy)]
pub struct ShuffleTable<S: Simd>(S::u16s);

impl<S: Simd> ShuffleTable<S> {
    #[inline(always)]
    pub fn new(simd: S, values: [u16; 8]) -> Self {
        Self(S::u16s::block_splat(values.simd_into(simd)))
    }

    /// The value at each lane's `index`, which must be below 8.
    #[inline(always)]
    pub fn look_up(self, index: S::u16s) -> S::u16s {
        self.0.swizzle_dyn_within_blocks((index * 0x0202 + u16::from_ne_bytes([0, 1])).to_bytes())
    }
}

/// The indices of the set bits of `bits`, lowest first.
#[inline(always)]
pub fn iter_set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.lowest_one()? as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// One coordinate of one MAV in every lane, in ticks.
///
/// Only positions can need more than 16 bits, because MAVs interact only within 255 arena units.
pub trait Coordinate<S: Simd>: Copy {
    /// Whether a lane has 32 bits rather than 16.
    const IS_WIDE: bool;

    fn from_ticks(simd: S, ticks: &[Ticks; MAX_LANE_COUNT]) -> Self;
    fn get_lane(&self, lane: usize) -> Ticks;
    fn add_ticks(self, offset_ticks: S::i16s) -> Self;
    /// `self - origin` in ticks, saturated to 16 bits.
    fn offset_from(self, origin: Self) -> S::i16s;
    /// `target - self` in ticks, saturated to 16 bits. Neither may be negative.
    fn offset_to(self, target: Ticks) -> S::i16s;
    /// The low 16 bits, which give the exact offset between positions that are within 255 arena units.
    fn to_wrapped(self) -> NarrowCoordinate<S>;
    /// Rounds down.
    fn to_half_units(self) -> S::i16s;
    fn is_below(self, limit: Ticks) -> S::mask16s;
    fn is_above(self, limit: Ticks) -> S::mask16s;
}

/// A coordinate in an arena whose every position fits 16 bits.
#[derive(Clone, Copy)]
pub struct NarrowCoordinate<S: Simd>(S::i16s);

impl<S: Simd> Coordinate<S> for NarrowCoordinate<S> {
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn to_wrapped(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_ticks(simd: S, ticks: &[Ticks; MAX_LANE_COUNT]) -> Self {
        let WideCoordinate(low, high) = WideCoordinate::from_ticks(simd, ticks);
        Self(low.narrow(high))
    }

    #[inline(always)]
    fn get_lane(&self, lane: usize) -> Ticks {
        self.0.as_slice()[lane].into()
    }

    #[inline(always)]
    fn add_ticks(self, offset_ticks: S::i16s) -> Self {
        Self(self.0 + offset_ticks)
    }

    #[inline(always)]
    fn offset_from(self, origin: Self) -> S::i16s {
        self.0 - origin.0
    }

    #[inline(always)]
    fn offset_to(self, target: Ticks) -> S::i16s {
        let (simd, max) = (self.0.token(), i32::from(i16::MAX));
        let excess = S::i16s::splat(simd, (target - max).clamp(0, max) as i16);
        (S::i16s::splat(simd, target.min(max) as i16) - self.0).saturating_add(excess)
    }

    #[inline(always)]
    fn to_half_units(self) -> S::i16s {
        self.0 >> HALF_UNIT_SHIFT
    }

    #[inline(always)]
    fn is_below(self, limit: Ticks) -> S::mask16s {
        self.0.simd_lt(limit as i16)
    }

    #[inline(always)]
    fn is_above(self, limit: Ticks) -> S::mask16s {
        self.0.simd_gt(limit as i16)
    }
}

/// A coordinate in a larger arena: the first and the second half of the lanes, in 32 bits.
#[derive(Clone, Copy)]
pub struct WideCoordinate<S: Simd>(S::i32s, S::i32s);

impl<S: Simd> Coordinate<S> for WideCoordinate<S> {
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn to_wrapped(self) -> NarrowCoordinate<S> {
        NarrowCoordinate(self.0.narrow(self.1))
    }

    #[inline(always)]
    fn from_ticks(simd: S, ticks: &[Ticks; MAX_LANE_COUNT]) -> Self {
        let (low, high) = ticks[..S::i16s::LEN].split_at(S::i32s::LEN);
        Self(S::i32s::from_slice(simd, low), S::i32s::from_slice(simd, high))
    }

    #[inline(always)]
    fn get_lane(&self, lane: usize) -> Ticks {
        let half = if lane < S::i32s::LEN { &self.0 } else { &self.1 };
        half.as_slice()[lane % S::i32s::LEN]
    }

    #[inline(always)]
    fn add_ticks(self, offset_ticks: S::i16s) -> Self {
        let (low, high) = offset_ticks.widen();
        Self(self.0 + low, self.1 + high)
    }

    #[inline(always)]
    fn offset_from(self, origin: Self) -> S::i16s {
        (self.0 - origin.0).saturating_narrow(self.1 - origin.1)
    }

    #[inline(always)]
    fn offset_to(self, target: Ticks) -> S::i16s {
        let target = S::i32s::splat(self.0.token(), target);
        Self(target, target).offset_from(self)
    }

    #[inline(always)]
    fn to_half_units(self) -> S::i16s {
        (self.0 >> HALF_UNIT_SHIFT).narrow(self.1 >> HALF_UNIT_SHIFT)
    }

    #[inline(always)]
    fn is_below(self, limit: Ticks) -> S::mask16s {
        self.0.simd_lt(limit).narrow(self.1.simd_lt(limit))
    }

    #[inline(always)]
    fn is_above(self, limit: Ticks) -> S::mask16s {
        self.0.simd_gt(limit).narrow(self.1.simd_gt(limit))
    }
}

/// The physical state of one MAV in every lane.
#[derive(Clone, Copy)]
pub struct BodyLanes<S: Simd, C> {
    pub x: C,
    pub y: C,
    /// Eighths of a circle counter-clockwise from east.
    pub heading: S::u16s,
    /// All ones where the MAV is destroyed or the lane is unused, and 0 elsewhere.
    pub dead_mask: S::u16s,
}

impl<S: Simd, C: Coordinate<S>> BodyLanes<S, C> {
    #[inline(always)]
    pub fn get_position(&self, lane: usize) -> TickPoint {
        TickPoint { x: self.x.get_lane(lane), y: self.y.get_lane(lane) }
    }

    /// The lanes in which the MAV is alive and touches a wall.
    #[inline(always)]
    pub fn touches_wall(&self, &Geometry { width, height, radius, .. }: &Geometry) -> S::mask16s {
        (self.x.is_below(radius)
            | self.y.is_below(radius)
            | self.x.is_above(width - radius)
            | self.y.is_above(height - radius))
            & self.is_alive()
    }

    /// The x and y of `other`, relative to this MAV.
    #[inline(always)]
    pub fn compute_offset_ticks(&self, other: &Self) -> (S::i16s, S::i16s) {
        (other.x.offset_from(self.x), other.y.offset_from(self.y))
    }

    /// A copy with the low 16 bits of each coordinate.
    #[inline(always)]
    pub fn wrap_coordinates(&self) -> BodyLanes<S, NarrowCoordinate<S>> {
        BodyLanes { x: self.x.to_wrapped(), y: self.y.to_wrapped(), heading: self.heading, dead_mask: self.dead_mask }
    }

    /// The lanes in which this MAV and `other` are alive.
    #[inline(always)]
    pub fn are_both_alive(&self, other: &Self) -> S::mask16s {
        (self.dead_mask | other.dead_mask).simd_eq(0)
    }

    /// The lanes in which the MAV is alive.
    #[inline(always)]
    pub fn is_alive(&self) -> S::mask16s {
        self.dead_mask.simd_eq(0)
    }
}
