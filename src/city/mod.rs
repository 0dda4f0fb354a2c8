//! The city model: street geometry, the generator, map import and routing.

mod components;
mod construction;
mod generator;
pub(crate) mod id;
mod import;
mod long_roads;
mod model;
mod role;
mod routing;
mod scenario;
mod street_map;
mod streets;

pub(super) use self::import::{MapChecksums, import_map};
pub use self::{
    components::Components,
    construction::{Construction, Material, Materials},
    generator::{LayoutSettings, Style},
    import::is_map,
    long_roads::{LongRoad, LongRoadExit, LongRoadId},
    model::City,
    role::CastRole,
    routing::{NodeSet, RoadKnowledge, RoadState, Route, RouteGoal, Router, RoutingMode, TravelRates},
    scenario::{PersonKind, Scenario},
    street_map::StreetMap,
    streets::{Building, BuildingId, Location, NodeId, Road, RoadId, Streets},
};
