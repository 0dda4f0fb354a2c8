//! The shapes of obstacles, zones and start areas, in arena units.

use serde::{Deserialize, Serialize};

use crate::parameter::ListItem;

/// The maximum of each coordinate and size of a shape, which equals the side of the largest arena.
const MAX_LENGTH_UNITS: f32 = 10_000.0;

/// A part of the arena. Lengths are in arena units, and positions are relative to the arena's south-west corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's documentation covers its fields")]
pub enum Shape {
    /// An axis-aligned rectangle whose south-west corner is at (`x`, `y`).
    Rect { x: f32, y: f32, width: f32, height: f32 },
    /// A circle whose centre is at (`x`, `y`).
    Circle { x: f32, y: f32, radius: f32 },
}

impl Default for Shape {
    fn default() -> Self {
        Self::Circle { x: 0.0, y: 0.0, radius: 1.0 }
    }
}

impl ListItem for Shape {
    const EXAMPLES: &str = "`Rect(x: 0, y: 0, width: 9, height: 9)` or `Circle(x: 0, y: 0, radius: 9)`";

    fn is_valid(&self) -> bool {
        let (position, sizes) = match *self {
            Self::Rect { x, y, width, height } => ([x, y], [width, height]),
            Self::Circle { x, y, radius } => ([x, y], [radius; 2]),
        };
        position.iter().all(|coordinate| (0.0..=MAX_LENGTH_UNITS).contains(coordinate))
            && sizes.iter().all(|size| *size > 0.0 && *size <= MAX_LENGTH_UNITS)
    }
}

/// A part of the ground whose cells have `value` instead of `ground.value`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// The zone consists of the cells whose centres are inside this shape.
    pub area: Shape,
    /// The value of each cell, from 0 to [`Self::MAX_VALUE`].
    pub value: u32,
}

impl Zone {
    /// The maximum value of a cell.
    pub const MAX_VALUE: u32 = 15;
}

impl ListItem for Zone {
    const EXAMPLES: &str = "`(area: Circle(x: 0, y: 0, radius: 9), value: 5)`, with values from 0 to 15";
    const RANGES: &str = "positions and sizes run from 0 to 10000, a size must be above 0, and values run from 0 to 15";

    fn is_valid(&self) -> bool {
        self.area.is_valid() && self.value <= Self::MAX_VALUE
    }
}
