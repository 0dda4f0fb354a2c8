//! Expanding an experiment into its grid, and into one setup for each point.

use std::collections::{BTreeMap, btree_map::Entry};

use itertools::Itertools;
use rayon::prelude::*;

use super::Experiment;
use crate::{
    Result,
    error::InputError,
    study::{
        setup::{Setup, check_distinct_inputs},
        sweep::grid::{GridAxis, MAX_POINT_COUNT, ParameterGrid},
    },
};

const MAX_RUN_COUNT: usize = 100_000;
/// An experiment with more generated cities than this regenerates the city for each run, to bound its memory.
const MAX_CACHED_CITY_COUNT: usize = 8;

#[derive(Debug, thiserror::Error)]
enum GridError {
    #[error("vary: {0} is listed twice")]
    DuplicateKey(&'static str),
    #[error("seeds: must be at least one, not 0")]
    NoSeeds,
    #[error("first_seed: {first_seed} is too large for {seed_count} consecutive seeds")]
    SeedOverflow { first_seed: u64, seed_count: u32 },
    #[error(
        "{point_count} points with {seed_count} seeds each exceed the limit of {MAX_POINT_COUNT} points and \
         {MAX_RUN_COUNT} runs"
    )]
    TooLarge { point_count: usize, seed_count: u32 },
}

impl InputError for GridError {}

impl Experiment {
    /// Validates its keys, values and size, and expands its factors into points.
    pub fn build_grid(&self) -> Result<ParameterGrid> {
        self.map_factors(|factor, descriptor| factor.check_values(&descriptor))?;
        self.build_saved_grid()
    }

    /// As [`Self::build_grid`], but accepts suspicious and repeated values, which a saved sweep may have run.
    pub(in crate::study::sweep) fn build_saved_grid(&self) -> Result<ParameterGrid> {
        self.parse_assignments()?;
        let axes = self.map_factors(|factor, descriptor| {
            Ok(GridAxis { values: factor.expand_values(&descriptor)?, descriptor })
        })?;
        if let Some(key) = axes.iter().map(|axis| axis.descriptor.key).duplicates().next() {
            return Err(GridError::DuplicateKey(key).into());
        }
        self.check_size(axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul))?;
        Ok(ParameterGrid::new(axes))
    }

    fn check_size(&self, point_count: usize) -> std::result::Result<(), GridError> {
        let seed_count = self.seed_count;
        if seed_count == 0 {
            Err(GridError::NoSeeds)
        } else if self.first_seed.checked_add(seed_count.into()).is_none() {
            Err(GridError::SeedOverflow { first_seed: self.first_seed, seed_count })
        } else if point_count > MAX_POINT_COUNT || point_count.saturating_mul(seed_count as usize) > MAX_RUN_COUNT {
            Err(GridError::TooLarge { point_count, seed_count })
        } else {
            Ok(())
        }
    }

    /// Whether the points of `grid` have too many generated cities to keep them all in memory.
    pub(in crate::study::sweep) fn has_many_cities(&self, grid: &ParameterGrid) -> bool {
        let mut keys = self.normalise_settings().into_keys().chain(grid.factors.iter().map(|axis| axis.descriptor.key));
        // A change of layout gives each point its own city.
        let changes_layout = keys.any(|key| key.starts_with("layout."));
        let city_axes = grid.factors.iter().filter(|axis| changes_layout || axis.descriptor.is_base);
        city_axes.map(|axis| axis.values.len()).product::<usize>() > MAX_CACHED_CITY_COUNT
    }

    /// Opens the inputs that it names, and returns each point's validated setup. A varied key overrides a set one.
    pub fn build_setups(&self) -> Result<Vec<Setup>> {
        let grid = self.build_grid()?;
        let assignments = self.parse_assignments()?;
        let base_directory = self.get_base_directory();
        for axis in grid.factors.iter().filter(|axis| axis.descriptor.is_base) {
            check_distinct_inputs(axis.descriptor.key, axis.values.iter().map(String::as_str), base_directory)
                .map_err(|error| error.at("vary"))?;
        }
        let iter_values = |point| {
            let set_values = assignments.iter().map(|assignment| (&assignment.descriptor, assignment.value));
            set_values.chain(grid.iter_point_values(point))
        };
        let collect_base_values = |point| -> BTreeMap<&str, &str> {
            let base_values = iter_values(point).filter(|(descriptor, _)| descriptor.is_base);
            base_values.map(|(descriptor, value)| (descriptor.key, value)).collect()
        };

        // Points that name the same inputs share one opened setup.
        let mut base_setups = BTreeMap::new();
        for point in 0..grid.points.len() {
            if let Entry::Vacant(entry) = base_setups.entry(collect_base_values(point)) {
                let base_setup = Setup::open(self.subject, entry.key(), base_directory)?;
                entry.insert(base_setup);
            }
        }

        let has_many_cities = self.has_many_cities(&grid);
        let build_setup = |point| {
            let changes = iter_values(point).filter(|(descriptor, _)| !descriptor.is_base);
            let base_setup = &base_setups[&collect_base_values(point)];
            let setup = base_setup.with_changes(changes.map(|(descriptor, value)| (descriptor.key, value)))?;
            // This check generates the city, so with many cities the later points fail only when they are run.
            if point == 0 || !has_many_cities {
                setup.check_can_learn()?;
            }
            Ok(setup)
        };
        let results: Vec<Result<Setup>> = (0..grid.points.len()).into_par_iter().map(build_setup).collect();
        // Collected in order, so that the error is always that of the first invalid point.
        results.into_iter().collect()
    }
}
