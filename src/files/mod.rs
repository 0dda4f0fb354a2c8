//! Reading and writing RON and CSV files, and parsing typed text. A RON file's first word names its [`FileKind`].
//!
//! `version` has the latest format version of each kind, and the check that rejects a newer file.

mod built_in;
mod checksum;
mod csv_table;
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod data_directory;
mod diagnosis;
mod inputs;
mod kind;
mod lock;
mod paths;
mod read;
mod ron_text;
mod save;
mod suggestion;
mod typed_text;
mod version;
mod write;

pub use self::{
    built_in::BuiltIn,
    checksum::compute_checksum,
    csv_table::save_table,
    data_directory::*,
    inputs::{is_input, record_input},
    kind::FileKind,
    lock::FileLock,
    paths::{find_distinct_suffixes, resolve_path},
    read::{RonFile, create_read_error, decode_text, detect_file_kind, open_file},
    ron_text::{parse_ron, parse_value},
    save::{format_file, save_file},
    suggestion::format_suggestion,
    typed_text::{NumberError, normalise_typography, parse_fraction, parse_whole_number},
    version::FormatVersion,
    write::{Existing, FileTransaction, create_directory, remove_file, write_file_atomically},
};
pub(crate) use self::{built_in::built_in, csv_table::row};

/// This program's name and version, as recorded in the files of results.
pub const PROGRAM: &str = concat!("ruleswarm ", env!("CARGO_PKG_VERSION"));
