//! A run: a scene, a seed, a change log, and the generations that they have produced so far.

mod champion;
mod change;
mod editing;
mod validation;

use serde::{Deserialize, Serialize};

pub use self::{
    champion::Champion,
    change::{Change, Edit},
};
use super::{
    Evolver, Generation, Individual, Population, Scene, generation_step::ParentUpdate,
    operators::selection::compute_front_ranks,
};
use crate::{
    Cancel, ModelRevision, Result,
    files::{self, FormatVersion, PROGRAM},
    swarm::{Team, World},
};

/// One evolution. Its results depend only on its initial scene, its seed and its change log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    version: FormatVersion<{ files::FileKind::Run.latest_version() }>,
    program: String,
    /// The revision of generation 0. `changes` records any later one.
    #[serde(default)]
    model_revision: ModelRevision,
    seed: u64,
    /// The scene of generation 0.
    #[serde(rename = "scene")]
    initial_scene: Scene,
    /// In ascending order of generation.
    changes: Vec<Change>,
    population: Population,
    history: Vec<Generation>,
    /// `initial_scene` with all of `changes` applied.
    #[serde(skip)]
    scene: Scene,
}

impl Run {
    /// A run with no generations yet. Fails if `scene` is invalid.
    pub fn new(scene: Scene, seed: u64) -> Result<Self> {
        let scene = scene.checked()?;
        Ok(Self {
            version: FormatVersion,
            program: PROGRAM.to_owned(),
            model_revision: ModelRevision::CURRENT,
            seed,
            initial_scene: scene.clone(),
            changes: Vec::new(),
            population: Population::default(),
            history: Vec::new(),
            scene,
        })
    }

    /// Evolves until the run is finished or `cancel` is set, and calls `after_generation` after each generation.
    pub fn evolve(&mut self, cancel: &Cancel, mut after_generation: impl FnMut(&Self)) {
        let mut evolver = self.create_evolver();
        while !self.is_finished()
            && let Some((generation, population)) = evolver.evolve_generation(cancel)
        {
            self.append_generations([generation], population);
            after_generation(self);
        }
    }

    /// An [`Evolver`] for the next generations, whose results go to `append_generations`. After an edit to the run, it
    /// is out of date.
    pub(crate) fn create_evolver(&self) -> Evolver {
        let mut inserted_teams = Vec::new();
        for change in self.pending_changes() {
            if let Edit::Insert { rules } = &change.edit {
                inserted_teams.push(rules.clone());
            }
        }
        Evolver {
            seed: self.seed,
            settings: self.scene.evolution,
            world: self.world_at(self.next_generation()),
            next_generation: self.next_generation(),
            population: self.population.clone(),
            best_team: self.history.last().map(|latest| latest.champion.rules.clone()),
            parent_update: self.determine_parent_update(),
            inserted_teams,
        }
    }

    /// The update that the pending changes require of the next generation's parents.
    fn determine_parent_update(&self) -> ParentUpdate {
        for change in self.pending_changes() {
            if let Edit::ConvertWildcards { ratio } = change.edit {
                return ParentUpdate::ConvertWildcards(ratio);
            }
        }
        let latest_generation = self.next_generation().saturating_sub(1);
        let is_fitness_current = self.scene_at(latest_generation).has_same_mission(&self.scene)
            && self.find_model_revision(latest_generation) == self.find_model_revision(self.next_generation());
        if is_fitness_current { ParentUpdate::Unchanged } else { ParentUpdate::Reevaluate }
    }

    /// Appends `generations` from an [`Evolver`]. `population` holds the survivors of the last of them.
    ///
    /// # Panics
    /// If their numbers do not continue the history.
    pub(crate) fn append_generations(
        &mut self,
        generations: impl IntoIterator<Item = Generation>,
        population: Population,
    ) {
        for generation in generations {
            assert_eq!(generation.number, self.next_generation(), "generations must be appended in order");
            self.history.push(generation);
        }
        self.population = population;
    }

    /// The seed of all of the run's random numbers.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The scene of the next generation.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene of `generation`.
    pub fn scene_at(&self, generation: u32) -> Scene {
        let mut scene = self.initial_scene.clone();
        for change in self.get_changes_through(generation) {
            change.edit.apply_to_scene(&mut scene).expect("changes are validated when they are logged or loaded");
        }
        scene
    }

