//! The results of the rescue paper's experiment, and the claims that they test.

use super::{
    CITY_COUNT, RescueExperiment, TRAINING_COUNT,
    rival::{MAX_FIXED_TEAM_SIZE, Rival},
};
use crate::{
    rescue::{dispatch::Method, training::Training},
    study::{
        comparison::DispatcherComparison,
        report::{Claim, LabelledDifference},
        setup::Measure,
    },
};

/// The results of a finished [`RescueExperiment`].
pub(crate) struct RescueFindings {
    pub(super) experiment: RescueExperiment,
    pub(super) trainings: Vec<Training>,
    /// The trained methods, followed by the rivals.
    pub(super) methods: Vec<Method>,
    pub(super) comparison: DispatcherComparison,
}

/// The index of `rival` in [`RescueFindings::methods`].
pub(super) fn get_method_index(rival: Rival) -> usize {
    TRAINING_COUNT + Rival::list_all().iter().position(|&other| other == rival).expect("every rival is listed")
}

/// Two indices of methods, of which `method` is claimed to be the better.
#[derive(Clone, Copy)]
struct MethodPair {
    method: usize,
    baseline: usize,
}

impl MethodPair {
    fn from_rivals(rival: Rival, baseline: Rival) -> Self {
        Self { method: get_method_index(rival), baseline: get_method_index(baseline) }
    }

    fn into_reversed(self) -> Self {
        Self { method: self.baseline, baseline: self.method }
    }
}

/// Each trained method, with `baseline`.
fn pair_trained_methods(baseline: Rival) -> Vec<MethodPair> {
    (0..TRAINING_COUNT).map(|method| MethodPair { method, baseline: get_method_index(baseline) }).collect()
}

/// The cities that a claim is about.
#[derive(Clone, Copy)]
enum CityScope {
    EachCity,
    MeanOfCities,
}

impl RescueFindings {
    /// Tests the claim, worded as `text`, that every one of `pairs` has a positive difference in `measure`.
    fn judge_claim(&self, text: &str, pairs: &[MethodPair], scope: CityScope, measure: Measure) -> Claim {
        let city_indices = match scope {
            CityScope::EachCity => (0..CITY_COUNT).map(Some).collect(),
            CityScope::MeanOfCities => vec![None],
        };
        let mut evidence = Vec::new();
        for pair in pairs {
            let (method, baseline) = (&self.methods[pair.method], &self.methods[pair.baseline]);
            for &city_index in &city_indices {
                let city_name = city_index.map_or("all three", |index| self.experiment.cities[index].name());
                evidence.push(LabelledDifference {
                    label: format!("{}: {method}, less {baseline}, on {city_name}", measure.name()),
                    difference: self.comparison.compute_paired_difference(
                        pair.method,
                        pair.baseline,
                        city_index,
                        measure,
                    ),
                });
            }
        }
        Claim::new(text, evidence)
    }

    /// The paper's claims, followed by this project's own.
    pub fn judge_claims(&self) -> Vec<Claim> {
        use CityScope::{EachCity, MeanOfCities};
        use Measure::{CiviliansAlive, Score};

        let against_random = pair_trained_methods(Rival::RandomRules);
        let against_damas = pair_trained_methods(Rival::Damas);
        let resq_against_trained: Vec<_> =
            pair_trained_methods(Rival::Resq).into_iter().map(MethodPair::into_reversed).collect();
        // Every size is tested, since choosing the best on these disasters would bias its result.
        let against_fixed: Vec<_> =
            (1..=MAX_FIXED_TEAM_SIZE).map(Rival::Fixed).flat_map(pair_trained_methods).collect();
        vec![
            self.judge_claim(
                "The paper: trained rules keep more people alive than random ones, in every city",
                &against_random,
                EachCity,
                CiviliansAlive,
            ),
            self.judge_claim(
                "The paper: they score higher than random ones, in every city",
                &against_random,
                EachCity,
                Score,
            ),
            self.judge_claim(
                "The paper: they keep more alive than DAMAS, on average",
                &against_damas,
                MeanOfCities,
                CiviliansAlive,
            ),
            self.judge_claim(
                "The paper: they keep fewer alive than ResQ Freiburg, in every city",
                &resq_against_trained,
                EachCity,
                CiviliansAlive,
            ),
            self.judge_claim("Ours: they beat DAMAS in every city", &against_damas, EachCity, CiviliansAlive),
            self.judge_claim(
                "Ours: they beat every fixed team size, on average",
                &against_fixed,
                MeanOfCities,
                CiviliansAlive,
            ),
            self.judge_claim(
                "Ours: xcs-extended beats ResQ Freiburg in every city",
                &[MethodPair::from_rivals(Rival::XcsExtended, Rival::Resq)],
                EachCity,
                CiviliansAlive,
            ),
            self.judge_claim(
                "Ours: xcs-extended beats the hand rule, on average",
                &[MethodPair::from_rivals(Rival::XcsExtended, Rival::HandRule)],
                MeanOfCities,
                CiviliansAlive,
            ),
            self.judge_claim(
                "Ours: a classifier system staffs fires better than the fixed rule, on average",
                &[MethodPair::from_rivals(Rival::XcsExtendedWithFire, Rival::XcsExtended)],
                MeanOfCities,
                Score,
            ),
        ]
    }
}
