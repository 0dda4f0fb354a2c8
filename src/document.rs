//! Opening any file, directory or built-in name, whatever its kind.

use std::{path::Path, sync::Arc};

use crate::{
    Result,
    city::is_map,
    error::InputError,
    evolve::{BUILT_IN_SCENES, store},
    files::{BuiltIn, FileKind, RonFile},
    rescue::{
        BUILT_IN_CITIES, CityScene,
        recording::Recording,
        training::{ClassifierSet, Training},
    },
    study::{
        BUILT_IN_EXPERIMENTS, Experiment, SweepSet,
        tour::{BUILT_IN_TOURS, Tour},
    },
};

#[derive(Debug, thiserror::Error)]
enum DocumentError {
    #[error("this directory holds no run.ron, sweep.ron or map")]
    UnrecognisedDirectory,
    #[error("this is one run of a sweep; open the sweep's directory")]
    SingleRunOfSweep,
}

impl InputError for DocumentError {}

/// The validated contents of a path.
#[derive(Clone, Debug)]
pub enum Document {
    Swarm(Box<store::SwarmDocument>),
    City(CityScene),
    Recording(Arc<Recording>),
    Classifiers(Arc<ClassifierSet>),
    Training(Training),
    Experiment(Experiment),
    SweepSet(SweepSet),
    Tour(Tour),
}

/// Every built-in scene, city, experiment and tour.
pub fn list_built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    BUILT_IN_SCENES.iter().chain(BUILT_IN_CITIES).chain(BUILT_IN_EXPERIMENTS).chain(BUILT_IN_TOURS)
}

impl Document {
    /// Reads and validates the built-in, directory or file at `path`. `scenario` is a scenario file for a map.
    pub fn open(path: &Path, scenario: Option<&Path>) -> Result<Self> {
        let is_built_in = |built_ins| BuiltIn::find_for_path(built_ins, path).is_some();
        if is_built_in(BUILT_IN_SCENES) {
            Self::open_swarm(path)
        } else if is_built_in(BUILT_IN_EXPERIMENTS) {
            Experiment::open(path).map(Self::Experiment)
        } else if is_built_in(BUILT_IN_TOURS) {
            Tour::open(path).map(Self::Tour)
        } else if is_built_in(BUILT_IN_CITIES) {
            CityScene::open(path, scenario).map(Self::City)
        } else if store::RunDirectory::new(path).run_file().is_file() {
            Self::open_swarm(path)
        } else if SweepSet::is_in(path) {
            SweepSet::open(path).map(Self::SweepSet)
        } else if is_map(path) || scenario.is_some() {
            CityScene::open(path, scenario).map(Self::City)
        } else if path.is_dir() {
            Err(DocumentError::UnrecognisedDirectory.at(path.display()))
        } else {
            Self::open_ron_file(path)
        }
    }

    /// Opens the file at `path` as the kind that its first word names.
    fn open_ron_file(path: &Path) -> Result<Self> {
        match RonFile::read_kind(path, list_built_ins()).map_err(|error| error.at(path.display()))? {
            FileKind::City => CityScene::open(path, None).map(Self::City),
            FileKind::Recording => Ok(Self::Recording(Recording::open(path)?.into())),
            FileKind::Classifiers => Ok(Self::Classifiers(ClassifierSet::open(path)?.into())),
            FileKind::Training => Training::open(path).map(Self::Training),
            FileKind::Experiment => match path.parent() {
                Some(directory) if path.ends_with("sweep.ron") && SweepSet::is_in(directory) => {
                    SweepSet::open(directory).map(Self::SweepSet)
                }
                _ => Experiment::open(path).map(Self::Experiment),
            },
            FileKind::Tour => Tour::open(path).map(Self::Tour),
            FileKind::Outcome => Err(DocumentError::SingleRunOfSweep.at(path.display())),
            // The swarm's reader rejects a file of preferences, naming its kind.
            FileKind::Preferences | FileKind::Swarm | FileKind::Rules | FileKind::Run => Self::open_swarm(path),
        }
    }

    fn open_swarm(path: &Path) -> Result<Self> {
        Ok(Self::Swarm(Box::new(store::SwarmDocument::open(path)?)))
    }
}
