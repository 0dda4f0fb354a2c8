//! Compares the router with petgraph's Dijkstra on the uncontracted road graph, over seeded random cases.

use std::{collections::BTreeMap, ops::ControlFlow};

use petgraph::{
    algo::dijkstra,
    graph::{NodeIndex, UnGraph},
};
use rand::RngExt;

use super::{NodeSet, RoadKnowledge, RoadState, Route, RouteGoal, Router, RoutingMode, TravelRates};
use crate::{
    Key,
    city::{City, LayoutSettings, Location, LongRoadId, NodeId, RoadId, Style},
};

const CASE_COUNT: u64 = 300;
const RATES: TravelRates = TravelRates { speed_mm_per_cycle: 333_000, clearing_rate_mm2_per_cycle: 20_000_000 };
/// The bound that [`Router`] documents.
const MAX_COST_RATIO: f64 = 1.3;
/// The heuristic is rounded down to a decimetre at each node.
const ROUNDING_TOLERANCE_DM: f64 = 10.0;

/// A search in a generated city whose roads are partly unknown and partly blocked.
struct SearchCase {
    city: City,
    knowledge: RoadKnowledge,
    mode: RoutingMode,
    origin: NodeId,
    goals: NodeSet,
}

impl SearchCase {
    fn new(seed: u64) -> Self {
        let mut rng = Key(seed).rng();
        let style = if rng.random_bool(0.5) { Style::Grid } else { Style::Winding };
        let city = City::generate(&LayoutSettings { style, seed: None, width: 320.0, height: 260.0 }, seed);
        let map = &city.map;

        let mut knowledge = RoadKnowledge::new(map, RATES);
        let unknown_probability = if rng.random_bool(0.5) { 0.0 } else { 0.5 };
        let debris_probability = rng.random_range(0.0..0.3);
        for (id, road) in map.roads.iter_enumerated() {
            if !rng.random_bool(unknown_probability) {
                let debris_mm =
                    if rng.random_bool(debris_probability) { rng.random_range(0..=road.width_mm) } else { 0 };
                knowledge.update_road(map, id, RoadState::from_debris(debris_mm));
            }
        }
        for long_road in map.long_roads().keys() {
            if rng.random_bool(0.2) {
                knowledge.mark_passable(map, long_road);
            }
        }

        let mode = if rng.random_bool(0.5) { RoutingMode::OpenRoads } else { RoutingMode::Clearing };
        let goal_count = rng.random_range(1..=4);
        let mut draw_node = || NodeId::new(rng.random_range(0..map.nodes.len()));
        let origin = draw_node();
        let mut goals = NodeSet::new(map);
        goals.set_nodes(map, std::iter::repeat_with(draw_node).take(goal_count));
        Self { city, knowledge, mode, origin, goals }
    }

    fn compute_road_cost_dm(&self, road: RoadId) -> Option<u32> {
        self.knowledge.compute_road_cost(&self.city.map, road).get_cost_dm(self.mode)
    }

    /// The oracle: computes the minimum cost of each reachable goal node.
    fn compute_min_costs_dm(&self) -> BTreeMap<NodeId, u32> {
        let map = &self.city.map;
        let mut graph = UnGraph::<(), u32>::default();
        let vertices: Vec<NodeIndex> = map.nodes.iter().map(|_| graph.add_node(())).collect();
        for (id, road) in map.roads.iter_enumerated() {
            if let Some(cost_dm) = self.compute_road_cost_dm(id) {
                graph.add_edge(vertices[road.ends[0].index()], vertices[road.ends[1].index()], cost_dm);
            }
        }
        let costs_dm = dijkstra(&graph, vertices[self.origin.index()], None, |edge| *edge.weight());
        let goal_nodes = map.nodes.keys().filter(|&node| self.goals.is_at(node));
        goal_nodes.filter_map(|node| Some((node, *costs_dm.get(&vertices[node.index()])?))).collect()
    }

