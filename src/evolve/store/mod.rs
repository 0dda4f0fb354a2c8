//! Reading and writing scenes, rule sets and runs.

mod autosave;
mod comments;
mod document;
mod generations_table;
mod rules_file;
mod run_directory;

use std::path::Path;

pub use autosave::{AutosaveDirectory, AutosaveSlot, AutosavedRun};
pub use comments::RuleComment;
pub use document::SwarmDocument;
pub use generations_table::save_generations;
pub use rules_file::RulesFile;
pub use run_directory::RunDirectory;

use super::{Champion, Run, Scene};
use crate::{
    Result,
    files::{self, Existing, FileKind},
    swarm::Team,
};

/// The nesting depth down to which a run file has line breaks: one line for each individual and each generation.
const RUN_FILE_LINE_DEPTH: usize = 2;

impl Scene {
    /// Opens the scene file at `path`, or the built-in scene of that name.
    pub fn open(path: &Path) -> Result<Self> {
        match SwarmDocument::open(path)? {
            SwarmDocument::Scene(scene) => Ok(scene),
            other => Err(other.create_kind_error(path, "a scene")),
        }
    }
}

impl Team {
    /// Opens the rules file at `path`. If `path` is a run file or a run's directory, returns the latest champion.
    pub fn open(path: &Path) -> Result<Self> {
        SwarmDocument::open_rules(path).map(|(team, _)| team)
    }
}

impl Run {
    /// Opens the run file at `path`, or `run.ron` if `path` is a directory.
    pub fn open(path: &Path) -> Result<Self> {
        match SwarmDocument::read_path(path)? {
            SwarmDocument::Run(run) => Ok(run),
            other => Err(other.create_kind_error(path, "a run")),
        }
    }

    /// Writes the run, replacing any file at `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::save_file(path, Existing::Replace, FileKind::Run, RUN_FILE_LINE_DEPTH, self)
    }
}

impl Champion {
    /// Writes the rules with their origin (scene, seed and fresh score), replacing any file at `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        RulesFile::from(self.clone()).save(path)
    }
}
