//! `ruleswarm simplify`

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use clap::Args;
use serde::Serialize;

use super::{
    error::{ArgumentError, CommandError},
    options::{CommonOptions, warn_if_roles_unused},
    output::{format_score, print_json, print_message, print_result},
    output_files::{prepare_output_path, save_in_data_directory, save_with_fallback},
    progress::{show_loading, show_progress},
    signals::cancel_on_signal,
};
use crate::{
    ModelRevision, Result,
    evolve::{
        Scene, Simplified, simplify_with_updates,
        store::{RulesFile, SwarmDocument},
    },
    files::{FileKind, PROGRAM},
    parameter::Fraction,
    swarm::{Score, Team},
};

#[derive(Args)]
pub struct SimplifyCommand {
    /// A rule set, a team, or a run whose champion to shorten
    file: PathBuf,
    /// Write the shorter rules to this file
    #[arg(long = "out", value_name = "FILE")]
    output_file: PathBuf,
    /// A built-in scene or a scene file [default: the scene that evolved the rules, or else paper]
    #[arg(long, value_name = "SCENE")]
    scene: Option<PathBuf>,
    /// The largest allowed loss of score, such as 0.005 [default: the margin of the fresh score]
    #[arg(long, value_name = "LOSS")]
    tolerance: Option<Fraction>,
    /// Replace the --out file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SimplifyReport<'a> {
    rule_count: usize,
    rules: &'a Team,
    fresh_score: f64,
    fresh_interval: Option<[f64; 2]>,
    rule_count_before: usize,
    fresh_score_before: f64,
    seed: u64,
    scene: &'a Scene,
    model_revision: ModelRevision,
    program: &'static str,
}

impl SimplifyCommand {
    pub fn run(self) -> Result<()> {
        let tolerance = self.tolerance.map(Fraction::value);
        if let Some(tolerance) = tolerance
            && !(0.0..=1.0).contains(&tolerance)
        {
            return Err(ArgumentError::Tolerance(tolerance).into());
        }
        let (team, saved_scene) = show_loading(&self.file, || SwarmDocument::open_rules(&self.file))?;
        let scene = self.options.resolve_flight_scene(self.scene.as_deref(), saved_scene)?;
        let existing = prepare_output_path(&self.output_file, Some(FileKind::Rules), self.force)?;
        warn_if_roles_unused(&team, &scene);

        let Simplified { before: (team_before, score_before), after: (team_after, score_after) } =
            self.simplify_team(&team, &scene, tolerance)?;

        let seed = self.options.seed();
        let rules_file = RulesFile::from_scored_rules(team_after.clone(), score_after, scene.clone(), seed);
        // The result is printed even if it cannot be saved.
        let save_result = save_with_fallback(&self.output_file, "rules", |path| rules_file.write_file(path, existing));
        if self.json {
            print_json(&SimplifyReport {
                rule_count: team_after.rule_count(),
                rules: &team_after,
                fresh_score: score_after.mean,
                fresh_interval: score_after.interval(),
                rule_count_before: team_before.rule_count(),
                fresh_score_before: score_before.mean,
                seed,
                scene: &scene,
                model_revision: ModelRevision::CURRENT,
                program: PROGRAM,
            })?;
        } else {
            print_result(&format!(
                "{team_after}        Rules  Fresh score\n{}{}",
                format_row("Before", &team_before, &score_before),
                format_row("After", &team_after, &score_after)
            ))?;
        }
        save_result?;
        print_message(&format!("Saved {}", self.output_file.display()));
        Ok(())
    }

    /// Runs the search with progress. If a signal stops it, saves the shortest team so far in the data directory.
    fn simplify_team(&self, team: &Team, scene: &Scene, tolerance: Option<f64>) -> Result<Simplified> {
        let (world, cancel) = (scene.world()?, cancel_on_signal()?);
        let shortest_team = Mutex::new(team.clone());
        let lock_shortest_team = || shortest_team.lock().unwrap_or_else(PoisonError::into_inner);
        let on_update = |team: &Team| *lock_shortest_team() = team.clone();
        let search = || simplify_with_updates(&world, team, self.options.seed(), tolerance, &cancel, &on_update);
        let get_status = || format!("down to {} rules", lock_shortest_team().rule_count());
        if let Some(simplified) = self.options.run_in_thread_pool(|| Ok(show_progress(&cancel, get_status, search)))? {
            return Ok(simplified);
        }

        let team = lock_shortest_team().clone();
        let rule_count = team.rule_count();
        let title = format!("{rule_count} rules");
        let fallback = save_in_data_directory("rules", &title, "ron", |path| RulesFile::from(team).save(path));
        Err(CommandError::SimplifyStopped { rule_count, fallback }.into())
    }
}

fn format_row(label: &str, team: &Team, score: &Score) -> String {
    format!("{label:8}{:>5}  {}\n", team.rule_count(), format_score(score))
}
