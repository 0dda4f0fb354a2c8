//! The measures of one run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::measure::Measure;
use crate::{
    figure::{Curve, CurvePoint, CurveStyle},
    statistics::Estimate,
};

/// The values of one measure during a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    /// The generations, training disasters or cycles at which the measure was sampled, in ascending order.
    pub steps: Vec<u32>,
    /// The value at each of `steps`.
    pub values: Vec<f64>,
}

impl Trace {
    /// The value at `step`, if the measure was sampled there.
    pub fn get_value(&self, step: u32) -> Option<f64> {
        self.values.get(self.steps.binary_search(&step).ok()?).copied()
    }
}

/// The final and intermediate measures of one run. Shares are from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Summary")]
pub struct RunSummary {
    /// The final value of each measure.
    pub results: BTreeMap<Measure, f64>,
    /// The values of each measure during the run.
    pub traces: BTreeMap<Measure, Trace>,
}

impl RunSummary {
    /// Appends `value` to the trace of `measure`, and makes it the result. `step` must exceed the trace's last.
    pub(super) fn push_value(&mut self, step: u32, measure: Measure, value: f64) {
        let trace = self.traces.entry(measure).or_default();
        trace.steps.push(step);
        trace.values.push(value);
        self.results.insert(measure, value);
    }

    /// The result for `measure` in display units; NaN if the run has none.
    pub fn get_display_value(&self, measure: Measure) -> f64 {
        self.results.get(&measure).map_or(f64::NAN, |&value| measure.to_display_units(value))
    }

    /// A curve called `name` of the mean of `measure` at each step of `runs`, with its 95% band, in display units.
    /// All `runs` must be of one setup.
    pub(crate) fn compute_mean_curve(name: &str, runs: &[&Self], measure: Measure) -> Curve {
        let traces: Vec<&Trace> = runs.iter().filter_map(|run| run.traces.get(&measure)).collect();
        let steps = traces.first().map_or(&[][..], |trace| &trace.steps);
        let points = steps.iter().enumerate().map(|(index, &step)| {
            let values = traces.iter().filter_map(|trace| trace.values.get(index));
            CurvePoint::from_estimate(step.into(), Estimate::of(values.map(|&value| measure.to_display_units(value))))
        });
        Curve::new(name, CurveStyle::Line, points)
    }
}
