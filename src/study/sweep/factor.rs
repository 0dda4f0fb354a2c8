//! One setting that an experiment varies.

use std::collections::HashSet;

use itertools::Itertools;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize};

use super::grid::MAX_POINT_COUNT;
use crate::{
    error::InputError,
    parameter::{Fraction, normalise_number, parse_plain_number},
    study::setup::{Duplicate, ParameterDescriptor},
};

const COMMA_ADVICE: &str = "commas separate values, so a number cannot contain one: write 0.5 or 1000";
/// The minimum number of significant digits to which a range's value is rounded.
const MIN_DIGIT_COUNT: usize = 4;
/// A range's value that has at most this many significant digits is not rounded.
const EXACT_DIGIT_COUNT: usize = 8;
/// A relative difference up to this size is attributed to floating-point rounding.
const ROUNDING_TOLERANCE: f64 = 1e-13;

/// An invalid factor. The caller adds its key.
#[derive(Debug, thiserror::Error)]
pub(super) enum FactorError {
    #[error("expected values or a range, found neither")]
    NoValues,
    #[error("steps must be from 2 to {MAX_POINT_COUNT}, not {0}")]
    ValueCount(u32),
    #[error("both ends of a log range must be above 0, not {from} and {to}")]
    NonPositiveLogRange { from: Fraction, to: Fraction },
    #[error("the ends of the range must be whole numbers, not {0}")]
    FractionalEnd(Fraction),
    #[error("{0} has a leading zero; {COMMA_ADVICE}")]
    LeadingZero(String),
    #[error("{0}; {COMMA_ADVICE}")]
    DuplicateNumber(Duplicate),
    #[error("{0}; remove one")]
    DuplicateValue(Duplicate),
    #[error("{0} would be read as two values; {COMMA_ADVICE}, or put a space after every comma")]
    CommaInNumber(String),
}

impl InputError for FactorError {}

/// A value as `--set` takes it. In a file it needs quotes only where RON does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct FactorValue(pub String);

impl<'de> Deserialize<'de> for FactorValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?.trim_boxed();
        Ok(Self(raw.into_rust().unwrap_or_else(|_| raw.get_ron().to_owned())))
    }
}

fn round_to_digits(value: f64, digit_count: usize) -> f64 {
    format!("{value:.*e}", digit_count - 1).parse().unwrap_or(value)
}

/// Evenly spaced numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Span")]
pub struct ValueRange {
    /// The first value.
    pub from: Fraction,
    /// The last value.
    pub to: Fraction,
    /// The number of values, including both ends. In a file this is `steps`.
    #[serde(rename = "steps")]
    pub value_count: u32,
    /// Whether consecutive values have a constant ratio instead of a constant difference. In a file this is `log`.
    #[serde(default, rename = "log")]
    pub is_logarithmic: bool,
}

impl ValueRange {
    fn check_bounds(&self) -> Result<(), FactorError> {
        if !(2..=MAX_POINT_COUNT).contains(&(self.value_count as usize)) {
            return Err(FactorError::ValueCount(self.value_count));
        }
        if self.is_logarithmic && self.from.value().min(self.to.value()) <= 0.0 {
            return Err(FactorError::NonPositiveLogRange { from: self.from, to: self.to });
        }
        Ok(())
    }

    fn compute_value(&self, index: u32) -> f64 {
        let (from, to) = (self.from.value(), self.to.value());
        let fraction = f64::from(index) / f64::from(self.value_count - 1);
        if self.is_logarithmic { from * libm::pow(to / from, fraction) } else { from + (to - from) * fraction }
    }

    /// The value at `index` as text. The ends and short decimals are exact. Other values are rounded, by at most 1% of
    /// the gap to a neighbour.
    fn format_value(&self, index: u32) -> String {
        let value = self.compute_value(index);
        let gap = (value - self.compute_value(index.checked_sub(1).unwrap_or(1))).abs();
        let round_within = |max_error: f64, max_digit_count: usize| {
            let mut candidates = (MIN_DIGIT_COUNT..=max_digit_count).map(|count| round_to_digits(value, count));
            candidates.find(|rounded| (rounded - value).abs() <= max_error)
        };
        match round_within(ROUNDING_TOLERANCE * value.abs(), EXACT_DIGIT_COUNT) {
            Some(exact) => exact.to_string(),
            None if index == 0 => self.from.to_string(),
            None if index == self.value_count - 1 => self.to.to_string(),
            None => round_within(gap / 100.0, f64::DIGITS as usize).unwrap_or(value).to_string(),
        }
    }

    /// The value at `index` as release 0.1.0 wrote it, always rounded to [`MIN_DIGIT_COUNT`] digits.
    fn format_first_release_value(&self, index: u32) -> String {
        round_to_digits(self.compute_value(index), MIN_DIGIT_COUNT).to_string()
    }
}

