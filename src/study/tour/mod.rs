//! Tours: scripted demonstrations, whose content is computed when they are shown. `docs/demos.md` explains the format.

mod computed;
mod placeholders;
mod stop;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::{
    computed::{ComputedContent, ComputedDisasters, ComputedSwarm},
    stop::{DispatcherPair, RuleSelection, Stop, StopContent, SwarmEntry},
};
use super::{setup::Subject, sweep::Experiment};
use crate::{
    BuiltIn, Result,
    error::InputError,
    files::{self, FileKind, FormatVersion, RonFile, built_in},
    rescue::CityScene,
};

const MAX_STOP_COUNT: usize = 100;

/// The tours that can be named instead of a file.
pub(crate) static BUILT_IN_TOURS: &[BuiltIn] =
    &[built_in!("", "tour", "Three minutes of evolving swarms and learned dispatch, computed live")];

#[derive(Debug, thiserror::Error)]
#[error("stops: expected 1 to {MAX_STOP_COUNT}, found {0}")]
struct StopCountError(usize);

impl InputError for StopCountError {}

/// A sequence of stops, as in a tour file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tour {
    #[serde(default)]
    version: FormatVersion<{ FileKind::Tour.latest_version() }>,
    /// The seed of every evolution, and of each stop's first disaster.
    #[serde(default = "get_default_seed")]
    pub seed: u64,
    /// The stops, in the order in which they are shown.
    pub stops: Vec<Stop>,
    /// The directory at which its relative paths start.
    #[serde(skip)]
    base_directory: Option<PathBuf>,
    /// One message for each setting of a stop that has no effect. [`Self::open`] fills this in.
    #[serde(skip)]
    pub warnings: Vec<String>,
    /// The city of each dispatcher of each stop. [`Self::open`] fills this in.
    #[serde(skip)]
    pub cities: Vec<CityScene>,
}

fn get_default_seed() -> u64 {
    1
}

impl Tour {
    /// The tour that ships with the program.
    pub fn load_built_in() -> Self {
        files::parse_ron(BUILT_IN_TOURS[0].text).expect("the built-in tour is valid")
    }

    /// Reads and validates the file at `path`, or the built-in tour by its name.
    pub fn open(path: &Path) -> Result<Self> {
        Self::read_and_validate(path).map_err(|error| error.at(path.display()))
    }

    fn read_and_validate(path: &Path) -> Result<Self> {
        let mut tour = match BuiltIn::find_for_path(BUILT_IN_TOURS, path) {
            Some(_) => Self::load_built_in(),
            None => Self {
                base_directory: path.parent().map(Path::to_owned),
                ..RonFile::read(path)?.parse_as(FileKind::Tour)?
            },
        };
        if !(1..=MAX_STOP_COUNT).contains(&tour.stops.len()) {
            return Err(StopCountError(tour.stops.len()).into());
        }
        for (number, stop) in (1..).zip(&tour.stops) {
            let location = format!("stop {number}");
            stop.validate_fields(tour.seed).map_err(|error| error.at(&location))?;
            for experiment in tour.list_experiments(&stop.content) {
                let setups = experiment.build_setups().map_err(|error| error.at(&location))?;
                for warning in experiment.list_warnings(&setups) {
                    tour.warnings.push(format!("{location}: {warning}"));
                }
                tour.cities.extend(setups[0].city().map(CityScene::clone_without_cache));
            }
        }
        Ok(tour)
    }

    /// One experiment with a single point for each swarm or dispatcher of `content`.
    fn list_experiments(&self, content: &StopContent) -> Vec<Experiment> {
        match content {
            StopContent::Words => Vec::new(),
            StopContent::Swarms(entries) => entries.iter().map(|entry| self.create_swarm_experiment(entry)).collect(),
            StopContent::Disaster(pair) | StopContent::Lives(pair) => self.create_disaster_experiments(pair).into(),
        }
    }

    fn create_experiment(&self, subject: Subject, set: &[String], last_assignment: String) -> Experiment {
        let set = set.iter().cloned().chain([last_assignment]).collect();
        Experiment { subject, set, base_directory: self.base_directory.clone(), ..Experiment::default() }
    }

    /// The evolution that ends with the generation whose rules `entry` selects.
    fn create_swarm_experiment(&self, entry: &SwarmEntry) -> Experiment {
        let last_generation = if let RuleSelection::Champion(generation) = entry.rules { generation } else { 0 };
        self.create_experiment(Subject::Evolution, &entry.set, format!("evolution.generations={last_generation}"))
    }

    /// The experiments of the left and of the right dispatcher.
    fn create_disaster_experiments(&self, pair: &DispatcherPair) -> [Experiment; 2] {
        [&pair.left, &pair.right].map(|(_, dispatcher)| {
            self.create_experiment(Subject::Disaster, &pair.set, format!("dispatcher={dispatcher}"))
        })
    }
}
