//! Dispatchers compared on the same disasters, in one or more cities.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Serialize;

use super::{Comparison, paired::SampleSeries};
use crate::{
    Cancel, Result,
    rescue::{CityScene, Tally, dispatch::Method},
    statistics::{Estimate, PairedDifference},
    study::setup::{Measure, Setup},
};

/// The means, or the mean paired differences, of the measures of some disasters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DisasterMeasures {
    /// The disaster's score.
    pub score: Estimate,
    /// The share of the civilians who are alive, from 0 to 1. `None` if there are no civilians.
    pub alive_share: Option<Estimate>,
    /// The number of civilians alive.
    pub civilians_alive: Estimate,
    /// The number of civilians saved.
    pub civilians_saved: Estimate,
}

impl DisasterMeasures {
    /// The means over `tallies`.
    pub fn estimate_means(tallies: &[Tally]) -> Self {
        let comparison = Comparison::from_tallies([tallies.to_vec()]);
        Self::from_fn(|measure| comparison.extract_series(0, measure).estimate_mean())
    }

    /// The mean paired differences of `tallies` minus `baseline`, which must be of the same seeds in the same order.
    pub fn estimate_differences(tallies: &[Tally], baseline: &[Tally]) -> Self {
        let comparison = Comparison::from_tallies([tallies.to_vec(), baseline.to_vec()]);
        Self::from_fn(|measure| comparison.compute_paired_difference(0, 1, measure).estimate_mean())
    }

    fn from_fn(estimate_measure: impl Fn(Measure) -> Estimate) -> Self {
        Self {
            score: estimate_measure(Measure::Score),
            alive_share: Some(estimate_measure(Measure::AliveShare)).filter(|share| !share.mean.is_nan()),
            civilians_alive: estimate_measure(Measure::CiviliansAlive),
            civilians_saved: estimate_measure(Measure::CiviliansSaved),
        }
    }
}

/// A [`Comparison`] with one setup for each method in each city. Where `city_index` is optional, `None` means the mean
/// over all cities, taken seed by seed.
pub(crate) struct DispatcherComparison {
    /// Its setups are ordered by method, and then by city.
    comparison: Comparison,
    city_count: usize,
}

impl DispatcherComparison {
    /// From disasters that were already played. `tallies` is indexed by method, by city and by seed.
    pub fn from_tallies(tallies: Vec<Vec<Vec<Tally>>>) -> Self {
        let city_count = tallies.first().map_or(0, Vec::len);
        Self { comparison: Comparison::from_tallies(tallies.into_iter().flatten()), city_count }
    }

    fn get_setup_index(&self, method_index: usize, city_index: usize) -> usize {
        method_index * self.city_count + city_index
    }

    pub fn get_tallies(&self, method_index: usize, city_index: usize) -> &[Tally] {
        self.comparison.get_tallies(self.get_setup_index(method_index, city_index))
    }

    fn extract_series(&self, method_index: usize, city_index: Option<usize>, measure: Measure) -> SampleSeries {
        let extract_city = |index| self.comparison.extract_series(self.get_setup_index(method_index, index), measure);
        match city_index {
            Some(index) => extract_city(index),
            None => SampleSeries::from_mean(&(0..self.city_count).map(extract_city).collect_vec()),
        }
    }

    pub fn estimate_means(&self, method_index: usize, city_index: Option<usize>) -> DisasterMeasures {
        DisasterMeasures::from_fn(|measure| self.extract_series(method_index, city_index, measure).estimate_mean())
    }

    /// The paired difference in `measure`: the method at `method_index` minus the one at `baseline_index`.
    pub fn compute_paired_difference(
        &self,
        method_index: usize,
        baseline_index: usize,
        city_index: Option<usize>,
        measure: Measure,
    ) -> PairedDifference {
        let baseline = self.extract_series(baseline_index, city_index, measure);
        self.extract_series(method_index, city_index, measure).compute_paired_difference(&baseline)
    }
}

/// The result of one dispatcher in one city, or in all of them: a row of `rescue compare`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DispatcherResult {
    /// `None` for the mean over all cities.
    pub city: Option<String>,
    pub dispatcher: String,
    pub means: DisasterMeasures,
    /// The paired difference from the first dispatcher. `None` for that one itself.
    pub difference: Option<DisasterMeasures>,
}

/// Plays each of `methods` in each of `cities` on the same `seeds`. Returns the results by city and then by method,
/// followed by the means over the cities if there are several. `None` if cancelled.
pub(crate) fn compare_dispatchers(
    cities: &[CityScene],
    methods: &[Method],
    seeds: RangeInclusive<u64>,
    cancel: &Cancel,
) -> Result<Option<Vec<DispatcherResult>>> {
    let create_setup = |(method, city): (&Method, &CityScene)| Setup::Disaster(city.clone().into(), method.clone());
    let setups = methods.iter().cartesian_product(cities).map(create_setup).collect_vec();
    let seed_count = seeds.clone().count() as u32;
    cancel.work_counter().set_remaining(setups.iter().map(Setup::count_ticks).sum::<u64>() * u64::from(seed_count));
    let Some(comparison) = Comparison::run(&setups, *seeds.start(), seed_count, cancel)? else { return Ok(None) };
    let comparison = DispatcherComparison { comparison, city_count: cities.len() };

    let mut results = Vec::new();
    for city_index in (0..cities.len()).map(Some).chain((cities.len() > 1).then_some(None)) {
        for (method_index, method) in methods.iter().enumerate() {
            let estimate_difference =
                |measure| comparison.compute_paired_difference(method_index, 0, city_index, measure).estimate_mean();
            results.push(DispatcherResult {
                city: city_index.map(|index| cities[index].name().to_owned()),
                dispatcher: method.to_string(),
                means: comparison.estimate_means(method_index, city_index),
                difference: (method_index > 0).then(|| DisasterMeasures::from_fn(estimate_difference)),
            });
        }
    }
    Ok(Some(results))
}
