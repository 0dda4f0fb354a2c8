//! Converts the RON parser's errors to messages that name the likely mistake.

use ron::{
    Error as RonError,
    error::{Position, SpannedError},
};
use strum::VariantArray;

use super::{FileKind, format_suggestion};
use crate::error::InputError;

const EXCERPT_LENGTH: usize = 100;
/// The minimum number of characters after the error's column that an excerpt includes.
const EXCERPT_TAIL_LENGTH: usize = 20;
/// How many lines after a foreign comment are searched for a first word.
const MAX_SEARCHED_LINE_COUNT: usize = 100;
const TYPOGRAPHIC_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];
const FIRST_WORD_HINT: &str = "ours begin with a word such as Swarm(, Rules(, Run(, City( or Experiment(";

/// RON text that cannot be deserialised.
#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    #[error("line {line}, column {column}: {cause}{}{excerpt}", if excerpt.is_empty() { "" } else { "\n    " })]
    InFile { line: usize, column: usize, cause: String, excerpt: String },
    /// In a single typed value, which needs no position.
    #[error("{cause}")]
    InValue { cause: String },
}

impl InputError for SyntaxError {}

impl SyntaxError {
    /// From the parser's `error` for the whole file `text`.
    pub fn from_file_error(error: &SpannedError, text: &str) -> Self {
        let Position { line, col: column } = error.span.end;
        let excerpt_start = column.saturating_sub(EXCERPT_LENGTH - EXCERPT_TAIL_LENGTH);
        let excerpt: String = get_error_line(error, text).chars().skip(excerpt_start).take(EXCERPT_LENGTH).collect();
        let excerpt = excerpt.trim().replace(char::is_control, " ");
        Self::InFile { line, column, cause: describe_cause(error, text), excerpt }
    }

    /// From the parser's `error` for the single value `text`.
    pub fn from_value_error(error: &SpannedError, text: &str) -> Self {
        Self::InValue { cause: describe_cause(error, text) }
    }
}

fn get_error_line<'a>(error: &SpannedError, text: &'a str) -> &'a str {
    text.lines().nth(error.span.end.line.saturating_sub(1)).unwrap_or_default()
}

/// The cause of a parser error in `text`, without its position.
fn describe_cause(error: &SpannedError, text: &str) -> String {
    let Position { line, col: column } = error.span.end;
    let line_text = get_error_line(error, text);
    let next_symbol = line_text.chars().nth(column.saturating_sub(1));
    let nearby_symbols: String = line_text.chars().skip(column.saturating_sub(3)).take(3).collect();
    let is_at = |symbols: &[char]| next_symbol.is_some_and(|symbol| symbols.contains(&symbol));
    match &error.code {
        RonError::NoSuchStructField { expected, found, .. } if found == "step" && expected.contains(&"steps") => {
            "there is no key \"step\" here; a range takes steps, the number of values with both ends, and not an \
             increment: (from: 10, to: 50, steps: 5) gives 10, 20, 30, 40, 50"
                .to_owned()
        }
        RonError::NoSuchStructField { expected, found, .. } => {
            format!("there is no key {found:?} here; {}", format_suggestion(found, expected))
        }
        _ if is_truncated(text) && line >= text.trim_end().lines().count() => {
            "the text ends too early; it is truncated or lacks a closing bracket".to_owned()
        }
        RonError::NoSuchEnumVariant { expected, found, .. } => {
            format!("{found:?} is not a choice here; {}", format_suggestion(found, expected))
        }
        RonError::Message(message) => message.clone(),
        _ if nearby_symbols.contains(TYPOGRAPHIC_QUOTES) => {
            "use straight double quotes (\"), not curly ones".to_owned()
        }
        _ if is_at(&['#']) => "comments begin with //, not #".to_owned(),
        _ if is_at(&['\'']) || error.code == RonError::ExpectedChar => {
            "text goes in double quotes (\"), not single ones".to_owned()
        }
        _ if is_at(&['−', '–', '—']) => "use the plain minus sign (-), not a typographic dash".to_owned(),
        _ if is_at(&['=']) => "a key is followed by a colon, as in count: 12".to_owned(),
        _ if is_at(&['%']) => "write a percentage as a fraction of 1, as in 0.5".to_owned(),
        _ if is_at(&['{']) => "a group of keys goes in round brackets, not braces".to_owned(),
        RonError::InvalidEscape(_) => {
            "a backslash in quotes starts an escape; write a path with / or with \\\\ between its parts".to_owned()
        }
        RonError::UnexpectedChar(_) if nearby_symbols.contains('/') => {
            "a fraction goes in quotes, as in \"1/2400\"".to_owned()
        }
        RonError::ExpectedComma if is_at(&['/']) => "a fraction goes in quotes, as in \"1/2400\"".to_owned(),
        RonError::SuggestRawIdentifier(word) if word.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
            "a comma separates values; a decimal takes a point, as in 2.5, and thousands take nothing".to_owned()
        }
        RonError::SuggestRawIdentifier(word) if word.contains('.') => {
            let closing_brackets = ")".repeat(word.matches('.').count());
            format!("a file nests a dotted key; write {}: …{closing_brackets}", word.replace('.', ": ("))
        }
        RonError::SuggestRawIdentifier(word) => {
            format!("{word:?} is not a name here; names have no hyphens, and other text goes in quotes")
        }
        RonError::ExpectedComma if is_at(&['.']) => "expected a whole number, without a point".to_owned(),
        RonError::ExpectedComma => "expected a comma before this".to_owned(),
        RonError::ExpectedFloat => "expected a number".to_owned(),
        RonError::ExpectedInteger => "expected a whole number".to_owned(),
        RonError::ExpectedArray => "expected a list in square brackets".to_owned(),
        RonError::IntegerOutOfBounds => "this number is negative or far too large".to_owned(),
        RonError::ExceededRecursionLimit => "too many brackets are open here".to_owned(),
        other => other.to_string(),
    }
}

