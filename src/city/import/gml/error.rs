//! The errors in a GML map, its scenario and its configuration.

use super::xml::{RCR_NAMESPACE, SCENARIO_NAMESPACE};
use crate::{city::import::notes::format_count, error::InputError};

#[derive(Debug, thiserror::Error)]
pub enum GmlError {
    #[error("this is the abandoned Meijo dialect of GML (root element Topology), which is not supported")]
    MeijoDialect,
    #[error("this dialect of GML is not supported: its root element is {root_name}, not map in {RCR_NAMESPACE}")]
    UnknownDialect { root_name: String },
    #[error("this is not a scenario: its root element is {root_name}, not scenario in {SCENARIO_NAMESPACE}")]
    NotAScenario { root_name: String },
    #[error("id {id} is used twice")]
    DuplicateId { id: i64 },
    #[error("{target_name} {id} does not exist")]
    UnknownReference { target_name: &'static str, id: i64 },
    #[error("coordinates must read x,y, not {text:?}")]
    InvalidCoordinates { text: String },
    #[error("an edge needs a start and an end, but has no directedNode with orientation {orientation:?}")]
    MissingEdgeEnd { orientation: &'static str },
    #[error("a shape needs at least three edges, not {edge_count}")]
    TooFewEdges { edge_count: usize },
    #[error(
        "a city needs at least one road and one building, but the file has {road_count} rcr:road and \
         {building_count} rcr:building elements"
    )]
    NoRoadOrBuilding { road_count: usize, building_count: usize },
    #[error(
        "none of its {} opens into another: no edge between two roads has an rcr:neighbour attribute",
        format_count(*.road_count, "road")
    )]
    NoAdjacentRoads { road_count: usize },
    #[error("rcr:{attribute_name} must be a whole number from 0 to {max_value}, not {text:?}")]
    AttributeOutOfRange { attribute_name: &'static str, max_value: u32, text: String },
    #[error("{key}: must be {expected}, not {value:?}")]
    InvalidConfigValue { key: String, expected: &'static str, value: String },
}

impl InputError for GmlError {}
