//! Reinforcement (UPDATE SET, UPDATE FITNESS): moving an action set's estimates toward a reward.

use super::{Classifier, XcsSettings, population::ClassifierPopulation};

// These limits keep the estimates from decaying into subnormal numbers, whose arithmetic is slow.
const MIN_ESTIMATE_MAGNITUDE: f32 = 1e-20;
const MIN_ACCURACY: f32 = 1e-30;
const MIN_FITNESS: f32 = 1e-30;

/// UPDATE SET: updates every classifier of `action_set`, a list of slots, with `reward`. `accuracies` is a reusable
/// buffer, whose contents are overwritten.
pub(super) fn update_action_set(
    population: &mut ClassifierPopulation,
    action_set: &[usize],
    reward: f32,
    settings: &XcsSettings,
    accuracies: &mut Vec<f32>,
) {
    let slots = &mut population.slots[..];
    let action_set_size = action_set.iter().map(|&slot| slots[slot].numerosity).sum::<u32>() as f32;
    accuracies.clear();
    accuracies.extend(action_set.iter().map(|&slot| {
        let classifier = &mut slots[slot];
        update_estimates(classifier, reward, action_set_size, settings.learning_rate as f32);
        classifier.numerosity as f32 * compute_accuracy(classifier.error, settings)
    }));
    let fitness_change = update_fitness(slots, action_set, accuracies, settings.learning_rate as f32);
    population.refresh_deletion_votes(action_set, fitness_change, settings);
}

/// Updates exp, ε, p and as, in that order, at `learning_rate` β. While exp < 1 / β, each estimate is the plain mean
/// of its samples, so that the initial value has no lasting effect.
#[inline]
fn update_estimates(classifier: &mut Classifier, reward: f32, action_set_size: f32, learning_rate: f32) {
    classifier.experience = classifier.experience.saturating_add(1);
    let rate = learning_rate.max(1.0 / classifier.experience as f32);
    classifier.error += rate * ((reward - classifier.prediction).abs() - classifier.error);
    classifier.prediction += rate * (reward - classifier.prediction);
    classifier.set_size += rate * (action_set_size - classifier.set_size);

    classifier.error = classifier.error.max(MIN_ESTIMATE_MAGNITUDE);
    classifier.prediction =
        if classifier.prediction.abs() < MIN_ESTIMATE_MAGNITUDE { 0.0 } else { classifier.prediction };
}

/// The accuracy κ: 1 if `error` ε is below ε₀, and otherwise α × (ε / ε₀)^−ν.
#[inline]
fn compute_accuracy(error: f32, settings: &XcsSettings) -> f32 {
    let ratio = settings.error_threshold as f32 / error;
    // Repeated multiplication gives the same result on every platform; `powi` does not guarantee that.
    let mut accuracy = settings.accuracy_drop as f32;
    for _ in 0..settings.error_exponent {
        accuracy *= ratio.min(1.0);
    }
    if ratio > 1.0 { 1.0 } else { accuracy.max(MIN_ACCURACY) }
}

/// UPDATE FITNESS: moves each F toward κ × n / Σ(κ × n) at `learning_rate` β. `accuracies` holds κ × n for each slot of
/// `action_set`. Returns the total change in fitness.
#[inline]
fn update_fitness(slots: &mut [Classifier], action_set: &[usize], accuracies: &[f32], learning_rate: f32) -> f32 {
    let inverse_accuracy_sum = 1.0 / accuracies.iter().sum::<f32>();
    let mut fitness_change = 0.0;
    for (&slot, accuracy) in action_set.iter().zip(accuracies) {
        let fitness = &mut slots[slot].fitness;
        let new_fitness = (*fitness + learning_rate * (accuracy * inverse_accuracy_sum - *fitness)).max(MIN_FITNESS);
        fitness_change += new_fitness - *fitness;
        *fitness = new_fitness;
    }
    fitness_change
}
