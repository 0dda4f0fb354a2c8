//! Tests of the swarm simulation that need recorded flights, single trials or other private items.

mod geometry;
mod kernel;
mod missions;
mod reference_model;
mod warnings;

use crate::{
    Cancel, Key,
    evolve::Scene,
    swarm::{Flight, RuleSet},
};

/// The paper scene with the RON `fields` replaced.
fn parse_scene(fields: &str) -> Scene {
    Scene::from_ron(&format!("Swarm({fields})")).unwrap()
}

fn record_trial(scene: &Scene, rules: &impl AsRef<[RuleSet]>, key: Key) -> Flight {
    scene.world().unwrap().record_flight(rules, key, &Cancel::default()).unwrap()
}
