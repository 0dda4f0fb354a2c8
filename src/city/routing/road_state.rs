//! An agent's knowledge of one road.

use serde::{Deserialize, Serialize};

use crate::city::Road;

/// The latest information that an agent has on one road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoadState {
    Unknown,
    /// The road is passable, and the width of its debris is unknown.
    Passed,
    /// The observed width of its debris, in millimetres. See [`RoadState::from_debris`].
    Seen(u16),
}

impl RoadState {
    /// The observation of debris of width `debris_mm`. It saturates at `u16::MAX`, which blocks any road.
    pub fn from_debris(debris_mm: u32) -> Self {
        Self::Seen(debris_mm.try_into().unwrap_or(u16::MAX))
    }

    /// Whether `road` is known to be blocked.
    pub fn is_blocked(self, road: &Road) -> bool {
        matches!(self, Self::Seen(debris_mm) if debris_mm == u16::MAX || road.is_blocked_by(debris_mm.into()))
    }

    /// Whether any debris was observed.
    pub fn has_debris(self) -> bool {
        matches!(self, Self::Seen(1..))
    }

    /// Whether this state of `road` is newer or more informative than `previous`. Debris never grows, so the
    /// observation with less debris is the newer one.
    pub fn supersedes(self, previous: Self, road: &Road) -> bool {
        match (previous, self) {
            (_, Self::Unknown) => false,
            (Self::Unknown, _) => true,
            (Self::Seen(previous_mm), Self::Seen(debris_mm)) => debris_mm < previous_mm,
            (Self::Passed, _) => self.has_debris() && !self.is_blocked(road),
            (_, Self::Passed) => previous.is_blocked(road),
        }
    }
}
