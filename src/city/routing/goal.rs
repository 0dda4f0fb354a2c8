//! The goal of a route search.

use glam::Vec2;
use typed_index_collections::{TiVec, ti_vec};

use crate::city::{LongRoadId, NodeId, StreetMap};

/// A predicate on nodes that a search tries to satisfy. The nodes that satisfy it are the goal nodes.
pub trait RouteGoal {
    /// Whether `long_road` can contain a goal node. If not, the search skips its interior nodes.
    fn may_lie_on(&self, long_road: LongRoadId) -> bool;

    /// Whether `node` is a goal node.
    fn is_at(&self, node: NodeId) -> bool;

    /// Computes a lower bound on the straight-line distance from `point_m` to the nearest goal node. With the default,
    /// the search is Dijkstra's algorithm.
    fn compute_min_distance_m(&self, _point_m: Vec2) -> f32 {
        0.0
    }
}

/// An explicit set of goal nodes. It is reused between searches, and is cleared in constant time.
pub struct NodeSet {
    /// A node or a LongRoad is in the set if its entry equals this counter.
    generation: u32,
    node_generations: TiVec<NodeId, u32>,
    long_road_generations: TiVec<LongRoadId, u32>,
    node_count: usize,
    /// The corners of the bounding box of the nodes.
    min_corner_m: Vec2,
    max_corner_m: Vec2,
}

impl NodeSet {
    /// An empty set for the nodes of `map`.
    pub fn new(map: &StreetMap) -> Self {
        Self {
            generation: 1,
            node_generations: ti_vec![0; map.nodes.len()],
            long_road_generations: ti_vec![0; map.long_roads().len()],
            node_count: 0,
            min_corner_m: Vec2::ZERO,
            max_corner_m: Vec2::ZERO,
        }
    }

    /// Replaces the contents of the set with `nodes`, which may have duplicates.
    pub fn set_nodes(&mut self, map: &StreetMap, nodes: impl IntoIterator<Item = NodeId>) {
        self.generation += 1;
        self.node_count = 0;
        self.min_corner_m = Vec2::MAX;
        self.max_corner_m = Vec2::MIN;
        for node in nodes {
            self.node_count += usize::from(self.node_generations[node] != self.generation);
            self.node_generations[node] = self.generation;
            self.min_corner_m = self.min_corner_m.min(map.nodes[node]);
            self.max_corner_m = self.max_corner_m.max(map.nodes[node]);
            if let Some(long_road) = map.get_long_road_at_node(node) {
                self.long_road_generations[long_road] = self.generation;
            }
        }
    }

    /// The number of distinct nodes in the set.
    pub(super) fn node_count(&self) -> usize {
        self.node_count
    }
}

impl RouteGoal for NodeSet {
    fn may_lie_on(&self, long_road: LongRoadId) -> bool {
        self.long_road_generations[long_road] == self.generation
    }

    fn is_at(&self, node: NodeId) -> bool {
        self.node_generations[node] == self.generation
    }

    /// Computes the distance from `point_m` to the bounding box of the set.
    fn compute_min_distance_m(&self, point_m: Vec2) -> f32 {
        point_m.distance(point_m.max(self.min_corner_m).min(self.max_corner_m))
    }
}
