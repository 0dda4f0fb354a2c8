//! Writing files atomically: completely or not at all.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

use crate::{Error, Result};

/// What a write does if a file already exists at its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Replace the file.
    Replace,
    /// Keep the file, and fail with an [`Error::Write`] whose cause is [`io::ErrorKind::AlreadyExists`].
    Keep,
}

/// Calls `write_contents` on a temporary file beside `path` and renames it, so that a crash leaves the old file intact.
pub fn write_file_atomically(
    path: &Path,
    existing: Existing,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let write = || -> io::Result<()> {
        let target = resolve_links(path)?;
        let temporary = create_temporary_file(&target)?;
        let mut writer = BufWriter::new(temporary.as_file());
        write_contents(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        rename_to_target(temporary.into_temp_path(), &target, existing)
    };
    write().map_err(|cause| Error::from_write_failure(path, cause))
}

/// Files that replace their predecessors together, once all of them are written.
#[derive(Default)]
pub struct FileTransaction {
    staged_files: Vec<(TempPath, PathBuf)>,
}

impl FileTransaction {
    /// Calls `save` to write the new contents of `path` to a temporary path.
    pub fn stage_file(&mut self, path: &Path, save: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let temporary = resolve_links(path).and_then(|target| create_temporary_file(&target));
        let temporary = temporary.map_err(|cause| Error::from_write_failure(path, cause))?.into_temp_path();
        save(&temporary).map_err(|error| match error {
            Error::Write { cause, .. } => Error::from_write_failure(path, cause),
            other => other,
        })?;
        self.staged_files.push((temporary, path.to_owned()));
        Ok(())
    }

    /// Renames the staged files to their paths, in the order of staging.
    pub fn commit(self) -> Result<()> {
        for (temporary, path) in self.staged_files {
            resolve_links(&path)
                .and_then(|target| rename_to_target(temporary, &target, Existing::Replace))
                .map_err(|cause| Error::from_write_failure(&path, cause))?;
        }
        Ok(())
    }
}

/// The absolute path of the file that `path` names. Renaming over a symbolic link would replace the link itself.
pub(super) fn resolve_links(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

/// Creates an empty file beside `target`, with the permissions of any file that is there.
fn create_temporary_file(target: &Path) -> io::Result<NamedTempFile> {
    let metadata = fs::metadata(target).ok();
    if metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Opened explicitly, since a default temporary file is private to its owner.
    let open = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let temporary = tempfile::Builder::new().prefix(".ruleswarm-").make_in(target.parent().unwrap_or(target), open)?;
    if let Some(metadata) = metadata {
        // Some file systems have no permissions.
        temporary.as_file().set_permissions(metadata.permissions()).ok();
    }
    Ok(temporary)
}

fn rename_to_target(temporary: TempPath, target: &Path, existing: Existing) -> io::Result<()> {
    match existing {
        Existing::Replace => temporary.persist(target)?,
        Existing::Keep => match temporary.persist_noclobber(target) {
            Ok(()) => {}
            Err(_) if target.exists() => return Err(io::ErrorKind::AlreadyExists.into()),
            // Network and exFAT volumes have no exclusive rename.
            Err(failure) => failure.path.persist(target)?,
        },
    }
    // This makes the rename survive a power cut. Not every system can open or synchronise a directory.
    File::open(target.parent().unwrap_or(target)).and_then(|directory| directory.sync_all()).ok();
    Ok(())
}

/// Creates `directory` and its parents, unless they exist.
pub fn create_directory(directory: &Path) -> Result<()> {
    fs::create_dir_all(directory).map_err(|cause| Error::from_write_failure(directory, cause))
}

/// Deletes the file at `path`.
pub fn remove_file(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|cause| Error::from_write_failure(path, cause))
}
