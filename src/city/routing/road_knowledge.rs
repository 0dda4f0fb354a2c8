//! An agent's knowledge of all roads, with a running total of the cost of each LongRoad.

use typed_index_collections::{TiVec, ti_vec};

use super::{RoadState, TravelRates, cost::EdgeCost};
use crate::city::{LongRoadId, RoadId, StreetMap};

/// One agent's knowledge of every road. A LongRoad is passable if none of its roads is unknown or blocked.
#[derive(Clone, Debug)]
pub struct RoadKnowledge {
    /// `Unknown` stands for `Passed` on a passable LongRoad; see [`Self::mark_passable`].
    road_states: TiVec<RoadId, RoadState>,
    long_road_costs: TiVec<LongRoadId, EdgeCost>,
    /// The number of LongRoads that are not known to be passable.
    unconfirmed_long_road_count: usize,
    /// The number of roads whose state has any debris.
    debris_road_count: usize,
    opened_road_count: u32,
    rates: TravelRates,
}

impl RoadKnowledge {
    /// The knowledge in which every road of `map` is unknown.
    pub fn new(map: &StreetMap, rates: TravelRates) -> Self {
        let mut long_road_costs = ti_vec![EdgeCost::default(); map.long_roads().len()];
        for (id, road) in map.roads.iter_enumerated() {
            let cost = EdgeCost::new(road, RoadState::Unknown, rates);
            long_road_costs[map.get_long_road_id(id)].replace_term(EdgeCost::default(), cost);
        }
        Self {
            road_states: ti_vec![RoadState::Unknown; map.roads.len()],
            unconfirmed_long_road_count: long_road_costs.len(),
            debris_road_count: 0,
            opened_road_count: 0,
            rates,
            long_road_costs,
        }
    }

    /// Returns the known state of `road`.
    pub fn get_state(&self, map: &StreetMap, road: RoadId) -> RoadState {
        match self.road_states[road] {
            RoadState::Unknown if self.is_passable(map.get_long_road_id(road)) => RoadState::Passed,
            state => state,
        }
    }

    /// Whether `road` is known to be blocked.
    pub fn is_blocked(&self, map: &StreetMap, road: RoadId) -> bool {
        self.road_states[road].is_blocked(&map.roads[road])
    }

    /// Whether `road` is not known to be open.
    pub fn is_unknown_or_blocked(&self, map: &StreetMap, road: RoadId) -> bool {
        self.get_state(map, road) == RoadState::Unknown || self.is_blocked(map, road)
    }

    /// Whether every road of `long_road` is known to be open.
    pub fn is_passable(&self, long_road: LongRoadId) -> bool {
        self.long_road_costs[long_road].is_passable()
    }

    /// Whether every LongRoad is passable.
    pub fn is_all_passable(&self) -> bool {
        self.unconfirmed_long_road_count == 0
    }

    /// Whether any road, blocked or not, is known to have debris.
    pub fn has_debris(&self) -> bool {
        self.debris_road_count > 0
    }

    /// The number of roads whose state has changed from blocked to open. While it is constant, no unreachable node
    /// becomes reachable.
    pub fn opened_road_count(&self) -> u32 {
        self.opened_road_count
    }

    /// Sets the state of road `id` to `state`, if that supersedes the known state. Returns whether it did.
    pub fn update_road(&mut self, map: &StreetMap, id: RoadId, state: RoadState) -> bool {
        let (road, previous) = (&map.roads[id], self.get_state(map, id));
        if !state.supersedes(previous, road) {
            return false;
        }
        self.road_states[id] = state;
        self.opened_road_count += u32::from(previous.is_blocked(road) && !state.is_blocked(road));
        self.debris_road_count =
            self.debris_road_count + usize::from(state.has_debris()) - usize::from(previous.has_debris());
        let total = &mut self.long_road_costs[map.get_long_road_id(id)];
        let was_passable = total.is_passable();
        total.replace_term(EdgeCost::new(road, previous, self.rates), EdgeCost::new(road, state, self.rates));
        self.unconfirmed_long_road_count -= usize::from(total.is_passable() && !was_passable);
        true
    }

    /// Records that every road of LongRoad `id` is open. Returns whether that was not yet known.
    pub fn mark_passable(&mut self, map: &StreetMap, id: LongRoadId) -> bool {
        let was_passable = self.is_passable(id);
        if self.long_road_costs[id].has_blocked_road() {
            for &road in &map.long_roads()[id].roads {
                self.update_road(map, road, RoadState::Passed);
            }
        } else if !was_passable {
            // This takes constant time: `road_states` keeps `Unknown`, which `get_state` now returns as `Passed`.
            self.long_road_costs[id].clear_unknown_roads();
            self.unconfirmed_long_road_count -= 1;
        }
        !was_passable
    }

    pub(super) fn compute_road_cost(&self, map: &StreetMap, road: RoadId) -> EdgeCost {
        EdgeCost::new(&map.roads[road], self.get_state(map, road), self.rates)
    }

    pub(super) fn rates(&self) -> TravelRates {
        self.rates
    }

    pub(super) fn get_long_road_cost(&self, long_road: LongRoadId) -> EdgeCost {
        self.long_road_costs[long_road]
    }
}
