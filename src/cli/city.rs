//! `ruleswarm city`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{
    city_options::CityOptions,
    output::{print_json, print_result},
};
use crate::{
    Result,
    city::PersonKind,
    files::PROGRAM,
    rescue::{
        CityScene, RescueSettings,
        disaster::{DisasterRules, InitialState},
    },
};

#[derive(Args)]
pub struct CityCommand {
    /// A built-in city, a city file, or a RoboCup Rescue map's directory or any file in it
    city: PathBuf,
    #[command(flatten)]
    options: CityOptions,
}

impl CityCommand {
    pub fn run(self) -> Result<()> {
        let scenario_file = self.options.scenario_file.as_deref();
        let scene = self.options.common.open_cities_without_notes(&[&self.city], scenario_file)?.swap_remove(0);
        let report = CityReport::new(&scene, self.options.common.seed());
        if self.options.json { print_json(&report) } else { print_result(&report.format_text()) }
    }
}

/// The size of a city, and its state at the start of one disaster.
#[derive(Serialize)]
struct CityReport<'a> {
    name: &'a str,
    notes: Vec<String>,
    seed: u64,
    scene: &'a RescueSettings,
    program: &'static str,
    width_m: f64,
    height_m: f64,
    nodes: usize,
    roads: usize,
    long_roads: usize,
    road_length_m: f64,
    buildings: usize,
    floor_area_m2: u64,
    civilians: usize,
    ambulances: usize,
    fire_brigades: usize,
    police: usize,
    centres: usize,
    refuges: usize,
    fires: usize,
    broken_buildings: usize,
    roads_with_debris: usize,
    #[serde(rename = "shut_roads")]
    blocked_roads: usize,
    clearing_cycles: u64,
}

impl<'a> CityReport<'a> {
    fn new(scene: &'a CityScene, seed: u64) -> Self {
        let city = scene.get_city(seed);
        let (map, statistics) = (&city.map, &city.statistics);
        let initial_state = InitialState::generate(&city, scene.settings(), seed);
        let scenario = &initial_state.scenario;
        let roads_with_debris: Vec<_> = map
            .roads
            .iter()
            .zip(initial_state.debris_mm.iter().copied())
            .filter(|&(_, debris_mm)| debris_mm > 0)
            .collect();
        let clearing_rate = DisasterRules::ROBOCUP_2004.clearing_rate_mm2_per_cycle;
        let round_to_tenth = |value: f64| (value * 10.0).round() / 10.0;
        Self {
            name: scene.name(),
            notes: scene.notes(),
            seed,
            scene: scene.settings(),
            program: PROGRAM,
            width_m: round_to_tenth(statistics.size_m.x.into()),
            height_m: round_to_tenth(statistics.size_m.y.into()),
            nodes: statistics.node_count,
            roads: statistics.road_count,
            long_roads: map.long_roads().len(),
            road_length_m: round_to_tenth(map.roads.iter().map(|road| f64::from(road.length_mm) / 1000.0).sum()),
            buildings: map.buildings.len(),
            floor_area_m2: statistics.floor_area_m2.round() as u64,
            civilians: scenario.count_people(PersonKind::Civilian),
            ambulances: scenario.count_people(PersonKind::Ambulance),
            fire_brigades: scenario.count_people(PersonKind::FireBrigade),
            police: scenario.count_people(PersonKind::Police),
            centres: scenario.centres.len(),
            refuges: scenario.refuges.len(),
            fires: scenario.fires.len(),
            broken_buildings: initial_state.brokenness.iter().filter(|&&brokenness| brokenness > 0).count(),
            roads_with_debris: roads_with_debris.len(),
            blocked_roads: roads_with_debris.iter().filter(|(road, debris_mm)| road.is_blocked_by(*debris_mm)).count(),
            clearing_cycles: roads_with_debris
                .iter()
                .map(|(road, debris_mm)| u64::from(road.count_clearing_cycles(*debris_mm, clearing_rate)))
                .sum(),
        }
    }

    fn format_text(&self) -> String {
        let rows = [
            ("Width, m", format!("{:.1}", self.width_m)),
            ("Height, m", format!("{:.1}", self.height_m)),
            ("Nodes", self.nodes.to_string()),
            ("Roads", self.roads.to_string()),
            ("LongRoads", self.long_roads.to_string()),
            ("Road length, m", format!("{:.1}", self.road_length_m)),
            ("Buildings", self.buildings.to_string()),
            ("Floor area, m²", self.floor_area_m2.to_string()),
            ("Civilians", self.civilians.to_string()),
            ("Ambulances", self.ambulances.to_string()),
            ("Fire brigades", self.fire_brigades.to_string()),
            ("Police", self.police.to_string()),
            ("Centres with a building", self.centres.to_string()),
            ("Refuges", self.refuges.to_string()),
            ("Fires", self.fires.to_string()),
            ("Broken buildings", self.broken_buildings.to_string()),
            ("Roads with debris", self.roads_with_debris.to_string()),
            ("Shut roads", self.blocked_roads.to_string()),
            ("Police-cycles to clear all", self.clearing_cycles.to_string()),
        ];
        let rows: String = rows.iter().map(|(label, value)| format!("  {label:<28}{value}\n")).collect();
        let notes: String = self.notes.iter().map(|note| format!("  {note}\n")).collect();
        format!("{}, seed {}\n{rows}Assumed or ignored\n{notes}", self.name, self.seed)
    }
}
