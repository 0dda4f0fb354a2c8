//! The visible fire state of a building.

use serde::{Deserialize, Serialize};

/// A building's fire state. The variants are in the order of the league's numbers 0 to 8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fieryness {
    #[default]
    Untouched,
    /// On fire, with at least 66% of its fuel left.
    Heating,
    /// On fire, with at least 33% of its fuel left.
    Burning,
    /// On fire, with less than 33% of its fuel left.
    Inferno,
    /// Sprayed, but never on fire.
    Watered,
    /// Extinguished, with at least 66% of its fuel left.
    Singed,
    /// Extinguished, with at least 33% of its fuel left.
    Scorched,
    /// Extinguished, with less than 33% of its fuel left.
    Gutted,
    /// No fuel is left.
    BurntOut,
}

impl Fieryness {
    /// Whether the building is on fire.
    pub fn is_burning(self) -> bool {
        matches!(self, Self::Heating | Self::Burning | Self::Inferno)
    }

    /// The fraction of the building's floor area that counts toward the score.
    pub fn score_weight(self) -> f64 {
        match self {
            Self::Untouched => 1.0,
            Self::Heating | Self::Watered | Self::Singed => 2.0 / 3.0,
            Self::Burning | Self::Scorched => 1.0 / 3.0,
            Self::Inferno | Self::Gutted | Self::BurntOut => 0.0,
        }
    }
}