/// Whether `text`, without its line comments, opens more round brackets than it closes.
fn is_truncated(text: &str) -> bool {
    let count_in_code = |bracket: char| -> usize {
        text.lines().map(|line| line.split("//").next().unwrap_or_default().matches(bracket).count()).sum()
    };
    count_in_code('(') > count_in_code(')')
}

/// A text does not begin with the first word of any [`FileKind`].
#[derive(Debug, thiserror::Error)]
pub enum FirstWordError {
    #[error("the file is empty; {FIRST_WORD_HINT}")]
    EmptyFile,
    #[error("line {line_number}: comments begin with //, not {comment_marker}")]
    ForeignComment { line_number: usize, comment_marker: char },
    #[error("line {line_number}: the first word names the kind of file; did you mean {nearest_word}(?")]
    Misspelt { line_number: usize, nearest_word: &'static str },
    #[error("this is not a ruleswarm file; {FIRST_WORD_HINT}")]
    ForeignFile,
}

impl InputError for FirstWordError {}

/// Finds the likely reason why `text` has no valid first word.
pub fn diagnose_first_word(text: &str) -> FirstWordError {
    let is_code = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with("//");
    let mut code_lines = (1..).zip(text.lines().map(str::trim)).filter(is_code);
    let Some((line_number, line)) = code_lines.next() else { return FirstWordError::EmptyFile };
    if let Some(comment_marker @ ('#' | ';' | '%')) = line.chars().next()
        && code_lines.take(MAX_SEARCHED_LINE_COUNT).any(|(_, line)| find_similar_first_word(line).is_some())
    {
        return FirstWordError::ForeignComment { line_number, comment_marker };
    }
    match find_similar_first_word(line) {
        Some(nearest_word) => FirstWordError::Misspelt { line_number, nearest_word },
        None => FirstWordError::ForeignFile,
    }
}

/// The first word that is within one edit of the start of `line`, ignoring case.
fn find_similar_first_word(line: &str) -> Option<&'static str> {
    let typed_word = line.split('(').next()?.trim().to_lowercase();
    let mut first_words = FileKind::VARIANTS.iter().map(|kind| kind.first_word());
    first_words.find(|word| strsim::osa_distance(&word.to_lowercase(), &typed_word) <= 1)
}
