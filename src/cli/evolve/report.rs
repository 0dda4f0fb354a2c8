//! The report of `evolve`.

use serde::Serialize;

use crate::{
    ModelRevision,
    cli::output::format_score,
    evolve::{Champion, Run, Scene},
    files::PROGRAM,
    swarm::Team,
};

#[derive(Serialize)]
pub struct EvolveReport<'a> {
    fresh_score: f64,
    fresh_interval: Option<[f64; 2]>,
    train_score: f64,
    rule_count: usize,
    rules: &'a Team,
    front: Vec<FrontMemberReport<'a>>,
    generation: u32,
    trials_flown: u64,
    mav_steps: u64,
    seed: u64,
    scene: &'a Scene,
    model_revision: ModelRevision,
    program: &'static str,
}

#[derive(Serialize)]
struct FrontMemberReport<'a> {
    rule_count: usize,
    fresh_score: f64,
    rules: &'a Team,
}

impl<'a> EvolveReport<'a> {
    pub fn new(run: &Run, champion: &'a Champion, front: &'a [Champion]) -> Self {
        let front = front.iter().map(|member| FrontMemberReport {
            rule_count: member.rules.rule_count(),
            fresh_score: member.fresh_score.mean,
            rules: &member.rules,
        });
        Self {
            fresh_score: champion.fresh_score.mean,
            fresh_interval: champion.fresh_score.interval(),
            train_score: champion.train_score,
            rule_count: champion.rules.rule_count(),
            rules: &champion.rules,
            front: front.collect(),
            generation: champion.generation,
            trials_flown: run.trials_flown(),
            mav_steps: run.mav_steps(),
            seed: champion.seed,
            scene: &champion.scene,
            model_revision: ModelRevision::CURRENT,
            program: PROGRAM,
        }
    }
}

pub fn format_text_report(run: &Run, champion: &Champion, front: &[Champion]) -> String {
    let rules = &champion.rules;
    let mut text = format!(
        "Champion of generation {}, seed {}\n{rules}\
         Rules         {}\n\
         Fresh score   {}\n\
         Raw fitness   {:.4} (in its training trials, which flatter it)\n\
         Trials flown  {}",
        champion.generation,
        champion.seed,
        rules.rule_count(),
        format_score(&champion.fresh_score),
        champion.train_score,
        run.trials_flown()
    );
    if !front.is_empty() {
        text += "\nThe front\nRules  Fresh score";
    }
    for member in front {
        text += &format!("\n{:>5}  {}", member.rules.rule_count(), format_score(&member.fresh_score));
    }
    text
}
