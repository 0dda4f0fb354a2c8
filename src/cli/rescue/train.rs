//! `ruleswarm rescue train`

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::training_files::TrainingFiles;
use crate::{
    Cancel, ModelRevision, Result,
    cli::{
        city_options::CityOptions,
        error::{ArgumentError, CommandError},
        options::CommonOptions,
        output::{print_json, print_message, print_result, print_warning, print_warnings, quote_path},
        progress::show_progress,
        signals::cancel_on_signal,
    },
    files::PROGRAM,
    rescue::{
        CityScene, RescueSettings,
        dispatch::Method,
        training::{Checkpoint, Training, TrainingSettings, TrainingTask},
    },
};

#[derive(Args)]
pub struct TrainCommand {
    /// Built-in cities, city files or maps; the training cycles through them
    #[arg(required = true, value_name = "CITY")]
    cities: Vec<PathBuf>,
    /// What to learn, and the settings to start from
    #[arg(long, default_value = "paper")]
    preset: Preset,
    /// How many disasters to learn from [default: the preset's]
    #[arg(long = "episodes", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    episode_count: Option<u32>,
    /// Write the best checkpoint's rules to this file. The whole training and a CSV of the rules are written next to it
    #[arg(long = "out", value_name = "FILE")]
    rules_file: PathBuf,
    /// Continue the training that is saved next to --out
    #[arg(long, conflicts_with_all = ["preset", "seed"])]
    resume: bool,
    /// Replace those files, or with --resume those that were edited by hand
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: CityOptions,
}

/// The values of `--preset`.
#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// How many ambulances go to DAMAS's victim, from the paper's three inputs
    Paper,
    /// Which victim is next and how many ambulances go, from more inputs
    Extended,
    /// How many brigades go to a fire
    Fire,
}

impl From<Preset> for TrainingTask {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Paper => Self::Paper,
            Preset::Extended => Self::Extended,
            Preset::Fire => Self::Fire,
        }
    }
}

#[derive(Serialize)]
struct TrainingReport<'a> {
    episodes: usize,
    best: CheckpointReport,
    checkpoints: Vec<CheckpointReport>,
    settings: &'a TrainingSettings,
    cities: &'a [(String, RescueSettings)],
    seed: u64,
    model_revision: ModelRevision,
    program: &'static str,
}

#[derive(Serialize)]
struct CheckpointReport {
    model_revision: ModelRevision,
    episode: u32,
    score: f64,
    alive_share: f64,
    classifiers: usize,
}

impl TrainCommand {
    pub fn run(self) -> Result<()> {
        let options = &self.options.common;
        let (city_options, training_options) = options.split_for_training();
        let mut cities = city_options.open_cities(&self.cities, self.options.scenario_file.as_deref())?;
        let (mut training, files) = if self.resume {
            let mut files = TrainingFiles::prepare_paths(&self.rules_file, true)?;
            let training = files.open_training(self.force)?;
            cities = training.restore_cities(&cities).map_err(|error| error.at(files.training_file.display()))?;
            check_settings_unchanged(&training, &cities, &city_options, &training_options)?;
            (training, files)
        } else {
            let settings = training_options.apply_to_training(TrainingSettings::from_preset(self.preset.into()))?;
            let training = Training::new(&cities, settings, options.seed())?;
            (training, TrainingFiles::prepare_paths(&self.rules_file, self.force)?)
        };
        if let Some(episode_count) = self.episode_count {
            training.set_episode_count(episode_count)?;
        }
        self.print_training_warnings(&training, &cities);

        let cancel = cancel_on_signal()?;
        files.autosave_training(&training)?;
        if let Err(error) = options.run_in_thread_pool(|| run_training(&mut training, &cities, &files, &cancel)) {
            if !self.resume {
                files.discard_autosave()?;
            }
            return Err(error);
        }
        let Some(best) = training.find_best_checkpoint().filter(|_| training.is_finished()) else {
            files.autosave_training(&training).map_err(|error| files.save_fallback(&training, error))?;
            return Err(CommandError::TrainingStopped { episode_count: training.learning_curve().len() }.into());
        };
        files.save_results(&training, &best.rules).map_err(|error| files.save_fallback(&training, error))?;
        print_message(&format!(
            "Saved {}, {} and {}",
            files.rules_file.display(),
            files.csv_file.display(),
            files.training_file.display()
        ));
        if self.options.json {
            print_json(&TrainingReport::new(&training, best))
        } else {
            print_result(&format_text_report(&training, best, &self.rules_file))
        }
    }

