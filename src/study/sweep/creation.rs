//! Beginning a sweep in a directory, or continuing the one that is there.

use std::path::Path;

use itertools::Itertools;

use super::{Experiment, Sweep, error::SweepError, output::list_output_files, restore_factor_values};
use crate::{
    Existing, Result,
    error::InputError,
    files,
    study::{
        output_directory::{
            EXPERIMENT_FILE, RUNS_DIRECTORY, check_file_absent, check_holds_no_other_job, ignore_existing_file,
        },
        setup::{Inputs, Setup, normalise_inputs},
    },
};

impl Sweep {
    /// Begins `experiment` in `directory`, or continues it there, possibly with more seeds. This computes no run. Fails
    /// if `directory` contains anything else that the sweep would replace.
    pub fn create_or_resume(experiment: Experiment, directory: &Path) -> Result<Self> {
        let setups = experiment.build_setups()?;
        Self::create_or_resume_with_setups(experiment, setups, directory)
    }

    /// As [`Self::create_or_resume`], where `setups` is the result of [`Experiment::build_setups`].
    pub(crate) fn create_or_resume_with_setups(
        experiment: Experiment,
        setups: Vec<Setup>,
        directory: &Path,
    ) -> Result<Self> {
        let experiment_path = directory.join(EXPERIMENT_FILE);
        // Checked first, since it also fails once another shard has started this sweep.
        let other_job_check = check_holds_no_other_job(directory);
        if !experiment_path.exists() {
            other_job_check?;
            for file_name in list_output_files(experiment.subject) {
                check_file_absent(directory, &file_name)?;
            }
            files::create_directory(&directory.join(RUNS_DIRECTORY))?;
            ignore_existing_file(experiment.save(&experiment_path, Existing::Keep))?;
        }

        let saved = Experiment::open_saved(&experiment_path)?;
        let earlier = restore_factor_values(&saved, directory)?;
        let (experiment, setups) =
            match_points(experiment, setups, &earlier).map_err(|error| error.at(directory.display()))?;
        let has_unsaved_experiment = saved.title != experiment.title
            || saved.seed_range() != experiment.seed_range()
            || saved.vary != experiment.vary;
        let sweep =
            Self { setups: setups.into(), has_unsaved_experiment, ..Self::load_records(experiment, directory)? };
        sweep.check_inputs()?;

        let experiment = sweep.results.experiment();
        if earlier.seed_range().any(|seed| !experiment.seed_range().contains(&seed)) {
            Self::load_records(earlier, directory)?.check_seeds_included(experiment)?;
        }
        if has_unsaved_experiment && !Experiment::is_generated_file(&experiment_path) {
            return Err(SweepError::HandwrittenExperiment.at(experiment_path.display()));
        }
        Ok(sweep)
    }

    /// Rewrites `sweep.ron` if the experiment has changed.
    pub(crate) fn save_experiment(&mut self) -> Result<()> {
        if self.has_unsaved_experiment {
            self.results.experiment().save(&self.directory.join(EXPERIMENT_FILE), Existing::Replace)?;
            self.has_unsaved_experiment = false;
        }
        Ok(())
    }

    /// Fails if the seeds of `requested` would exclude a finished run from the report.
    fn check_seeds_included(&self, requested: &Experiment) -> Result<()> {
        let seeds = requested.seed_range();
        if let Some((id, _)) = self.results.iter_records().find(|(id, _)| !seeds.contains(&id.seed)) {
            let error = SweepError::ExcludedSeed { seed: id.seed, first_seed: *seeds.start(), last_seed: *seeds.end() };
            return Err(error.at(self.directory.display()));
        }
        Ok(())
    }
}

/// The `requested` experiment and its `setups`, with the points and point numbers of the `earlier` one. Fails if the
/// two do not resolve to the same points.
fn match_points(requested: Experiment, setups: Vec<Setup>, earlier: &Experiment) -> Result<(Experiment, Vec<Setup>)> {
    if earlier.has_same_points(&requested) {
        return Ok((requested, setups));
    }
    let first_release = requested.with_first_release_values()?;
    if earlier.has_same_points(&first_release) {
        let first_release_setups = first_release.build_setups()?;
        return Ok((first_release, first_release_setups));
    }
    if let Ok(earlier_setups) = earlier.build_setups()
        && let earlier_inputs = list_sorted_inputs(&earlier_setups)
        && (list_sorted_inputs(&setups) == earlier_inputs
            || first_release.build_setups().is_ok_and(|setups| list_sorted_inputs(&setups) == earlier_inputs))
    {
        let experiment = Experiment {
            title: requested.title,
            seed_count: requested.seed_count,
            first_seed: requested.first_seed,
            ..earlier.clone()
        };
        return Ok((experiment, earlier_setups));
    }
    let differences = list_differences(earlier, &requested);
    Err(SweepError::DifferentExperiment { title: earlier.title.clone(), differences }.into())
}

/// The normalised inputs of `setups`, in an order that does not depend on that of the points.
fn list_sorted_inputs(setups: &[Setup]) -> Vec<Inputs> {
    setups.iter().map(|setup| normalise_inputs(&setup.list_inputs())).sorted().collect()
}

/// Describes the assignments and factors that only one of the two experiments has.
fn list_differences(first: &Experiment, second: &Experiment) -> Vec<String> {
    if first.subject != second.subject {
        return vec!["its subject".to_owned()];
    }
    let mut differences = Vec::new();
    for (experiment, other) in [(first, second), (second, first)] {
        let other_settings = other.normalise_settings();
        for (key, value) in experiment.normalise_settings() {
            if other_settings.get(key) != Some(&value) {
                differences.push(format!("{key}={value}"));
            }
        }
        for factor in experiment.vary.iter().filter(|factor| !other.vary.contains(factor)) {
            differences.push(format!("the values of {}", factor.key));
        }
    }
    if differences.is_empty() {
        differences.push("the contents of the files that it names".to_owned());
    }
    differences.into_iter().unique().collect()
}
