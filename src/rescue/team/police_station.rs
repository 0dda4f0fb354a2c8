//! The Police Station: it divides its platoons among the paper's four clearing techniques, and assigns clearing
//! requests.

use std::collections::VecDeque;

use super::{
    centre::Centre,
    configuration::TeamConfiguration,
    context::TeamContext,
    tokens::{PlatoonOrder, Token},
};
use crate::{
    city::{Location, LongRoadId, NodeId, RoutingMode},
    rescue::disaster::{DisasterMap, RadioPort},
};

/// The fraction of the LongRoads with any traffic that count as the busiest.
const BUSIEST_FRACTION: f64 = 0.3;
/// A request is a duplicate if each of its ends is within this distance of an end of another request.
const DUPLICATE_REQUEST_DISTANCE_M: f32 = 40.0;

/// The source of a platoon's next order.
#[derive(Clone, Copy)]
enum Technique {
    /// Clear the most used LongRoads, in descending order of traffic.
    BusiestLongRoads,
    /// Clear around a spot. The spots are the refuges' entrances.
    AroundRefuges,
    /// Give no order until the search is complete. A searching platoon clears only the roads that it needs.
    SearchOnly,
    /// Clear the nearest LongRoad, until all are passable.
    NearestLongRoad,
    /// Clear the nearest road that has any debris left.
    NearestRoad,
}

/// The platoons start with these techniques in rotation.
const INITIAL_TECHNIQUES: [Technique; 3] =
    [Technique::BusiestLongRoads, Technique::AroundRefuges, Technique::NearestLongRoad];

pub struct PoliceStation {
    centre: Centre,
    /// One for each platoon.
    techniques: Vec<Technique>,
    /// The index of the next LongRoad to consider in [`DisasterMap::busiest_long_roads`].
    next_long_road_index: usize,
    /// The refuge entrances that no platoon has been sent to.
    unassigned_refuge_entrances: Vec<NodeId>,
    /// Oldest first.
    pending_requests: VecDeque<[NodeId; 2]>,
}

impl PoliceStation {
    pub fn new(centre: Centre, configuration: &TeamConfiguration) -> Self {
        let refuge_entrances = configuration.refuges.iter().map(|&refuge| configuration.map.get_main_entrance(refuge));
        Self {
            techniques: INITIAL_TECHNIQUES.into_iter().cycle().take(centre.platoons.len()).collect(),
            centre,
            next_long_road_index: 0,
            unassigned_refuge_entrances: refuge_entrances.collect(),
            pending_requests: VecDeque::new(),
        }
    }

    /// One cycle: receive reports, assign the clearing requests, give each free platoon the next order of its
    /// technique, and send the orders.
    pub fn run_cycle(&mut self, port: RadioPort<Token>, context: &mut TeamContext) {
        self.centre.receive_messages(&port, context);
        if !self.centre.platoons.is_empty() {
            self.queue_requests(&context.map);
            self.assign_requests(context);
        }
        for platoon_index in 0..self.centre.platoons.len() {
            if self.centre.platoons[platoon_index].is_free()
                && let Some(order) = self.select_order(platoon_index, &context.map)
            {
                self.centre.issue_order(platoon_index, order);
            }
        }
        self.centre.send_messages(port);
    }

    /// Queues this cycle's requests, except duplicates of those that are pending or assigned.
    fn queue_requests(&mut self, map: &DisasterMap) {
        let is_near = |a: NodeId, b: NodeId| map.nodes[a].distance(map.nodes[b]) < DUPLICATE_REQUEST_DISTANCE_M;
        for &[start, end] in &self.centre.clearing_requests {
            let is_duplicate =
                |[a, b]: [NodeId; 2]| is_near(a, start) && is_near(b, end) || is_near(b, start) && is_near(a, end);
            let mut orders = self.centre.platoons.iter().filter_map(|platoon| platoon.order);
            let is_assigned = orders.any(|order| matches!(order, PlatoonOrder::ClearRoute(ends) if is_duplicate(ends)));
            if !is_assigned && !self.pending_requests.iter().copied().any(is_duplicate) {
                self.pending_requests.push_back([start, end]);
            }
        }
    }

