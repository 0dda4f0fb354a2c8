//! A setup as keys and values in text.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Setup, subject::Subject};
use crate::{
    parameter::{Settings, normalise_number},
    rescue::{CityScene, training::TrainingSettings},
};

pub(crate) const MAP_CHECKSUM_KEY: &str = "map_checksum";
const RULES_CHECKSUM_KEY: &str = "rules_checksum";
/// A list whose text has more bytes than this is not quoted in a description.
const MAX_QUOTED_LIST_LENGTH: usize = 24;

/// A run's settings as text, by key, with the checksums of any map and trained rules.
pub(crate) type Inputs = BTreeMap<String, String>;

/// `inputs` without what cannot affect a result: the spelling of numbers, and the names and locations of files.
pub(crate) fn normalise_inputs(inputs: &Inputs) -> Inputs {
    let mut normalised = Inputs::new();
    for (key, value) in inputs {
        let value = match key.as_str() {
            // The map's checksum or the layout identifies the city.
            "city" => continue,
            "dispatcher" => value.split('+').map(get_file_name).join("+"),
            MAP_CHECKSUM_KEY | RULES_CHECKSUM_KEY => value.clone(),
            _ => normalise_number(value),
        };
        normalised.insert(key.clone(), value);
    }
    normalised
}

/// The last component of `path`, which may have been written on any platform.
fn get_file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

impl Setup {
    /// The value of every setting as text, by key. Cities and dispatchers appear by name, which does not depend on the
    /// machine. A flight's rules are not a setting, and do not appear.
    pub fn format_settings(&self) -> BTreeMap<String, String> {
        let mut texts: Vec<(&str, String)> = Vec::new();
        if let Some(city) = self.city() {
            let is_applicable = |key: &str| !(city.is_imported() && key.starts_with("layout."));
            texts.extend(city.settings().texts().filter(|(key, _)| is_applicable(key)));
            texts.push(("city", city.name().to_owned()));
        }
        match self {
            Self::Evolution(scene) | Self::Flight(scene, _) => texts.extend(scene.texts()),
            Self::Training(_, training) => {
                texts.extend(training.texts());
                texts.push(("preset", training.task.to_string()));
            }
            Self::Disaster(_, method) => texts.push(("dispatcher", method.to_string())),
        }
        texts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// [`Self::format_settings`] with the checksums of any map and trained rules, since the contents of a named file
    /// can change.
    pub(crate) fn list_inputs(&self) -> Inputs {
        let mut inputs = self.format_settings();
        if let Some(checksum) = self.city().and_then(CityScene::checksum) {
            inputs.insert(MAP_CHECKSUM_KEY.to_owned(), checksum.to_owned());
        }
        if let Self::Disaster(_, method) = self
            && let Some(checksum) = method.compute_checksum()
        {
            inputs.insert(RULES_CHECKSUM_KEY.to_owned(), checksum);
        }
        inputs
    }

    /// The label and value of each setting in which it differs from `other`, such as "Parsimony 1/300".
    pub(crate) fn describe_differences(&self, other: &Self) -> Vec<String> {
        let (settings, other_settings) = (self.format_settings(), other.format_settings());
        let mut descriptions = Vec::new();
        // A flight has the keys of an evolution.
        for descriptor in self.subject().unwrap_or(Subject::Evolution).list_parameters() {
            if let Some(value) = settings.get(descriptor.key)
                && other_settings.get(descriptor.key) != Some(value)
            {
                let value_label = descriptor.get_value_label(value);
                let is_long_list = value_label.starts_with('[') && value_label.len() > MAX_QUOTED_LIST_LENGTH;
                descriptions.push(format!(
                    "{} {}",
                    descriptor.label,
                    if is_long_list { "as drawn" } else { value_label }
                ));
            }
        }
        descriptions
    }

    /// The shortest list of `KEY=VALUE` assignments from which an experiment rebuilds these settings.
    pub(crate) fn list_assignments(&self) -> Vec<String> {
        let mut assignments = Vec::new();
        match self {
            Self::Evolution(scene) | Self::Flight(scene, _) => {
                let (name, built_in_scene) = scene.find_nearest_built_in();
                assignments.push(format!("scene={name}"));
                assignments.extend(list_changes(&**scene, built_in_scene));
            }
            Self::Training(city, training) => {
                assignments.push(format!("preset={:?}", training.task));
                assignments.extend(list_city_assignments(city));
                assignments.extend(list_changes(&**training, TrainingSettings::from_preset(training.task)));
            }
            Self::Disaster(city, method) => {
                assignments.push(format!("dispatcher={method}"));
                assignments.extend(list_city_assignments(city));
            }
        }
        assignments
    }
}

/// The assignments that change `base_settings` into `settings`.
fn list_changes<T: Settings>(settings: &T, base_settings: T) -> Vec<String> {
    let parameters = settings.differences(base_settings);
    parameters.map(|parameter| format!("{}={}", parameter.key, parameter.get(settings))).collect()
}

fn list_city_assignments(city: &CityScene) -> Vec<String> {
    let (path, scenario, base_settings) = city.find_origin();
    let mut assignments = vec![format!("city={}", path.display())];
    assignments.extend(scenario.map(|scenario| format!("scenario={}", scenario.display())));
    assignments.extend(list_changes(city.settings(), base_settings));
    assignments
}
