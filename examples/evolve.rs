//! Evolves rules with custom settings, and prints the progress of the run.

use ruleswarm::{
    Cancel,
    evolve::{Crossover, Run, Scene},
    parameter::Settings,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::default();
    scene.mav.count = 6;
    scene.evolution.crossover = Crossover::OnePoint;
    // Any setting can also be set by its key, as with --set.
    scene.set("evolution.parsimony", "1/600")?;

    let mut run = Run::new(scene, 1)?;
    run.evolve(&Cancel::default(), |run| {
        if let Some(generation) = run.history().last().filter(|generation| generation.number % 50 == 0) {
            println!("generation {}: mean raw fitness {:.3}", generation.number, generation.mean_raw);
        }
    });
    let champion = run.champion().ok_or("the run has no generations")?;
    println!("{}Fresh score {:.3}", champion.rules, champion.fresh_score.mean);
    Ok(())
}
