//! The report of `sweep`, `report` and `reproduce swarm`.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::{
    Cancel, ModelRevision, Result,
    cli::{
        output::{format_table, print_json, print_message, print_result, print_warning},
        progress::show_progress,
    },
    figure::FigureStyle,
    statistics::Estimate,
    study::{Claim, Experiment, REPORT_FILE, RunCounts, RunOrigin, SweepResults, SweepSet},
};

/// The text table shows this many of a subject's measures.
const TABLE_MEASURE_COUNT: usize = 3;

/// Writes the report and CSV files of `sweep_set` to its directory, and prints its summary.
pub fn write_and_print_report(sweep_set: &SweepSet, style: &FigureStyle, as_json: bool, cancel: &Cancel) -> Result<()> {
    let write_files = || sweep_set.save_unless_cancelled(sweep_set.directory(), style, cancel);
    show_progress(cancel, || "writing the report".to_owned(), write_files)?;
    for sweep in sweep_set.sweeps.iter().filter(|sweep| sweep.outdated_revision().is_some()) {
        print_warning(&format!(
            "{}: its runs were made by {}, and the current model, revision {}, gives other results",
            sweep.directory().display(),
            sweep.results().list_origins().iter().join(" and "),
            ModelRevision::CURRENT
        ));
    }
    for sweep in &sweep_set.sweeps {
        let unused_count = sweep.count_unused_records();
        if unused_count > 0 {
            print_warning(&format!(
                "{}: the report omits {unused_count} of the files in runs, because their seeds are outside those of \
                 sweep.ron",
                sweep.directory().display()
            ));
        }
    }
    for archive in sweep_set.list_archives() {
        print_message(&format!(
            "Runs of an earlier model revision are kept in {}, which `ruleswarm report` opens.",
            archive.display()
        ));
    }
    print_message(&format!("The report is {}", sweep_set.directory().join(REPORT_FILE).display()));
    if as_json {
        print_json(&SweepSetReport::new(sweep_set))
    } else if sweep_set.is_swarm_paper() {
        print_result(&sweep_set.judge_claims().iter().join("\n"))
    } else {
        print_result(&format_means_table(sweep_set.sweeps[0].results()))
    }
}

/// One row for each point, with the means of the subject's first measures.
fn format_means_table(results: &SweepResults) -> String {
    let (grid, measures) = (results.grid(), &results.experiment().subject.measures()[..TABLE_MEASURE_COUNT]);
    let mut header = vec![grid.format_heading()];
    header.extend(measures.iter().map(|measure| measure.format_label()));
    let format_row = |point_index| {
        let mut cells = vec![grid.format_point_name(point_index)];
        for &measure in measures {
            cells.push(format!("{:.1}", Estimate::of(results.list_display_values(point_index, measure))));
        }
        cells
    };
    format_table(header, (0..grid.points.len()).map(format_row))
}

#[derive(Serialize)]
pub(super) struct SweepSetReport<'a> {
    runs_done: usize,
    runs: usize,
    sweeps: Vec<SweepReport<'a>>,
    claims: Vec<Claim>,
    /// Every program version that made a run, separated by commas.
    program: String,
    /// The latest revision of any run.
    model_revision: Option<ModelRevision>,
}

#[derive(Serialize)]
struct SweepReport<'a> {
    experiment: &'a Experiment,
    points: Vec<PointReport<'a>>,
    origins: Vec<RunOrigin>,
}

#[derive(Serialize)]
struct PointReport<'a> {
    /// The value of each varied key.
    values: BTreeMap<&'a str, &'a str>,
    runs: usize,
    /// The estimate of each measure, by its CSV column name.
    means: BTreeMap<String, Estimate>,
}

impl<'a> SweepSetReport<'a> {
    pub fn new(sweep_set: &'a SweepSet) -> Self {
        let RunCounts { finished: runs_done, total: runs } = sweep_set.count_runs();
        let mut origins = sweep_set.list_origins();
        if origins.is_empty() {
            origins.push(RunOrigin::current());
        }
        Self {
            runs_done,
            runs,
            sweeps: sweep_set.sweeps.iter().map(|sweep| SweepReport::new(sweep.results())).collect(),
            claims: sweep_set.judge_claims(),
            program: origins.iter().map(|origin| &origin.program).dedup().join(", "),
            model_revision: origins.iter().map(|origin| origin.model_revision).max(),
        }
    }
}

impl<'a> SweepReport<'a> {
    fn new(results: &'a SweepResults) -> Self {
        Self {
            experiment: results.experiment(),
            points: results.grid().list_points_by_number().map(|index| PointReport::new(results, index)).collect(),
            origins: results.list_origins(),
        }
    }
}

impl<'a> PointReport<'a> {
    fn new(results: &'a SweepResults, point_index: usize) -> Self {
        let mut means = BTreeMap::new();
        for measure in results.experiment().subject.measures() {
            let values = results
                .iter_point_records(point_index)
                .filter_map(|record| record.summary.results.get(measure).copied());
            means.insert(measure.column_name(), Estimate::of(values));
        }
        Self {
            values: results
                .grid()
                .iter_point_values(point_index)
                .map(|(parameter, value)| (parameter.key, value))
                .collect(),
            runs: results.iter_point_records(point_index).count(),
            means,
        }
    }
}
