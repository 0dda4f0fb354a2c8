//! Continuous collision detection: the time at which a moving MAV first touches something.
//!
//! A time is a fraction of a step. Two bodies touch when they overlap; a tangent path touches nothing. Whether there is
//! contact is decided exactly, and a mirrored path gives the same time.

use super::{
    geometry::Geometry,
    region::Region,
    units::{TickPoint, Ticks},
};

/// The straight path of a MAV's centre during one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct StepPath {
    pub origin: TickPoint,
    pub displacement: TickPoint,
}

impl StepPath {
    /// The displacement up to `time`. A moving MAV moves at least one tick.
    pub fn interpolate_displacement(self, time: f64) -> TickPoint {
        let scale_axis = |ticks: Ticks| ticks.signum() * ((f64::from(ticks.abs()) * time).round() as i32).max(1);
        TickPoint { x: scale_axis(self.displacement.x), y: scale_axis(self.displacement.y) }
    }

    /// The time of contact with a wall.
    pub fn find_wall_contact(self, &Geometry { width, height, radius, .. }: &Geometry) -> Option<f64> {
        let axes = [(self.origin.x, self.displacement.x, width), (self.origin.y, self.displacement.y, height)];
        find_earliest(axes.map(|(origin, displacement, length)| {
            let clearance = if displacement > 0 { length - origin } else { origin } - radius;
            (clearance < displacement.abs()).then(|| f64::from(clearance) / f64::from(displacement.abs()))
        }))
    }

    /// The time of contact with a MAV that follows `other` during the same step.
    pub fn find_mav_contact(self, other: Self, radius: Ticks) -> Option<f64> {
        let relative = Self { displacement: self.displacement - other.displacement, ..self };
        relative.find_disc_entry(other.origin, 2 * radius)
    }

    /// The time of contact with the obstacle `region`.
    #[inline(always)]
    pub fn find_obstacle_contact(self, region: &Region, radius: Ticks) -> Option<f64> {
        // Most candidates are rejected by this cheaper test.
        let max_offset = TickPoint { x: self.displacement.x.abs(), y: self.displacement.y.abs() };
        region.is_near(self.origin, max_offset, radius).then(|| self.find_region_entry(region, radius))?
    }

    /// The time at which the centre first comes nearer to the region than `radius`.
    fn find_region_entry(self, &Region { low, high, rounding }: &Region, radius: Ticks) -> Option<f64> {
        let distance = rounding + radius;
        if low == high {
            return self.find_disc_entry(low, distance);
        }
        // The points within `distance` of a box: the box widened along each axis, and a disc on each corner.
        find_earliest([
            self.find_box_entry([low.x - distance, high.x + distance], [low.y, high.y]),
            self.find_box_entry([low.x, high.x], [low.y - distance, high.y + distance]),
            self.find_disc_entry(low, distance),
            self.find_disc_entry(high, distance),
            self.find_disc_entry(TickPoint { x: low.x, y: high.y }, distance),
            self.find_disc_entry(TickPoint { x: high.x, y: low.y }, distance),
        ])
    }

    /// The time at which the centre enters the open disc of `radius` around `centre`.
    fn find_disc_entry(self, centre: TickPoint, radius: Ticks) -> Option<f64> {
        let dot = |a: TickPoint, b: TickPoint| i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y);
        let (offset, displacement) = (centre - self.origin, self.displacement);
        // The centre is inside while a·t² − 2b·t + c is negative.
        let (a, b) = (dot(displacement, displacement), dot(offset, displacement));
        let c = dot(offset, offset) - i64::from(radius).pow(2);
        if c < 0 {
            return Some(0.0);
        }
        let (is_receding, ends_before_entry) = (b <= 0, b >= a && a - 2 * b + c >= 0);
        if is_receding || ends_before_entry {
            return None;
        }
        let discriminant = i128::from(b).pow(2) - i128::from(a) * i128::from(c);
        (discriminant > 0).then(|| (b as f64 - (discriminant as f64).sqrt()) / a as f64)
    }

    /// The time at which the centre enters the open box with the given ranges of x and y.
    fn find_box_entry(self, x_range: [Ticks; 2], y_range: [Ticks; 2]) -> Option<f64> {
        let (mut entry, mut exit) = (0.0f64, 1.0f64);
        for (origin, displacement, [low, high]) in
            [(self.origin.x, self.displacement.x, x_range), (self.origin.y, self.displacement.y, y_range)]
        {
            if displacement != 0 {
                let [first, second] = [low, high].map(|side| f64::from(side - origin) / f64::from(displacement));
                (entry, exit) = (entry.max(first.min(second)), exit.min(first.max(second)));
            } else if origin <= low || origin >= high {
                return None;
            }
        }
        (entry < exit).then_some(entry)
    }
}

fn find_earliest(times: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    times.into_iter().flatten().reduce(f64::min)
}
