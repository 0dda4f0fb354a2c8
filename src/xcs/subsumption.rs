//! Subsumption: an accurate, experienced classifier replaces more specific ones, and takes their numerosity.

use super::{Classifier, XcsSettings, population::ClassifierPopulation};

impl Classifier {
    /// COULD SUBSUME: whether exp > θ_sub and ε < ε₀.
    fn could_subsume(&self, settings: &XcsSettings) -> bool {
        self.experience > settings.subsumption_age && self.error < settings.error_threshold as f32
    }

    /// DOES SUBSUME: whether this classifier could subsume, has the action of `other`, and is at least as general.
    pub(super) fn does_subsume(&self, other: &Self, settings: &XcsSettings) -> bool {
        self.action == other.action && self.could_subsume(settings) && self.condition.covers(&other.condition)
    }
}

/// DO ACTION SET SUBSUMPTION: the most general classifier that could subsume takes the numerosity of every other that
/// it covers. Those are deleted from `population` and from `action_set`.
pub(super) fn subsume_in_action_set(
    population: &mut ClassifierPopulation,
    action_set: &mut Vec<usize>,
    settings: &XcsSettings,
) {
    let candidates = action_set.iter().copied().filter(|&slot| population.slots[slot].could_subsume(settings));
    let Some(subsumer_slot) = candidates.min_by_key(|&slot| population.slots[slot].condition.specificity()) else {
        return;
    };
    action_set.retain(|&slot| {
        let Classifier { condition, numerosity, .. } = population.slots[slot];
        let is_subsumed = slot != subsumer_slot && population.slots[subsumer_slot].condition.covers(&condition);
        if is_subsumed {
            population.increase_numerosity(subsumer_slot, numerosity, settings);
            population.delete_microclassifiers(slot, numerosity, settings);
        }
        !is_subsumed
    });
}
