//! What one window hands on to the next: the recent files, and the rules being written by hand.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    background::{Background, Task},
    draft::{self, Draft},
    notices::Notices,
};
use crate::{
    Existing, Result,
    files::{self, FileKind, FormatVersion, create_directory},
};

const MOST_RECENT: usize = 12;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Preferences")]
pub struct Kept {
    version: FormatVersion<{ FileKind::Preferences.latest_version() }>,
    /// Latest first.
    pub recent_files: Vec<PathBuf>,
    pub own_rules: Draft,
}

#[derive(Resource)]
pub struct Preferences {
    pub kept: Kept,
    home: PathBuf,
    /// As this window last read or wrote it.
    saved: Kept,
    /// As it last tried to. A failed save waits for the next change.
    tried: Kept,
    /// `None` if it could not be read, so that it is not written over.
    file: Option<PathBuf>,
    saving: Option<Task<Result<Kept>>>,
}

fn read(file: &Path) -> Result<Kept> {
    if file.exists() { files::open_file(file, FileKind::Preferences, Ok) } else { Ok(default()) }
}

/// One window's changes, on their way to a file that other windows write too.
struct Update {
    before: Kept,
    now: Kept,
    file: PathBuf,
    earlier_rules: PathBuf,
}

impl Update {
    /// Returns what this window has then saved.
    fn save(self) -> Result<Kept> {
        let Self { before, now, file, earlier_rules } = self;
        let mut kept = read(&file)?;
        if now.own_rules != before.own_rules {
            let replaced = std::mem::replace(&mut kept.own_rules, now.own_rules.clone());
            if replaced != before.own_rules && !draft::is_empty(&replaced) {
                draft::set_aside(&replaced, &earlier_rules)?;
            }
        }
        kept.recent_files =
            now.recent_files.iter().cloned().chain(kept.recent_files).unique().take(MOST_RECENT).collect();
        file.parent().map_or(Ok(()), create_directory)?;
        files::save_file(&file, Existing::Replace, FileKind::Preferences, 2, &kept).map(|()| now)
    }
}

impl Preferences {
    pub fn open(home: &Path, notices: &mut Notices) -> Self {
        let file = home.join("preferences.ron");
        let kept = notices.report(read(&file));
        let (file, kept) = (kept.is_some().then_some(file), kept.unwrap_or_default());
        Self { home: home.to_owned(), saved: kept.clone(), tried: kept.clone(), kept, file, saving: None }
    }

    /// Where hand-written rules go when others take their place.
    pub fn earlier_rules(&self) -> PathBuf {
        self.home.join("rules")
    }

    /// What has yet to be saved.
    fn update(&mut self) -> Option<Update> {
        self.tried = self.kept.clone();
        let file = self.file.as_ref().filter(|_| self.kept != self.saved)?.clone();
        Some(Update { before: self.saved.clone(), now: self.kept.clone(), file, earlier_rules: self.earlier_rules() })
    }

    /// Whether the program keeps this file by itself, under a name that is not for people.
    pub fn is_kept(&self, path: &Path) -> bool {
        path.strip_prefix(&self.home).is_ok_and(|inside| inside.components().count() > 1)
    }

    pub fn note_recent(&mut self, path: &Path) {
        // A built-in name has no file, and RON holds only paths that are text.
        let Some(path) = path.canonicalize().ok().filter(|path| path.to_str().is_some()) else { return };
        self.kept.recent_files.retain(|earlier| *earlier != path);
        self.kept.recent_files.insert(0, path);
        self.kept.recent_files.truncate(MOST_RECENT);
    }
}

/// Writes them whenever they have changed.
pub fn keep(mut preferences: ResMut<Preferences>, mut notices: ResMut<Notices>, background: Res<Background>) {
    if let Some(saved) = Task::finish(&mut preferences.saving).and_then(|outcome| notices.report(outcome.flatten())) {
        preferences.saved = saved;
    }
    if preferences.saving.is_none() && preferences.kept != preferences.tried {
        preferences.saving = preferences.update().map(|update| background.spawn(|_, _| update.save()));
    }
}

impl Drop for Preferences {
    fn drop(&mut self) {
        if let Some(Ok(Ok(saved))) = self.saving.take().map(Task::wait) {
            self.saved = saved;
        }
        if let Some(Err(error)) = self.update().map(Update::save) {
            error!("{error}");
        }
    }
}
