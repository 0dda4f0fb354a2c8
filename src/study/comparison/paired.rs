//! Pairing by shared seed. Every paired difference in a study comes from [`SampleSeries::compute_paired_difference`],
//! and [`PairedDifference`] computes its interval.

use crate::statistics::{Estimate, PairedDifference};

/// One measure of one setup, with a value for each sample: a seed, or a flight's trial. NaN marks a missing value.
///
/// Two series can be paired if the same index means the same sample in both.
#[derive(Clone, Debug, PartialEq)]
pub struct SampleSeries(Vec<f64>);

impl FromIterator<f64> for SampleSeries {
    fn from_iter<T: IntoIterator<Item = f64>>(values: T) -> Self {
        Self(Vec::from_iter(values))
    }
}

impl SampleSeries {
    /// For each sample, the mean of those of `series` that have a value there. The sample remains the unit of
    /// replication, so that a constant offset between the series does not widen an interval.
    pub fn from_mean(series: &[Self]) -> Self {
        let sample_count = series.iter().map(|series| series.0.len()).min().unwrap_or(0);
        let compute_mean = |index: usize| {
            let values = series.iter().map(|series| series.0[index]).filter(|value| !value.is_nan());
            values.clone().sum::<f64>() / values.count() as f64
        };
        (0..sample_count).map(compute_mean).collect()
    }

    /// The value of each sample.
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// The mean of the values that are not missing, with its 95% interval. The mean is NaN if all are missing.
    pub fn estimate_mean(&self) -> Estimate {
        Estimate::of(self.0.iter().copied().filter(|value| !value.is_nan()))
    }

    /// This series minus `baseline`, sample by sample, over the samples that both have.
    pub fn compute_paired_difference(&self, baseline: &Self) -> PairedDifference {
        PairedDifference::new(self.0.iter().copied().zip(baseline.0.iter().copied()))
    }

    /// As [`Self::compute_paired_difference`], in percent of the mean of `baseline` over the samples that both have.
    pub(crate) fn compute_paired_percentage(&self, baseline: &Self) -> PairedDifference {
        let pairs = self.0.iter().zip(&baseline.0).filter(|(value, _)| !value.is_nan());
        let paired_baseline: Self = pairs.map(|(_, &baseline_value)| baseline_value).collect();
        let percent_per_unit = 100.0 / paired_baseline.estimate_mean().mean;
        let scale = |series: &Self| series.0.iter().map(|value| value * percent_per_unit).collect::<Self>();
        scale(self).compute_paired_difference(&scale(baseline))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_series<const N: usize>(values: [f64; N]) -> SampleSeries {
        values.into_iter().collect()
    }

    #[test]
    fn paired_difference_skips_samples_missing_from_either_series() {
        let series = create_series([3.0, f64::NAN, 7.0, 100.0, 100.0]);
        let baseline = create_series([1.0, 50.0, 3.0, f64::NAN]);
        assert_eq!(series.compute_paired_difference(&baseline).estimate_mean(), Estimate::of([2.0, 4.0]));
        assert_eq!(series.compute_paired_percentage(&baseline).estimate_mean(), Estimate::of([100.0, 200.0]));
    }

    #[test]
    fn from_mean_averages_the_series_that_have_a_value() {
        let mean =
            SampleSeries::from_mean(&[create_series([1.0, f64::NAN, f64::NAN]), create_series([3.0, 5.0, f64::NAN])]);
        assert_eq!(mean.values()[..2], [2.0, 5.0]);
        assert!(mean.values()[2].is_nan());
    }
}
