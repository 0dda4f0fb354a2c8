//! Several setups on shared seeds, and the paired differences between them.

mod contribution;
mod dispatchers;
mod paired;
mod samples;
#[cfg(any(feature = "gui", test))]
pub(crate) mod what_if;

pub(crate) use self::dispatchers::{DispatcherComparison, DispatcherResult, compare_dispatchers};
use self::samples::Samples;
pub use self::{
    contribution::RoleContribution, dispatchers::DisasterMeasures, paired::SampleSeries, samples::play_seeds,
};
use super::setup::{Measure, Setup};
use crate::{
    Cancel, Result,
    error::InputError,
    rescue::Tally,
    statistics::PairedDifference,
    swarm::{Score, Team, World},
};

#[derive(Debug, thiserror::Error)]
enum ComparisonError {
    #[error("sample_count: must be at least 1, not 0")]
    NoSamples,
    #[error("first_seed: {first_seed} is too large for {sample_count} consecutive seeds")]
    SeedOverflow { first_seed: u64, sample_count: u32 },
}

impl InputError for ComparisonError {}

/// The results of several setups on the same samples. A sample is a seed, or a trial if the setups are flights.
///
/// A setup is identified by its index in the argument of [`Self::run`], and the methods panic if that is out of range.
/// Shares are from 0 to 1.
#[derive(Clone, Debug)]
pub struct Comparison {
    samples_by_setup: Vec<Samples>,
}

impl Comparison {
    /// Runs each of `setups` on `sample_count` samples, on the current rayon pool. A flight gets the first
    /// `sample_count` fresh trials of `first_seed`, and any other setup gets consecutive seeds from `first_seed`.
    ///
    /// Returns `None` if cancelled, and an error if a setup cannot be run.
    pub fn run(setups: &[Setup], first_seed: u64, sample_count: u32, cancel: &Cancel) -> Result<Option<Self>> {
        let last_index = sample_count.checked_sub(1).ok_or(ComparisonError::NoSamples)?;
        let list_seeds = || match first_seed.checked_add(last_index.into()) {
            Some(last_seed) => Ok(first_seed..=last_seed),
            None => Err(ComparisonError::SeedOverflow { first_seed, sample_count }),
        };
        let mut samples_by_setup = Vec::new();
        for setup in setups {
            let samples = match setup {
                Setup::Flight(scene, team) => {
                    Samples::fly_trials(&scene.world()?, team, first_seed, sample_count, cancel)
                }
                Setup::Disaster(city, method) => {
                    play_seeds(city, method, list_seeds()?, cancel).map(Samples::Disasters)
                }
                Setup::Evolution(_) | Setup::Training(..) => Samples::run_seeds(setup, list_seeds()?, cancel)?,
            };
            let Some(samples) = samples else { return Ok(None) };
            samples_by_setup.push(samples);
        }
        Ok(Some(Self { samples_by_setup }))
    }

    /// As [`Self::run`], for one flight of each of `teams` in a `world` that is already built. The number of trials is
    /// the world's quick trial count. `None` if cancelled.
    pub(crate) fn run_flights(world: &World, teams: &[Team], seed: u64, cancel: &Cancel) -> Option<Self> {
        let trial_count = world.compute_quick_trial_count();
        let samples = teams.iter().map(|team| Samples::fly_trials(world, team, seed, trial_count, cancel));
        Some(Self { samples_by_setup: samples.collect::<Option<_>>()? })
    }

    /// From disasters that were already played: for each setup, one tally for each shared seed.
    fn from_tallies(tallies_by_setup: impl IntoIterator<Item = Vec<Tally>>) -> Self {
        Self { samples_by_setup: tallies_by_setup.into_iter().map(Samples::Disasters).collect() }
    }

    /// The value of `measure` in each sample of the setup at `setup_index`. All are NaN if it has no such measure.
    pub fn extract_series(&self, setup_index: usize, measure: Measure) -> SampleSeries {
        self.samples_by_setup[setup_index].extract_series(measure)
    }

    /// The paired difference in `measure`: the setup at `setup_index` minus the one at `baseline_index`.
    pub fn compute_paired_difference(
        &self,
        setup_index: usize,
        baseline_index: usize,
        measure: Measure,
    ) -> PairedDifference {
        self.extract_series(setup_index, measure)
            .compute_paired_difference(&self.extract_series(baseline_index, measure))
    }

    /// The fresh score of the setup at `setup_index`, over all its trials. `None` unless it is a flight.
    pub fn get_score(&self, setup_index: usize) -> Option<Score> {
        match &self.samples_by_setup[setup_index] {
            Samples::Trials { score, .. } => Some(*score),
            Samples::Runs(_) | Samples::Disasters(_) => None,
        }
    }

    /// The final tally of each seed of the setup at `setup_index`. Empty unless it is a disaster.
    pub fn get_tallies(&self, setup_index: usize) -> &[Tally] {
        match &self.samples_by_setup[setup_index] {
            Samples::Disasters(tallies) => tallies,
            Samples::Runs(_) | Samples::Trials { .. } => &[],
        }
    }
}
