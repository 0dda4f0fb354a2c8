//! The swarm paper's four experiments, its claims and its report.
//!
//! Every `sweeps` argument has one sweep for each of [`SWARM_PAPER_EXPERIMENTS`], in that order.

use std::path::Path;

use itertools::Itertools;

use crate::{
    Cancel, Result,
    figure::FigureStyle,
    study::{
        output_directory::{
            SWARM_PAPER_EXPERIMENTS, check_file_absent, check_holds_no_other_job, check_replaceable,
            contains_swarm_paper, list_archive_names,
        },
        report::{Claim, LabelledDifference, REPORT_FILE, Report},
        setup::Measure,
        sweep::{Experiment, Sweep, SweepResults},
    },
};

/// Wildcards count as not shortening rule sets if a reduction of this many percent can be ruled out.
const NEGLIGIBLE_SHORTENING_PERCENT: f64 = 20.0;

/// Begins or continues the four sweeps in subdirectories of `directory`. `adjust_experiment` may change each first.
pub(crate) fn begin_sweeps(directory: &Path, adjust_experiment: impl Fn(&mut Experiment)) -> Result<Vec<Sweep>> {
    // Checked first, since it also fails once another shard has started these sweeps.
    let other_job_check = check_holds_no_other_job(directory);
    if !contains_swarm_paper(directory) {
        other_job_check?;
        check_file_absent(directory, REPORT_FILE)?;
    }
    // All are validated before any is started, so that an invalid setting leaves no files.
    let mut validated = Vec::new();
    for name in SWARM_PAPER_EXPERIMENTS {
        let mut experiment = Experiment::load_built_in(name);
        adjust_experiment(&mut experiment);
        let setups = experiment.build_setups()?;
        validated.push((name, experiment, setups));
    }
    validated
        .into_iter()
        .map(|(name, experiment, setups)| {
            Sweep::create_or_resume_with_setups(experiment, setups, &directory.join(name))
        })
        .collect()
}

/// Writes each sweep's report into a subdirectory of `directory`, and then the combined report.
pub(crate) fn save_report(sweeps: &[Sweep], directory: &Path, style: &FigureStyle, cancel: &Cancel) -> Result<()> {
    check_replaceable(&directory.join(REPORT_FILE), Report::is_generated_file)?;
    for (sweep, name) in sweeps.iter().zip(SWARM_PAPER_EXPERIMENTS) {
        sweep.results().check_replaceable_files(&directory.join(name))?;
    }
    let mut report = Report::new("Evolving behaviours for cooperating agents", style);
    report.add_paragraph(
        "The experiments of Bassett and De Jong (2000). The paper gives no sizes, ranges or trial length, so these \
         results hold for our values of them. Raw fitness is the paper's measure, which selection biases upward; a fresh score \
         comes from trials that selection never saw. Each claim rests on one experiment, whose section names the \
         program and the model revision of its runs.",
    );
    report.add_archive_notes(&list_archive_names(directory));
    report.add_claims(
        &judge_claims(sweeps),
        "They are paired by seed, and in percentage points or rules unless they say otherwise.",
    );
    for (sweep, name) in sweeps.iter().zip(SWARM_PAPER_EXPERIMENTS).rev() {
        sweep.results().save_report(&directory.join(name), style, cancel)?;
        report.add_heading(&sweep.results().experiment().title);
        sweep.results().add_to_report(&mut report);
    }
    report.save(&directory.join(REPORT_FILE))
}

/// Whether the sweeps' files still have the built-in factors, on whose order the claims depend.
fn has_built_in_factors(sweeps: &[Sweep]) -> bool {
    let mut named_sweeps = sweeps.iter().zip(SWARM_PAPER_EXPERIMENTS);
    named_sweeps.all(|(sweep, name)| sweep.results().experiment().vary == Experiment::load_built_in(name).vary)
}

/// Two points of a sweep, of which `point` is claimed to have the higher value.
#[derive(Clone, Copy)]
struct PointPair {
    point: usize,
    baseline: usize,
}

/// Each point paired with the next value of the factor at `factor_index`, which is its baseline.
fn list_adjacent_pairs(results: &SweepResults, factor_index: usize) -> Vec<PointPair> {
    let mut pairs = Vec::new();
    for line in results.grid().list_lines(factor_index) {
        pairs.extend(line.array_windows().map(|&[point, baseline]| PointPair { point, baseline }));
    }
    pairs
}

