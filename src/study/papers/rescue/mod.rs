//! The rescue paper's experiment: training in two cities, and testing against every other dispatcher in three.

mod findings;
mod output;
mod progress;
mod rival;

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    slice,
    time::{Duration, Instant},
};

use itertools::Itertools;
use rayon::prelude::*;

use self::rival::Rival;
pub(crate) use self::{findings::RescueFindings, progress::SavedProgress};
use crate::{
    Cancel, Error, ModelRevision, Result,
    error::InputError,
    rescue::{
        CityScene, Tally,
        dispatch::Method,
        training::{Training, TrainingSettings},
    },
    study::{
        comparison::{DispatcherComparison, play_seeds},
        setup::{Inputs, Setup},
    },
};

const CITY_COUNT: usize = 3;
/// One classifier system is trained in each of the first cities. These are also the first methods of the comparison.
const TRAINING_COUNT: usize = 2;
/// A cancelled experiment repeats at most this many test disasters.
const TEST_BATCH_SIZE: usize = 100;
const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
#[error("{}: there is no directory {map_name} here or under legacy", maps_directory.display())]
struct MissingMapError {
    maps_directory: PathBuf,
    map_name: &'static str,
}

impl InputError for MissingMapError {}

/// Opens the map `map_name` under `maps_directory`, or without that directory, the city `built_in_name`.
fn open_city(maps_directory: Option<&Path>, map_name: &'static str, built_in_name: &str) -> Result<CityScene> {
    let Some(maps_directory) = maps_directory else { return CityScene::open(built_in_name.as_ref(), None) };
    for subdirectory in ["", "legacy", "maps/legacy"] {
        let path = maps_directory.join(subdirectory).join(map_name);
        if path.is_dir() {
            return CityScene::open(&path, None);
        }
    }
    Err(MissingMapError { maps_directory: maps_directory.to_owned(), map_name }.into())
}

/// The number of trained methods and rivals.
fn count_methods() -> usize {
    TRAINING_COUNT + Rival::list_all().len()
}

/// The settings of `reproduce rescue`.
pub(crate) struct RescueExperiment {
    /// It trains in each of the first two separately, and tests in all three.
    pub cities: [CityScene; CITY_COUNT],
    pub training: TrainingSettings,
    /// The seed of both trainings.
    pub seed: u64,
    /// The disasters that every method plays in every city.
    pub test_seeds: RangeInclusive<u64>,
}

impl RescueExperiment {
    /// Opens Kobe, Foligno and RandomSmall from `maps_directory`, or else the built-in cities that resemble them.
    pub fn open_cities(maps_directory: Option<&Path>) -> Result<[CityScene; CITY_COUNT]> {
        Ok([
            open_city(maps_directory, "Kobe", "harbour")?,
            open_city(maps_directory, "Foligno", "old-town")?,
            open_city(maps_directory, "RandomSmall", "random")?,
        ])
    }

    /// The training in each city, as a setup. Only the first two are run.
    pub fn list_setups(&self) -> [Setup; CITY_COUNT] {
        self.cities.clone().map(|city| Setup::Training(city.into(), self.training.into()))
    }

    /// Everything that its results depend on.
    fn list_inputs(&self) -> Inputs {
        let mut inputs = Inputs::from([
            ("model_revision".to_owned(), ModelRevision::CURRENT.to_string()),
            ("seed".to_owned(), self.seed.to_string()),
            ("test seeds".to_owned(), format!("{} to {}", self.test_seeds.start(), self.test_seeds.end())),
        ]);
        for (number, setup) in (1..).zip(self.list_setups()) {
            for (key, value) in setup.list_inputs() {
                inputs.insert(format!("{key} (city {number})"), value);
            }
        }
        for (number, rival) in (1..).zip(Rival::list_all()) {
            let method = rival.to_method();
            let identity = match method.compute_checksum() {
                Some(checksum) => format!("{method} {checksum}"),
                None => method.to_string(),
            };
            inputs.insert(format!("rival {number}"), identity);
        }
        inputs
    }

