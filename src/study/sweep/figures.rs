//! The plots of a sweep's results.

use std::ops::Range;

use itertools::Itertools;

use super::results::SweepResults;
use crate::{
    figure::{Axis, Curve, CurvePoint, CurveStyle, Figure, HeatMap, HeatMapCell, Marks},
    study::setup::{Measure, RunSummary},
};

impl SweepResults {
    fn iter_points(&self) -> Range<usize> {
        0..self.grid().points.len()
    }

    fn create_axis(&self, factor_index: usize) -> Axis {
        let axis = &self.grid().factors[factor_index];
        Axis::new_categorical(
            &axis.descriptor.label,
            axis.values.iter().map(|value| axis.descriptor.get_value_label(value).to_owned()),
        )
    }

    /// The mean of `measure` against the step, with one curve for each point.
    pub fn plot_curves(&self, measure: Measure) -> Figure {
        let create_curve = |point| {
            let runs = self.iter_point_records(point).map(|record| &record.summary).collect_vec();
            RunSummary::compute_mean_curve(&self.grid().format_point_name(point), &runs, measure)
        };
        let axis_labels = [self.experiment().subject.step_name(), &measure.format_label()];
        Figure::from_curves(axis_labels, self.iter_points().map(create_curve).collect())
    }

    /// A box plot of `measure` with one row for each point, whose values are in the order of the seeds.
    pub fn plot_boxes(&self, measure: Measure) -> Figure {
        Figure {
            x: Axis::new_numeric(measure.format_label()),
            y: Axis::new_categorical(
                self.grid().format_heading(),
                self.iter_points().map(|point| self.grid().format_point_name(point)),
            ),
            marks: Marks::Boxes(self.iter_points().map(|point| self.list_display_values(point, measure)).collect()),
        }
    }

    /// The mean of `measure` against the factor at `factor_index`, with one curve for each of the grid's
    /// [lines](crate::study::ParameterGrid::list_lines).
    pub fn plot_means(&self, measure: Measure, factor_index: usize) -> Figure {
        let create_curve = |line: Vec<usize>| {
            let other_values =
                self.grid().iter_point_values(line[0]).enumerate().filter(|&(index, _)| index != factor_index);
            let name = other_values
                .map(|(_, (descriptor, value))| format!("{} {}", descriptor.label, descriptor.get_value_label(value)))
                .join(", ");
            let means = line.iter().enumerate().filter_map(|(x, &point)| {
                Some(CurvePoint::from_estimate(x as f64, self.estimate_mean(point, measure)?))
            });
            Curve::new(if name.is_empty() { "Mean" } else { &name }, CurveStyle::LineWithDots, means)
        };
        let marks = Marks::Curves(self.grid().list_lines(factor_index).into_iter().map(create_curve).collect());
        Figure { x: self.create_axis(factor_index), y: Axis::new_numeric(measure.format_label()), marks }
    }

    /// The points in `cell`, as `[x, y]`, of [`Self::plot_heat_map`] over `factor_indices`.
    pub(crate) fn iter_cell_points(&self, factor_indices: [usize; 2], cell: [usize; 2]) -> impl Iterator<Item = usize> {
        self.iter_points().filter(move |&point| factor_indices.map(|index| self.grid().points[point][index]) == cell)
    }

    /// The mean of `measure` over the two factors at `factor_indices`, as `[x, y]`. Any other factors are averaged seed
    /// by seed.
    pub fn plot_heat_map(&self, measure: Measure, factor_indices: [usize; 2]) -> Figure {
        let [x, y] = factor_indices.map(|index| self.create_axis(index));
        let mut cells = Vec::new();
        for (column, row) in (0..x.categories.len()).cartesian_product(0..y.categories.len()) {
            let points = self.iter_cell_points(factor_indices, [column, row]).collect_vec();
            let estimate = self.extract_series(&points, measure).estimate_mean();
            if !estimate.mean.is_nan() {
                cells.push(HeatMapCell { column, row, value: estimate });
            }
        }
        Figure { x, y, marks: Marks::HeatMap(HeatMap { label: measure.format_label(), cells }) }
    }
}
