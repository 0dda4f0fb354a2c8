//! The library's error type, and the conversion to it from each module's typed errors.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// A result whose error has a message for the user.
pub type Result<T> = std::result::Result<T, Error>;

/// The reason why an operation failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file, setting or rule is invalid. The message names the location and the cause.
    #[error("{0}")]
    Input(String),
    /// A file could not be written. Any earlier file at its path is unchanged.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The path of the file.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A system resource is unavailable, or the operation was cancelled.
    #[error("{0}")]
    Failed(String),
}

/// A module's typed error for bad input. It converts to [`Error::Input`], with its message.
pub trait InputError: std::error::Error + Sized {
    /// Converts it, with `location`, such as a file or a key, in front of the message.
    fn at(self, location: impl Display) -> Error {
        Error::from(self).at(location)
    }
}

impl<E: InputError> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Input(error.to_string())
    }
}

impl Error {
    pub(crate) fn from_write_failure(path: &Path, cause: impl Into<io::Error>) -> Self {
        Self::Write { path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn from_thread_pool_failure(cause: rayon::ThreadPoolBuildError) -> Self {
        Self::Failed(format!("cannot start threads: {cause}"))
    }

    /// Puts `location`, such as a file or a key, in front of the message of an [`Error::Input`].
    pub(crate) fn at(self, location: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{location}: {message}")),
            other => other,
        }
    }
}
