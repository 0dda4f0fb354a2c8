//! `ruleswarm open`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{
    error::ArgumentError,
    options::CommonOptions,
    output::{print_map_notes, print_warning, print_warnings},
    window::run_window,
};
use crate::{
    BuiltIn, Result,
    document::{Document, list_built_ins},
    error::InputError,
    evolve::store::SwarmDocument,
};

#[derive(Args)]
pub struct OpenCommand {
    /// Any ruleswarm file or output directory, a RoboCup Rescue map, or a built-in scene
    pub path: PathBuf,
    /// Use this scenario file instead of the map's own
    #[arg(long = "scenario", value_name = "FILE")]
    pub scenario_file: Option<PathBuf>,
    #[command(flatten)]
    pub options: CommonOptions,
}

impl OpenCommand {
    pub fn run(self) -> Result<()> {
        let document = Document::open(&self.path, self.scenario_file.as_deref())?;
        self.show_document(document)
    }

    /// Applies the options to `document`, which was read from `self.path`, and runs the window on it.
    pub fn show_document(self, mut document: Document) -> Result<()> {
        self.check_options_apply(&document).map_err(|error| error.at(self.path.display()))?;
        self.apply_options(&mut document)?;
        self.print_document_warnings(&document);
        run_window(Some((self.path, document)), &self.options)
    }

    /// Fails if `--seed` or `--set` is given for a `document` that it cannot change.
    fn check_options_apply(&self, document: &Document) -> std::result::Result<(), ArgumentError> {
        let (has_seed, has_assignments) = (self.options.seed.is_some(), !self.options.assignments.is_empty());
        match document {
            Document::Recording(_) if has_seed || has_assignments => Err(ArgumentError::OverrideOfRecording),
            Document::SweepSet(_) if has_seed || has_assignments => Err(ArgumentError::OverrideOfSweep),
            Document::Classifiers(_) | Document::Training(_) if has_assignments => {
                Err(ArgumentError::SettingOfTrainedRules)
            }
            Document::Tour(_) if has_assignments => Err(ArgumentError::SettingOfTour),
            Document::Swarm(swarm_document) => match &**swarm_document {
                SwarmDocument::Run(run) if has_seed => Err(ArgumentError::SeedOfRun(run.seed())),
                SwarmDocument::Rules(_) if has_assignments => Err(ArgumentError::SettingOfRuleSet),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn apply_options(&self, document: &mut Document) -> Result<()> {
        let options = &self.options;
        match document {
            Document::City(city) => *city = options.apply_to_city(city)?,
            Document::Tour(tour) => tour.seed = options.seed.unwrap_or(tour.seed),
            Document::Experiment(experiment) => options.apply_to_experiment(experiment),
            Document::Swarm(swarm_document) => match &mut **swarm_document {
                SwarmDocument::Scene(scene) => *scene = options.apply_to_scene(scene.clone())?,
                SwarmDocument::Run(run) => options.apply_to_run(run)?,
                SwarmDocument::Rules(_) => {}
            },
            Document::Recording(_) | Document::Classifiers(_) | Document::Training(_) | Document::SweepSet(_) => {}
        }
        Ok(())
    }

    fn print_document_warnings(&self, document: &Document) {
        if list_built_ins().any(|built_in| self.path.as_os_str().eq_ignore_ascii_case(built_in.name)) {
            print_warnings(BuiltIn::describe_shadowed_path(&self.path.to_string_lossy(), Path::new("")));
        }
        if self.scenario_file.is_some() && !matches!(document, Document::City(_)) {
            print_warning(&format!("--scenario: has no effect, because {} is not a map", self.path.display()));
        }
        match document {
            Document::City(city) => {
                print_map_notes(city);
                print_warnings(city.list_warnings());
            }
            Document::Swarm(swarm_document) => match &**swarm_document {
                SwarmDocument::Scene(scene) => print_warnings(scene.list_warnings()),
                SwarmDocument::Run(run) => print_warnings(run.scene().list_warnings()),
                SwarmDocument::Rules(_) => {}
            },
            Document::Tour(tour) => {
                for city in &tour.cities {
                    print_map_notes(city);
                }
                print_warnings(tour.warnings.clone());
            }
            _ => {}
        }
    }
}
