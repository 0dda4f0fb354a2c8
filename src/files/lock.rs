//! An advisory lock that stops two processes from working on one file.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::write::resolve_links;
use crate::{Error, Result};

#[derive(Debug, thiserror::Error)]
#[error("another ruleswarm is working on {}; let it end first", path.display())]
struct AlreadyLockedError {
    path: PathBuf,
}

impl From<AlreadyLockedError> for Error {
    fn from(error: AlreadyLockedError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// An exclusive lock, released on drop. The operating system releases it if the process is killed.
pub struct FileLock {
    lock_file_path: PathBuf,
    _lock_file: File,
}

impl FileLock {
    /// Locks a hidden file beside the file that `path` resolves to, since each save replaces that file itself. Fails
    /// without waiting if another process holds the lock.
    pub fn try_acquire(path: &Path) -> Result<Self> {
        let to_error = |cause| Error::from_write_failure(path, cause);
        let target = resolve_links(path).map_err(to_error)?;
        let lock_file_name = format!(".{}.lock", target.file_name().unwrap_or_default().display());
        let lock_file_path = target.with_file_name(lock_file_name);
        loop {
            let lock_file = File::create(&lock_file_path).map_err(to_error)?;
            match lock_file.try_lock() {
                Err(TryLockError::WouldBlock) => return Err(AlreadyLockedError { path: path.to_owned() }.into()),
                // The previous holder deleted the file after this process opened it, so a third could lock a new one.
                Ok(()) if is_unlinked(&lock_file, &lock_file_path) => {}
                // Some network drives have no locks, and each save is atomic without them.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { lock_file_path, _lock_file: lock_file }),
            }
        }
    }
}

/// Whether `path` no longer names the open `file`.
fn is_unlinked(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(opened), Ok(named)) => opened != named,
        (_, named) => named.is_err_and(|error| error.kind() == io::ErrorKind::NotFound),
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        fs::remove_file(&self.lock_file_path).ok();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn lock_is_exclusive_while_holders_release_it() {
        let (directory, is_held) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
        let acquire_repeatedly = || {
            for _ in 0..5000 {
                if let Ok(_lock) = FileLock::try_acquire(&directory.path().join("run.ron")) {
                    assert!(!is_held.swap(true, Ordering::SeqCst), "two threads hold the lock");
                    std::thread::yield_now();
                    is_held.store(false, Ordering::SeqCst);
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(acquire_repeatedly);
            }
        });
    }
}
