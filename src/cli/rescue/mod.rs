//! `ruleswarm rescue`

mod compare;
mod run;
mod train;
mod training_files;

use std::ops::RangeInclusive;

use clap::Subcommand;

use crate::Result;

/// The valid values of `--episodes` for `run` and `compare`.
const EPISODE_COUNT_RANGE: RangeInclusive<i64> = 1..=1_000_000;

#[derive(Subcommand)]
pub enum RescueCommand {
    /// Play disasters with one dispatcher, and print the means
    Run(run::RunCommand),
    /// Play the same disasters with several dispatchers, and print the differences
    Compare(compare::CompareCommand),
    /// Train a classifier system to dispatch
    Train(train::TrainCommand),
}

impl RescueCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Run(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Train(command) => command.run(),
        }
    }
}
