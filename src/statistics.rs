//! Means with their 95% confidence intervals, and the verdicts that they support. Every paired interval in the
//! program is computed by [`PairedDifference`].

use std::{cell::Cell, cmp::Ordering, fmt};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use statrs::{
    distribution::{ContinuousCDF, StudentsT},
    statistics::Statistics,
};

/// The probability that an interval misses the true mean.
const ERROR_RATE: f64 = 0.05;
/// Values that differ by less than this fraction of their magnitude differ only by floating-point rounding.
const ROUNDING_TOLERANCE: f64 = 1e-12;
/// With fewer untied pairs, the sample deviation is too unreliable for a sequential interval.
const MIN_UNTIED_PAIR_COUNT: usize = 5;

/// The quantile of Student's t for `value_count` values, such that `interval_count` intervals hold together with 95%
/// confidence (Bonferroni's correction).
fn compute_t_quantile(value_count: usize, interval_count: usize) -> Option<f64> {
    #[derive(Clone, Copy)]
    struct CacheEntry {
        value_count: usize,
        interval_count: usize,
        quantile: f64,
    }
    // The inverse CDF is slow, and every point of a curve needs the same quantile.
    thread_local!(static CACHE: Cell<Option<CacheEntry>> = const { Cell::new(None) });
    if let Some(entry) = CACHE.get()
        && (entry.value_count, entry.interval_count) == (value_count, interval_count)
    {
        return Some(entry.quantile);
    }
    let distribution = StudentsT::new(0.0, 1.0, value_count as f64 - 1.0).ok()?;
    let probability = 1.0 - ERROR_RATE / 2.0 / interval_count as f64;
    // Rounded, since the last digits depend on the platform's math library.
    let quantile = (distribution.inverse_cdf(probability) * 1e4).round() / 1e4;
    CACHE.set(Some(CacheEntry { value_count, interval_count, quantile }));
    Some(quantile)
}

/// The size, mean and standard deviation of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    count: usize,
    mean: f64,
    /// `None` if the values are all equal, and so say nothing about the spread of further values.
    deviation: Option<f64>,
}

impl Sample {
    /// `magnitude` is the largest operand that the values were computed from, if that exceeds the values themselves.
    fn new(values: &[f64], magnitude: f64) -> Self {
        let (min, max) = values.iter().copied().minmax().into_option().unwrap_or_default();
        let has_spread = max - min > ROUNDING_TOLERANCE * magnitude.max(min.abs()).max(max.abs());
        Self {
            count: values.len(),
            mean: values.iter().sum::<f64>() / values.len() as f64,
            deviation: Some(values.std_dev()).filter(|deviation| has_spread && deviation.is_finite()),
        }
    }

    /// The mean with Student's interval, widened to hold together with `interval_count - 1` others.
    fn estimate_mean(self, interval_count: usize) -> Estimate {
        let compute_margin =
            |deviation| Some(compute_t_quantile(self.count, interval_count)? * deviation / (self.count as f64).sqrt());
        Estimate { mean: self.mean, margin: self.deviation.and_then(compute_margin) }
    }

    /// The mean with the interval of [`Estimate::while_watched`].
    fn estimate_mean_sequentially(self) -> Estimate {
        // The interval is narrowest for true means of about 0.7 standard deviations.
        const PRIOR_PRECISION: f64 = 2.0;
        let count = self.count as f64;
        let precision = count + PRIOR_PRECISION;
        let root = libm::pow(ERROR_RATE * ERROR_RATE * PRIOR_PRECISION / precision, 1.0 / count);
        // The square of the margin in standard deviations. It is not positive while the sample is too small.
        let squared_factor = precision * (1.0 - root) / (precision * root - PRIOR_PRECISION) * (count - 1.0) / count;
        let margin = match self.deviation {
            Some(deviation) if squared_factor > 0.0 => Some(squared_factor.sqrt() * deviation),
            _ => None,
        };
        Estimate { mean: self.mean, margin }
    }
}

/// The mean of a sample, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The arithmetic mean; NaN for an empty sample.
    pub mean: f64,
    /// Half the width of its 95% interval. `None` if there are too few values, or if they are all equal.
    pub margin: Option<f64>,
}

