//! The positions and headings of the MAVs at the start of a trial.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::{
    geometry::Geometry,
    region::Region,
    settings::{Formation, StartSettings},
    units::{TickPoint, Ticks, to_units},
};
use crate::{Key, error::InputError};

/// The search for free positions ends at a lattice with this many points along each side.
const MAX_LATTICE_SIZE: i32 = 512;
/// A scattered layout that leaves at most this fraction of a rectangular area unused counts as its own mirror image.
const MAX_UNUSED_FRACTION: f64 = 1.0 / 32.0;
/// If too few patches are free, their side is multiplied by this factor for the next attempt.
const PATCH_SHRINK_FACTOR: f64 = 0.95;
/// The child of a trial's key that selects its layout. The children below `mav.count` belong to the MAVs.
const LAYOUT_KEY_INDEX: u64 = 1 << 32;
const HEADING_EAST: u8 = 0;
const HEADING_NORTH_EAST: u8 = 1;

/// A position for each MAV, before its random offset.
type Layout = Vec<TickPoint>;

/// Why a swarm has no valid start. Lengths are in arena units.
#[derive(Debug, thiserror::Error)]
pub(super) enum StartError {
    #[error(
        "mav.start_jitter: MAVs could start in collision; keep it at most mav.radius ({radius:.2}), not {jitter:.2}"
    )]
    JitterExceedsRadius { jitter: f64, radius: f64 },
    #[error(
        "{key}: the MAVs do not fit {area}; it must be at least {min_height:.2} high, not {height:.2}",
        key = .area.height_key()
    )]
    InsufficientHeight { area: AreaKind, min_height: f64, height: f64 },
    #[error(
        "mav.count: {mav_count} MAVs do not fit {area}; at its height and this mav.radius they need a width of \
         {min_width:.0}, not {width:.0}"
    )]
    InsufficientWidth { mav_count: usize, area: AreaKind, min_width: f64, width: f64 },
    #[error("mav.count: {mav_count} MAVs do not fit {area}, clear of each other and of obstacles")]
    InsufficientFreeArea { mav_count: usize, area: AreaKind },
    #[error("arena.obstacles: an obstacle blocks the start position at {x:.0}, {y:.0}; move it, or set start.area")]
    BlockedPosition { x: f64, y: f64 },
    #[error("start.area: it lies outside the arena of {width:.0} by {height:.0}")]
    AreaOutsideArena { width: f64, height: f64 },
}

impl InputError for StartError {}

/// The setting that bounds the start positions.
#[derive(Clone, Copy, Debug)]
pub(super) enum AreaKind {
    Arena,
    StartArea,
}

impl AreaKind {
    fn height_key(self) -> &'static str {
        match self {
            Self::Arena => "arena.height",
            Self::StartArea => "start.area",
        }
    }
}

impl fmt::Display for AreaKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Arena => "the arena",
            Self::StartArea => "start.area",
        })
    }
}

/// The distribution from which each trial draws its start.
#[derive(Clone, Debug)]
pub(super) struct StartDistribution {
    /// Each trial draws one of these.
    layouts: Vec<Layout>,
    /// Each MAV is shifted by a uniform draw within this distance along each axis.
    max_offset: TickPoint,
    /// `None` if each MAV draws its own.
    heading: Option<u8>,
    /// The start area, if it is a circle that excludes part of its bounding box within the arena.
    circle: Option<Region>,
}

/// What must be inside a circular start area. Each level is tried only if the swarm does not fit at the previous one.
#[derive(Clone, Copy, PartialEq)]
enum Containment {
    /// Every body, at any random offset.
    Bodies,
    /// Every centre, at any random offset.
    Centres,
    /// The rule of model revision 1, so that all of its scenes remain valid. MAVs may start outside the circle.
    Partial,
}

/// Arranges a swarm in the bounding box of its start area, clipped to the arena.
#[derive(Clone, Copy)]
struct LayoutBuilder<'a> {
    /// The south-west corner of the box.
    origin: TickPoint,
    width: Ticks,
    height: Ticks,
    mav_count: usize,
    geometry: &'a Geometry,
    obstacles: &'a [Region],
    area_kind: AreaKind,
    circle: Option<Region>,
    containment: Containment,
}

