//! Selects the files of the map and of its scenario, given a directory or a file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    content::ContentType,
    directory::{LEGACY_FILE_NAMES, MapDirectory, get_file_name},
    notes::format_list,
    reader::has_extension,
};
use crate::error::InputError;

const NO_MAP_MESSAGE: &str = "there is no map here: neither map.gml nor node.bin, road.bin and building.bin";

#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    #[error("no such file or directory")]
    NotFound,
    #[error("{NO_MAP_MESSAGE}")]
    NoMap,
    #[error("{NO_MAP_MESSAGE}; {file_name} is {}", .content_type.describe_remedy())]
    NoMapButUnusableFile { file_name: String, content_type: ContentType },
    #[error("there are several maps here; name one of {}", .names.join(", "))]
    SeveralMapDirectories { names: Vec<String> },
    #[error("there are several maps here; name one of {}", format_file_names(.files))]
    SeveralGmlFiles { files: Vec<PathBuf> },
    #[error("this is {}", .content_type.describe_remedy())]
    UnusableFile { content_type: ContentType },
    #[error(
        "this is {}; this map needs a scenario in the format of {standard_name}",
        .content_type.describe_as_scenario()
    )]
    WrongScenarioFormat { content_type: ContentType, standard_name: &'static str },
}

impl InputError for SelectionError {}

/// The files that a map is read from.
pub struct MapFiles {
    pub directory: MapDirectory,
    /// The canonical path of `directory`, or of its parent if it is called `map`. It gives the map its name.
    pub root: PathBuf,
    /// `None` for a binary map.
    pub gml_file: Option<PathBuf>,
    pub scenario_file: Option<PathBuf>,
    /// The `config` directory, inside `directory` or beside it.
    pub config_directory: Option<PathBuf>,
    /// Notes on the choices made among several files.
    pub notes: Vec<String>,
}

impl MapFiles {
    /// Selects the files of the map at `path`. The scenario is `scenario_file`, or else `path` if that is a scenario, or
    /// else the one with the standard name.
    pub fn select_files(path: &Path, scenario_file: Option<&Path>) -> Result<Self, SelectionError> {
        if !path.exists() {
            return Err(SelectionError::NotFound);
        }
        let content_type = ContentType::detect_in_file(path);
        let has_file_extension = |extension| !path.is_dir() && has_extension(path, extension);
        let is_gml_file =
            content_type == Some(ContentType::GmlMap) || content_type.is_none() && has_file_extension("gml");
        let directory = match content_type {
            _ if path.is_dir() => select_map_directory(MapDirectory::new(path))?,
            Some(content_type @ (ContentType::Archive | ContentType::OpenStreetMap)) => {
                return Err(SelectionError::UnusableFile { content_type });
            }
            _ => MapDirectory::from_file(path),
        };
        if !is_gml_file && !directory.has_map() {
            return Err(match content_type {
                Some(content_type) => SelectionError::UnusableFile { content_type },
                None => diagnose_missing_map(&directory),
            });
        }

        let mut notes = Vec::new();
        let gml_file = if is_gml_file {
            Some(path.to_owned())
        } else {
            let scenario_type = scenario_file.and_then(ContentType::detect_in_file).or(content_type);
            select_gml_file(&directory, path, scenario_type, &mut notes)?
        };
        let canonical = fs::canonicalize(&directory.path).unwrap_or_else(|_| directory.path.clone());
        let config_directory =
            canonical.ancestors().take(2).find_map(|parent| MapDirectory::new(parent).find_subdirectory("config"));
        let is_nested = get_file_name(&canonical).eq_ignore_ascii_case("map");
        let root = canonical.parent().filter(|_| is_nested).unwrap_or(&canonical).to_owned();
        let scenario_extension = if gml_file.is_some() { "xml" } else { "txt" };
        let mut files = Self { directory, root, gml_file, scenario_file: None, config_directory, notes };

        let is_scenario_file = !is_gml_file && (content_type.is_some() || has_file_extension(scenario_extension));
        if is_scenario_file && scenario_file.is_some() {
            files.notes.push(format!("{} is ignored, because --scenario replaces it.", get_file_name(path).display()));
        }
        files.scenario_file = match scenario_file {
            Some(file) => Some(file.to_owned()),
            None if is_scenario_file => Some(path.to_owned()),
            None => files.find_standard_scenario(),
        };
        Ok(files)
    }

