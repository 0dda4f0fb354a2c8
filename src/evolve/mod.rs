//! The genetic algorithm that evolves a swarm's rule sets, after Bassett and De Jong (2000).
//!
//! A [`Scene`] holds the settings of the mission and of the algorithm. A [`Run`] evolves one scene from one seed,
//! records each [`Generation`], and scores its [`Champion`]. [`simplify()`] shortens an evolved rule set.
//!
//! In the source, `generation_step.rs` is the algorithm's outline, and `operators/` holds its parts.

mod evolver;
mod generation;
mod generation_step;
mod individual;
mod operators;
mod run;
mod scene;
mod settings;
mod simplify;
pub(crate) mod store;

pub(crate) use evolver::Evolver;
pub(crate) use generation::Population;
pub use generation::{Generation, RoleSummary};
pub use individual::Individual;
pub use run::{Champion, Change, Edit, Run};
pub(crate) use scene::BUILT_IN_SCENES;
pub use scene::Scene;
pub use settings::{Crossover, EvolutionSettings, Goal, RuleLimits, Selection, Starts, Survival};
pub(crate) use simplify::simplify_with_updates;
pub use simplify::{Simplified, simplify};
