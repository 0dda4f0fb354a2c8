//! A number that keeps its numerator and denominator.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Error,
    error::InputError,
    files::{NumberError, normalise_typography, parse_fraction},
};

/// A value such as `1/2400` or `0.001`, which prints as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    numerator: f64,
    denominator: f64,
}

#[derive(Debug, thiserror::Error)]
enum FractionError {
    #[error("{text:?} is neither a fraction such as 1/2400 nor a number such as 0.001")]
    NotANumber { text: String },
    #[error("cannot read {text:?}: {cause}")]
    Malformed { text: String, cause: NumberError },
}

impl InputError for FractionError {}

impl Fraction {
    /// `numerator / denominator`.
    pub const fn new(numerator: f64, denominator: f64) -> Self {
        Self { numerator, denominator }
    }

    /// Parses a fraction, a decimal number or a percentage. `text` has been through `normalise_typography`.
    pub(super) fn parse_normalised(text: &str) -> Result<Self, NumberError> {
        let (numerator, denominator) = parse_fraction(text)?;
        Ok(Self::new(numerator, denominator))
    }

    /// The fraction as one number.
    pub fn value(self) -> f64 {
        self.numerator / self.denominator
    }
}

impl From<f64> for Fraction {
    fn from(value: f64) -> Self {
        Self::new(value, 1.0)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator == 1.0 {
            self.numerator.fmt(f)
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}

impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Self::parse_normalised(&normalise_typography(text)) {
            Ok(fraction) => Ok(fraction),
            Err(NumberError::NotANumber) => Err(FractionError::NotANumber { text: text.to_owned() }.into()),
            Err(cause) => Err(FractionError::Malformed { text: text.to_owned(), cause }.into()),
        }
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a fraction in quotes, such as \"1/2400\", or a number")]
        enum SerializedFraction {
            Number(f64),
            Text(String),
        }
        match SerializedFraction::deserialize(deserializer)? {
            SerializedFraction::Number(value) => Ok(value.into()),
            SerializedFraction::Text(text) => text.parse().map_err(de::Error::custom),
        }
    }
}
