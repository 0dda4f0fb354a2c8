//! A sweep's CSV tables and its report.

use std::{cmp::Reverse, path::Path};

use itertools::Itertools;

use super::{
    record::{RunId, RunRecord},
    results::{RunCounts, SweepResults},
};
use crate::{
    Cancel, Error, Existing, Result,
    figure::FigureStyle,
    files::{FileTransaction, create_directory, save_table},
    parameter::normalise_number,
    study::{
        output_directory::{check_replaceable, list_archive_names},
        report::{REPORT_FILE, Report},
        setup::{Subject, TEST_DISASTER_COUNT},
    },
};

/// The table with one row for each run.
const RUN_TABLE_FILE: &str = "runs.csv";
/// With more points than this, a plot with one box or curve for each is illegible.
const MAX_PLOTTED_POINT_COUNT: usize = 60;
/// The report plots this many of the subject's measures.
const PLOTTED_MEASURE_COUNT: usize = 3;

#[derive(Debug, thiserror::Error)]
#[error("stopped while writing the report; `ruleswarm report` writes it from the saved runs")]
struct ReportCancelledError;

impl From<ReportCancelledError> for Error {
    fn from(error: ReportCancelledError) -> Self {
        Self::Failed(error.to_string())
    }
}

/// The file name of the table with one row for each sampled step of each run, such as `generations.csv`.
fn format_step_table_name(subject: Subject) -> String {
    format!("{}s.csv", subject.step_name())
}

/// The names of the files that [`SweepResults::save_report`] writes.
pub(super) fn list_output_files(subject: Subject) -> Vec<String> {
    vec![REPORT_FILE.to_owned(), RUN_TABLE_FILE.to_owned(), format_step_table_name(subject)]
}

/// Whether the file at `path` is a CSV with the columns `header`, whose rows each begin with a point's number.
fn is_generated_table(path: &Path, header: &[String]) -> bool {
    let Ok(mut reader) = csv::Reader::from_path(path) else { return false };
    reader.headers().is_ok_and(|actual| actual == header)
        && reader.into_records().all(|row| row.is_ok_and(|row| row[0].parse::<usize>().is_ok()))
}

