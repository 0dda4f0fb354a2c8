//! A run's output directory: the run, its champion, any front, and a table of its generations.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{RulesFile, generations_table::is_generations_table, save_generations};
use crate::{
    Result,
    evolve::{Champion, Goal, Run},
    files::{FileKind, FileTransaction, RonFile, create_directory, remove_file},
    swarm::FRESH_TRIALS,
};

/// The output directory of `evolve --out`.
#[derive(Clone, Debug)]
pub struct RunDirectory(PathBuf);

impl RunDirectory {
    /// Refers to the directory at `path`, without accessing the file system.
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// `path` itself if it is a directory. Otherwise the run directory whose run file `path` is or links to, if any.
    pub fn find_for_path(path: &Path) -> Option<Self> {
        if path.is_dir() {
            return Some(Self::new(path));
        }
        let file = if path.is_symlink() { path.canonicalize().ok()? } else { path.to_owned() };
        let directory = Self::new(file.parent().filter(|parent| !parent.is_empty()).unwrap_or(".".as_ref()));
        let is_run_file = file.ends_with("run.ron") && directory.generations_file().exists();
        (is_run_file || file.ends_with("run.partial.ron")).then_some(directory)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether `path` resolves to this directory.
    pub fn is_same_directory(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.0.canonicalize().is_ok_and(|directory| directory == path))
    }

    /// The file from which the run resumes.
    pub fn run_file(&self) -> PathBuf {
        self.0.join("run.ron")
    }

    /// The checkpoint of an unfinished run that is to replace this directory's results.
    pub fn partial_run_file(&self) -> PathBuf {
        self.0.join("run.partial.ron")
    }

    pub fn front_directory(&self) -> PathBuf {
        self.0.join("front")
    }

    fn champion_file(&self) -> PathBuf {
        self.0.join("champion.ron")
    }

    fn generations_file(&self) -> PathBuf {
        self.0.join("generations.csv")
    }

    /// The existing files named `front/N-rules.ron`.
    pub fn list_front_files(&self) -> Vec<PathBuf> {
        let is_member = |name: &str| name.strip_suffix("-rules.ron").is_some_and(|count| count.parse::<u32>().is_ok());
        let Ok(entries) = fs::read_dir(self.front_directory()) else { return Vec::new() };
        entries
            .flatten()
            .filter(|entry| is_member(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .sorted()
            .collect()
    }

    /// The existing files that a new run would replace or delete, each with its expected kind (`None` for CSV).
    pub fn list_result_files(&self) -> Vec<(PathBuf, Option<FileKind>)> {
        let mut files = vec![
            (self.run_file(), Some(FileKind::Run)),
            (self.champion_file(), Some(FileKind::Rules)),
            (self.generations_file(), None),
            (self.partial_run_file(), Some(FileKind::Run)),
        ];
        files.retain(|(file, _)| file.exists());
        files.extend(self.list_front_files().into_iter().map(|file| (file, Some(FileKind::Rules))));
        files
    }

    /// A file that continuing `run` would replace, and whose contents `run` did not produce.
    pub fn find_edited_file(&self, run: &Run) -> Option<PathBuf> {
        let (champion_file, table_file) = (self.champion_file(), self.generations_file());
        if champion_file.exists() && find_champion_generation(&champion_file, run).is_none() {
            return Some(champion_file);
        }
        if table_file.exists() && !fs::read_to_string(&table_file).is_ok_and(|text| is_generations_table(&text, run)) {
            return Some(table_file);
        }
        if run.scene().evolution.goal != Goal::Front {
            return None;
        }
        self.list_front_files().into_iter().find(|file| !is_front_member(file, run))
    }

    /// Whether `champion.ron` is the champion of the latest generation of `run`.
    pub fn has_final_champion(&self, run: &Run) -> bool {
        find_champion_generation(&self.champion_file(), run).is_some_and(|number| number + 1 == run.next_generation())
    }

    /// Writes `run.ron` and `generations.csv`.
    pub fn save_checkpoint(&self, run: &Run) -> Result<()> {
        self.stage_run(run)?.commit()
    }

    fn stage_run(&self, run: &Run) -> Result<FileTransaction> {
        let mut transaction = FileTransaction::default();
        transaction.stage_file(&self.run_file(), |path| run.save(path))?;
        transaction.stage_file(&self.generations_file(), |path| save_generations(run, path))?;
        Ok(transaction)
    }

    /// Writes all files of a finished run. No earlier file is replaced until all new ones are written. `front`
    /// replaces the whole earlier front; with `None`, that is unchanged.
    pub fn save_results(&self, run: &Run, champion: &Champion, front: Option<&[Champion]>) -> Result<()> {
        let mut transaction = self.stage_run(run)?;
        let mut outdated_files = if front.is_some() { self.list_front_files() } else { Vec::new() };
        for member in front.unwrap_or_default() {
            let file = self.front_directory().join(format!("{}-rules.ron", member.rules.rule_count()));
            create_directory(&self.front_directory())?;
            transaction.stage_file(&file, |path| member.save(path))?;
            outdated_files.retain(|outdated| *outdated != file);
        }
        // Staged last, because `has_final_champion` infers from this file that all the others were written.
        transaction.stage_file(&self.champion_file(), |path| champion.save(path))?;
        transaction.commit()?;
        if self.partial_run_file().exists() {
            outdated_files.push(self.partial_run_file());
        }
        outdated_files.iter().try_for_each(|file| remove_file(file))
    }
}

/// The rules in `file` with the generation that it names, if it has no comments and names the seed of `run`.
fn read_evolved_rules(file: &Path, run: &Run) -> Option<(RulesFile, u32)> {
    let source = RonFile::read(file).ok().filter(|source| !source.has_comments())?;
    let saved: RulesFile = source.parse_as(FileKind::Rules).ok()?;
    let generation = saved.origin.as_ref().filter(|origin| origin.seed == run.seed())?.generation?;
    (generation < run.next_generation()).then_some((saved, generation))
}

/// The generation of `run` whose champion `file` holds, if any.
fn find_champion_generation(file: &Path, run: &Run) -> Option<u32> {
    let (saved, generation) = read_evolved_rules(file, run)?;
    (run.history()[generation as usize].champion.rules == saved.rules).then_some(generation)
}

/// Whether `file` holds a member of the front of `run`, at the generation that it names.
fn is_front_member(file: &Path, run: &Run) -> bool {
    let Some((saved, generation)) = read_evolved_rules(file, run) else { return false };
    if generation + 1 == run.next_generation() {
        return run.front().iter().any(|member| saved.rules[..] == *member.rules.as_ref());
    }
    // A run does not store earlier populations, but edited rules no longer have the score that the file states.
    let score = run.world_at(generation).score(&saved.rules, run.seed(), FRESH_TRIALS);
    saved
        .origin
        .is_some_and(|origin| (origin.fresh_score.mean, origin.fresh_score.mav_steps) == (score.mean, score.mav_steps))
}
