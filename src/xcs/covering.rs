//! Covering (GENERATE COVERING CLASSIFIER): creating a classifier that matches the current input.

use rand::{Rng, RngExt};

use super::{Classifier, Condition, Input, XcsSettings, population::ClassifierPopulation};

/// A match set is weak if the sum of its predictions is below this fraction of the population's mean prediction.
const WEAK_MATCH_FRACTION: f32 = 0.5;

/// Sums over microclassifiers.
#[derive(Default)]
struct PredictionTotals {
    prediction: f32,
    numerosity: f32,
}

fn sum_predictions<'a>(classifiers: impl IntoIterator<Item = &'a Classifier>) -> PredictionTotals {
    let mut totals = PredictionTotals::default();
    for classifier in classifiers {
        totals.prediction += classifier.prediction * classifier.numerosity as f32;
        totals.numerosity += classifier.numerosity as f32;
    }
    totals
}

/// The trigger of [`Covering::WeakMatch`](super::Covering::WeakMatch): whether the match set of `input` is empty or
/// weak.
pub(super) fn is_match_set_weak(population: &ClassifierPopulation, input: Input) -> bool {
    let matching = sum_predictions(population.collect_match_set(input));
    let all = sum_predictions(population.iter());
    matching.numerosity == 0.0 || matching.prediction < WEAK_MATCH_FRACTION * all.prediction / all.numerosity
}

/// GENERATE COVERING CLASSIFIER: each of the `bit_count` symbols is `#` with probability P#, and otherwise the bit of
/// `input`. The estimates start at p_I, ε_I and F_I, and the time stamp at `time`.
pub(super) fn generate_covering_classifier(
    input: Input,
    bit_count: usize,
    action: u8,
    time: u32,
    settings: &XcsSettings,
    rng: &mut impl Rng,
) -> Classifier {
    let mut care_mask = 0;
    for bit_index in 0..bit_count {
        care_mask |= Input::from(!rng.random_bool(settings.wildcard_probability)) << bit_index;
    }
    Classifier {
        condition: Condition::new(input, care_mask, bit_count),
        action,
        prediction: settings.initial_prediction as f32,
        error: settings.initial_error as f32,
        fitness: settings.initial_fitness as f32,
        experience: 0,
        numerosity: 1,
        set_size: 1.0,
        last_bred: time,
    }
}
