//! Compares the kernel with the reference model, and recorded flights with the kernel.

use itertools::iproduct;
use proptest::{collection::vec, prelude::*, sample::select};

use super::{
    record_trial,
    reference_model::{TIE_BREAK_STREAM, draw_uniform, list_covered_cells, simulate_trial},
};
use crate::{
    Cancel, Key, StreamPurpose,
    evolve::{BUILT_IN_SCENES, Scene},
    swarm::{Action, Formation, Gene, InstructionSetLimit, Rule, RuleSet, Shape, Team, Trial, Zone},
    tests::fixtures::create_proptest_config,
};

const INSTRUCTION_SET_LIMITS: [InstructionSetLimit; 4] =
    [InstructionSetLimit::Best, InstructionSetLimit::Avx2, InstructionSetLimit::Sse4, InstructionSetLimit::None];

fn generate_rule_set() -> impl Strategy<Value = RuleSet> {
    use Gene::{Blocked, Clear, Wildcard};
    // Many wildcards cause ties between more rules than a table entry can hold.
    let genes =
        select(vec![vec![Clear, Blocked], vec![Clear, Blocked, Wildcard], vec![Clear, Wildcard, Wildcard, Wildcard]]);
    (genes, select(vec![3usize, 12, 60])).prop_flat_map(|(genes, length_limit)| {
        let rule = (prop::array::uniform8(select(genes)), 0..8u8, any::<bool>())
            .prop_map(|(condition, turn, flies)| Rule::new(condition, Action { turn, flies }));
        vec(rule, 1..length_limit).prop_map(|rules| RuleSet::try_from(rules).unwrap())
    })
}

fn generate_team() -> impl Strategy<Value = Team> {
    prop_oneof![vec(generate_rule_set(), 1), vec(generate_rule_set(), 1..6)]
        .prop_map(|roles| Team::try_from(roles).unwrap())
}

/// A zone whose position and size are fractions of the arena's size.
#[derive(Clone, Debug)]
struct RelativeZone {
    is_circle: bool,
    /// x, y, width and height.
    fractions: [f32; 4],
    value: u32,
}

impl RelativeZone {
    fn scale_to_arena(&self, arena_width: f32, arena_height: f32) -> Zone {
        let [x, y, width, height] = self.fractions;
        let (x, y) = (x * arena_width, y * arena_height);
        let area = if self.is_circle {
            Shape::Circle { x, y, radius: width * arena_width.min(arena_height) }
        } else {
            Shape::Rect { x, y, width: width * arena_width, height: height * arena_height }
        };
        Zone { area, value: self.value }
    }
}

/// The settings that the paper's scene does not use.
#[derive(Clone, Debug)]
struct MissionFeatures {
    obstacles: Vec<RelativeZone>,
    zones: Vec<RelativeZone>,
    ground_value: u32,
    patrol: u32,
    formation: Formation,
    sonar_error: f64,
    failure_rate: f64,
}

impl MissionFeatures {
    fn apply_to(&self, scene: &mut Scene) {
        let (width, height) = (scene.arena.width as f32, scene.arena.height as f32);
        let obstacles: Vec<Shape> = self.obstacles.iter().map(|zone| zone.scale_to_arena(width, height).area).collect();
        let zones: Vec<Zone> = self.zones.iter().map(|zone| zone.scale_to_arena(width, height)).collect();
        scene.arena.obstacles = obstacles.try_into().unwrap();
        scene.ground.zones = zones.try_into().unwrap();
        (scene.ground.value, scene.ground.patrol) = (self.ground_value, self.patrol);
        scene.start.formation = self.formation;
        (scene.mav.sonar_error, scene.mav.failure_rate) = (self.sonar_error, self.failure_rate);
    }
}

fn generate_relative_zones() -> impl Strategy<Value = Vec<RelativeZone>> {
    let zone = (any::<bool>(), [0.0..1.0f32, 0.0..1.0, 0.001..0.3, 0.001..0.3], 0..=15u32)
        .prop_map(|(is_circle, fractions, value)| RelativeZone { is_circle, fractions, value });
    vec(zone, 0..4)
}

prop_compose! {
    fn generate_mission_features()(
        obstacles in generate_relative_zones(),
        zones in generate_relative_zones(),
        ground_value in 0..3u32,
        patrol in select(vec![1, 2, 5]),
        formation in select(vec![Formation::Wall, Formation::Corner, Formation::Scattered]),
        sonar_error in select(vec![0.0, 0.001, 0.01, 0.2]),
        failure_rate in select(vec![0.0, 0.001, 0.01, 0.2]),
    ) -> MissionFeatures {
        MissionFeatures { obstacles, zones, ground_value, patrol, formation, sonar_error, failure_rate }
    }
}

/// Half of the scenes have [`MissionFeatures`].
fn generate_scene() -> impl Strategy<Value = Scene> {
    (generate_basic_scene(), prop::option::of(generate_mission_features()))
        .prop_map(|(mut scene, features)| {
            if let Some(features) = features {
                features.apply_to(&mut scene);
            }
            scene
        })
        .prop_filter("the scene must be valid", |scene| scene.world().is_ok())
}

