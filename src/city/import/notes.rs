//! Formats the counts and lists in the importer's notes and error messages.

use std::collections::BTreeMap;

/// At most this many distinct unknown names in one file get a note each.
const MAX_UNKNOWN_NAME_COUNT: usize = 8;
/// A list shows at most this many names.
const MAX_LISTED_NAME_COUNT: usize = 8;

/// Formats `count` with the singular or plural of `noun`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins `names` with commas, and replaces those past [`MAX_LISTED_NAME_COUNT`] with their number.
pub fn format_list(mut names: Vec<String>) -> String {
    if names.len() > MAX_LISTED_NAME_COUNT {
        let omitted_count = names.len() - MAX_LISTED_NAME_COUNT;
        names.truncate(MAX_LISTED_NAME_COUNT);
        names.push(format!("and {omitted_count} more"));
    }
    names.join(", ")
}

/// Returns a note for each distinct name in `names` of unknown elements or keys, with its number of occurrences.
pub fn describe_unknown_names(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let listed = counts.iter().take(MAX_UNKNOWN_NAME_COUNT);
    let mut notes: Vec<String> = listed.map(|(name, count)| format!("{name} is ignored ({count}).")).collect();
    if counts.len() > MAX_UNKNOWN_NAME_COUNT {
        notes.push(format!("Other unknown names are ignored ({}).", counts.len() - MAX_UNKNOWN_NAME_COUNT));
    }
    notes
}
