//! The state of a training, and the training loop.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    checkpoint::{Checkpoint, Performance, create_checkpoint},
    cities::{check_same_cities, list_map_checksums, select_disaster},
    error::TrainingError,
    feasibility::check_can_learn,
};
use crate::{
    Cancel, Key, ModelRevision, Result, StreamPurpose,
    files::{FileKind, FormatVersion, PROGRAM},
    rescue::{
        CityScene,
        dispatch::xcs::{ClassifierSet, Provenance, TrainingSettings, TrainingTask, XcsDispatcher},
    },
};

const MAX_EPISODES_WITHOUT_DECISION: u32 = 200;
const SLICE_DURATION: Duration = Duration::from_millis(100);
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(5);

/// A training, finished or in progress.
///
/// Its result depends only on its cities, settings and seed, and not on the thread count or on how often it is
/// cancelled, saved and resumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Training {
    version: FormatVersion<{ FileKind::Training.latest_version() }>,
    rules: Arc<ClassifierSet>,
    #[serde(rename = "curve")]
    learning_curve: Vec<Performance>,
    checkpoints: Vec<Checkpoint>,
}

impl Training {
    /// A training in `cities` that starts without classifiers. Fails if `settings` are invalid, or if none of `cities`
    /// has decisions of the task to make.
    pub fn new(cities: &[CityScene], settings: TrainingSettings, seed: u64) -> Result<Self> {
        check_can_learn(cities, &settings)?;
        let provenance = Provenance {
            seed,
            cities: cities.iter().map(|city| (city.name().to_owned(), *city.settings())).collect(),
            map_checksums: list_map_checksums(cities),
            ..Provenance::default()
        };
        let rules = Arc::new(ClassifierSet::new(settings.checked()?, provenance));
        Ok(Self { version: FormatVersion, rules, learning_curve: Vec::new(), checkpoints: Vec::new() })
    }

    /// The current rules, with the training's settings. Those of [`Self::find_best_checkpoint`] usually perform better.
    pub fn rules(&self) -> &Arc<ClassifierSet> {
        &self.rules
    }

    /// The result of each training disaster so far. It includes the effect of exploration.
    pub fn learning_curve(&self) -> &[Performance] {
        &self.learning_curve
    }

    /// The checkpoints, oldest first.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    /// The checkpoint with the highest validation `alive_share`, or `score` for the task `Fire`. A tie goes to the
    /// earlier one. Only checkpoints with the model revision of the latest one are compared.
    pub fn find_best_checkpoint(&self) -> Option<&Checkpoint> {
        let get_objective = |checkpoint: &Checkpoint| match self.rules.settings.task {
            TrainingTask::Fire => checkpoint.validation.score,
            TrainingTask::Paper | TrainingTask::Extended => checkpoint.validation.alive_share,
        };
        let revision = self.checkpoints.last()?.model_revision;
        let candidates = self.checkpoints.iter().filter(|checkpoint| checkpoint.model_revision == revision);
        candidates
            .reduce(|best, candidate| if get_objective(candidate) > get_objective(best) { candidate } else { best })
    }

    /// Whether all episodes have been played, and the final checkpoint has been validated.
    pub fn is_finished(&self) -> bool {
        self.rules.provenance.episode_count >= self.rules.settings.episode_count && !self.is_checkpoint_due()
    }

    /// Whether a checkpoint follows the first `episode_count` episodes.
    fn is_checkpoint_scheduled(&self, episode_count: u32) -> bool {
        let settings = &self.rules.settings;
        episode_count.is_multiple_of(settings.checkpoint_interval) || episode_count >= settings.episode_count
    }

    fn is_checkpoint_due(&self) -> bool {
        let episode_count = self.rules.provenance.episode_count;
        let is_taken =
            self.checkpoints.iter().any(|checkpoint| checkpoint.rules.provenance.episode_count == episode_count);
        episode_count > 0 && self.is_checkpoint_scheduled(episode_count) && !is_taken
    }

    /// Extends or shortens the training to `episode_count` episodes, but to no fewer than it has played. Fails if the
    /// count is out of range.
    pub fn set_episode_count(&mut self, episode_count: u32) -> Result<()> {
        let new_count = episode_count.max(self.rules.provenance.episode_count);
        TrainingSettings { episode_count: new_count, ..self.rules.settings }.checked()?;
        for checkpoint in &mut self.checkpoints {
            Arc::make_mut(&mut checkpoint.rules).settings.episode_count = new_count;
        }
        Arc::make_mut(&mut self.rules).settings.episode_count = new_count;
        Ok(())
    }

    /// Returns `cities` with the settings that they had when this training began. Fails if their names, order or map
    /// checksums differ from those in its provenance.
    pub(crate) fn restore_cities(&self, cities: &[CityScene]) -> Result<Vec<CityScene>> {
        let provenance = &self.rules.provenance;
        check_same_cities(cities, provenance)?;
        cities.iter().zip(&provenance.cities).map(|(city, (_, settings))| city.with_settings(*settings)).collect()
    }

    /// Trains until the training [is finished](Self::is_finished) or `cancel` is set, calling `on_step` after each
    /// episode and its checkpoint, if any. A later call continues a cancelled training.
    ///
    /// `cities` must be those that the training was created with; their settings from that time apply. Fails if they
    /// differ, or if the disasters require no decisions. Validation runs on the current rayon thread pool.
    pub fn train(&mut self, cities: &[CityScene], cancel: &Cancel, mut on_step: impl FnMut(&Self)) -> Result<()> {
        let cities = self.restore_cities(cities)?;
        while !self.is_finished() && !cancel.is_cancelled() && self.run_step(&cities, cancel).is_some() {
            self.check_has_decisions()?;
            on_step(self);
        }
        self.check_has_decisions()
    }

