//! Computing successive generations, of one population or, under co-evolution, of one population for each role.

use super::{
    EvolutionSettings, Generation, Individual, Population,
    generation::EvaluationCost,
    generation_step::{GenerationStep, ParentUpdate, RoleContext},
    operators::selection::find_fittest,
};
use crate::{
    Cancel,
    swarm::{Team, World},
};

/// The state needed to compute a run's next generations, on any thread. `Run::create_evolver` creates one.
///
/// Each generation has its own random streams, so only the population and its champion carry over.
pub struct Evolver {
    pub(super) seed: u64,
    pub(super) settings: EvolutionSettings,
    pub(super) world: World,
    pub(super) next_generation: u32,
    pub(super) population: Population,
    /// The latest champion: the best rule set of each role. `None` before generation 0.
    pub(super) best_team: Option<Team>,
    /// Applies to the next generation only.
    pub(super) parent_update: ParentUpdate,
    /// Rules that replace the worst parents of the next generation.
    pub(super) inserted_teams: Vec<Team>,
}

impl Evolver {
    /// The number of the generation that is computed next.
    pub fn next_generation(&self) -> u32 {
        self.next_generation
    }

    /// Computes one generation. If cancelled, returns `None` and leaves `self` unchanged.
    ///
    /// Under co-evolution, the roles evolve in sequence, each in a team with the latest best rule set of every other.
    pub fn evolve_generation(&mut self, cancel: &Cancel) -> Option<(Generation, Population)> {
        let role_count = self.settings.roles_at(self.next_generation);
        let parsimony = self.settings.parsimony.value();
        let mut cost = EvaluationCost::default();
        let mut survivors = Vec::new();
        // In the first generation with roles, the previous champion fills every role.
        let mut best_team =
            self.best_team.as_ref().map(|team| Team::from_valid_roles(team.iter().cycle().take(role_count).cloned()));

        for role_index in 0..role_count {
            let role_context = match &best_team {
                Some(team) if role_count > 1 => Some(RoleContext { role_index, team }),
                _ => None,
            };
            let mut step = GenerationStep {
                seed: self.seed,
                generation: self.next_generation,
                settings: &self.settings,
                world: &self.world,
                role_context,
                cost: &mut cost,
                cancel,
            };
            let role_survivors = match self.get_role_parents(role_index) {
                Some(parents) => {
                    let inserted = self.inserted_teams.iter().map(|team| team[team.role_of(role_index)].clone());
                    step.evolve_population(parents, self.parent_update, inserted.collect())?
                }
                None => step.create_initial_population()?,
            };
            let best_rules = &find_fittest(&role_survivors, parsimony).rules;
            best_team = Some(match best_team {
                Some(team) => team.with_role(role_index, best_rules),
                None => best_rules.clone().into(),
            });
            survivors.extend(role_survivors);
        }

        let best_team = best_team.expect("role_count is at least 1");
        let generation =
            Generation::from_survivors(self.next_generation, &survivors, best_team.clone(), parsimony, cost);
        self.population = survivors.into();
        self.best_team = Some(best_team);
        self.parent_update = ParentUpdate::Unchanged;
        self.inserted_teams.clear();
        self.next_generation += 1;
        Some((generation, self.population.clone()))
    }

    /// The parents of the role at `role_index`, or `None` before generation 0. In the first generation with roles,
    /// every role has the single previous population as its parents.
    fn get_role_parents(&self, role_index: usize) -> Option<&[Individual]> {
        let previous_role_count = self.best_team.as_ref()?.len();
        let role_size = self.population.len() / previous_role_count;
        self.population.chunks(role_size).nth(role_index % previous_role_count)
    }
}
