//! Parsing numbers and words as users type or paste them.

use crate::error::InputError;

/// `text` with typographic dashes, quotes and spaces replaced by their ASCII forms.
pub fn normalise_typography(text: &str) -> String {
    let to_ascii = |symbol| match symbol {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        '\u{2044}' => '/',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    };
    text.chars().map(to_ascii).collect()
}

/// Why a typed number was rejected. The caller adds the text and its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("it is not a number")]
    NotANumber,
    #[error("it is not a whole number")]
    NotWhole,
    #[error("a value cannot be relative to the current one; write the new value without +")]
    LeadingPlus,
    #[error("its separator could mark thousands or decimals; a decimal takes a point, and thousands take nothing")]
    AmbiguousSeparator,
}

impl InputError for NumberError {}

/// Parses a fraction, a decimal number or a percentage as `(numerator, denominator)`.
pub fn parse_fraction(text: &str) -> Result<(f64, f64), NumberError> {
    if let Some(percentage) = text.trim().strip_suffix('%') {
        // Shifting the exponent in the text avoids the rounding of a division: 0.7% is exactly the number 0.007.
        let shifted = format!("{}e-2", parse_decimal(percentage)?);
        return Ok((shifted.parse().map_err(|_| NumberError::NotANumber)?, 1.0));
    }
    match text.split_once('/') {
        Some((numerator, denominator)) => Ok((parse_decimal(numerator)?, parse_decimal(denominator)?)),
        None => Ok((parse_decimal(text)?, 1.0)),
    }
}

/// Parses a decimal number, with a point or an unambiguous decimal comma.
fn parse_decimal(text: &str) -> Result<f64, NumberError> {
    let text = text.trim();
    if text.starts_with('+') {
        Err(NumberError::LeadingPlus)
    } else if has_digit_groups(text, ',') {
        Err(NumberError::AmbiguousSeparator)
    } else {
        remove_digit_groups(text, &[' ', '_']).replace(',', ".").parse().map_err(|_| NumberError::NotANumber)
    }
}

/// Parses a whole number, such as `6`, `6.0`, `1e3` or `1,000`. It may be negative or too large for its setting.
pub fn parse_whole_number(text: &str) -> Result<f64, NumberError> {
    let text = text.trim();
    if has_digit_groups(text, '.') {
        return Err(NumberError::AmbiguousSeparator);
    }
    let value = parse_decimal(&remove_digit_groups(text, &[',']))?;
    if value.fract() == 0.0 { Ok(value) } else { Err(NumberError::NotWhole) }
}

/// Whether `text` is a positive whole number with `separator` between its groups of three digits.
fn has_digit_groups(text: &str, separator: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(separator).is_some_and(|(first, rest)| {
        let is_leading_group = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
        is_leading_group && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
    })
}

fn remove_digit_groups(text: &str, separators: &[char]) -> String {
    match separators.iter().find(|&&separator| has_digit_groups(text, separator)) {
        Some(&separator) => text.replace(separator, ""),
        None => text.to_owned(),
    }
}
