//! Units of length. Settings are in arena units. The simulation uses integer ticks, so that its results are the same
//! on every CPU.

/// A length or a coordinate in 1/[`TICKS_PER_UNIT`] of an arena unit.
pub type Ticks = i32;

/// A length or a coordinate in half arena units, in which the largest arena fits 16 bits. It is used for bounding boxes.
pub type HalfUnits = i16;

/// The resolution of the simulation. A lower one measurably changes the scores.
pub const TICKS_PER_UNIT: Ticks = 128;

/// Shifting [`Ticks`] right by this many bits gives [`HalfUnits`], rounded down.
pub const HALF_UNIT_SHIFT: u32 = (TICKS_PER_UNIT / 2).ilog2();

/// Rounds a length in arena units to the nearest tick.
pub fn to_ticks(units: f64) -> Ticks {
    (units * f64::from(TICKS_PER_UNIT)).round() as Ticks
}

/// Converts a length to arena units.
pub fn to_units(ticks: Ticks) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_UNIT)
}

/// A position relative to the arena's south-west corner, or an offset between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickPoint {
    /// Increases to the east.
    pub x: Ticks,
    /// Increases to the north.
    pub y: Ticks,
}

impl TickPoint {
    /// Rounds `[x, y]` in arena units to the nearest ticks.
    pub fn from_units([x, y]: [f32; 2]) -> Self {
        Self { x: to_ticks(x.into()), y: to_ticks(y.into()) }
    }

    /// `[x, y]` in arena units.
    pub fn to_units(self) -> [f32; 2] {
        [self.x, self.y].map(|ticks| ticks as f32 / TICKS_PER_UNIT as f32)
    }
}

impl std::ops::Sub for TickPoint {
    type Output = Self;

    fn sub(self, origin: Self) -> Self {
        Self { x: self.x - origin.x, y: self.y - origin.y }
    }
}
