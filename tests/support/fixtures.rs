//! Inputs and helpers that the library's own tests share with those of its public interface.

use std::path::{Path, PathBuf};

use ruleswarm::{
    Cancel,
    evolve::{Run, Scene},
    parameter::Settings,
};

/// A proptest configuration with the same cases on every run. `FUZZ=N` multiplies `case_count` by N.
pub fn create_proptest_config(case_count: u32) -> proptest::test_runner::Config {
    let cases = case_count * std::env::var("FUZZ").map_or(1, |factor| factor.parse().unwrap());
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2000);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// The path of a file in `tests/samples`.
pub fn get_sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

/// The path of a map below the directory that `RULESWARM_MAPS` names.
pub fn get_map_path(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("RULESWARM_MAPS").expect("RULESWARM_MAPS is set")).join(name)
}

/// The paper scene with each key set to its value.
pub fn create_scene(settings: &[(&str, &str)]) -> Scene {
    let mut scene = Scene::default();
    for (key, value) in settings {
        scene.set(key, value).unwrap();
    }
    scene
}

/// Evolves `run` to its last generation.
pub fn finish_run(mut run: Run) -> Run {
    run.evolve(&Cancel::default(), |_| ());
    run
}
