//! `ruleswarm transfer`

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::{
    error::CommandError,
    options::{CommonOptions, open_scene},
    output::{format_table, print_json, print_result},
    progress::show_progress,
    signals::cancel_on_signal,
};
use crate::{
    ModelRevision, Result,
    evolve::Scene,
    files::PROGRAM,
    statistics::Estimate,
    study::Transfer,
    swarm::{Score, Team},
};

#[derive(Args)]
pub struct TransferCommand {
    /// Rule sets, teams, or runs whose champions to fly
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A built-in scene or a scene file; repeatable [default: every built-in mission]
    #[arg(long = "scene", value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct TransferReport<'a> {
    files: Vec<String>,
    missions: Vec<MissionReport<'a>>,
    seed: u64,
    program: &'static str,
    model_revision: ModelRevision,
}

#[derive(Serialize)]
struct MissionReport<'a> {
    mission: &'a str,
    standing_still: &'a Score,
    /// One for each file.
    scores: &'a [Score],
}

impl TransferCommand {
    pub fn run(self) -> Result<()> {
        let teams: Vec<Team> = self.files.iter().map(|file| Team::open(file)).try_collect()?;
        let missions = self.open_missions()?;
        let (seed, cancel) = (self.options.seed(), cancel_on_signal()?);
        let tick_counts = missions.iter().map(|(_, scene)| Transfer::count_ticks(teams.len(), scene));
        cancel.work_counter().set_remaining(tick_counts.sum::<Result<u64>>()?);

        let fly_missions =
            || missions.iter().map(|(name, scene)| Transfer::run(&teams, name, scene, seed, &cancel)).collect();
        let transfers: Option<Vec<Transfer>> =
            show_progress(&cancel, || "flying missions".to_owned(), || self.options.run_in_thread_pool(fly_missions))?;
        let transfers = transfers.ok_or(CommandError::TransferStopped)?;

        let report = TransferReport {
            files: self.files.iter().map(|file| file.display().to_string()).collect(),
            missions: transfers.iter().map(MissionReport::new).collect(),
            seed,
            program: PROGRAM,
            model_revision: ModelRevision::CURRENT,
        };
        if self.json { print_json(&report) } else { print_result(&report.format_text()) }
    }

    /// The name and scene of each `--scene`, or else of each built-in mission, with every `--set` applied.
    fn open_missions(&self) -> Result<Vec<(String, Scene)>> {
        let mut missions = if self.scenes.is_empty() { Transfer::list_built_in_missions() } else { Vec::new() };
        for path in &self.scenes {
            missions.push((path.display().to_string(), open_scene(path)?));
        }
        for (name, scene) in &mut missions {
            *scene = self.options.resolve_flight_scene(None, Some(scene.clone())).map_err(|error| error.at(&name))?;
        }
        Ok(missions)
    }
}

impl<'a> MissionReport<'a> {
    fn new(transfer: &'a Transfer) -> Self {
        Self { mission: &transfer.mission, standing_still: &transfer.standing_still, scores: &transfer.scores }
    }

    fn format_cells(&self) -> Vec<String> {
        let mut cells = vec![self.mission.to_owned()];
        for score in [self.standing_still].into_iter().chain(self.scores) {
            cells.push(format!("{:.3}", Estimate { mean: score.mean, margin: score.margin }));
        }
        cells
    }
}

impl TransferReport<'_> {
    fn format_text(&self) -> String {
        let mut header = vec!["Mission".to_owned(), "Standing still".to_owned()];
        header.extend_from_slice(&self.files);
        format_table(header, self.missions.iter().map(MissionReport::format_cells))
    }
}
