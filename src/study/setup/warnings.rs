//! Warnings about the settings of a setup that have no effect.

use super::{DEFAULT_DISPATCHER, Setup};
use crate::{
    parameter::Switch,
    rescue::{
        CityScene,
        dispatch::Method,
        training::{TrainingTask, find_missing_precondition},
    },
};

/// The key or keys at the start of a `warning` of the form "KEY: ...".
pub(crate) fn get_warning_keys(warning: &str) -> &str {
    warning.split_once(':').map_or(warning, |(keys, _)| keys)
}

/// The warnings of the first of `lists` whose keys have a warning in every list. Stops reading `lists` once none is
/// left.
pub(crate) fn intersect_warnings(lists: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut lists = lists.into_iter();
    let mut common = lists.next().unwrap_or_default();
    while !common.is_empty()
        && let Some(list) = lists.next()
    {
        common.retain(|warning| list.iter().any(|other| get_warning_keys(other) == get_warning_keys(warning)));
    }
    common
}

/// The reason why `method` never has a decision to make in `city`, or `None` if it may have one.
pub(crate) fn explain_idle_dispatcher(city: &CityScene, method: &Method) -> Option<&'static str> {
    if dispatches_fire_brigades(method) {
        return None;
    }
    let fleet = city.get_fleet(1);
    if fleet.civilians == 0 {
        Some("there are no civilians; cast.civilians adds some")
    } else if fleet.ambulances == 0 {
        Some("there are no ambulances; cast.ambulances adds some")
    } else if city.settings().team.ambulances == Switch::Off {
        Some("team.ambulances is Off")
    } else {
        None
    }
}

/// One message for each part of `method` that has no effect in `city`. The default dispatcher never gets one.
pub(crate) fn list_dispatcher_warnings(city: &CityScene, method: &Method) -> Vec<String> {
    let mut warnings = Vec::new();
    if method.to_string() != DEFAULT_DISPATCHER
        && let Some(reason) = explain_idle_dispatcher(city, method)
    {
        warnings.push(format!("dispatcher: has no effect, because {reason}"));
    }
    if dispatches_fire_brigades(method)
        && let Some(reason) = find_missing_precondition(city, TrainingTask::Fire)
    {
        warnings.push(format!("{}: the dispatcher of fire brigades has no effect here, because {reason}", city.name()));
    }
    warnings
}

fn dispatches_fire_brigades(method: &Method) -> bool {
    match method {
        Method::Learned(_, rules) => rules.settings.task == TrainingTask::Fire,
        Method::WithFireChief(_) => true,
        _ => false,
    }
}

impl Setup {
    /// One message for each setting that has no effect, with the reason.
    pub fn list_warnings(&self) -> Vec<String> {
        match self {
            Self::Evolution(scene) => scene.list_warnings(),
            Self::Training(city, settings) => [city.list_warnings(), settings.list_warnings()].concat(),
            Self::Disaster(city, method) => [city.list_warnings(), list_dispatcher_warnings(city, method)].concat(),
            Self::Flight(scene, _) => scene.to_mission().list_warnings(),
        }
    }

    /// The warnings about settings that have no effect in any of `setups`.
    pub(crate) fn list_common_warnings(setups: &[Self]) -> Vec<String> {
        // Lazy, since a setup's warnings can need its city, and the first setup usually has none.
        intersect_warnings(setups.iter().map(|setup| setup.clone_without_cache().list_warnings()))
    }
}
