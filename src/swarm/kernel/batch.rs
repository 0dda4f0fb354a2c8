//! The state of a batch of trials, and the phases of a step: sense, match, act, collide and sample.

use fearless_simd::prelude::*;

use super::{
    draws::RandomDraws,
    lanes::{BodyLanes, Coordinate, MAX_LANE_COUNT, NarrowCoordinate, ShuffleTable, is_shorter, iter_set_bits},
    neighbours::NeighbourLists,
    obstacles::detect_obstacles,
    paths::PathResolver,
    regroup::regroup_slots,
    rule_table::{RuleMatcher, RuleTables},
    sonar::SonarModel,
};
use crate::swarm::{
    coverage::{CoverageBitmap, Footprint},
    geometry::Geometry,
    rules::Reading,
    trial::{Intervention, MavState, Trial, TrialOutcome},
    units::TickPoint,
    world::World,
};

/// The number of trials whose coverage is measured together. No vector has fewer lanes.
const BITMAP_LAYER_COUNT: usize = 8;
/// With fewer slots, regrouping costs more time than it saves.
const MIN_SLOT_COUNT_TO_REGROUP: usize = 64;
/// A batch is regrouped once its neighbour lists have grown by more than this many pairs for each slot.
const MAX_PAIR_GROWTH_PER_SLOT: usize = 12;

/// Sets of compass directions, in the encoding of [`super::sonar`].
#[derive(Clone, Copy)]
struct Echoes<S: Simd> {
    /// The directions in which this MAV detects something.
    outgoing: S::u16s,
    /// The directions in which other MAVs detect this one. It detects them in the opposite directions.
    incoming: S::u16s,
}

/// The state of one trial in each lane.
pub struct Batch<'a, S: Simd, C> {
    simd: S,
    world: &'a World,
    sonar: SonarModel<S>,
    draws: RandomDraws<'a, S>,
    neighbours: NeighbourLists<S>,
    /// Unused unless the world has continuous contact.
    paths: PathResolver<S, C>,
    /// The number of neighbour pairs at the start, or after the last regrouping.
    baseline_pair_count: Option<usize>,
    bitmap: CoverageBitmap<'a, S>,
    footprints: Vec<Footprint>,
    // The next two have one element for each trial.
    outcomes: &'a mut [TrialOutcome],
    patrol_histories: Vec<Vec<S::u64s>>,
    // The rest have one element for each slot.
    bodies: Vec<BodyLanes<S, C>>,
    /// If the coordinates are wide, a copy of `bodies` with the low 16 bits of each.
    wrapped_bodies: Vec<BodyLanes<S, NarrowCoordinate<S>>>,
    matchers: Vec<RuleMatcher<'a, S>>,
    echoes: Vec<Echoes<S>>,
    /// The lanes in which the MAV is destroyed in the current step.
    crash_masks: Vec<S::mask16s>,
}

impl<'a, S: Simd, C: Coordinate<S>> Batch<'a, S, C> {
    /// Puts the MAVs of each trial at their start positions.
    #[inline(always)]
    pub fn new(
        simd: S,
        world: &'a World,
        trials: &'a [Trial],
        tables_by_role: &'a [RuleTables<S>],
        outcomes: &'a mut [TrialOutcome],
    ) -> Self {
        let mav_count = world.mission.mav.count as usize;
        let zero = S::u16s::splat(simd, 0);
        let unused_lanes = S::u16s::from_fn(simd, |lane| if lane < trials.len() { 0 } else { u16::MAX });
        let (mut bodies, mut matchers) = (Vec::with_capacity(mav_count), Vec::with_capacity(mav_count));
        for (mav_index, tables) in tables_by_role.iter().cycle().take(mav_count).enumerate() {
            let nominal = world.start.nominal_positions()[mav_index];
            let (mut x, mut y, mut headings) =
                ([nominal.x; MAX_LANE_COUNT], [nominal.y; MAX_LANE_COUNT], [0; MAX_LANE_COUNT]);
            for (lane, trial) in trials.iter().enumerate() {
                let (position, heading) = world.start.sample_pose(mav_index, trial.key);
                (x[lane], y[lane], headings[lane]) = (position.x, position.y, heading.into());
            }
            let heading = S::u16s::from_slice(simd, &headings[..S::u16s::LEN]);
            bodies.push(BodyLanes {
                x: C::from_ticks(simd, &x),
                y: C::from_ticks(simd, &y),
                heading,
                dead_mask: unused_lanes,
            });
            matchers.push(RuleMatcher::new(simd, tables));
        }
        let bitmap = CoverageBitmap::new(simd, &world.grid, BITMAP_LAYER_COUNT.min(trials.len()));
        for outcome in &mut *outcomes {
            outcome.survivor_count = mav_count as u32;
        }
        Self {
            simd,
            world,
            sonar: SonarModel::new(simd, world.geometry),
            draws: RandomDraws::new(simd, trials),
            neighbours: NeighbourLists::new(world),
            paths: PathResolver::new(),
            baseline_pair_count: None,
            wrapped_bodies: Vec::new(),
            patrol_histories: vec![bitmap.create_patrol_history(); trials.len()],
            bitmap,
            footprints: vec![Footprint { layer: 0, centre: TickPoint::default() }; BITMAP_LAYER_COUNT * mav_count],
            outcomes,
            bodies,
            matchers,
            echoes: vec![Echoes { outgoing: zero, incoming: zero }; mav_count],
            crash_masks: vec![S::mask16s::splat(simd, false); mav_count],
        }
    }

