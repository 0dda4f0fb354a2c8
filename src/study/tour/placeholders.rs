//! The names that a stop's title and caption may put in braces.

/// The placeholders of a stop with two dispatchers.
pub(super) const DISASTER_PLACEHOLDERS: [&str; 6] =
    ["lives", "total_lives", "mean_lives", "wins", "disasters", "civilians"];

/// The placeholders of the swarm with `number`, which counts from 1.
pub(super) fn list_swarm_placeholders(number: usize) -> [String; 3] {
    ["score", "rules", "survivors"].map(|name| format!("{name}{number}"))
}

/// The names in braces in `text`.
pub(super) fn iter_placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(name, _)| name)
}
