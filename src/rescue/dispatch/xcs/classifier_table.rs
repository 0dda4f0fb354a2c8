//! A classifier set as a CSV file.

use std::path::Path;

use super::{ClassifierSet, encoding::decode_team_size};
use crate::{
    Result,
    files::{Existing, row, save_table},
};

const COLUMNS: [&str; 8] = ["rule", "condition", "team", "prediction", "error", "fitness", "experience", "numerosity"];

impl ClassifierSet {
    /// Writes a CSV file with one row for each classifier: the rule in words, its condition, its team size and its
    /// statistics.
    pub fn export_csv(&self, path: &Path, existing: Existing) -> Result<()> {
        save_table(path, existing, COLUMNS, self.iter_csv_rows())
    }

    /// Whether `csv` has the rows that [`Self::export_csv`] writes. The first column is ignored, since its wording
    /// differs between releases.
    pub(crate) fn is_exported_as(&self, csv: &[u8]) -> bool {
        let mut records = csv::Reader::from_reader(csv).into_records();
        let has_all_rows = self
            .iter_csv_rows()
            .all(|row| matches!(records.next(), Some(Ok(record)) if record.iter().skip(1).eq(&row[1..])));
        has_all_rows && records.next().is_none()
    }

    fn iter_csv_rows(&self) -> impl Iterator<Item = [String; COLUMNS.len()]> {
        let encoding = self.create_encoding();
        self.classifiers.iter().map(move |classifier| {
            row![
                // ASCII only, so that the file reads the same in any character encoding.
                encoding.describe_classifier(classifier).replace('→', "->").replace('²', "2"),
                // Without the brackets, a spreadsheet would parse a condition that has no # as a number.
                format!("[{}]", classifier.condition),
                decode_team_size(classifier.action),
                classifier.prediction,
                classifier.error,
                classifier.fitness,
                classifier.experience,
                classifier.numerosity
            ]
        })
    }
}
