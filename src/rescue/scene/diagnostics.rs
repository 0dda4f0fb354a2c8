//! What a city scene assumes, and which of its settings have no effect.

use super::{BUILT_IN_CITIES, CityScene, names::CitySource};
use crate::{
    city::{CastRole, City, PersonKind, Scenario},
    files,
    parameter::{Settings, Switch},
    rescue::{
        disaster::{compute_count, generate_scenario},
        settings::RescueSettings,
    },
};

/// A generated city has more than one building per this many square metres.
const MAX_AREA_PER_BUILDING_M2: f64 = 2000.0;

impl CityScene {
    /// One sentence for each assumption that the simulation makes about this city, and for each input that it ignores.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = vec!["Played under the 2004 rules; today's league plays a different game.".to_owned()];
        if !self.list_shortfalls().is_empty() {
            notes.push("There are too few buildings for all the refuges and fires; the refuges come first.".to_owned());
        }
        let Some(city) = self.get_imported_city() else { return notes };
        notes.extend(city.notes.iter().cloned());
        let Some(scenario) = &city.scenario else { return notes };
        if scenario.refuges.is_empty() {
            notes.push("The scenario has no refuge, so some are drawn from the seed.".to_owned());
        }
        let has_centre = |kind: &PersonKind| scenario.centres.iter().any(|(centre_kind, _)| centre_kind == kind);
        if !PersonKind::PLATOONS.iter().all(has_centre) {
            notes.push("Centres that the scenario lacks work without a building.".to_owned());
        }
        for role in [CastRole::Person(PersonKind::Civilian), CastRole::Person(PersonKind::Ambulance), CastRole::Fire] {
            if role.count_items(scenario) == 0 && role.find_stated_count(&self.settings.cast, None).is_none() {
                notes.push(format!("The scenario has no {}; {} adds some.", role.plural_name(), role.key()));
            }
        }
        notes
    }

    /// One message for each changed setting that has no effect in this city, or only part of it, with the reason.
    pub fn list_warnings(&self) -> Vec<String> {
        let built_in = match &*self.source {
            CitySource::Name(name) => files::BuiltIn::find_for_path(BUILT_IN_CITIES, name.as_ref()),
            _ => None,
        };
        let baseline = built_in.map_or_else(RescueSettings::default, super::parse_built_in);
        let mut warnings = Vec::new();
        for parameter in self.settings.differences(baseline) {
            if let Some(reason) = self.explain_ineffective(parameter.key) {
                warnings.push(format!("{}: has no effect, because {reason}", parameter.key));
            }
        }
        for (role, count) in self.list_shortfalls() {
            let (key, name) = (role.key(), role.plural_name());
            warnings.push(format!(
                "{key}: has no effect above {count}, because the city has too few buildings for more {name}"
            ));
        }
        warnings
    }

    /// The reason why no value of the setting `key` changes the disaster. `None` if the setting has an effect.
    fn explain_ineffective(&self, key: &str) -> Option<&'static str> {
        let (settings, city) = (&self.settings, self.get_imported_city());
        let scenario = city.and_then(|city| city.scenario.as_ref());
        let get_count = |role: CastRole| role.find_stated_count(&settings.cast, scenario);
        let is_absent = |kind: PersonKind| get_count(CastRole::Person(kind)) == Some(0);
        let map_has = |has_data: fn(&City) -> bool| city.is_some_and(has_data);
        let has_debris = || match city.and_then(|city| city.debris_mm.as_ref()) {
            Some(widths) => widths.iter().any(|&width| width > 0),
            None => settings.quake.debris > 0.0,
        };
        let has_positions = |scenario: &Scenario| {
            let mut roles = CastRole::ALL.into_iter().filter(|&role| role != CastRole::Refuge);
            roles.any(|role| role.count_items(scenario) > 0 && get_count(role) != Some(0))
        };
        Some(match key {
            "quake.level" | "quake.falloff" if map_has(|city| city.quake_levels.is_some()) => {
                "the map's own quake zones (galpolydata.dat) override it"
            }
            "quake.falloff" if settings.quake.level == 0 => "quake.level is 0",
            "quake.debris" if map_has(|city| city.debris_mm.is_some()) => {
                "the map's own debris (blockades.lst) overrides it"
            }
            "quake.wood" if map_has(|city| city.materials.is_some()) => "the map's own materials override it",
            "placement" if !scenario.is_some_and(has_positions) => {
                "no scenario says where people and fires start, so each seed draws that anyway"
            }
            "difficulty" if !has_debris() && get_count(CastRole::Fire).is_some_and(|count| count <= 1) => {
                "there is no debris, and at most one fire"
            }
            "sight" | "team.ambulances" if is_absent(PersonKind::Ambulance) => "there are no ambulances",
            "sight" if settings.team.ambulances == Switch::Off => {
                "only rescue uses the health seen, and team.ambulances is Off"
            }
            "team.fire_brigades" if is_absent(PersonKind::FireBrigade) => "there are no fire brigades",
            "team.fire_brigades" if get_count(CastRole::Fire) == Some(0) => "there are no fires",
            "team.police" if is_absent(PersonKind::Police) => "there are no police",
            "team.radio" if PersonKind::PLATOONS.into_iter().all(is_absent) => "there are no platoons",
            _ => return None,
        })
    }

    /// The refuges or fires of which the settings request more than the city has buildings for, each with the number
    /// placed. Where each seed generates its own city, this is judged by seed 1.
    fn list_shortfalls(&self) -> Vec<(CastRole, usize)> {
        let (cast, layout) = (&self.settings.cast, &self.settings.layout);
        let requested_count = cast.refuges.unwrap_or(0) + cast.fires.unwrap_or(0);
        // Only a small city can be too small, so a large one need not be generated.
        let is_large = layout.width * layout.height > f64::from(requested_count) * MAX_AREA_PER_BUILDING_M2;
        if requested_count == 0 || !self.is_imported() && is_large {
            return Vec::new();
        }
        let city = self.get_city(1);
        let scenario = generate_scenario(&city, &self.settings, 1);
        let mut shortfalls = Vec::new();
        for (role, setting) in [(CastRole::Refuge, cast.refuges), (CastRole::Fire, cast.fires)] {
            let actual_count = role.count_items(&scenario);
            if setting.is_some() && actual_count < compute_count(role, &city, &self.settings) {
                shortfalls.push((role, actual_count));
            }
        }
        shortfalls
    }
}
