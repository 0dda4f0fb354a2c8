//! Swarms of micro air vehicles that evolve surveillance rules ([`evolve`]), and ambulance
//! dispatch in an earthquake-hit city ([`rescue`]).
//!
//! ```
//! use ruleswarm::{Cancel, evolve::{Run, Scene}, parameter::Settings};
//!
//! let mut scene = Scene::default();
//! scene.set("evolution.generations", "20")?;
//! let mut run = Run::new(scene, 1)?;
//! run.evolve(&Cancel::default(), |_| ());
//!
//! let champion = run.champion().expect("generation 0 has one");
//! println!("{} rules score {:.3}", champion.rules.rule_count(), champion.fresh_score.mean);
//! # Ok::<(), ruleswarm::Error>(())
//! ```
//!
//! | task | start with |
//! |---|---|
//! | score or evolve swarm rules | [`swarm::World`], [`evolve::Run`] |
//! | simulate or record a disaster | [`rescue::CityScene`], [`rescue::Recording`] |
//! | write or train a dispatcher | [`rescue::dispatch::Dispatcher`], [`rescue::training`] |
//! | compare setups, or run a sweep | [`study`] |
//! | export a plot | [`figure`] |
//!
//! A later version may add fields, so start settings from their `Default`, and change them from there.

#![warn(missing_docs)]
// Some internal items serve only the window. The build with the window reports what is really unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// Lets the test fixtures name this crate alike from inside and outside.
#[cfg(test)]
extern crate self as ruleswarm;

#[cfg(feature = "gui")]
mod app;
mod cancel;
mod city;
mod cli;
mod document;
mod error;
pub mod evolve;
pub mod figure;
mod files;
mod key;
pub mod parameter;
pub mod rescue;
mod revision;
pub mod statistics;
pub mod study;
pub mod swarm;
#[cfg(test)]
mod tests;
pub mod xcs;

pub use cancel::Cancel;
pub use cli::run_command_line;
pub use error::{Error, Result};
pub(crate) use files::BuiltIn;
pub use files::Existing;
pub use key::Key;
pub(crate) use key::StreamPurpose;
pub use revision::ModelRevision;
