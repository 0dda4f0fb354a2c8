//! An experiment: settings crossed with each other and with seeds.

mod file;
mod points;
mod warnings;

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::factor::{Factor, FactorError};
use crate::{
    BuiltIn, Result,
    error::InputError,
    files::{FileKind, FormatVersion, built_in},
    parameter::parse_assignment,
    study::setup::{InputName, ParameterDescriptor, Setup, Subject, make_paths_absolute},
};

/// The experiments that can be named instead of a file.
pub(crate) static BUILT_IN_EXPERIMENTS: &[BuiltIn] = &[
    built_in!("experiments/", "survival", "The swarm paper: Plus against Comma survival"),
    built_in!("experiments/", "parsimony", "The swarm paper: fitness and length under three parsimony values"),
    built_in!("experiments/", "crossover", "The swarm paper: one-point against two-point crossover"),
    built_in!("experiments/", "wildcards", "The swarm paper: whether wildcards shorten rule sets"),
    built_in!(
        "experiments/",
        "xcs-operators",
        "Which crossover and mutation suit the rescue paper's classifier system"
    ),
    built_in!("experiments/", "wildcards-harder", "Whether wildcards help on harder missions, or with exact matching"),
];

/// The setup is a flight, for which experiments have no `subject`.
#[derive(Debug, thiserror::Error)]
#[error("subject: must be Evolution, Training or Disaster, but the setup is a flight of fixed rules")]
struct UnsupportedSetupError;

impl InputError for UnsupportedSetupError {}

/// The description of a sweep, as in an experiment file. `docs/experiments.md` explains the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    pub(crate) version: FormatVersion<{ FileKind::Experiment.latest_version() }>,
    /// The title of the report.
    pub title: String,
    /// The kind of its runs.
    pub subject: Subject,
    /// `KEY=VALUE` assignments that apply to every run.
    pub set: Vec<String>,
    /// The factors. Every combination of their values is a point.
    pub vary: Vec<Factor>,
    /// The number of runs at each point. In a file this is `seeds`.
    #[serde(rename = "seeds")]
    pub seed_count: u32,
    /// The first of the consecutive seeds that every point uses.
    pub first_seed: u64,
    /// The directory at which its relative paths start; by default, that of its own file. In a file this is `folder`.
    #[serde(rename = "folder", skip_serializing_if = "Option::is_none")]
    pub base_directory: Option<PathBuf>,
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            version: FormatVersion,
            title: "Experiment".to_owned(),
            subject: Subject::Evolution,
            set: Vec::new(),
            vary: Vec::new(),
            seed_count: 20,
            first_seed: 1,
            base_directory: None,
        }
    }
}

/// One parsed item of [`Experiment::set`].
struct Assignment<'a> {
    descriptor: ParameterDescriptor,
    value: &'a str,
}

impl Experiment {
    /// An experiment called `title` whose only point is `setup`. Fails if that is a flight.
    pub fn from_setup(title: &str, setup: &Setup) -> Result<Self> {
        let subject = setup.subject().ok_or(UnsupportedSetupError)?;
        Ok(Self { title: title.to_owned(), subject, set: setup.list_assignments(), ..Self::default() })
    }

    fn get_base_directory(&self) -> &Path {
        self.base_directory.as_deref().unwrap_or(Path::new(""))
    }

    /// The seeds of each point.
    pub fn seed_range(&self) -> RangeInclusive<u64> {
        self.first_seed..=self.first_seed.saturating_add(u64::from(self.seed_count).saturating_sub(1))
    }

    /// Applies the `KEY=VALUE` `arguments` of a command line. Each replaces the experiment's own value or factor of
    /// that key, and its paths start at the working directory.
    pub(crate) fn override_settings(&mut self, arguments: &[String]) {
        for argument in arguments {
            if let Ok((key, _)) = parse_assignment(argument) {
                self.remove_setting(key);
            }
        }
        for argument in arguments {
            // `build_grid` reports an invalid argument.
            let Ok(Assignment { descriptor, value }) = self.parse_assignment(argument) else {
                self.set.push(argument.clone());
                continue;
            };
            self.vary.retain(|factor| !descriptor.has_key(&factor.key));
            let value = if descriptor.is_base { self.rebase_paths(descriptor.key, value) } else { value.to_owned() };
            self.set.push(format!("{}={value}", descriptor.key));
        }
    }

