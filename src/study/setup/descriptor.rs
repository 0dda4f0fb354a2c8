//! The keys that an experiment can set or vary, for each subject.

use super::subject::Subject;
use crate::{
    BuiltIn, Result,
    evolve::{BUILT_IN_SCENES, Scene},
    parameter::{Alternative, FieldRef, Fraction, Settings, find_setting, normalise_number, parse_plain_number},
    rescue::{
        BUILT_IN_CITIES, RescueSettings,
        dispatch::Method,
        training::{TrainingSettings, TrainingTask},
    },
};

/// A key that an experiment can set or vary.
#[derive(Clone, Debug)]
pub struct ParameterDescriptor {
    /// The key, as for `--set`.
    pub key: &'static str,
    /// A display name that is unique within its subject.
    pub label: String,
    /// The explanation for a tooltip or the manual.
    pub help: &'static str,
    /// Whether it is a base key, such as `scene` or `city`: its value names a built-in or a file, whose settings the
    /// other keys then adjust.
    pub is_base: bool,
    /// Whether its values are integers.
    pub is_whole_number: bool,
    /// Its named values; empty if it takes a number or a list.
    pub(crate) choices: Vec<Alternative>,
    /// Parses a text as the value of a key, and formats that value again. `None` if the text is invalid.
    round_trip: fn(&str, &str) -> Option<String>,
}

impl ParameterDescriptor {
    /// The descriptor of a base key whose built-in values are `names`.
    fn new_base(key: &'static str, label: &str, help: &'static str, names: &[&'static str]) -> Self {
        Self {
            key,
            label: label.to_owned(),
            help,
            is_base: true,
            is_whole_number: false,
            choices: names.iter().map(|&name| Alternative { name, label: name }).collect(),
            round_trip: |_, _| None,
        }
    }

    /// The display label of the choice that `value` names, or else `value` itself.
    pub fn get_value_label<'a>(&self, value: &'a str) -> &'a str {
        self.choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(value)).map_or(value, |choice| choice.label)
    }

    /// Whether `typed_key` is its key, ignoring ASCII case and surrounding whitespace.
    pub(crate) fn has_key(&self, typed_key: &str) -> bool {
        self.key.eq_ignore_ascii_case(typed_key.trim())
    }

    /// A text that is the same for every spelling of the value `text`. A base key's value and an invalid value are
    /// returned unchanged.
    pub(crate) fn normalise_value(&self, text: &str) -> String {
        (self.round_trip)(self.key, text).map_or_else(|| text.to_owned(), |value| normalise_number(&value))
    }

    /// The parsed value if `text` spells a number with a unit, a percent sign or a separator, or else `text` itself.
    pub(crate) fn simplify_value(&self, text: &str) -> String {
        if parse_plain_number(text).is_none()
            && let Some(value) = (self.round_trip)(self.key, text)
            && (value.parse::<Fraction>().is_ok() || text.parse::<Fraction>().is_ok())
        {
            return value;
        }
        text.to_owned()
    }
}

/// Settings with an instance on which to parse values.
trait SampleSettings: Settings {
    fn create_sample() -> Self;
}

impl SampleSettings for Scene {
    fn create_sample() -> Self {
        Self::default()
    }
}

impl SampleSettings for RescueSettings {
    fn create_sample() -> Self {
        Self::default()
    }
}

impl SampleSettings for TrainingSettings {
    fn create_sample() -> Self {
        Self::from_preset(TrainingTask::Paper)
    }
}

fn round_trip_value<T: SampleSettings>(key: &str, text: &str) -> Option<String> {
    let parameter = T::parameter(key).ok()?;
    let mut settings = T::create_sample();
    parameter.set(&mut settings, text).ok()?;
    Some(parameter.get(&settings))
}

/// One descriptor for each parameter of `T`.
fn describe_parameters<T: SampleSettings>() -> impl Iterator<Item = ParameterDescriptor> {
    let settings = T::create_sample();
    T::parameters().iter().map(move |parameter| {
        let field = parameter.field_ref(&settings);
        let is_ambiguous = T::parameters().iter().filter(|other| other.label == parameter.label).count() > 1;
        ParameterDescriptor {
            key: parameter.key,
            label: if is_ambiguous { parameter.key } else { parameter.label }.to_owned(),
            help: parameter.help,
            is_base: false,
            is_whole_number: matches!(field, FieldRef::Count(..) | FieldRef::OptionalCount(..)),
            choices: match field {
                FieldRef::Choice(choice) => choice.alternatives().to_vec(),
                _ => Vec::new(),
            },
            round_trip: round_trip_value::<T>,
        }
    })
}

fn list_names(built_ins: &[BuiltIn]) -> Vec<&'static str> {
    built_ins.iter().map(|built_in| built_in.name).collect()
}

fn describe_city_parameters() -> impl Iterator<Item = ParameterDescriptor> {
    let base_descriptors = [
        ParameterDescriptor::new_base(
            "city",
            "City",
            "A built-in city, a city file or a map.",
            &list_names(BUILT_IN_CITIES),
        ),
        ParameterDescriptor::new_base("scenario", "Scenario", "A scenario file to use instead of the map's own.", &[]),
    ];
    base_descriptors.into_iter().chain(describe_parameters::<RescueSettings>())
}

impl Subject {
    /// Every key that an experiment of this subject can set or vary.
    pub fn list_parameters(self) -> Vec<ParameterDescriptor> {
        match self {
            Self::Evolution => {
                let help = "A built-in scene or a scene file.";
                let scene = ParameterDescriptor::new_base("scene", "Scene", help, &list_names(BUILT_IN_SCENES));
                [scene].into_iter().chain(describe_parameters::<Scene>()).collect()
            }
            Self::Training => {
                let preset = ParameterDescriptor::new_base(
                    "preset",
                    "Preset",
                    "What is learned.",
                    &["Paper", "Extended", "Fire"],
                );
                let training_descriptors = [preset].into_iter().chain(describe_parameters::<TrainingSettings>());
                training_descriptors.chain(describe_city_parameters()).collect()
            }
            Self::Disaster => {
                let help = "A dispatcher's name, or a file of rules.";
                let dispatcher =
                    ParameterDescriptor::new_base("dispatcher", "Dispatcher", help, &Method::PRIMARY_NAMES);
                [dispatcher].into_iter().chain(describe_city_parameters()).collect()
            }
        }
    }

    /// The descriptor of `key`, or an error that suggests the most similar key.
    pub(crate) fn find_parameter(self, key: &str) -> Result<ParameterDescriptor> {
        Ok(find_setting(&self.list_parameters(), |descriptor| descriptor.key, key)?.clone())
    }
}
