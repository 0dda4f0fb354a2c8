//! Neighbour lists: the pairs of slots that are near enough to be tested for echoes and contact.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{BodyLanes, Coordinate, iter_set_bits};
use crate::swarm::{
    units::{HALF_UNIT_SHIFT, HalfUnits, Ticks},
    world::World,
};

// Indices into `NeighbourLists::sides`.
const WEST_SIDE: usize = 0;
const EAST_SIDE: usize = 1;
const SOUTH_SIDE: usize = 2;

/// The pairs that are near each other in any lane, each listed once. The cutoff distances include a margin, so that
/// the lists stay valid for several steps.
pub struct NeighbourLists<S: Simd> {
    /// The partners of each slot in `boxes`, concatenated. They are within 255 arena units of it in every lane.
    sensing_partners: Vec<u16>,
    /// The rare pairs that may sense each other in one lane, and are more than 255 arena units apart in another.
    wide_sensing_pairs: Vec<[u16; 2]>,
    contact_pairs: Vec<[u16; 2]>,
    lifetime_steps: u32,
    expiry_step: u32,
    /// A pair that is farther apart cannot come into sonar range within `lifetime_steps`.
    sensing_cutoff: HalfUnits,
    /// A pair that is farther apart cannot collide within `lifetime_steps`.
    contact_cutoff: HalfUnits,
    /// A pair that is nearer along both axes stays within 255 arena units for `lifetime_steps`.
    wrapping_cutoff: HalfUnits,
    /// Sorted by their south sides.
    boxes: Vec<SlotBounds>,
    /// In the order of `boxes`.
    positions: Vec<HalfUnitPosition<S>>,
    /// A padded copy of the west, east and south sides of `boxes`, for testing a vector of boxes at once.
    sides: [Vec<HalfUnits>; 3],
}

/// The bounding box of one slot's positions in the lanes where its MAV is alive.
struct SlotBounds {
    slot: u16,
    west: HalfUnits,
    east: HalfUnits,
    south: HalfUnits,
    north: HalfUnits,
    /// Its part of `NeighbourLists::sensing_partners`.
    partner_range: Range<usize>,
}

/// One slot's position in every lane.
#[derive(Clone, Copy)]
struct HalfUnitPosition<S: Simd> {
    x: S::i16s,
    y: S::i16s,
    dead_mask: S::u16s,
}

impl<S: Simd> NeighbourLists<S> {
    /// Creates empty lists, which expire at step 0.
    pub fn new(world: &World) -> Self {
        let geometry = &world.geometry;
        let closing_speed: Ticks = 2 * geometry.speed + 2;
        let extra_step_count = (geometry.sonar_range + 16) / 2 / closing_speed;
        let margin: Ticks = extra_step_count * closing_speed;
        // Continuous contact uses a list for one more step: the one at whose end the list is rebuilt.
        let contact_margin = margin + if world.has_continuous_contact() { closing_speed } else { 0 };
        // Three half-units exceed the total rounding error.
        let to_cutoff = |distance: Ticks| (distance >> HALF_UNIT_SHIFT) as HalfUnits + 3;
        Self {
            sensing_partners: Vec::new(),
            wide_sensing_pairs: Vec::new(),
            contact_pairs: Vec::new(),
            lifetime_steps: extra_step_count as u32 + 1,
            expiry_step: 0,
            sensing_cutoff: to_cutoff(geometry.sonar_range + margin),
            contact_cutoff: to_cutoff(2 * geometry.radius + contact_margin),
            wrapping_cutoff: (i16::MAX >> HALF_UNIT_SHIFT) - to_cutoff(margin),
            boxes: Vec::new(),
            positions: Vec::new(),
            sides: Default::default(),
        }
    }

    /// Each slot, with the slots that may be within its sonar range.
    #[inline(always)]
    pub fn iter_sensing_partners(&self) -> impl Iterator<Item = (usize, &[u16])> {
        self.boxes.iter().map(|bounds| (usize::from(bounds.slot), &self.sensing_partners[bounds.partner_range.clone()]))
    }

    #[inline(always)]
    pub fn wide_sensing_pairs(&self) -> &[[u16; 2]] {
        &self.wide_sensing_pairs
    }

    #[inline(always)]
    pub fn contact_pairs(&self) -> &[[u16; 2]] {
        &self.contact_pairs
    }

    /// The number of pairs that are tested for echoes.
    pub fn sensing_pair_count(&self) -> usize {
        self.sensing_partners.len() + self.wide_sensing_pairs.len()
    }

    pub fn is_expired(&self, step: u32) -> bool {
        step >= self.expiry_step
    }

