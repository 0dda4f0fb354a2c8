//! Typed access to the struct field that stores a setting.

use std::{fmt, ops::RangeInclusive};

use itertools::Itertools;

use super::{AnyList, ChoiceValue, Fraction, Splits};
use crate::{
    Error,
    files::{NumberError, parse_whole_number},
};

/// A setting whose range ends above this is a length, a speed or a count, of which a percentage has no meaning.
const MAX_RATIO: f64 = 2.0;

/// The functions that reach one field of a `T`. The `field!` macro builds them.
pub(crate) struct Accessors<T> {
    pub(crate) read: fn(&T) -> FieldRef<'_>,
    pub(crate) write: fn(&mut T) -> FieldMut<'_>,
    /// Whether two owners have equal values in the field.
    pub(crate) is_equal: fn(&T, &T) -> bool,
}

/// Builds the [`Accessors`] of a field from a variant of [`FieldRef`], the field's path and, for a number, its range:
/// `field!(Real(arena.width, 1.0..=10_000.0))`.
///
/// With `AsRef =>` before the path, the field belongs to the struct that the owner's `AsRef` and `AsMut` return.
macro_rules! field {
    ($variant:ident(AsRef => $($path:ident).+ $(, $range:expr)?)) => {
        $crate::parameter::Accessors {
            read: |owner| $crate::parameter::FieldRef::$variant(&owner.as_ref().$($path).+ $(, $range)?),
            write: |owner| $crate::parameter::FieldMut::$variant(&mut owner.as_mut().$($path).+ $(, $range)?),
            is_equal: |left, right| left.as_ref().$($path).+ == right.as_ref().$($path).+,
        }
    };
    ($variant:ident($($path:ident).+ $(, $range:expr)?)) => {
        $crate::parameter::Accessors {
            read: |owner| $crate::parameter::FieldRef::$variant(&owner.$($path).+ $(, $range)?),
            write: |owner| $crate::parameter::FieldMut::$variant(&mut owner.$($path).+ $(, $range)?),
            is_equal: |left, right| left.$($path).+ == right.$($path).+,
        }
    };
}
pub(crate) use field;

/// A shared reference to a setting's value, with the range that it allows.
pub(crate) enum FieldRef<'a> {
    Count(&'a u32, RangeInclusive<u32>),
    /// With `None`, the program chooses the value.
    OptionalCount(&'a Option<u32>, RangeInclusive<u32>),
    Real(&'a f64, RangeInclusive<f64>),
    /// From 0 to 1.
    Fraction(&'a Fraction),
    Splits(&'a Splits),
    Choice(&'a dyn ChoiceValue),
    List(&'a dyn AnyList),
}

impl FieldRef<'_> {
    /// The allowed values, as a phrase that completes "must be".
    pub fn describe_allowed_values(&self) -> String {
        match self {
            Self::Count(_, range) => format!("a whole number from {} to {}", range.start(), range.end()),
            Self::OptionalCount(_, range) => {
                format!("None or a whole number from {} to {}", range.start(), range.end())
            }
            Self::Real(_, range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Fraction(_) => "a fraction or a number from 0 to 1".to_owned(),
            Self::Splits(_) => format!("up to {} rising whole numbers", Splits::MAX_LEN),
            Self::Choice(choice) => choice.alternatives().iter().map(|alternative| alternative.name).join(" or "),
            Self::List(list) => list.describe_allowed_values(),
        }
    }

    pub(super) fn is_in_range(&self) -> bool {
        match self {
            Self::Count(value, range) => range.contains(*value),
            Self::OptionalCount(value, range) => value.is_none_or(|value| range.contains(&value)),
            Self::Real(value, range) => range.contains(*value),
            Self::Fraction(fraction) => (0.0..=1.0).contains(&fraction.value()),
            // These types cannot hold an invalid value.
            Self::Splits(_) | Self::Choice(_) | Self::List(_) => true,
        }
    }
}

impl fmt::Display for FieldRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(value, _) => value.fmt(f),
            Self::OptionalCount(Some(value), _) => value.fmt(f),
            Self::OptionalCount(None, _) => f.write_str("None"),
            Self::Real(value, _) => value.fmt(f),
            Self::Fraction(fraction) => fraction.fmt(f),
            Self::Splits(splits) => splits.fmt(f),
            Self::Choice(choice) => choice.alternatives()[choice.index()].name.fmt(f),
            Self::List(list) => write!(f, "[{}]", list.format_items().join(", ")),
        }
    }
}

/// The mutable counterpart of [`FieldRef`].
pub(crate) enum FieldMut<'a> {
    Count(&'a mut u32, RangeInclusive<u32>),
    OptionalCount(
        &'a mut Option<u32>,
        #[expect(dead_code, reason = "`field!` passes every range")] RangeInclusive<u32>,
    ),
    Real(&'a mut f64, RangeInclusive<f64>),
    Fraction(&'a mut Fraction),
    Splits(&'a mut Splits),
    Choice(&'a mut dyn ChoiceValue),
    List(&'a mut dyn AnyList),
}

impl FieldMut<'_> {
    /// Parses `text`, which has no quotes or unit, and stores the value. The caller checks the range.
    pub(super) fn assign_text(self, text: &str) -> Result<(), AssignmentError> {
        match self {
            Self::Count(value, _) => *value = parse_count(text)?,
            Self::OptionalCount(value, _) if text.eq_ignore_ascii_case("None") => *value = None,
            Self::OptionalCount(value, _) => *value = Some(parse_count(text)?),
            Self::Real(_, range) if text.ends_with('%') && *range.end() > MAX_RATIO => {
                return Err(AssignmentError::NotAllowed);
            }
            Self::Real(value, _) => *value = Fraction::parse_normalised(text)?.value(),
            Self::Fraction(fraction) => *fraction = Fraction::parse_normalised(text)?,
            Self::Splits(splits) => *splits = text.parse().map_err(AssignmentError::Malformed)?,
            Self::Choice(choice) => {
                let name = text.replace(['-', '_', ' '], "");
                let index =
                    choice.alternatives().iter().position(|alternative| alternative.name.eq_ignore_ascii_case(&name));
                choice.select_index(index.ok_or(AssignmentError::NotAllowed)?);
            }
            Self::List(list) => list.assign_text(text).map_err(AssignmentError::Malformed)?,
        }
        Ok(())
    }
}

fn parse_count(text: &str) -> Result<u32, AssignmentError> {
    let value = parse_whole_number(text)?;
    if (0.0..=u32::MAX.into()).contains(&value) { Ok(value as u32) } else { Err(AssignmentError::NotAllowed) }
}

/// Why [`FieldMut::assign_text`] rejected a text.
pub(super) enum AssignmentError {
    /// The text is none of the allowed values, so the message lists those.
    NotAllowed,
    /// The text has a syntax error, with a message of its own.
    Malformed(Error),
}

impl From<NumberError> for AssignmentError {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::NotANumber | NumberError::NotWhole => Self::NotAllowed,
            NumberError::LeadingPlus | NumberError::AmbiguousSeparator => Self::Malformed(error.into()),
        }
    }
}
