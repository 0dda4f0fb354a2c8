//! `ruleswarm evolve`

mod destination;
mod report;

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, Instant},
};

use clap::{ArgGroup, Args};

use self::{
    destination::Destination,
    report::{EvolveReport, format_text_report},
};
use super::{
    error::{ArgumentError, CommandError},
    options::{CommonOptions, open_scene},
    output::{print_json, print_message, print_result, print_warning, print_warnings},
    progress::{show_loading, show_progress, show_saving},
    signals::cancel_on_signal,
};
use crate::{
    Cancel, ModelRevision, Result,
    document::Document,
    error::InputError,
    evolve::{
        Champion, Edit, Goal, Run, Scene,
        store::{RunDirectory, SwarmDocument},
    },
    files::FileKind,
};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);
/// The interval grows so that a very large run spends at most this fraction of its time on checkpoints.
const MAX_CHECKPOINT_SHARE: f64 = 0.1;

#[derive(Args, Default)]
#[command(group(ArgGroup::new("destination").args(["output_directory", "resume_path"]).multiple(true)))]
pub struct EvolveCommand {
    /// A built-in scene or a scene file [default: paper]
    scene: Option<PathBuf>,
    /// Write run.ron, champion.ron and generations.csv to this directory
    #[arg(long = "out", value_name = "DIR")]
    output_directory: Option<PathBuf>,
    /// Continue the run in this directory or file, saving it there unless --out names another directory
    #[arg(long = "resume", value_name = "DIR", conflicts_with_all = ["scene", "seed"])]
    resume_path: Option<PathBuf>,
    /// Replace the results that the --out directory holds, or with --resume those that were edited by hand
    #[arg(long, requires = "destination")]
    force: bool,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

impl EvolveCommand {
    pub fn run(self) -> Result<()> {
        let (mut run, mut destination) = match &self.resume_path {
            Some(path) => self.resume_run(path)?,
            None => self.create_run()?,
        };
        print_warnings(run.scene().list_warnings());
        let cancel = cancel_on_signal()?;
        let outcome = self.options.run_in_thread_pool(|| Ok(evolve_and_score(&mut run, &mut destination, &cancel)))?;
        let Some((champion, front)) = outcome else {
            let path = show_saving(|| destination.save_checkpoint(&run))
                .map_err(|error| destination.save_fallback(&run, error))?;
            let error = if run.is_finished() {
                CommandError::FinalScoringStopped { path }
            } else {
                CommandError::EvolutionStopped { generation: run.next_generation(), path }
            };
            return Err(error.into());
        };

        // The result is printed even if it cannot be saved.
        let save_result = show_saving(|| destination.save_results(&run, &champion, &front))
            .map_err(|error| destination.save_fallback(&run, error));
        let print_outcome = if self.json {
            print_json(&EvolveReport::new(&run, &champion, &front))
        } else {
            print_result(&format_text_report(&run, &champion, &front))
        };
        if let Some(path) = save_result? {
            print_message(&format!("Saved in {}", path.display()));
        }
        print_outcome
    }

    fn create_run(&self) -> Result<(Run, Destination)> {
        let scene = match &self.scene {
            Some(path) => open_scene_or_suggest_command(path)?,
            None => Scene::default(),
        };
        let run = Run::new(self.options.apply_to_scene(scene)?, self.options.seed())?;
        let destination = match &self.output_directory {
            Some(directory) => Destination::from_new_directory(directory, &run, self.force)?,
            None => Destination::from_data_directory(),
        };
        Ok((run, destination))
    }

