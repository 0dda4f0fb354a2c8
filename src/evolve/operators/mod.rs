//! The genetic operators. Each takes its random number generator as an argument, and runs no trials.

pub mod crossover;
pub mod mutation;
pub mod selection;
pub mod wildcards;
