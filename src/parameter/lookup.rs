//! Parsing `KEY=VALUE`, and finding a setting by its key.

use crate::{Result, error::InputError, files::format_suggestion};

#[derive(Debug, thiserror::Error)]
enum LookupError {
    #[error("{text}: expected KEY=VALUE")]
    MissingEqualsSign { text: String },
    #[error("there is no setting {key:?}; {hint}")]
    UnknownKey { key: String, hint: String },
}

impl InputError for LookupError {}

/// Splits `KEY=VALUE` into its trimmed key and value.
pub(crate) fn parse_assignment(text: &str) -> Result<(&str, &str)> {
    let (key, value) = text.split_once('=').ok_or_else(|| LookupError::MissingEqualsSign { text: text.to_owned() })?;
    Ok((key.trim(), value.trim()))
}

/// The element of `settings` whose key is `key`, ignoring case. The error suggests the nearest key.
pub(crate) fn find_setting<'a, T>(settings: &'a [T], get_key: fn(&T) -> &'static str, key: &str) -> Result<&'a T> {
    if let Some(setting) = settings.iter().find(|setting| get_key(setting).eq_ignore_ascii_case(key.trim())) {
        return Ok(setting);
    }
    let known_keys: Vec<&str> = settings.iter().map(get_key).collect();
    Err(LookupError::UnknownKey { key: key.to_owned(), hint: format_suggestion(key, &known_keys) }.into())
}
