//! The options that the commands share, and applying `--set` to each kind of input.

use std::{ops::RangeInclusive, path::Path};

use clap::Args;
use itertools::Itertools;

use super::{
    arguments::validate_assignment,
    error::ArgumentError,
    output::{print_map_notes, print_warning, print_warnings},
    progress::show_loading,
};
use crate::{
    BuiltIn, Error, Result,
    evolve::{BUILT_IN_SCENES, EvolutionSettings, Run, Scene},
    parameter::{Settings, parse_assignment},
    rescue::{BUILT_IN_CITIES, CityScene, RescueSettings, dispatch::Method, training::TrainingSettings},
    study::Experiment,
    swarm::{InstructionSetLimit, Team},
};

const DEFAULT_SEED: u64 = 1;

/// Warns if `path` names one of `built_ins` and also an entry of the working directory.
pub fn warn_if_shadowed(built_ins: &'static [BuiltIn], path: &Path) {
    if BuiltIn::find_for_path(built_ins, path).is_some() {
        print_warnings(BuiltIn::describe_shadowed_path(&path.to_string_lossy(), Path::new("")));
    }
}

/// Warns if `team` has more roles than `scene` has MAVs.
pub fn warn_if_roles_unused(team: &Team, scene: &Scene) {
    let (role_count, mav_count) = (team.len(), scene.mav.count as usize);
    if role_count > mav_count {
        print_warning(&format!(
            "the team has {role_count} roles, and those after role {mav_count} have no effect, because mav.count is \
             {mav_count}"
        ));
    }
}

/// Opens a built-in scene or a scene file.
pub fn open_scene(path: &Path) -> Result<Scene> {
    warn_if_shadowed(BUILT_IN_SCENES, path);
    Scene::open(path)
}

/// Parses the value of a `--dispatcher`, reading any file that it names.
pub fn open_dispatcher(name: &str) -> Result<Method> {
    print_warnings(Method::list_shadowed_paths(name, Path::new("")));
    name.parse()
}

/// The seed, the settings to override, and the CPU resources to use.
#[derive(Args, Default)]
pub struct CommonOptions {
    /// The seed of every random draw [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Change a setting, as in evolution.crossover=OnePoint; repeatable. `ruleswarm scenes NAME` shows them all
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = validate_assignment)]
    pub assignments: Vec<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long = "threads", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    thread_count: Option<u16>,
    /// Limit the vector instructions; results do not depend on them
    #[arg(long = "simd", value_name = "LIMIT", default_value = "best")]
    pub simd_limit: InstructionSetLimit,
}

impl CommonOptions {
    /// `--seed`, or its default.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    /// `--threads`. `None` means one thread for each core.
    pub fn thread_count(&self) -> Option<usize> {
        self.thread_count.map(usize::from)
    }

    /// The `seed_count` seeds that start at `--seed`. `seed_count` must be at least 1.
    pub fn create_seed_range(&self, seed_count: u32) -> Result<RangeInclusive<u64>> {
        let first_seed = self.seed();
        let last_seed = first_seed.checked_add(u64::from(seed_count) - 1);
        Ok(first_seed..=last_seed.ok_or(ArgumentError::SeedOverflow { first_seed, seed_count })?)
    }

    /// Whether a `--set` assigns `key`.
    pub fn has_assignment(&self, key: &str) -> bool {
        let assigns_key = |text: &String| {
            parse_assignment(text).is_ok_and(|(assigned_key, _)| assigned_key.eq_ignore_ascii_case(key.trim()))
        };
        self.assignments.iter().any(assigns_key)
    }

    /// Two copies of these options: one with each `--set` of a city's key, and one with the others, for a training.
    pub fn split_for_training(&self) -> (Self, Self) {
        let is_for_city = |text: &String| RescueSettings::parameter(text.split('=').next().unwrap_or_default()).is_ok();
        let (city_assignments, training_assignments) = self.assignments.iter().cloned().partition(is_for_city);
        (Self { assignments: city_assignments, ..*self }, Self { assignments: training_assignments, ..*self })
    }

