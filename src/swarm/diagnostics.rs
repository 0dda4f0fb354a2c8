//! Warnings about settings of a mission that have no effect, and the model revisions that changed its results.

use super::{
    coverage::ShapeStack,
    geometry::Geometry,
    region::Region,
    settings::{Formation, GroundSettings, MavSettings, Mission, TrialSettings},
    units::{TICKS_PER_UNIT, to_units},
    world::World,
};
use crate::ModelRevision;

/// A length that is rounded to ticks by more than this fraction of itself gets a warning.
const MAX_LENGTH_ERROR: f64 = 0.02;
/// The same limit for `trial.cell`, which is adjusted to divide the arena.
const MAX_CELL_ERROR: f64 = 0.25;

impl Mission {
    /// One message for each setting or shape that has no effect, or not the stated one, with the reason. An invalid
    /// mission has none.
    pub(crate) fn list_warnings(&self) -> Vec<String> {
        let Ok(world) = World::new(self.clone()) else { return Vec::new() };
        let checks = [check_obstacles, check_ground, check_start, check_lengths, check_sonar, check_coverage];
        checks.into_iter().flat_map(|check| check(&world)).collect()
    }

    /// Whether every trial has the same outcome under `revision` as under the current model. It may be false for a
    /// mission whose outcomes happen to be the same.
    pub(crate) fn is_unchanged_since(&self, revision: ModelRevision) -> bool {
        let is_unaffected_by_revision_2 = |world: World| {
            let has_integer_centres = world.grid.x.has_integer_centres() && world.grid.y.has_integer_centres();
            self.arena.obstacles.is_empty()
                && !world.has_continuous_contact()
                && !world.geometry.has_symmetric_rounding
                && world.start.is_fixed_rectangular()
                && world.failure_rate.remainder == 0
                && world.sonar_error.remainder == 0
                && (self.ground.zones.is_empty() || has_integer_centres)
        };
        revision == ModelRevision::CURRENT || World::new(self.clone()).is_ok_and(is_unaffected_by_revision_2)
    }
}

fn describe_no_effect(key: &str, reason: &str) -> String {
    format!("{key}: has no effect, because {reason}")
}

fn describe_unused_item(key: &str, index: usize, reason: &str) -> String {
    format!("{key}: item {} has no effect, because {reason}", index + 1)
}

fn describe_outside(Mission { arena, .. }: &Mission) -> String {
    format!("it is outside the arena of {} by {}", arena.width, arena.height)
}

fn check_obstacles(World { mission, geometry, .. }: &World) -> Vec<String> {
    let regions: Vec<Region> = mission.arena.obstacles.iter().map(Region::from).collect();
    let mut warnings = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        // Of two equal obstacles, only the later one is reported.
        let is_enclosing = |&other_index: &usize| {
            let other = &regions[other_index];
            other.contains_region(region) && (other_index < index || !region.contains_region(other))
        };
        let reason = if !region.overlaps_arena(geometry) {
            describe_outside(mission)
        } else if let Some(enclosing_index) = (0..regions.len()).find(is_enclosing) {
            format!("it is inside item {}", enclosing_index + 1)
        } else {
            continue;
        };
        warnings.push(describe_unused_item("arena.obstacles", index, &reason));
    }
    warnings
}

