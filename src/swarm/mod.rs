//! The micro air vehicles (MAVs) of Bassett and De Jong (2000): their rules, their simulation, and its scores.
//!
//! A [`World`] simulates a [`RuleSet`] or a [`Team`] in a number of trials, and returns a [`Score`]. Lengths in
//! settings and shapes are in arena units; x runs east and y runs north.

mod contact;
mod coverage;
mod diagnostics;
mod flight;
mod geometry;
mod instructions;
mod kernel;
mod obstacle;
mod probability;
mod region;
mod rules;
mod score;
mod settings;
mod shape;
mod start;
mod trial;
mod units;
mod world;

pub(crate) use self::{
    coverage::CoverageMap,
    flight::Flight,
    instructions::InstructionSetLimit,
    settings::Mission,
    trial::{Intervention, MavState, Trial},
    units::TickPoint,
};
pub use self::{
    rules::{Action, Gene, Reading, Rule, RuleError, RuleSet, Team},
    score::{FRESH_TRIALS, Score},
    settings::{ArenaSettings, Formation, GroundSettings, MavSettings, StartSettings, TrialSettings},
    shape::{Shape, Zone},
    world::World,
};
#[cfg(test)]
pub(crate) use trial::TrialOutcome;
