//! Dispatchers choose the next victim and the size of its ambulance team, from what the Ambulance Centre knows.
//!
//! Implement [`Dispatcher`] to write one. [`Method`] names the built-in dispatchers and trained classifiers.

mod adapters;
mod baselines;
mod damas;
mod death_estimate;
mod dispatcher;
mod method;
mod method_name;
mod order_search;
mod situation;
pub(crate) mod xcs;

pub(crate) use death_estimate::estimate_death_cycle;
pub use dispatcher::{Choice, Dispatcher, Ending, JobReport};
pub use method::Method;
pub use situation::{FireView, Situation, Victim};

#[doc(inline)]
pub use crate::city::BuildingId;
