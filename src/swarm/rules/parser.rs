//! Parsing the text of a rule, including typographic variants from pasted text.

use std::str::FromStr;

use itertools::Itertools;

use super::rule::{Action, Gene, Rule};
use crate::error::InputError;

/// Each verb, with its value of [`Action::flies`].
const VERBS: [(&str, bool); 2] = [("fly", true), ("hover", false)];
/// Longer spellings come first.
const ANGLE_UNITS: [&str; 6] = ["degrees", "degree", "deg", "°", "º", "˚"];
/// An error quotes at most this many characters of the rule.
const MAX_EXCERPT_LENGTH: usize = 60;
/// An error quotes at most this many characters of the angle.
const MAX_ANGLE_EXCERPT_LENGTH: usize = 20;

/// The error of parsing a [`Rule`]. Its message quotes the text and names the invalid part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{excerpt:?} is not a rule: {cause}")]
pub struct RuleError {
    excerpt: String,
    cause: RuleSyntaxError,
}

impl InputError for RuleError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum RuleSyntaxError {
    #[error("a rule needs a condition, fly or hover, and an angle, as in \"1#0##### hover 90\"")]
    MissingPart,
    #[error("the action must be fly or hover, not {0:?}")]
    UnknownVerb(String),
    #[error("expected one action, found {0}; give each rule separately")]
    VerbCount(usize),
    /// Separate from `InvalidSymbol`, because the letters O and l resemble digits.
    #[error("a condition is made of 0, 1 and #, not the letter {0:?}")]
    InvalidLetter(char),
    #[error("a condition is made of 0, 1 and #, not {0:?}")]
    InvalidSymbol(char),
    #[error("a condition has one symbol for each of 8 sonars, not {0}")]
    ConditionLength(usize),
    #[error("the angle must be a number of degrees, such as 90 (left) or -45 (right), not {0:?}")]
    AngleNotNumeric(String),
    #[error("the angle must be a whole multiple of 45, not {0}")]
    AngleNotMultiple(String),
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_rule(text).map_err(|cause| RuleError { excerpt: truncate_text(text, MAX_EXCERPT_LENGTH), cause })
    }
}

impl TryFrom<String> for Rule {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        text.parse()
    }
}

fn truncate_text(text: &str, max_character_count: usize) -> String {
    text.chars().take(max_character_count).collect()
}

/// The ASCII form of a typographic or full-width `character`; `None` for an invisible one.
fn normalise_character(character: char) -> Option<char> {
    match character {
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '∗' => Some('*'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFF01 + u32::from('!')),
        _ => Some(character),
    }
}

/// Whether `character` is allowed around a rule and between its parts.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;:\"'`“”„‘’«»→".contains(character)
}

fn parse_rule(text: &str) -> Result<Rule, RuleSyntaxError> {
    let text = text.chars().filter_map(normalise_character).collect::<String>().replace("->", " ").replace("=>", " ");
    let lowercase = text.to_ascii_lowercase();
    let mut verb_matches = Vec::new();
    for (verb, flies) in VERBS {
        verb_matches.extend(lowercase.match_indices(verb).map(|(start, _)| (start..start + verb.len(), flies)));
    }
    let (verb_range, flies) = match &verb_matches[..] {
        [verb_match] => verb_match.clone(),
        [] => {
            return Err(match text.split_whitespace().collect_vec()[..] {
                [_, verb, _] => RuleSyntaxError::UnknownVerb(verb.to_owned()),
                _ => RuleSyntaxError::MissingPart,
            });
        }
        _ => return Err(RuleSyntaxError::VerbCount(verb_matches.len())),
    };
    let condition = text[..verb_range.start].trim_matches(is_separator);
    let angle = lowercase[verb_range.end..].trim_matches(is_separator);
    if condition.is_empty() || angle.is_empty() {
        return Err(RuleSyntaxError::MissingPart);
    }
    Ok(Rule::new(parse_condition(condition)?, Action { turn: parse_turn(angle)?, flies }))
}

fn parse_condition(text: &str) -> Result<[Gene; Rule::SONARS], RuleSyntaxError> {
    let mut genes = Vec::with_capacity(Rule::SONARS);
    for symbol in text.chars().filter(|&symbol| !is_separator(symbol)) {
        genes.push(match symbol {
            '0' => Gene::Clear,
            '1' => Gene::Blocked,
            '#' | '*' => Gene::Wildcard,
            _ if symbol.is_alphabetic() => return Err(RuleSyntaxError::InvalidLetter(symbol)),
            _ => return Err(RuleSyntaxError::InvalidSymbol(symbol)),
        });
    }
    <[Gene; Rule::SONARS]>::try_from(genes).map_err(|genes| RuleSyntaxError::ConditionLength(genes.len()))
}

/// Converts an angle in degrees to eighths of a circle, from 0 to 7.
fn parse_turn(text: &str) -> Result<u8, RuleSyntaxError> {
    let number = ANGLE_UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim_end();
    let magnitude = number.strip_prefix(['-', '+']).unwrap_or(number).trim_start();
    let (integer_part, fraction_part) = magnitude.split_once(['.', ',']).unwrap_or((magnitude, ""));
    if integer_part.is_empty() || !integer_part.chars().chain(fraction_part.chars()).all(|digit| digit.is_ascii_digit())
    {
        return Err(RuleSyntaxError::AngleNotNumeric(truncate_text(text, MAX_ANGLE_EXCERPT_LENGTH)));
    }
    // Reducing after each digit accepts any number of digits without overflow.
    let degrees = integer_part.bytes().fold(0, |degrees, digit| (degrees * 10 + i32::from(digit - b'0')) % 360);
    if degrees % 45 != 0 || fraction_part.chars().any(|digit| digit != '0') {
        return Err(RuleSyntaxError::AngleNotMultiple(truncate_text(number, MAX_ANGLE_EXCERPT_LENGTH)));
    }
    let signed_degrees = if number.starts_with('-') { -degrees } else { degrees };
    Ok((signed_degrees / 45).rem_euclid(8) as u8)
}
