//! The data directory, and the timestamped names of the files that the program saves there automatically.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use itertools::Itertools;

const MAX_FILE_STEM_LENGTH: usize = 50;

/// `RULESWARM_HOME` if it is set, and otherwise the platform's directory for application data.
pub fn get_data_directory() -> PathBuf {
    if let Some(directory) = std::env::var_os("RULESWARM_HOME")
        && !directory.is_empty()
    {
        return directory.into();
    }
    match directories::ProjectDirs::from("", "", "ruleswarm") {
        Some(project_directories) => project_directories.data_local_dir().to_owned(),
        None => ".ruleswarm".into(),
    }
}

/// The words of `title` in lower case, joined by hyphens, which is a valid file stem on every platform.
pub fn format_file_stem(title: &str) -> String {
    let words = title.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty()).join("-");
    words.to_lowercase().chars().take(MAX_FILE_STEM_LENGTH).collect()
}

/// The current Unix time in microseconds, a hyphen, and the file stem for `title`.
pub fn create_timestamped_name(title: &str) -> String {
    let timestamp_us = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
    format!("{timestamp_us}-{}", format_file_stem(title))
}

/// The time and the hyphenated title in a name from [`create_timestamped_name`].
fn parse_timestamped_name(path: &Path) -> Option<(SystemTime, &str)> {
    let (timestamp_us, title) = path.file_stem()?.to_str()?.split_once('-')?;
    Some((UNIX_EPOCH.checked_add(Duration::from_micros(timestamp_us.parse().ok()?))?, title))
}

/// The entries of `directory` that have timestamped names, newest first. An unreadable directory has none.
pub fn list_timestamped_entries(directory: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(directory) else { return Vec::new() };
    let paths = entries.flatten().map(|entry| entry.path());
    paths.filter(|path| parse_timestamped_name(path).is_some()).sorted().rev().collect()
}

/// The title and age of a timestamped entry, such as "what parsimony does, 5 minutes ago".
pub fn describe_timestamped_entry(path: &Path) -> String {
    let (creation_time, title) = parse_timestamped_name(path).unwrap_or((UNIX_EPOCH, ""));
    let age = indicatif::HumanDuration(creation_time.elapsed().unwrap_or_default());
    format!("{}, {age} ago", title.replace('-', " "))
}
