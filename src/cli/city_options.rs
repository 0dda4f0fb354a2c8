//! The options of the commands that take a city.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::CommonOptions;
use crate::{Result, rescue::CityScene};

#[derive(Args)]
pub struct CityOptions {
    /// Use this scenario file instead of the map's own
    #[arg(long = "scenario", value_name = "FILE")]
    pub scenario_file: Option<PathBuf>,
    #[command(flatten)]
    pub common: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    pub json: bool,
}

impl CityOptions {
    /// Opens the city at `path`, with `--scenario` and every `--set` applied.
    pub fn open_city(&self, path: &Path) -> Result<CityScene> {
        Ok(self.common.open_cities(&[path], self.scenario_file.as_deref())?.swap_remove(0))
    }
}
