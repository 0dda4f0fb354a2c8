//! Opening a path that may hold a scene, a rule set or a run.

use std::path::Path;

use super::{RulesFile, RunDirectory};
use crate::{
    Error, Result,
    error::InputError,
    evolve::{BUILT_IN_SCENES, Run, Scene},
    files::{BuiltIn, FileKind, RonFile},
    swarm::Team,
};

/// The validated contents of a scene file, a rules file or a run file.
#[derive(Clone, Debug)]
pub enum SwarmDocument {
    Scene(Scene),
    Rules(RulesFile),
    Run(Run),
}

#[derive(Debug, thiserror::Error)]
enum SwarmDocumentError {
    #[error("expected {expected}, but this is a {actual}")]
    WrongKind { expected: &'static str, actual: FileKind },
    #[error("history: the run has no generations, and so no champion")]
    NoChampion,
}

impl InputError for SwarmDocumentError {}

impl SwarmDocument {
    /// Opens `path`: the name of a built-in scene, a file, or a directory that `evolve --out` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(built_in) = BuiltIn::find_for_path(BUILT_IN_SCENES, path) {
            return Scene::from_ron(built_in.text).map(Self::Scene);
        }
        if !path.exists() {
            // For a path that resembles a name, this error lists the built-in scenes.
            RonFile::read_kind(path, BUILT_IN_SCENES).map_err(|error| error.at(path.display()))?;
        }
        Self::read_path(path)
    }

    /// The rules at `path`, or the latest champion of the run there, with the scene that evolved them if it is
    /// recorded.
    pub fn open_rules(path: &Path) -> Result<(Team, Option<Scene>)> {
        // No built-in is a rule set, so an existing path takes precedence over a built-in name.
        let document = if path.exists() { Self::read_path(path)? } else { Self::open(path)? };
        match document {
            Self::Rules(file) => Ok((file.rules, file.origin.map(|origin| origin.scene))),
            Self::Run(run) => match run.history().last() {
                Some(latest) => Ok((latest.champion.rules.clone(), Some(run.scene_at(latest.number)))),
                None => Err(SwarmDocumentError::NoChampion.at(path.display())),
            },
            Self::Scene(_) => Err(document.create_kind_error(path, "a rule set or a run")),
        }
    }

    /// Reads the file at `path`, or the run file if `path` is a directory. An error names the file.
    pub(super) fn read_path(path: &Path) -> Result<Self> {
        let file = if path.is_dir() { RunDirectory::new(path).run_file() } else { path.to_owned() };
        RonFile::read(&file).and_then(|source| Self::parse_source(&source)).map_err(|error| error.at(file.display()))
    }

    fn parse_source(source: &RonFile) -> Result<Self> {
        match source.kind {
            FileKind::Swarm => {
                let scene: Scene = source.parse_contents()?;
                scene.world()?;
                Ok(Self::Scene(scene))
            }
            FileKind::Rules => RulesFile::parse_source(source).map(Self::Rules),
            FileKind::Run => source.parse_contents::<Run>()?.finish_loading().map(Self::Run),
            actual => {
                Err(SwarmDocumentError::WrongKind { expected: "a swarm's scene, rule set or run", actual }.into())
            }
        }
    }

    /// The error for this document, read from `path`, when the caller needs the kind that `expected` describes.
    pub(super) fn create_kind_error(&self, path: &Path, expected: &'static str) -> Error {
        let actual = match self {
            Self::Scene(_) => FileKind::Swarm,
            Self::Rules(_) => FileKind::Rules,
            Self::Run(_) => FileKind::Run,
        };
        SwarmDocumentError::WrongKind { expected, actual }.at(path.display())
    }
}