fn check_ground(World { mission, geometry, grid, .. }: &World) -> Vec<String> {
    let GroundSettings { value: base_value, ref zones, .. } = mission.ground;
    let shapes = ShapeStack::new(mission, grid.x, grid.y);
    // Sets of zones, with bit `i` for zone `i`: those that contain a cell, are on top of one, and change its value.
    let (mut occupied_mask, mut visible_mask, mut effective_mask) = (0u128, 0u128, 0u128);
    // The values of the cells outside obstacles, with bit `v` for value `v`.
    let (mut value_mask, mut has_base_cell) = (0u32, false);
    shapes.for_each_run(|_, _, shape_mask| {
        occupied_mask |= shape_mask;
        has_base_cell |= shape_mask == 0;
        let is_outside_obstacles = shape_mask >> zones.len() == 0;
        if is_outside_obstacles {
            let (top_bit, value) = (shape_mask.isolate_highest_one(), shapes.get_value(shape_mask));
            value_mask |= 1 << value;
            visible_mask |= top_bit;
            if value != base_value || value != shapes.get_value(shape_mask ^ top_bit) {
                effective_mask |= top_bit;
            }
        }
    });

    let mut warnings = Vec::new();
    for (index, zone) in zones.iter().enumerate().filter(|(index, _)| effective_mask >> index & 1 == 0) {
        let reason = if !Region::from(&zone.area).overlaps_arena(geometry) {
            describe_outside(mission)
        } else if occupied_mask >> index & 1 == 0 {
            format!("it contains the centre of no cell; enlarge it, or reduce trial.cell ({})", mission.trial.cell)
        } else if visible_mask >> index & 1 == 0 {
            "later zones or obstacles cover all of its cells".to_owned()
        } else {
            format!("its value equals ground.value ({base_value})")
        };
        warnings.push(describe_unused_item("ground.zones", index, &reason));
    }
    let uniform_reason = "a score is a share of the total value, and all cells that have a value have the same one";
    if effective_mask != 0 && base_value > 0 && value_mask.count_ones() == 1 {
        warnings.push(describe_no_effect("ground.zones", uniform_reason));
    }
    if base_value != GroundSettings::default().value {
        if !has_base_cell {
            warnings.push(describe_no_effect("ground.value", "zones or obstacles cover every cell"));
        } else if base_value > 0
            && zones.iter().enumerate().all(|(index, zone)| zone.value == 0 || visible_mask >> index & 1 == 0)
        {
            warnings.push(describe_no_effect("ground.value", uniform_reason));
        }
    }
    warnings
}

fn check_start(World { mission, geometry, start, .. }: &World) -> Vec<String> {
    let mut warnings = Vec::new();
    let arena = Region::from_arena(geometry);
    if mission.start.area.first().is_some_and(|area| Region::from(area).contains_region(&arena)) {
        warnings.push(describe_no_effect("start.area", "it contains the whole arena"));
    }
    if start.exceeds_area() {
        warnings.push(format!(
            "start.area: the circle is too small for mav.count {}, so MAVs can start outside it; enlarge the circle",
            mission.mav.count
        ));
    }
    if mission.start.formation == Formation::Scattered
        && mission.mav.start_jitter != MavSettings::default().start_jitter
    {
        let reason = "start.formation Scattered starts each MAV anywhere in its patch";
        warnings.push(describe_no_effect("mav.start_jitter", reason));
    }
    warnings
}

fn check_lengths(World { mission, geometry, .. }: &World) -> Vec<String> {
    let Mission { mav, start, .. } = mission;
    let mut lengths = vec![
        ("mav.radius", mav.radius, geometry.radius),
        ("mav.speed", mav.speed, geometry.speed),
        ("mav.surveillance_range", mav.surveillance_range, geometry.surveillance_range),
    ];
    if start.formation != Formation::Scattered {
        lengths.push(("mav.start_jitter", mav.start_jitter, geometry.start_jitter));
    }
    let reason = format!("lengths are rounded to 1/{TICKS_PER_UNIT} of a unit");
    let mut warnings = Vec::new();
    for (key, length_units, length_ticks) in lengths {
        let rounded_units = to_units(length_ticks);
        if (rounded_units - length_units).abs() <= length_units * MAX_LENGTH_ERROR {
            continue;
        }
        warnings.push(if length_ticks == 0 {
            describe_no_effect(key, &format!("{reason}, and {length_units} rounds to 0"))
        } else {
            format!("{key}: {length_units} acts as {rounded_units}, because {reason}")
        });
    }
    warnings
}

