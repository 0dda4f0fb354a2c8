//! The CSV tables and the report of the rescue paper's experiment.

use std::{io, path::Path};

use super::{
    CITY_COUNT,
    findings::{RescueFindings, get_method_index},
    rival::Rival,
};
use crate::{
    Error, Existing, Result,
    figure::{Curve, CurveStyle, Figure, FigureStyle},
    files::{FileTransaction, create_directory, row, save_table},
    rescue::training::Performance,
    study::{
        report::{REPORT_FILE, Report},
        setup::Measure,
        sweep::RunOrigin,
    },
};

const DISASTER_TABLE_FILE: &str = "disasters.csv";
const TRAINING_TABLE_FILE: &str = "training.csv";
/// Each point of a training curve is the mean over this many disasters.
const SMOOTHING_DISASTER_COUNT: usize = 50;

impl RescueFindings {
    /// The names of the files that [`Self::save`] writes.
    pub const FILE_NAMES: [&str; 3] = [REPORT_FILE, DISASTER_TABLE_FILE, TRAINING_TABLE_FILE];

    /// Writes the report and the CSV tables into `directory`. They replace earlier ones only once all three are
    /// written, and only if `existing` allows it.
    pub fn save(&self, directory: &Path, existing: Existing) -> Result<()> {
        for path in Self::FILE_NAMES.map(|name| directory.join(name)) {
            if existing == Existing::Keep && path.exists() {
                return Err(Error::from_write_failure(&path, io::ErrorKind::AlreadyExists));
            }
        }
        create_directory(directory)?;
        let mut transaction = FileTransaction::default();
        transaction.stage_file(&directory.join(DISASTER_TABLE_FILE), |path| self.save_disaster_table(path))?;
        transaction.stage_file(&directory.join(TRAINING_TABLE_FILE), |path| self.save_training_table(path))?;
        transaction.stage_file(&directory.join(REPORT_FILE), |path| self.build_report().save(path))?;
        transaction.commit()
    }

    /// Writes one row for each test disaster.
    fn save_disaster_table(&self, path: &Path) -> Result<()> {
        let mut rows = Vec::new();
        for (method_index, method) in self.methods.iter().enumerate() {
            for (city_index, city) in self.experiment.cities.iter().enumerate() {
                let tallies = self.comparison.get_tallies(method_index, city_index);
                for (seed, tally) in self.experiment.test_seeds.clone().zip(tallies) {
                    rows.push(row![
                        city.name(),
                        method,
                        seed,
                        tally.score,
                        Measure::AliveShare.read_tally(tally).map(|share| share.to_string()).unwrap_or_default(),
                        tally.civilians_alive,
                        tally.civilians_saved,
                        tally.standing_share
                    ]);
                }
            }
        }
        let header = [
            "city",
            "dispatcher",
            "seed",
            "score",
            "alive_share",
            "civilians_alive",
            "civilians_saved",
            "standing_share",
        ];
        save_table(path, Existing::Replace, header, rows)
    }

    /// Writes one row for each training disaster, and one for each checkpoint.
    fn save_training_table(&self, path: &Path) -> Result<()> {
        let mut rows = Vec::new();
        for (city, training) in self.experiment.cities.iter().zip(&self.trainings) {
            for (number, performance) in (1..).zip(training.learning_curve()) {
                rows.push(row![city.name(), "training", number, performance.score, performance.alive_share]);
            }
            for checkpoint in training.checkpoints() {
                let (number, performance) = (checkpoint.rules.provenance.episode_count, &checkpoint.validation);
                rows.push(row![city.name(), "validation", number, performance.score, performance.alive_share]);
            }
        }
        save_table(path, Existing::Replace, ["trained_on", "series", "disaster", "score", "alive_share"], rows)
    }

