//! Everything that determines a run except its seed, for each kind of run.

mod description;
mod descriptor;
mod input_name;
mod measure;
mod run;
mod subject;
mod summary;
mod warnings;

use std::{collections::BTreeMap, path::Path, slice};

pub(crate) use self::{
    description::{Inputs, MAP_CHECKSUM_KEY, normalise_inputs},
    input_name::{Duplicate, InputName, check_distinct_inputs, list_shadowed_paths, make_paths_absolute},
    run::TEST_DISASTER_COUNT,
    warnings::{explain_idle_dispatcher, get_warning_keys, intersect_warnings, list_dispatcher_warnings},
};
pub use self::{
    descriptor::ParameterDescriptor,
    measure::Measure,
    subject::Subject,
    summary::{RunSummary, Trace},
};
use crate::{
    Result,
    error::InputError,
    evolve::{BUILT_IN_SCENES, Scene},
    parameter::Settings,
    rescue::{
        BUILT_IN_CITIES, CityScene, RescueSettings,
        dispatch::Method,
        training::{Training, TrainingSettings, TrainingTask},
    },
    swarm::Team,
};

const DEFAULT_DISPATCHER: &str = "xcs-extended";

/// The value of `preset` names no training task.
#[derive(Debug, thiserror::Error)]
#[error("preset: must be Paper, Extended or Fire, not {0:?}")]
struct UnknownPresetError(String);

impl InputError for UnknownPresetError {}

/// Everything that determines a run except its seed. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setup {
    /// The evolution of a swarm's rules in a scene.
    Evolution(Box<Scene>),
    /// The training of a classifier system in a city.
    Training(Box<CityScene>, Box<TrainingSettings>),
    /// A disaster in a city, with a dispatcher.
    Disaster(Box<CityScene>, Method),
    /// Fixed rules, flown in a scene's mission. The scene's `evolution` settings do not affect the result.
    Flight(Box<Scene>, Team),
}

impl Setup {
    /// Opens the inputs that `base_values` names, by base key. Relative paths start at `base_directory`.
    pub(crate) fn open(subject: Subject, base_values: &BTreeMap<&str, &str>, base_directory: &Path) -> Result<Self> {
        let resolve_path = |key: &str, default_value: &str| {
            input_name::resolve_input_path(key, base_values.get(key).unwrap_or(&default_value), base_directory)
        };
        let open_city = || {
            let scenario = base_values.get("scenario").map(|name| resolve_path("scenario", name)).transpose()?;
            CityScene::open(&resolve_path("city", BUILT_IN_CITIES[0].name)?, scenario.as_deref()).map(Box::new)
        };
        Ok(match subject {
            Subject::Evolution => {
                Self::Evolution(Scene::open(&resolve_path("scene", BUILT_IN_SCENES[0].name)?)?.into())
            }
            Subject::Training => {
                let task = match base_values.get("preset") {
                    Some(&name) => {
                        TrainingTask::from_preset_name(name).ok_or_else(|| UnknownPresetError(name.to_owned()))?
                    }
                    None => TrainingTask::Paper,
                };
                Self::Training(open_city()?, TrainingSettings::from_preset(task).into())
            }
            Subject::Disaster => {
                let name = base_values.get("dispatcher").unwrap_or(&DEFAULT_DISPATCHER);
                Self::Disaster(open_city()?, Method::named(name, base_directory)?)
            }
        })
    }

    /// The `subject` of an experiment that runs this setup. `None` for a flight, which no experiment can describe.
    pub fn subject(&self) -> Option<Subject> {
        match self {
            Self::Evolution(_) => Some(Subject::Evolution),
            Self::Training(..) => Some(Subject::Training),
            Self::Disaster(..) => Some(Subject::Disaster),
            Self::Flight(..) => None,
        }
    }

    /// The city of a training or a disaster.
    pub fn city(&self) -> Option<&CityScene> {
        match self {
            Self::Evolution(_) | Self::Flight(..) => None,
            Self::Training(city, _) | Self::Disaster(city, _) => Some(city),
        }
    }

    /// A clone that does not share its generated city, if it has one, so that the city is freed with the clone.
    pub(crate) fn clone_without_cache(&self) -> Self {
        match self {
            Self::Evolution(_) | Self::Flight(..) => self.clone(),
            Self::Training(city, settings) => Self::Training(city.clone_without_cache().into(), settings.clone()),
            Self::Disaster(city, method) => Self::Disaster(city.clone_without_cache().into(), method.clone()),
        }
    }

    /// Fails for a training that can learn nothing in its city.
    pub(crate) fn check_can_learn(&self) -> Result<()> {
        if let Self::Training(city, settings) = self {
            Training::new(slice::from_ref(&**city), **settings, 0)?;
        }
        Ok(())
    }

    /// A clone with each `(key, value)` of `changes` applied as by `--set`. Fails if a key is unknown, or if the result
    /// cannot be run. The keys that name an input, such as `scene` and `city`, are not accepted.
    pub fn with_changes<'a>(&self, changes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        Ok(match self.clone() {
            Self::Evolution(scene) => Self::Evolution(apply_changes(*scene, changes)?.checked()?.into()),
            Self::Training(city, mut training_settings) => {
                let mut city_settings = *city.settings();
                for (key, value) in changes {
                    match RescueSettings::parameter(key) {
                        Ok(parameter) => parameter.set(&mut city_settings, value)?,
                        Err(_) => training_settings.set(key, value)?,
                    }
                }
                Self::Training(city.with_settings(city_settings)?.into(), training_settings.checked()?.into())
            }
            Self::Disaster(city, method) => {
                Self::Disaster(city.with_settings(apply_changes(*city.settings(), changes)?)?.into(), method)
            }
            Self::Flight(scene, team) => {
                let scene = apply_changes(*scene, changes)?;
                scene.world()?.check_measurable()?;
                Self::Flight(scene.into(), team)
            }
        })
    }
}

fn apply_changes<'a, T: Settings>(mut settings: T, changes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<T> {
    for (key, value) in changes {
        settings.set(key, value)?;
    }
    Ok(settings)
}
