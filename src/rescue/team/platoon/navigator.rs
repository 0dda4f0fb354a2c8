//! Planning and following routes over the roads that a platoon believes to be open.

use crate::{
    city::{BuildingId, Location, NodeId, RoadKnowledge, Route, RoutingMode, StreetMap},
    rescue::{
        disaster::{PlatoonAction, Senses},
        team::context::TeamContext,
    },
};

/// After a search finds no route, the same destination is not searched for again for this many cycles.
const ROUTE_RETRY_CYCLES: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Node(NodeId),
    Building(BuildingId),
    /// Any node from which this building can be sprayed.
    HoseRange(BuildingId),
    /// Any refuge.
    Refuge,
}

/// A destination, and the remainder of the route to it.
pub struct Trip {
    pub destination: Destination,
    pub route: Route,
}

struct FailedSearch {
    destination: Destination,
    cycle: u32,
}

/// Caches a route between cycles, because planning costs more than everything else that a platoon does.
pub struct Navigator {
    routing_mode: RoutingMode,
    /// Discarded after any cycle in which the platoon does not follow it.
    trip: Option<Trip>,
    was_trip_followed: bool,
    /// Those of the last [`ROUTE_RETRY_CYCLES`].
    failed_searches: Vec<FailedSearch>,
}

impl Navigator {
    pub fn new(routing_mode: RoutingMode) -> Self {
        Self { routing_mode, trip: None, was_trip_followed: false, failed_searches: Vec::new() }
    }

    pub fn routing_mode(&self) -> RoutingMode {
        self.routing_mode
    }

    pub fn trip(&self) -> Option<&Trip> {
        self.trip.as_ref()
    }

    /// Replaces the current trip with `route`, which the caller has planned to `destination`.
    pub fn start_trip(&mut self, destination: Destination, route: Route) {
        self.trip = Some(Trip { destination, route });
    }

    /// Removes from the route the roads that the platoon entered in the previous cycle. Call it once per cycle.
    pub fn record_progress(&mut self, senses: Senses, context: &TeamContext) {
        match &mut self.trip {
            Some(trip) if self.was_trip_followed => {
                trip.route.remove_entered_roads(&context.map, senses.roads_entered().len())
            }
            _ => self.trip = None,
        }
        self.was_trip_followed = false;
        self.failed_searches.retain(|search| context.cycle < search.cycle + ROUTE_RETRY_CYCLES);
    }

    /// The next action from `origin` toward `destination`: to move, or for police to clear the next road if it is
    /// blocked. `None` if no route is known.
    pub fn select_move(
        &mut self,
        destination: Destination,
        origin: Location,
        roads: &RoadKnowledge,
        context: &mut TeamContext,
    ) -> Option<PlatoonAction> {
        if !self.has_valid_trip(destination, roads, &context.map) {
            let route = self.plan_route(destination, origin, roads, context)?;
            self.start_trip(destination, route);
        }
        let route = &self.trip.as_ref()?.route;
        self.was_trip_followed = true;
        Some(match route.roads.first() {
            Some(&road) if origin == Location::Node(route.start) && roads.is_blocked(&context.map, road) => {
                PlatoonAction::Clear(road)
            }
            _ => PlatoonAction::Move(route.clone()),
        })
    }

    /// Whether the current trip leads to `destination`, over roads that the routing mode still allows.
    fn has_valid_trip(&self, destination: Destination, roads: &RoadKnowledge, map: &StreetMap) -> bool {
        let Some(trip) = &self.trip else { return false };
        trip.destination == destination
            && (self.routing_mode == RoutingMode::Clearing
                || !trip.route.roads.iter().any(|&road| roads.is_blocked(map, road)))
    }

    fn plan_route(
        &mut self,
        destination: Destination,
        origin: Location,
        roads: &RoadKnowledge,
        context: &mut TeamContext,
    ) -> Option<Route> {
        if self.failed_searches.iter().any(|search| search.destination == destination) {
            return None;
        }
        let mode = self.routing_mode;
        let route = match destination {
            Destination::Node(node) => context.find_route(roads, origin, mode, [node]),
            Destination::Building(building) => context.find_route_into(roads, origin, mode, &[building]),
            Destination::HoseRange(building) => {
                let map = context.map.clone();
                context.find_route(roads, origin, mode, map.get_exposure(building).spray_nodes.iter().copied())
            }
            Destination::Refuge => context.find_route_to_refuge(roads, origin, mode),
        };
        if route.is_none() {
            self.failed_searches.push(FailedSearch { destination, cycle: context.cycle });
        }
        route
    }
}
