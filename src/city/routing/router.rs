//! Weighted A* over LongRoads.

use std::{cmp::Reverse, collections::BinaryHeap, ops::ControlFlow};

use typed_index_collections::{TiVec, ti_vec};

use super::{NodeSet, RoadKnowledge, RouteGoal, RoutingMode, cost::MM_PER_DM};
use crate::city::{BuildingId, Location, LongRoadExit, NodeId, RoadId, StreetMap};

/// The heuristic's cost for each metre of straight-line distance: 10 dm, inflated by a factor of 1.3.
const HEURISTIC_DM_PER_M: f32 = 13.0;

/// A path along `roads` from the node `start`, which is at or adjacent to the origin of the search, to the node `end`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub start: NodeId,
    pub roads: Vec<RoadId>,
    pub end: NodeId,
    /// The building to enter from `end`. The router leaves it `None`.
    pub destination_building: Option<BuildingId>,
}

/// The search state of one node.
#[derive(Clone, Copy)]
struct NodeLabel {
    /// The other fields are valid only if this equals [`Router::search_id`].
    search_id: u32,
    cost_dm: u32,
    is_settled: bool,
    /// The previous node of the route, and the exit taken from it. `None` at an origin.
    predecessor: Option<(NodeId, LongRoadExit)>,
}

/// Searches one map by weighted A*, with reusable buffers that hold the result of the latest search.
///
/// **Routes are not always the shortest.** The heuristic is [`RouteGoal::compute_min_distance_m`] inflated by a factor
/// of 1.3, which settles far fewer nodes but is not admissible, and a settled node is never reopened. Therefore:
///
/// - A goal node is found if and only if it is reachable.
/// - The cost found for a goal node is at most 1.3 times its minimum cost, and the cost of the first goal node found is
///   at most 1.3 times that of the nearest. This holds up to rounding to decimetres, provided that no road is shorter
///   than the straight line between its ends; a binary map states its own lengths, and can violate that.
/// - For a goal without a distance bound, the search is Dijkstra's algorithm, and costs and order are exact.
pub struct Router {
    search_id: u32,
    labels: TiVec<NodeId, NodeLabel>,
    /// Each key has the estimated total cost in its high 32 bits and the node in its low 32, so the lower id wins a tie.
    frontier: BinaryHeap<Reverse<u64>>,
    /// The cost of one cycle in the latest search.
    cycle_cost_dm: f32,
}

impl Router {
    /// A router for `map`.
    pub fn new(map: &StreetMap) -> Self {
        let unvisited = NodeLabel { search_id: 0, cost_dm: 0, is_settled: false, predecessor: None };
        Self {
            search_id: 0,
            labels: ti_vec![unvisited; map.nodes.len()],
            frontier: BinaryHeap::new(),
            cycle_cost_dm: 1.0,
        }
    }

    /// Finds the route from `origin` to the first goal node that the search settles. Returns `None` if none is reachable.
    pub fn find_nearest_route(
        &mut self,
        map: &StreetMap,
        knowledge: &RoadKnowledge,
        origin: Location,
        mode: RoutingMode,
        goal: &impl RouteGoal,
    ) -> Option<Route> {
        let end = self.visit_goals(map, knowledge, [origin], mode, goal, |node, _| ControlFlow::Break(node))?;
        self.build_route(map, end)
    }