/// The paper's claims, judged on the finished runs. Empty if the factors of a sweep were edited.
pub(crate) fn judge_claims(sweeps: &[Sweep]) -> Vec<Claim> {
    let Some([crossover, wildcards, parsimony, survival]) = sweeps.iter().map(Sweep::results).collect_array() else {
        return Vec::new();
    };
    if !has_built_in_factors(sweeps) {
        return Vec::new();
    }
    let plus_and_comma = list_adjacent_pairs(survival, 0);
    let two_and_one_point =
        crossover.grid().list_lines(0).iter().map(|line| PointPair { point: line[1], baseline: line[0] }).collect_vec();
    let parsimony_steps = list_adjacent_pairs(parsimony, 0);
    let parsimony_extremes = [PointPair { point: 0, baseline: parsimony.grid().factors[0].values.len() - 1 }];

    let mut claims = Vec::new();
    let mut judge_fitness_claim = |text: &str, list_evidence: &dyn Fn(Measure) -> Vec<LabelledDifference>| {
        for (measure, name) in [(Measure::RawFitness, "raw fitness"), (Measure::FreshScore, "fresh score")] {
            claims.push(Claim::new(&format!("{text} ({name})"), list_evidence(measure)));
        }
    };
    judge_fitness_claim("Plus survival is better than Comma", &|measure| {
        compare_each_pair(survival, &plus_and_comma, measure)
    });
    judge_fitness_claim("Two-point crossover beats one-point at every parsimony", &|measure| {
        compare_each_pair(crossover, &two_and_one_point, measure)
    });
    judge_fitness_claim("Two-point crossover beats one-point on average", &|measure| {
        vec![compare_pooled_pairs(crossover, &two_and_one_point, measure)]
    });
    judge_fitness_claim("Each step up in parsimony gives less fit rule sets", &|measure| {
        compare_each_pair(parsimony, &parsimony_steps, measure)
    });
    judge_fitness_claim("The most parsimony gives less fit rule sets than none", &|measure| {
        compare_each_pair(parsimony, &parsimony_extremes, measure)
    });
    claims.push(Claim::new(
        "Each step up in parsimony gives shorter rule sets",
        compare_each_pair(parsimony, &parsimony_steps, Measure::RuleCount),
    ));
    claims.push(Claim::with_tolerance(
        &format!("Wildcards do not shorten rule sets (by {NEGLIGIBLE_SHORTENING_PERCENT}% or more)"),
        wildcards.grid().list_lines(1).iter().map(|line| compare_wildcard_lengths(wildcards, line)).collect(),
        NEGLIGIBLE_SHORTENING_PERCENT,
    ));
    claims
}

/// The paired difference in `measure` for each of `pairs`.
fn compare_each_pair(results: &SweepResults, pairs: &[PointPair], measure: Measure) -> Vec<LabelledDifference> {
    let compare_pair = |&PointPair { point, baseline }: &PointPair| LabelledDifference {
        label: format!(
            "{}: {}, less {}",
            measure.name(),
            results.grid().format_point_name(point),
            results.grid().format_point_name(baseline)
        ),
        difference: results.compute_paired_difference(&[point], &[baseline], measure),
    };
    pairs.iter().map(compare_pair).collect()
}

/// The paired difference in `measure`, averaged over `pairs` seed by seed.
fn compare_pooled_pairs(results: &SweepResults, pairs: &[PointPair], measure: Measure) -> LabelledDifference {
    let (points, baseline_points): (Vec<_>, Vec<_>) = pairs.iter().map(|pair| (pair.point, pair.baseline)).unzip();
    LabelledDifference {
        label: format!("{}: the mean of those {} differences", measure.name(), pairs.len()),
        difference: results.compute_paired_difference(&points, &baseline_points, measure),
    }
}

/// The percentage by which champions have more rules with wildcards than at the first point of `line`, which has none.
fn compare_wildcard_lengths(results: &SweepResults, line: &[usize]) -> LabelledDifference {
    let without_wildcards = results.extract_series(&line[..1], Measure::RuleCount);
    let with_wildcards = results.extract_series(&line[1..], Measure::RuleCount);
    let parsimony = results.grid().iter_point_values(line[0]).next().map_or("", |(_, value)| value);
    LabelledDifference {
        label: format!("Rules with wildcards, less without, at parsimony {parsimony}, in % of those without"),
        difference: with_wildcards.compute_paired_percentage(&without_wildcards),
    }
}
