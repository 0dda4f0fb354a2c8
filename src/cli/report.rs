//! `ruleswarm report`

use std::path::PathBuf;

use clap::Args;

use super::{output::print_warning, progress::show_loading, signals::cancel_on_signal, sweep::write_and_print_report};
use crate::{
    Result,
    figure::FigureStyle,
    study::{RunCounts, SweepSet},
};

#[derive(Args)]
pub struct ReportCommand {
    /// The --out directory of `sweep` or `reproduce swarm`
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// Draw the figures without colour
    #[arg(long)]
    greyscale: bool,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

impl ReportCommand {
    pub fn run(self) -> Result<()> {
        let sweep_set = show_loading(&self.directory, || SweepSet::open(&self.directory))?;
        let RunCounts { finished: finished_count, total: run_count } = sweep_set.count_runs();
        if finished_count < run_count {
            print_warning(&format!("the directory has only {finished_count} of {run_count} runs"));
        }
        let style = FigureStyle { greyscale: self.greyscale, ..FigureStyle::default() };
        write_and_print_report(&sweep_set, &style, self.json, &cancel_on_signal()?)
    }
}