fn format_cell(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl SweepResults {
    /// The columns of the table of runs, or with a `step_name`, of the table of their steps.
    fn list_columns(&self, step_name: Option<&str>) -> Vec<String> {
        let mut columns = vec!["point".to_owned()];
        columns.extend(self.grid().factors.iter().map(|axis| axis.descriptor.key.to_owned()));
        columns.push("seed".to_owned());
        columns.extend(step_name.map(str::to_owned));
        columns.extend(self.experiment().subject.measures().iter().map(|measure| measure.column_name()));
        columns
    }

    /// The cells that identify run `id`: its point's number, each factor's value, and its seed.
    fn format_id_cells(&self, id: RunId) -> Vec<String> {
        let mut cells = vec![self.grid().numbers[id.point].to_string()];
        for (descriptor, value) in self.grid().iter_point_values(id.point) {
            cells.push(if descriptor.is_base { value.to_owned() } else { normalise_number(value) });
        }
        cells.push(id.seed.to_string());
        cells
    }

    fn format_run_row(&self, id: RunId, record: &RunRecord) -> Vec<String> {
        let mut row = self.format_id_cells(id);
        for measure in self.experiment().subject.measures() {
            row.push(format_cell(record.summary.results.get(measure).copied()));
        }
        row
    }

    /// One row for each step at which `record` has a value of any measure.
    fn format_step_rows(&self, id: RunId, record: &RunRecord) -> Vec<Vec<String>> {
        let (id_cells, traces) = (self.format_id_cells(id), &record.summary.traces);
        let mut rows = Vec::new();
        for &step in traces.values().map(|trace| &trace.steps).kmerge().dedup() {
            let mut row = id_cells.clone();
            row.push(step.to_string());
            for measure in self.experiment().subject.measures() {
                row.push(format_cell(traces.get(measure).and_then(|trace| trace.get_value(step))));
            }
            rows.push(row);
        }
        rows
    }

    /// Fails if [`Self::save_report`] would replace a file in `directory` that it did not write.
    pub(crate) fn check_replaceable_files(&self, directory: &Path) -> Result<()> {
        let subject = self.experiment().subject;
        let is_run_table = |path: &Path| is_generated_table(path, &self.list_columns(None));
        let is_step_table = |path: &Path| is_generated_table(path, &self.list_columns(Some(subject.step_name())));
        check_replaceable(&directory.join(REPORT_FILE), Report::is_generated_file)?;
        check_replaceable(&directory.join(RUN_TABLE_FILE), is_run_table)?;
        check_replaceable(&directory.join(format_step_table_name(subject)), is_step_table)
    }

    /// Writes the report, a CSV of the runs and one of their steps. They replace the earlier ones in `directory` only
    /// once all three are written. Counts each run as one tick of work, and fails if cancelled.
    pub(crate) fn save_report(&self, directory: &Path, style: &FigureStyle, cancel: &Cancel) -> Result<()> {
        self.check_replaceable_files(directory)?;
        create_directory(directory)?;
        let subject = self.experiment().subject;
        let records = self.iter_records().sorted_by_key(|(id, _)| self.grid().numbers[id.point]).collect_vec();
        let mut transaction = FileTransaction::default();

        let run_rows = records.iter().map(|&(id, record)| self.format_run_row(id, record));
        transaction.stage_file(&directory.join(RUN_TABLE_FILE), |path| {
            save_table(path, Existing::Replace, self.list_columns(None), run_rows)
        })?;

        let step_rows = records.iter().take_while(|_| !cancel.is_cancelled()).flat_map(|&(id, record)| {
            cancel.work_counter().add_completed(1);
            self.format_step_rows(id, record)
        });
        transaction.stage_file(&directory.join(format_step_table_name(subject)), |path| {
            save_table(path, Existing::Replace, self.list_columns(Some(subject.step_name())), step_rows)
        })?;
        if cancel.is_cancelled() {
            return Err(ReportCancelledError.into());
        }

        let mut report = Report::new(&self.experiment().title, style);
        report.add_archive_notes(&list_archive_names(directory));
        self.add_to_report(&mut report);
        transaction.stage_file(&directory.join(REPORT_FILE), |path| report.save(path))?;
        transaction.commit()
    }

    /// Adds a description of the runs, the table of means and the figures to `report`.
    pub(crate) fn add_to_report(&self, report: &mut Report) {
        report.add_paragraph(&self.describe_runs());
        self.add_mean_table(report);
        self.add_figures(report);
    }

    fn describe_runs(&self) -> String {
        let experiment = self.experiment();
        let RunCounts { finished, total } = self.count_runs();
        let (first_seed, last_seed) = experiment.seed_range().into_inner();
        let settings = if experiment.set.is_empty() { "the defaults".to_owned() } else { experiment.set.join(", ") };
        let result_definition = match experiment.subject {
            Subject::Evolution => "A result is that of the last generation.".to_owned(),
            Subject::Training => format!(
                "A result is that of the best checkpoint in {TEST_DISASTER_COUNT} new disasters, and curves show the \
                 checkpoints in validation."
            ),
            Subject::Disaster => "A result is that of the last cycle.".to_owned(),
        };
        let origins = match &self.list_origins()[..] {
            [] => String::new(),
            [origin] => format!(" The runs were made by {origin}."),
            origins => {
                format!(" The runs were made by {}, which give the same results here.", origins.iter().join(" and "))
            }
        };
        format!(
            "{finished} of {total} runs, on seeds {first_seed} to {last_seed}, with {settings}. {result_definition} \
             Intervals and bands are 95%, and a mean of equal values has none.{origins}"
        )
    }

    fn add_mean_table(&self, report: &mut Report) {
        let (grid, measures) = (self.grid(), self.experiment().subject.measures());
        let mut header = grid.factors.iter().map(|axis| axis.descriptor.label.clone()).collect_vec();
        header.push("Runs".to_owned());
        header.extend(measures.iter().map(|measure| measure.format_label()));
        let format_row = |point| {
            let mut row = grid
                .iter_point_values(point)
                .map(|(descriptor, value)| descriptor.get_value_label(value).to_owned())
                .collect_vec();
            row.push(self.iter_point_records(point).count().to_string());
            for &measure in measures {
                row.push(self.estimate_mean(point, measure).map_or(String::new(), |mean| format!("{mean:.1}")));
            }
            row
        };
        report.add_table(&header, (0..grid.points.len()).map(format_row));
    }

    fn add_figures(&self, report: &mut Report) {
        let grid = self.grid();
        let count_values = |factor_index: usize| grid.factors[factor_index].values.len();
        let factors_by_size =
            (0..grid.factors.len()).sorted_by_key(|&index| Reverse(count_values(index))).collect_vec();
        for &measure in &self.experiment().subject.measures()[..PLOTTED_MEASURE_COUNT] {
            if !self.iter_records().any(|(_, record)| record.summary.results.contains_key(&measure)) {
                continue;
            }
            report.add_subheading(measure.name());
            if let [largest, ..] = factors_by_size[..]
                && count_values(largest) > 2
            {
                report.add_figure(&self.plot_means(measure, largest));
            }
            if let [largest, second_largest, ..] = factors_by_size[..] {
                report.add_figure(&self.plot_heat_map(measure, [largest, second_largest]));
            }
            if grid.points.len() <= MAX_PLOTTED_POINT_COUNT {
                report.add_figure(&self.plot_boxes(measure));
                report.add_figure(&self.plot_curves(measure));
            }
        }
    }
}
