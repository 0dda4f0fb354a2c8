//! Parsing a [`Method`] from a value of `--dispatcher`.

use std::{path::Path, str::FromStr};

use super::{
    method::Method,
    xcs::{ClassifierSet, TrainingTask},
};
use crate::{
    Error, Result,
    error::InputError,
    files::{BuiltIn, format_suggestion, normalise_typography, resolve_path},
};

const MAX_RESQ_EFFORT: u32 = 1000;
/// The names that are suggested for a misspelt name, in addition to [`Method::PRIMARY_NAMES`].
const SECONDARY_NAMES: [&str; 4] = ["resq-fire", "hand-rule-fire", "fixed-N", "xcs-fire"];

#[derive(Debug, thiserror::Error)]
enum MethodNameError {
    #[error("there is no dispatcher or file {name:?}; {}", suggest_name(name))]
    Unknown { name: String },
    #[error("{name}: the team size must be 1 or more, as in fixed-3")]
    ZeroTeamSize { name: String },
    #[error("{name}: the search effort must be from 1 to {MAX_RESQ_EFFORT}, as in resq-x10")]
    EffortOutOfRange { name: String },
}

impl InputError for MethodNameError {}

fn suggest_name(misspelt_name: &str) -> String {
    format_suggestion(misspelt_name, &[&Method::PRIMARY_NAMES[..], &SECONDARY_NAMES].concat())
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text, Path::new(""))
    }
}

impl Method {
    /// The names of the main built-in ambulance dispatchers, which take no number.
    pub(crate) const PRIMARY_NAMES: [&str; 7] =
        ["xcs-extended", "xcs-paper", "planner", "resq", "hand-rule", "damas", "random-rules"];

    /// Parses `text`: a built-in name, the path of a classifier file relative to `base_directory`, or two of those
    /// joined by `+`, for the ambulances and the fire brigades.
    ///
    /// # Errors
    /// If a name is unknown, its number is out of range, or a file is not a valid classifier file.
    pub fn named(text: &str, base_directory: &Path) -> Result<Self> {
        let text = text.trim();
        if let Some(method) = Self::parse_built_in_name(text) {
            return method;
        }
        let path = resolve_path(text.as_ref(), base_directory);
        // `A+B` of two built-in names is itself a built-in name, and takes precedence over a file.
        if let Some((ambulance_name, fire_name)) = text.split_once('+')
            && (!path.is_file() || is_built_in_name(ambulance_name) && is_built_in_name(fire_name))
        {
            let ambulance_method = Self::named(ambulance_name, base_directory)?;
            return ambulance_method.with_fire_chief(Self::named(fire_name, base_directory)?);
        }
        if path.exists() || text.contains(['.', '/', '\\']) {
            return Ok(Self::from_classifiers(text, ClassifierSet::open(&path)?));
        }
        Err(MethodNameError::Unknown { name: text.to_owned() }.into())
    }

    /// A warning for each built-in name in `text` that is also the name of an entry in `base_directory`.
    pub(crate) fn list_shadowed_paths(text: &str, base_directory: &Path) -> Vec<String> {
        let names = text.split('+').map(str::trim).filter(|name| is_built_in_name(name));
        names.filter_map(|name| BuiltIn::describe_shadowed_path(name, base_directory)).collect()
    }

    /// `None` if `text` is not a built-in name, and an error if the number in it is out of range.
    pub(crate) fn parse_built_in_name(text: &str) -> Option<Result<Self>> {
        let name = normalise_typography(text).trim().to_lowercase();
        let parse_suffix = |prefix: &str| name.strip_prefix(prefix)?.parse::<u32>().ok();
        let method = match name.as_str() {
            "damas" => Self::Damas,
            "hand-rule" => Self::HandRule,
            "hand-rule-fire" => Self::HandRuleFire,
            "random-rules" => Self::RandomRules,
            "resq" => Self::Resq(1),
            "resq-fire" => Self::ResqFire,
            "planner" => Self::Planner,
            "xcs-paper" => Self::load_shipped(TrainingTask::Paper),
            "xcs-extended" => Self::load_shipped(TrainingTask::Extended),
            "xcs-fire" => Self::load_shipped(TrainingTask::Fire),
            _ if let Some(team_size) = parse_suffix("fixed-") => match team_size {
                0 => return Some(Err(MethodNameError::ZeroTeamSize { name }.into())),
                _ => Self::Fixed(team_size),
            },
            _ if let Some(effort) = parse_suffix("resq-x") => match effort {
                1..=MAX_RESQ_EFFORT => Self::Resq(effort),
                _ => return Some(Err(MethodNameError::EffortOutOfRange { name }.into())),
            },
            _ => return None,
        };
        Some(Ok(method))
    }
}

fn is_built_in_name(text: &str) -> bool {
    Method::parse_built_in_name(text).is_some()
}
