//! Dividing a sweep's runs among processes.

use std::str::FromStr;

use crate::{Error, Result, error::InputError};

#[derive(Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, as in 2/8, found {0:?}")]
struct ParseShardError(String);

impl InputError for ParseShardError {}

/// One of several equal parts of a sweep. It parses from text such as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0 to `count - 1`.
    index: usize,
    count: usize,
}

impl Shard {
    /// The whole sweep.
    pub const ALL: Self = Self { index: 0, count: 1 };

    /// Whether it includes the run of `point`, out of `point_count`, with the seed at `seed_index`.
    pub(super) fn contains_run(self, seed_index: usize, point: usize, point_count: usize) -> bool {
        // The assignment rotates with each seed. Otherwise one shard could get only the slow points.
        let stride = if point_count.is_multiple_of(self.count) { 1 } else { point_count };
        (seed_index * stride + point) % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((number, count)) = text.split_once('/')
            && let (Ok(number), Ok(count)) = (number.trim().parse::<usize>(), count.trim().parse())
            && (1..=count).contains(&number)
        {
            Ok(Self { index: number - 1, count })
        } else {
            Err(ParseShardError(text.to_owned()).into())
        }
    }
}
