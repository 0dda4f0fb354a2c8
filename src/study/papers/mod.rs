//! The experiments of the two papers, and the tests of their claims.

pub(super) mod rescue;
pub(super) mod swarm;
