//! Tests that span several modules and need private items. Tests of the public interface are in `tests/all`.

mod city_scenes;
mod disaster;
mod disaster_rules;
mod evolution;
mod explanation;
mod files;
#[path = "../../tests/support/fixtures.rs"]
mod fixtures;
mod import_order;
mod manual;
#[path = "../../tests/support/map_fixtures.rs"]
mod map_fixtures;
mod map_formats;
mod map_geometry;
mod map_selection;
mod module_graph;
mod parameter_tables;
mod real_maps;
mod role_contribution;
mod rules_file;
mod samples;
mod swarm;
mod team;
mod what_if;