    /// Trains and tests, continuing from `progress` and saving to it. `None` if cancelled. The error of a failed save
    /// goes to `on_save_error`, and the work continues.
    pub fn run(
        self,
        progress: &SavedProgress,
        cancel: &Cancel,
        on_save_error: impl Fn(Error) + Sync,
    ) -> Result<Option<RescueFindings>> {
        let mut trainings = Vec::new();
        for (city_index, city) in self.cities[..TRAINING_COUNT].iter().enumerate() {
            trainings.push(match progress.read_training(city_index)? {
                Some(training) => training,
                None => Training::new(slice::from_ref(city), self.training, self.seed)?,
            });
        }
        let mut tallies = progress.read_all_tests()?;
        cancel.work_counter().set_remaining(self.count_remaining_ticks(&trainings, &tallies));

        trainings.par_iter_mut().enumerate().try_for_each(|(city_index, training)| {
            let save =
                |training: &Training| progress.save_training(city_index, training).unwrap_or_else(&on_save_error);
            complete_training(training, &self.cities[city_index], cancel, save)
        })?;
        if cancel.is_cancelled() {
            return Ok(None);
        }

        let mut methods = Vec::new();
        for (training, city) in trainings.iter().zip(&self.cities) {
            let checkpoint = training.find_best_checkpoint().expect("a finished training has a checkpoint");
            methods.push(Method::Learned(format!("xcs-paper, trained on {}", city.name()), checkpoint.rules.clone()));
        }
        methods.extend(Rival::list_all().into_iter().map(Rival::to_method));
        for (method_index, method) in methods.iter().enumerate() {
            for (city_index, city) in self.cities.iter().enumerate() {
                let save = |tallies: &[Tally]| {
                    progress.save_tests(method_index, city_index, tallies).unwrap_or_else(&on_save_error)
                };
                self.complete_tests(&mut tallies[method_index][city_index], method, city, cancel, save);
                if cancel.is_cancelled() {
                    return Ok(None);
                }
            }
        }
        let comparison = DispatcherComparison::from_tallies(tallies);
        Ok(Some(RescueFindings { experiment: self, trainings, methods, comparison }))
    }

    /// The work that is left, in the ticks of [`Cancel::work`]. `tallies` is indexed by method, by city and by seed.
    fn count_remaining_ticks(&self, trainings: &[Training], tallies: &[Vec<Vec<Tally>>]) -> u64 {
        let mut tick_count = 0;
        for (training, city) in trainings.iter().zip(&self.cities) {
            tick_count += training.count_remaining_ticks(slice::from_ref(city));
        }
        for tallies_by_city in tallies {
            for (finished, city) in tallies_by_city.iter().zip(&self.cities) {
                let remaining_count = self.test_seeds.clone().skip(finished.len()).count() as u64;
                tick_count += remaining_count * u64::from(city.settings().cycles);
            }
        }
        tick_count
    }

    /// Plays the test seeds that `tallies` lacks until cancelled. Calls `save` periodically and at the end.
    fn complete_tests(
        &self,
        tallies: &mut Vec<Tally>,
        method: &Method,
        city: &CityScene,
        cancel: &Cancel,
        save: impl Fn(&[Tally]),
    ) {
        let mut last_autosave = Instant::now();
        for batch in self.test_seeds.clone().skip(tallies.len()).collect_vec().chunks(TEST_BATCH_SIZE) {
            let Some(batch_tallies) = play_seeds(city, method, batch[0]..=batch[batch.len() - 1], cancel) else {
                break;
            };
            tallies.extend(batch_tallies);
            if last_autosave.elapsed() >= AUTOSAVE_INTERVAL {
                save(tallies);
                last_autosave = Instant::now();
            }
        }
        save(tallies);
    }
}

/// Continues `training` in `city` until it is finished or cancelled. Calls `save` periodically and at the end.
fn complete_training(
    training: &mut Training,
    city: &CityScene,
    cancel: &Cancel,
    save: impl Fn(&Training),
) -> Result<()> {
    let autosave = |training: &Training, is_due| {
        if is_due {
            save(training);
        }
    };
    training.run_in_slices(slice::from_ref(city), cancel, |run_slice| run_slice(), autosave)?;
    save(training);
    Ok(())
}
