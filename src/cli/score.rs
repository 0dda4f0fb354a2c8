//! `ruleswarm score`

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde::Serialize;

use super::{
    options::{CommonOptions, warn_if_roles_unused},
    output::{format_score, print_json, print_result},
    progress::{show_loading, show_progress},
};
use crate::{
    Cancel, ModelRevision, Result,
    error::InputError,
    evolve::{Scene, store::SwarmDocument},
    files::PROGRAM,
    swarm::{Rule, RuleSet, Team},
};

#[derive(Args)]
#[command(group(ArgGroup::new("rule_sources").args(["file", "added_rules"]).required(true).multiple(true)))]
pub struct ScoreCommand {
    /// A rule set, a team, or a run whose champion to fly
    file: Option<PathBuf>,
    /// A rule, such as "0####### fly 0"; repeatable, and added to the file's rules, in every role
    #[arg(long = "rule", value_name = "TEXT")]
    added_rules: Vec<String>,
    /// A built-in scene or a scene file [default: the scene that evolved the rules, or else paper]
    #[arg(long, value_name = "SCENE")]
    scene: Option<PathBuf>,
    /// How many trials to fly
    #[arg(long = "trials", value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    trial_count: u32,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ScoreReport<'a> {
    score: f64,
    interval: Option<[f64; 2]>,
    last_coverage: f64,
    survivors: f64,
    trials: u32,
    mav_steps: u64,
    rule_count: usize,
    seed: u64,
    scene: &'a Scene,
    model_revision: ModelRevision,
    program: &'static str,
}

impl ScoreCommand {
    pub fn run(self) -> Result<()> {
        let (saved_team, saved_scene) = match &self.file {
            Some(path) => {
                show_loading(path, || SwarmDocument::open_rules(path)).map(|(team, scene)| (Some(team), scene))?
            }
            None => (None, None),
        };
        let team = self.build_team(saved_team.as_ref())?;
        let scene = self.options.resolve_flight_scene(self.scene.as_deref(), saved_scene)?;
        warn_if_roles_unused(&team, &scene);

        let (world, seed, trial_count) = (scene.world()?, self.options.seed(), self.trial_count);
        let cancel = Cancel::default();
        cancel.work_counter().set_remaining(u64::from(trial_count) * u64::from(scene.trial.steps));
        let run_trials =
            || world.score_unless_cancelled(&team, seed, trial_count, &cancel).expect("`cancel` is never set");
        let get_status = || format!("{trial_count} trials");
        let score = self.options.run_in_thread_pool(|| Ok(show_progress(&cancel, get_status, run_trials)))?;

        if self.json {
            return print_json(&ScoreReport {
                score: score.mean,
                interval: score.interval(),
                last_coverage: score.last_coverage,
                survivors: score.survivors,
                trials: score.trials,
                mav_steps: score.mav_steps,
                rule_count: team.rule_count(),
                seed,
                scene: &scene,
                model_revision: ModelRevision::CURRENT,
                program: PROGRAM,
            });
        }
        print_result(&format!(
            "Score          {}\nLast coverage  {:.4}\nSurvivors      {:.2} of {}",
            format_score(&score),
            score.last_coverage,
            score.survivors,
            scene.mav.count
        ))
    }

    /// `saved_team` with each `--rule` appended to every role. Without `saved_team`, those rules form the only role.
    fn build_team(&self, saved_team: Option<&Team>) -> Result<Team> {
        let mut added_rules = Vec::new();
        for text in &self.added_rules {
            added_rules.push(text.parse::<Rule>().map_err(|error| error.at("--rule"))?);
        }
        let saved_roles: Vec<&[Rule]> = match saved_team {
            Some(team) => team.iter().map(|rules| &rules[..]).collect(),
            None => vec![&[]],
        };
        let roles = saved_roles.into_iter().map(|rules| RuleSet::try_from([rules, &added_rules].concat()));
        Team::try_from(roles.collect::<Result<Vec<_>>>()?)
    }
}