    /// Rebuilds the lists from the `bodies` after `step` steps, sweeping their bounding boxes from south to north.
    #[inline(always)]
    pub fn rebuild_lists<C: Coordinate<S>>(&mut self, step: u32, bodies: &[BodyLanes<S, C>]) {
        self.expiry_step = step + self.lifetime_steps;
        self.boxes.clear();
        for (slot, body) in (0..).zip(bodies) {
            if body.is_alive().any_true() {
                let (x, y, dead_mask) = (body.x.to_half_units(), body.y.to_half_units(), body.dead_mask.cast_signed());
                // A dead lane becomes `i16::MAX` for the minimum and 0 for the maximum, so it affects neither.
                let (west, south) =
                    (x.max(dead_mask & i16::MAX).reduce_min(), y.max(dead_mask & i16::MAX).reduce_min());
                let (east, north) = ((x & !dead_mask).reduce_max(), (y & !dead_mask).reduce_max());
                self.boxes.push(SlotBounds { slot, west, east, south, north, partner_range: 0..0 });
            }
        }
        self.boxes.sort_unstable_by_key(|bounds| bounds.south);
        self.positions.clear();
        for bounds in &self.boxes {
            let body = &bodies[usize::from(bounds.slot)];
            self.positions.push(HalfUnitPosition {
                x: body.x.to_half_units(),
                y: body.y.to_half_units(),
                dead_mask: body.dead_mask,
            });
        }

        for (side, values) in self.sides.iter_mut().enumerate() {
            values.clear();
            values.extend(self.boxes.iter().map(|bounds| [bounds.west, bounds.east, bounds.south][side]));
            values.resize(values.len() + S::i16s::LEN, i16::MAX);
        }

        let (mut sensing_partners, mut contact_pairs) =
            (BranchlessWriter::new(&mut self.sensing_partners), BranchlessWriter::new(&mut self.contact_pairs));
        self.wide_sensing_pairs.clear();
        let max_cutoff = self.sensing_cutoff.max(self.contact_cutoff);
        let [sensing_cutoff, contact_cutoff, wrapping_cutoff] =
            [self.sensing_cutoff, self.contact_cutoff, self.wrapping_cutoff].map(|cutoff| cutoff as u16);
        for index in 0..self.boxes.len() {
            let (bounds, position, first_partner) =
                (&self.boxes[index], self.positions[index], sensing_partners.length);
            for chunk_start in (index + 1..self.boxes.len()).step_by(S::i16s::LEN) {
                let load_side = |side: usize| {
                    S::i16s::from_slice(position.x.token(), &self.sides[side][chunk_start..][..S::i16s::LEN])
                };
                let overlaps_in_y = load_side(SOUTH_SIDE).simd_le(bounds.north + max_cutoff);
                let overlaps = overlaps_in_y
                    & load_side(WEST_SIDE).simd_le(bounds.east + max_cutoff)
                    & load_side(EAST_SIDE).simd_ge(bounds.west - max_cutoff);
                sensing_partners.reserve_items(S::i16s::LEN);
                contact_pairs.reserve_items(S::i16s::LEN);
                for partner_index in iter_set_bits(overlaps.to_bitmask()).map(|offset| chunk_start + offset) {
                    let (partner, pair) =
                        (self.positions[partner_index], [bounds.slot, self.boxes[partner_index].slot]);
                    let (dx, dy, dead_mask) = (
                        (partner.x - position.x).unsigned_abs(),
                        (partner.y - position.y).unsigned_abs(),
                        position.dead_mask | partner.dead_mask,
                    );
                    // An octagonal lower bound of the Euclidean distance: 45 / 64 is just under 1 / √2.
                    let max_offset = dx.max(dy);
                    let distance = max_offset.max(((dx + dy).min(1400) * 45) >> 6) | dead_mask;
                    let is_in_range = distance.simd_le(sensing_cutoff).any_true();
                    let is_wide = C::IS_WIDE && (max_offset & !dead_mask).simd_gt(wrapping_cutoff).any_true();
                    sensing_partners.push_if(pair[1], is_in_range & !is_wide);
                    contact_pairs.push_if(pair, distance.simd_le(contact_cutoff).any_true());
                    if is_in_range & is_wide {
                        self.wide_sensing_pairs.push(pair);
                    }
                }
                if !overlaps_in_y.all_true() {
                    break;
                }
            }
            self.boxes[index].partner_range = first_partner..sensing_partners.length;
        }
    }
}

/// Overwrites a list without a branch for each item, since the condition for appending one is unpredictable. Dropping
/// it truncates the list to the appended items.
struct BranchlessWriter<'a, T> {
    list: &'a mut Vec<T>,
    length: usize,
}

impl<'a, T: Clone + Default> BranchlessWriter<'a, T> {
    fn new(list: &'a mut Vec<T>) -> Self {
        Self { list, length: 0 }
    }

    /// Allows `additional` more calls of [`Self::push_if`].
    #[inline(always)]
    fn reserve_items(&mut self, additional: usize) {
        if self.list.len() < self.length + additional {
            self.list.resize(self.length + 4 * additional, T::default());
        }
    }

    #[inline(always)]
    fn push_if(&mut self, item: T, condition: bool) {
        self.list[self.length] = item;
        self.length += usize::from(condition);
    }
}

impl<T> Drop for BranchlessWriter<'_, T> {
    fn drop(&mut self) {
        self.list.truncate(self.length);
    }
}
