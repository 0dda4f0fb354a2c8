//! Prediction (GENERATE PREDICTION ARRAY): the expected reward of each action.

use super::{Input, population::ClassifierPopulation};

/// The lowest weight in a prediction, so that an action whose classifiers all have fitness 0 still has a prediction.
const MIN_PREDICTION_WEIGHT: f32 = 1e-12;

/// The prediction array PA: the expected reward of each action, or `None` if no matching classifier proposes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions(pub Vec<Option<f32>>);

impl Predictions {
    /// The action with the highest prediction, and that prediction. Ties go to the lowest action.
    pub fn best(&self) -> Option<(u8, f32)> {
        let mut best = None;
        for (action, &prediction) in (0..).zip(&self.0) {
            if let Some(prediction) = prediction
                && best.is_none_or(|(_, best_prediction)| prediction > best_prediction)
            {
                best = Some((action, prediction));
            }
        }
        best
    }
}

#[derive(Clone, Copy, Default)]
struct WeightedMean {
    weighted_sum: f32,
    total_weight: f32,
}

/// GENERATE PREDICTION ARRAY: for each action, Σ(p × F) / ΣF over the classifiers that match `input`, propose that
/// action and have at least `min_experience`.
pub(super) fn generate_prediction_array(
    population: &ClassifierPopulation,
    input: Input,
    action_count: u8,
    min_experience: u32,
) -> Predictions {
    let mut means = vec![WeightedMean::default(); action_count.into()];
    population.match_index.visit_matches(input, None, |slot| {
        let classifier = &population.slots[slot];
        if classifier.experience >= min_experience {
            let weight = classifier.fitness.max(MIN_PREDICTION_WEIGHT);
            let mean = &mut means[usize::from(classifier.action)];
            mean.weighted_sum += weight * classifier.prediction;
            mean.total_weight += weight;
        }
    });
    let to_prediction = |mean: WeightedMean| (mean.total_weight > 0.0).then(|| mean.weighted_sum / mean.total_weight);
    Predictions(means.into_iter().map(to_prediction).collect())
}
