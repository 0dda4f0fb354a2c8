//! Trains the paper's classifier system, saves its best rules, and compares them with DAMAS in another city.
//!
//! Usage: `cargo run --release --example train [RULES_FILE]`

use ruleswarm::{
    Cancel, Existing,
    rescue::{
        CityScene,
        dispatch::Method,
        training::{Training, TrainingSettings, TrainingTask},
    },
    statistics::Estimate,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cities = [CityScene::open("old-town".as_ref(), None)?];
    let mut settings = TrainingSettings::from_preset(TrainingTask::Paper);
    settings.episode_count = 200;

    let mut training = Training::new(&cities, settings, 1)?;
    training.train(&cities, &Cancel::default(), |training| {
        let episode_count = training.rules().provenance.episode_count;
        if let Some(checkpoint) = training.checkpoints().last()
            && checkpoint.rules.provenance.episode_count == episode_count
        {
            println!("episode {episode_count}: {:.1}% alive in validation", 100.0 * checkpoint.validation.alive_share);
        }
    })?;

    let best = training.find_best_checkpoint().ok_or("the training has no checkpoint")?;
    if let Some(rules_file) = std::env::args_os().nth(1) {
        best.rules.save(rules_file.as_ref(), Existing::Keep)?;
    }

    let test_city = CityScene::open("harbour".as_ref(), None)?;
    for method in [Method::Damas, Method::from_classifiers("trained", best.rules.clone())] {
        let tallies = (1..=20).map(|seed| test_city.play(seed, &mut *method.dispatcher(seed)));
        println!(
            "{method}: {:.1} civilians alive",
            Estimate::of(tallies.map(|tally| f64::from(tally.civilians_alive)))
        );
    }
    Ok(())
}
