//! A [`Shape`] in ticks, with exact integer tests of distance and containment.

use super::{
    geometry::Geometry,
    shape::Shape,
    units::{TickPoint, Ticks, to_ticks},
};

/// The points within `rounding` of the box from `low` to `high`. A rectangle has no rounding, and a circle's box is
/// its centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub low: TickPoint,
    pub high: TickPoint,
    pub rounding: Ticks,
}

impl From<&Shape> for Region {
    fn from(shape: &Shape) -> Self {
        match *shape {
            Shape::Rect { x, y, width, height } => Self {
                low: TickPoint::from_units([x, y]),
                high: TickPoint::from_units([x + width, y + height]),
                rounding: 0,
            },
            Shape::Circle { x, y, radius } => Self {
                low: TickPoint::from_units([x, y]),
                high: TickPoint::from_units([x, y]),
                rounding: to_ticks(radius.into()),
            },
        }
    }
}

impl Region {
    /// The whole arena.
    pub fn from_arena(&Geometry { width, height, .. }: &Geometry) -> Self {
        Self { low: TickPoint::default(), high: TickPoint { x: width, y: height }, rounding: 0 }
    }

    /// Whether any point within `max_offset` of `position` along each axis is nearer to the region than `distance`.
    #[inline(always)]
    pub fn is_near(&self, position: TickPoint, max_offset: TickPoint, distance: Ticks) -> bool {
        let measure_gap = |low: Ticks, coordinate: Ticks, high: Ticks, max_offset: Ticks| {
            i64::from(((low - coordinate).max(coordinate - high) - max_offset).max(0))
        };
        let gap_x = measure_gap(self.low.x, position.x, self.high.x, max_offset.x);
        let gap_y = measure_gap(self.low.y, position.y, self.high.y, max_offset.y);
        gap_x * gap_x + gap_y * gap_y < i64::from(self.rounding + distance).pow(2)
    }

    /// Whether `position` is less than one tick from the region.
    pub fn contains_point(&self, position: TickPoint) -> bool {
        self.is_near(position, TickPoint::default(), 1)
    }

    /// Whether every point within `max_offset` of `position` along each axis is at least `margin` inside the region.
    pub fn contains_box(&self, position: TickPoint, max_offset: TickPoint, margin: Ticks) -> bool {
        let high = TickPoint { x: position.x + max_offset.x, y: position.y + max_offset.y };
        self.contains_region(&Self { low: position - max_offset, high, rounding: margin })
    }

    /// Whether all of `other` is inside the region.
    pub fn contains_region(&self, other: &Self) -> bool {
        let excess_x = (self.low.x - other.low.x).max(other.high.x - self.high.x);
        let excess_y = (self.low.y - other.low.y).max(other.high.y - self.high.y);
        let max_excess = self.rounding - other.rounding;
        if max_excess < 0 {
            excess_x.max(excess_y) <= max_excess
        } else {
            i64::from(excess_x.max(0)).pow(2) + i64::from(excess_y.max(0)).pow(2) <= i64::from(max_excess).pow(2)
        }
    }

    /// Whether any of the region's area is inside the arena. No shape starts west or south of the arena.
    pub fn overlaps_arena(&self, &Geometry { width, height, .. }: &Geometry) -> bool {
        let [x, y] = [self.low.x - width, self.low.y - height].map(i64::from);
        x.max(y) < 0 || x.max(0).pow(2) + y.max(0).pow(2) < i64::from(self.rounding).pow(2)
    }

    /// The smallest rectangle that contains the region.
    pub fn to_bounding_box(self) -> Self {
        let Self { low, high, rounding } = self;
        Self {
            low: TickPoint { x: low.x - rounding, y: low.y - rounding },
            high: TickPoint { x: high.x + rounding, y: high.y + rounding },
            rounding: 0,
        }
    }
}