    /// Asserts that `route` is a path of permitted roads from the origin to a goal node, and returns its cost.
    fn measure_route_dm(&self, route: &Route) -> u32 {
        assert_eq!(route.start, self.origin);
        let (mut node, mut cost_dm) = (route.start, 0);
        for &id in &route.roads {
            let road = &self.city.map.roads[id];
            assert!(road.ends.contains(&node), "road {id:?} does not start at node {node:?}");
            node = road.get_other_end(node);
            cost_dm += self.compute_road_cost_dm(id).expect("the mode permits every road of a route");
        }
        assert!(node == route.end && self.goals.is_at(node));
        cost_dm
    }
}

/// The same goal nodes, with the default distance bound of 0.
struct GoalWithoutHeuristic<'a>(&'a NodeSet);

impl RouteGoal for GoalWithoutHeuristic<'_> {
    fn may_lie_on(&self, long_road: LongRoadId) -> bool {
        self.0.may_lie_on(long_road)
    }

    fn is_at(&self, node: NodeId) -> bool {
        self.0.is_at(node)
    }
}

#[track_caller]
fn assert_within_bound(cost_dm: u32, min_cost_dm: u32, seed: u64) {
    let max_cost_dm = MAX_COST_RATIO * f64::from(min_cost_dm) + ROUNDING_TOLERANCE_DM;
    assert!(
        cost_dm >= min_cost_dm && f64::from(cost_dm) <= max_cost_dm,
        "seed {seed}: expected a cost from {min_cost_dm} to {max_cost_dm} dm, found {cost_dm}"
    );
}

#[test]
fn search_without_heuristic_equals_dijkstra() {
    for seed in 0..CASE_COUNT {
        let case = SearchCase::new(seed);
        let (map, goal) = (&case.city.map, GoalWithoutHeuristic(&case.goals));
        let (mut router, mut visited_nodes) = (Router::new(map), Vec::new());
        router.visit_goals(map, &case.knowledge, [Location::Node(case.origin)], case.mode, &goal, |node, _| {
            visited_nodes.push(node);
            ControlFlow::<()>::Continue(())
        });
        let measure_node = |node| (node, case.measure_route_dm(&router.build_route(map, node).unwrap()));
        let costs_dm: Vec<(NodeId, u32)> = visited_nodes.into_iter().map(measure_node).collect();
        assert!(costs_dm.is_sorted_by_key(|&(_, cost_dm)| cost_dm), "seed {seed}: {costs_dm:?}");
        assert_eq!(BTreeMap::from_iter(costs_dm), case.compute_min_costs_dm(), "seed {seed}");
    }
}

#[test]
fn nearest_route_is_within_heuristic_bound() {
    let mut reachable_count = 0;
    for seed in 0..CASE_COUNT {
        let case = SearchCase::new(seed);
        let map = &case.city.map;
        let route = Router::new(map).find_nearest_route(
            map,
            &case.knowledge,
            Location::Node(case.origin),
            case.mode,
            &case.goals,
        );
        let min_cost_dm = case.compute_min_costs_dm().into_values().min();
        assert_eq!(route.is_some(), min_cost_dm.is_some(), "seed {seed}");
        if let (Some(route), Some(min_cost_dm)) = (route, min_cost_dm) {
            assert_within_bound(case.measure_route_dm(&route), min_cost_dm, seed);
            reachable_count += 1;
        }
    }
    // Every goal is reachable in `Clearing` mode, which is half of the cases.
    assert!(reachable_count > CASE_COUNT / 3);
}

#[test]
fn search_of_all_goals_is_within_heuristic_bound() {
    for seed in 0..CASE_COUNT {
        let case = SearchCase::new(seed);
        let (map, min_costs_dm) = (&case.city.map, case.compute_min_costs_dm());
        let mut router = Router::new(map);
        router.search_all_goals(map, &case.knowledge, [Location::Node(case.origin)], case.mode, &case.goals);
        for node in map.nodes.keys().filter(|&node| case.goals.is_at(node)) {
            let route = router.build_route(map, node);
            assert_eq!(route.is_some(), min_costs_dm.contains_key(&node), "seed {seed}, node {node:?}");
            if let Some(route) = route {
                let cost_dm = case.measure_route_dm(&route);
                assert_within_bound(cost_dm, min_costs_dm[&node], seed);
                let expected_cycles = cost_dm as f32 / RATES.compute_cycle_cost_dm() as f32;
                assert_eq!(router.get_cost_cycles(node), Some(expected_cycles), "seed {seed}");
            }
        }
    }
}
