//! Tests through the public interface. They share one binary, since each one links Bevy.

mod city_scenes;
mod command_line;
mod comparison;
#[cfg(unix)]
mod crash_recovery;
#[cfg(all(feature = "gui", target_os = "linux"))]
#[path = "../support/desktop.rs"]
mod desktop;
mod disaster;
mod dispatchers;
mod evolution;
mod figures;
#[path = "../support/fixtures.rs"]
mod fixtures;
mod json_reports;
mod map_files;
#[path = "../support/map_fixtures.rs"]
mod map_fixtures;
mod missions;
mod output_protection;
mod path_arguments;
#[path = "../support/program.rs"]
mod program;
mod real_maps;
mod released_files;
mod released_names;
mod reproduce;
mod rescue_commands;
mod rules;
mod search;
mod settings_input;
#[cfg(unix)]
mod signals;
mod statistics;
mod swarm_revision;
mod sweep_directories;
mod sweep_values;
mod sweeps;
mod tours;
mod training;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
mod xcs;