impl StartDistribution {
    /// Arranges `mav_count` MAVs so that none can start in contact with another, a wall or one of `obstacles`.
    pub fn new(
        geometry: &Geometry,
        settings: &StartSettings,
        obstacles: &[Region],
        mav_count: u32,
    ) -> Result<Self, StartError> {
        let Geometry { width, height, radius, start_jitter, .. } = *geometry;
        if start_jitter > radius && settings.formation != Formation::Scattered {
            return Err(StartError::JitterExceedsRadius { jitter: to_units(start_jitter), radius: to_units(radius) });
        }
        let area = settings.area.first().map(Region::from);
        let bounds = area.map_or(Region::from_arena(geometry), Region::to_bounding_box);
        let low = TickPoint { x: bounds.low.x.max(0), y: bounds.low.y.max(0) };
        let high = TickPoint { x: bounds.high.x.min(width), y: bounds.high.y.min(height) };
        if low.x >= width || low.y >= height {
            return Err(StartError::AreaOutsideArena { width: to_units(width), height: to_units(height) });
        }
        let circle = area.filter(|area| !area.contains_region(&Region { low, high, rounding: 0 }));
        let build_with = |containment: Containment| {
            let builder = LayoutBuilder {
                origin: low,
                width: (high.x - low.x).max(0),
                height: (high.y - low.y).max(0),
                mav_count: mav_count as usize,
                geometry,
                obstacles,
                area_kind: if area.is_some() { AreaKind::StartArea } else { AreaKind::Arena },
                circle,
                containment,
            };
            builder.build_distribution(settings.formation)
        };
        match circle {
            None => build_with(Containment::Bodies),
            Some(_) => build_with(Containment::Bodies)
                .or_else(|_| build_with(Containment::Centres))
                .or_else(|_| build_with(Containment::Partial)),
        }
    }

    /// The first layout.
    #[inline(always)]
    pub fn nominal_positions(&self) -> &[TickPoint] {
        &self.layouts[0]
    }

    /// Whether the start has one layout, in a rectangular area.
    pub fn is_fixed_rectangular(&self) -> bool {
        self.layouts.len() == 1 && self.circle.is_none()
    }

    /// Whether the centre of a MAV can start outside `start.area`.
    pub fn exceeds_area(&self) -> bool {
        let mut positions = self.layouts.iter().flatten();
        self.circle.is_some_and(|circle| positions.any(|&position| !circle.contains_box(position, self.max_offset, 0)))
    }

    /// The position and the heading of MAV `mav_index` in the trial of `trial_key`.
    #[inline(always)]
    pub fn sample_pose(&self, mav_index: usize, trial_key: Key) -> (TickPoint, u8) {
        let layout = match &self.layouts[..] {
            [layout] => layout,
            layouts => &layouts[(trial_key.child(LAYOUT_KEY_INDEX).0 % layouts.len() as u64) as usize],
        };
        let (nominal, mav_key) = (layout[mav_index], trial_key.child(mav_index as u64));
        let to_offset = |draw: u32, max: Ticks| ((u64::from(draw) * (2 * max as u64 + 1)) >> 32) as Ticks - max;
        let position = TickPoint {
            x: nominal.x + to_offset(mav_key.0 as u32, self.max_offset.x),
            y: nominal.y + to_offset((mav_key.0 >> 32) as u32, self.max_offset.y),
        };
        (position, self.heading.unwrap_or_else(|| mav_key.child(0).0 as u8 % 8))
    }
}

