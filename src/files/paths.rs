//! Paths as users type them, on the command line and inside files.

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

/// The path that `typed` means. A leading `~` is the home directory, a backslash separates components on every
/// system unless a file has that exact name, and a relative path starts at `base_directory`.
pub fn resolve_path(typed: &Path, base_directory: &Path) -> PathBuf {
    let normalised = match typed.to_str() {
        Some(text) if !base_directory.join(text).exists() => {
            // In a RON string, the backslash of a Windows path such as "maps\town" has formed an escape.
            let text = text.replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r");
            PathBuf::from(text.replace('\\', std::path::MAIN_SEPARATOR_STR))
        }
        _ => typed.to_owned(),
    };
    match (normalised.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => base_directory.join(normalised),
    }
}

/// For each of `paths`, the fewest trailing components that no different path in the list ends with, joined by `/`.
pub fn find_distinct_suffixes(paths: &[PathBuf]) -> Vec<String> {
    let format_suffix = |path: &Path, component_count: usize| {
        let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
        names.tail(component_count).map(|name| name.as_os_str().display()).join("/")
    };
    let find_suffix = |path: &PathBuf| {
        let is_distinct = |&count: &usize| {
            paths.iter().all(|other| other == path || format_suffix(other, count) != format_suffix(path, count))
        };
        let max_count = path.components().count();
        format_suffix(path, (1..max_count).find(is_distinct).unwrap_or(max_count))
    };
    paths.iter().map(find_suffix).collect()
}
