//! An obstacle, with the bounding boxes by which the kernel skips distant MAVs.

use super::{
    geometry::Geometry,
    region::Region,
    units::{HALF_UNIT_SHIFT, HalfUnits, Ticks},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub region: Region,
    /// A MAV whose centre is outside this box does not touch the obstacle.
    pub contact_bounds: HalfUnitBox,
    /// A MAV whose centre is outside this box does not sense the obstacle.
    pub sonar_bounds: HalfUnitBox,
}

/// A bounding box, with its sides rounded down.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfUnitBox {
    pub west: HalfUnits,
    pub east: HalfUnits,
    pub south: HalfUnits,
    pub north: HalfUnits,
}

impl Obstacle {
    pub fn new(region: Region, geometry: &Geometry) -> Self {
        Self {
            region,
            contact_bounds: HalfUnitBox::new(region, geometry.radius),
            sonar_bounds: HalfUnitBox::new(region, geometry.radius + geometry.sonar_range),
        }
    }
}

impl HalfUnitBox {
    /// The bounding box of the points within `margin` of `region`.
    fn new(region: Region, margin: Ticks) -> Self {
        let Region { low, high, .. } = region.to_bounding_box();
        let to_half_units =
            |ticks: Ticks| (ticks >> HALF_UNIT_SHIFT).clamp(HalfUnits::MIN.into(), HalfUnits::MAX.into()) as HalfUnits;
        Self {
            west: to_half_units(low.x - margin),
            east: to_half_units(high.x + margin),
            south: to_half_units(low.y - margin),
            north: to_half_units(high.y + margin),
        }
    }
}