    /// **Sense:** computes the sonar reading of every MAV after `step` steps.
    #[inline(always)]
    pub fn sense_surroundings(&mut self, step: u32) {
        let (sonar, zero) = (self.sonar, S::u16s::splat(self.simd, 0));
        let bodies = &self.bodies[..];
        let echoes = &mut self.echoes[..bodies.len()];
        if C::IS_WIDE {
            self.wrapped_bodies.clear();
            for body in bodies {
                self.wrapped_bodies.push(body.wrap_coordinates());
            }
            detect_neighbours(sonar, &self.neighbours, &self.wrapped_bodies, echoes);
            for pair in self.neighbours.wide_sensing_pairs() {
                let [a, b] = pair.map(usize::from);
                let direction = sonar.detect_mav(&bodies[a], &bodies[b]);
                echoes[a].outgoing |= direction;
                echoes[b].incoming |= direction;
            }
        } else {
            detect_neighbours(sonar, &self.neighbours, bodies, echoes);
        }
        if !self.world.obstacles.is_empty() {
            for (body, echoes) in bodies.iter().zip(&mut *echoes) {
                echoes.outgoing |= detect_obstacles(&self.world.obstacles, body, &self.world.geometry);
            }
        }
        for ((matcher, body), echoes) in self.matchers.iter_mut().zip(bodies).zip(echoes) {
            let outgoing = echoes.outgoing | sonar.detect_walls(body);
            matcher.set_reading(sonar.compute_reading(outgoing, echoes.incoming, body.heading));
            *echoes = Echoes { outgoing: zero, incoming: zero };
        }
        if !self.world.sonar_error.is_zero() {
            for (slot, matcher) in self.matchers.iter_mut().enumerate() {
                matcher.set_reading(
                    matcher.reading() ^ self.draws.sample_sonar_errors(step, slot, self.world.sonar_error),
                );
            }
        }
    }

    /// **Match** and **act:** finds the rules that best match each MAV's reading after `step` steps, breaks the tie
    /// between them, and turns and moves the MAV as the winning rule says.
    #[inline(always)]
    pub fn match_and_act(&mut self, step: u32) {
        let (simd, draws) = (self.simd, &self.draws);
        let Geometry { speed, diagonal_speed: diagonal, .. } = self.world.geometry;
        let x_step_ticks = [speed, diagonal, 0, -diagonal, -speed, -diagonal, 0, diagonal];
        let x_step_by_heading = ShuffleTable::new(simd, x_step_ticks.map(|ticks| ticks as u16));
        let y_step_ticks = [0, diagonal, speed, diagonal, 0, -diagonal, -speed, -diagonal];
        let y_step_by_heading = ShuffleTable::new(simd, y_step_ticks.map(|ticks| ticks as u16));
        for matcher in &mut self.matchers {
            matcher.load_best_matches();
        }
        for (slot, (body, matcher)) in self.bodies.iter_mut().zip(&self.matchers).enumerate() {
            let action_code = matcher.break_tie(simd, draws.draw_tie_break(step, slot), body.is_alive());
            let speed_bit = action_code & 1;
            body.heading = (body.heading + (action_code >> 1)) & 7;
            body.x = body.x.add_ticks((x_step_by_heading.look_up(body.heading) * speed_bit).cast_signed());
            body.y = body.y.add_ticks((y_step_by_heading.look_up(body.heading) * speed_bit).cast_signed());
        }
    }

