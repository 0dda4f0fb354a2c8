//! Exports a figure's data as CSV.

use std::path::Path;

use super::{Axis, Figure, Marks};
use crate::{Existing, Result, files::save_table, parameter::normalise_number};

impl Figure {
    /// Writes the data as CSV to `path`, replacing any file there. Each point, value or cell is one row.
    ///
    /// | marks | columns |
    /// |---|---|
    /// | [`Marks::Curves`] | `series`, the x label, the y label, `low`, `high` |
    /// | [`Marks::Boxes`] | `series`, the x label |
    /// | [`Marks::Intervals`] | `series`, the x label, `low`, `high` |
    /// | [`Marks::HeatMap`] | the x label, the y label, the heat map's label, `low`, `high` |
    ///
    /// `low` and `high` are the bounds of the band or the confidence interval, and are empty where there is none.
    ///
    /// # Errors
    /// [`Error::Write`](crate::Error::Write) if the file cannot be written.
    pub fn save_csv(&self, path: &Path) -> Result<()> {
        let (x_label, y_label) = (self.x.label.as_str(), self.y.label.as_str());
        let mut rows: Vec<Vec<String>> = Vec::new();
        let header = match &self.marks {
            Marks::Curves(curves) => {
                for curve in curves {
                    for point in &curve.points {
                        let [low, high] = format_bounds(point.band);
                        let x = format_coordinate(&self.x, point.x);
                        rows.push(vec![curve.name.clone(), x, point.y.to_string(), low, high]);
                    }
                }
                vec!["series", x_label, y_label, "low", "high"]
            }
            Marks::Boxes(samples) => {
                for (category, values) in self.y.categories.iter().zip(samples) {
                    rows.extend(values.iter().map(|value| vec![category.clone(), value.to_string()]));
                }
                vec!["series", x_label]
            }
            Marks::Intervals(estimates) => {
                for (category, estimate) in self.y.categories.iter().zip(estimates) {
                    let [low, high] = format_bounds(estimate.interval());
                    rows.push(vec![category.clone(), estimate.mean.to_string(), low, high]);
                }
                vec!["series", x_label, "low", "high"]
            }
            Marks::HeatMap(map) => {
                for cell in &map.cells {
                    let [low, high] = format_bounds(cell.value.interval());
                    let x = format_coordinate(&self.x, cell.column as f64);
                    let y = format_coordinate(&self.y, cell.row as f64);
                    rows.push(vec![x, y, cell.value.mean.to_string(), low, high]);
                }
                vec![x_label, y_label, &map.label, "low", "high"]
            }
        };
        let rows = rows.iter().map(|row| row.iter().map(|text| normalise_number(text)));
        save_table(path, Existing::Replace, header, rows)
    }
}

/// Formats `coordinate` as its category on `axis`, or else as a number at full precision.
fn format_coordinate(axis: &Axis, coordinate: f64) -> String {
    axis.get_category(coordinate).map_or_else(|| coordinate.to_string(), str::to_owned)
}

fn format_bounds(interval: Option<[f64; 2]>) -> [String; 2] {
    interval.map_or_default(|bounds| bounds.map(|bound| bound.to_string()))
}
