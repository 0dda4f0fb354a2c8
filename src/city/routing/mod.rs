//! Route search over LongRoads, with edge costs from one agent's knowledge of the roads.
//!
//! The search is weighted A*, so a route can be longer than the shortest one. [`Router`] states the bound.

mod cost;
mod goal;
mod road_knowledge;
mod road_state;
mod router;
#[cfg(test)]
mod tests;

pub use self::{
    cost::{RoutingMode, TravelRates},
    goal::{NodeSet, RouteGoal},
    road_knowledge::RoadKnowledge,
    road_state::RoadState,
    router::{Route, Router},
};
