//! Warnings about settings that other settings leave without effect.

use super::Settings;

/// The `keys` of some settings, and whether other settings currently leave them without effect.
pub(crate) struct InactivityRule {
    pub keys: &'static [&'static str],
    pub is_inactive: bool,
    /// Completes "KEY: has no effect, because".
    pub reason: &'static str,
}

impl InactivityRule {
    pub fn new(keys: &'static [&'static str], is_inactive: bool, reason: &'static str) -> Self {
        Self { keys, is_inactive, reason }
    }
}

/// One warning for each setting that `rules` find inactive and that differs between `settings` and `defaults`.
pub(crate) fn list_inactive_settings<T: Settings>(settings: &T, defaults: &T, rules: &[InactivityRule]) -> Vec<String> {
    let mut warnings = Vec::new();
    for parameter in settings.differences(defaults) {
        if let Some(rule) = rules.iter().find(|rule| rule.is_inactive && rule.keys.contains(&parameter.key)) {
            warnings.push(format!("{}: has no effect, because {}", parameter.key, rule.reason));
        }
    }
    warnings
}
