//! The declaration of one setting, which also reads, writes and validates its value.

use super::{Accessors, FieldMut, FieldRef, field::AssignmentError};
use crate::{Error, Result, error::InputError, files::normalise_typography};

/// The effect of changing a setting on a run in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeEffect {
    /// The change applies from the next generation.
    NextGeneration,
    /// The change applies from the next generation, which first scores the population again.
    Rescore,
    /// The setting determines generation 0, so the change needs a new run.
    Restart,
    /// The setting belongs to a computation that cannot be changed in progress, such as a disaster.
    Recompute,
}

impl ChangeEffect {
    /// The effect as a sentence for a tooltip.
    pub fn describe(self) -> Option<&'static str> {
        match self {
            Self::NextGeneration => Some("A change applies from the next generation."),
            Self::Rescore => Some("A change applies from the next generation, and the population is scored anew."),
            Self::Restart => Some("A change needs a restart."),
            Self::Recompute => None,
        }
    }
}

/// The declaration of one setting of a `T`.
pub struct Parameter<T> {
    /// Its dotted name in files and for `--set`.
    pub key: &'static str,
    /// Its name in the window.
    pub label: &'static str,
    /// Its unit, or an empty string if it has none.
    pub unit: &'static str,
    /// Its meaning, in a sentence or two.
    pub help: &'static str,
    pub(crate) effect: ChangeEffect,
    pub(crate) field: Accessors<T>,
}

impl<T> Parameter<T> {
    /// The part of its key before the first dot, or an empty string if there is no dot.
    pub(crate) fn group(&self) -> &'static str {
        self.key.split_once('.').map_or("", |(group, _)| group)
    }

    /// A setting without a unit, whose effect is [`ChangeEffect::Recompute`].
    pub(crate) fn new(key: &'static str, label: &'static str, help: &'static str, field: Accessors<T>) -> Self {
        Self { key, label, unit: "", help, effect: ChangeEffect::Recompute, field }
    }

    /// A shared reference to its value in `owner`.
    pub(crate) fn field_ref<'a>(&self, owner: &'a T) -> FieldRef<'a> {
        (self.field.read)(owner)
    }

    /// A mutable reference to its value in `owner`.
    pub(crate) fn field_mut<'a>(&self, owner: &'a mut T) -> FieldMut<'a> {
        (self.field.write)(owner)
    }

    /// Whether `left` and `right` have equal values for it.
    pub(crate) fn is_equal_in(&self, left: &T, right: &T) -> bool {
        (self.field.is_equal)(left, right)
    }

    /// Its value in `owner`, in the syntax that [`Self::set`] reads.
    pub fn get(&self, owner: &T) -> String {
        self.field_ref(owner).to_string()
    }

    /// Parses `text` and stores the value in `owner`. On an error, `owner` is unchanged.
    pub fn set(&self, owner: &mut T, text: &str) -> Result<()>
    where
        T: Clone,
    {
        let text = normalise_typography(text);
        let text = text.trim().trim_matches(['"', '\'']).trim();
        let mut changed = owner.clone();
        match self.field_mut(&mut changed).assign_text(self.strip_unit(text)) {
            Ok(()) if self.field_ref(&changed).is_in_range() => {
                *owner = changed;
                Ok(())
            }
            Ok(()) | Err(AssignmentError::NotAllowed) => Err(self.create_range_error(owner, format!("{text:?}"))),
            Err(AssignmentError::Malformed(cause)) => Err(cause.at(format!("{}: cannot read {text:?}", self.key))),
        }
    }

    /// `text` without this setting's unit at its end, in the plural or the singular.
    fn strip_unit<'a>(&self, text: &'a str) -> &'a str {
        let units = [self.unit, self.unit.trim_end_matches('s')];
        units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim_end()
    }

    /// Checks that its value in `owner` is within its range.
    pub(super) fn check_range(&self, owner: &T) -> Result<()> {
        let field = self.field_ref(owner);
        if field.is_in_range() { Ok(()) } else { Err(self.create_range_error(owner, field.to_string())) }
    }

    fn create_range_error(&self, owner: &T, found: String) -> Error {
        RangeError { key: self.key, allowed_values: self.field_ref(owner).describe_allowed_values(), found }.into()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{key}: must be {allowed_values}, not {found}")]
struct RangeError {
    key: &'static str,
    allowed_values: String,
    found: String,
}

impl InputError for RangeError {}