    /// Returns the content type of a scenario for this map, and its standard file name.
    fn get_scenario_format(&self) -> (ContentType, &'static str) {
        if self.gml_file.is_some() {
            (ContentType::GmlScenario, "scenario.xml")
        } else {
            (ContentType::LegacyScenario, "gisini.txt")
        }
    }

    /// Finds the scenario with the standard name. Adds a note if there is none, or if there are other candidates.
    fn find_standard_scenario(&mut self) -> Option<PathBuf> {
        let (content_type, standard_name) = self.get_scenario_format();
        let scenario_file = self.directory.find_file(standard_name);
        let mut candidates = self.directory.files.clone();
        if scenario_file.is_none() && fs::canonicalize(&self.directory.path).is_ok_and(|path| path != self.root) {
            candidates.extend(MapDirectory::new(&self.directory.path.join("..")).files);
        }
        candidates.retain(|file| {
            Some(file) != scenario_file.as_ref() && ContentType::detect_in_file(file) == Some(content_type)
        });
        let names = format_list(candidates.iter().map(|file| self.directory.format_relative_path(file)).collect());
        if scenario_file.is_none() {
            let mut note = format!(
                "No {standard_name} was found; with no scenario, people, refuges and fires are drawn from the seed."
            );
            if !candidates.is_empty() {
                note += &format!(" Candidates for --scenario: {names}.");
            }
            self.notes.push(note);
        } else if !candidates.is_empty() {
            self.notes.push(format!("The scenario is {standard_name}; --scenario selects another: {names}."));
        }
        scenario_file
    }

    /// Rejects a `scenario_file` whose content type is known, and is not that of a scenario for this map.
    pub fn check_scenario_format(&self, scenario_file: &Path) -> Result<(), SelectionError> {
        let (expected_type, standard_name) = self.get_scenario_format();
        match ContentType::detect_in_file(scenario_file) {
            Some(content_type) if content_type != expected_type => {
                Err(SelectionError::WrongScenarioFormat { content_type, standard_name })
            }
            _ => Ok(()),
        }
    }
}

/// Returns `directory` if it contains a map, or else the only directory below it that does.
fn select_map_directory(directory: MapDirectory) -> Result<MapDirectory, SelectionError> {
    if directory.has_map() {
        return Ok(directory);
    }
    let mut maps = directory.list_nested_maps();
    if maps.len() > 1 {
        let names = maps.iter().map(|map| directory.format_relative_path(&map.path)).collect();
        return Err(SelectionError::SeveralMapDirectories { names });
    }
    maps.pop().ok_or_else(|| diagnose_missing_map(&directory))
}

fn diagnose_missing_map(directory: &MapDirectory) -> SelectionError {
    match directory.find_unusable_file() {
        Some((file, content_type)) => {
            SelectionError::NoMapButUnusableFile { file_name: get_file_name(file).display().to_string(), content_type }
        }
        None => SelectionError::NoMap,
    }
}

/// Selects the GML file that is the map of `directory`, or `None` for its binary map. `argument` is the path that the
/// user gave, and `scenario_type` the content type of any scenario that the user named.
fn select_gml_file(
    directory: &MapDirectory,
    argument: &Path,
    scenario_type: Option<ContentType>,
    notes: &mut Vec<String>,
) -> Result<Option<PathBuf>, SelectionError> {
    let mut files = directory.list_gml_files().into_iter().cloned().collect_vec();
    if files.is_empty() || argument.is_file() && has_extension(argument, "bin") {
        return Ok(None);
    }
    if directory.count_legacy_files() == LEGACY_FILE_NAMES.len() && scenario_type != Some(ContentType::GmlScenario) {
        notes.push(format!("The binary map is used, not {}.", format_file_names(&files)));
        return Ok(None);
    }
    let selected = match directory.find_file("map.gml") {
        Some(file) => file,
        None if files.len() == 1 => files[0].clone(),
        None => return Err(SelectionError::SeveralGmlFiles { files }),
    };
    files.retain(|file| *file != selected);
    if !files.is_empty() {
        notes.push(format!("The map is {}, not {}.", get_file_name(&selected).display(), format_file_names(&files)));
    }
    Ok(Some(selected))
}

fn format_file_names(files: &[PathBuf]) -> String {
    format_list(files.iter().map(|file| get_file_name(file).display().to_string()).collect())
}
