//! Scores a rule set in the paper's world, and in one with obstacles.

use ruleswarm::{evolve::Scene, swarm::RuleSet};

fn main() -> ruleswarm::Result<()> {
    let rules = RuleSet::parse(["0####### fly 0", "1####### hover 45"])?;
    for name in ["paper", "obstacles"] {
        let world = Scene::open(name.as_ref())?.world()?;
        let (seed, trial_count) = (1, 1000);
        let score = world.score(&rules, seed, trial_count);
        println!("{name}: {:.3} of the ground in view, and {:.1} MAVs survive", score.mean, score.survivors);
    }
    Ok(())
}
