//! The values of the base keys `scene`, `city`, `scenario`, `dispatcher` and `preset`: built-in names or paths.

use std::{
    collections::HashMap,
    fmt,
    hash::Hash,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use crate::{
    BuiltIn, Result,
    error::InputError,
    evolve::BUILT_IN_SCENES,
    files::resolve_path,
    rescue::{BUILT_IN_CITIES, dispatch::Method},
};

#[derive(Debug, thiserror::Error)]
enum InputNameError {
    #[error("{key}: {value:?} is no built-in {key} ({}), and {} does not exist", names.join(", "), path.display())]
    NotFound { key: String, value: String, names: Vec<&'static str>, path: PathBuf },
    #[error("{key}: {duplicate}; remove one")]
    Duplicate { key: String, duplicate: Duplicate },
}

impl InputError for InputNameError {}

/// Two spellings of one value in a list.
#[derive(Debug)]
pub(crate) struct Duplicate {
    pub first: String,
    pub second: String,
}

impl Duplicate {
    /// The first two of `texts` for which `identify` gives the same result.
    pub fn find_in<'a, K: Eq + Hash>(
        texts: impl IntoIterator<Item = &'a str>,
        identify: impl Fn(&str) -> K,
    ) -> Option<Self> {
        let mut seen = HashMap::new();
        for text in texts {
            if let Some(first) = seen.insert(identify(text), text) {
                return Some(Self { first: first.to_owned(), second: text.to_owned() });
            }
        }
        None
    }
}

impl fmt::Display for Duplicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        if first == second {
            write!(f, "{first} is listed twice")
        } else {
            write!(f, "{first} and {second} are the same value")
        }
    }
}

/// A built-in, or a file or directory. A bare name always means the built-in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InputName {
    BuiltIn(String),
    Path(PathBuf),
}

fn get_built_ins(key: &str) -> &'static [BuiltIn] {
    match key {
        "scene" => BUILT_IN_SCENES,
        "city" => BUILT_IN_CITIES,
        _ => &[],
    }
}

impl InputName {
    fn resolve_single(key: &str, text: &str, base_directory: &Path) -> Self {
        let built_in_name = match key {
            "preset" => Some(text.to_lowercase()),
            "dispatcher" => match Method::parse_built_in_name(text) {
                Some(Ok(method)) => Some(method.to_string()),
                _ => None,
            },
            _ => BuiltIn::find_for_path(get_built_ins(key), text.as_ref()).map(|built_in| built_in.name.to_owned()),
        };
        match built_in_name {
            Some(name) => Self::BuiltIn(name),
            None => Self::Path(resolve_path(text.as_ref(), base_directory)),
        }
    }

    /// The inputs that `value` of `key` names: two for a dispatcher `A+B`, and otherwise one. Relative paths start at
    /// `base_directory`.
    pub fn resolve_all(key: &str, value: &str, base_directory: &Path) -> Vec<Self> {
        let is_pair = key == "dispatcher" && !resolve_path(value.as_ref(), base_directory).is_file();
        let parts = value.splitn(if is_pair { 2 } else { 1 }, '+');
        parts.map(|part| Self::resolve_single(key, part.trim(), base_directory)).collect()
    }

    fn into_canonical(self) -> Self {
        match self {
            Self::Path(path) => Self::Path(path.canonicalize().unwrap_or(path)),
            built_in => built_in,
        }
    }
}

/// The argument for `Scene::open` or `CityScene::open` that `value` of `key` means.
pub(super) fn resolve_input_path(key: &str, value: &str, base_directory: &Path) -> Result<PathBuf> {
    let built_ins = get_built_ins(key);
    match InputName::resolve_single(key, value, base_directory) {
        InputName::BuiltIn(name) => Ok(name.into()),
        InputName::Path(path) if !path.exists() && !value.contains(['.', '/', '\\']) && !built_ins.is_empty() => {
            let names = built_ins.iter().map(|built_in| built_in.name).collect();
            Err(InputNameError::NotFound { key: key.to_owned(), value: value.to_owned(), names, path }.into())
        }
        InputName::Path(path) => Ok(path),
    }
}

/// `value` of `key`, with its paths made absolute from `base_directory`.
pub(crate) fn make_paths_absolute(key: &str, value: &str, base_directory: &Path) -> String {
    let format_name = |name| match name {
        InputName::BuiltIn(name) => name,
        InputName::Path(path) => std::path::absolute(&path).unwrap_or(path).display().to_string(),
    };
    InputName::resolve_all(key, value, base_directory).into_iter().map(format_name).join("+")
}

/// A warning for each built-in name in `value` of `key` that is also the name of an entry in `base_directory`.
pub(crate) fn list_shadowed_paths(key: &str, value: &str, base_directory: &Path) -> Vec<String> {
    if key == "dispatcher" {
        Method::list_shadowed_paths(value, base_directory)
    } else if BuiltIn::find_for_path(get_built_ins(key), value.as_ref()).is_some() {
        Vec::from_iter(BuiltIn::describe_shadowed_path(value, base_directory))
    } else {
        Vec::new()
    }
}

/// Fails if two `values` of `key` name the same input, in any spelling.
pub(crate) fn check_distinct_inputs<'a>(
    key: &str,
    values: impl IntoIterator<Item = &'a str>,
    base_directory: &Path,
) -> Result<()> {
    let identify = |value: &str| {
        InputName::resolve_all(key, value, base_directory).into_iter().map(InputName::into_canonical).collect_vec()
    };
    match Duplicate::find_in(values, identify) {
        Some(duplicate) => Err(InputNameError::Duplicate { key: key.to_owned(), duplicate }.into()),
        None => Ok(()),
    }
}