fn generate_basic_scene() -> impl Strategy<Value = Scene> {
    // Coordinates stop fitting 16 bits at about 255 units.
    let generate_side = || prop_oneof![20.0..250.0, 250.0..257.0, 257.0..900.0, 5000.0..10_000.0];
    let bodies = (
        prop_oneof![4 => 1..12u32, 4 => 12..50u32, 1 => 64..130u32],
        prop_oneof![0.1..8.0, 8.0..100.0],
        prop_oneof![1 => Just(0.0), 4 => 0.0..=1.0],
    );
    let ranges = (prop_oneof![0.1..6.0, 6.0..100.0], prop_oneof![1.0..60.0, 60.0..=250.0], 0.005..0.9, 0..=8u32);
    let trial = (1..45u32, 1..30u32, prop_oneof![1.0..64.0, 64.0..150.0]);
    (generate_side(), generate_side(), bodies, ranges, trial)
        .prop_map(|(width, height, bodies, ranges, trial)| {
            let (mav_count, radius, jitter_fraction) = bodies;
            let (speed, sonar_range, surveillance_fraction, match_threshold) = ranges;
            let (step_count, sample_interval, cell_count) = trial;
            let (mut scene, longer_side) = (Scene::default(), f64::max(width, height));
            (scene.arena.width, scene.arena.height) = (width, height);
            (scene.mav.count, scene.mav.radius, scene.mav.start_jitter) = (mav_count, radius, jitter_fraction * radius);
            (scene.mav.speed, scene.mav.sonar_range, scene.mav.match_threshold) = (speed, sonar_range, match_threshold);
            scene.mav.surveillance_range = surveillance_fraction * longer_side;
            (scene.trial.steps, scene.trial.sample_every) = (step_count, sample_interval);
            scene.trial.cell = longer_side / cell_count;
            scene
        })
        .prop_filter("the MAVs must fit the arena", |scene| scene.world().is_ok())
}

/// Divides `trial_count` trials among `teams`, and compares their outcomes under every instruction set.
fn assert_matches_reference_model(scene: &Scene, teams: &[Team], seed: u64, trial_count: usize) {
    let create_trial =
        |index: usize| Trial { rules: &teams[index * teams.len() / trial_count], key: Key(seed).child(index as u64) };
    let trials: Vec<Trial> = (0..trial_count).map(create_trial).collect();
    let expected: Vec<_> = trials.iter().map(|trial| simulate_trial(scene, trial.rules, trial.key).outcome).collect();
    for limit in INSTRUCTION_SET_LIMITS {
        let world = scene.world().unwrap().with_instruction_set_limit(limit);
        assert_eq!(world.run_trials(&trials, &Cancel::default()).unwrap(), expected, "{limit:?}");
    }
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn kernel_matches_reference_model_in_random_scenes(
        scene in generate_scene(),
        teams in vec(generate_team(), 1..5),
        seed: u64,
        trial_count in 1..40usize,
    ) {
        assert_matches_reference_model(&scene, &teams, seed, trial_count);
    }

    #[test]
    fn flight_matches_reference_model_at_every_step(scene in generate_scene(), team in generate_team(), key: u64) {
        let reference = simulate_trial(&scene, &team, Key(key));
        let flight = record_trial(&scene, &team, Key(key));
        prop_assert_eq!((flight.outcome(), flight.step_count() + 1), (reference.outcome, reference.frames.len()));
        for (step, expected_frame) in reference.frames.iter().enumerate() {
            let actual_frame = flight.get_frame(step);
            prop_assert_eq!(actual_frame.len(), expected_frame.len());
            for (actual, expected) in actual_frame.iter().zip(expected_frame) {
                let (is_alive, position) = (actual.is_alive, actual.position);
                prop_assert_eq!((is_alive, usize::from(actual.heading)), (expected.is_alive, expected.heading));
                // A point of contact lies between ticks, and the models may round it differently.
                let error_ticks = expected.x.abs_diff(position.x.into()).max(expected.y.abs_diff(position.y.into()));
                prop_assert!(error_ticks <= u64::from(!is_alive), "step {step}: {actual:?}, expected {expected:?}");
            }
        }

        let survivors = flight.get_frame(flight.step_count()).iter().filter(|mav| mav.is_alive);
        let coverage_map = scene.world().unwrap().compute_coverage_map(survivors.map(|mav| mav.position));
        let mut covered_cells: Vec<_> =
            coverage_map.iter_covered_runs().flat_map(|(row, columns)| columns.map(move |column| (row, column))).collect();
        covered_cells.sort_unstable();
        prop_assert_eq!(covered_cells, list_covered_cells(&scene, reference.frames.last().unwrap()));
    }

    #[test]
    fn find_winning_rule_returns_rule_that_kernel_applied(scene in generate_scene(), team in generate_team(), key: u64) {
        let flight = record_trial(&scene, &team, Key(key));
        for step in 0..flight.step_count() {
            for (mav_index, (before, after)) in flight.get_frame(step).iter().zip(flight.get_frame(step + 1)).enumerate() {
                if before.is_alive {
                    let turn = (after.heading + 8 - before.heading) % 8;
                    let applied = Action { turn, flies: after.position != before.position };
                    let rules = &team[team.role_of(mav_index)];
                    let reported = flight.find_winning_rule(step, mav_index).map(|rule_index| rules[rule_index].action());
                    prop_assert_eq!(reported.unwrap_or_default(), applied);
                }
            }
        }
    }
}