    /// Trains until finished or cancelled, calling `on_slice` after each time slice of about 0.1 s, with whether an
    /// autosave is due. `run_slice` executes each slice, so that other jobs can use the thread pool in between.
    pub(crate) fn run_in_slices(
        &mut self,
        cities: &[CityScene],
        cancel: &Cancel,
        run_slice: impl Fn(&mut (dyn FnMut() + Send)),
        mut on_slice: impl FnMut(&Self, bool),
    ) -> Result<()> {
        let mut last_autosave_time = Instant::now();
        while !self.is_finished() && !cancel.is_cancelled() {
            let deadline = Instant::now() + SLICE_DURATION;
            run_slice(&mut || {
                while !self.is_finished() && Instant::now() < deadline && self.run_step(cities, cancel).is_some() {}
            });
            self.check_has_decisions()?;
            let is_autosave_due = last_autosave_time.elapsed() >= AUTOSAVE_INTERVAL;
            on_slice(self, is_autosave_due);
            if is_autosave_due {
                last_autosave_time = Instant::now();
            }
        }
        self.check_has_decisions()
    }

    /// Learns from one more disaster in `cities`, and validates a checkpoint if one is due. `None` if cancelled; the
    /// next call then repeats the part that was interrupted.
    pub(crate) fn run_step(&mut self, cities: &[CityScene], cancel: &Cancel) -> Option<()> {
        self.upgrade_model_revision(cities, cancel)?;
        if !self.is_checkpoint_due() {
            self.run_episode(cities, cancel)?;
        }
        if self.is_checkpoint_due() {
            self.checkpoints.push(create_checkpoint(&self.rules, cities, cancel)?);
        }
        Some(())
    }

    /// Moves a training of an earlier model revision to the current one. Its best checkpoint is validated again, so
    /// that it can be compared with later checkpoints. `None` if cancelled.
    fn upgrade_model_revision(&mut self, cities: &[CityScene], cancel: &Cancel) -> Option<()> {
        if self.rules.provenance.model_revision == ModelRevision::CURRENT {
            return Some(());
        }
        if let Some(best) = self.find_best_checkpoint() {
            self.checkpoints.push(create_checkpoint(&best.rules, cities, cancel)?);
        }
        let provenance = &mut Arc::make_mut(&mut self.rules).provenance;
        provenance.earlier_revisions.push((provenance.model_revision, provenance.episode_count));
        provenance.model_revision = ModelRevision::CURRENT;
        provenance.map_checksums = list_map_checksums(cities);
        provenance.program = PROGRAM.to_owned();
        Some(())
    }

    /// Plays the next training disaster with learning on. As in the paper, the population carries over from one
    /// disaster to the next. `None` if cancelled.
    fn run_episode(&mut self, cities: &[CityScene], cancel: &Cancel) -> Option<()> {
        let (seed, episode_index) = (self.rules.provenance.seed, self.rules.provenance.episode_count);
        let (city, disaster_seed) = select_disaster(cities, Key::new(seed, StreamPurpose::Training), episode_index);
        // The dispatcher is rebuilt from the classifiers for each episode, so a saved training holds the whole state.
        let learning_key = Key::new(seed, StreamPurpose::Learning).child(episode_index.into());
        let mut dispatcher = XcsDispatcher::new_learning(&self.rules, learning_key);
        let tally = city.play_unless_cancelled(disaster_seed, &mut dispatcher, cancel)?;

        self.learning_curve.push(Performance::from_tallies(&[tally]));
        let rules = Arc::make_mut(&mut self.rules);
        rules.classifiers = dispatcher.xcs().classifiers().copied().collect();
        rules.provenance.episode_count = episode_index + 1;
        rules.provenance.decision_count = dispatcher.xcs().time();
        Some(())
    }

    /// Fails if the training has made no decision, and is finished or has played `MAX_EPISODES_WITHOUT_DECISION`.
    fn check_has_decisions(&self) -> Result<()> {
        let episode_count = self.rules.provenance.episode_count;
        let should_have_decisions = self.is_finished() || episode_count >= MAX_EPISODES_WITHOUT_DECISION;
        if should_have_decisions && self.rules.provenance.decision_count == 0 {
            return Err(TrainingError::NoDecisions { episode_count }.into());
        }
        Ok(())
    }

    /// The disaster cycles that remain to be played in `cities`, including validation.
    pub(crate) fn count_remaining_ticks(&self, cities: &[CityScene]) -> u64 {
        let settings = &self.rules.settings;
        let remaining_episodes = self.rules.provenance.episode_count + 1..=settings.episode_count;
        let checkpoint_count = remaining_episodes.clone().filter(|&count| self.is_checkpoint_scheduled(count)).count()
            + usize::from(self.is_checkpoint_due());
        let disaster_count = remaining_episodes.count() + checkpoint_count * settings.validation_seed_count as usize;
        let cycle_sum: u64 = cities.iter().map(|city| u64::from(city.settings().cycles)).sum();
        disaster_count as u64 * cycle_sum / cities.len() as u64
    }
}
