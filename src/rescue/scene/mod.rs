//! A city with the settings of its disasters.

mod diagnostics;
mod names;

use std::{
    cell::LazyCell,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use self::names::{CitySource, strip_ron_extension};
use super::{
    cast::Fleet,
    disaster::{DisasterCity, DisasterRules, Tally},
    dispatch::Dispatcher,
    episode::Episode,
    settings::RescueSettings,
};
use crate::{
    Cancel, ModelRevision, Result,
    city::{self, CastRole, City, MapChecksums, import_map, is_map},
    error::InputError,
    files::{self, BuiltIn, FileKind, RonFile, built_in},
    parameter::Settings,
};

/// The cities that can be named instead of a map.
pub static BUILT_IN_CITIES: &[BuiltIn] = &[
    built_in!("", "harbour", "A dense wooden port, hit hard; Kobe's size"),
    built_in!("", "old-town", "Narrow winding streets inside a wall; Foligno's size"),
    built_in!("", "random", "Another city for every seed"),
];

/// The rules of every scene.
const RULES: DisasterRules = DisasterRules::ROBOCUP_2004;

/// An argument or setting that does not apply to this kind of city.
#[derive(Debug, thiserror::Error)]
enum CitySceneError {
    #[error("the scenario file {} needs a map, but this is not a RoboCup Rescue map", scenario_path.display())]
    ScenarioWithoutMap { scenario_path: PathBuf },
    #[error("layout: applies only to generated cities, and {city_name} is a map")]
    LayoutOfImportedMap { city_name: String },
}

impl InputError for CitySceneError {}

/// The paths from which a map was imported, and the checksums of its contents.
#[derive(Clone, Debug, PartialEq)]
struct OpenedMap {
    path: PathBuf,
    scenario: Option<PathBuf>,
    checksums: MapChecksums,
}

fn parse_built_in(built_in: &BuiltIn) -> RescueSettings {
    files::parse_ron(built_in.text).expect("built-in cities are valid")
}

fn canonicalize_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A generated or imported city, with the settings of its disasters. Clones share the city, so cloning is cheap.
#[derive(Clone, Debug)]
pub struct CityScene {
    name: String,
    settings: RescueSettings,
    /// `None` for a generated city.
    map: Option<OpenedMap>,
    source: Arc<CitySource>,
    /// The imported city, or the one that `layout.seed` generates on first use. Shared between clones.
    get_city: Arc<OnceLock<DisasterCity>>,
}

impl PartialEq for CityScene {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.settings, &self.map) == (&other.name, &other.settings, &other.map)
    }
}

impl CityScene {
    /// Opens `path`, which is the name of a built-in city, a city file, or a RoboCup Rescue map. For a map, `scenario`
    /// replaces the map's own scenario file.
    pub fn open(path: &Path, scenario: Option<&Path>) -> Result<Self> {
        let built_in = BuiltIn::find_for_path(BUILT_IN_CITIES, path);
        if built_in.is_none() && (path.is_dir() || is_map(path)) {
            return Self::open_map(path, scenario);
        }
        if let Some(scenario_path) = scenario {
            return Err(CitySceneError::ScenarioWithoutMap { scenario_path: scenario_path.into() }.at(path.display()));
        }
        let name = strip_ron_extension(path).file_name().unwrap_or_default().display().to_string();
        let scene = match built_in {
            Some(built_in) => Self::generated(&name, parse_built_in(built_in)),
            None => Self::open_city_file(path, &name),
        };
        scene.map_err(|error| error.at(path.display()))
    }

    fn open_city_file(path: &Path, name: &str) -> Result<Self> {
        RonFile::read_kind(path, BUILT_IN_CITIES)?;
        let scene = Self::generated(name, RonFile::read(path)?.parse_as(FileKind::City)?)?;
        Ok(Self { source: CitySource::File(canonicalize_path(path)).into(), ..scene })
    }

    fn open_map(path: &Path, scenario: Option<&Path>) -> Result<Self> {
        let imported = import_map(path, scenario)?;
        let to_absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Ok(Self {
            name: imported.root.file_name().unwrap_or_default().display().to_string(),
            settings: RescueSettings::default(),
            map: Some(OpenedMap {
                path: to_absolute(path),
                scenario: scenario.map(to_absolute),
                checksums: imported.checksums,
            }),
            source: Arc::new(CitySource::Map {
                root: imported.root,
                gml_file: imported.gml_file.as_deref().map(canonicalize_path),
                scenario_file: imported.scenario_file.as_deref().map(canonicalize_path),
            }),
            get_city: Arc::new(DisasterCity::new(imported.city, RULES).into()),
        })
    }

    /// A scene called `name`, whose city is generated from `settings.layout` on first use.
    pub fn generated(name: &str, settings: RescueSettings) -> Result<Self> {
        settings.check_ranges()?;
        let source = Arc::new(CitySource::Name(name.to_owned()));
        Ok(Self { name: name.to_owned(), settings, map: None, source, get_city: Arc::default() })
    }