fn check_sonar(World { mission, geometry, obstacles, .. }: &World) -> Vec<String> {
    let (mav, Geometry { width, height, radius, sonar_range, diagonal_sonar_range, .. }) = (mission.mav, *geometry);
    let reason = if mav.sonar_range == MavSettings::default().sonar_range {
        return Vec::new();
    } else if mav.sonar_error == 0.5 {
        "mav.sonar_error 0.5 makes every reading random".to_owned()
    } else if sonar_range <= radius && obstacles.is_empty() {
        format!("it is measured from the centre, and {} ends inside mav.radius ({})", mav.sonar_range, mav.radius)
    } else if sonar_range > width.max(height) - radius && diagonal_sonar_range > width.min(height) - radius {
        format!("at {} every sonar always reaches a wall", mav.sonar_range)
    } else {
        return Vec::new();
    };
    vec![describe_no_effect("mav.sonar_range", &reason)]
}

fn check_coverage(world: &World) -> Vec<String> {
    let (Mission { arena, ground, mav, trial, .. }, mut warnings) = (&world.mission, Vec::new());
    let (default_trial, sample_count) = (TrialSettings::default(), trial.samples());
    if trial.sample_every > trial.steps && trial.sample_every != default_trial.sample_every {
        let reason = format!("it exceeds trial.steps ({}), so only the last step is sampled", trial.steps);
        warnings.push(describe_no_effect("trial.sample_every", &reason));
    }
    if ground.patrol > sample_count {
        let limit = if sample_count > 1 { format!(" beyond {sample_count}") } else { String::new() };
        warnings.push(format!(
            "ground.patrol: has no effect{limit}, because trial.steps {} and trial.sample_every {} give a sample count \
             of {sample_count}",
            trial.steps, trial.sample_every
        ));
    }

    let [cell_width, cell_height] =
        [world.grid.x, world.grid.y].map(|axis| axis.cell_size_ticks / f64::from(TICKS_PER_UNIT));
    let is_stretched = [cell_width, cell_height].iter().any(|side| (side / trial.cell - 1.0).abs() > MAX_CELL_ERROR);
    if is_stretched && trial.cell != default_trial.cell {
        warnings.push(format!(
            "trial.cell: {} acts as {cell_width:.2} by {cell_height:.2}, because whole cells must divide the arena",
            trial.cell
        ));
    }
    let range = mav.surveillance_range;
    if let Err(error) = world.check_measurable() {
        warnings.push(error.to_string());
    } else if 2.0 * range < cell_width.max(cell_height) {
        warnings.push(format!(
            "trial.cell: coverage is inaccurate, because a cell ({cell_width:.2} by {cell_height:.2}) is wider than the \
             disc of mav.surveillance_range {range}; use smaller cells"
        ));
    } else if range > arena.width.hypot(arena.height) && range != MavSettings::default().surveillance_range {
        warnings.push(format!(
            "mav.surveillance_range: has no effect beyond {:.0}, because every MAV has the whole arena in view",
            arena.width.hypot(arena.height).ceil()
        ));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use crate::{ModelRevision, evolve::Scene};

    #[test]
    fn is_unchanged_since_first_revision_holds_for_built_in_scenes_without_obstacles() {
        for (name, scene) in Scene::list_built_ins() {
            assert_eq!(scene.to_mission().is_unchanged_since(ModelRevision::FIRST), name != "obstacles", "{name}");
        }
    }

    #[test]
    fn is_unchanged_since_first_revision_fails_for_each_model_change() {
        for fields in [
            "mav: (speed: 5.01)",
            "mav: (start_jitter: 0.49)",
            "mav: (failure_rate: 0.001)",
            "mav: (sonar_error: 0.000001)",
            "start: (area: [Circle(x: 100, y: 100, radius: 80)])",
            "start: (formation: Scattered), mav: (count: 5)",
            "ground: (zones: [(area: Circle(x: 9, y: 9, radius: 9), value: 2)]), trial: (cell: 3)",
        ] {
            let mission = Scene::from_ron(&format!("Swarm({fields})")).unwrap().to_mission();
            assert!(!mission.is_unchanged_since(ModelRevision::FIRST), "{fields}");
            assert!(mission.is_unchanged_since(ModelRevision::CURRENT), "{fields}");
        }
    }
}
