//! The settings of the city generator.

use serde::{Deserialize, Serialize};

use crate::parameter::choice;

choice! {
    /// The street pattern of a generated city.
    Style {
        /// Dense, nearly rectangular blocks.
        Grid = "Grid",
        /// Narrow streets at irregular angles.
        Winding = "Winding",
    }
}

/// The layout of a generated city.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Layout")]
pub struct LayoutSettings {
    /// The street pattern.
    pub style: Style,
    /// The seed of the generator. `None` uses each disaster's seed.
    pub seed: Option<u32>,
    /// The size from west to east, in metres.
    pub width: f64,
    /// The size from south to north, in metres.
    pub height: f64,
}

impl Default for LayoutSettings {
    fn default() -> Self {
        Self { style: Style::Grid, seed: None, width: 560.0, height: 440.0 }
    }
}
