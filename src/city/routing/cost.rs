//! The cost model of the router. A cost is the equivalent length of open road, in decimetres.

use super::RoadState;
use crate::city::Road;

pub const MM_PER_DM: u32 = 100;
/// The penalty for an unknown road, which may prove to be blocked and cost a cycle.
const UNKNOWN_ROAD_PENALTY_DM: u32 = 150;
/// The limit on the cycles of clearing that one road adds to a cost.
const MAX_CLEARING_CYCLES: u32 = 100;

/// The rates that convert between route costs and cycles.
#[derive(Clone, Copy, Debug)]
pub struct TravelRates {
    pub speed_mm_per_cycle: u32,
    /// The area of debris that one police platoon removes.
    pub clearing_rate_mm2_per_cycle: u64,
}

impl TravelRates {
    /// Computes the cost of one cycle: the distance that a platoon drives in it.
    pub(super) fn compute_cycle_cost_dm(self) -> u32 {
        self.speed_mm_per_cycle / MM_PER_DM
    }
}

/// The roads that a route may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutingMode {
    /// Every road that is not known to be blocked.
    OpenRoads,
    /// Every road. A blocked one costs the time to clear it.
    Clearing,
}

/// The cost of one road, or the total over the roads of a LongRoad.
#[derive(Clone, Copy, Debug, Default)]
pub struct EdgeCost {
    cost_dm: u32,
    unknown_road_count: u32,
    blocked_road_count: u32,
}

impl EdgeCost {
    /// The cost of `road` in `state`.
    pub fn new(road: &Road, state: RoadState, rates: TravelRates) -> Self {
        let length_dm = road.length_mm.div_ceil(MM_PER_DM);
        match state {
            RoadState::Unknown => {
                Self { cost_dm: length_dm + UNKNOWN_ROAD_PENALTY_DM, unknown_road_count: 1, blocked_road_count: 0 }
            }
            RoadState::Seen(debris_mm) if state.is_blocked(road) => {
                let excess_debris_mm = (u32::from(debris_mm) + 1).saturating_sub(road.min_blocking_debris_mm);
                let clearing_cycles = road.count_clearing_cycles(excess_debris_mm, rates.clearing_rate_mm2_per_cycle);
                // Stopping at the debris costs about one more cycle.
                let delay_dm = (1 + clearing_cycles.min(MAX_CLEARING_CYCLES)) * rates.compute_cycle_cost_dm();
                Self { cost_dm: length_dm + delay_dm, unknown_road_count: 0, blocked_road_count: 1 }
            }
            _ => Self { cost_dm: length_dm, unknown_road_count: 0, blocked_road_count: 0 },
        }
    }

    /// Returns the cost, or `None` if `mode` excludes the edge.
    pub fn get_cost_dm(self, mode: RoutingMode) -> Option<u32> {
        (self.blocked_road_count == 0 || mode == RoutingMode::Clearing).then_some(self.cost_dm)
    }

    /// Whether no road of the edge is unknown or blocked.
    pub fn is_passable(self) -> bool {
        self.unknown_road_count + self.blocked_road_count == 0
    }

    pub fn has_blocked_road(self) -> bool {
        self.blocked_road_count > 0
    }

    /// Replaces the term `previous` of this total with `current`.
    pub fn replace_term(&mut self, previous: Self, current: Self) {
        self.cost_dm = self.cost_dm.wrapping_add(current.cost_dm).wrapping_sub(previous.cost_dm);
        self.unknown_road_count = self.unknown_road_count + current.unknown_road_count - previous.unknown_road_count;
        self.blocked_road_count = self.blocked_road_count + current.blocked_road_count - previous.blocked_road_count;
    }

    /// Counts all unknown roads of the edge as open, without their penalty.
    pub fn clear_unknown_roads(&mut self) {
        self.cost_dm = self.cost_dm.wrapping_sub(self.unknown_road_count * UNKNOWN_ROAD_PENALTY_DM);
        self.unknown_road_count = 0;
    }
}
