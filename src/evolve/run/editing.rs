//! Editing a run in progress. Every edit is logged, and takes effect at the next generation.

use super::{Change, Edit, Run, change::EditError};
use crate::{Result, evolve::Scene, parameter::Settings, swarm::Team};

impl Run {
    /// Uses `scene` from the next generation on, and logs each setting that differs from the latest generation's.
    /// On an error, the run is unchanged.
    pub fn change_scene(&mut self, scene: Scene) -> Result<()> {
        let generation = self.next_generation();
        let Some(latest_generation) = generation.checked_sub(1) else {
            *self = Self::new(scene, self.seed)?;
            return Ok(());
        };
        scene.check_as_successor(&self.initial_scene)?;

        let mut replayed_scene = self.scene_at(latest_generation);
        let mut new_changes = Vec::new();
        for parameter in replayed_scene.differences(&scene) {
            let edit = Edit::Set { key: parameter.key.to_owned(), value: parameter.get(&scene) };
            edit.apply_to_scene(&mut replayed_scene)?;
            new_changes.push(Change { generation, edit });
        }

        self.remove_pending_changes(|edit| matches!(edit, Edit::Set { .. }));
        self.changes.extend(new_changes);
        self.scene = scene;
        Ok(())
    }

    /// Makes the next generation first convert its parents' genes to the scene's `evolution.wildcard_ratio`. Has no
    /// effect before generation 0.
    pub fn convert_wildcards(&mut self) {
        let generation = self.next_generation();
        if generation > 0 {
            self.remove_pending_changes(|edit| matches!(edit, Edit::ConvertWildcards { .. }));
            let ratio = self.scene.evolution.wildcard_ratio;
            self.changes.push(Change { generation, edit: Edit::ConvertWildcards { ratio } });
        }
    }

    /// Makes the next generation first replace its least fit parent, in each role, with `rules`. These must be one rule
    /// set, or one for each role.
    pub fn insert(&mut self, rules: Team) -> Result<()> {
        let generation = self.next_generation();
        let (role_count, expected_count) = (rules.len(), self.scene.evolution.roles_at(generation));
        if role_count != 1 && role_count != expected_count {
            return Err(EditError::RoleCountMismatch { generation, expected_count, role_count }.into());
        }
        if generation == 0 {
            return Err(EditError::NoPopulation.into());
        }
        let edit = Edit::Insert { rules };
        edit.apply_to_scene(&mut self.scene)?;
        self.changes.push(Change { generation, edit });
        Ok(())
    }

    fn remove_pending_changes(&mut self, should_remove: impl Fn(&Edit) -> bool) {
        let next_generation = self.next_generation();
        self.changes.retain(|change| change.generation < next_generation || !should_remove(&change.edit));
    }
}