    fn print_training_warnings(&self, training: &Training, cities: &[CityScene]) {
        let (settings, provenance) = (&training.rules().settings, &training.rules().provenance);
        let played_count = provenance.episode_count;
        print_warnings(settings.list_warnings());
        print_warnings(settings.list_city_warnings(cities));
        if let Some(unused_cities) = cities.get(settings.episode_count as usize..) {
            for city in unused_cities {
                print_warning(&format!(
                    "{}: is not trained on, because there are fewer disasters than cities",
                    city.name()
                ));
            }
        }
        if self.options.common.has_assignment("placement") {
            print_warning("placement: has no effect, because training always redraws people and fires");
        }
        if self.episode_count.is_some() && self.options.common.has_assignment("episodes") {
            print_warning("episodes: has no effect, because --episodes replaces it");
        }
        if self.episode_count.is_some_and(|episode_count| episode_count < played_count) {
            print_warning(&format!(
                "--episodes: the training ends at {played_count}, since it has had that many disasters"
            ));
        }
        if training.is_finished() {
            print_message("This training is finished. To go further, raise --episodes.");
        } else if provenance.model_revision != ModelRevision::CURRENT {
            print_warning(&format!(
                "this training began under model revision {}, and continues under revision {}; its best checkpoint is \
                 validated again, and the others no longer compete",
                provenance.model_revision,
                ModelRevision::CURRENT
            ));
        }
    }
}

/// Fails if a `--set` would change a setting of a resumed `training` or of its `cities`.
fn check_settings_unchanged(
    training: &Training,
    cities: &[CityScene],
    city_options: &CommonOptions,
    training_options: &CommonOptions,
) -> Result<()> {
    let settings = training.rules().settings;
    let is_city_unchanged = |city: &CityScene| city_options.apply_to_city(city).is_ok_and(|changed| changed == *city);
    if cities.iter().all(is_city_unchanged) && training_options.apply_to_training(settings)? == settings {
        Ok(())
    } else {
        Err(ArgumentError::SettingOfResumedTraining.into())
    }
}

/// Trains until finished or cancelled, with progress and autosaves.
fn run_training(training: &mut Training, cities: &[CityScene], files: &TrainingFiles, cancel: &Cancel) -> Result<()> {
    let played_count = AtomicUsize::new(training.learning_curve().len());
    let episode_count = training.rules().settings.episode_count;
    let on_slice = |training: &Training, is_autosave_due| {
        played_count.store(training.learning_curve().len(), Ordering::Relaxed);
        if is_autosave_due && let Err(error) = files.autosave_training(training) {
            print_warning(&format!("an autosave failed, and the next will try again: {error}"));
        }
    };
    cancel.work_counter().set_remaining(training.count_remaining_ticks(cities));
    let get_status = || format!("disaster {}/{episode_count}", played_count.load(Ordering::Relaxed));
    show_progress(cancel, get_status, || training.run_in_slices(cities, cancel, |slice| slice(), on_slice))
}

impl<'a> TrainingReport<'a> {
    fn new(training: &Training, best: &'a Checkpoint) -> Self {
        Self {
            episodes: training.learning_curve().len(),
            best: CheckpointReport::new(best),
            checkpoints: training.checkpoints().iter().map(CheckpointReport::new).collect(),
            settings: &best.rules.settings,
            cities: &best.rules.provenance.cities,
            seed: best.rules.provenance.seed,
            model_revision: best.model_revision,
            program: PROGRAM,
        }
    }
}

impl CheckpointReport {
    fn new(checkpoint: &Checkpoint) -> Self {
        Self {
            model_revision: checkpoint.model_revision,
            episode: checkpoint.rules.provenance.episode_count,
            score: checkpoint.validation.score,
            alive_share: checkpoint.validation.alive_share,
            classifiers: checkpoint.rules.classifiers.len(),
        }
    }
}

fn format_text_report(training: &Training, best: &Checkpoint, rules_file: &Path) -> String {
    let mut text = "Checkpoints, on validation seeds\ndisasters   score    alive\n".to_owned();
    for checkpoint in training.checkpoints() {
        let CheckpointReport { model_revision, episode, score, alive_share, .. } = CheckpointReport::new(checkpoint);
        text += &format!("{episode:>9}{score:>8.1}{:>8.1}%", alive_share * 100.0);
        if std::ptr::eq(checkpoint, best) {
            text += "  best";
        } else if model_revision != best.model_revision {
            text += &format!("  model revision {model_revision}");
        }
        text.push('\n');
    }
    let is_built_in_name = Method::parse_built_in_name(&rules_file.to_string_lossy()).is_some();
    let argument = if is_built_in_name { Path::new(".").join(rules_file) } else { rules_file.to_owned() };
    format!("{text}Use it with --dispatcher {}", quote_path(&argument))
}
