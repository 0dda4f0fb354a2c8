//! Maps the values of a linear, logarithmic or categorical axis to plotters' coordinates.

use std::ops::Range;

use itertools::Itertools;
use plotters::coord::{
    ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter},
    types::RangedCoordf64,
};

use super::Axis;

/// A limit or a value of this magnitude or more is ignored in fitting a scale.
const MAX_MAGNITUDE: f64 = 1e12;
/// The margin at each end of a fitted scale, as a fraction of the range of the data.
const MARGIN_FRACTION: f64 = 0.04;

#[derive(Clone)]
pub struct AxisScale<'a> {
    axis: &'a Axis,
    is_log: bool,
    /// The value at the left or bottom end. It exceeds `end` on a reversed scale.
    start: f64,
    /// The value at the right or top end.
    end: f64,
}

impl<'a> AxisScale<'a> {
    /// A scale that covers `values`, except at an end that has one of `limits`. If it `is_log`, it ignores values that
    /// are not positive. A categorical `axis` ignores the other arguments.
    pub fn new(axis: &'a Axis, values: &[f64], limits: [Option<f64>; 2], is_log: bool) -> Self {
        if !axis.categories.is_empty() {
            return Self { axis, is_log: false, start: -0.5, end: axis.categories.len() as f64 - 0.5 };
        }
        let scale = Self { axis, is_log, start: 0.0, end: 0.0 };
        let transform_if_valid = |value: f64| {
            let is_valid = value.abs() < MAX_MAGNITUDE && (!is_log || value > 1.0 / MAX_MAGNITUDE);
            is_valid.then(|| scale.transform_value(value))
        };
        let [lower_limit, upper_limit] = match limits {
            [Some(first), Some(second)] if first > second => [Some(second), Some(first)],
            _ => limits,
        };
        let (min, max) =
            values.iter().filter_map(|&value| transform_if_valid(value)).minmax().into_option().unwrap_or((0.0, 1.0));
        let margin = if max > min { (max - min) * MARGIN_FRACTION } else { 0.5 };
        let low = lower_limit.and_then(transform_if_valid).unwrap_or(if min == 0.0 { 0.0 } else { min - margin });
        let high = upper_limit.and_then(transform_if_valid).unwrap_or(max + margin);
        let high = if high - low > 1.0 / MAX_MAGNITUDE { high } else { low + low.abs().max(1.0) };
        Self { start: scale.invert_transform(low), end: scale.invert_transform(high), ..scale }
    }

    /// The same scale in the opposite direction. On the y axis, the first category is then at the top.
    pub fn into_reversed(self) -> Self {
        Self { start: self.end, end: self.start, ..self }
    }

    /// Maps `value` to the space in which the scale is linear.
    fn transform_value(&self, value: f64) -> f64 {
        if self.is_log { value.log10() } else { value }
    }

    fn invert_transform(&self, transformed: f64) -> f64 {
        if self.is_log { 10f64.powf(transformed) } else { transformed }
    }

    /// Maps `value` to 0 at the start of the scale and 1 at its end.
    fn normalise_value(&self, value: f64) -> f64 {
        let (start, end) = (self.transform_value(self.start), self.transform_value(self.end));
        (self.transform_value(value) - start) / (end - start)
    }

    /// Computes the value that is drawn at `fraction` of the distance from `from` to `to`.
    pub fn interpolate_value(&self, from: f64, to: f64, fraction: f64) -> f64 {
        self.invert_transform(self.transform_value(from) * (1.0 - fraction) + self.transform_value(to) * fraction)
    }

    /// Finds the fractions of the segment from `from` to `to` between which it is within the scale. The range is
    /// reversed if no part of the segment is.
    pub fn find_visible_fractions(&self, from: f64, to: f64) -> Range<f64> {
        let (from_position, to_position) = (self.normalise_value(from), self.normalise_value(to));
        let length = to_position - from_position;
        if from_position == to_position || !length.is_finite() {
            let (first, last) =
                if self.contains_value(from) && from_position == to_position { (0.0, 1.0) } else { (1.0, 0.0) };
            return first..last;
        }
        let [at_start, at_end] = [0.0, 1.0].map(|position| (position - from_position) / length);
        at_start.min(at_end).max(0.0)..at_start.max(at_end).min(1.0)
    }

    /// Returns the value within the scale that is nearest to `value`.
    pub fn clamp_value(&self, value: f64) -> f64 {
        value.max(self.start.min(self.end)).min(self.start.max(self.end))
    }

    pub fn contains_value(&self, value: f64) -> bool {
        (self.start.min(self.end)..=self.start.max(self.end)).contains(&value)
    }

    /// Computes the character count of the longest label, if the scale has at most `max_tick_count` ticks.
    pub fn compute_max_label_length(&self, max_tick_count: usize) -> usize {
        self.key_points(max_tick_count).iter().map(|tick| self.format_ext(tick).chars().count()).max().unwrap_or(1)
    }
}

impl Ranged for AxisScale<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let position = self.normalise_value(*value);
        let position = if position.is_nan() { 0.0 } else { position.clamp(0.0, 1.0) };
        from + (f64::from(to - from) * position).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let max_tick_count = hint.max_num_points();
        if max_tick_count == 0 {
            return Vec::new();
        }
        let ticks: Vec<f64> = if !self.axis.categories.is_empty() {
            (0..self.axis.categories.len()).map(|index| index as f64).collect()
        } else if self.is_log && self.end > 10.0 * self.start {
            let mantissas: &[f64] = if self.end > 1000.0 * self.start { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let exponents = self.start.log10().floor() as i32..=self.end.log10().ceil() as i32;
            let ticks =
                exponents.cartesian_product(mantissas).map(|(exponent, mantissa)| mantissa * 10f64.powi(exponent));
            ticks.filter(|&tick| self.contains_value(tick)).collect()
        } else {
            return RangedCoordf64::from(self.start..self.end).key_points(hint);
        };
        let stride = ticks.len().div_ceil(max_tick_count).max(1);
        ticks.into_iter().step_by(stride).collect()
    }

    fn range(&self) -> Range<f64> {
        self.start..self.end
    }
}

impl ValueFormatter<f64> for AxisScale<'_> {
    fn format_ext(&self, value: &f64) -> String {
        self.axis.format_tick(*value)
    }
}
