//! Implements an ambulance dispatcher, and compares it with a built-in one on the same disasters.

use ruleswarm::{
    rescue::{
        CityScene,
        dispatch::{Choice, Dispatcher, Method, Situation},
    },
    statistics::Estimate,
};

/// A team must be large enough to finish this many cycles before the victim's estimated death.
const MARGIN_CYCLES: u32 = 20;
const MIN_TEAM_SIZE: u32 = 2;

/// Sends the smallest sufficient team to the victim whose rescue is shortest. Doomed victims come first.
struct ShortestJobFirst;

impl Dispatcher for ShortestJobFirst {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let feasible_choices = situation.victims.iter().enumerate().filter_map(|(index, victim)| {
            let team_size = situation.fewest_in_time(victim, MARGIN_CYCLES)?.max(MIN_TEAM_SIZE);
            (team_size <= situation.fleet).then_some(Choice { victim: index, team: team_size })
        });
        feasible_choices.min_by_key(|choice| {
            let victim = &situation.victims[choice.victim];
            (!situation.is_doomed(victim), victim.job_length(choice.team))
        })
    }
}

fn main() -> ruleswarm::Result<()> {
    let city = CityScene::open("harbour".as_ref(), None)?;
    let gain = Estimate::of((1..=30).map(|seed| {
        let candidate = city.play(seed, &mut ShortestJobFirst);
        let baseline = city.play(seed, &mut *Method::Damas.dispatcher(seed));
        f64::from(candidate.civilians_saved) - f64::from(baseline.civilians_saved)
    }));
    println!("Civilians saved, against damas: {gain:.1}");
    Ok(())
}
