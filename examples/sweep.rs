//! Runs a sweep into a directory, reopens it, and reports a paired difference.

use ruleswarm::{
    Cancel,
    figure::FigureStyle,
    study::{Experiment, Factor, Measure, REPORT_FILE, Shard, Sweep, SweepSet, WorkerPool},
};

fn main() -> ruleswarm::Result<()> {
    let mut experiment = Experiment::default();
    experiment.title = "Sonar range".to_owned();
    experiment.set = vec!["evolution.generations=20".to_owned()];
    experiment.vary = vec![Factor::new("mav.sonar_range", [30, 70])];
    experiment.seed_count = 8;

    // Each finished run is saved, so a second invocation computes only the missing ones.
    let directory = std::env::temp_dir().join("ruleswarm-sweep-example");
    let mut sweep_set = SweepSet::from(Sweep::create_or_resume(experiment, &directory)?);
    sweep_set.run(Shard::ALL, WorkerPool::new(None), &Cancel::default(), |_, id, _| {
        println!("finished point {}, seed {}", id.point, id.seed);
    })?;

    // A report needs only the directory.
    let sweep_set = SweepSet::open(&directory)?;
    sweep_set.save(&directory, &FigureStyle::default())?;
    let difference = sweep_set.sweeps[0].results().compute_paired_difference(&[1], &[0], Measure::FreshScore);
    println!("A range of 70 against 30: {:+.1} percentage points", difference.estimate_mean());
    println!("The report is {}", directory.join(REPORT_FILE).display());
    Ok(())
}
