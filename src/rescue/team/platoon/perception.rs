//! Converts a platoon's observations into facts, merges them into its beliefs, and queues the new ones for sending.

use super::state::PlatoonState;
use crate::{
    city::{PersonKind, Road, RoadId, RoadState},
    rescue::{
        disaster::{FarFireCursor, Fieryness, Senses},
        team::{
            context::TeamContext,
            tokens::{Fact, Token, VictimLocation},
        },
    },
};

/// The interval at which ambulances and police look for far fires. Fire brigades do so in every cycle.
const FAR_FIRE_INTERVAL_CYCLES: u32 = 8;

pub struct Perception {
    far_fire_cursor: FarFireCursor,
    far_fire_interval_cycles: u32,
}

/// A change in the believed state of a road.
struct RoadChange {
    road: RoadId,
    previous: RoadState,
    current: RoadState,
}

impl RoadChange {
    /// Whether it changes more than the amount of debris, which is not worth the radio capacity.
    fn is_significant(&self, road: &Road) -> bool {
        (self.previous == RoadState::Unknown) != (self.current == RoadState::Unknown)
            || self.previous.has_debris() != self.current.has_debris()
            || self.previous.is_blocked(road) != self.current.is_blocked(road)
    }
}

impl Perception {
    pub fn new(kind: PersonKind) -> Self {
        let far_fire_interval_cycles = if kind == PersonKind::FireBrigade { 1 } else { FAR_FIRE_INTERVAL_CYCLES };
        Self { far_fire_cursor: FarFireCursor::default(), far_fire_interval_cycles }
    }

    /// Reports the roads, buildings, victims and fires that were visible at the end of the previous cycle.
    pub fn observe_surroundings(&mut self, state: &mut PlatoonState, senses: Senses, context: &TeamContext) {
        observe_roads(state, senses, context);
        observe_buildings(state, senses, context);
        // The platoon's id staggers the cycles in which the platoons look.
        if (context.cycle + state.id.raw()).is_multiple_of(self.far_fire_interval_cycles) {
            senses.observe_far_fires(&mut self.far_fire_cursor, |building, fieryness| {
                state.report_fact(Fact::Fire(building, fieryness, context.cycle - 1), context);
            });
        }
    }
}

fn observe_roads(state: &mut PlatoonState, senses: Senses, context: &TeamContext) {
    let map = &*context.map;
    let roads = &mut state.beliefs.roads;
    // Visible roads are first, because their amount of debris is more informative than having passed them.
    let visible = senses.observe_roads().map(|(road, debris_mm)| (road, RoadState::from_debris(debris_mm)));
    let passed = senses.roads_entered().iter().map(|&road| (road, RoadState::Passed));

    let mut changes = Vec::new();
    for (road, current) in visible.chain(passed) {
        let change = RoadChange { road, previous: roads.get_state(map, road), current };
        let long_road = map.get_long_road_id(road);
        let was_passable = roads.is_passable(long_road);
        if roads.update_road(map, road, current) && change.is_significant(&map.roads[road]) {
            changes.push(change);
            if roads.is_passable(long_road) && !was_passable {
                state.send_queue.push_token(Token::Fact(Fact::Passable(long_road)));
            }
        }
    }
    for RoadChange { road, previous, current } in changes {
        // A LongRoad's `Passable` token replaces the tokens for those of its roads that never had debris.
        if previous.has_debris() || current.has_debris() || !roads.is_passable(map.get_long_road_id(road)) {
            state.send_queue.push_token(Token::Fact(Fact::Road(road, current)));
        }
    }
}

fn observe_buildings(state: &mut PlatoonState, senses: Senses, context: &TeamContext) {
    for (building, fieryness, occupants) in senses.observe_buildings() {
        state.report_fact(Fact::Searched(building), context);
        if fieryness != Fieryness::Untouched {
            state.report_fact(Fact::Fire(building, fieryness, context.cycle - 1), context);
        }
        let is_refuge = context.is_refuge(building);
        for occupant in occupants {
            // Uninjured civilians have left their buildings by now, so any that remains is a victim.
            if occupant.buriedness > 0 || occupant.kind == PersonKind::Civilian && !is_refuge {
                state.report_victim(occupant, VictimLocation::In(building), context);
            } else if state.beliefs.get_victim_report(occupant.person).is_some() {
                state.report_victim(occupant, VictimLocation::Safe(is_refuge.then_some(building)), context);
            }
        }
    }
}