    /// Removes the assignments of `key` from `set`.
    pub(crate) fn remove_setting(&mut self, key: &str) {
        self.set
            .retain(|text| !parse_assignment(text).is_ok_and(|(set_key, _)| set_key.eq_ignore_ascii_case(key.trim())));
    }

    /// Respells `value` of `key`, whose paths start at the working directory, for this experiment's base directory.
    /// An experiment that has none gets the working directory.
    fn rebase_paths(&mut self, key: &str, value: &str) -> String {
        let working_directory = std::env::current_dir().unwrap_or_default();
        let names = InputName::resolve_all(key, value, &working_directory);
        if names.iter().all(|name| matches!(name, InputName::BuiltIn(_)))
            || *self.base_directory.get_or_insert_with(|| working_directory.clone()) == working_directory
        {
            value.to_owned()
        } else {
            make_paths_absolute(key, value, &working_directory)
        }
    }

    /// Whether it differs from `other` at most in its title, its seeds, and the order or spelling of `set`.
    pub(crate) fn has_same_points(&self, other: &Self) -> bool {
        self.subject == other.subject
            && self.vary == other.vary
            && self.normalise_settings() == other.normalise_settings()
    }

    /// The normalised value of each key that is set and not varied.
    pub(super) fn normalise_settings(&self) -> BTreeMap<&'static str, String> {
        let mut settings = BTreeMap::new();
        for text in &self.set {
            if let Ok(Assignment { descriptor, value }) = self.parse_assignment(text)
                && !self.is_varied(&descriptor)
            {
                settings.insert(descriptor.key, descriptor.normalise_value(value));
            }
        }
        settings
    }

    fn is_varied(&self, descriptor: &ParameterDescriptor) -> bool {
        self.vary.iter().any(|factor| descriptor.has_key(&factor.key))
    }

    /// Calls `function` on each factor with the descriptor of its key. An error names the factor.
    fn map_factors<T>(
        &self,
        function: impl Fn(&Factor, ParameterDescriptor) -> std::result::Result<T, FactorError>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        for factor in &self.vary {
            let descriptor = self.subject.find_parameter(&factor.key).map_err(|error| error.at("vary"))?;
            let key = descriptor.key;
            results.push(function(factor, descriptor).map_err(|error| error.at(format!("vary, {key}")))?);
        }
        Ok(results)
    }

    /// The experiment with the values that release 0.1.0 gave its ranges.
    pub(super) fn with_first_release_values(&self) -> Result<Self> {
        let vary = self.map_factors(|factor, descriptor| factor.with_first_release_values(&descriptor))?;
        Ok(Self { vary, ..self.clone() })
    }

    fn parse_assignment<'a>(&self, text: &'a str) -> Result<Assignment<'a>> {
        let (key, value) = parse_assignment(text)?;
        Ok(Assignment { descriptor: self.subject.find_parameter(key)?, value })
    }

    fn parse_assignments(&self) -> Result<Vec<Assignment<'_>>> {
        self.set.iter().map(|text| self.parse_assignment(text).map_err(|error| error.at("set"))).collect()
    }

    /// Each base key with each of its set or varied values.
    fn list_input_names(&self) -> Vec<(&'static str, &str)> {
        let mut names = Vec::new();
        for text in &self.set {
            if let Ok(Assignment { descriptor, value }) = self.parse_assignment(text)
                && descriptor.is_base
            {
                names.push((descriptor.key, value));
            }
        }
        for factor in &self.vary {
            if let Ok(descriptor) = self.subject.find_parameter(&factor.key)
                && descriptor.is_base
            {
                names.extend(factor.iter_typed_values().map(|value| (descriptor.key, value)));
            }
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_experiments_have_valid_setups() {
        for built_in in BUILT_IN_EXPERIMENTS {
            let setups = Experiment::open(built_in.name.as_ref()).unwrap().build_setups().unwrap();
            assert!(setups.len() > 1, "{}", built_in.name);
        }
    }
}