impl Estimate {
    /// The mean of `values`, with Student's interval.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        Sample::new(&Vec::from_iter(values), 0.0).estimate_mean(1)
    }

    /// The mean of `values`, with a wider interval that contains the true mean at every size of a growing sample at
    /// once, with a probability of 95%. This is the confidence sequence of Wang and Ramdas (arXiv 2310.03722) for a
    /// normal mean of unknown variance.
    pub fn while_watched(values: impl IntoIterator<Item = f64>) -> Self {
        Sample::new(&Vec::from_iter(values), 0.0).estimate_mean_sequentially()
    }

    /// The lower and upper bounds of its interval.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.get_positive_margin().map(|margin| [self.mean - margin, self.mean + margin])
    }

    /// Whether its interval lies wholly above zero (`Greater`) or below (`Less`). `None` if it has no interval, or one
    /// that contains zero.
    pub fn sign(&self) -> Option<Ordering> {
        self.compare_with(0.0)
    }

    fn compare_with(&self, threshold: f64) -> Option<Ordering> {
        let excludes_threshold = (self.mean - threshold).abs() > self.get_positive_margin()?;
        excludes_threshold.then(|| self.mean.total_cmp(&threshold))
    }

    /// Files of release 0.1.0 store a margin of 0 for equal values.
    fn get_positive_margin(&self) -> Option<f64> {
        self.margin.filter(|&margin| margin > 0.0)
    }
}

/// The fewest decimals with which a positive `margin` does not print as zero.
pub(crate) fn count_needed_decimals(margin: f64) -> usize {
    ((-libm::log10(2.0 * margin)).floor() + 1.0).clamp(0.0, 16.0) as usize
}

/// The precision is the number of decimals, which is raised if the margin would otherwise print as zero.
/// The mean of an empty sample prints as "n/a".
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mean.is_nan() {
            return f.write_str("n/a");
        }
        let margin = self.get_positive_margin();
        let decimals = f.precision().unwrap_or(2).max(margin.map_or(0, count_needed_decimals));
        write!(f, "{}{:.decimals$}", if f.sign_plus() && self.mean > 0.0 { "+" } else { "" }, self.mean)?;
        if let Some(margin) = margin {
            write!(f, " ± {margin:.decimals$}")?;
        }
        Ok(())
    }
}

/// The difference between two treatments that were measured on the same seeds, with its paired interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairedDifference {
    differences: Sample,
    untied_pair_count: usize,
}

impl PairedDifference {
    /// From one `(value, baseline)` pair for each seed. A pair with a missing (NaN) member is skipped.
    pub fn new(pairs: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let pairs = pairs.into_iter().filter(|(value, baseline)| (value - baseline).is_finite()).collect_vec();
        let magnitude = pairs.iter().map(|(value, baseline)| value.abs().max(baseline.abs())).fold(0.0, f64::max);
        let subtract = |(value, baseline): &(f64, f64)| match value - baseline {
            difference if difference.abs() <= ROUNDING_TOLERANCE * magnitude => 0.0,
            difference => difference,
        };
        let differences = pairs.iter().map(subtract).collect_vec();
        Self {
            differences: Sample::new(&differences, magnitude),
            untied_pair_count: differences.iter().filter(|&&difference| difference != 0.0).count(),
        }
    }

    /// The mean difference with its 95% paired t interval, for a number of seeds that was fixed in advance.
    pub fn estimate_mean(&self) -> Estimate {
        self.differences.estimate_mean(1)
    }

    /// The mean difference with the interval of [`Estimate::while_watched`], which may be read after every seed.
    /// There is no interval until five pairs are untied.
    pub fn estimate_mean_sequentially(&self) -> Estimate {
        let estimate = self.differences.estimate_mean_sequentially();
        Estimate { margin: estimate.margin.filter(|_| self.untied_pair_count >= MIN_UNTIED_PAIR_COUNT), ..estimate }
    }
}

/// The result of testing a claim against data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The data show that the claim holds.
    Supported,
    /// The data show that the claim fails.
    Contradicted,
    /// The data show neither.
    Inconclusive,
}

impl Verdict {
    /// Tests the claim that every one of `differences` exceeds `threshold`.
    ///
    /// It is supported if every 95% interval lies above `threshold`. One interval below `threshold` contradicts it, so
    /// for that test the intervals are widened for their number. Either verdict is wrong with a probability of at most
    /// 2.5%.
    pub fn judge_claim(differences: &[PairedDifference], threshold: f64) -> Self {
        let compare_all = |interval_count| {
            differences
                .iter()
                .map(move |paired| paired.differences.estimate_mean(interval_count).compare_with(threshold))
        };
        if compare_all(differences.len()).any(|side| side == Some(Ordering::Less)) {
            Self::Contradicted
        } else if !differences.is_empty() && compare_all(1).all(|side| side == Some(Ordering::Greater)) {
            Self::Supported
        } else {
            Self::Inconclusive
        }
    }
}
