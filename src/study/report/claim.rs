//! A claim, tested against paired differences.

use std::fmt;

use serde::Serialize;

use crate::statistics::{Estimate, PairedDifference, Verdict};

/// A paired difference with its label in a report.
pub(crate) struct LabelledDifference {
    pub label: String,
    pub difference: PairedDifference,
}

/// A claim about some paired differences, with its verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claim {
    /// The claim as a sentence.
    pub claim: String,
    /// The result of testing it.
    pub verdict: Verdict,
    /// Each difference's label, and its mean with the uncorrected 95% interval.
    pub evidence: Vec<(String, Estimate)>,
}

impl Claim {
    /// Tests the claim, worded as `text`, that every one of `evidence` is positive.
    pub(crate) fn new(text: &str, evidence: Vec<LabelledDifference>) -> Self {
        Self::with_tolerance(text, evidence, 0.0)
    }

    /// Tests the claim, worded as `text`, that every one of `evidence` exceeds `-tolerance`.
    pub(crate) fn with_tolerance(text: &str, evidence: Vec<LabelledDifference>, tolerance: f64) -> Self {
        let differences: Vec<_> = evidence.iter().map(|item| item.difference).collect();
        Self {
            claim: text.to_owned(),
            verdict: Verdict::judge_claim(&differences, -tolerance),
            evidence: evidence.into_iter().map(|item| (item.label, item.difference.estimate_mean())).collect(),
        }
    }
}

/// The verdict and the claim, in columns.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:14}{}", self.verdict, self.claim)
    }
}