    fn build_report(&self) -> Report {
        let mut report = Report::new("Learning to dispatch ambulances", &FigureStyle::default());
        report.add_paragraph(&self.describe_experiment());
        report.add_paragraph(
            "damas and resq are our own versions of DAMAS-Rescue and ResQ Freiburg, from their authors' abstracts. The \
             rules are a reconstruction of 2004's, so no score here can be compared with the competition's. Of these \
             dispatchers only xcs-extended and the planner take a nearby fire into account.",
        );

        report
            .add_claims(&self.judge_claims(), "They are paired by seed, and a mean over cities is taken seed by seed.");

        report.add_heading("Learning");
        report.add_figure(
            &self.plot_learning_curves("civilians alive, %", |performance| performance.alive_share * 100.0),
        );
        report.add_figure(&self.plot_learning_curves("score", |performance| performance.score));
        report.add_paragraph(&format!(
            "Training curves are means over {SMOOTHING_DISASTER_COUNT} disasters, with exploration. Validation is \
             without it, always on the same disasters."
        ));

        self.add_city_section(&mut report, None);
        for city_index in 0..CITY_COUNT {
            self.add_city_section(&mut report, Some(city_index));
        }
        report
    }

    fn describe_experiment(&self) -> String {
        let [first_city, second_city, third_city] = self.experiment.cities.each_ref().map(|city| city.name());
        let (first_seed, last_seed) = self.experiment.test_seeds.clone().into_inner();
        format!(
            "The experiment of Martínez, Ojeda and Zamora, run by {} with seed {}. The paper's classifier system \
             starts empty and learns from {} disasters in {first_city} and, separately, in {second_city}. Its best \
             checkpoint is chosen on validation seeds. Every dispatcher then plays the same disasters, seeds \
             {first_seed} to {last_seed}, in both and in {third_city}. Intervals are 95%, and differences are paired.",
            RunOrigin::current(),
            self.experiment.seed,
            self.experiment.training.episode_count,
        )
    }

    /// Adds every method's results in the city at `city_index`, or with `None`, their means over the cities.
    fn add_city_section(&self, report: &mut Report, city_index: Option<usize>) {
        let damas_index = get_method_index(Rival::Damas);
        let (mut differences, mut rows) = (Vec::new(), Vec::new());
        for (method_index, method) in self.methods.iter().enumerate() {
            let means = self.comparison.estimate_means(method_index, city_index);
            let difference = self
                .comparison
                .compute_paired_difference(method_index, damas_index, city_index, Measure::CiviliansAlive)
                .estimate_mean();
            differences.push((method.to_string(), difference));
            rows.push(vec![
                method.to_string(),
                format!("{:.1}", means.civilians_alive),
                format!("{difference:+.1}"),
                means.alive_share.map(|share| format!("{share:.3}")).unwrap_or_default(),
                format!("{:.1}", means.civilians_saved),
                format!("{:.1}", means.score),
            ]);
        }
        report.add_heading(city_index.map_or("All three cities", |index| self.experiment.cities[index].name()));
        report.add_figure(&Figure::from_intervals("civilians alive, less those under damas", &differences));
        report.add_table(&["dispatcher", "civilians alive", "against damas", "share alive", "saved", "score"], rows);
    }

    /// For each training, the smoothed curve and the validation curve of the value that `get_value` reads.
    fn plot_learning_curves(&self, y_label: &str, get_value: fn(&Performance) -> f64) -> Figure {
        let mut curves = Vec::new();
        for (training, city) in self.trainings.iter().zip(&self.experiment.cities) {
            let means = training.learning_curve().chunks(SMOOTHING_DISASTER_COUNT).enumerate().map(|(index, chunk)| {
                let disaster_count = index * SMOOTHING_DISASTER_COUNT + chunk.len();
                [disaster_count as f64, chunk.iter().map(get_value).sum::<f64>() / chunk.len() as f64]
            });
            curves.push(Curve::new(format!("{}, training", city.name()), CurveStyle::Line, means));
            let validations = training.checkpoints().iter().map(|checkpoint| {
                [checkpoint.rules.provenance.episode_count.into(), get_value(&checkpoint.validation)]
            });
            curves.push(Curve::new(format!("{}, validation", city.name()), CurveStyle::DashedLine, validations));
        }
        Figure::from_curves(["disasters learned from", y_label], curves)
    }
}
