//! Contact along the paths of one step. Bounding boxes select the candidates in all lanes at once, and each candidate
//! is then tested exactly.

use fearless_simd::prelude::*;

use super::lanes::{BodyLanes, Coordinate, iter_set_bits};
use crate::swarm::{
    contact::StepPath,
    obstacle::HalfUnitBox,
    units::{HALF_UNIT_SHIFT, HalfUnits},
    world::World,
};

/// A bounding box in each lane, with its sides rounded down.
#[derive(Clone, Copy)]
pub struct HalfUnitBoxLanes<S: Simd> {
    west: S::i16s,
    east: S::i16s,
    south: S::i16s,
    north: S::i16s,
}

impl<S: Simd> HalfUnitBoxLanes<S> {
    /// The box that encloses the positions of `first` and `second`.
    #[inline(always)]
    pub fn from_bodies<C: Coordinate<S>>(first: &BodyLanes<S, C>, second: &BodyLanes<S, C>) -> Self {
        let x = [first.x.to_half_units(), second.x.to_half_units()];
        let y = [first.y.to_half_units(), second.y.to_half_units()];
        Self { west: x[0].min(x[1]), east: x[0].max(x[1]), south: y[0].min(y[1]), north: y[0].max(y[1]) }
    }

    /// The lanes in which the two boxes overlap.
    #[inline(always)]
    pub fn overlaps_box(&self, HalfUnitBox { west, east, south, north }: HalfUnitBox) -> S::mask16s {
        self.east.simd_ge(west) & self.west.simd_le(east) & self.north.simd_ge(south) & self.south.simd_le(north)
    }

    /// The larger of the gaps between the two boxes along the axes.
    #[inline(always)]
    fn measure_gap(&self, other: &Self) -> S::i16s {
        (self.west - other.east).max(other.west - self.east).max(self.south - other.north).max(other.south - self.north)
    }
}

/// A contact that occurs unless one of its MAVs is destroyed earlier in the step.
struct Contact {
    lane: usize,
    /// A fraction of the step.
    time: f64,
    /// The same slot twice for a wall or an obstacle.
    slots: [usize; 2],
}

/// Finds the contacts of a step, and applies them in order of time.
pub struct PathResolver<S: Simd, C> {
    /// The bodies at the start of the step.
    pub origins: Vec<BodyLanes<S, C>>,
    /// The bounding box of each slot's path.
    bounds: Vec<HalfUnitBoxLanes<S>>,
    contacts: Vec<Contact>,
}

impl<S: Simd, C: Coordinate<S>> PathResolver<S, C> {
    pub fn new() -> Self {
        Self { origins: Vec::new(), bounds: Vec::new(), contacts: Vec::new() }
    }

    /// Sets `crash_masks` to the lanes in which each MAV touches something between its origin and its position in
    /// `bodies`, and moves it back to the point of contact. `pairs` are the slots that may touch each other. Returns
    /// whether any MAV crashes.
    #[inline(always)]
    pub fn resolve_contacts(
        &mut self,
        world: &World,
        pairs: &[[u16; 2]],
        bodies: &mut [BodyLanes<S, C>],
        crash_masks: &mut [S::mask16s],
    ) -> bool {
        for (crash_mask, body) in crash_masks.iter_mut().zip(&*bodies) {
            *crash_mask = S::mask16s::splat(body.dead_mask.token(), false);
        }
        self.find_contacts(world, pairs, bodies);
        self.contacts.sort_unstable_by(|a, b| a.lane.cmp(&b.lane).then(a.time.total_cmp(&b.time)));
        let mut crashed_slots = Vec::new();
        for simultaneous in self.contacts.chunk_by(|a, b| (a.lane, a.time) == (b.lane, b.time)) {
            let Contact { lane, time, .. } = simultaneous[0];
            for Contact { slots, .. } in simultaneous {
                if (crash_masks[slots[0]] | crash_masks[slots[1]]).to_bitmask() >> lane & 1 == 0 {
                    crashed_slots.extend(*slots);
                }
            }
            crashed_slots.sort_unstable();
            crashed_slots.dedup();
            for slot in crashed_slots.drain(..) {
                let (path, body) = (get_path(&self.origins, bodies, slot, lane), &mut bodies[slot]);
                let (simd, correction) =
                    (body.dead_mask.token(), path.interpolate_displacement(time) - path.displacement);
                let (is_lane, zero) = (S::mask16s::from_bitmask(simd, 1 << lane), S::i16s::splat(simd, 0));
                body.x = body.x.add_ticks(is_lane.select(S::i16s::splat(simd, correction.x as i16), zero));
                body.y = body.y.add_ticks(is_lane.select(S::i16s::splat(simd, correction.y as i16), zero));
                crash_masks[slot] |= is_lane;
            }
        }
        !self.contacts.is_empty()
    }

    /// Fills `self.contacts`, as if every MAV completed its path.
    #[inline(always)]
    fn find_contacts(&mut self, world: &World, pairs: &[[u16; 2]], bodies: &[BodyLanes<S, C>]) {
        let Self { origins, bounds, contacts } = self;
        let radius = world.geometry.radius;
        contacts.clear();
        bounds.clear();
        for (slot, (origin, body)) in origins.iter().zip(bodies).enumerate() {
            let path_bounds = HalfUnitBoxLanes::from_bodies(origin, body);
            bounds.push(path_bounds);
            for lane in iter_set_bits(body.touches_wall(&world.geometry).to_bitmask()) {
                let time = get_path(origins, bodies, slot, lane).find_wall_contact(&world.geometry);
                contacts.extend(time.map(|time| Contact { lane, time, slots: [slot; 2] }));
            }
            for obstacle in &world.obstacles {
                let is_candidate = path_bounds.overlaps_box(obstacle.contact_bounds) & body.is_alive();
                if !is_candidate.any_true() {
                    continue;
                }
                for lane in iter_set_bits(is_candidate.to_bitmask()) {
                    let time = get_path(origins, bodies, slot, lane).find_obstacle_contact(&obstacle.region, radius);
                    contacts.extend(time.map(|time| Contact { lane, time, slots: [slot; 2] }));
                }
            }
        }
        let max_gap = ((2 * radius) >> HALF_UNIT_SHIFT) as HalfUnits + 1;
        for pair in pairs {
            let slots @ [a, b] = pair.map(usize::from);
            let is_candidate =
                bounds[a].measure_gap(&bounds[b]).simd_le(max_gap) & bodies[a].are_both_alive(&bodies[b]);
            if !is_candidate.any_true() {
                continue;
            }
            for lane in iter_set_bits(is_candidate.to_bitmask()) {
                let time =
                    get_path(origins, bodies, a, lane).find_mav_contact(get_path(origins, bodies, b, lane), radius);
                contacts.extend(time.map(|time| Contact { lane, time, slots }));
            }
        }
    }
}

#[inline(always)]
fn get_path<S: Simd, C: Coordinate<S>>(
    origins: &[BodyLanes<S, C>],
    bodies: &[BodyLanes<S, C>],
    slot: usize,
    lane: usize,
) -> StepPath {
    let origin = origins[slot].get_position(lane);
    StepPath { origin, displacement: bodies[slot].get_position(lane) - origin }
}
