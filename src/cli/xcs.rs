//! `ruleswarm xcs multiplexer`

use clap::{Args, Subcommand};
use serde::Serialize;

use super::{
    options::CommonOptions,
    output::{print_json, print_result, print_warnings},
    progress::show_progress,
};
use crate::{
    Cancel, Result,
    files::PROGRAM,
    xcs::{Multiplexer, MultiplexerResult, XcsSettings},
};

#[derive(Subcommand)]
pub enum XcsCommand {
    /// Learn the Boolean multiplexer, the standard benchmark of an XCS
    Multiplexer(MultiplexerCommand),
}

impl XcsCommand {
    pub fn run(self) -> Result<()> {
        let Self::Multiplexer(command) = self;
        command.run()
    }
}

#[derive(Args)]
pub struct MultiplexerCommand {
    /// 6, 11, 20, 37 or 70
    #[arg(long = "bits", value_name = "N", default_value_t = 11)]
    bit_count: usize,
    /// Stop after this many trials
    #[arg(long = "trials", value_name = "N", default_value_t = 2_000_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_trial_count: u32,
    #[command(flatten)]
    options: CommonOptions,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct MultiplexerReport {
    #[serde(flatten)]
    result: MultiplexerResult,
    bits: usize,
    seed: u64,
    xcs: XcsSettings,
    program: &'static str,
}

impl MultiplexerCommand {
    fn run(self) -> Result<()> {
        let Self { bit_count, max_trial_count, options, json } = self;
        let problem = Multiplexer::new(bit_count).map_err(|error| error.at("--bits"))?;
        let problem = options.apply_assignments(problem, Ok)?;
        print_warnings(problem.list_warnings());

        let (seed, cancel) = (options.seed(), Cancel::default());
        cancel.work_counter().set_remaining(max_trial_count.into());
        let get_status = || format!("trial {} of at most {max_trial_count}", cancel.work_counter().completed());
        let result = show_progress(&cancel, get_status, || {
            problem.learn_with_progress(seed, max_trial_count, cancel.work_counter())
        });

        if json {
            return print_json(&MultiplexerReport {
                result,
                bits: bit_count,
                seed,
                xcs: problem.xcs,
                program: PROGRAM,
            });
        }
        let outcome = match result.trials_to_solve {
            Some(trial_count) => format!("solved in {trial_count} trials"),
            None => format!("not solved in {max_trial_count} trials; {:.1}% right", result.accuracy * 100.0),
        };
        print_result(&format!(
            "The {bit_count}-bit multiplexer: {outcome}, {:.3} s of learning, {} classifiers",
            result.learning_seconds, result.classifiers
        ))
    }
}
