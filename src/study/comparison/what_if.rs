//! What if: one setup against a baseline, with a sequential verdict that may be read after every seed.

use std::{cmp::Ordering, fmt};

use super::paired::SampleSeries;
use crate::{
    statistics::Estimate,
    study::setup::{Measure, RunSummary, Subject},
};

/// The number of seeds before the first result. With fewer, an interval is too wide to be useful.
pub const MIN_SEED_COUNT: usize = 5;
/// The number of seeds after which a What if stops.
pub const MAX_SEED_COUNT: usize = 100;

/// The conclusion from a sequential interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequentialVerdict {
    /// The interval lies above zero.
    Better,
    /// The interval lies below zero.
    Worse,
    /// Neither, and there are seeds left to run.
    Pending,
    /// All seeds were run, and the differences vary too little for an interval.
    NoInterval,
    /// All seeds were run, and the interval contains zero.
    NoClearDifference,
}

impl SequentialVerdict {
    /// The text on screen.
    #[cfg(feature = "gui")]
    pub fn label(self) -> &'static str {
        match self {
            Self::Better => "Better",
            Self::Worse => "Worse",
            Self::Pending => "Cannot tell yet",
            Self::NoInterval => "Cannot tell",
            Self::NoClearDifference => "No clear difference",
        }
    }
}

/// A setup's result against the baseline, on the seeds that both have run. Values are in display units.
#[derive(Clone, Debug, PartialEq)]
pub struct PairedResult {
    pub subject: Subject,
    pub seed_count: usize,
    /// The paired difference in the subject's first measure, with a sequential interval.
    pub difference: Estimate,
    /// The setup's mean of the subject's second measure.
    pub secondary_mean: f64,
    /// The same for the baseline.
    pub baseline_secondary_mean: f64,
}

impl PairedResult {
    /// From the `runs` of a setup and of its `baseline`, both in the order of their seeds. `None` until both have
    /// [`MIN_SEED_COUNT`] runs.
    pub fn from_runs(subject: Subject, runs: &[&RunSummary], baseline: &[&RunSummary]) -> Option<Self> {
        let seed_count = runs.len().min(baseline.len());
        if seed_count < MIN_SEED_COUNT {
            return None;
        }
        let extract_series = |runs: &[&RunSummary], measure: Measure| -> SampleSeries {
            runs[..seed_count].iter().map(|run| run.get_display_value(measure)).collect()
        };
        let (primary, secondary) = (subject.measures()[0], subject.measures()[1]);
        let difference = extract_series(runs, primary).compute_paired_difference(&extract_series(baseline, primary));
        Some(Self {
            subject,
            seed_count,
            difference: difference.estimate_mean_sequentially(),
            secondary_mean: extract_series(runs, secondary).estimate_mean().mean,
            baseline_secondary_mean: extract_series(baseline, secondary).estimate_mean().mean,
        })
    }

    pub fn judge_difference(&self) -> SequentialVerdict {
        match self.difference.sign() {
            Some(Ordering::Greater) => SequentialVerdict::Better,
            Some(_) => SequentialVerdict::Worse,
            None if self.seed_count < MAX_SEED_COUNT => SequentialVerdict::Pending,
            None if self.difference.margin.is_none() => SequentialVerdict::NoInterval,
            None => SequentialVerdict::NoClearDifference,
        }
    }
}

/// The difference in the first measure, and both means of the second.
impl fmt::Display for PairedResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.difference.mean.is_nan() {
            return f.write_str("There are no civilians, so there is no share alive to compare");
        }
        let (primary, secondary) = (self.subject.measures()[0], self.subject.measures()[1]);
        let secondary_name = if secondary == Measure::RuleCount { "rules" } else { secondary.name() };
        let caveat = if self.difference.margin.is_none() { " (too little variation for an interval)" } else { "" };
        write!(
            f,
            "{} {:+.1} percentage points{caveat}, with {:.1} {} against {:.1}",
            primary.name(),
            self.difference,
            self.secondary_mean,
            secondary_name.to_lowercase(),
            self.baseline_secondary_mean
        )
    }
}
