//! Reads the files of a map, with a limit on their size.

use std::{fs::File, io::Read, path::Path};

use crate::{
    Error, Result,
    error::InputError,
    files::{create_read_error, decode_text, record_input},
};

const MAX_FILE_BYTES: u64 = 200 << 20;

#[derive(Debug, thiserror::Error)]
#[error("a map's file may be at most {} MB, not {} MB", MAX_FILE_BYTES >> 20, .byte_count.div_ceil(1 << 20))]
struct FileTooLargeError {
    byte_count: u64,
}

impl InputError for FileTooLargeError {}

/// Whether `path` has `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Applies `parse` to the bytes of the file at `path`, and prefixes any error with `path`.
pub fn parse_binary_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read_bytes(path).and_then(|bytes| parse(&bytes)).map_err(|error| error.at(path.display()))
}

/// As [`parse_binary_file`], with the bytes decoded as text.
pub fn parse_text_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse_binary_file(path, |bytes| parse(&decode_text(bytes)))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(create_read_error)?;
    let byte_count = file.metadata().map_err(create_read_error)?.len();
    if byte_count > MAX_FILE_BYTES {
        return Err(FileTooLargeError { byte_count }.into());
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(create_read_error)?;
    record_input(path);
    Ok(bytes)
}

/// A line of a text file, without its comment and surrounding whitespace.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    /// Counted from 1.
    number: usize,
    pub text: &'a str,
}

impl TextLine<'_> {
    /// Prefixes `error` with the line number.
    pub fn locate_error(self, error: impl Into<Error>) -> Error {
        error.into().at(format!("line {}", self.number))
    }
}

/// Iterates over the lines of `text` that are not blank. `#` starts a comment.
pub fn iter_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let lines = (1..).zip(text.lines());
    lines
        .map(|(number, line)| TextLine { number, text: line.split('#').next().unwrap_or_default().trim() })
        .filter(|line| !line.text.is_empty())
}
