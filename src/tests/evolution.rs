//! A run's change log, and the reproducibility of every raw fitness.

use super::fixtures::{create_scene, finish_run};
use crate::{
    Cancel,
    evolve::{Change, Edit, Individual, Run, Scene},
    parameter::Settings,
    swarm::{RuleSet, Trial, World},
};

fn apply_settings(scene: &Scene, settings: &[(&str, &str)]) -> Scene {
    let mut scene = scene.clone();
    for (key, value) in settings {
        scene.set(key, value).unwrap();
    }
    scene
}

/// Evolves the paper scene from seed 1 to `last_generation`.
fn evolve_to(last_generation: u32) -> Run {
    finish_run(Run::new(create_scene(&[("evolution.generations", &last_generation.to_string())]), 1).unwrap())
}

/// Changes `settings` in `run`, and continues it to `last_generation`.
fn resume_to(mut run: Run, last_generation: u32, settings: &[(&str, &str)]) -> Run {
    let mut scene = apply_settings(run.scene(), settings);
    scene.evolution.generations = last_generation;
    run.change_scene(scene).unwrap();
    finish_run(run)
}

/// The mean score of `individual` when its trials are run again in `world`.
fn replay_trials(individual: &Individual<impl AsRef<[RuleSet]>>, world: &World) -> f64 {
    let trials: Vec<Trial> =
        individual.derive_trial_keys().map(|key| Trial { rules: individual.rules.as_ref(), key }).collect();
    world.compute_mean_score(&world.run_trials(&trials, &Cancel::default()).unwrap())
}

/// Asserts that each survivor's raw fitness is its score in the run's latest world.
fn assert_fitness_is_current(run: &Run) {
    let world = run.scene().world().unwrap();
    for survivor in run.population() {
        assert_eq!(replay_trials(survivor, &world), survivor.raw_fitness);
    }
}

#[test]
fn setting_change_applies_from_the_next_generation() {
    let run = resume_to(evolve_to(5), 7, &[("evolution.offspring", "31"), ("evolution.parents", "20")]);
    assert_eq!(run.history()[..=5], evolve_to(5).history()[..]);
    assert_eq!((run.history()[6].trials_flown, run.population().len()), (31 * 5, 20));
    assert_eq!([5, 6].map(|generation| run.scene_at(generation).evolution.offspring), [100, 31]);
    assert_fitness_is_current(&run);
}

#[test]
fn mission_change_reevaluates_the_population_once() {
    let run = resume_to(evolve_to(5), 7, &[("mav.surveillance_range", "10")]);
    assert_eq!([5, 6, 7].map(|generation| run.history()[generation].trials_flown), [500, 1000, 500]);
    assert_fitness_is_current(&run);
}

#[test]
fn pending_changes_hold_only_the_net_difference() {
    let mut run = evolve_to(2);
    let original_scene = run.scene().clone();
    for speed in ["3", "4"] {
        run.change_scene(apply_settings(&original_scene, &[("mav.speed", speed)])).unwrap();
    }
    let edit = Edit::Set { key: "mav.speed".into(), value: "4".into() };
    assert_eq!(run.pending_changes(), [Change { generation: 3, edit }]);
    run.change_scene(original_scene).unwrap();
    assert_eq!(run, evolve_to(2));
}

#[test]
fn wildcard_conversion_reaches_the_ratio_in_one_generation() {
    let mut run = resume_to(evolve_to(3), 4, &[("evolution.wildcard_ratio", "0.4")]);
    assert!(run.history()[4].wildcard_share < 0.01);
    run.convert_wildcards();
    let mut run = resume_to(run, 5, &[]);
    assert!((run.history()[5].wildcard_share - 0.4).abs() < 0.05, "{}", run.history()[5].wildcard_share);
    assert_fitness_is_current(&run);

    run.change_scene(apply_settings(run.scene(), &[("evolution.wildcard_ratio", "0")])).unwrap();
    run.convert_wildcards();
    assert_eq!(resume_to(run, 6, &[]).history()[6].wildcard_share, 0.0);
}

#[test]
fn raced_champion_replays_to_its_raw_fitness() {
    let team_settings = [("evolution.roles", "3"), ("evolution.specialise_after", "2")];
    for (scene_name, settings) in [("tuned", &[][..]), ("specialists", &team_settings[..])] {
        let mut scene = apply_settings(&Scene::open(scene_name.as_ref()).unwrap(), settings);
        scene.evolution.generations = 6;
        let run = finish_run(Run::new(scene, 1).unwrap());
        let champion = &run.history()[6].champion;
        assert!(champion.derive_trial_keys().count() >= 7);
        assert!((replay_trials(champion, &run.world_at(6)) - champion.raw_fitness).abs() < 1e-12);
    }
}