    fn resume_run(&self, resume_path: &Path) -> Result<(Run, Destination)> {
        let source_directory = RunDirectory::find_for_path(resume_path);
        let partial_file = source_directory.as_ref().map(RunDirectory::partial_run_file).filter(|file| file.exists());
        if let Some(file) = &partial_file {
            print_message(&format!(
                "Continuing {}, which replaces the earlier results when it finishes. Delete it to resume the earlier run.",
                file.display()
            ));
        }
        let mut run = show_loading(resume_path, || Run::open(partial_file.as_deref().unwrap_or(resume_path)))?;
        self.options.apply_to_run(&mut run)?;
        print_resume_notes(&run);

        let is_source =
            |path: &Path| source_directory.as_ref().is_some_and(|directory| directory.is_same_directory(path));
        let new_directory = self.output_directory.as_deref().filter(|path| !is_source(path));
        let destination = match (new_directory, source_directory) {
            (Some(directory), _) => Destination::from_new_directory(directory, &run, self.force)?,
            (None, Some(directory)) => Destination::from_source_directory(directory, &run, self.force)?,
            (None, None) => Destination::from_file(resume_path)?,
        };
        Ok((run, destination))
    }
}

/// Reports whether the resumed `run` is finished, and which of its changes apply only to later generations.
fn print_resume_notes(run: &Run) {
    let (next_generation, revision) = (run.next_generation(), ModelRevision::CURRENT);
    let changes_model = run.pending_changes().iter().any(|change| matches!(change.edit, Edit::ModelRevision { .. }));
    if run.is_finished() {
        print_message("This run is finished. To go further, raise --set evolution.generations.");
        if run.list_pending_settings().iter().any(|change| !change.edit.is_generation_limit()) {
            print_warning(&format!("the changed settings have no effect until generation {next_generation}"));
        }
        if changes_model {
            print_warning(&format!(
                "this run evolved under an earlier model, whose results differ in this scene; the fresh score below \
                 uses model revision {revision}"
            ));
        }
    } else if changes_model {
        print_warning(&format!(
            "this run began under an earlier model, whose results differ in this scene; from generation \
             {next_generation} it uses model revision {revision}, and its population is scored anew"
        ));
    }
}

/// Opens the scene at `path`. If `path` is the input of another command, the error names that command.
fn open_scene_or_suggest_command(path: &Path) -> Result<Scene> {
    open_scene(path).map_err(|error| {
        let (found, command) = match Document::open(path, None) {
            Ok(Document::Swarm(document)) if matches!(*document, SwarmDocument::Run(_)) => ("a run", "evolve --resume"),
            Ok(Document::City(_)) => ("a city", "rescue run"),
            Ok(Document::Experiment(_)) => ("an experiment", "sweep"),
            _ => return error,
        };
        ArgumentError::SceneOfOtherCommand { found, command }.at(path.display())
    })
}

/// Evolves `run` to its last generation, then scores its champion and any front. `None` if cancelled.
fn evolve_and_score(
    run: &mut Run,
    destination: &mut Destination,
    cancel: &Cancel,
) -> Option<(Champion, Vec<Champion>)> {
    let (generation, last_generation) = (AtomicU32::new(run.next_generation()), run.scene().evolution.generations);
    let get_status = || match generation.load(Ordering::Relaxed) {
        number if number <= last_generation => format!("generation {number}/{last_generation}"),
        _ => "final scoring".to_owned(),
    };
    cancel.work_counter().set_remaining(run.scene().count_ticks_from(run.next_generation()));
    show_progress(cancel, get_status, || {
        let mut next_checkpoint_time = Instant::now() + CHECKPOINT_INTERVAL;
        run.evolve(cancel, |run| {
            generation.store(run.next_generation(), Ordering::Relaxed);
            if Instant::now() >= next_checkpoint_time {
                let start_time = Instant::now();
                if let Err(error) = destination.save_checkpoint(run) {
                    print_warning(&format!("no checkpoint: {error}"));
                }
                let interval = CHECKPOINT_INTERVAL.max(start_time.elapsed().div_f64(MAX_CHECKPOINT_SHARE));
                next_checkpoint_time = Instant::now() + interval;
                cancel_near_size_limit(run, cancel);
            }
        });
        cancel.continue_unless_cancelled()?;
        let champion = run.score_champion(run.history().last()?.number, cancel)?;
        let front = if run.scene().evolution.goal == Goal::Front { run.score_front(cancel)? } else { Vec::new() };
        Some((champion, front))
    })
}

/// Sets `cancel` once the file of `run` would exceed 90% of the size limit, so that it can still be saved.
fn cancel_near_size_limit(run: &Run, cancel: &Cancel) {
    let size_limit = FileKind::Run.max_size_bytes();
    if run.estimate_file_size() > size_limit / 10 * 9 {
        print_warning(&format!("the run is close to {} MB, the limit of a run file", size_limit >> 20));
        cancel.cancel();
    }
}
