//! A setting that divides a quantity into ranges.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, error::InputError};

/// Strictly increasing boundaries that divide a quantity into ranges. Each boundary is the first value of a range.
/// Build it with `try_from` a `Vec` or with `parse`, and read it as a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<u32>", try_from = "Vec<u32>")]
pub struct Splits {
    boundaries: [u32; Self::MAX_LEN],
    len: usize,
}

#[derive(Debug, thiserror::Error)]
enum SplitsError {
    #[error("expected at most {} rising numbers, found {boundaries:?}", Splits::MAX_LEN)]
    InvalidBoundaries { boundaries: Vec<u32> },
    #[error("{word} is not a whole number from 0")]
    InvalidNumber { word: String },
}

impl InputError for SplitsError {}

impl Splits {
    /// The maximum number of boundaries.
    pub const MAX_LEN: usize = 16;

    /// The index of the range that contains `value`. Range 0 is below the first boundary.
    pub fn find_range_index(&self, value: u32) -> usize {
        self.iter().filter(|&&boundary| value >= boundary).count()
    }
}

impl Deref for Splits {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.boundaries[..self.len]
    }
}

impl TryFrom<Vec<u32>> for Splits {
    type Error = Error;

    fn try_from(boundaries: Vec<u32>) -> crate::Result<Self> {
        if boundaries.len() > Self::MAX_LEN || !boundaries.is_sorted_by(|left, right| left < right) {
            return Err(SplitsError::InvalidBoundaries { boundaries }.into());
        }
        let mut splits = Self { len: boundaries.len(), ..Self::default() };
        splits.boundaries[..boundaries.len()].copy_from_slice(&boundaries);
        Ok(splits)
    }
}

impl From<Splits> for Vec<u32> {
    fn from(splits: Splits) -> Self {
        splits.to_vec()
    }
}

impl FromStr for Splits {
    type Err = Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        let mut boundaries: Vec<u32> = Vec::new();
        for word in text.split(['[', ']', ',', ';', ' ']).filter(|word| !word.is_empty()) {
            boundaries.push(word.parse().map_err(|_| SplitsError::InvalidNumber { word: word.to_owned() })?);
        }
        boundaries.try_into()
    }
}

impl fmt::Display for Splits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", &self[..])
    }
}
