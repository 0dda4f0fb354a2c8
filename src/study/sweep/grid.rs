//! The points of an experiment: every combination of its factors' values.

use itertools::Itertools;

use crate::{parameter::parse_plain_number, study::setup::ParameterDescriptor};

pub(super) const MAX_POINT_COUNT: usize = 2000;

/// One factor of a grid, with its range expanded.
#[derive(Clone, Debug)]
pub struct GridAxis {
    /// The key that is varied.
    pub descriptor: ParameterDescriptor,
    /// Its values. In a [`ParameterGrid`] they are in ascending order if they are all numbers.
    pub values: Vec<String>,
}

impl GridAxis {
    /// The indices of `values`, in ascending order of value if they are all numbers, and otherwise unchanged.
    fn sort_indices(&self) -> Vec<usize> {
        let numbers: Option<Vec<f64>> = self.values.iter().map(|text| parse_plain_number(text)).collect();
        let mut indices = (0..self.values.len()).collect_vec();
        if !self.descriptor.is_base
            && let Some(numbers) = numbers
        {
            indices.sort_by(|&left, &right| numbers[left].total_cmp(&numbers[right]));
        }
        indices
    }
}

/// The points of an experiment: every combination of its factors' values. A point is identified by its index in
/// [`Self::points`].
#[derive(Clone, Debug)]
pub struct ParameterGrid {
    /// One axis for each factor.
    pub factors: Vec<GridAxis>,
    /// For each point, its index into each factor's values. The last factor changes fastest.
    pub points: Vec<Vec<usize>>,
    /// Each point's number in files. These count from 1, with the values in the order of the experiment file.
    pub numbers: Vec<usize>,
}

impl ParameterGrid {
    /// From `factors` whose values are in the order of the experiment file.
    pub(super) fn new(mut factors: Vec<GridAxis>) -> Self {
        let orders = factors.iter().map(GridAxis::sort_indices).collect_vec();
        let points = orders.iter().map(|order| 0..order.len()).multi_cartesian_product().collect_vec();
        let compute_number = |point: &Vec<usize>| {
            1 + orders.iter().zip(point).fold(0, |number, (order, &index)| number * order.len() + order[index])
        };
        let numbers = points.iter().map(compute_number).collect();
        for (axis, order) in factors.iter_mut().zip(&orders) {
            axis.values = order.iter().map(|&index| axis.values[index].clone()).collect();
        }
        Self { factors, points, numbers }
    }

    /// The points in the order of [`Self::numbers`], which is that of CSV rows and of JSON.
    pub fn list_points_by_number(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.points.len()).sorted_by_key(|&point| self.numbers[point])
    }

    /// Groups the points into lines that differ only in the factor at `factor_index`, each in the order of that
    /// factor's values.
    pub fn list_lines(&self, factor_index: usize) -> Vec<Vec<usize>> {
        let stride: usize = self.factors[factor_index + 1..].iter().map(|axis| axis.values.len()).product();
        let value_count = self.factors[factor_index].values.len();
        let first_points = (0..self.points.len()).filter(|&point| self.points[point][factor_index] == 0);
        first_points.map(|first| (first..).step_by(stride).take(value_count).collect()).collect()
    }

    /// Each factor's key, with its value at `point`.
    pub fn iter_point_values(&self, point: usize) -> impl Iterator<Item = (&ParameterDescriptor, &str)> {
        let indices = &self.points[point];
        self.factors.iter().zip(indices).map(|(axis, &index)| (&axis.descriptor, axis.values[index].as_str()))
    }

    /// The labels of the values at `point`, such as "One-point, 1/300".
    pub fn format_point_name(&self, point: usize) -> String {
        if self.factors.is_empty() {
            "All runs".to_owned()
        } else {
            self.iter_point_values(point).map(|(descriptor, value)| descriptor.get_value_label(value)).join(", ")
        }
    }

    /// The labels of the factors, such as "Crossover, Parsimony".
    pub fn format_heading(&self) -> String {
        self.factors.iter().map(|axis| &axis.descriptor.label).join(", ")
    }
}