    /// Searches from all `origins` at once until every reachable node of `goals` is settled. Read the results with
    /// [`Self::get_cost_cycles`] and [`Self::build_route`].
    pub fn search_all_goals(
        &mut self,
        map: &StreetMap,
        knowledge: &RoadKnowledge,
        origins: impl IntoIterator<Item = Location>,
        mode: RoutingMode,
        goals: &NodeSet,
    ) {
        let mut remaining_count = goals.node_count();
        self.visit_goals(map, knowledge, origins, mode, goals, |_, _| {
            remaining_count -= 1;
            if remaining_count == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Searches from all `origins` at once, and calls `on_goal` with each goal node that it settles and that node's cost
    /// in cycles. Returns the value with which `on_goal` breaks, or `None` if it never does.
    pub fn visit_goals<T>(
        &mut self,
        map: &StreetMap,
        knowledge: &RoadKnowledge,
        origins: impl IntoIterator<Item = Location>,
        mode: RoutingMode,
        goal: &impl RouteGoal,
        mut on_goal: impl FnMut(NodeId, f32) -> ControlFlow<T>,
    ) -> Option<T> {
        self.search_id += 1;
        self.frontier.clear();
        self.cycle_cost_dm = knowledge.rates().compute_cycle_cost_dm() as f32;
        for origin in origins {
            self.add_origin(map, knowledge, origin, goal);
        }
        while let Some(Reverse(key)) = self.frontier.pop() {
            let node = NodeId::from_raw(key as u32);
            if std::mem::replace(&mut self.labels[node].is_settled, true) {
                continue;
            }
            let cost_dm = self.labels[node].cost_dm;
            if goal.is_at(node)
                && let ControlFlow::Break(result) = on_goal(node, cost_dm as f32 / self.cycle_cost_dm)
            {
                return Some(result);
            }
            for &exit in map.get_exits(node) {
                if let Some((successor, edge_cost_dm)) = find_successor(map, knowledge, exit, mode, goal) {
                    self.relax_node(map, successor, cost_dm.saturating_add(edge_cost_dm), Some((node, exit)), goal);
                }
            }
        }
        None
    }

    /// Returns the cost, in cycles of driving, of the best route to `node` that the latest search found, or `None` if it
    /// did not reach `node`.
    pub fn get_cost_cycles(&self, node: NodeId) -> Option<f32> {
        let label = &self.labels[node];
        (label.search_id == self.search_id).then(|| label.cost_dm as f32 / self.cycle_cost_dm)
    }

    /// Builds the best route to `end` that the latest search found. Returns `None` if it did not reach `end`.
    pub fn build_route(&self, map: &StreetMap, end: NodeId) -> Option<Route> {
        if self.labels[end].search_id != self.search_id {
            return None;
        }
        // Collect the roads from `end` back to the origin, one edge at a time.
        let (mut node, mut roads) = (end, Vec::new());
        while let Some((previous_node, exit)) = self.labels[node].predecessor {
            let edge_start_index = roads.len();
            for (road, next_node) in map.iter_roads_ahead(exit) {
                roads.push(road);
                if next_node == node {
                    break;
                }
            }
            roads[edge_start_index..].reverse();
            node = previous_node;
        }
        roads.reverse();
        Some(Route { start: node, roads, end, destination_building: None })
    }

    /// Adds the nodes at or adjacent to `origin` to the frontier. On a blocked road, that is only the nearer end.
    fn add_origin(&mut self, map: &StreetMap, knowledge: &RoadKnowledge, origin: Location, goal: &impl RouteGoal) {
        match origin {
            Location::Node(node) => self.relax_node(map, node, 0, None, goal),
            Location::Building(building) => {
                for &entrance in &map.buildings[building].entrances {
                    self.relax_node(
                        map,
                        entrance,
                        map.compute_entry_distance_mm(building, entrance) / MM_PER_DM,
                        None,
                        goal,
                    );
                }
            }
            Location::Road(id, offset_mm) => {
                let road = &map.roads[id];
                for (end, distance_mm) in road.ends.into_iter().zip([offset_mm, road.length_mm - offset_mm]) {
                    if !knowledge.is_blocked(map, id) || end == map.get_adjacent_node(origin) {
                        self.relax_node(map, end, distance_mm / MM_PER_DM, None, goal);
                    }
                }
            }
        }
    }

    /// Labels `node` with `cost_dm` and adds it to the frontier, unless it is settled or already has as low a cost.
    fn relax_node(
        &mut self,
        map: &StreetMap,
        node: NodeId,
        cost_dm: u32,
        predecessor: Option<(NodeId, LongRoadExit)>,
        goal: &impl RouteGoal,
    ) {
        let label = &mut self.labels[node];
        if label.search_id != self.search_id || cost_dm < label.cost_dm && !label.is_settled {
            *label = NodeLabel { search_id: self.search_id, cost_dm, is_settled: false, predecessor };
            let heuristic_dm = (goal.compute_min_distance_m(map.nodes[node]) * HEURISTIC_DM_PER_M) as u32;
            let estimate_dm = cost_dm.saturating_add(heuristic_dm);
            self.frontier.push(Reverse(u64::from(estimate_dm) << 32 | u64::from(node.raw())));
        }
    }
}

/// Finds the first goal node or crossing along `exit`, and the cost to reach it in decimetres. Returns `None` if `mode`
/// excludes a road before that node.
fn find_successor(
    map: &StreetMap,
    knowledge: &RoadKnowledge,
    exit: LongRoadExit,
    mode: RoutingMode,
    goal: &impl RouteGoal,
) -> Option<(NodeId, u32)> {
    let may_contain_goal = goal.may_lie_on(exit.long_road);
    if exit.is_full_length && !may_contain_goal {
        return Some((exit.far_end, knowledge.get_long_road_cost(exit.long_road).get_cost_dm(mode)?));
    }
    let mut cost_dm = 0u32;
    for (road, node) in map.iter_roads_ahead(exit) {
        cost_dm = cost_dm.saturating_add(knowledge.compute_road_cost(map, road).get_cost_dm(mode)?);
        if may_contain_goal && goal.is_at(node) {
            return Some((node, cost_dm));
        }
    }
    Some((exit.far_end, cost_dm))
}