    /// The world in which `generation` was evaluated.
    pub fn world_at(&self, generation: u32) -> World {
        self.scene_at(generation).world().expect("scenes are validated when they are logged or loaded")
    }

    /// The model revision under which `generation` was evaluated.
    pub fn find_model_revision(&self, generation: u32) -> ModelRevision {
        for change in self.get_changes_through(generation).iter().rev() {
            if let Edit::ModelRevision { revision } = change.edit {
                return revision;
            }
        }
        self.model_revision
    }

    /// The change log, oldest first. Its last entries may be pending: they take effect at the next generation.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The changes that take effect at or before `generation`.
    fn get_changes_through(&self, generation: u32) -> &[Change] {
        &self.changes[..self.changes.partition_point(|change| change.generation <= generation)]
    }

    /// The changes that affect results: all but those to `evolution.generations`.
    pub(crate) fn list_significant_changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.changes.iter().filter(|change| !change.edit.is_generation_limit())
    }

    /// The changes that take effect at the next generation.
    pub(crate) fn pending_changes(&self) -> &[Change] {
        &self.changes[self.changes.partition_point(|change| change.generation < self.next_generation())..]
    }

    /// The pending changes that set a setting.
    pub(crate) fn list_pending_settings(&self) -> Vec<&Change> {
        self.pending_changes().iter().filter(|change| matches!(change.edit, Edit::Set { .. })).collect()
    }

    /// The statistics of every generation so far, indexed by generation number.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// The latest generation's survivors.
    pub fn population(&self) -> &[Individual] {
        &self.population
    }

    /// The number of the next generation, which is also the number of generations so far.
    pub fn next_generation(&self) -> u32 {
        self.history.len() as u32
    }

    /// Whether the history includes the scene's last generation.
    pub fn is_finished(&self) -> bool {
        self.next_generation() > self.scene.evolution.generations
    }

    /// The role index of the survivor at `index`, and the champion team with that survivor in that role.
    pub(crate) fn build_team_with_member(&self, index: usize) -> Option<(usize, Team)> {
        let team = &self.history.last()?.champion.rules;
        let role_index = index * team.len() / self.population.len();
        Some((role_index, team.with_role(role_index, &self.population.get(index)?.rules)))
    }

    /// The Pareto front of the survivors, shortest first: each has a higher raw fitness than every shorter survivor,
    /// and the highest of its own length. Empty under co-evolution.
    pub fn front(&self) -> Vec<&Individual> {
        if self.history.last().is_none_or(|latest| !latest.roles.is_empty()) {
            return Vec::new();
        }
        let survivors: Vec<&Individual> = self.population.iter().collect();
        let ranks = compute_front_ranks(&survivors);
        let mut front: Vec<&Individual> =
            survivors.into_iter().zip(ranks).filter(|&(_, rank)| rank == 0).map(|(member, _)| member).collect();
        front.sort_by_key(|member| member.rules.len());
        front
    }

    /// The number of trials of all generations. Fresh scores are not counted.
    pub fn trials_flown(&self) -> u64 {
        self.history.iter().map(|generation| generation.trials_flown).sum()
    }

    /// The number of steps in those trials, summed over the living MAVs.
    pub fn mav_steps(&self) -> u64 {
        self.history.iter().map(|generation| generation.mav_steps).sum()
    }

    /// An upper estimate of the size of the run's file, in bytes.
    pub(crate) fn estimate_file_size(&self) -> u64 {
        const BYTES_PER_RULE: usize = 22;
        const BYTES_PER_RULE_SET: usize = 120;
        const BYTES_PER_GENERATION: usize = 500;
        let champions = self.history.iter().flat_map(|generation| generation.champion.rules.iter());
        let rule_sets = champions.chain(self.population.iter().map(|individual| &individual.rules));
        let rule_bytes: usize = rule_sets.map(|rules| BYTES_PER_RULE_SET + rules.len() * BYTES_PER_RULE).sum();
        (rule_bytes + self.history.len() * BYTES_PER_GENERATION) as u64
    }
}
