//! The command line: one module for each command, and the options and output that they share.

mod arguments;
mod city;
mod city_options;
mod error;
mod evolve;
mod open;
mod options;
mod output;
mod output_files;
mod progress;
mod report;
mod reproduce;
mod rescue;
mod scenes;
mod score;
mod signals;
mod simd_option;
mod simplify;
mod sweep;
mod tour;
mod transfer;
mod window;
mod xcs;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::output::print_message;
use crate::{Error, Result};

const INPUT_ERROR_EXIT_CODE: u8 = 2;

/// Watch swarms of micro air vehicles evolve surveillance rules, and ambulances work an earthquake.
///
/// With no command, opens the window with the paper scene evolving.
#[derive(Parser)]
#[command(name = "ruleswarm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a file, a directory, a map or a built-in scene
    Open(open::OpenCommand),
    /// List the built-in scenes, experiments and tours, or print one to start from
    Scenes(scenes::ScenesCommand),
    /// Evolve rules, then print the champion and its fresh score
    Evolve(evolve::EvolveCommand),
    /// Fly a rule set and print its score
    Score(score::ScoreCommand),
    /// Shorten a rule set without lowering its score by more than a tolerance
    Simplify(simplify::SimplifyCommand),
    /// Fly rule sets in many missions, and print a table of their scores
    Transfer(transfer::TransferCommand),
    /// Run an experiment's settings with many seeds, and write CSV files and a report
    Sweep(sweep::SweepCommand),
    /// Write a sweep's report and CSV files again, from the runs in its directory
    Report(report::ReportCommand),
    /// Open the window on a guided demo
    Tour(tour::TourCommand),
    /// Load a city and describe it
    City(city::CityCommand),
    /// Play disasters, and train dispatchers
    #[command(subcommand)]
    Rescue(rescue::RescueCommand),
    /// Run a paper's experiments, and write a report
    #[command(subcommand)]
    Reproduce(reproduce::ReproduceCommand),
    /// Check the classifier system
    #[command(subcommand)]
    Xcs(xcs::XcsCommand),
}

/// Runs the `ruleswarm` program with the arguments of this process.
///
/// Returns the exit code: 0 for success, 2 for invalid input and 1 for any other failure. A command-line syntax error,
/// `--help` and `--version` exit the process directly. Call it at most once, from the main thread, before any other
/// thread is started: it may install a signal handler and open a window.
pub fn run_command_line() -> ExitCode {
    #[cfg(unix)]
    signals::preserve_ignored_hangup();
    let Err(error) = run_command(arguments::parse_arguments::<Arguments>().command) else {
        return ExitCode::SUCCESS;
    };
    print_message(&format!("error: {error}"));
    if matches!(error, Error::Input(_)) { ExitCode::from(INPUT_ERROR_EXIT_CODE) } else { ExitCode::FAILURE }
}

fn run_command(command: Option<Command>) -> Result<()> {
    match command {
        None => run_default_command(),
        Some(Command::Open(command)) => command.run(),
        Some(Command::Scenes(command)) => command.run(),
        Some(Command::Evolve(command)) => command.run(),
        Some(Command::Score(command)) => command.run(),
        Some(Command::Simplify(command)) => command.run(),
        Some(Command::Transfer(command)) => command.run(),
        Some(Command::Sweep(command)) => command.run(),
        Some(Command::Report(command)) => command.run(),
        Some(Command::Tour(command)) => command.run(),
        Some(Command::City(command)) => command.run(),
        Some(Command::Rescue(command)) => command.run(),
        Some(Command::Reproduce(command)) => command.run(),
        Some(Command::Xcs(command)) => command.run(),
    }
}

/// Opens the window, or runs `evolve` if there can be no window.
fn run_default_command() -> Result<()> {
    match window::check_window_available() {
        Ok(()) => window::run_window(None, &options::CommonOptions::default()),
        Err(cause) => {
            print_message(&format!("No window: {cause}. Running `ruleswarm evolve` instead."));
            evolve::EvolveCommand::default().run()
        }
    }
}
