//! Imports RoboCup Rescue maps, in the binary format of 2004 and in GML.

mod checksum;
mod connectivity;
mod content;
mod directory;
mod gml;
mod legacy;
mod map_files;
mod notes;
mod reader;
mod scenario_builder;
mod units;

use std::path::{Path, PathBuf};

use self::map_files::MapFiles;
pub use self::{checksum::MapChecksums, directory::is_map};
use super::{City, Scenario};
use crate::{Result, error::InputError};

/// A city, and the files that it was read from.
pub struct ImportedMap {
    pub city: City,
    pub checksums: MapChecksums,
    /// The canonical path of the directory that gives the map its name.
    pub root: PathBuf,
    /// `None` for a binary map.
    pub gml_file: Option<PathBuf>,
    pub scenario_file: Option<PathBuf>,
}

/// Reads the map at `path`, which is the map's directory, that directory's parent, or a file in it.
///
/// The scenario is `scenario_file`, or else `path` if that is a scenario, or else the one with the standard name.
pub fn import_map(path: &Path, scenario_file: Option<&Path>) -> Result<ImportedMap> {
    let files = MapFiles::select_files(path, scenario_file).map_err(|error| error.at(path.display()))?;
    if let Some(scenario_file) = &files.scenario_file {
        files.check_scenario_format(scenario_file).map_err(|error| error.at(scenario_file.display()))?;
    }
    let (mut city, checksums) = match &files.gml_file {
        Some(gml_file) => gml::read_city(gml_file, &files)?,
        None => legacy::read_city(&files)?,
    };
    city.notes.splice(0..0, files.notes);
    let removed_count = city.scenario.as_mut().map_or(0, Scenario::remove_fires_on_indestructible_buildings);
    if removed_count > 0 {
        city.notes.push(format!("Fires on refuges and centres, which never burn, are dropped ({removed_count})."));
    }
    city.notes.extend(connectivity::describe_disconnection(&city.map, city.scenario.as_ref()));
    Ok(ImportedMap { city, checksums, root: files.root, gml_file: files.gml_file, scenario_file: files.scenario_file })
}
