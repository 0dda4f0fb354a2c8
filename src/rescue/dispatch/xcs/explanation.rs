//! Explaining the decisions of a frozen classifier set.

use super::{ClassifierSet, encoding::decode_team_size, feature::Feature, reward::compute_job_reward};
use crate::{
    rescue::dispatch::{JobReport, Situation, Victim},
    xcs::{Classifier, Predictions},
};

/// One feature of a decision's input.
#[derive(Clone, Debug, PartialEq)]
pub struct FeatureReading {
    /// The quantity that was measured.
    pub feature: Feature,
    /// Its value at the decision.
    pub value: u32,
    /// The bits that encode `value`, least significant first.
    pub bits: String,
}

/// The input, match set and predictions behind one decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The features of the input, in its order.
    pub readings: Vec<FeatureReading>,
    /// The distance to a fire that was expected to kill the victim before its injuries would.
    pub threatening_fire_distance_m: Option<u32>,
    /// The matching classifiers with `min_experience`, each with its description. Those with the chosen action come
    /// first, and each group is in descending order of fitness.
    pub matching_classifiers: Vec<(String, Classifier)>,
    /// The prediction for each team size, from 1. If there is none, every ambulance was sent.
    pub predictions: Predictions,
    /// The job's reward, if it ended and was not given up.
    pub reward: Option<f32>,
}

impl ClassifierSet {
    /// Returns a function from cycles to live and buriedness to the team size that these rules choose for an otherwise
    /// typical victim: in cycle 60, 6 cycles of travel away, with 8 ambulances free and 12 victims waiting.
    pub(crate) fn create_typical_team_lookup(&self) -> impl Fn(u32, u32) -> Option<u32> {
        const SAVABLE_COUNT: u32 = 12;
        let (encoding, xcs) = (self.create_encoding(), self.create_xcs());
        move |cycles_to_live, buriedness| {
            let situation = Situation { cycle: 60, last_cycle: 300, fleet: 8, free: 8, busy_for: &[], victims: &[] };
            let victim = Victim {
                person: 0.into(),
                building: 0.into(),
                position: glam::Vec2::ZERO,
                hp: 10 * cycles_to_live,
                damage: 10,
                buriedness,
                dies_at: situation.cycle + cycles_to_live,
                fire_gap: None,
                travel: 2,
                transport: 4,
            };
            let input = encoding.encode_input(|feature| feature.measure_victim(&victim, &situation, SAVABLE_COUNT));
            xcs.predict(input, self.settings.min_experience).best().map(|(action, _)| decode_team_size(action))
        }
    }

    /// Recomputes the decision about `reported_victim` in `situation`, when `savable_count` doomed victims could
    /// still be saved. `report` is the job's outcome, if it ended. The lists in `situation` are not read.
    pub(crate) fn explain_decision(
        &self,
        situation: &Situation,
        reported_victim: &Victim,
        savable_count: u32,
        report: Option<JobReport>,
    ) -> Explanation {
        let settings = &self.settings;
        let victim = reported_victim.minding_fire(situation.cycle, settings.fire_speed_m_per_cycle);
        let measure_feature = |feature: Feature| feature.measure_victim(&victim, situation, savable_count);
        let (encoding, xcs) = (self.create_encoding(), self.create_xcs());
        let input = encoding.encode_input(measure_feature);
        let predictions = xcs.predict(input, settings.min_experience);

        let chosen_action = predictions.best().map(|(action, _)| action);
        let has_other_action = |classifier: &Classifier| chosen_action != Some(classifier.action);
        let mut match_set = xcs.matching(input);
        match_set.retain(|classifier| classifier.experience >= settings.min_experience);
        match_set.sort_by(|a, b| has_other_action(a).cmp(&has_other_action(b)).then(b.fitness.total_cmp(&a.fitness)));

        let readings = encoding.fields.iter().map(|field| FeatureReading {
            feature: field.feature,
            value: measure_feature(field.feature),
            bits: field.bit_indices.clone().map(|index| if (input >> index) & 1 == 1 { '1' } else { '0' }).collect(),
        });
        let is_threatened_by_fire = victim.dies_at < reported_victim.dies_at && situation.is_doomed(&victim);
        let cycles_to_live = measure_feature(Feature::CyclesToLive);
        Explanation {
            readings: readings.collect(),
            threatening_fire_distance_m: victim.fire_gap.filter(|_| is_threatened_by_fire),
            matching_classifiers: match_set
                .into_iter()
                .map(|classifier| (encoding.describe_classifier(classifier), *classifier))
                .collect(),
            predictions,
            reward: report.and_then(|report| compute_job_reward(settings, victim.buriedness, cycles_to_live, report)),
        }
    }
}
