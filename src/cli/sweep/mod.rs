//! `ruleswarm sweep`

mod options;
mod report;

use std::path::PathBuf;

use clap::Args;

pub use self::{options::SweepOptions, report::write_and_print_report};
use super::options::warn_if_shadowed;
use crate::{
    Result,
    study::{BUILT_IN_EXPERIMENTS, Experiment, Sweep, SweepSet},
};

#[derive(Args)]
pub struct SweepCommand {
    /// A built-in experiment or an experiment file; `ruleswarm scenes crossover` prints one to start from
    experiment: PathBuf,
    #[command(flatten)]
    options: SweepOptions,
}

impl SweepCommand {
    pub fn run(self) -> Result<()> {
        // A directory of that name, such as an earlier --out, cannot be an experiment, and so is not shadowed.
        if self.experiment.is_file() {
            warn_if_shadowed(BUILT_IN_EXPERIMENTS, &self.experiment);
        }
        let mut experiment = Experiment::open(&self.experiment)?;
        self.options.apply_to_experiment(&mut experiment);
        self.options.run_sweep_set(|| {
            let setups = experiment.build_setups().map_err(|error| error.at(self.experiment.display()))?;
            Sweep::create_or_resume_with_setups(experiment, setups, &self.options.output_directory).map(SweepSet::from)
        })
    }
}
