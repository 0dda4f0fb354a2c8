//! The contracted road graph, in which each chain of roads between two crossings is one edge: a LongRoad.
//!
//! A crossing is a node whose degree is not 2.

use typed_index_collections::{TiVec, ti_vec};

use super::{NodeId, RoadId, Streets, id::define_id};

define_id! {
    /// The index of a [`LongRoad`].
    LongRoadId
}

/// A chain of roads between two crossings. `roads[i]` joins `nodes[i]` and `nodes[i + 1]`.
#[derive(Clone, Debug)]
pub struct LongRoad {
    pub nodes: Vec<NodeId>,
    pub roads: Vec<RoadId>,
}

/// A directed edge that leads from a node on a LongRoad to one end of that LongRoad.
#[derive(Clone, Copy, Debug)]
pub struct LongRoadExit {
    pub long_road: LongRoadId,
    /// The index of the start node in [`LongRoad::nodes`].
    node_index: u32,
    /// Whether it leads towards higher indices.
    is_forward: bool,
    /// Whether it starts at one end, and so spans the whole LongRoad.
    pub(super) is_full_length: bool,
    /// The crossing at which it ends.
    pub far_end: NodeId,
}

/// The LongRoads of a city, with lookup tables by road and by node.
#[derive(Debug)]
pub struct LongRoadGraph {
    pub long_roads: TiVec<LongRoadId, LongRoad>,
    /// The LongRoad that contains each road.
    pub long_road_ids: TiVec<RoadId, LongRoadId>,
    pub exits: TiVec<NodeId, Vec<LongRoadExit>>,
}

impl LongRoadGraph {
    pub fn new(streets: &Streets) -> Self {
        let mut incident_roads: TiVec<NodeId, Vec<RoadId>> = ti_vec![Vec::new(); streets.nodes.len()];
        for (id, road) in streets.roads.iter_enumerated() {
            for end in road.ends {
                incident_roads[end].push(id);
            }
        }
        let mut assigned_ids: TiVec<RoadId, Option<LongRoadId>> = ti_vec![None; streets.roads.len()];
        let mut chains: TiVec<LongRoadId, LongRoad> = TiVec::new();
        // Start from the crossings. Any road that is unassigned after them lies on a ring without a crossing.
        let crossings = incident_roads.keys().filter(|&node| incident_roads[node].len() != 2);
        for start in crossings.chain(incident_roads.keys()) {
            for &first_road in &incident_roads[start] {
                let mut chain = LongRoad { nodes: vec![start], roads: Vec::new() };
                let (mut node, mut road) = (start, first_road);
                while assigned_ids[road].is_none() {
                    assigned_ids[road] = Some(chains.next_key());
                    node = streets.roads[road].get_other_end(node);
                    chain.nodes.push(node);
                    chain.roads.push(road);
                    let [first, second] = incident_roads[node][..] else { break };
                    road = if first == road { second } else { first };
                }
                if !chain.roads.is_empty() {
                    chains.push(chain);
                }
            }
        }
        let exits = list_exits(&chains, streets.nodes.len());
        Self { long_roads: chains, long_road_ids: assigned_ids.into_iter().flatten().collect(), exits }
    }

    /// Iterates over the roads from the start of `exit` to its far end, each with the node that it leads to.
    pub fn iter_roads_ahead(&self, exit: LongRoadExit) -> impl Iterator<Item = (RoadId, NodeId)> + '_ {
        let LongRoad { nodes, roads } = &self.long_roads[exit.long_road];
        let index = exit.node_index as usize;
        let road_count = if exit.is_forward { roads.len() - index } else { index };
        (0..road_count).map(move |step| {
            if exit.is_forward {
                (roads[index + step], nodes[index + step + 1])
            } else {
                (roads[index - step - 1], nodes[index - step - 1])
            }
        })
    }
}

/// Lists the exits of each of `node_count` nodes, by LongRoad, and the forward one before the backward one.
fn list_exits(long_roads: &TiVec<LongRoadId, LongRoad>, node_count: usize) -> TiVec<NodeId, Vec<LongRoadExit>> {
    let mut exits: TiVec<NodeId, Vec<LongRoadExit>> = ti_vec![Vec::new(); node_count];
    for (long_road, LongRoad { nodes, roads }) in long_roads.iter_enumerated() {
        for (index, &node) in nodes.iter().enumerate() {
            for (is_forward, first_index, last_index) in [(true, 0, roads.len()), (false, roads.len(), 0)] {
                if index != last_index {
                    exits[node].push(LongRoadExit {
                        long_road,
                        node_index: index as u32,
                        is_forward,
                        is_full_length: index == first_index,
                        far_end: nodes[last_index],
                    });
                }
            }
        }
    }
    exits
}
