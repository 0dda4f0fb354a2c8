//! Protecting existing files at an `--out` path, and saving a result in the data directory if that path fails.

use std::path::Path;

use super::error::{CommandError, FallbackSave, OutputPathError};
use crate::{
    Existing, Result,
    files::{self, FileKind, RonFile},
};

/// Checks that `path` may be written as a file of `kind` (`None` for CSV or HTML), and creates its directory.
/// An existing file needs `is_forced`, and even then may be neither an input nor another kind of ruleswarm file.
pub fn prepare_output_path(path: &Path, kind: Option<FileKind>, is_forced: bool) -> Result<Existing> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(OutputPathError::Directory(path.to_owned()).into());
    }
    if path.exists() {
        check_replaceable(path, kind, is_forced)?;
    }
    if let Some(directory) = path.parent() {
        files::create_directory(directory)?;
    }
    Ok(if is_forced { Existing::Replace } else { Existing::Keep })
}

fn check_replaceable(path: &Path, kind: Option<FileKind>, is_forced: bool) -> std::result::Result<(), OutputPathError> {
    let path = path.to_owned();
    if path.is_dir() {
        Err(OutputPathError::Directory(path))
    } else if !path.is_file() {
        Err(OutputPathError::SpecialFile(path))
    } else if let Ok(existing_kind) = RonFile::read_kind(&path, [])
        && Some(existing_kind) != kind
    {
        Err(OutputPathError::OtherKind { path, kind: existing_kind })
    } else if files::is_input(&path) {
        Err(OutputPathError::Input(path))
    } else if !is_forced {
        Err(OutputPathError::ExistingFile(path))
    } else {
        Ok(())
    }
}

/// Calls `save` with a new path in `subdirectory` of the data directory. The file name contains `title`, and ends
/// with `extension`.
pub fn save_in_data_directory(
    subdirectory: &str,
    title: &str,
    extension: &str,
    save: impl FnOnce(&Path) -> Result<()>,
) -> FallbackSave {
    let directory = files::get_data_directory().join(subdirectory);
    let path = directory.join(format!("{}.{extension}", files::create_timestamped_name(title)));
    files::create_directory(&directory).and_then(|()| save(&path)).map(|()| path).into()
}

/// Calls `save` with `path`. If that fails, saves in `subdirectory` of the data directory, and returns an error that
/// names both paths.
pub fn save_with_fallback(path: &Path, subdirectory: &str, save: impl Fn(&Path) -> Result<()>) -> Result<()> {
    save(path).map_err(|cause| {
        let title = path.file_stem().unwrap_or_default().to_string_lossy();
        CommandError::Save { cause, fallback: save_in_data_directory(subdirectory, &title, "ron", &save) }.into()
    })
}
