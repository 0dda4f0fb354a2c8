//! A classifier's ternary condition, and its text form.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, error::InputError};

/// The sensed situation σ. Bit i is compared with symbol i of a condition, counted from the left.
pub type Input = u128;

/// A string over 0, 1 and the wildcard `#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Condition {
    /// Has a bit set for each symbol that is not `#`.
    pub(super) care_mask: Input,
    /// The required input bits within `care_mask`, and 0 outside it.
    pub(super) value: Input,
    bit_count: u8,
}

#[derive(Debug, thiserror::Error)]
enum ConditionError {
    #[error("a condition has at most {} symbols, not {symbol_count}", Input::BITS)]
    TooLong { symbol_count: usize },
    #[error("a condition consists of the symbols 0, 1 and #, not {symbol:?}")]
    InvalidSymbol { symbol: char },
}

impl InputError for ConditionError {}

impl Condition {
    /// A condition of `bit_count` symbols: the bit of `input` where `care_mask` is set, and `#` elsewhere.
    pub fn new(input: Input, care_mask: Input, bit_count: usize) -> Self {
        let care_mask = care_mask & Input::MAX.unbounded_shr(Input::BITS - bit_count as u32);
        Self { care_mask, value: input & care_mask, bit_count: bit_count as u8 }
    }

    /// The number of symbols.
    pub fn bits(&self) -> usize {
        self.bit_count.into()
    }

    /// Whether the condition matches `input` in the bits that are set in `mask`.
    pub fn matches_within(&self, input: Input, mask: Input) -> bool {
        (input ^ self.value) & self.care_mask & mask == 0
    }

    /// Whether the condition matches `input` (DOES MATCH).
    pub fn matches(&self, input: Input) -> bool {
        self.matches_within(input, Input::MAX)
    }

    /// Whether the condition matches every input that `other` matches: it IS MORE GENERAL, or equal.
    pub fn covers(&self, other: &Self) -> bool {
        self.care_mask & !other.care_mask == 0 && self.matches(other.value)
    }

    /// The number of symbols that are not `#`.
    pub fn specificity(&self) -> u32 {
        self.care_mask.count_ones()
    }

    fn get_symbol(&self, bit_index: u8) -> char {
        match (self.care_mask >> bit_index & 1, self.value >> bit_index & 1) {
            (0, _) => '#',
            (_, 0) => '0',
            _ => '1',
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&(0..self.bit_count).map(|bit_index| self.get_symbol(bit_index)).collect::<String>())
    }
}

impl FromStr for Condition {
    type Err = Error;

    /// Parses up to 128 of the symbols 0, 1 and `#`. `*` is read as `#`.
    fn from_str(text: &str) -> crate::Result<Self> {
        let symbols = text.trim();
        let symbol_count = symbols.chars().count();
        if symbol_count > Input::BITS as usize {
            return Err(ConditionError::TooLong { symbol_count }.into());
        }
        let (mut value, mut care_mask): (Input, Input) = (0, 0);
        for (bit_index, symbol) in symbols.chars().enumerate() {
            match symbol {
                '0' | '1' => {
                    care_mask |= 1 << bit_index;
                    value |= Input::from(symbol == '1') << bit_index;
                }
                '#' | '*' => {}
                _ => return Err(ConditionError::InvalidSymbol { symbol }.into()),
            }
        }
        Ok(Self::new(value, care_mask, symbol_count))
    }
}

impl TryFrom<String> for Condition {
    type Error = Error;

    fn try_from(text: String) -> crate::Result<Self> {
        text.parse()
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        condition.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn condition_text_starts_at_the_lowest_bit() {
        let condition: Condition = " 1#0* ".parse().unwrap();
        assert_eq!(condition, Condition::new(0b0001, 0b0101, 4));
        assert_eq!(condition.to_string(), "1#0#");
    }

    #[test]
    fn condition_parse_error_names_the_symbol_or_length() {
        let get_message = |text: &str| text.parse::<Condition>().unwrap_err().to_string();
        assert!(get_message("01x").ends_with("not 'x'"));
        assert!(get_message(&"1".repeat(129)).ends_with("not 129"));
        assert_eq!("1".repeat(128).parse::<Condition>().unwrap().specificity(), 128);
    }
}
