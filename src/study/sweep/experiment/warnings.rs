//! Warnings about the parts of an experiment that have no effect.

use std::{cell::OnceCell, collections::HashMap};

use itertools::Itertools;

use super::{Assignment, Experiment};
use crate::study::{
    setup::{Setup, get_warning_keys, intersect_warnings, list_shadowed_paths, normalise_inputs},
    sweep::grid::ParameterGrid,
};

impl Experiment {
    /// One message for each setting or value that has no effect. `setups` are those of [`Self::build_setups`].
    pub fn list_warnings(&self, setups: &[Setup]) -> Vec<String> {
        let Ok(grid) = self.build_saved_grid() else { return Vec::new() };
        let mut warnings = self.list_overridden_settings();
        // A built-in experiment has no directory, and names only built-ins.
        if let Some(directory) = &self.base_directory {
            for (key, value) in self.list_input_names() {
                warnings.extend(list_shadowed_paths(key, value, directory));
            }
        }
        for (factor, axis) in self.vary.iter().zip(&grid.factors) {
            let typed_count = factor.values.len() + factor.range.map_or(0, |range| range.value_count as usize);
            if axis.values.len() < typed_count {
                warnings.push(format!(
                    "{}: only {} of its {typed_count} values are distinct, and each of those is run once",
                    axis.descriptor.key,
                    axis.values.len()
                ));
            }
        }
        warnings.extend(list_equivalent_inputs(&grid, setups));
        warnings.extend(list_inactive_settings(&grid, setups));
        warnings.into_iter().unique().collect()
    }

    /// Warnings for the assignments that a factor or a later assignment overrides.
    fn list_overridden_settings(&self) -> Vec<String> {
        let assignments = self.parse_assignments().unwrap_or_default();
        let mut warnings = Vec::new();
        for Assignment { descriptor, value } in &assignments {
            let reason = if self.is_varied(descriptor) {
                "the key is also varied".to_owned()
            } else if let Some(last) = assignments.iter().rfind(|other| other.descriptor.key == descriptor.key)
                && descriptor.normalise_value(last.value) != descriptor.normalise_value(value)
            {
                format!("the key is later set to {}", last.value)
            } else {
                continue;
            };
            warnings.push(format!("{}={value}: has no effect, because {reason}", descriptor.key));
        }
        warnings
    }
}

/// Warnings for different files or names of one factor that give the same runs.
fn list_equivalent_inputs(grid: &ParameterGrid, setups: &[Setup]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (factor_index, axis) in grid.factors.iter().enumerate().filter(|(_, axis)| axis.descriptor.is_base) {
        let mut seen = HashMap::new();
        for (&point, value) in grid.list_lines(factor_index)[0].iter().zip(&axis.values) {
            if let Some(earlier) = seen.insert(normalise_inputs(&setups[point].list_inputs()), value) {
                warnings.push(format!("{}: {earlier} and {value} give the same runs", axis.descriptor.key));
            }
        }
    }
    warnings
}

/// The setups' warnings that hold for the whole experiment. A setting that is inactive at only some points is normal.
fn list_inactive_settings(grid: &ParameterGrid, setups: &[Setup]) -> Vec<String> {
    // Lazy, since a point's warnings can need its city, and one point without a warning usually ends the search.
    let cache = vec![OnceCell::new(); setups.len()];
    let get_warnings = |point: usize| cache[point].get_or_init(|| setups[point].clone_without_cache().list_warnings());
    let mut warnings = intersect_warnings((0..setups.len()).map(|point| get_warnings(point).clone()));

    for (factor_index, axis) in grid.factors.iter().enumerate() {
        let names_key = |warning: &&String| get_warning_keys(warning).split([' ', ',']).contains(&axis.descriptor.key);
        let find_warning = |&point: &usize| get_warnings(point).iter().find(names_key);
        // One value of a line may be the default, which never gets a warning.
        let is_inactive =
            |line: &Vec<usize>| line.iter().filter(|point| find_warning(point).is_none()).nth(1).is_none();
        let lines = grid.list_lines(factor_index);
        if lines[0].len() > 1 && lines.iter().all(is_inactive) {
            warnings.extend(lines[0].iter().find_map(find_warning).cloned());
        }
    }
    warnings
}
