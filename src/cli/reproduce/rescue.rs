//! `ruleswarm reproduce rescue`

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use crate::{
    Cancel, Existing, ModelRevision, Result,
    cli::{
        error::CommandError,
        options::CommonOptions,
        output::{print_json, print_map_notes, print_message, print_result, print_warning, print_warnings},
        output_files::prepare_output_path,
        progress::show_progress,
        signals::cancel_on_signal,
    },
    files::{PROGRAM, create_timestamped_name, get_data_directory},
    rescue::training::{TrainingSettings, TrainingTask},
    study::{Claim, REPORT_FILE, RescueExperiment, RescueFindings, SavedProgress, Setup, check_holds_no_run_or_sweep},
};

#[derive(Args)]
pub struct RescuePaperCommand {
    /// Write report.html and the CSV files to this directory. After a stop, the same command continues there
    #[arg(long = "out", value_name = "DIR")]
    output_directory: PathBuf,
    /// A directory that holds the maps Kobe, Foligno and RandomSmall [default: use the built-in cities]
    #[arg(long = "maps", value_name = "DIR")]
    maps_directory: Option<PathBuf>,
    /// How many test disasters each dispatcher plays in each city, with the seeds that start at --seed
    #[arg(long = "tests", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100_000))]
    test_count: u32,
    /// Replace the results that the --out directory holds, and any unfinished work of other settings
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct RescuePaperReport {
    claims: Vec<Claim>,
    seed: u64,
    program: &'static str,
    model_revision: ModelRevision,
}

impl RescuePaperCommand {
    pub fn run(self) -> Result<()> {
        let experiment = self.create_experiment()?;
        let directory = &self.output_directory;
        check_holds_no_run_or_sweep(directory)?;
        for file_name in RescueFindings::FILE_NAMES {
            prepare_output_path(&directory.join(file_name), None, self.force)?;
        }

        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        let cancel = cancel_on_signal()?;
        let progress = SavedProgress::open(&experiment, directory, existing)?;
        if progress.is_resumed() {
            print_message(&format!("Continuing the unfinished work in {}", directory.display()));
        }
        let on_save_error = |error| print_warning(&format!("{error}; the experiment continues without that save"));
        let run_experiment = || self.options.run_in_thread_pool(|| experiment.run(&progress, &cancel, on_save_error));
        let findings = show_progress(&cancel, || "training and testing".to_owned(), run_experiment)?
            .ok_or(CommandError::RescuePaperStopped)?;

        // The claims are printed even if the findings cannot be saved.
        let save_result = save_findings(&findings, directory, existing).and_then(|()| progress.remove_files());
        let claims = findings.judge_claims();
        if self.json {
            let seed = self.options.seed();
            print_json(&RescuePaperReport { claims, seed, program: PROGRAM, model_revision: ModelRevision::CURRENT })?;
        } else {
            print_result(&claims.iter().join("\n"))?;
        }
        save_result
    }

    /// The experiment with the options applied. Prints its warnings, and fails if a training could learn nothing.
    fn create_experiment(&self) -> Result<RescueExperiment> {
        let (city_options, training_options) = self.options.split_for_training();
        let open_cities = || RescueExperiment::open_cities(self.maps_directory.as_deref());
        let mut cities = show_progress(&Cancel::default(), || "reading the maps".to_owned(), open_cities)?;
        for city in &mut cities {
            *city = city_options.apply_to_city(city)?;
        }
        let experiment = RescueExperiment {
            cities,
            training: training_options.apply_to_training(TrainingSettings::from_preset(TrainingTask::Paper))?,
            seed: self.options.seed(),
            test_seeds: self.options.create_seed_range(self.test_count)?,
        };

        for city in &experiment.cities {
            print_map_notes(city);
        }
        let setups = experiment.list_setups();
        print_warnings(Setup::list_common_warnings(&setups));
        let [training_setups @ .., _test_only_setup] = &setups;
        for setup in training_setups {
            setup.check_can_learn()?;
        }
        Ok(experiment)
    }
}

/// Saves `findings` in `output_directory`. If that fails, saves them in the data directory, and returns an error that
/// names both.
fn save_findings(findings: &RescueFindings, output_directory: &Path, existing: Existing) -> Result<()> {
    let Err(cause) = findings.save(output_directory, existing) else {
        print_message(&format!("The report is {}", output_directory.join(REPORT_FILE).display()));
        return Ok(());
    };
    let fallback_directory = get_data_directory().join("reports").join(create_timestamped_name("The rescue paper"));
    let fallback = findings.save(&fallback_directory, Existing::Keep).map(|()| fallback_directory).into();
    Err(CommandError::Save { cause, fallback }.into())
}
