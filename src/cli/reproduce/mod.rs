//! `ruleswarm reproduce`

mod rescue;

use clap::Subcommand;

use super::sweep::SweepOptions;
use crate::{Result, study::SweepSet};

#[derive(Subcommand)]
pub enum ReproduceCommand {
    /// Run the swarm paper's four experiments, and test its claims
    Swarm(SweepOptions),
    /// Train and compare ambulance dispatchers, as the rescue paper did
    Rescue(rescue::RescuePaperCommand),
}

impl ReproduceCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Swarm(options) => options.run_sweep_set(|| {
                SweepSet::begin_swarm_paper(&options.output_directory, |experiment| {
                    options.apply_preserving_factors(experiment);
                })
            }),
            Self::Rescue(command) => command.run(),
        }
    }
}