    /// Assigns the pending requests while platoons are available. A request is dropped if an open route is known.
    fn assign_requests(&mut self, context: &mut TeamContext) {
        while let Some(&[start, end]) = self.pending_requests.front()
            && let Some((platoon_index, ends)) = self.find_nearest_platoon([start, end], &context.map)
        {
            self.pending_requests.pop_front();
            let roads = &self.centre.beliefs.roads;
            if context.find_route(roads, Location::Node(start), RoutingMode::OpenRoads, [end]).is_none() {
                self.centre.issue_order(platoon_index, PlatoonOrder::ClearRoute(ends));
            }
        }
    }

    /// Among the operational platoons without a request, the index of the one that is nearest to either of `ends`. Also
    /// returns `ends` with the nearer end first.
    fn find_nearest_platoon(&self, ends: [NodeId; 2], map: &DisasterMap) -> Option<(usize, [NodeId; 2])> {
        let [start, end] = ends;
        let mut nearest = None;
        let mut min_distance_m = f32::INFINITY;
        for (index, platoon) in self.centre.platoons.iter().enumerate() {
            if !platoon.is_operational() || matches!(platoon.order, Some(PlatoonOrder::ClearRoute(_))) {
                continue;
            }
            for [first, second] in [[start, end], [end, start]] {
                let distance_m = map.nodes[platoon.node].distance(map.nodes[first]);
                if distance_m < min_distance_m {
                    min_distance_m = distance_m;
                    nearest = Some((index, [first, second]));
                }
            }
        }
        nearest
    }

    /// The next order of the platoon's technique. When a technique has no work left, the platoon moves to the next one.
    fn select_order(&mut self, platoon_index: usize, map: &DisasterMap) -> Option<PlatoonOrder> {
        loop {
            let beliefs = &self.centre.beliefs;
            self.techniques[platoon_index] = match self.techniques[platoon_index] {
                Technique::BusiestLongRoads => match self.take_busiest_long_road(map) {
                    Some(long_road) => return Some(PlatoonOrder::ClearLongRoad(long_road)),
                    None => Technique::SearchOnly,
                },
                Technique::AroundRefuges => match self.take_nearest_refuge_entrance(platoon_index, map) {
                    Some(entrance) => return Some(PlatoonOrder::ClearAround(entrance)),
                    None => Technique::SearchOnly,
                },
                Technique::SearchOnly if beliefs.is_search_complete() => Technique::NearestLongRoad,
                Technique::SearchOnly => return None,
                Technique::NearestLongRoad if beliefs.roads.is_all_passable() => Technique::NearestRoad,
                Technique::NearestLongRoad => return Some(PlatoonOrder::ClearNearestLongRoad),
                // While buildings remain unsearched, searching is more useful than clearing passable roads.
                Technique::NearestRoad => {
                    let has_work = beliefs.is_search_complete() && beliefs.roads.has_debris();
                    return has_work.then_some(PlatoonOrder::ClearNearestRoad);
                }
            };
        }
    }

    /// The next of the busiest LongRoads that is not known to be passable. Each is returned at most once.
    fn take_busiest_long_road(&mut self, map: &DisasterMap) -> Option<LongRoadId> {
        let ranking = map.busiest_long_roads();
        let busiest = &ranking[..(ranking.len() as f64 * BUSIEST_FRACTION).ceil() as usize];
        while let Some(&long_road) = busiest.get(self.next_long_road_index) {
            self.next_long_road_index += 1;
            if !self.centre.beliefs.roads.is_passable(long_road) {
                return Some(long_road);
            }
        }
        None
    }

    /// Removes and returns the unassigned refuge entrance that is nearest to the platoon at `platoon_index`.
    fn take_nearest_refuge_entrance(&mut self, platoon_index: usize, map: &DisasterMap) -> Option<NodeId> {
        let position = map.nodes[self.centre.platoons[platoon_index].node];
        let entrances = &mut self.unassigned_refuge_entrances;
        let compute_distance_m = |index: usize| map.nodes[entrances[index]].distance(position);
        let index = (0..entrances.len()).min_by(|&a, &b| compute_distance_m(a).total_cmp(&compute_distance_m(b)))?;
        Some(entrances.swap_remove(index))
    }
}
