//! A setting that is a list, such as the obstacles.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Error, Result, error::InputError, files};

/// An element of a [`List`].
pub trait ListItem: Clone + fmt::Debug + Serialize + DeserializeOwned {
    /// Examples of its RON syntax, for the manual and for error messages.
    const EXAMPLES: &str;

    /// The ranges of its values, for the error message about an invalid item.
    const RANGES: &str = "positions and sizes run from 0 to 10000, and a size must be above 0";

    /// Whether all of its values are within their ranges.
    fn is_valid(&self) -> bool;
}

/// A list of at most `MAX_LEN` valid items. Build it with `try_from` a `Vec`, and read it as a slice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<T>", try_from = "Vec<T>", bound = "T: ListItem")]
pub struct List<T: ListItem, const MAX_LEN: usize = { usize::MAX }>(Vec<T>);

#[derive(Debug, thiserror::Error)]
enum ListError {
    #[error("item {item_number} has a value out of range; {ranges}")]
    InvalidItem { item_number: usize, ranges: &'static str },
    #[error("there may be at most {max_len}, not {len}")]
    TooLong { max_len: usize, len: usize },
    #[error("an empty list is written []")]
    EmptyText,
}

impl InputError for ListError {}

impl<T: ListItem, const MAX_LEN: usize> Default for List<T, MAX_LEN> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: ListItem, const MAX_LEN: usize> Deref for List<T, MAX_LEN> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: ListItem, const MAX_LEN: usize> TryFrom<Vec<T>> for List<T, MAX_LEN> {
    type Error = Error;

    fn try_from(items: Vec<T>) -> Result<Self> {
        if let Some(index) = items.iter().position(|item| !item.is_valid()) {
            return Err(ListError::InvalidItem { item_number: index + 1, ranges: T::RANGES }.into());
        }
        if items.len() > MAX_LEN {
            return Err(ListError::TooLong { max_len: MAX_LEN, len: items.len() }.into());
        }
        Ok(Self(items))
    }
}

impl<T: ListItem, const MAX_LEN: usize> From<List<T, MAX_LEN>> for Vec<T> {
    fn from(list: List<T, MAX_LEN>) -> Self {
        list.0
    }
}

/// A [`List`] of any item type, accessed as RON text.
pub trait AnyList {
    /// The allowed values, as a phrase that completes "must be".
    fn describe_allowed_values(&self) -> String;
    /// Each item as one line of RON.
    fn format_items(&self) -> Vec<String>;
    /// Replaces the items with those in `text`, a RON list whose square brackets are optional.
    fn assign_text(&mut self, text: &str) -> Result<()>;
}

impl<T: ListItem, const MAX_LEN: usize> AnyList for List<T, MAX_LEN> {
    fn describe_allowed_values(&self) -> String {
        let limit = if MAX_LEN == usize::MAX { String::new() } else { format!("up to {MAX_LEN} ") };
        format!("a list in square brackets of {limit}items, each such as {}", T::EXAMPLES)
    }

    fn format_items(&self) -> Vec<String> {
        let style = ron::ser::PrettyConfig::new().compact_structs(true).compact_arrays(true);
        self.iter()
            .map(|item| ron::ser::to_string_pretty(item, style.clone()).expect("list items serialise to RON"))
            .collect()
    }

    fn assign_text(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            return Err(ListError::EmptyText.into());
        }
        let bracketed = if text.starts_with('[') { text.to_owned() } else { format!("[{text}]") };
        *self = files::parse_value(&bracketed)?;
        Ok(())
    }
}
