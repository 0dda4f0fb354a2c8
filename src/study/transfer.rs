//! The scores of rules in missions for which they were not evolved.

use super::comparison::Comparison;
use crate::{
    Cancel, Result,
    evolve::Scene,
    swarm::{RuleSet, Score, Team},
};

/// The fresh scores of some teams in one mission, on shared trials.
#[derive(Clone, Debug)]
pub struct Transfer {
    /// The mission's name.
    pub mission: String,
    /// The scene that defines the mission.
    pub scene: Scene,
    /// The score of a swarm that stands still, as a baseline.
    pub standing_still: Score,
    /// The score of each team.
    pub scores: Vec<Score>,
}

impl Transfer {
    /// The name and scene of each distinct built-in mission. Of scenes that share a mission, it lists the first.
    pub fn list_built_in_missions() -> Vec<(String, Scene)> {
        let mut missions: Vec<(String, Scene)> = Vec::new();
        for (name, scene) in Scene::list_built_ins() {
            if !missions.iter().any(|(_, earlier)| earlier.has_same_mission(&scene)) {
                missions.push((name.to_owned(), scene));
            }
        }
        missions
    }

    /// The work of [`Self::run`] for `team_count` teams in `scene`, in the ticks of [`Cancel::work`].
    pub(crate) fn count_ticks(team_count: usize, scene: &Scene) -> Result<u64> {
        let trial_count = scene.world()?.compute_quick_trial_count();
        Ok((team_count as u64 + 1) * u64::from(trial_count) * u64::from(scene.trial.steps))
    }

    /// Flies each of `teams` in the mission of `scene`, on the fresh trials of `seed`. A large swarm gets fewer trials.
    /// Returns `None` if cancelled, and an error if `scene` is invalid.
    pub fn run(teams: &[Team], mission_name: &str, scene: &Scene, seed: u64, cancel: &Cancel) -> Result<Option<Self>> {
        let mut all_teams = vec![Team::from(RuleSet::standing_still())];
        all_teams.extend_from_slice(teams);
        let Some(comparison) = Comparison::run_flights(&scene.world()?, &all_teams, seed, cancel) else {
            return Ok(None);
        };
        let get_score = |index| comparison.get_score(index).expect("every setup is a flight");
        Ok(Some(Self {
            mission: mission_name.to_owned(),
            scene: scene.clone(),
            standing_still: get_score(0),
            scores: (1..=teams.len()).map(get_score).collect(),
        }))
    }
}