#[test]
fn kernel_matches_reference_model_for_paper_scene_and_large_swarm() {
    let rules = ["0####### fly 0", "1####### hover 45", "1#0##### fly 90", "00#####0 hover 0"];
    let teams = [RuleSet::parse(rules).unwrap().into()];
    let mut scene = Scene::default();
    assert_matches_reference_model(&scene, &teams, 1, 70);
    (scene.mav.count, scene.arena.width, scene.arena.height) = (1000, 2108.0, 2108.0);
    (scene.trial.steps, scene.trial.sample_every, scene.trial.cell) = (40, 40, 8.0);
    assert_matches_reference_model(&scene, &teams, 2, 3);
}

#[test]
fn kernel_matches_reference_model_with_repeated_regrouping() {
    // These rule sets lose MAVs and disperse the rest, each differently, so the lanes diverge.
    let teams = [
        "######## fly 0,######## fly 45,1####### fly 315",
        "0####### fly 0,1####### hover 45,#1###### fly 270",
        "######## fly 0",
    ];
    let teams = teams.map(|rules| RuleSet::parse(rules.split(',')).unwrap().into());
    let mut scene = Scene::default();
    (scene.mav.count, scene.arena.width, scene.arena.height, scene.mav.sonar_error) = (150, 600.0, 600.0, 0.02);
    (scene.trial.steps, scene.trial.sample_every, scene.trial.cell, scene.mav.speed) = (120, 60, 20.0, 4.0);
    assert_matches_reference_model(&scene, &teams[..2], 3, 20);
    assert_matches_reference_model(&scene, &teams, 4, 7);
}

#[test]
fn kernel_matches_reference_model_in_built_in_scenes() {
    let teams = [RuleSet::parse(["0####### fly 0", "1####### hover 45", "1#0##### fly 90"]).unwrap().into()];
    for mut scene in BUILT_IN_SCENES.iter().map(|scene| Scene::from_ron(scene.text).unwrap()) {
        if scene.mav.count > 100 {
            (scene.trial.steps, scene.trial.sample_every, scene.trial.cell) = (30, 30, 12.0);
        }
        assert_matches_reference_model(&scene, &teams, 1, 3);
    }
}

#[test]
fn reading_orders_sonars_counter_clockwise_from_heading() {
    let mut scene = Scene::default();
    (scene.mav.count, scene.mav.start_jitter, scene.arena.height) = (2, 0.0, 120.0);
    // The MAVs are at (10, 40) and (10, 80). The first has the second to its north, and walls to its west and south.
    let flight = record_trial(&scene, &RuleSet::parse(["######## hover 90"]).unwrap(), Key(1));
    let readings: Vec<String> = (0..4).map(|step| flight.get_frame(step)[0].reading.to_string()).collect();
    assert_eq!(readings, ["00111110", "11111000", "11100011", "10001111"]);
}

#[test]
fn tie_break_is_uniform_over_rules_not_actions() {
    let mut scene = Scene::default();
    scene.trial.steps = 5000;
    for copy_count in [3, 20] {
        let rules = std::iter::repeat_n("######## hover 45", copy_count).chain(["######## hover 0"]);
        let shares = record_trial(&scene, &RuleSet::parse(rules).unwrap(), Key(7)).compute_firing_shares(0);
        let expected_share = 1.0 / (copy_count + 1) as f64;
        assert!(shares.iter().all(|share| (share - expected_share).abs() < 0.007), "{shares:?}");
    }
}

#[test]
fn tie_break_draws_are_independent_across_mavs_steps_and_trials() {
    const TRIAL_COUNT: u64 = 64_000;
    // The high three bits of a draw.
    let draw_bin = |trial_index: u64, step: u32, mav_index: usize| {
        let key = Key::new(1, StreamPurpose::Training).child(trial_index);
        usize::from(draw_uniform(key, step, mav_index, TIE_BREAK_STREAM) >> 13)
    };
    for (step, mav_index) in iproduct!(0..20, 0..9) {
        // Each draw is paired with the first draw of its trial, and the first with that of the previous trial.
        let trial_offset = u64::from(step == 0 && mav_index == 0);
        let mut counts = [[0.0f64; 8]; 8];
        for trial_index in 0..TRIAL_COUNT {
            counts[draw_bin(trial_index, 0, 0)][draw_bin(trial_index + trial_offset, step, mav_index)] += 1.0;
        }
        let expected = TRIAL_COUNT as f64 / 64.0;
        let chi_squared: f64 = counts.as_flattened().iter().map(|count| (count - expected).powi(2) / expected).sum();
        // With 63 degrees of freedom, one test in 100,000 exceeds 123.
        assert!(chi_squared < 123.0, "step {step}, MAV {mav_index}: {chi_squared}");
    }
}
