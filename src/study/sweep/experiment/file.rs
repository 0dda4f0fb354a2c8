//! Reading and writing experiment files.

use std::{fs, path::Path};

use ron::{extensions::Extensions, value::RawValue};
use serde::Deserialize;

use super::{BUILT_IN_EXPERIMENTS, Experiment};
use crate::{
    BuiltIn, Existing, Result,
    files::{self, FileKind, RonFile, resolve_path},
    study::{setup::InputName, sweep::factor::check_comma_spacing},
};

/// An experiment file's lists of values, as they were typed.
#[derive(Deserialize)]
#[serde(rename = "Experiment")]
struct RawExperiment {
    #[serde(default)]
    vary: Vec<RawFactor>,
}

#[derive(Deserialize)]
#[serde(rename = "Factor")]
struct RawFactor {
    key: String,
    values: Option<Box<RawValue>>,
}

impl RawExperiment {
    /// The text of the list of values of the factor `key`, if it has one.
    fn find_list_text(&self, key: &str) -> Option<&str> {
        Some(self.vary.iter().find(|factor| factor.key == key)?.values.as_ref()?.get_ron())
    }
}

impl Experiment {
    /// The experiment called `name`, which must be in [`BUILT_IN_EXPERIMENTS`].
    pub(crate) fn load_built_in(name: &str) -> Self {
        let built_in = BUILT_IN_EXPERIMENTS.iter().find(|built_in| built_in.name == name).expect("a built-in name");
        files::parse_ron(built_in.text).expect("built-in experiments are valid")
    }

    /// Reads and validates the file at `path`, or a built-in experiment by its name. The inputs that it names are
    /// opened only by [`Self::build_setups`].
    pub fn open(path: &Path) -> Result<Self> {
        match BuiltIn::find_for_path(BUILT_IN_EXPERIMENTS, path) {
            Some(built_in) => Ok(Self::load_built_in(built_in.name)),
            None => Self::read_file(path).map_err(|error| error.at(path.display())),
        }
    }

    fn read_file(path: &Path) -> Result<Self> {
        RonFile::read_kind(path, BUILT_IN_EXPERIMENTS)?;
        let source = RonFile::read(path)?;
        let experiment = Self::parse_source(&source, path)?;
        let raw_experiment = source.parse_contents::<RawExperiment>()?;
        experiment.build_grid()?;
        experiment.map_factors(|factor, descriptor| match raw_experiment.find_list_text(&factor.key) {
            Some(list_text) => check_comma_spacing(list_text, &descriptor),
            None => Ok(()),
        })?;
        Ok(experiment)
    }

    /// Reads the experiment of a saved sweep, without the checks that only a new sweep must pass.
    pub(in crate::study::sweep) fn open_saved(path: &Path) -> Result<Self> {
        let read_file = || -> Result<Self> {
            let experiment = Self::parse_source(&RonFile::read(path)?, path)?;
            experiment.build_saved_grid()?;
            Ok(experiment)
        };
        read_file().map_err(|error| error.at(path.display()))
    }

    fn parse_source(source: &RonFile, path: &Path) -> Result<Self> {
        let experiment: Self = source.parse_as(FileKind::Experiment)?;
        let absolute_path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let directory = absolute_path.parent().unwrap_or(Path::new(""));
        Ok(Self { base_directory: Some(resolve_path(experiment.get_base_directory(), directory)), ..experiment })
    }

    /// Writes the experiment to `path`. Its base directory is written only if a relative path starts there.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        let mut names = self
            .list_input_names()
            .into_iter()
            .flat_map(|(key, value)| InputName::resolve_all(key, value, Path::new("")));
        let has_relative_path = names.any(|name| matches!(name, InputName::Path(path) if path.is_relative()));
        let base_directory = if has_relative_path { self.base_directory.clone() } else { None };
        files::save_file(path, existing, FileKind::Experiment, 2, &Self { base_directory, ..self.clone() })
    }

    /// Whether the file at `path` is as [`Self::save`] writes it, apart from layout. Rewriting such a file loses no
    /// text that a user wrote.
    pub(in crate::study::sweep) fn is_generated_file(path: &Path) -> bool {
        let Ok(text) = fs::read_to_string(path) else { return false };
        let Ok(experiment) = files::parse_ron::<Self>(&text) else { return false };
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let Ok(generated_text) = options.to_string(&experiment) else { return false };
        let remove_layout = |text: &str| text.replace(|symbol: char| symbol.is_whitespace() || symbol == ',', "");
        remove_layout(&text) == remove_layout(&format!("Experiment{generated_text}"))
    }
}