    /// Applies every `--set` to `settings`, and passes the result to `finish`. An error from either names `--set`.
    pub fn apply_assignments<T: Settings, U>(&self, mut settings: T, finish: impl FnOnce(T) -> Result<U>) -> Result<U> {
        let locate_error = |error: Error| error.at("--set");
        let mut keys = Vec::new();
        for text in &self.assignments {
            let (key, value) = parse_assignment(text)?;
            settings.set(key, value).map_err(locate_error)?;
            keys.push(key.to_lowercase());
        }
        for key in keys.iter().duplicates() {
            print_warning(&format!("{key}: is set more than once, and only the last value has an effect"));
        }
        finish(settings).map_err(locate_error)
    }

    /// `scene` with every `--set` applied, validated for evolution.
    pub fn apply_to_scene(&self, scene: Scene) -> Result<Scene> {
        self.apply_assignments(scene, Scene::checked)
    }

    /// `settings` with every `--set` applied, validated.
    pub fn apply_to_training(&self, settings: TrainingSettings) -> Result<TrainingSettings> {
        self.apply_assignments(settings, TrainingSettings::checked)
    }

    /// `city` with every `--set` applied, validated.
    pub fn apply_to_city(&self, city: &CityScene) -> Result<CityScene> {
        self.apply_assignments(*city.settings(), |settings| city.with_settings(settings))
    }

    /// Applies `--seed` and every `--set` to `experiment`. A key that is set is no longer varied.
    pub fn apply_to_experiment(&self, experiment: &mut Experiment) {
        experiment.override_settings(&self.assignments);
        experiment.first_seed = self.seed.unwrap_or(experiment.first_seed);
    }

    /// Logs every `--set` as a change to `run`.
    pub fn apply_to_run(&self, run: &mut Run) -> Result<()> {
        if self.assignments.is_empty() {
            return Ok(());
        }
        self.apply_assignments(run.scene().clone(), |scene| run.change_scene(scene))
    }

    /// The scene in which to fly existing rules, with every `--set` applied: the one at `scene_path`, or else
    /// `default_scene`, or else the paper's.
    pub fn resolve_flight_scene(&self, scene_path: Option<&Path>, default_scene: Option<Scene>) -> Result<Scene> {
        let base_scene = match scene_path {
            Some(path) => open_scene(path)?,
            None => default_scene.unwrap_or_default(),
        };
        let evolution = base_scene.evolution;
        let mut scene = self.apply_assignments(base_scene, Ok)?;
        for parameter in Scene::parameters() {
            if parameter.group() == "evolution" && self.has_assignment(parameter.key) {
                print_warning(&format!("{}: has no effect, because this command evolves nothing", parameter.key));
            }
        }
        // Since nothing evolves, `evolution.roles` must not make a small `mav.count` invalid.
        scene.evolution = EvolutionSettings { roles: evolution.roles.min(scene.mav.count), ..evolution };
        scene.world().map_err(|error| error.at("--set"))?.check_measurable()?;
        print_warnings(scene.to_mission().list_warnings());
        Ok(scene)
    }

    /// Opens the cities at `paths` with every `--set` applied, and gives them distinct names. Prints what the importer
    /// assumed, and which settings have no effect.
    pub fn open_cities(&self, paths: &[impl AsRef<Path>], scenario_file: Option<&Path>) -> Result<Vec<CityScene>> {
        let cities = self.open_cities_without_notes(paths, scenario_file)?;
        for city in &cities {
            print_map_notes(city);
        }
        Ok(cities)
    }

    /// As [`Self::open_cities`], for a command whose result already contains the importer's notes.
    pub fn open_cities_without_notes(
        &self,
        paths: &[impl AsRef<Path>],
        scenario_file: Option<&Path>,
    ) -> Result<Vec<CityScene>> {
        let mut cities = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            warn_if_shadowed(BUILT_IN_CITIES, path);
            let city = show_loading(path, || CityScene::open(path, scenario_file))?;
            cities.push(self.apply_to_city(&city)?);
        }
        CityScene::disambiguate_names(&mut cities);
        for city in &cities {
            let prefix = if paths.len() > 1 { format!("{}: ", city.name()) } else { String::new() };
            for warning in city.list_warnings() {
                print_warning(&format!("{prefix}{warning}"));
            }
        }
        Ok(cities)
    }

    /// Runs `job` in a thread pool of `--threads` threads, under the `--simd` limit. `job` itself runs on a pool thread,
    /// which avoids a thread wake-up for each parallel section.
    pub fn run_in_thread_pool<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.simd_limit.set_process_limit();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.thread_count().unwrap_or(0)).build();
        pool.map_err(Error::from_thread_pool_failure)?.install(job)
    }
}
