//! Reassigning the MAVs of a large swarm to slots, separately in each lane.
//!
//! A slot costs the same however few of its lanes are alive, and a pair of slots is tested if it is near in any lane.
//! Both overheads grow as MAVs are destroyed and the trials diverge. Sorting each lane's survivors by position needs
//! fewer slots, and gives each slot about the same neighbours in every lane.

use fearless_simd::prelude::*;

use super::lanes::{BodyLanes, Coordinate, MAX_LANE_COUNT, iter_set_bits};
use crate::swarm::units::HalfUnits;

/// The index of the MAV that one slot holds in each lane.
pub type MavIndices = [u16; MAX_LANE_COUNT];

/// Set in a slot number that only pads its lane to the length of the lane with the most survivors.
const PADDING_FLAG: u16 = 1 << 15;
const X_AXIS: usize = 0;
const Y_AXIS: usize = 1;

/// Sorts each lane into bands from south to north, and each band from west to east. Afterwards the length of `bodies`
/// and of `mav_indices` is the largest survivor count of any lane.
#[inline(always)]
pub fn regroup_slots<S: Simd, C: Coordinate<S>>(
    simd: S,
    bodies: &mut Vec<BodyLanes<S, C>>,
    mav_indices: &mut Vec<MavIndices>,
) {
    mav_indices.extend((mav_indices.len()..bodies.len()).map(|slot| [slot as u16; MAX_LANE_COUNT]));

    // List the survivors of each lane, as sort keys by y.
    let (mut positions, mut survivors_by_lane) = (Vec::with_capacity(bodies.len()), vec![Vec::new(); S::u16s::LEN]);
    for (slot, body) in (0u16..).zip(&*bodies) {
        let position = [body.x.to_half_units(), body.y.to_half_units()];
        for lane in iter_set_bits(body.is_alive().to_bitmask()) {
            survivors_by_lane[lane].push(create_sort_key(position[Y_AXIS].as_slice()[lane], slot));
        }
        positions.push(position);
    }

    // Choose the band length at which neighbours along a band are as far apart as neighbours across bands.
    let (fullest_lane, slot_count) =
        survivors_by_lane.iter().map(Vec::len).enumerate().max_by_key(|&(_, count)| count).unwrap_or_default();
    let get_half_units =
        |axis: usize, lane: usize, key: u32| positions[usize::from(key as u16 & !PADDING_FLAG)][axis].as_slice()[lane];
    let measure_spread = |axis: usize| {
        let iter_values =
            || survivors_by_lane[fullest_lane].iter().map(|&key| f64::from(get_half_units(axis, fullest_lane, key)));
        let mean = iter_values().sum::<f64>() / slot_count as f64;
        iter_values().map(|value| (value - mean).abs()).sum::<f64>() + 1.0
    };
    let band_length = ((slot_count as f64 * measure_spread(X_AXIS) / measure_spread(Y_AXIS)).sqrt() as usize).max(1);

    // Find the previous slot of each new slot in each lane. Padding is distributed evenly among the survivors.
    let (mut source_slots, mut sorted_keys) =
        (vec![[PADDING_FLAG; MAX_LANE_COUNT]; slot_count], Vec::with_capacity(slot_count));
    for (lane, survivors) in survivors_by_lane.iter_mut().enumerate().filter(|(_, survivors)| !survivors.is_empty()) {
        survivors.sort_unstable();
        sorted_keys.clear();
        for (rank, &y_key) in survivors.iter().enumerate() {
            let x_key = create_sort_key(get_half_units(X_AXIS, lane, y_key), y_key as u16);
            sorted_keys.push(x_key);
            sorted_keys.resize(((rank + 1) * slot_count).div_ceil(survivors.len()), x_key | u32::from(PADDING_FLAG));
        }
        for band in sorted_keys.chunks_mut(band_length) {
            band.sort_unstable();
        }
        for (sources, &key) in source_slots.iter_mut().zip(&sorted_keys) {
            sources[lane] = key as u16;
        }
    }

    // Gather the new slots.
    let (old_bodies, old_mav_indices) = (std::mem::take(bodies), std::mem::take(mav_indices));
    for sources in source_slots {
        let (mut x, mut y) = ([0; MAX_LANE_COUNT], [0; MAX_LANE_COUNT]);
        let (mut heading, mut dead_mask, mut indices) = ([0; MAX_LANE_COUNT], [0; MAX_LANE_COUNT], [0; MAX_LANE_COUNT]);
        for lane in 0..S::u16s::LEN {
            let slot = usize::from(sources[lane] & !PADDING_FLAG);
            (x[lane], y[lane], indices[lane]) =
                (old_bodies[slot].x.get_lane(lane), old_bodies[slot].y.get_lane(lane), old_mav_indices[slot][lane]);
            (heading[lane], dead_mask[lane]) =
                (old_bodies[slot].heading.as_slice()[lane], if sources[lane] < PADDING_FLAG { 0 } else { u16::MAX });
        }
        let heading = S::u16s::from_slice(simd, &heading[..S::u16s::LEN]);
        let dead_mask = S::u16s::from_slice(simd, &dead_mask[..S::u16s::LEN]);
        bodies.push(BodyLanes { x: C::from_ticks(simd, &x), y: C::from_ticks(simd, &y), heading, dead_mask });
        mav_indices.push(indices);
    }
}

/// Packs `coordinate` into the high 16 bits and `slot` into the low 16, so that keys sort by the coordinate.
#[inline(always)]
fn create_sort_key(coordinate: HalfUnits, slot: u16) -> u32 {
    u32::from(coordinate.max(0) as u16) << 16 | u32::from(slot)
}