/// A key with the values that it takes: those that are listed, followed by those of its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Factor {
    /// The key, as for `--set`.
    pub key: String,
    /// The listed values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<FactorValue>,
    /// Further values, for a numeric key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<ValueRange>,
}

impl Factor {
    /// A factor in which `key` takes the listed `values`.
    pub fn new(key: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| FactorValue(value.to_string())).collect();
        Self { key: key.to_owned(), values, range: None }
    }

    /// The listed values as they were typed, without surrounding whitespace.
    pub(super) fn iter_typed_values(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| value.0.trim())
    }

    fn simplify_listed_values(&self, descriptor: &ParameterDescriptor) -> Vec<String> {
        self.iter_typed_values().unique().map(|text| descriptor.simplify_value(text)).collect()
    }

    /// The values of its range, as `format_real` writes them unless the key takes whole numbers. Fails if the range is
    /// invalid, or if the factor has no values at all.
    fn format_range_values(
        &self,
        descriptor: &ParameterDescriptor,
        format_real: fn(&ValueRange, u32) -> String,
    ) -> Result<Vec<String>, FactorError> {
        let Some(range) = &self.range else {
            return if self.values.is_empty() { Err(FactorError::NoValues) } else { Ok(Vec::new()) };
        };
        range.check_bounds()?;
        let format_value = |index| {
            if descriptor.is_whole_number {
                range.compute_value(index).round().to_string()
            } else {
                format_real(range, index)
            }
        };
        Ok((0..range.value_count).map(format_value).collect())
    }

    /// All its values, in the order of the file. A value of the range that equals an earlier value is omitted.
    pub(super) fn expand_values(&self, descriptor: &ParameterDescriptor) -> Result<Vec<String>, FactorError> {
        let mut values = self.simplify_listed_values(descriptor);
        let mut seen: HashSet<_> = values.iter().map(|text| normalise_number(text)).collect();
        for text in self.format_range_values(descriptor, ValueRange::format_value)? {
            if seen.insert(normalise_number(&text)) {
                values.push(text);
            }
        }
        Ok(values)
    }

    /// The factor with the values that release 0.1.0 gave its range.
    pub(super) fn with_first_release_values(&self, descriptor: &ParameterDescriptor) -> Result<Self, FactorError> {
        let range_values = self.format_range_values(descriptor, ValueRange::format_first_release_value)?;
        let values = self.simplify_listed_values(descriptor).into_iter().chain(range_values).unique().collect_vec();
        if self.range.is_none() || values == self.expand_values(descriptor)? {
            return Ok(self.clone());
        }
        Ok(Self::new(&self.key, values))
    }

    /// Rejects a value that was probably mistyped, and a value that is listed twice in any spelling.
    pub(super) fn check_values(&self, descriptor: &ParameterDescriptor) -> Result<(), FactorError> {
        let has_leading_zero = |text: &&str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if !descriptor.is_base
            && let Some(text) = self.iter_typed_values().find(has_leading_zero)
        {
            return Err(FactorError::LeadingZero(text.to_owned()));
        }
        if let Some(duplicate) = Duplicate::find_in(self.iter_typed_values(), |text| descriptor.normalise_value(text)) {
            return Err(match parse_plain_number(&duplicate.first) {
                Some(_) => FactorError::DuplicateNumber(duplicate),
                None => FactorError::DuplicateValue(duplicate),
            });
        }
        if descriptor.is_whole_number
            && let Some(range) = self.range
            && let Some(end) = [range.from, range.to].into_iter().find(|end| end.value().fract() != 0.0)
        {
            return Err(FactorError::FractionalEnd(end));
        }
        Ok(())
    }
}

/// Rejects a `list_text` such as `[1,5, 2,25]`, whose spacing shows that some commas were meant as part of a number.
pub(super) fn check_comma_spacing(list_text: &str, descriptor: &ParameterDescriptor) -> Result<(), FactorError> {
    // A group is a run of text between spaces, such as `1,5`.
    let groups = list_text.split(['[', ']']).flat_map(str::split_whitespace).map(|group| group.trim_matches(','));
    let groups = groups.filter(|group| !group.is_empty()).collect_vec();
    let is_flat_numeric_list = list_text.matches('[').count() == 1
        && groups.iter().flat_map(|group| group.split(',')).all(|text| text.parse::<f64>().is_ok());
    if !is_flat_numeric_list || groups.len() < 2 {
        return Ok(());
    }
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    for group in groups {
        // In a whole number, a comma can only be a thousands separator.
        if let Some((before, after)) = group.split_once(',')
            && is_digits(before)
            && is_digits(after)
            && (!descriptor.is_whole_number || after.len() == 3)
        {
            return Err(FactorError::CommaInNumber(group.to_owned()));
        }
    }
    Ok(())
}
