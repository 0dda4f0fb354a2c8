//! Parsing RON text.

use std::borrow::Cow;

use ron::{Options, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;

use super::{diagnosis::SyntaxError, normalise_typography, parse_fraction};
use crate::Result;

/// Exceeds the number of settings in any file. Each replacement parses the text again.
const MAX_FRACTION_REPLACEMENTS: usize = 200;

pub(super) fn create_options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Deserialises the RON `text` of a file. An error names the line and column.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T> {
    deserialize_with_fractions(text).map_err(|error| SyntaxError::from_file_error(&error, text).into())
}

/// Deserialises `text`, which is a single typed value. An error names only the cause.
pub fn parse_value<T: DeserializeOwned>(text: &str) -> Result<T> {
    deserialize_with_fractions(text).map_err(|error| SyntaxError::from_value_error(&error, text).into())
}

/// A quoted fraction such as `"1/200"` is accepted wherever a decimal number is, as `--set` accepts it.
fn deserialize_with_fractions<T: DeserializeOwned>(text: &str) -> std::result::Result<T, SpannedError> {
    let mut text = Cow::Borrowed(text);
    for _ in 0..MAX_FRACTION_REPLACEMENTS {
        match create_options().from_str(&text) {
            Err(error) => text = replace_quoted_fraction(&text, &error).ok_or(error)?.into(),
            parsed => return parsed,
        }
    }
    create_options().from_str(&text)
}

/// `text` with the quoted fraction at the position of `error` replaced by its value, if a number was expected there.
fn replace_quoted_fraction(text: &str, error: &SpannedError) -> Option<String> {
    if error.code != ron::Error::ExpectedFloat {
        return None;
    }
    let line_start: usize = text.split_inclusive('\n').take(error.span.end.line - 1).map(str::len).sum();
    let (column_offset, _) = text[line_start..].char_indices().nth(error.span.end.col - 1)?;
    let (before, rest) = text.split_at(line_start + column_offset);
    let (quoted, after) = rest.strip_prefix('"')?.split_once('"')?;
    if !quoted.contains(['/', '%']) {
        return None;
    }
    let (numerator, denominator) = parse_fraction(&normalise_typography(quoted)).ok()?;
    let value = numerator / denominator;
    Some(format!("{before}{value:?}{after}"))
}