    /// A clone that generates its city again and does not share it with `self`, so that dropping the clone frees the
    /// city. An imported map stays shared.
    pub fn clone_without_cache(&self) -> Self {
        Self { get_city: if self.is_imported() { self.get_city.clone() } else { Arc::default() }, ..self.clone() }
    }

    /// This scene with other `settings`. The city is shared with `self`, unless `settings.layout` differs, which is an
    /// error for an imported map.
    pub fn with_settings(&self, settings: RescueSettings) -> Result<Self> {
        let has_same_layout = settings.layout == self.settings.layout;
        if !has_same_layout && self.is_imported() {
            return Err(CitySceneError::LayoutOfImportedMap { city_name: self.name.clone() }.into());
        }
        settings.check_ranges()?;
        let scene = if has_same_layout { self.clone() } else { self.clone_without_cache() };
        Ok(Self { settings, ..scene })
    }

    /// The name of the city, as reports show it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The settings of its disasters.
    pub fn settings(&self) -> &RescueSettings {
        &self.settings
    }

    /// Whether the city was imported from a map, rather than generated.
    pub fn is_imported(&self) -> bool {
        self.map.is_some()
    }

    /// The checksum of the map and its scenario. `None` for a generated city.
    pub(crate) fn checksum(&self) -> Option<&str> {
        self.map.as_ref().map(|map| map.checksums.current.as_str())
    }

    /// Whether a training or sweep of model `revision` that recorded `checksum` ran on this map and scenario. Always
    /// false for a generated city, which has no checksum.
    pub(crate) fn matches_checksum(&self, checksum: &str, revision: ModelRevision) -> bool {
        self.map.as_ref().is_some_and(|OpenedMap { checksums, .. }| {
            checksum == checksums.current || revision == ModelRevision::FIRST && checksum == checksums.first
        })
    }

    /// The arguments of [`Self::open`] from which this scene can be restored, and the settings that they yield. A
    /// generated city is restored from a built-in one.
    pub(crate) fn find_origin(&self) -> (PathBuf, Option<PathBuf>, RescueSettings) {
        let built_in = BUILT_IN_CITIES.iter().find(|city| city.name == self.name).unwrap_or(&BUILT_IN_CITIES[0]);
        match self.map.clone() {
            Some(OpenedMap { path, scenario, .. }) => (path, scenario, RescueSettings::default()),
            None => (built_in.name.into(), None, parse_built_in(built_in)),
        }
    }

    /// The city in which the disaster of `seed` happens.
    pub(crate) fn get_city(&self, seed: u64) -> Arc<City> {
        self.get_disaster_city(seed).city().clone()
    }

    /// The city of `seed`, with the rules and the caches that its disasters share.
    pub(crate) fn get_disaster_city(&self, seed: u64) -> DisasterCity {
        let layout = &self.settings.layout;
        let generate_city = |layout_seed| DisasterCity::new(City::generate(layout, layout_seed), RULES);
        match (self.get_city.get(), layout.seed) {
            (Some(city), _) => city.clone(),
            (None, Some(layout_seed)) => self.get_city.get_or_init(|| generate_city(layout_seed.into())).clone(),
            (None, None) => generate_city(seed),
        }
    }

    /// The disaster of `seed` and its team, at cycle 0.
    pub(crate) fn start_episode(&self, seed: u64) -> Episode {
        Episode::new(&self.get_disaster_city(seed), &self.settings, seed)
    }

    fn get_imported_city(&self) -> Option<&City> {
        self.get_city.get().map(|city| &**city.city()).filter(|_| self.is_imported())
    }

    /// The number of people of each kind in the disaster of `seed`. This generates the city only if a count depends on
    /// its size.
    pub fn get_fleet(&self, seed: u64) -> Fleet {
        let scenario = self.get_imported_city().and_then(|city| city.scenario.as_ref());
        let building_count = LazyCell::new(|| self.get_city(seed).map.buildings.len());
        let get_count = |kind| {
            let role = CastRole::Person(kind);
            let stated_count = role.find_stated_count(&self.settings.cast, scenario);
            stated_count.unwrap_or_else(|| role.compute_default_count(*building_count)) as u32
        };
        Fleet {
            civilians: get_count(city::PersonKind::Civilian),
            ambulances: get_count(city::PersonKind::Ambulance),
            fire_brigades: get_count(city::PersonKind::FireBrigade),
            police: get_count(city::PersonKind::Police),
        }
    }

    /// Plays the disaster of `seed` with `dispatcher`, and returns its final tally, or `None` if `cancel` is cancelled
    /// first.
    pub fn play_unless_cancelled(&self, seed: u64, dispatcher: &mut dyn Dispatcher, cancel: &Cancel) -> Option<Tally> {
        let mut episode = self.start_episode(seed);
        while episode.run_cycle(dispatcher) {
            cancel.continue_unless_cancelled()?;
            cancel.work_counter().add_completed(1);
        }
        Some(episode.disaster().compute_tally())
    }

    /// Plays the disaster of `seed` with `dispatcher`, and returns its final tally.
    pub fn play(&self, seed: u64, dispatcher: &mut dyn Dispatcher) -> Tally {
        self.play_unless_cancelled(seed, dispatcher, &Cancel::default()).expect("a new Cancel is not cancelled")
    }
}