impl LayoutBuilder<'_> {
    fn build_distribution(&self, formation: Formation) -> Result<StartDistribution, StartError> {
        let (layout, heading) = match (formation, self.circle) {
            (Formation::Wall, Some(circle)) if self.containment != Containment::Partial => {
                (self.arrange_on_chords(circle)?, HEADING_EAST)
            }
            (Formation::Wall, _) => (self.arrange_in_columns()?, HEADING_EAST),
            (Formation::Corner, _) => (self.arrange_in_corner()?, HEADING_NORTH_EAST),
            (Formation::Scattered, _) => return self.arrange_in_patches(),
        };
        Ok(StartDistribution {
            layouts: vec![layout],
            max_offset: self.get_jitter_offset(),
            heading: Some(heading),
            circle: self.circle,
        })
    }

    /// `mav.start_jitter` along each axis.
    fn get_jitter_offset(&self) -> TickPoint {
        TickPoint { x: self.geometry.start_jitter, y: self.geometry.start_jitter }
    }

    /// The distance that a centre must keep from the edge of a circular area.
    fn get_circle_margin(&self) -> Ticks {
        if self.containment == Containment::Bodies { self.geometry.radius } else { 0 }
    }

    /// Converts coordinates relative to `self.origin`.
    fn to_arena_position(self, x: Ticks, y: Ticks) -> TickPoint {
        TickPoint { x: self.origin.x + x, y: self.origin.y + y }
    }

    /// Whether a MAV within `max_offset` of `position` touches no obstacle.
    fn is_clear_of_obstacles(&self, position: TickPoint, max_offset: TickPoint) -> bool {
        !self.obstacles.iter().any(|obstacle| obstacle.is_near(position, max_offset, self.geometry.radius))
    }

    /// Whether a MAV within `max_offset` of `position` touches no obstacle, and is inside the circle if there is one.
    fn is_free(&self, position: TickPoint, max_offset: TickPoint) -> bool {
        let is_inside = |circle: Region| match self.containment {
            Containment::Bodies | Containment::Centres => {
                circle.contains_box(position, max_offset, self.get_circle_margin())
            }
            Containment::Partial => circle.contains_point(position),
        };
        self.circle.is_none_or(is_inside) && self.is_clear_of_obstacles(position, max_offset)
    }

    fn create_free_area_error(&self) -> StartError {
        StartError::InsufficientFreeArea { mav_count: self.mav_count, area: self.area_kind }
    }

    /// [`Formation::Wall`]: the fewest columns that fit along the west side, with the MAVs divided evenly among them.
    fn arrange_in_columns(&self) -> Result<Layout, StartError> {
        let Self { width, height, area_kind: area, .. } = *self;
        let Geometry { radius, start_jitter, has_symmetric_rounding, .. } = *self.geometry;
        let (mav_count, clearance, min_spacing) = (self.mav_count as i32, radius + start_jitter, 4 * radius);
        if height / 2 < clearance {
            let (min_height, height) = (to_units(2 * clearance), to_units(height));
            return Err(StartError::InsufficientHeight { area, min_height, height });
        }
        let column_capacity = (height / min_spacing - 1).max(1);
        let column_count = (mav_count + column_capacity - 1) / column_capacity;
        let compute_x = |column: i32| 2 * radius + column * min_spacing;
        let min_width = compute_x(column_count - 1) + clearance;
        if min_width > width {
            let (min_width, width) = (to_units(min_width).ceil(), to_units(width).floor());
            return Err(StartError::InsufficientWidth { mav_count: self.mav_count, area, min_width, width });
        }

        let mut layout = Layout::new();
        for column in 0..column_count {
            let row_count = i64::from(mav_count / column_count + i32::from(column < mav_count % column_count));
            let compute_y = |row: i64| (i64::from(height) * row / (row_count + 1)) as Ticks;
            for row in 1..=row_count {
                let is_mirrored = has_symmetric_rounding && 2 * row > row_count + 1;
                let y = if is_mirrored { height - compute_y(row_count + 1 - row) } else { compute_y(row) };
                let position = self.to_arena_position(compute_x(column), y);
                if !self.is_clear_of_obstacles(position, self.get_jitter_offset()) {
                    return Err(StartError::BlockedPosition { x: to_units(position.x), y: to_units(position.y) });
                }
                layout.push(position);
            }
        }
        Ok(layout)
    }

    /// [`Formation::Wall`] in a circle: columns on the vertical chords of `circle`, filled from the west. Positions on
    /// obstacles are skipped.
    fn arrange_on_chords(&self, circle: Region) -> Result<Layout, StartError> {
        let Geometry { height, radius, start_jitter, .. } = *self.geometry;
        let (centre, clearance, min_spacing) = (circle.low, radius + start_jitter, 4 * radius);
        let max_distance = i64::from((circle.rounding - self.get_circle_margin()).max(0));
        let column_offsets = (2 * radius..=self.width - clearance).step_by(min_spacing as usize);
        let mut layout = Layout::new();
        for x in column_offsets.map(|offset| self.origin.x + offset).take(4 * MAX_LATTICE_SIZE as usize) {
            let squared_half_chord = max_distance.pow(2) - i64::from((x - centre.x).abs() + start_jitter).pow(2);
            let half_chord = squared_half_chord.checked_isqrt().map_or(-1, |length| length as Ticks - start_jitter);
            let south = (centre.y - half_chord).max(clearance);
            let north = (centre.y + half_chord).min(height - clearance);
            if south > north {
                continue;
            }
            let row_count = ((north - south) / min_spacing + 1).min((self.mav_count - layout.len()) as i32);
            let spacing = ((north - south) / (row_count + 1)).max(min_spacing);
            for row in 0..row_count {
                let position = TickPoint { x, y: south.midpoint(north) + (2 * row + 1 - row_count) * spacing / 2 };
                if self.is_clear_of_obstacles(position, self.get_jitter_offset()) {
                    layout.push(position);
                }
            }
            if layout.len() == self.mav_count {
                return Ok(layout);
            }
        }
        Err(self.create_free_area_error())
    }

    /// [`Formation::Corner`]: the free points of a lattice, in squares that grow from the south-west corner.
    fn arrange_in_corner(&self) -> Result<Layout, StartError> {
        let Geometry { radius, start_jitter, .. } = *self.geometry;
        let to_offset = |index: i32| 2 * radius + index * 4 * radius;
        let count_fitting_points = |length: Ticks| {
            (0..).take_while(|&index| to_offset(index) + radius + start_jitter <= length).count() as i32
        };
        let (column_count, row_count) = (count_fitting_points(self.width), count_fitting_points(self.height));
        let mut layout = Layout::new();
        for ring in 0..column_count.max(row_count).min(MAX_LATTICE_SIZE) {
            let east_edge = (0..ring).map(|row| (ring, row));
            let north_edge = (0..=ring).map(|column| (column, ring));
            for (column, row) in east_edge.chain(north_edge) {
                if column >= column_count || row >= row_count {
                    continue;
                }
                let position = self.to_arena_position(to_offset(column), to_offset(row));
                if self.is_free(position, self.get_jitter_offset()) {
                    layout.push(position);
                }
                if layout.len() == self.mav_count {
                    return Ok(layout);
                }
            }
        }
        Err(self.create_free_area_error())
    }

    /// [`Formation::Scattered`]: the largest equal patches of which enough are free. Each MAV starts anywhere in one.
    fn arrange_in_patches(&self) -> Result<StartDistribution, StartError> {
        let (width_ticks, height_ticks) = (f64::from(self.width), f64::from(self.height));
        let mut side_ticks = (width_ticks * height_ticks / self.mav_count as f64).sqrt();
        while side_ticks >= f64::from(2 * self.geometry.radius)
            && width_ticks.max(height_ticks) / side_ticks < f64::from(MAX_LATTICE_SIZE) * 4.0
        {
            let [column_count, row_count] =
                [width_ticks, height_ticks].map(|length| (length / side_ticks).round().max(1.0) as i32);
            if let Some(distribution) = self.select_patches(column_count, row_count) {
                return Ok(distribution);
            }
            if column_count * row_count > MAX_LATTICE_SIZE * MAX_LATTICE_SIZE {
                break;
            }
            side_ticks *= PATCH_SHRINK_FACTOR;
        }
        Err(self.create_free_area_error())
    }

    /// Selects a free patch for each MAV from a lattice of `column_count` by `row_count` patches. `None` if the patches
    /// are smaller than a MAV, or too few are free.
    ///
    /// A selection favours one side of the area, so there is a layout for each mirror image of the lattice.
    fn select_patches(&self, column_count: i32, row_count: i32) -> Option<StartDistribution> {
        let (patch_width, patch_height) = (self.width / column_count, self.height / row_count);
        let max_offset =
            TickPoint { x: patch_width / 2 - self.geometry.radius, y: patch_height / 2 - self.geometry.radius };
        if max_offset.x.min(max_offset.y) < 0 {
            return None;
        }
        let used_fraction = self.mav_count as f64 * f64::from(patch_width) * f64::from(patch_height)
            / (f64::from(self.width) * f64::from(self.height));
        let is_symmetric =
            self.obstacles.is_empty() && self.circle.is_none() && 1.0 - used_fraction <= MAX_UNUSED_FRACTION;

        let mut layouts = Vec::new();
        for (flips_x, flips_y) in iproduct!([false, true], [false, true]).take(if is_symmetric { 1 } else { 4 }) {
            let centres = iproduct!(0..column_count, 0..row_count).map(|(column, row)| {
                let (x, y) = (column * patch_width + patch_width / 2, row * patch_height + patch_height / 2);
                let (x, y) = (if flips_x { self.width - x } else { x }, if flips_y { self.height - y } else { y });
                self.to_arena_position(x, y)
            });
            let free_centres = centres.filter(|&centre| self.is_free(centre, max_offset)).collect_vec();
            if free_centres.len() >= self.mav_count {
                let select_centre = |mav_index: usize| free_centres[mav_index * free_centres.len() / self.mav_count];
                let mut layout: Layout = (0..self.mav_count).map(select_centre).collect();
                // Sorting gives a MAV the same neighbours in every layout, which shortens the kernel's neighbour lists.
                layout.sort_by_key(|centre| (centre.x, centre.y));
                layouts.push(layout);
            }
        }
        (!layouts.is_empty()).then_some(StartDistribution { layouts, max_offset, heading: None, circle: self.circle })
    }
}
