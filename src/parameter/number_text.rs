//! The canonical spelling of numbers in setting values and CSV cells.

/// Parses `text` as a decimal, or as a ratio of two decimals. Returns `None` unless the result is finite.
pub fn parse_plain_number(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let number = numerator.trim().parse::<f64>().ok()? / denominator.trim().parse::<f64>().ok()?;
    // Adding zero drops the sign of -0.
    number.is_finite().then_some(number + 0.0)
}

/// Returns `text` in its shortest decimal form if it is a number, and unchanged otherwise. Equal numbers then compare
/// equal as text, and no spreadsheet reads `1/2400` as a date.
pub fn normalise_number(text: &str) -> String {
    parse_plain_number(text).map_or_else(|| text.to_owned(), |number| number.to_string())
}
