//! Detecting training settings that have no effect, and cities in which nothing can be learned.

use super::{TrainingSettings, TrainingTask, error::TrainingError};
use crate::{
    parameter::{InactivityRule, Switch, list_inactive_settings},
    rescue::{CityScene, disaster::InitialState},
};

impl TrainingSettings {
    /// One message for each setting that differs from the preset's and has no effect, with the reason.
    pub fn list_warnings(&self) -> Vec<String> {
        let (task, rule) = (self.task, InactivityRule::new);
        let extended_keys =
            &["explore_victims", "patience", "ranges.need", "ranges.trip", "ranges.free", "ranges.waiting"];
        let mut rules = vec![
            rule(extended_keys, task != TrainingTask::Extended, "only the preset extended uses it"),
            rule(&["ranges.time"], task != TrainingTask::Paper, "only the preset paper uses it"),
            rule(
                &["ranges.area", "ranges.fires", "ranges.spare"],
                task != TrainingTask::Fire,
                "only the preset fire uses it",
            ),
            rule(&["ranges.life", "ranges.burial"], task == TrainingTask::Fire, "the preset fire does not use it"),
            rule(&["explore_victims"], self.exploration_probability == 0.0, "explore is 0"),
        ];
        rules.extend(self.xcs.list_inactivity_rules());
        list_inactive_settings(self, &Self::from_preset(task), &rules)
    }

    /// One message for each of `cities` in which a training with these settings makes no decision.
    pub fn list_city_warnings(&self, cities: &[CityScene]) -> Vec<String> {
        let describe_city = |city: &CityScene| {
            let reason = find_missing_precondition(city, self.task)?;
            Some(format!("{}: nothing can be learned here, because {reason}", city.name()))
        };
        cities.iter().filter_map(describe_city).collect()
    }
}

/// Fails unless a training with `settings` can learn in at least one of `cities`.
pub(super) fn check_can_learn(cities: &[CityScene], settings: &TrainingSettings) -> Result<(), TrainingError> {
    if cities.is_empty() {
        return Err(TrainingError::NoCities);
    }
    if settings.max_team_size == 1 && settings.task != TrainingTask::Extended {
        return Err(TrainingError::SingleAction);
    }
    let warnings = settings.list_city_warnings(cities);
    if warnings.len() == cities.len() {
        return Err(TrainingError::NoUsableCity(warnings));
    }
    Ok(())
}

/// The reason why `city` never requires a decision of `task`, if there is one.
pub(crate) fn find_missing_precondition(city: &CityScene, task: TrainingTask) -> Option<String> {
    let team = city.settings().team;
    let fleet = city.get_fleet(0);
    let (cast_counts, team_switch) = match task {
        TrainingTask::Fire => {
            let fire_count = InitialState::generate(&city.get_city(0), city.settings(), 0).scenario.fires.len() as u32;
            (
                [("fires", fire_count), ("fire_brigades", fleet.fire_brigades)],
                ("team.fire_brigades", team.fire_brigades),
            )
        }
        TrainingTask::Paper | TrainingTask::Extended => {
            ([("civilians", fleet.civilians), ("ambulances", fleet.ambulances)], ("team.ambulances", team.ambulances))
        }
    };
    let empty_keys: Vec<&str> = cast_counts.iter().filter(|(_, count)| *count == 0).map(|(key, _)| *key).collect();
    if !empty_keys.is_empty() {
        let names = empty_keys.join(" or ").replace('_', " ");
        return Some(format!("it has no {names}; add some with cast.{}", empty_keys.join(" and cast.")));
    }
    let (key, _) = [team_switch, ("team.radio", team.radio)].into_iter().find(|(_, state)| *state == Switch::Off)?;
    Some(format!("{key} is Off"))
}
