//! The files that this process has read, so that a command can refuse to write over one of its inputs.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

fn lock_inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static CANONICAL_PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    CANONICAL_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Records that the file at `path` was read as an input.
pub fn record_input(path: &Path) {
    if let Ok(canonical_path) = path.canonicalize() {
        lock_inputs().insert(canonical_path);
    }
}

/// Whether the file at `path` was read as an input, under any name.
pub fn is_input(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| lock_inputs().contains(&path))
}
