//! Reading a RON file, and detecting its kind.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use serde::de::DeserializeOwned;

use super::{
    BuiltIn, FileKind, diagnosis,
    kind::{MEGABYTE, SizeLimitError},
    parse_ron, record_input,
};
use crate::{Error, Result, error::InputError};

#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("cannot read it: {0}")]
    Io(io::Error),
    #[error("no such file, directory or built-in scene ({})", built_in_names.join(", "))]
    UnknownName { built_in_names: Vec<&'static str> },
    #[error("line {line_number}: this is not UTF-8 text; save it as UTF-8")]
    InvalidUtf8 { line_number: usize },
    #[error("expected a {expected}, but this is a {found}")]
    WrongKind { expected: FileKind, found: FileKind },
}

impl InputError for ReadError {}

/// The decoded text of a RON file. Its errors name the line; the caller adds the file's path.
pub struct RonFile {
    pub kind: FileKind,
    text: String,
}

/// An open file, of which up to a megabyte has been read to detect its kind.
struct FileHead {
    file: File,
    bytes: Vec<u8>,
    kind: FileKind,
}

impl FileHead {
    fn from_path(path: &Path) -> Result<Self> {
        let mut file = File::open(path).map_err(create_read_error)?;
        let mut bytes = Vec::new();
        (&mut file).take(MEGABYTE).read_to_end(&mut bytes).map_err(create_read_error)?;
        let kind = detect_file_kind(&decode_text(&bytes))?;
        Ok(Self { file, bytes, kind })
    }
}

impl RonFile {
    /// The kind of the file at `path`. If `path` is a bare name that does not exist, the error lists `built_ins`.
    pub fn read_kind<'a>(path: &Path, built_ins: impl IntoIterator<Item = &'a BuiltIn>) -> Result<FileKind> {
        if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
            let built_in_names = built_ins.into_iter().map(|built_in| built_in.name).collect();
            return Err(ReadError::UnknownName { built_in_names }.into());
        }
        Ok(FileHead::from_path(path)?.kind)
    }

    /// Reads the file at `path`. A file of no known kind, or above its kind's size limit, fails before it is read whole.
    pub fn read(path: &Path) -> Result<Self> {
        let FileHead { file, mut bytes, kind } = FileHead::from_path(path)?;
        let max_size_bytes = kind.max_size_bytes();
        let reported_size_bytes = file.metadata().map_err(create_read_error)?.len();
        if reported_size_bytes <= max_size_bytes {
            file.take(max_size_bytes).read_to_end(&mut bytes).map_err(create_read_error)?;
        }
        if reported_size_bytes.max(bytes.len() as u64) > max_size_bytes {
            return Err(SizeLimitError::new(kind).into());
        }
        let text = decode_text(&bytes);
        // In the other kinds, another encoding can affect only comments.
        if matches!(kind, FileKind::Experiment | FileKind::Tour)
            && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER)
        {
            return Err(ReadError::InvalidUtf8 { line_number: text[..offset].split('\n').count() }.into());
        }
        record_input(path);
        Ok(Self { kind, text })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a user has added a comment. The program writes none into its results.
    pub fn has_comments(&self) -> bool {
        // Every second piece between quotes is a string, such as a path.
        self.text.split('"').step_by(2).any(|code| code.contains("//") || code.contains("/*"))
    }

    /// Deserialises the text. An error names the line and the cause.
    pub fn parse_contents<T: DeserializeOwned>(&self) -> Result<T> {
        parse_ron(&self.text)
    }

    /// Deserialises the text, after checking that the file is of the `expected` kind.
    pub fn parse_as<T: DeserializeOwned>(&self, expected: FileKind) -> Result<T> {
        if self.kind != expected {
            return Err(ReadError::WrongKind { expected, found: self.kind }.into());
        }
        self.parse_contents()
    }
}

/// Reads the file at `path`, which must be of `kind`, and passes its contents to `validate`. An error names `path`.
pub fn open_file<T: DeserializeOwned>(path: &Path, kind: FileKind, validate: impl FnOnce(T) -> Result<T>) -> Result<T> {
    let read_and_validate = || validate(RonFile::read(path)?.parse_as(kind)?);
    read_and_validate().map_err(|error| error.at(path.display()))
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and normalises line ends and no-break spaces. An invalid sequence
/// becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ")
}

/// The error for an input that cannot be read. The caller adds its path.
pub fn create_read_error(cause: io::Error) -> Error {
    ReadError::Io(cause).into()
}

/// The kind that the first word of `text` names.
pub fn detect_file_kind(text: &str) -> Result<FileKind> {
    FileKind::from_text(text).ok_or_else(|| diagnosis::diagnose_first_word(text).into())
}
