//! A scalar implementation of the swarm model, as the kernel's test oracle. It runs one trial, and tests every pair of
//! MAVs, every rule and every cell. It has only the rounding rules and the hash of the draws in common with the kernel.
//!
//! Lengths are in ticks unless their names say otherwise.

use std::collections::HashMap;

use glam::DVec2;

use super::record_trial;
use crate::{
    Key,
    evolve::Scene,
    swarm::{Formation, Gene, MavState, Rule, RuleSet, Shape, StartSettings, TrialOutcome},
};

/// The signs of x and y for each compass direction, counter-clockwise from east.
const DIRECTIONS: [(i64, i64); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
pub const TIE_BREAK_STREAM: u64 = 0;
const FAILURE_STREAM: u64 = 1;
const FIRST_SONAR_STREAM: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReferenceMav {
    pub x: i64,
    pub y: i64,
    pub heading: usize,
    pub is_alive: bool,
}

impl ReferenceMav {
    fn position(&self) -> DVec2 {
        DVec2::new(self.x as f64, self.y as f64)
    }
}

pub struct ReferenceTrial {
    pub outcome: TrialOutcome,
    /// The MAVs at the start and after every step.
    pub frames: Vec<Vec<ReferenceMav>>,
}

/// Simulates the trial of `key`.
pub fn simulate_trial(scene: &Scene, team: &[RuleSet], key: Key) -> ReferenceTrial {
    let mut frames = vec![create_start_frame(scene, key)];
    let (mut outcome, mut sample_number, mut last_sample_by_cell) = (TrialOutcome::default(), 0, HashMap::new());
    for step in 1..=scene.trial.steps {
        // Sense, match and act.
        let previous = frames.last().unwrap();
        let mut mavs = previous.clone();
        for (index, mav) in mavs.iter_mut().enumerate().filter(|(_, mav)| mav.is_alive) {
            outcome.mav_steps += 1;
            let reading = compute_reading(scene, previous, index, key, step - 1);
            let draw = draw_uniform(key, step - 1, index, TIE_BREAK_STREAM);
            if let Some(rule) = select_rule(&team[index % team.len()], reading, scene.mav.match_threshold, draw) {
                mav.heading = (mav.heading + usize::from(rule.action().turn)) % 8;
                if rule.action().flies {
                    (mav.x, mav.y) = project_point(mav, mav.heading, scene.mav.speed);
                }
            }
        }

        // Collide.
        let crash_times = find_crash_times(scene, previous, &mavs);
        for (index, (mav, crash_time)) in mavs.iter_mut().zip(crash_times).enumerate() {
            let has_failed = sample_event(scene.mav.failure_rate, key, step, index, FAILURE_STREAM);
            let position = previous[index].position().lerp(mav.position(), crash_time.unwrap_or(1.0)).round();
            (mav.x, mav.y) = (position.x as i64, position.y as i64);
            mav.is_alive &= crash_time.is_none() && !has_failed;
        }

        // Sample.
        if step % scene.trial.sample_every == 0 || step == scene.trial.steps {
            sample_number += 1;
            outcome.last_sample_value = 0;
            for (row, column) in list_covered_cells(scene, &mavs) {
                let age = sample_number - last_sample_by_cell.insert((row, column), sample_number).unwrap_or(0);
                let value = compute_cell_value(scene, row, column);
                outcome.last_sample_value += value;
                outcome.total_value += u64::from(value * scene.ground.patrol.min(age));
            }
        }
        outcome.survivor_count = mavs.iter().filter(|mav| mav.is_alive).count() as u32;
        frames.push(mavs);
    }
    ReferenceTrial { outcome, frames }
}

fn to_ticks(units: f64) -> i64 {
    (units * 128.0).round() as i64
}

fn get_arena_size(scene: &Scene) -> DVec2 {
    DVec2::new(to_ticks(scene.arena.width) as f64, to_ticks(scene.arena.height) as f64)
}

/// With a start jitter below half a unit, rounding must not favour a side of the arena.
fn has_symmetric_rounding(scene: &Scene) -> bool {
    scene.start.formation != Formation::Scattered && to_ticks(scene.mav.start_jitter) < 64
}

/// The point at `distance_units` from `mav` in the compass `direction`.
fn project_point(mav: &ReferenceMav, direction: usize, distance_units: f64) -> (i64, i64) {
    let is_diagonal = direction % 2 == 1;
    let component =
        to_ticks(if is_diagonal { distance_units * std::f64::consts::FRAC_1_SQRT_2 } else { distance_units });
    (mav.x + DIRECTIONS[direction].0 * component, mav.y + DIRECTIONS[direction].1 * component)
}

/// Columns along the west wall. Any other start is copied from the kernel, and has separate tests.
fn create_start_frame(scene: &Scene, key: Key) -> Vec<ReferenceMav> {
    if scene.start != StartSettings::default() {
        let convert_state = |state: &MavState| ReferenceMav {
            x: state.position.x.into(),
            y: state.position.y.into(),
            heading: state.heading.into(),
            is_alive: true,
        };
        return record_trial(scene, &RuleSet::standing_still(), key).get_frame(0).iter().map(convert_state).collect();
    }
    let mav_count = i64::from(scene.mav.count);
    let [radius, height, jitter] = [scene.mav.radius, scene.arena.height, scene.mav.start_jitter].map(to_ticks);
    let fits_column = |row_count: i64| row_count == 1 || height / (row_count + 1) >= 4 * radius;
    let column_count = (1..).find(|count| fits_column((mav_count + count - 1) / count)).unwrap();
    let to_offset = |draw: u64| (((draw & 0xFFFF_FFFF) as i64 * (2 * jitter + 1)) >> 32) - jitter;
    let mut mavs = Vec::new();
    for column in 0..column_count {
        let row_count = (0..mav_count).filter(|index| index % column_count == column).count() as i64;
        for row in 1..=row_count {
            let draws = key.child(mavs.len() as u64).0;
            let rounds_up = has_symmetric_rounding(scene) && 2 * row > row_count + 1;
            let nominal_y = (height * row + if rounds_up { row_count } else { 0 }) / (row_count + 1);
            let (x, y) = ((2 + 4 * column) * radius + to_offset(draws), nominal_y + to_offset(draws >> 32));
            mavs.push(ReferenceMav { x, y, heading: 0, is_alive: true });
        }
    }
    mavs
}

/// The compass direction of the offset (`dx`, `dy`), if it is within `range`. Products keep their high 16 bits.
fn find_echo_direction(dx: i64, dy: i64, range: i64) -> Option<usize> {
    let scale = (0..16).map(|shift| 1 << shift).take_while(|scale| (range + 1) * scale < 65_536).last().unwrap();
    let (x, y, range) = (dx.abs() * scale, dy.abs() * scale, range * scale);
    if x * x / 65_536 + y * y / 65_536 > range * range / 65_536 {
        return None;
    }
    let boundary_slope = (22.5f64.to_radians().tan() * 65_536.0).round() as i64;
    let signs = if y <= x * boundary_slope / 65_536 {
        (dx.signum(), 0)
    } else if x <= y * boundary_slope / 65_536 {
        (0, dy.signum())
    } else {
        (dx.signum(), dy.signum())
    };
    DIRECTIONS.iter().position(|&direction| direction == signs)
}

/// A shape as a box, and the distance by which it extends beyond the box.
#[derive(Clone, Copy)]
struct RoundedBox {
    low: DVec2,
    high: DVec2,
    rounding: f64,
}

impl RoundedBox {
    fn from_shape(shape: &Shape) -> Self {
        let to_point = |x: f32, y: f32| DVec2::new(to_ticks(x.into()) as f64, to_ticks(y.into()) as f64);
        match *shape {
            Shape::Rect { x, y, width, height } => {
                Self { low: to_point(x, y), high: to_point(x + width, y + height), rounding: 0.0 }
            }
            Shape::Circle { x, y, radius } => Self::from_disc(to_point(x, y), to_ticks(radius.into()) as f64),
        }
    }

    fn from_disc(centre: DVec2, radius: f64) -> Self {
        Self { low: centre, high: centre, rounding: radius }
    }

    fn is_near_point(&self, point: DVec2, distance: f64) -> bool {
        point.distance_squared(point.clamp(self.low, self.high)) < (self.rounding + distance).powi(2)
    }

    /// A segment is near the box if an end of it is, if a corner is near the segment, or if the two cross.
    fn is_near_segment(&self, start: DVec2, displacement: DVec2, distance: f64) -> bool {
        let (Self { low, high, rounding }, end) = (*self, start + displacement);
        let corners = [low, high, low.with_x(high.x), high.with_x(low.x)].map(|corner| corner - start);
        let squared_length = displacement.length_squared();
        let is_near_corner = |corner: DVec2| {
            (0.0..=squared_length).contains(&corner.dot(displacement))
                && corner.perp_dot(displacement).powi(2) < (rounding + distance).powi(2) * squared_length
        };
        let sides = corners.map(|corner| corner.perp_dot(displacement));
        let crosses = (start.min(end).cmple(high) & start.max(end).cmpge(low)).all()
            && sides.iter().any(|&side| side <= 0.0)
            && sides.iter().any(|&side| side >= 0.0);
        self.is_near_point(start, distance)
            || self.is_near_point(end, distance)
            || corners.into_iter().any(is_near_corner)
            || crosses
    }
}

/// The obstacles that have some area inside the arena.
fn collect_obstacles(scene: &Scene) -> Vec<RoundedBox> {
    let size = get_arena_size(scene);
    let is_inside = |shape: &RoundedBox| shape.low.cmplt(size).all() || shape.is_near_point(shape.low.min(size), 0.0);
    scene.arena.obstacles.iter().map(RoundedBox::from_shape).filter(is_inside).collect()
}

/// The output of each sonar of `mavs[mav_index]` after `step` steps.
fn compute_reading(scene: &Scene, mavs: &[ReferenceMav], mav_index: usize, key: Key, step: u32) -> [bool; 8] {
    let (obstacles, radius) = (collect_obstacles(scene), to_ticks(scene.mav.radius) as f64);
    let (observer, range_units) = (&mavs[mav_index], scene.mav.sonar_range);
    let targets = mavs.iter().enumerate().filter(|(index, mav)| *index != mav_index && mav.is_alive);
    let echo_directions: Vec<usize> = targets
        .filter_map(|(_, target)| {
            find_echo_direction(target.x - observer.x, target.y - observer.y, to_ticks(range_units))
        })
        .collect();
    std::array::from_fn(|sonar| {
        let direction = (observer.heading + sonar) % 8;
        let (x, y) = project_point(observer, direction, range_units);
        let detects_wall = x < 0 || y < 0 || x > to_ticks(scene.arena.width) || y > to_ticks(scene.arena.height);
        let beam = DVec2::new(x as f64, y as f64) - observer.position();
        let detects_obstacle =
            obstacles.iter().any(|obstacle| obstacle.is_near_segment(observer.position(), beam, radius));
        let is_inverted = sample_event(scene.mav.sonar_error, key, step, mav_index, FIRST_SONAR_STREAM + sonar as u64);
        (detects_wall || detects_obstacle || echo_directions.contains(&direction)) != is_inverted
    })
}

fn compute_salt(step: u32, mav_index: usize, stream: u64) -> u64 {
    Key(step.into()).child(mav_index as u64 + (stream << 32)).0
}

/// A `probability` that 16 bits represent to 0.1% is compared with one draw. Any other uses 64 more bits.
fn sample_event(probability: f64, key: Key, step: u32, mav_index: usize, stream: u64) -> bool {
    let (scaled, high_bits) = (probability * 65_536.0, f64::from(draw_uniform(key, step, mav_index, stream)));
    if (scaled.round() - scaled).abs() <= scaled / 1000.0 {
        return high_bits < scaled.round();
    }
    let low_bits = key.child(compute_salt(step, mav_index, stream)).0;
    high_bits + (low_bits as f64 / u64::MAX as f64) < scaled
}

/// The 16-bit draw of `stream` for MAV `mav_index` after `step` steps of the trial of `key`.
pub fn draw_uniform(key: Key, step: u32, mav_index: usize, stream: u64) -> u16 {
    let salted_key = key.0 ^ compute_salt(step, mav_index, stream);
    let first = (salted_key as u16).wrapping_mul(0x88B5);
    let second = (first ^ first >> 8).wrapping_add((salted_key >> 16) as u16).wrapping_mul(0xDB2D);
    (second ^ second >> 7).wrapping_mul(0x2993)
}

/// The rule that matches `reading` best, with `draw` to break a tie. `None` if no match reaches `threshold`.
fn select_rule(rules: &[Rule], reading: [bool; 8], threshold: u32, draw: u16) -> Option<Rule> {
    let agrees = |(gene, detects): &(Gene, bool)| *gene == Gene::Wildcard || (*gene == Gene::Blocked) == *detects;
    let count_matches = |rule: &Rule| rule.condition().into_iter().zip(reading).filter(agrees).count();
    let best_match = rules.iter().map(count_matches).max().filter(|&count| count >= threshold as usize)?;
    let mut tied_rules: Vec<Rule> = rules.iter().copied().filter(|rule| count_matches(rule) == best_match).collect();
    tied_rules.sort_by_key(|rule| rule.action());
    Some(tied_rules[usize::from(draw) * tied_rules.len() / 65_536])
}

/// The first fraction of a step at which `has_touched_by` is true, by bisection.
fn find_contact_time(has_touched_by: impl Fn(f64) -> bool) -> Option<f64> {
    if !has_touched_by(1.0) {
        return None;
    }
    let (mut low, mut high) = (0.0f64, 1.0);
    for _ in 0..45 {
        let middle = low.midpoint(high);
        (low, high) = if has_touched_by(middle) { (low, middle) } else { (middle, high) };
    }
    Some(high)
}

/// For each MAV, the fraction of the step at which it is destroyed on its path from `before` to `after`.
fn find_crash_times(scene: &Scene, before: &[ReferenceMav], after: &[ReferenceMav]) -> Vec<Option<f64>> {
    let (obstacles, radius, size) =
        (collect_obstacles(scene), to_ticks(scene.mav.radius) as f64, get_arena_size(scene));
    // Slow MAVs in an empty arena are tested only at the end of the step.
    let is_continuous = !obstacles.is_empty() || to_ticks(scene.mav.speed) > to_ticks(scene.mav.radius);
    let origins = if is_continuous { before } else { after };
    let get_path = |index: usize| (origins[index].position(), after[index].position() - origins[index].position());

    let mut contacts = Vec::new();
    for first in (0..before.len()).filter(|&index| before[index].is_alive) {
        let (origin, displacement) = get_path(first);
        let time = find_contact_time(|time| {
            let end = origin + displacement * time;
            end.min(size - end).min_element() < radius
                || obstacles.iter().any(|obstacle| obstacle.is_near_segment(origin, displacement * time, radius))
        });
        contacts.extend(time.map(|time| (time, [first; 2])));
        for second in (0..first).filter(|&index| before[index].is_alive) {
            let (other_origin, other_displacement) = get_path(second);
            let (body, relative) = (RoundedBox::from_disc(other_origin, radius), displacement - other_displacement);
            let time = find_contact_time(|time| body.is_near_segment(origin, relative * time, radius));
            contacts.extend(time.map(|time| (time, [first, second])));
        }
    }
    contacts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut crash_times = vec![None; before.len()];
    for (time, indices) in contacts {
        if indices.iter().all(|&index| crash_times[index].is_none_or(|earlier: f64| time - earlier < 1e-9)) {
            for index in indices {
                crash_times[index] = Some(time);
            }
        }
    }
    crash_times.into_iter().map(|time| time.map(|time| if is_continuous { time } else { 1.0 })).collect()
}

/// The number of cells along a side of `length`.
fn count_cells(scene: &Scene, length: i64) -> i64 {
    ((length as f64 / (scene.trial.cell * 128.0)).round() as i64).max(1)
}

fn compute_cell_value(scene: &Scene, row: usize, column: usize) -> u32 {
    let locate_centre =
        |cell: usize, length: i64| ((2 * cell as i64 + 1) * length) as f64 / (2 * count_cells(scene, length)) as f64;
    let [width, height] = [scene.arena.width, scene.arena.height].map(to_ticks);
    let centre = DVec2::new(locate_centre(column, width), locate_centre(row, height));
    let contains_centre = |shape: &Shape| RoundedBox::from_shape(shape).is_near_point(centre, 1.0);
    if scene.arena.obstacles.iter().any(contains_centre) {
        return 0;
    }
    scene.ground.zones.iter().rfind(|zone| contains_centre(&zone.area)).map_or(scene.ground.value, |zone| zone.value)
}

/// The row and the column of every cell that a living MAV covers.
pub fn list_covered_cells(scene: &Scene, mavs: &[ReferenceMav]) -> Vec<(usize, usize)> {
    let [width, height] = [scene.arena.width, scene.arena.height].map(to_ticks);
    let compute_squared_gap = |coordinate: i64, cell: i64, length: i64| {
        let cell_count = count_cells(scene, length);
        let stays_on_boundary = has_symmetric_rounding(scene) && coordinate * cell_count * 4 % length == 0;
        let rounded_cells =
            ((coordinate * cell_count * 4 / length) as f64 + if stays_on_boundary { 0.0 } else { 0.5 }) / 4.0;
        let gap = (cell as f64 + 0.5 - rounded_cells) * (length as f64 / cell_count as f64);
        gap * gap
    };
    let squared_range = to_ticks(scene.mav.surveillance_range).pow(2) as f64;
    let mut covered_cells = Vec::new();
    for row in 0..count_cells(scene, height) {
        for column in 0..count_cells(scene, width) {
            let covers_cell = |mav: &ReferenceMav| {
                compute_squared_gap(mav.x, column, width) + compute_squared_gap(mav.y, row, height) <= squared_range
            };
            if mavs.iter().any(|mav| mav.is_alive && covers_cell(mav)) {
                covered_cells.push((row as usize, column as usize));
            }
        }
    }
    covered_cells
}