    /// Records the current positions as the origins of the next step's paths.
    #[inline(always)]
    pub fn begin_paths(&mut self) {
        self.paths.origins.clone_from(&self.bodies);
    }

    /// **Collide**, with continuous contact: destroys the MAVs that touch a wall, an obstacle or each other at any time
    /// during step number `step`, and those that fail.
    #[inline(never)]
    pub fn collide_along_paths(&mut self, step: u32) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let crash_masks = &mut self.crash_masks[..self.bodies.len()];
                let has_contact = self.paths.resolve_contacts(
                    self.world,
                    self.neighbours.contact_pairs(),
                    &mut self.bodies,
                    crash_masks,
                );
                self.remove_lost_mavs(step, has_contact);
            },
        );
    }

    /// **Collide**, with discrete contact: destroys the MAVs that touch a wall or each other after `step` steps, and
    /// those that fail.
    #[inline(always)]
    pub fn collide_at_step_end(&mut self, step: u32) {
        let (geometry, bodies) = (self.world.geometry, &self.bodies[..]);
        let crash_masks = &mut self.crash_masks[..bodies.len()];
        let mut has_contact = S::mask16s::splat(self.simd, false);
        for (crash_mask, body) in crash_masks.iter_mut().zip(bodies) {
            *crash_mask = body.touches_wall(&geometry);
            has_contact |= *crash_mask;
        }

        let diameter_ticks = 2 * geometry.radius as u16;
        let squared_diameter_ticks = u32::from(diameter_ticks).pow(2);
        for &[a, b] in self.neighbours.contact_pairs() {
            let (a, b) = (usize::from(a), usize::from(b));
            let (dx, dy) = bodies[a].compute_offset_ticks(&bodies[b]);
            // The cheaper test of the bounding boxes rules out most pairs.
            let max_offset = dx.unsigned_abs().max(dy.unsigned_abs()) | bodies[a].dead_mask | bodies[b].dead_mask;
            let boxes_overlap = max_offset.simd_lt(diameter_ticks);
            if boxes_overlap.any_true() {
                let collides = is_shorter::<S>(dx, dy, squared_diameter_ticks) & boxes_overlap;
                crash_masks[a] |= collides;
                crash_masks[b] |= collides;
                has_contact |= collides;
            }
        }

        self.remove_lost_mavs(step, has_contact.any_true());
    }

    /// Removes the MAVs that fail in step number `step`, and those marked in `self.crash_masks`, which is all false
    /// unless `has_contact`.
    #[inline(always)]
    fn remove_lost_mavs(&mut self, step: u32, has_contact: bool) {
        let mut has_loss = has_contact;
        if step > 0 && !self.world.failure_rate.is_zero() {
            for (slot, (crash_mask, body)) in self.crash_masks.iter_mut().zip(&self.bodies).enumerate() {
                *crash_mask |= self.draws.sample_failure(step, slot, self.world.failure_rate) & body.is_alive();
                has_loss |= crash_mask.any_true();
            }
        }
        if has_loss {
            for (body, crash_mask) in self.bodies.iter_mut().zip(&self.crash_masks) {
                body.dead_mask |= crash_mask.to_vector().cast_unsigned();
                for lane in iter_set_bits(crash_mask.to_bitmask()) {
                    self.outcomes[lane].record_loss(step);
                }
            }
        }
    }

    /// **Sample:** adds the value of the cells that the living MAVs cover to each trial's outcome.
    #[inline(always)]
    pub fn sample_coverage(&mut self) {
        for (group, outcomes) in self.outcomes.chunks_mut(BITMAP_LAYER_COUNT).enumerate() {
            let footprints = &mut self.footprints[..];
            let mut footprint_count = 0;
            for body in &self.bodies {
                for layer in 0..BITMAP_LAYER_COUNT {
                    // Every lane is written, and only a living MAV advances the count, which needs no branch.
                    let lane = (group * BITMAP_LAYER_COUNT + layer) % S::u16s::LEN;
                    footprints[footprint_count] = Footprint { layer: layer as u32, centre: body.get_position(lane) };
                    footprint_count += usize::from(body.dead_mask[lane] == 0);
                }
            }
            self.bitmap.mark_footprints(&footprints[..footprint_count]);
            for (layer, outcome) in outcomes.iter_mut().enumerate() {
                let history = &mut self.patrol_histories[group * BITMAP_LAYER_COUNT + layer];
                if !history.is_empty() {
                    outcome.total_value += self.bitmap.collect_patrol_bonus(layer, history);
                }
                outcome.last_sample_value = self.bitmap.take_marked_value(layer);
                outcome.total_value += u64::from(outcome.last_sample_value);
            }
        }
    }

    /// Moves or destroys a MAV of the only trial. A destroyed MAV is left unchanged.
    #[inline(never)]
    pub fn apply_intervention(&mut self, intervention: &Intervention) {
        let body = &mut self.bodies[intervention.mav_index];
        match intervention.destination {
            _ if body.dead_mask[0] != 0 => {}
            Some(TickPoint { x, y }) => {
                body.x = C::from_ticks(self.simd, &[x; MAX_LANE_COUNT]);
                body.y = C::from_ticks(self.simd, &[y; MAX_LANE_COUNT]);
                // The MAV does not travel to its new position, so it touches nothing in between.
                if let Some(origin) = self.paths.origins.get_mut(intervention.mav_index) {
                    *origin = *body;
                }
                self.neighbours.rebuild_lists(intervention.step, &self.bodies);
            }
            None => {
                body.dead_mask = S::u16s::splat(self.simd, u16::MAX);
                self.outcomes[0].record_loss(intervention.step);
            }
        }
    }

    /// Rebuilds the neighbour lists if they are no longer valid after `step` steps. If `may_regroup`, the slots can be
    /// reordered first.
    #[inline(always)]
    pub fn update_neighbour_lists(&mut self, step: u32, may_regroup: bool) {
        if !self.neighbours.is_expired(step) {
            return;
        }
        if may_regroup && self.bodies.len() >= MIN_SLOT_COUNT_TO_REGROUP && self.needs_regrouping() {
            regroup_slots(self.simd, &mut self.bodies, &mut self.draws.mav_indices);
            self.matchers.truncate(self.bodies.len());
            self.baseline_pair_count = None;
        }
        self.neighbours.rebuild_lists(step, &self.bodies);
        self.baseline_pair_count.get_or_insert(self.neighbours.sensing_pair_count());
    }

    /// Whether regrouping would free a quarter of the slots, or the neighbour lists have grown past their limit.
    fn needs_regrouping(&self) -> bool {
        let max_survivor_count = self.outcomes.iter().map(|outcome| outcome.survivor_count as usize).max().unwrap_or(0);
        let has_grown = |baseline: usize| {
            self.neighbours.sensing_pair_count() > baseline + MAX_PAIR_GROWTH_PER_SLOT * self.bodies.len()
        };
        max_survivor_count * 4 < self.bodies.len() * 3 || self.baseline_pair_count.is_some_and(has_grown)
    }

    /// Whether every MAV of every trial has been destroyed.
    #[inline(always)]
    pub fn has_no_survivors(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.survivor_count == 0)
    }

    /// Appends the state of each MAV of lane 0 after `step` steps to `states`.
    #[inline(always)]
    pub fn record_states(&self, step: u32, states: &mut Vec<MavState>) {
        for (slot, (body, matcher)) in self.bodies.iter().zip(&self.matchers).enumerate() {
            states.push(MavState {
                position: body.get_position(0),
                heading: body.heading[0] as u8,
                is_alive: body.dead_mask[0] == 0,
                reading: Reading(matcher.reading()[0] as u8),
                tie_break_draw: self.draws.draw_tie_break(step, slot)[0],
            });
        }
    }

    /// Adds the survivors' steps to the outcomes. A swarm without survivors covers nothing at the last sample, which
    /// the step loop may have skipped.
    #[inline(always)]
    pub fn finish_outcomes(self) {
        for outcome in self.outcomes {
            outcome.mav_steps += u64::from(outcome.survivor_count) * u64::from(self.world.mission.trial.steps);
            if outcome.survivor_count == 0 {
                outcome.last_sample_value = 0;
            }
        }
    }
}

/// Adds the echoes between the sensing partners of `neighbours` to `echoes`.
#[inline(always)]
fn detect_neighbours<S: Simd, C: Coordinate<S>>(
    sonar: SonarModel<S>,
    neighbours: &NeighbourLists<S>,
    bodies: &[BodyLanes<S, C>],
    echoes: &mut [Echoes<S>],
) {
    let echoes = &mut echoes[..bodies.len()];
    for (slot, partners) in neighbours.iter_sensing_partners() {
        let (body, mut outgoing) = (bodies[slot], echoes[slot].outgoing);
        for &partner in partners {
            let direction = sonar.detect_mav(&body, &bodies[usize::from(partner)]);
            outgoing |= direction;
            echoes[usize::from(partner)].incoming |= direction;
        }
        echoes[slot].outgoing = outgoing;
    }
}
