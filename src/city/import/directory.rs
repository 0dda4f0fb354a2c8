//! Lists the entries of a directory, and tests it for the files of a map.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{content::ContentType, reader::has_extension};

pub const LEGACY_FILE_NAMES: [&str; 3] = ["node.bin", "road.bin", "building.bin"];
const MAP_EXTENSIONS: [&str; 6] = ["gml", "xml", "bin", "txt", "lst", "dat"];

/// A directory's entries in sorted order, without hidden ones and the metadata that archivers add.
pub struct MapDirectory {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    subdirectories: Vec<PathBuf>,
}

impl MapDirectory {
    /// The entries of the directory at `path`. An unreadable directory has none.
    pub fn new(path: &Path) -> Self {
        let is_visible = |entry: &fs::DirEntry| {
            !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != "__MACOSX"
        };
        let entries = fs::read_dir(path).into_iter().flatten().flatten().filter(is_visible);
        let (subdirectories, files) = entries.map(|entry| entry.path()).sorted().partition(|entry| entry.is_dir());
        Self { path: path.to_owned(), files, subdirectories }
    }

    /// The directory that contains `file`.
    pub fn from_file(file: &Path) -> Self {
        Self::new(file.parent().filter(|parent| !parent.is_empty()).unwrap_or(".".as_ref()))
    }

    /// Finds the file called `name`, in any letter case.
    pub fn find_file(&self, name: &str) -> Option<PathBuf> {
        find_entry(&self.files, name)
    }

    /// Finds the subdirectory called `name`, in any letter case.
    pub fn find_subdirectory(&self, name: &str) -> Option<PathBuf> {
        find_entry(&self.subdirectories, name)
    }

    /// Returns the path of the file called `name` in any letter case, whether or not it exists.
    pub fn resolve_file(&self, name: &str) -> PathBuf {
        self.find_file(name).unwrap_or_else(|| self.path.join(name))
    }

    /// Formats `path` relative to the directory, if it is below it.
    pub fn format_relative_path(&self, path: &Path) -> String {
        path.strip_prefix(&self.path).unwrap_or(path).display().to_string()
    }

    pub fn list_gml_files(&self) -> Vec<&PathBuf> {
        self.files.iter().filter(|file| has_extension(file, "gml")).collect()
    }

    pub fn count_legacy_files(&self) -> usize {
        LEGACY_FILE_NAMES.iter().filter_map(|name| self.find_file(name)).count()
    }

    pub fn has_map(&self) -> bool {
        self.count_legacy_files() > 0 || !self.list_gml_files().is_empty()
    }

    /// Lists the subdirectories, or else their `map` subdirectories, that contain a map.
    pub fn list_nested_maps(&self) -> Vec<Self> {
        let find_map = |child: Self| {
            if child.has_map() {
                return Some(child);
            }
            child.find_subdirectory("map").map(|path| Self::new(&path)).filter(Self::has_map)
        };
        self.subdirectories.iter().map(|path| Self::new(path)).filter_map(find_map).collect()
    }

    /// Finds the file that best explains why the directory has no map.
    pub fn find_unusable_file(&self) -> Option<(&PathBuf, ContentType)> {
        let detected = self.files.iter().filter_map(|file| Some((file, ContentType::detect_in_file(file)?)));
        detected.min_by_key(|(_, content_type)| match content_type {
            ContentType::GmlMap => 0,
            ContentType::Archive | ContentType::OpenStreetMap => 1,
            ContentType::GmlScenario | ContentType::LegacyScenario => 2,
        })
    }
}

/// Finds the entry called `name`, or else one whose name differs only in letter case.
fn find_entry(entries: &[PathBuf], name: &str) -> Option<PathBuf> {
    let matches = entries.iter().filter(|entry| get_file_name(entry).eq_ignore_ascii_case(name));
    matches.min_by_key(|entry| get_file_name(entry) != name).cloned()
}

pub fn get_file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

/// Whether `path` should be opened as a map: a map's directory, the parent of one or a file in one. That includes
/// archives, OpenStreetMap data and scenarios without a map, for which the importer has specific error messages.
pub fn is_map(path: &Path) -> bool {
    if path.is_dir() {
        let directory = MapDirectory::new(path);
        return directory.has_map()
            || !directory.list_nested_maps().is_empty()
            || directory.find_unusable_file().is_some();
    }
    has_extension(path, "gml")
        || ContentType::detect_in_file(path).is_some()
        || MAP_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
            && MapDirectory::from_file(path).has_map()
}
