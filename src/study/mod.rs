//! Many runs at once, and the conclusions that they support.
//!
//! A [`Setup`] is everything about a run but its seed. A [`Comparison`] runs several setups on shared seeds, and gives
//! the paired difference between any two:
//!
//! ```
//! use ruleswarm::{
//!     Cancel,
//!     evolve::Scene,
//!     study::{Comparison, Measure, Setup},
//!     swarm::RuleSet,
//! };
//!
//! let baseline = Setup::Flight(Scene::default().into(), RuleSet::standing_still().into());
//! let setups = [baseline.with_changes([("mav.count", "3")])?, baseline];
//! let comparison = Comparison::run(&setups, 1, 20, &Cancel::default())?.expect("the flag is never set");
//!
//! let difference = comparison.compute_paired_difference(0, 1, Measure::FreshScore).estimate_mean();
//! assert!(difference.mean < 0.0, "three MAVs see less than nine");
//! # Ok::<(), ruleswarm::Error>(())
//! ```
//!
//! An [`Experiment`] crosses the values of some settings with seeds. A [`Sweep`] is an experiment in a directory, with
//! one file for each finished run, and a [`SweepSet`] runs, reopens and reports sweeps. See `examples/sweep.rs`.

// Each module imports only those before it in this order: setup, worker_pool, comparison, transfer, report,
// output_directory, sweep, papers, sweep_set, tour.
mod comparison;
mod output_directory;
mod papers;
mod report;
mod setup;
mod sweep;
mod sweep_set;
pub mod tour;
mod transfer;
mod worker_pool;

#[cfg(any(feature = "gui", test))]
pub(crate) use self::comparison::what_if;
pub use self::{
    comparison::{Comparison, DisasterMeasures, RoleContribution, SampleSeries, play_seeds},
    report::{Claim, REPORT_FILE},
    setup::{Measure, ParameterDescriptor, RunSummary, Setup, Subject, Trace},
    sweep::{
        Experiment, Factor, FactorValue, GridAxis, ParameterGrid, RunCounts, RunId, RunOrigin, RunRecord, Shard, Sweep,
        SweepResults, ValueRange,
    },
    sweep_set::SweepSet,
    transfer::Transfer,
    worker_pool::WorkerPool,
};
pub(crate) use self::{
    comparison::{DispatcherResult, compare_dispatchers},
    output_directory::{check_holds_no_run_or_sweep, check_holds_no_sweep},
    papers::rescue::{RescueExperiment, RescueFindings, SavedProgress},
    setup::{check_distinct_inputs, explain_idle_dispatcher, list_dispatcher_warnings},
    sweep::BUILT_IN_EXPERIMENTS,
};
