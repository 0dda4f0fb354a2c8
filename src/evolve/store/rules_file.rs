//! The rules file: a rule set or a team, with its origin and its comments.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::comments::{RuleComment, extract_comments, insert_comments};
use crate::{
    ModelRevision, Result,
    evolve::{Champion, Change, Scene},
    files::{self, Existing, FileKind, FormatVersion, PROGRAM, RonFile},
    swarm::{Score, Team},
};

/// The nesting depth down to which a rules file has line breaks: one line for each rule.
const RULES_FILE_LINE_DEPTH: usize = 3;

/// A rule set or a team and, if a run evolved it, its origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Rules")]
pub struct RulesFile {
    #[serde(default)]
    version: FormatVersion<{ FileKind::Rules.latest_version() }>,
    pub rules: Team,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<RulesOrigin>,
    /// The comments among its rules.
    #[serde(skip)]
    pub comments: Vec<RuleComment>,
}

/// The run that evolved a rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesOrigin {
    pub program: String,
    /// The revision under which `fresh_score` was measured.
    #[serde(default)]
    pub model_revision: ModelRevision,
    pub seed: u64,
    /// `None` if the rules were changed after evolution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generation: Option<u32>,
    pub fresh_score: Score,
    /// The scene in which `fresh_score` was measured.
    pub scene: Scene,
    /// The scene of generation 0, if `changes` led from it to `scene`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initial_scene: Option<Scene>,
    /// The run's change log, up to `generation`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

impl RulesOrigin {
    fn new(fresh_score: Score, scene: Scene, seed: u64) -> Self {
        Self {
            program: PROGRAM.to_owned(),
            model_revision: ModelRevision::CURRENT,
            seed,
            generation: None,
            fresh_score,
            scene,
            initial_scene: None,
            changes: Vec::new(),
        }
    }
}

impl From<Team> for RulesFile {
    fn from(rules: Team) -> Self {
        Self { version: FormatVersion, rules, origin: None, comments: Vec::new() }
    }
}

impl From<Champion> for RulesFile {
    fn from(champion: Champion) -> Self {
        let mut origin = RulesOrigin::new(champion.fresh_score, champion.scene, champion.seed);
        origin.generation = Some(champion.generation);
        if !champion.changes.iter().all(|change| change.edit.is_generation_limit()) {
            origin.initial_scene = Some(champion.initial_scene);
            origin.changes = champion.changes;
        }
        Self { origin: Some(origin), ..champion.rules.into() }
    }
}

impl RulesFile {
    /// A file for edited or simplified `rules`, whose `fresh_score` was measured in `scene` with `seed`.
    pub fn from_scored_rules(rules: Team, fresh_score: Score, scene: Scene, seed: u64) -> Self {
        Self { origin: Some(RulesOrigin::new(fresh_score, scene, seed)), ..rules.into() }
    }

    /// Writes the rules, replacing any file at `path`.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.write_file(path, Existing::Replace)
    }

    /// Writes the rules to `path`. `existing` says whether a file there is replaced.
    pub(crate) fn write_file(&self, path: &Path, existing: Existing) -> Result<()> {
        let text = insert_comments(&files::format_file(FileKind::Rules, RULES_FILE_LINE_DEPTH, self), &self.comments);
        files::write_file_atomically(path, existing, |writer| writer.write_all(text.as_bytes()))
    }

    #[must_use]
    pub fn with_comments(self, comments: Vec<RuleComment>) -> Self {
        Self { comments, ..self }
    }

    /// Parses and validates the text of a rules file.
    pub(super) fn parse_source(source: &RonFile) -> Result<Self> {
        let file: Self = source.parse_as(FileKind::Rules)?;
        if let Some(origin) = &file.origin {
            origin.scene.world().map_err(|error| error.at("origin.scene"))?;
        }
        let comments = extract_comments(source.text(), file.rules.rule_count());
        Ok(file.with_comments(comments))
    }
}
