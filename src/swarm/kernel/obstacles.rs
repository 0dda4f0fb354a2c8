//! Sensing obstacles.
//!
//! A sonar's beam is the MAV's body swept over the sonar's range, so a MAV can fly along a beam that has no echo. Two
//! opposite beams lie on one line, and an obstacle is convex, so only the point of that line which is nearest to the
//! obstacle, and within range, has to be tested.

use fearless_simd::prelude::*;

use super::{
    lanes::{BodyLanes, Coordinate, MAX_LANE_COUNT, is_shorter, iter_set_bits},
    paths::HalfUnitBoxLanes,
    sonar::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST},
};
use crate::swarm::{
    geometry::Geometry,
    obstacle::Obstacle,
    region::Region,
    units::{TickPoint, Ticks},
};

/// For each of the four lines, the directions of its positive and its negative half.
const LINE_DIRECTIONS: [[u16; 2]; 4] =
    [[EAST, WEST], [NORTH, SOUTH], [NORTH_EAST, SOUTH_WEST], [SOUTH_EAST, NORTH_WEST]];

/// The compass directions in which a living MAV's beams intersect any of `obstacles`.
#[inline(always)]
pub fn detect_obstacles<S: Simd, C: Coordinate<S>>(
    obstacles: &[Obstacle],
    body: &BodyLanes<S, C>,
    geometry: &Geometry,
) -> S::u16s {
    let (simd, bounds) = (body.dead_mask.token(), HalfUnitBoxLanes::from_bodies(body, body));
    let mut echoes = S::u16s::splat(simd, 0);
    for obstacle in obstacles {
        let is_candidate = bounds.overlaps_box(obstacle.sonar_bounds) & body.is_alive();
        if !is_candidate.any_true() {
            continue;
        }
        if obstacle.region.rounding + geometry.radius + geometry.sonar_range <= i16::MAX.into() {
            echoes |= trace_all_lanes(&obstacle.region, body, geometry);
        } else {
            let mut echoes_by_lane = [0; MAX_LANE_COUNT];
            for lane in iter_set_bits(is_candidate.to_bitmask()) {
                echoes_by_lane[lane] = trace_lane(&obstacle.region, body.get_position(lane), geometry);
            }
            echoes |= S::u16s::from_slice(simd, &echoes_by_lane[..S::u16s::LEN]);
        }
    }
    echoes & !body.dead_mask
}

/// The directions in which the beams from `position` intersect `region`.
#[inline(always)]
fn trace_lane(region: &Region, position: TickPoint, geometry: &Geometry) -> u16 {
    let (low, high) = (region.low - position, region.high - position);
    let find_nearest_on_axis =
        |low: Ticks, high: Ticks| 0.clamp(low, high).clamp(-geometry.sonar_range, geometry.sonar_range);
    let find_nearest_on_diagonal = |south: Ticks, north: Ticks| {
        let midpoint = low.x.max(south).midpoint(high.x.min(north));
        midpoint.clamp(-geometry.diagonal_sonar_range, geometry.diagonal_sonar_range)
    };
    let (x, y) = (find_nearest_on_axis(low.x, high.x), find_nearest_on_axis(low.y, high.y));
    let (rising, falling) = (find_nearest_on_diagonal(low.y, high.y), find_nearest_on_diagonal(-high.y, -low.y));
    let nearest_points = [(x, x, 0), (y, 0, y), (rising, rising, rising), (falling, falling, -falling)];
    let mut echoes = 0;
    for ((line_offset, x, y), directions) in nearest_points.into_iter().zip(LINE_DIRECTIONS) {
        let point = TickPoint { x: position.x + x, y: position.y + y };
        if region.is_near(point, TickPoint::default(), geometry.radius) {
            echoes |= directions[usize::from(line_offset < 0)];
        }
    }
    echoes
}

/// [`trace_lane`] in every lane. The offsets, in ticks, saturate at 16 bits, which is exact only if the sum of
/// `region.rounding`, the MAV's radius and the sonar's range fits 16 bits.
#[inline(always)]
fn trace_all_lanes<S: Simd, C: Coordinate<S>>(region: &Region, body: &BodyLanes<S, C>, geometry: &Geometry) -> S::u16s {
    let (simd, Region { low, high, rounding }) = (body.dead_mask.token(), *region);
    let (zero, squared_limit) = (S::i16s::splat(simd, 0), ((rounding + geometry.radius) as u32).pow(2));
    let (range, diagonal_range) = (geometry.sonar_range as i16, geometry.diagonal_sonar_range as i16);
    let (west, east) = (body.x.offset_to(low.x), body.x.offset_to(high.x));
    let (south, north) = (body.y.offset_to(low.y), body.y.offset_to(high.y));
    let (x, y) = (zero.max(west).min(east), zero.max(south).min(north));

    let mut echoes = S::u16s::splat(simd, 0);
    for (line_offset, lateral_offset, directions) in [(x, y, LINE_DIRECTIONS[0]), (y, x, LINE_DIRECTIONS[1])] {
        let is_hit = is_shorter::<S>(line_offset - line_offset.max(-range).min(range), lateral_offset, squared_limit);
        echoes |= select_direction::<S>(is_hit, line_offset, directions);
    }
    for (south, north, directions) in
        [(south, north, LINE_DIRECTIONS[2]), (north.saturating_neg(), south.saturating_neg(), LINE_DIRECTIONS[3])]
    {
        let (entry, exit) = (west.max(south), east.min(north));
        let midpoint = (entry & exit) + ((entry ^ exit) >> 1);
        let line_offset = midpoint.max(-diagonal_range).min(diagonal_range);
        let gap_x = line_offset.saturating_sub(line_offset.max(west).min(east));
        let gap_y = line_offset.saturating_sub(line_offset.max(south).min(north));
        echoes |= select_direction::<S>(is_shorter::<S>(gap_x, gap_y, squared_limit), line_offset, directions);
    }
    echoes
}

/// The direction that has the sign of `line_offset` in the lanes of `is_hit`, and 0 in the others.
#[inline(always)]
fn select_direction<S: Simd>(is_hit: S::mask16s, line_offset: S::i16s, [positive, negative]: [u16; 2]) -> S::u16s {
    (((line_offset >> 15).cast_unsigned() & (positive | negative)) ^ positive) & is_hit.to_vector().cast_unsigned()
}
