//! Computing the fresh scores of a run's best rule sets.

use super::{Change, Run};
use crate::{
    Cancel,
    evolve::{Individual, Scene},
    swarm::{FRESH_TRIALS, Score, Team},
};

/// A generation's best rule set or team, with an unbiased score and the inputs that reproduce it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Champion {
    /// One rule set for each role. Most scenes have one role.
    pub rules: Team,
    /// The number of the generation in which it was the best.
    pub generation: u32,
    /// The scene of that generation.
    pub scene: Scene,
    /// The scene of generation 0. With `seed` and `changes`, it reproduces this champion.
    pub initial_scene: Scene,
    /// The run's change log, up to `generation`.
    pub changes: Vec<Change>,
    /// The run's seed.
    pub seed: u64,
    /// Its raw fitness, which selection biases upward.
    pub train_score: f64,
    /// Its score in trials that were not used for selection.
    pub fresh_score: Score,
}

impl Run {
    /// Computes the fresh score of the latest generation's champion. `None` before generation 0.
    pub fn champion(&self) -> Option<Champion> {
        self.champion_of(self.history.last()?.number)
    }

    /// Computes the fresh score of the champion of `generation`. `None` if the history does not include it.
    pub fn champion_of(&self, generation: u32) -> Option<Champion> {
        self.score_champion(generation, &Cancel::default())
    }

    /// As [`Self::champion_of`], and also `None` if cancelled.
    pub(crate) fn score_champion(&self, generation: u32, cancel: &Cancel) -> Option<Champion> {
        self.score_individual(&self.history.get(generation as usize)?.champion, generation, cancel)
    }

    /// Computes the fresh score of each member of [`Self::front`].
    pub fn scored_front(&self) -> Vec<Champion> {
        self.score_front(&Cancel::default()).expect("the flag is never set")
    }

    /// As [`Self::scored_front`], or `None` if cancelled.
    pub(crate) fn score_front(&self, cancel: &Cancel) -> Option<Vec<Champion>> {
        let (front, generation) = (self.front(), self.next_generation().saturating_sub(1));
        cancel.work_counter().set_remaining(front.len() as u64 * u64::from(FRESH_TRIALS * self.scene.trial.steps));
        let mut champions = Vec::with_capacity(front.len());
        for member in front {
            let individual = member.with_rules(Team::from(member.rules.clone()));
            champions.push(self.score_individual(&individual, generation, cancel)?);
        }
        Some(champions)
    }

    fn score_individual(&self, individual: &Individual<Team>, generation: u32, cancel: &Cancel) -> Option<Champion> {
        let world = self.world_at(generation);
        Some(Champion {
            fresh_score: world.score_unless_cancelled(&individual.rules, self.seed, FRESH_TRIALS, cancel)?,
            rules: individual.rules.clone(),
            generation,
            scene: self.scene_at(generation),
            initial_scene: self.initial_scene.clone(),
            changes: self.get_changes_through(generation).to_vec(),
            seed: self.seed,
            train_score: individual.raw_fitness,
        })
    }
}
