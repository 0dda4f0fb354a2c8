//! Automatically saved copies of runs, so that closing the program or replacing a run loses nothing.
//!
//! A file's name is `NANOSECONDS-PID-SCENE-seed-SEED-generation-NUMBER.ron`, so runs can be listed without parsing
//! them.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use itertools::Itertools;

use crate::{
    Result,
    evolve::{Run, Scene},
    files,
    parameter::Settings,
};

/// The directory of autosaved runs. The program deletes a file in it only to replace it with a later copy.
#[derive(Clone, Debug)]
pub struct AutosaveDirectory {
    path: PathBuf,
}

impl AutosaveDirectory {
    /// The directory `runs` in the user's data directory.
    pub fn for_user() -> Self {
        Self::new(files::get_data_directory().join("runs"))
    }

    /// Uses the directory at `path`, which is created by the first save.
    pub fn new(path: PathBuf) -> Self {
        Self { path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The autosaved runs, most recently modified first. Unreadable entries and other files are skipped.
    pub fn list_runs(&self) -> Vec<AutosavedRun> {
        let Ok(entries) = fs::read_dir(&self.path) else { return Vec::new() };
        let mut runs: Vec<AutosavedRun> =
            entries.flatten().filter_map(|entry| AutosavedRun::from_entry(&entry)).collect();
        runs.sort_by(|a, b| (b.modified_time, &b.path).cmp(&(a.modified_time, &a.path)));
        runs
    }

    /// A slot for one run, with an ID that is unique among runs and processes.
    pub fn create_slot(&self) -> AutosaveSlot {
        let timestamp_ns = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let id = format!("{timestamp_ns}-{}", std::process::id());
        AutosaveSlot { directory: self.path.clone(), id, current_file: None }
    }

    /// A slot for the run that was opened from `source_file`. If that is an autosaved run, the next save replaces it.
    pub fn create_slot_replacing(&self, source_file: &Path) -> AutosaveSlot {
        let is_autosaved = source_file.parent() == Some(&self.path);
        AutosaveSlot { current_file: is_autosaved.then(|| source_file.to_owned()), ..self.create_slot() }
    }
}

/// An autosaved run's file, with the metadata in its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutosavedRun {
    pub path: PathBuf,
    /// For example "paper with 2 changes".
    pub scene_description: String,
    pub seed: u64,
    /// The number of its latest generation.
    pub generation: u32,
    pub modified_time: SystemTime,
}

impl AutosavedRun {
    /// `None` if `entry` does not have an autosaved run's file name, or has no modification time.
    fn from_entry(entry: &fs::DirEntry) -> Option<Self> {
        let file_name = entry.file_name().into_string().ok()?;
        let (id_and_scene, seed_and_generation) = file_name.strip_suffix(".ron")?.split_once("-seed-")?;
        let (seed, generation) = seed_and_generation.split_once("-generation-")?;
        Some(Self {
            path: entry.path(),
            scene_description: id_and_scene.split('-').skip_while(|word| word.parse::<u128>().is_ok()).join(" "),
            seed: seed.parse().ok()?,
            generation: generation.parse().ok()?,
            modified_time: entry.metadata().ok()?.modified().ok()?,
        })
    }
}

/// The latest autosaved copy of one run.
#[derive(Debug)]
pub struct AutosaveSlot {
    directory: PathBuf,
    id: String,
    current_file: Option<PathBuf>,
}

impl AutosaveSlot {
    /// Whether the slot holds a copy.
    pub fn is_used(&self) -> bool {
        self.current_file.is_some()
    }

    /// Saves `run`, deletes the slot's previous copy, and returns the new file's path.
    pub fn save_run(&mut self, run: &Run) -> Result<PathBuf> {
        let (scene, generation) = (format_scene_slug(run.scene()), run.next_generation().saturating_sub(1));
        let file = self.directory.join(format!("{}-{scene}-seed-{}-generation-{generation}.ron", self.id, run.seed()));
        files::create_directory(&self.directory)?;
        run.save(&file)?;
        if let Some(previous_file) = self.current_file.replace(file.clone())
            && previous_file != file
        {
            // A failure only leaves a redundant copy.
            fs::remove_file(previous_file).ok();
        }
        Ok(file)
    }
}

/// Describes `scene` for a file name, for example `paper-with-2-changes`.
fn format_scene_slug(scene: &Scene) -> String {
    let (name, built_in_scene) = scene.find_nearest_built_in();
    match scene.differences(built_in_scene).count() {
        0 => name.to_owned(),
        1 => format!("{name}-with-1-change"),
        change_count => format!("{name}-with-{change_count}-changes"),
    }
}
